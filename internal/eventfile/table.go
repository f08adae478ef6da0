package eventfile

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// table is the rows of a sheet below its headings.
type table struct {
	sheet    string // its name in a workbook
	headings row
	columns  map[column][]int
	rows     []row
}

type row struct {
	number int    // as a spreadsheet shows it
	place  string // "row 7"
	cells  []string
	width  int    // in CSV, how many cells it had with the empty ones at its end
	fault  string // why it could not be read
}

type column int

const (
	idColumn column = iota
	nameColumn
	firstNameColumn
	lastNameColumn
	emailColumn
	otherEmailsColumn
	postalColumn
	placeColumn // town, postcode or country, which follow the street
	zoneColumn
	languageColumn
	ratingColumn
	groupColumn
	sharesColumn
)

// synonyms are headings as fold writes them. Where a sheet has two of a kind, the earlier here is read.
var synonyms = map[column]string{
	idColumn: "id playerid handle",
	nameColumn: "name fullname playername playersname nameofplayer displayname names player players entrant " +
		"participant competitor nom nombre nome naam navn namn nimi spieler joueur speler jugador giocatore имя фио",
	firstNameColumn: "firstname firstnames first givenname givennames forename forenames christianname " +
		"vorname prenom voornaam fornavn fornamn",
	lastNameColumn: "lastname last surname familyname nachname familienname nomdefamille achternaam " +
		"apellido apellidos cognome efternavn etternavn efternamn фамилия",
	emailColumn: "email emailaddress emails email1 email1value primaryemail playeremail contactemail " +
		"mail mailaddress emailaddr emailadresse emailadres adresseemail courriel correo correoelectronico epost почта",
	otherEmailsColumn: "otheremails otheremail email2 email2value email2address email3 secondemail secondaryemail " +
		"alternativeemail alternateemail altemail",
	postalColumn: "postal postaladdress mailingaddress homeaddress address streetaddress street address1 " +
		"addressline1 adresse anschrift adres direccion indirizzo адрес", //nolint:misspell // Dutch
	placeColumn: "address2 addressline2 address3 addressline3 town city county state province " +
		"postcode postalcode zip zipcode country plz ort land",
	zoneColumn:     "timezone tz zeitzone",
	languageColumn: "language notation notationlanguage lang sprache langue taal",
	ratingColumn:   "rating ratings elo elorating grade rtg iccfrating fiderating",
	groupColumn:    "group",
	sharesColumn:   "sharesaddress",
}

var aside = regexp.MustCompile(`\(.*\)|\[.*\]|^your `)

// fold makes "Your E-mail (required):" into "email".
func fold(heading string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '@' {
			return r
		}
		return -1
	}, norm.NFD.String(aside.ReplaceAllString(strings.ToLower(oneLine(heading)), "")))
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
	for i, candidate := range rows[:min(len(rows), titleLimit)] {
		t := &table{headings: candidate, columns: columnsOf(candidate.cells), rows: rows[i+1:]}
		named := t.has(nameColumn) || t.has(firstNameColumn) || t.has(lastNameColumn)
		if named && (t.has(emailColumn) || t.has(postalColumn)) {
			return t, t.checkHeadings()
		}
		if addressesOnly != nil || !t.has(emailColumn) || searched[t.columns[emailColumn][0]] {
			continue
		}
		if searched[t.columns[emailColumn][0]] = true; slices.ContainsFunc(t.rows, t.namesInAddress) {
			addressesOnly = t
		}
	}
	if addressesOnly == nil {
		return nil, errNoHeadings
	}
	return addressesOnly, nil
}

func (t *table) namesInAddress(r row) bool {
	found := mailboxes(t.cell(r, emailColumn))
	return len(found) > 0 && found[0].name != ""
}

func looksLikeEmail(folded string) bool {
	return strings.Contains(folded, "email") && !strings.Contains(folded, "@")
}

func columnsOf(headings []string) map[column][]int {
	folded := make([]string, min(len(headings), headingColumnLimit))
	headed := map[string][]int{}
	for i := range folded {
		if len(headings[i]) <= headingSizeLimit {
			folded[i] = fold(headings[i])
			headed[folded[i]] = append(headed[folded[i]], i)
		}
	}
	columns := map[column][]int{}
	for kind, words := range synonyms {
		for word := range strings.FieldsSeq(words) {
			columns[kind] = append(columns[kind], headed[word]...)
		}
	}
	slices.Sort(columns[placeColumn])
	// Missing this column would quietly put everyone who has a postal address on paper.
	if i := slices.IndexFunc(folded, looksLikeEmail); i >= 0 && len(columns[emailColumn]) == 0 {
		columns[emailColumn] = []int{i}
	}
	return columns
}

func (t *table) has(kind column) bool { return len(t.columns[kind]) > 0 }

func (t *table) checkHeadings() error {
	for _, kind := range []column{idColumn, nameColumn, firstNameColumn, lastNameColumn, emailColumn, ratingColumn} {
		at, cells := t.columns[kind], t.headings.cells
		if len(at) > 1 && fold(cells[at[0]]) == fold(cells[at[1]]) {
			return fmt.Errorf("%s: columns %d and %d are both headed %q; rename the one that is not to be read",
				t.headings.place, at[0]+1, at[1]+1, fold(cells[at[0]]))
		}
	}
	return nil
}

// cells returns the row's cells of one kind that are not empty.
func (t *table) cells(r row, kind column) []string {
	var cells []string
	for _, i := range t.columns[kind] {
		if i < len(r.cells) && oneLine(r.cells[i]) != "" {
			cells = append(cells, r.cells[i])
		}
	}
	return cells
}

func (t *table) cell(r row, kind column) string {
	if !t.has(kind) || t.columns[kind][0] >= len(r.cells) {
		return ""
	}
	return strings.TrimSpace(r.cells[t.columns[kind][0]])
}

var footer = regexp.MustCompile(`(?i)^(#|(grand )?totals?\b|sum\b|count\b|\d+ (entries|entrants|players|rows)\b)`)

// person reads a row. It reports false for one that is empty, a comment, a total or the headings again.
func (t *table) person(r row) (Person, bool) {
	p := Person{
		ID:            t.cell(r, idColumn),
		Name:          t.name(r),
		OtherEmails:   append(t.cells(r, emailColumn), t.cells(r, otherEmailsColumn)...),
		Postal:        value(t.cell(r, postalColumn)),
		TimeZone:      t.cell(r, zoneColumn),
		Language:      t.cell(r, languageColumn),
		Rating:        t.cell(r, ratingColumn),
		Group:         strings.Trim(t.cell(r, groupColumn), "-–—?"),
		SharesAddress: slices.Contains([]string{"true", "yes", "y", "x", "1"}, fold(t.cell(r, sharesColumn))),
	}
	// A column headed only "Address" may hold either kind.
	if found := mailboxes(p.Postal); len(found) > 0 && plainAddress.FindString(found[0].address) == found[0].address {
		p.OtherEmails, p.Postal = append(p.OtherEmails, p.Postal), ""
	}
	if p.Postal != "" {
		p.Postal += "\n" + strings.Join(t.cells(r, placeColumn), "\n")
	}
	if slices.Equal(r.cells, t.headings.cells) {
		return p, false
	}
	if len(p.OtherEmails) == 0 && p.Postal == "" {
		return p, p.Name != "" && !footer.MatchString(p.Name) && !footer.MatchString(r.cells[0])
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
