package intent

import (
	"regexp"
	"strconv"
	"strings"
)

var (
	listItem = regexp.MustCompile(`(?i)^\(?(\d{1,2}\.\d{1,2}|\d{0,2}[a-z]|\d{1,2}|move \d{1,2}|[a-z]{5,7})` +
		`(?: move)?[.):]? +(\S+)$`)
	ordinals = strings.Fields("first second third fourth fifth sixth seventh eighth ninth")
)

// findList takes the labels off a series whose moves are counted one to a line:
// "1.", "a)", "3a." or "First:". In a turn of fewer moves, such lines could be the score.
func (r *reader) findList() {
	if r.due() < 3 {
		return
	}
	for start := range r.lines {
		var moves []string
		for _, l := range r.lines[start:] {
			m := listItem.FindStringSubmatch(l.text)
			if m == nil || l.spent || !r.labelsItem(strings.ToLower(m[1]), len(moves)) {
				break
			}
			moves = append(moves, strings.TrimRight(m[2], ",;"))
		}
		if len(moves) >= 3 && r.referee(strings.Join(moves, ", ")).san != "" {
			for i, text := range moves {
				r.lines[start+i].replace(text)
			}
		}
	}
}

// labelsItem reports whether a label is that of item i, counting from 0.
func (r *reader) labelsItem(label string, i int) bool {
	turn, count, letter := strconv.Itoa(r.ctx.Position.Number()), strconv.Itoa(i+1), string(rune('a'+i))
	switch label {
	case count, "move " + count, turn + "." + count, letter, turn + letter:
		return true
	}
	return i < len(ordinals) && label == ordinals[i]
}
