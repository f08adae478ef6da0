package eventfile

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"

	"chesspost/internal/textfile"
	"chesspost/internal/yamlfile"
	"chesspost/tourney"
)

const (
	sizeLimit  = 8 << 20
	rowLimit   = 50_000
	cellLimit  = 2_000_000 // up to the last filled one of each row
	faultLimit = 10
)

func tooLarge(limit string, values ...any) error {
	return fmt.Errorf("this is too large to be read: %s; copy the entries or games alone to a new file",
		fmt.Sprintf(limit, values...))
}

func checkSize(rows, cells int) error {
	switch {
	case rows > rowLimit:
		return tooLarge("there are more than %d rows", rowLimit)
	case cells > cellLimit:
		return tooLarge("there are more than %d cells", cellLimit)
	}
	return nil
}

// List is entrants who remember where they were written.
type List struct {
	Entrants []tourney.Entrant
	// Warnings say what was passed over in the files, and what is doubtful in how they were read.
	Warnings []string

	variant *VariantFile // the tournament file's own, if any

	source   *yamlfile.File    // nil for an entry list by itself
	defaults *tourney.Settings // that the source inherits, if any
	sheet    string            // the entry list's name, as errors give it
	rows     []string          // the places of the last Entrants, which came from the sheet
	// sharesAdvice names a column that was passed over, and may say who shares an address.
	sharesAdvice func() string
}

// ReadList reads an entry list from a CSV or XLSX file, whatever its name ends in.
func ReadList(path string, decoding textfile.Options, columns Columns) (*List, error) {
	var list List
	if err := list.addFrom(path, path, decoding, columns); err != nil {
		return nil, err
	}
	return &list, nil
}

// ListOf is [ReadList] for what has been uploaded or pasted.
func ListOf(name string, data []byte, decoding textfile.Options, columns Columns) (*List, error) {
	if err := textfile.CheckSize(name, data, sizeLimit); err != nil {
		return nil, err
	}
	var list List
	columns.namedIn = inForm
	if err := list.add(name, data, decoding, columns); err != nil {
		return nil, err
	}
	return &list, nil
}

const saveAs = `save it as an Excel workbook (.xlsx) or as "CSV UTF-8"`

func (l *List) addFrom(path, name string, decoding textfile.Options, columns Columns) error {
	data, err := textfile.ReadBytes(path, sizeLimit)
	if err != nil {
		return err
	}
	return l.add(name, data, decoding, columns)
}

func (l *List) add(name string, data []byte, decoding textfile.Options, columns Columns) error {
	var found *table
	var text textfile.Text
	isWorkbook, err := sniffWorkbook(data)
	if isWorkbook {
		found, err = readWorkbook(data)
	} else if err == nil {
		if text, err = textfile.Decode(name, data, decoding); err != nil {
			return err
		}
		found, err = readDelimited(text.Content)
	}
	if err == nil {
		err = found.chooseColumns(columns)
	}
	if found != nil && found.sheet != "" {
		name += fmt.Sprintf(": sheet %q", found.sheet)
	}
	if err != nil && found != nil && found.unknown && text.Warning != "" {
		// The wrong encoding hides headings such as "имя".
		err = fmt.Errorf("%w\n%s", err, text.Warning)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	l.warn(text.Warning)
	l.sheet, l.sharesAdvice = name, func() string { return found.sharesAdvice(columns) }
	for _, remark := range found.remarks(columns) {
		l.warn(name + ": " + remark)
	}
	return l.addRows(found)
}

func (l *List) warn(warning string) {
	if warning != "" {
		l.Warnings = append(l.Warnings, warning)
	}
}

var playerKey = regexp.MustCompile(`^players\[(\d+)\]\.?([a-z_]*)`)

// Locate gives the office's complaint about a field the file and line or row of that field.
// It returns any other error as it is.
func (l *List) Locate(err error) error {
	fault, ok := errors.AsType[*tourney.FieldError](err)
	if !ok {
		return err
	}
	if inVariant := l.variant.Locate(fault); inVariant != nil {
		return inVariant
	}
	problem := fault.Problem
	if row, _ := l.rowOf(fault.Other); row != "" {
		problem += fmt.Sprintf(" (see also %s: %s)", l.sheet, row)
	} else if l.source != nil && l.source.Line(fault.Other) > 0 {
		problem += fmt.Sprintf(" (see also line %d of the tournament file)", l.source.Line(fault.Other))
	}
	if _, other := l.rowOf(fault.Other); other == "email" {
		problem += l.sharesAdvice()
	}
	switch row, column := l.rowOf(fault.Field); {
	case row != "" && column != "":
		return fmt.Errorf("%s: %s: %s: %s", l.sheet, row, column, problem)
	case row != "":
		return fmt.Errorf("%s: %s: %s", l.sheet, row, problem)
	case l.source == nil:
		return fmt.Errorf("%s: %s", l.sheet, problem)
	case l.inherits(fault.Field):
		return l.source.Errorf(fault.Field,
			"%s (the event inherits this key from the config's event_defaults; give its own in this file)", problem)
	default:
		return l.source.Errorf(fault.Field, "%s", problem)
	}
}

// rowOf returns the place in the sheet of a field such as "players[3].email", if it came from there.
func (l *List) rowOf(field string) (row, column string) {
	match := playerKey.FindStringSubmatch(field)
	if match == nil {
		return "", ""
	}
	i, _ := strconv.Atoi(match[1])
	if i -= len(l.Entrants) - len(l.rows); i < 0 || i >= len(l.rows) {
		return "", ""
	}
	return l.rows[i], match[2]
}
