package eventfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"chesspost/internal/english"
)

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
	if at := t.columns[languageColumn]; len(at) > 0 && !t.has(mailLanguageColumn) && !t.given[languageColumn] &&
		!strings.HasPrefix(fold(t.headings.at(at[0])), "notation") {
		remarks = append(remarks, fmt.Sprintf(
			"column %s gives only piece letters; for mail in those languages, use %s.",
			t.labels(at[:1]), named.advice("mail_language", letter(at[0]))))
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
			yes, isTick := parseTick(r.at(i))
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
