package eventfile

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
)

// rowSizeLimit is in bytes. The library holds a whole row at once, in some 40 bytes for each of its cells.
const rowSizeLimit = 256 << 10

const (
	separators   = ",;\t|"
	tooManyCells = `it has more cells than there are headings; put "double quotes" round a cell that holds %q`
)

// readDelimited reads CSV with whichever separator gives it headings.
func readDelimited(text string) (*table, error) {
	switch start := strings.ToLower(strings.TrimSpace(text[:min(len(text), 200)])); {
	case strings.TrimSpace(text) == "":
		return nil, errors.New(`the file is empty; it needs the headings "name" and "email", and a row for each player`)
	case strings.HasPrefix(start, "<"), strings.HasPrefix(start, "%pdf"):
		return nil, errors.New("this is neither CSV nor XLSX; " + saveAs)
	}
	var likeliest *table
	for _, separator := range separators {
		rows, err := split(text, separator)
		if err != nil {
			return nil, err
		}
		t, err := findTable(rows)
		if err != nil {
			continue
		}
		t.separator = separator
		if !t.unknown {
			return t, nil
		}
		likeliest = likelier(likeliest, t)
	}
	if likeliest == nil {
		return nil, errNoHeadings
	}
	return likeliest, nil
}

// checkWidths catches a separator inside a cell, which would shift the rest of the row.
func (t *table) checkWidths(separator rune) {
	width := t.headings.width
	for i, r := range t.rows {
		if len(r.cells) <= width || oneLine(strings.Join(r.cells[width:], "")) == "" {
			continue
		}
		if _, isPerson := t.person(r); isPerson {
			t.rows[i].fault = fmt.Sprintf(tooManyCells, separator)
		}
	}
}

// split returns the rows that are not empty.
func split(text string, separator rune) ([]row, error) {
	var rows []row
	source := &io.LimitedReader{R: strings.NewReader(text)}
	reader := newReader(source, separator)
	reader.ReuseRecord = true
	for breaksInCells, cellCount := 0, 0; ; {
		from := reader.InputOffset()
		source.N = 2 * rowSizeLimit // more than a row may have, since the library reads ahead
		cells, err := reader.Read()
		record := text[from:reader.InputOffset()]
		if len(record) > rowSizeLimit {
			return nil, fmt.Errorf(`line %d: the row is longer than %d KiB; check that it is the right file, `+
				`and that a cell which begins with " also ends with it`,
				strings.Count(text[:from], "\n")+1, rowSizeLimit>>10)
		}
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		var line int
		if fault, ok := errors.AsType[*csv.ParseError](err); ok {
			line = fault.StartLine
		} else {
			line, _ = reader.FieldPos(0)
		}
		r := row{number: line - breaksInCells}
		breaksInCells += strings.Count(strings.Trim(record, "\n"), "\n")
		if err != nil {
			cells, r.fault = reread(record, separator, err)
		}
		for i, cell := range cells {
			if strings.HasPrefix(cell, "=") {
				cells[i] = textFormula.ReplaceAllString(cell, "$1")
			}
		}
		r.width = len(cells)
		for len(cells) > 0 && strings.TrimSpace(cells[len(cells)-1]) == "" {
			cells = cells[:len(cells)-1]
		}
		if r.fault == "" && len(cells) == 0 {
			continue
		}
		r.cells, r.place = slices.Clone(cells), fmt.Sprintf("row %d", r.number)
		if r.number != line {
			r.place += fmt.Sprintf(" (line %d)", line)
		}
		rows, cellCount = append(rows, r), cellCount+len(cells)
		if err := checkSize(len(rows), cellCount); err != nil {
			return nil, err
		}
	}
}

// textFormula is how an exporter keeps a spreadsheet from taking 007 for a number.
var textFormula = regexp.MustCompile(`^="(.*)"$`)

var spaceAfterQuote = regexp.MustCompile(`" +([,;\t|\n]|$)`)

// reread forgives the quotes of a row typed by hand, but never one that is left open and would swallow the next rows.
func reread(record string, separator rune, err error) (cells []string, fault string) {
	if errors.Is(err, csv.ErrQuote) {
		record = spaceAfterQuote.ReplaceAllString(record, `"$1`)
		cells, err = newReader(strings.NewReader(record), separator).Read()
	}
	if errors.Is(err, csv.ErrBareQuote) {
		reader := newReader(strings.NewReader(record), separator)
		reader.LazyQuotes = true
		cells, err = reader.Read()
	}
	if err != nil {
		return nil, `a cell begins with " but does not end with it; close the quote, ` +
			`and write "" for a quote within the cell`
	}
	return cells, ""
}

func newReader(text io.Reader, separator rune) *csv.Reader {
	reader := csv.NewReader(text)
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	return reader
}
