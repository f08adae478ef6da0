package eventfile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"chesspost/internal/english"
	"chesspost/internal/suggest"
)

// Columns are those of an entry list that the director has named, each by its heading or its letter, or as "none".
// A pointer to them is the value of a flag.
type Columns struct {
	ID            []string `yaml:"id"`
	Name          []string `yaml:"name"`
	Email         []string `yaml:"email"`
	OtherEmails   []string `yaml:"other_emails"`
	Postal        []string `yaml:"postal"`
	TimeZone      []string `yaml:"time_zone"`
	Language      []string `yaml:"language"`
	MailLanguage  []string `yaml:"mail_language"`
	Rating        []string `yaml:"rating"`
	Group         []string `yaml:"group"`
	SharesAddress []string `yaml:"shares_address"`

	namedIn namingPlace
	unused  []string // keys
}

// namingPlace is where a director names columns.
type namingPlace int

const (
	inFlag namingPlace = iota
	inFile
	inForm
)

// columnKey is one of a player's keys, with the kinds of column that give it and the columns named for it.
type columnKey struct {
	key   string
	kinds []column
	named *[]string
}

func (c *Columns) keys() []columnKey {
	return []columnKey{
		{"id", []column{idColumn}, &c.ID},
		{"name", nameKinds, &c.Name},
		{"email", []column{emailColumn}, &c.Email},
		{"other_emails", []column{otherEmailsColumn}, &c.OtherEmails},
		{"postal", []column{postalColumn, placeColumn}, &c.Postal},
		{"time_zone", []column{zoneColumn}, &c.TimeZone},
		{"language", []column{languageColumn}, &c.Language},
		{"mail_language", []column{mailLanguageColumn}, &c.MailLanguage},
		{"rating", []column{ratingColumn}, &c.Rating},
		{"group", []column{groupColumn}, &c.Group},
		{"shares_address", []column{sharesColumn}, &c.SharesAddress},
	}
}

// Set reads "email=Username".
func (c *Columns) Set(text string) error {
	key, name, _ := strings.Cut(text, "=")
	if strings.TrimSpace(name) == "" {
		return errors.New("write a key and its column, such as email=B or 'name=Full name'")
	}
	var keys []string
	for _, k := range c.keys() {
		keys = append(keys, k.key)
		if fold(k.key) == fold(key) {
			*k.named = append(*k.named, name)
			return nil
		}
	}
	return fmt.Errorf("%.40q is not one of %s%s", key, strings.Join(keys, ", "), suggest.Hint(key, keys))
}

// Without returns columns under which some keys are passed over, however the list gives them.
func (c *Columns) Without(keys ...string) Columns {
	without := *c
	without.unused = keys
	return without
}

// String is empty, as the flag has no default.
func (*Columns) String() string { return "" }

// Type is how the flag's value is shown in its help.
func (*Columns) Type() string { return "KEY=COLUMN" }

// advice says how to name a column for a key.
func (c *Columns) advice(key, column string) string {
	switch c.namedIn {
	case inFile:
		return fmt.Sprintf(`"players_file_columns: {%s: %s}" in the tournament file`, key, column)
	case inForm:
		return fmt.Sprintf(`"%s=%s" under Columns`, key, column)
	}
	return fmt.Sprintf("--column %s=%s", key, column)
}

// chooseColumns settles what is read from each column: as the director says, as the headings say, or as the cells show.
func (t *table) chooseColumns(named Columns) error {
	t.moveToHeadings(named)
	if err := t.takeNamed(named); err != nil {
		return err
	}
	t.profiles = t.profile()
	if t.guessed = !t.headingsSuffice(); t.guessed {
		if err := t.guessColumns(named); err != nil {
			return err
		}
	}
	// A form numbers its responses under "ID". Where the headings alone are read, that is an id as in any list.
	if (t.guessed || len(t.given) > 0) && !t.given[idColumn] && t.isForm() {
		t.columns[idColumn] = slices.DeleteFunc(t.columns[idColumn], func(i int) bool {
			return t.profileOf(i).mostly(t.profileOf(i).numbers)
		})
	}
	for _, k := range named.keys() {
		if slices.Contains(named.unused, k.key) {
			delete(t.columns, k.kinds[0])
		}
		if at := t.columns[k.kinds[0]]; (k.key == "id" || k.key == "rating") && t.hasTwins(k.kinds[0]) {
			return t.eitherOf(at[0], at[1], k.key, "they have the same heading", named)
		}
	}
	if t.separator != 0 {
		t.checkWidths(t.separator)
	}
	return nil
}

// moveToHeadings prefers a row that has a heading which the director named to one that was only likely.
func (t *table) moveToHeadings(named Columns) {
	for _, name := range slices.Concat(named.Name, named.Email, named.Postal) {
		at := slices.IndexFunc(t.all[:min(len(t.all), titleLimit)], func(r row) bool { return len(r.headed(name)) > 0 })
		if t.unknown && at >= 0 && !columnLetters.MatchString(name) {
			moved := tableAt(t.all, at)
			t.headings, t.columns, t.rows = moved.headings, moved.columns, moved.rows
			return
		}
	}
}

func (t *table) takeNamed(named Columns) error {
	t.given = map[column]bool{}
	chosen := map[column][]int{}
	for _, k := range named.keys() {
		for _, name := range *k.named {
			for _, kind := range k.kinds {
				t.given[kind] = true
			}
			if strings.EqualFold(oneLine(name), "none") {
				continue
			}
			i, err := t.find(name)
			if err != nil {
				return fmt.Errorf("the column for %s: %w", k.key, err)
			}
			chosen[k.kinds[0]] = append(chosen[k.kinds[0]], i)
		}
	}
	taken := slices.Concat(slices.Collect(maps.Values(chosen))...)
	for kind, at := range t.columns {
		t.columns[kind] = chosen[kind]
		if !t.given[kind] {
			t.columns[kind] = slices.DeleteFunc(at, func(i int) bool { return slices.Contains(taken, i) })
		}
	}
	return nil
}

var columnLetters = regexp.MustCompile(`^ *[A-Za-z]{1,2} *$`)

// find returns the column that has a heading, a letter, or a heading with that beginning.
func (t *table) find(name string) (int, error) {
	found := t.headings.headed(name)
	if at := parsePosition(name).column; found == nil && columnLetters.MatchString(name) {
		if slices.ContainsFunc(t.all, func(r row) bool { return r.at(at-1) != "" }) {
			return at - 1, nil
		}
	} else if found == nil {
		found = t.headings.where(func(cell string) bool {
			return strings.HasPrefix(strings.ToLower(oneLine(cell)), strings.ToLower(oneLine(name)))
		})
	}
	switch len(found) {
	case 0:
		return 0, fmt.Errorf("there is no column %.60q; the columns are %s", name, t.labels(t.filledColumns()))
	case 1:
		return found[0], nil
	default:
		return 0, fmt.Errorf("%.60q could be %s; give its letter", name, t.labels(found))
	}
}

func (r row) headed(name string) []int {
	name = oneLine(name)
	return r.where(func(cell string) bool { return strings.EqualFold(oneLine(cell), name) })
}

func (r row) where(test func(cell string) bool) []int {
	var found []int
	for i, cell := range r.cells[:min(len(r.cells), headingColumnLimit)] {
		if test(cell) {
			found = append(found, i)
		}
	}
	return found
}

// filledColumns returns those that have a heading or a cell that is not empty.
func (t *table) filledColumns() []int {
	var filled []int
	for i, p := range t.profile() {
		if p.filled > 0 || t.headings.at(i) != "" {
			filled = append(filled, i)
		}
	}
	return filled
}

func (t *table) hasTwins(kind column) bool {
	at := t.columns[kind]
	return len(at) > 1 && !t.given[kind] && fold(t.headings.at(at[0])) == fold(t.headings.at(at[1]))
}

func (t *table) eitherOf(a, b int, key, why string, named Columns) error {
	a, b = min(a, b), max(a, b)
	return fmt.Errorf("columns %s could each be the player's %s, and %s; choose with %s, or %s",
		t.labels([]int{a, b}), key, why, named.advice(key, letter(a)), letter(b))
}

// letter names a column as a spreadsheet does.
func letter(i int) string {
	last := string(rune('A' + i%26))
	if i < 26 {
		return last
	}
	return letter(i/26-1) + last
}

const labelLimit = 30

// labels writes `A ("Name") and C ("Club")`.
func (t *table) labels(columns []int) string {
	var labels []string
	for _, i := range columns[:min(len(columns), labelLimit)] {
		label := letter(i)
		if heading := oneLine(t.headings.at(i)); heading != "" {
			label += fmt.Sprintf(" (%q)", english.Clip(heading, 50))
		}
		labels = append(labels, label)
	}
	if len(columns) > labelLimit {
		labels = append(labels, fmt.Sprintf("%d more", len(columns)-labelLimit))
	}
	return english.And(labels)
}

// read returns the columns that give a key.
func (t *table) read(k columnKey) []int {
	var read []int
	for _, kind := range k.kinds {
		at := t.columns[kind]
		switch {
		case kind == placeColumn && !t.has(postalColumn):
			at = nil
		case t.given[kind], t.guessed && k.key == "name":
		case kind != emailColumn && kind != otherEmailsColumn && kind != placeColumn:
			at = at[:min(len(at), 1)]
		}
		read = append(read, at...)
	}
	return read
}

// remarks say what was read and what was passed over, unless that goes without saying.
func (t *table) remarks(named Columns) []string {
	var remarks, sources []string
	passed := t.filledColumns()
	for _, k := range named.keys() {
		at := t.read(k)
		passed = slices.DeleteFunc(passed, func(i int) bool { return slices.Contains(at, i) })
		if len(at) > 0 {
			sources = append(sources, k.key+" from "+t.labels(at))
		}
	}
	if t.guessed || len(passed) > 0 {
		remarks = append(remarks, "read "+strings.Join(sources, "; ")+".")
	}
	if len(passed) > 0 {
		remarks = append(remarks, "passed over "+t.describePassed(passed)+".")
	}
	if t.given[emailColumn] {
		return remarks
	}
	emails := t.columns[emailColumn]
	others := slices.Concat(emails[min(len(emails), 1):], passed)
	others = slices.DeleteFunc(others, func(i int) bool { return !t.holdsAddresses(i) })
	for _, i := range others[:min(len(others), comparisonLimit)] {
		if r, found := t.strayAddress(i); found {
			return append(remarks, fmt.Sprintf("%s has another address in column %s, which gets no mail; "+
				"if it should, use %s.", r.place, t.labels([]int{i}), named.advice("email", letter(i))))
		}
	}
	return remarks
}

// describePassed only counts the empty columns of an address book, which has dozens.
func (t *table) describePassed(passed []int) string {
	filled := slices.DeleteFunc(slices.Clone(passed), func(i int) bool { return t.profiles[i].filled == 0 })
	switch empty := len(passed) - len(filled); {
	case empty < manyEmptyColumns:
		return t.labels(passed)
	case len(filled) == 0:
		return english.Count(empty, "empty column")
	default:
		return t.labels(filled) + ", besides " + english.Count(empty, "empty column")
	}
}

// strayAddress finds a row in which a column of addresses has one that the player's mail does not go to.
func (t *table) strayAddress(i int) (row, bool) {
	for _, r := range t.rows {
		if !isAddress(r.at(i)) {
			continue
		}
		p, _ := t.person(r)
		if first := cmp.Or(slices.DeleteFunc(p.OtherEmails, isBlank)...); firstAddress(first) != firstAddress(r.at(i)) {
			return r, true
		}
	}
	return row{}, false
}

// sharesAdvice suggests the columns that were passed over and have only yes and no, with a yes at a repeated address.
func (t *table) sharesAdvice(named Columns) string {
	if t.has(sharesColumn) {
		return ""
	}
	users := map[string]int{}
	for _, r := range t.rows {
		users[firstAddress(t.cell(r, emailColumn))]++
	}
	delete(users, "")
	var advice string
	for _, i := range t.filledColumns() {
		explains := false
		onlyTicks := !slices.ContainsFunc(t.rows, func(r row) bool {
			yes, isTick := ticks[strings.ToLower(oneLine(value(r.at(i))))]
			explains = explains || yes && users[firstAddress(t.cell(r, emailColumn))] > 1
			return !isTick
		})
		if onlyTicks && explains && len(advice) < adviceLimit {
			advice += fmt.Sprintf("; if column %s says so, use %s", t.labels([]int{i}),
				named.advice("shares_address", letter(i)))
		}
	}
	return advice
}

const adviceLimit = 250 // bytes, which is room for two or three columns
