package eventfile

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

const (
	// columnLimit is a spreadsheet's own: its last column is XFD.
	columnLimit = 16_384
	// cellDepth is that of a cell's tag, within worksheet, sheetData and row.
	cellDepth = 4
)

// position is that of a cell, counted from 1.
type position struct{ row, column int }

// parsePosition reads "B7" or "$B$7". What is left out is 0.
func parsePosition(text string) (at position) {
	for _, c := range strings.ToUpper(text) {
		switch {
		case c >= 'A' && c <= 'Z':
			at.column = min(at.column*26+int(c-'A')+1, columnLimit+1)
		case c >= '0' && c <= '9':
			at.row = min(at.row*10+int(c-'0'), 1<<24)
		}
	}
	return at
}

// cell is what has been read of one cell.
type cell struct {
	kind, value, formula string
	inline               richText
}

// link is a hyperlink, from a row's cells up to a last column.
type link struct {
	from       position
	lastColumn int
	id         string
}

// sheetReader gathers a sheet's rows from its tags.
type sheetReader struct {
	book *workbook
	at   position
	// open is the cell at that position, until its last tag has been read.
	open     *cell
	rows     []row
	formulas map[position]string
	links    []link
}

func (b *workbook) readRows(s sheet) (*sheetReader, error) {
	reader := &sheetReader{book: b, formulas: map[position]string{}}
	return reader, cmp.Or(b.scan(s.part, reader.visit), reader.closeCell())
}

func (b *workbook) readSheet(s sheet) (*table, error) {
	reader, err := b.readRows(s)
	if err != nil {
		return nil, err
	}
	t, err := findTable(reader.rows)
	if err != nil {
		return nil, err
	}
	t.sheet = s.name
	related, err := b.relationsOf(s.part)
	if err != nil {
		return nil, err
	}
	return t, reader.followLinks(t, related)
}

func (s *sheetReader) visit(t tag) error {
	if s.open != nil && t.depth > cellDepth {
		switch t.name {
		case "v":
			s.open.value = string(t.text)
		case "f":
			s.open.formula = string(t.text)
		default:
			s.open.inline.add(t)
		}
		return nil
	}
	if err := s.closeCell(); err != nil {
		return err
	}
	// A row or a cell that does not say where it is follows the one before.
	switch {
	case t.name == "row" && t.depth == cellDepth-1:
		s.at = position{row: cmp.Or(parsePosition(t.attribute("r")).row, s.at.row+1)}
	case t.name == "c" && t.depth == cellDepth:
		s.at.column = cmp.Or(parsePosition(t.attribute("r")).column, s.at.column+1)
		s.open = &cell{kind: t.attribute("t")}
	case t.name == "hyperlink":
		first, last, _ := strings.Cut(t.attribute("ref"), ":")
		from, to := parsePosition(first), parsePosition(cmp.Or(last, first))
		s.links = append(s.links, link{from, to.column, t.attribute("id")})
	}
	return nil
}

// closeCell puts the open cell in its row, unless it is empty.
func (s *sheetReader) closeCell() error {
	c := s.open
	s.open = nil
	if c == nil {
		return nil
	}
	text, err := s.book.textOf(c)
	switch {
	case err != nil || text == "" && c.formula == "":
		return err
	case s.at.column > columnLimit:
		return tooLarge("row %d has more than %d columns", s.at.row, columnLimit)
	case len(s.rows) == 0 || s.rows[len(s.rows)-1].number != s.at.row:
		s.rows = append(s.rows, row{number: s.at.row, place: fmt.Sprintf("row %d", s.at.row)})
	}
	r := &s.rows[len(s.rows)-1]
	gap := max(s.at.column-len(r.cells), 0)
	r.cells = append(r.cells, make([]string, gap)...)
	r.cells[s.at.column-1] = text
	if c.formula != "" {
		s.formulas[s.at] = c.formula
	}
	s.book.cells += gap
	return cmp.Or(checkSize(len(s.rows), s.book.cells), s.book.countText(text))
}

func (b *workbook) textOf(c *cell) (string, error) {
	switch {
	case len(c.inline.runs) > 0:
		return c.inline.String(), nil
	case c.kind != "s" || c.value == "":
		return c.value, nil
	}
	i, err := strconv.Atoi(strings.TrimSpace(c.value))
	if err != nil || i < 0 || i >= len(b.shared) {
		return "", damaged(errors.New("a cell's text is missing"))
	}
	return b.shared[i], nil
}

// countText allows a workbook as much text as a CSV file, however often its cells and links repeat one.
func (b *workbook) countText(text string) error {
	if b.text += len(text); b.text > sizeLimit {
		return tooLarge("its cells hold more than %d MiB of text", sizeLimit>>20)
	}
	return nil
}

var mailtoLink = regexp.MustCompile(`(?i)mailto:[^"]+@[^"]+`)

// followLinks gives each email cell the address that it links to, by a hyperlink or a HYPERLINK formula.
func (s *sheetReader) followLinks(t *table, related relations) error {
	byRow := map[int][]link{}
	for _, l := range s.links {
		byRow[l.from.row] = append(byRow[l.from.row], l)
	}
	for _, r := range t.rows {
		for _, i := range t.columns[emailColumn] {
			at := position{r.number, i + 1}
			// Editing or clearing a cell leaves its old link behind. So an address in the text wins, as does no text.
			if i >= len(r.cells) || strings.Contains(r.cells[i], "@") || r.cells[i]+s.formulas[at] == "" {
				continue
			}
			target := ""
			for _, l := range byRow[at.row] {
				if l.from.column <= at.column && at.column <= l.lastColumn {
					target = related.byID[l.id]
					break
				}
			}
			if err := s.book.countText(target); err != nil {
				return err
			}
			r.cells[i] = cmp.Or(mailtoLink.FindString(s.formulas[at]+`"`+target), r.cells[i])
		}
	}
	return nil
}
