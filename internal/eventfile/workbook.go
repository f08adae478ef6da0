package eventfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const sheetLimit = 1000

// workbook is an XLSX file, read in one pass over each part that is needed. A spreadsheet library would load
// its styles and every empty cell, and search a whole sheet for each cell's link.
type workbook struct {
	*archive
	// shared holds the texts that cells refer to by number.
	shared []string
	// cells and text count what the rows of all sheets come to, with their gaps and shared texts filled in.
	cells, text int
	// from1904 is set if its dates count from that year, as old Macs' do.
	from1904 bool
}

// sheet is a sheet's name, and that of its part.
type sheet struct {
	name, part string
	hidden     bool
}

// sniffWorkbook reports whether a file is to be read as XLSX. Its error is for a workbook of the old kind.
func sniffWorkbook(data []byte) (bool, error) {
	if bytes.HasPrefix(data, []byte("\xD0\xCF\x11\xE0")) {
		return false, errors.New("this is an old Excel file (.xls), or one locked with a password; " + saveAs)
	}
	return bytes.HasPrefix(data, []byte("PK\x03\x04")), nil
}

func openWorkbook(data []byte) (*workbook, []sheet, error) {
	archive, err := openArchive(data)
	if err != nil {
		return nil, nil, err
	}
	book := &workbook{archive: archive}
	sheets, err := book.open()
	return book, sheets, err
}

// readWorkbook reads the first sheet that has the headings, or else the first that has addresses.
func readWorkbook(data []byte) (*table, error) {
	book, sheets, err := openWorkbook(data)
	if err != nil {
		return nil, err
	}
	var likeliest *table
	for _, sheet := range sheets {
		switch t, err := book.readSheet(sheet); {
		case err == nil && t.unknown:
			// A later sheet may be hidden, or last year's.
			if likeliest == nil || likeliest.addresses == 0 {
				likeliest = likelier(likeliest, t)
			}
		case err == nil:
			return t, nil
		case !errors.Is(err, errNoHeadings):
			return nil, fmt.Errorf("sheet %.80q: %w", sheet.name, err)
		}
	}
	if likeliest == nil {
		return nil, errNoHeadings
	}
	return likeliest, nil
}

// open reads the shared texts, and lists the sheets with the hidden ones last.
func (b *workbook) open() ([]sheet, error) {
	if b.has("content.xml") {
		return nil, errors.New("this is an OpenDocument file (.ods); " + saveAs)
	}
	top, err := b.relationsOf("")
	if err != nil {
		return nil, err
	}
	main := cmp.Or(top.byKind["officeDocument"], "xl/workbook.xml")
	if !b.has(main) || !strings.HasSuffix(partKey(main), "workbook.xml") {
		return nil, errors.New("this is a zip file but not an XLSX workbook; " + saveAs)
	}
	related, err := b.relationsOf(main)
	if err != nil {
		return nil, err
	}
	var shown, hidden []sheet
	err = b.scan(main, func(t tag) error {
		if t.name == "workbookPr" {
			b.from1904, _ = strconv.ParseBool(t.attribute("date1904"))
		}
		if t.name != "sheet" {
			return nil
		}
		found := sheet{name: t.attribute("name"), part: related.byID[t.attribute("id")]}
		if found.hidden = cmp.Or(t.attribute("state"), "visible") != "visible"; !found.hidden {
			shown = append(shown, found)
		} else {
			hidden = append(hidden, found)
		}
		if len(shown)+len(hidden) > sheetLimit {
			return tooLarge("it has more than %d sheets", sheetLimit)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return slices.Concat(shown, hidden), b.readShared(cmp.Or(related.byKind["sharedStrings"], "xl/sharedStrings.xml"))
}

func (b *workbook) readShared(part string) error {
	var item *richText
	finish := func() {
		if item != nil {
			b.shared = append(b.shared, item.String())
		}
	}
	defer finish()
	return b.scan(part, func(t tag) error {
		if t.name == "si" {
			finish()
			item = new(richText)
		} else if item != nil {
			item.add(t)
		}
		return nil
	})
}

// richText joins the runs of a text, and leaves out the guide to its pronunciation that may follow them.
type richText struct {
	runs  []byte
	ended bool
}

func (r *richText) add(t tag) {
	if r.ended = r.ended || t.name == "rPh"; t.name == "t" && !r.ended {
		r.runs = append(r.runs, t.text...)
	}
}

// escaped is how a workbook writes a character that XML cannot hold, such as _x000D_ for a carriage return.
var escaped = regexp.MustCompile(`_x[[:xdigit:]]{4}_`)

func (r *richText) String() string {
	return escaped.ReplaceAllStringFunc(string(r.runs), func(escape string) string {
		code, _ := strconv.ParseUint(escape[2:6], 16, 16) // the pattern has checked it
		return string(rune(code))
	})
}
