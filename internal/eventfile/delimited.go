package eventfile

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
)

var errTooManyRows = fmt.Errorf("there are more than %d rows; copy the entries alone to a new file", rowLimit)

// readDelimited reads CSV with whichever separator gives it headings.
func readDelimited(text string) (*table, error) {
	switch start := strings.ToLower(strings.TrimSpace(text[:min(len(text), 200)])); {
	case strings.TrimSpace(text) == "":
		return nil, errors.New(`the file is empty; it needs the headings "name" and "email", and a row for each player`)
	case strings.HasPrefix(start, "<"), strings.HasPrefix(start, "%pdf"):
		return nil, errors.New("this is neither CSV nor XLSX; " + saveAs)
	}
	for _, separator := range ",;\t|" {
		rows, err := split(text, separator)
		if err != nil {
			return nil, err
		}
		switch t, err := findTable(rows); {
		case err == nil:
			t.checkWidths(separator)
			return t, nil
		case !errors.Is(err, errNoHeadings):
			return nil, err
		}
	}
	return nil, errNoHeadings
}

// checkWidths catches a separator inside a cell, which would shift the rest of the row.
func (t *table) checkWidths(separator rune) {
	width := len(t.headings.cells)
	for i, r := range t.rows {
		_, isPerson := t.person(r)
		if isPerson && len(r.cells) > width && oneLine(strings.Join(r.cells[width:], "")) != "" {
			t.rows[i].fault = fmt.Sprintf(`it has more cells than there are headings; `+
				`put "double quotes" round a cell that holds %q`, separator)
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
		return nil, `a cell begins with " but does not end with it; close the quote, ` +
			`and write "" for a quote within the cell`
	}
	return cells, ""
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	return reader
}
