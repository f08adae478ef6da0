package eventfile

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// profile counts what a column's cells look like.
type profile struct {
	filled, anonymous int
	// attempts are cells that may be mistyped addresses, as "yes" and "SMTP" are not.
	addresses, attempts int
	// wholeNames are names of more than one word.
	names, wholeNames int
	numbers, stamps   int
}

var (
	nameForm = regexp.MustCompile(`^\pL[\pL\pM.,'’"() -]+$`)
	// stampForm is a date with a time, or the number that a workbook keeps for one.
	stampForm = regexp.MustCompile(`^\d+[-/.] ?\d+[-/.] ?\d+\D.*\d[:.]\d\d|^[4-6]\d{4}\.\d{3,}$`)
)

// sampleLimit is how many of a column's cells show what it holds.
const sampleLimit = 200

func (t *table) profile() []profile {
	profiles := make([]profile, min(len(t.headings.cells), headingColumnLimit))
	for _, r := range t.rows {
		if slices.Equal(r.cells, t.headings.cells) || footer.MatchString(r.at(0)) &&
			!slices.ContainsFunc(r.cells, isAddress) {
			continue
		}
		for i := range min(len(r.cells), len(profiles)) {
			profiles[i].add(r.at(i))
		}
	}
	return profiles
}

func (p *profile) add(cell string) {
	if cell == "" || p.filled >= sampleLimit || isBlank(cell) {
		return
	}
	p.filled++
	cell = oneLine(cell)
	switch _, notNumber := parseRating(cell); {
	case anonymous.MatchString(cell):
		p.anonymous++
	case isAddress(cell):
		p.addresses++
	case stampForm.MatchString(cell):
		p.stamps++
	case notNumber == nil:
		p.numbers++
	case looksLikeName(cell):
		p.names++
		if strings.Contains(cell, " ") {
			p.wholeNames++
		}
	}
	if strings.ContainsAny(cell, "@.") {
		p.attempts++
	}
}

// mostly reports whether a count is at least half of the column's answers.
func (p profile) mostly(count int) bool { return count > 0 && 2*count >= p.filled-p.anonymous }

func (t *table) profileOf(i int) profile {
	if i >= len(t.profiles) {
		return profile{}
	}
	return t.profiles[i]
}

func (t *table) holdsAddresses(i int) bool { return t.profileOf(i).mostly(t.profileOf(i).addresses) }

func (t *table) isVoid(i int) bool { return t.profileOf(i).filled == t.profileOf(i).anonymous }

func (t *table) hasAnyAddress() bool {
	return slices.ContainsFunc(t.profiles, func(p profile) bool { return p.addresses > 0 })
}

func (t *table) hasAnyPostal() bool {
	return slices.ContainsFunc(t.columns[postalColumn], func(i int) bool { return !t.isVoid(i) })
}

// isForm reports whether the rows are stamped with the time at which each was sent.
func (t *table) isForm() bool {
	return slices.ContainsFunc(t.profiles, func(p profile) bool { return p.mostly(p.stamps) })
}

// looksLikeName counts outside the pattern, which would otherwise be slow to compile.
func looksLikeName(cell string) bool {
	return utf8.RuneCountInString(cell) <= 61 && nameForm.MatchString(cell)
}
