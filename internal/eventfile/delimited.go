package eventfile

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"chesspost/internal/yamlfile"
)

var errTooManyRows = fmt.Errorf("there are more than %d rows; copy the entries alone to a new file", rowLimit)

// readDelimited reads CSV with whichever separator gives it headings.
func readDelimited(data []byte) (*table, error) {
	text, guess := decode(data)
	switch start := strings.ToLower(strings.TrimSpace(text[:min(len(text), 200)])); {
	case strings.TrimSpace(text) == "":
		return nil, errors.New(`the file is empty; it needs the headings "name" and "email", and a row for each player`)
	case strings.ContainsRune(text, 0):
		line := strings.Count(text[:strings.IndexByte(text, 0)], "\n") + 1
		return nil, fmt.Errorf("line %d holds a NUL character, so the file is damaged or is not CSV; %s", line, saveAs)
	case strings.HasPrefix(start, "<"), strings.HasPrefix(start, "%pdf"), strings.HasPrefix(start, `{\rtf`):
		return nil, errors.New("this is neither CSV nor XLSX; " + saveAs)
	}
	for _, separator := range ",;\t|" {
		rows, err := split(text, separator)
		if err != nil {
			return nil, err
		}
		t, err := findTable(rows)
		if errors.Is(err, errNoHeadings) {
			continue
		}
		if err != nil {
			return nil, err
		}
		t.guess = guess
		t.checkWidths(separator)
		return t, nil
	}
	return nil, errNoHeadings
}

// checkWidths catches a separator inside a cell, which would shift the rest of the row.
func (t *table) checkWidths(separator rune) {
	width := len(t.headings.cells)
	for i, r := range t.rows {
		if _, isPerson := t.person(r); isPerson && len(r.cells) > width && oneLine(strings.Join(r.cells[width:], "")) != "" {
			t.rows[i].fault = fmt.Sprintf(`it has more cells than there are headings; put "double quotes" round a cell that holds %q`, separator)
		}
	}
}

// split returns the rows that are not empty.
func split(text string, separator rune) ([]row, error) {
	var rows []row
	reader := newReader(text, separator)
	for breaksInCells := 0; len(rows) <= rowLimit; {
		from := reader.InputOffset()
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		record := text[from:reader.InputOffset()]
		var line int
		if fault, ok := errors.AsType[*csv.ParseError](err); ok {
			line = fault.StartLine
		} else {
			line, _ = reader.FieldPos(0)
		}
		r := row{number: line - breaksInCells, cells: cells}
		if r.place = fmt.Sprintf("row %d", r.number); r.number != line {
			r.place += fmt.Sprintf(" (line %d)", line)
		}
		breaksInCells += strings.Count(strings.Trim(record, "\n"), "\n")
		if err != nil {
			r.cells, r.fault = reread(record, separator, err)
		}
		for i, cell := range r.cells {
			r.cells[i] = textFormula.ReplaceAllString(cell, "$1")
		}
		if r.fault != "" || strings.TrimSpace(strings.Join(r.cells, "")) != "" {
			rows = append(rows, r)
		}
	}
	return nil, errTooManyRows
}

// textFormula is how an exporter keeps a spreadsheet from taking 007 for a number.
var textFormula = regexp.MustCompile(`^="(.*)"$`)

var spaceAfterQuote = regexp.MustCompile(`" +([,;\t|\n]|$)`)

// reread forgives the quotes of a row typed by hand, but never one that is left open and would swallow the next rows.
func reread(record string, separator rune, err error) (cells []string, fault string) {
	if errors.Is(err, csv.ErrQuote) {
		record = spaceAfterQuote.ReplaceAllString(record, `"$1`)
		cells, err = newReader(record, separator).Read()
	}
	if errors.Is(err, csv.ErrBareQuote) {
		reader := newReader(record, separator)
		reader.LazyQuotes = true
		cells, err = reader.Read()
	}
	if err != nil {
		return nil, `a cell begins with " but does not end with it; close the quote, and write "" for a quote within the cell`
	}
	return cells, ""
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	return reader
}

// codePages are what spreadsheets write when they are not asked for UTF-8, the likeliest first.
var codePages = []*charmap.Charmap{charmap.Windows1252, charmap.Windows1250, charmap.Windows1251, charmap.Macintosh, charmap.CodePage850}

// decode returns the file's text, and a warning if its code page had to be guessed.
func decode(data []byte) (text, guess string) {
	if utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 || bytes.HasPrefix(data, []byte("\ufeff")) {
		return yamlfile.Text(data), ""
	}
	var best *charmap.Charmap
	fewest := len(data) + 1
	for _, page := range codePages {
		if count := oddities(data, page); count < fewest {
			best, fewest = page, count
		}
	}
	// A code page's decoder never fails.
	data, _ = best.NewDecoder().Bytes(data)
	text = yamlfile.Text(data)
	return text, fmt.Sprintf(`is not in UTF-8 and was read as %s. If %q looks wrong, save the file as "CSV UTF-8".`,
		best, accentedWord.FindString(text))
}

var accentedWord = regexp.MustCompile(`\pL{0,20}[^\x00-\x7f]\pL{0,20}`)

// oddities counts the characters that no name would hold if data were in this code page.
func oddities(data []byte, page *charmap.Charmap) int {
	count, run, before := 0, 0, ' '
	for _, b := range data {
		r := page.DecodeByte(b)
		if run++; b < utf8.RuneSelf {
			run = 0
		}
		bothLetters := unicode.IsLetter(r) && unicode.IsLetter(before)
		switch {
		case run > 0 && !unicode.IsLetter(r) && !strings.ContainsRune("’–\u00a0", r),
			run > 0 && unicode.IsUpper(r) && unicode.IsLower(before),
			run > 0 && unicode.IsLower(r) && !unicode.IsLetter(before),
			run > 2 && unicode.Is(unicode.Latin, r),
			bothLetters && unicode.Is(unicode.Cyrillic, r) != unicode.Is(unicode.Cyrillic, before):
			count++
		}
		before = r
	}
	return count
}
