package eventfile

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"
)

// table is the rows of a sheet below its headings.
type table struct {
	sheet     string // its name in a workbook
	headings  row
	columns   map[column][]int
	rows      []row
	all       []row // with the headings, and any titles above them
	separator rune  // of a CSV file

	// unknown is set if the headings are not ones that we know, and addresses then counts those below them.
	unknown   bool
	addresses int
	// given holds the kinds whose columns the director has named.
	given map[column]bool
	// guessed is set if the headings were not enough, and the cells had to show what a column holds.
	guessed  bool
	profiles []profile // one for each heading
}

type row struct {
	number int    // as a spreadsheet shows it
	place  string // "row 7"
	cells  []string
	width  int    // in CSV, how many cells it had with the empty ones at its end
	fault  string // why it could not be read
}

// Headings are sought in the first so many rows and columns, and in cells of up to so many bytes.
const (
	titleLimit         = 100
	headingColumnLimit = 1000
	headingSizeLimit   = 1000
)

var errNoHeadings = errors.New(`no row has the headings "name" and "email"; put them above those columns`)

// findTable finds the headings, below any title lines. Addresses alone will do, as they may be "Name <address>".
func findTable(rows []row) (*table, error) {
	var addressesOnly *table
	searched := map[int]bool{} // by column
	for i := range min(len(rows), titleLimit) {
		t := tableAt(rows, i)
		if slices.ContainsFunc(nameKinds, t.has) && (t.has(emailColumn) || t.has(postalColumn)) && !t.isAnswers() {
			return t, nil
		}
		if addressesOnly != nil || !t.has(emailColumn) || searched[t.columns[emailColumn][0]] {
			continue
		}
		searched[t.columns[emailColumn][0]] = true
		if slices.ContainsFunc(t.rows, t.namesInAddress) {
			addressesOnly = t
		}
	}
	switch {
	case addressesOnly != nil:
		return addressesOnly, nil
	case len(rows) == 0:
		return nil, errNoHeadings
	}
	return unknownTable(rows), nil
}

// isAnswers reports whether the headings are really somebody's row, with answers such as "Player" and "Email".
func (t *table) isAnswers() bool {
	return slices.ContainsFunc(t.headings.cells, isAddress) &&
		!slices.ContainsFunc(t.rows[:min(len(t.rows), titleLimit)], func(r row) bool {
			return isAddress(t.cell(r, emailColumn)) || t.cell(r, postalColumn) != ""
		})
}

// tableAt takes one row for the headings, or none if that is -1.
func tableAt(rows []row, at int) *table {
	t := &table{all: rows, rows: rows[at+1:]}
	if at >= 0 {
		t.headings = rows[at]
	} else {
		t.headings = row{cells: make([]string, max(rows[0].width, len(rows[0].cells))), width: rows[0].width}
	}
	t.columns = columnsOf(t.headings.cells)
	return t
}

// unknownTable takes for the headings the fullest row above the first address that stands in a list of them.
func unknownTable(rows []row) *table {
	counts, most := map[int]int{}, 0
	for _, r := range rows[:min(len(rows), titleLimit+sampleLimit)] {
		for i, cell := range r.cells {
			if isAddress(cell) {
				if counts[i]++; counts[i] >= counts[most] {
					most = i
				}
			}
		}
	}
	at, fullest := -1, 0
	for i, r := range rows[:min(len(rows), titleLimit)] {
		filled := len(slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return cell == "" }))
		// A title may have an address too, but no heading above it and no other below.
		if isAddress(r.at(most)) &&
			(at >= 0 && rows[at].at(most) != "" || i+1 < len(rows) && isAddress(rows[i+1].at(most))) {
			break
		}
		if filled > fullest && !slices.ContainsFunc(r.cells, isAddress) {
			at, fullest = i, filled
		}
	}
	t := tableAt(rows, at)
	t.unknown, t.addresses = true, counts[most]
	return t
}

// likelier chooses between two readings of a file whose headings are unknown. The first may be nil.
func likelier(a, b *table) *table {
	if a == nil || cmp.Or(b.addresses-a.addresses, len(b.headings.cells)-len(a.headings.cells)) > 0 {
		return b
	}
	return a
}

func (r row) at(i int) string {
	if i >= len(r.cells) {
		return ""
	}
	return strings.TrimSpace(r.cells[i])
}

func (t *table) namesInAddress(r row) bool {
	found := mailboxes(t.cell(r, emailColumn))
	return len(found) > 0 && found[0].name != ""
}

func (t *table) has(kind column) bool { return len(t.columns[kind]) > 0 }

// anonymous is what a form writes in its own columns for someone who has not signed in.
var anonymous = regexp.MustCompile(`(?i)^an[oóô]n[iy]m\pL*$`)

// cells returns the row's cells of one kind that are not empty.
func (t *table) cells(r row, kind column) []string {
	var cells []string
	for _, i := range t.columns[kind] {
		if cell := t.text(r, i); oneLine(cell) != "" {
			cells = append(cells, cell)
		}
	}
	return cells
}

func (t *table) text(r row, i int) string {
	if t.guessed && anonymous.MatchString(r.at(i)) {
		return ""
	}
	return r.at(i)
}

// cell returns a row's text of one kind. Columns that the director has named together are joined.
func (t *table) cell(r row, kind column) string {
	switch cells := t.cells(r, kind); {
	case len(cells) == 0:
		return ""
	case t.given[kind]:
		return strings.Join(cells, "\n")
	case t.guessed && slices.Contains(nameKinds, kind): // these have been found to agree
		return cells[0]
	default:
		return r.at(t.columns[kind][0])
	}
}

var footer = regexp.MustCompile(`(?i)^(#|(grand )?totals?\b|sum\b|count\b|\d+ (entries|entrants|players|rows)\b)`)

// rowLabel is an id such as 7 or P07, with which empty rows may have been numbered in advance.
var rowLabel = regexp.MustCompile(`^\pL{0,6}[-. ]?\d+\.?$`)

var ticks = map[string]bool{
	"true": true, "yes": true, "y": true, "x": true, "1": true,
	"false": false, "no": false, "n": false, "0": false, "": false,
}

// parseTick reads a cell that says yes or no. An empty one says no.
func parseTick(cell string) (yes, ok bool) {
	yes, ok = ticks[strings.ToLower(oneLine(value(cell)))]
	return yes, ok
}

// person reads a row. It reports false for one that is empty, a comment, a total or the headings again.
func (t *table) person(r row) (Person, bool) {
	p := Person{
		ID:           t.cell(r, idColumn),
		Name:         t.name(r),
		OtherEmails:  append(t.cells(r, emailColumn), t.cells(r, otherEmailsColumn)...),
		Postal:       postalValue(t.cell(r, postalColumn)),
		TimeZone:     t.cell(r, zoneColumn),
		Language:     t.cell(r, languageColumn),
		MailLanguage: t.cell(r, mailLanguageColumn),
		Rating:       t.cell(r, ratingColumn),
		Group:        strings.Trim(t.cell(r, groupColumn), "-–—?"),
	}
	p.SharesAddress, _ = parseTick(t.cell(r, sharesColumn)) // entries refuses any other word
	// A column headed only "Address" may hold either kind.
	if isAddress(p.Postal) {
		p.OtherEmails, p.Postal = append(p.OtherEmails, p.Postal), ""
	}
	if p.Postal != "" && p.Postal != noAddress {
		p.Postal += "\n" + strings.Join(t.cells(r, placeColumn), "\n")
	}
	if slices.Equal(r.cells, t.headings.cells) {
		return p, false
	}
	if len(p.OtherEmails) == 0 && p.Postal == "" {
		who := p.Name
		if who == "" && (!slices.ContainsFunc(nameKinds, t.has) || !rowLabel.MatchString(p.ID)) {
			who = p.ID
		}
		return p, who != "" && !footer.MatchString(who) && !footer.MatchString(r.at(0))
	}
	return p, true
}

func (t *table) name(r row) string {
	name, first, last := t.cell(r, nameColumn), t.cell(r, firstNameColumn), t.cell(r, lastNameColumn)
	switch {
	case t.has(firstNameColumn) && t.has(lastNameColumn):
		return cmp.Or(name, oneLine(first+" "+last))
	// Beside only "First name" or only "Surname", "Name" is the other half, unless it is already whole.
	case strings.HasPrefix(name, first+" "), strings.HasSuffix(name, " "+last):
		return name
	default:
		return oneLine(first + " " + name + " " + last)
	}
}
