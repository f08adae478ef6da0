package eventfile

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"chesspost/internal/english"
)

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
