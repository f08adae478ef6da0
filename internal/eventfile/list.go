package eventfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strconv"

	"chesspost/internal/yamlfile"
	"chesspost/tourney"
)

const (
	sizeLimit  = 8 << 20
	rowLimit   = 50_000
	faultLimit = 10
)

// List is entrants who remember where they were written.
type List struct {
	Entrants []tourney.Entrant
	// Warnings are guesses that had to be made in reading.
	Warnings []string

	source *yamlfile.File // nil for an entry list by itself
	sheet  string         // the entry list's name, as errors give it
	rows   []string       // the places of the last Entrants, which came from the sheet
}

// ReadList reads an entry list from a CSV or XLSX file, whatever its name ends in.
func ReadList(path string) (*List, error) {
	var list List
	if err := list.addFrom(path, path); err != nil {
		return nil, err
	}
	return &list, nil
}

func (l *List) addFrom(path, name string) error {
	data, err := readFile(path)
	if err != nil {
		return err
	}
	var found *table
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		found, err = readWorkbook(data)
	case bytes.HasPrefix(data, []byte("\xD0\xCF\x11\xE0")):
		err = errors.New("this is an old Excel file (.xls), or one locked with a password; " + saveAs)
	default:
		found, err = readDelimited(data)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	l.sheet = name
	if found.sheet != "" {
		l.sheet += fmt.Sprintf(": sheet %q", found.sheet)
	}
	if found.guess != "" {
		l.Warnings = append(l.Warnings, name+" "+found.guess)
	}
	return l.addRows(found)
}

const saveAs = `save it as an Excel workbook (.xlsx) or as "CSV UTF-8"`

func readFile(path string) ([]byte, error) {
	var data []byte
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		data, err = io.ReadAll(io.LimitReader(file, sizeLimit+1))
	}
	if fault, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("cannot read %s: %w", path, fault.Err)
	}
	if len(data) > sizeLimit {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB; copy the entries alone to a new file", path, sizeLimit>>20)
	}
	return data, err
}

func (l *List) addRows(t *table) error {
	var faults []error
	for _, row := range t.rows {
		person, found := t.person(row)
		if !found && row.fault == "" {
			continue
		}
		switch entrant, err := person.Entrant(); {
		case row.fault != "":
			faults = append(faults, fmt.Errorf("%s: %s: %s", l.sheet, row.place, row.fault))
		case err != nil:
			faults = append(faults, fmt.Errorf("%s: %s: %s: %s", l.sheet, row.place, err.Field, err.Problem))
		default:
			l.Entrants, l.rows = append(l.Entrants, entrant), append(l.rows, row.place)
		}
	}
	if len(faults) > faultLimit {
		faults = append(faults[:faultLimit], fmt.Errorf("%s: and %d more", l.sheet, len(faults)-faultLimit))
	}
	if len(faults) == 0 && len(l.rows) == 0 {
		l.Warnings = append(l.Warnings, l.sheet+" has its headings but no entries.")
	}
	return errors.Join(faults...)
}

var playerKey = regexp.MustCompile(`^players\[(\d+)\]\.?([a-z_]*)`)

// Locate gives the office's complaint about a field the file and line or row of that field.
// It returns any other error as it is.
func (l *List) Locate(err error) error {
	fault, ok := errors.AsType[*tourney.FieldError](err)
	if !ok {
		return err
	}
	problem := fault.Problem
	if row, _ := l.rowOf(fault.Other); row != "" {
		problem += fmt.Sprintf(" (see also %s: %s)", l.sheet, row)
	} else if l.source != nil && l.source.Line(fault.Other) > 0 {
		problem += fmt.Sprintf(" (see also line %d of the tournament file)", l.source.Line(fault.Other))
	}
	switch row, column := l.rowOf(fault.Field); {
	case row != "" && column != "":
		return fmt.Errorf("%s: %s: %s: %s", l.sheet, row, column, problem)
	case row != "":
		return fmt.Errorf("%s: %s: %s", l.sheet, row, problem)
	case l.source == nil:
		return fmt.Errorf("%s: %s", l.sheet, problem)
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
