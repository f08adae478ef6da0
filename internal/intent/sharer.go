package intent

import (
	"slices"
	"strings"
)

// findSharer reads a line such as "name Mary", by which one of those who share an address says who writes.
func (r *reader) findSharer() {
	for _, l := range r.lines {
		typed := nameIn(l)
		if typed == "" || l.spent || l.inSignature() && !l.alone {
			continue
		}
		if name := sharerMeant(typed, r.ctx.Sharers); name != "" && r.message.Name == "" {
			r.message.Name, l.spent, l.command = name, true, true
		}
	}
}

// sharerMeant returns the name that was typed in full, or else the only one that has every typed word.
func sharerMeant(typed string, names []string) string {
	words := nameParts(strings.ToLower(typed))
	var fitting []string
	for _, name := range names {
		parts := nameParts(strings.ToLower(name))
		if slices.Equal(parts, words) {
			return name
		}
		if !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(parts, word) }) {
			fitting = append(fitting, name)
		}
	}
	if len(fitting) != 1 {
		return ""
	}
	return fitting[0]
}
