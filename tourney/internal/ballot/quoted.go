package ballot

import (
	"slices"
	"strconv"
	"strings"

	"chesspost/internal/marks"
)

// People also vote on the list that their reply quotes: they cut it down, reorder it, or write beside its lines.

// mostLines bounds the search for our list.
const mostLines = 2000

func linesOf(whole string) []string {
	lines := strings.SplitN(whole, "\n", mostLines+1)
	return lines[:min(len(lines), mostLines)]
}

func isQuoted(text string) bool {
	return strings.HasPrefix(text, ">") || strings.HasPrefix(text, strings.TrimSpace(marks.Moves))
}

// withOpening restores the lines at the top of a reply that were taken for ours, as a long name that we wrote too is.
func (p paper) withOpening(reply Reply) []Line {
	var opening []Line
	rest := reply.Lines
	for _, text := range linesOf(reply.Whole) {
		text = strings.TrimSpace(text)
		for text != "" && len(rest) > 0 && rest[0].Text == "" {
			rest = rest[1:]
		}
		switch {
		case len(rest) > 0 && rest[0].Text == text:
			opening, rest = append(opening, rest[0]), rest[1:]
		case text == "":
			opening = append(opening, Line{})
		case !isQuoted(text) && p.isPlainVote(text):
			opening = append(opening, Line{Text: text})
		default:
			return append(opening, rest...)
		}
	}
	return append(opening, rest...)
}

func (p paper) isPlainVote(text string) bool {
	if len(text) > longestLine {
		return false
	}
	alone := p.read([]Line{{Text: text}}, "")
	return alone.Named && alone.Rest == nil
}

const longestLine = 200

// entry is a line of our list, with what was written beside it.
type entry struct {
	choice int
	beside []token
	// below is set if that stands on the next line, where it may be an answer to the whole list.
	below bool
}

// entryIn reads a line such as "> | 2. Sting x". A long name may have lost its end to the next line.
func (p paper) entryIn(text string) (e entry, ok bool) {
	if len(text) > longestLine {
		return e, false
	}
	tokens := slices.DeleteFunc(tokenize(text), func(t token) bool { return t.kind == comma || t.kind == dash })
	for at := range min(len(tokens)-2, 3) {
		n := tokens[at].value
		if tokens[at].kind != number || tokens[at+1].kind != stop || n < 1 || n > len(p.keys) {
			continue
		}
		for words := p.words[n-1]; len(words) > 0; words = words[:len(words)-1] {
			if length := spell(tokens[at+2:], strings.Join(words, "")); length > 0 {
				beside := slices.Concat(tokens[:at], tokens[at+2+length:])
				beside = slices.DeleteFunc(beside, func(t token) bool { return !t.isLettered() })
				return entry{choice: n, beside: beside}, true
			}
		}
	}
	return e, false
}

// entriesIn returns the lines of our list that a reply quotes.
func (p paper) entriesIn(reply Reply) (entries []entry) {
	follows := false
	for _, text := range linesOf(reply.Whole) {
		text = strings.TrimSpace(text)
		typed := text != "" && slices.ContainsFunc(reply.Lines, func(l Line) bool { return l.Text == text })
		// A 2 below our first line is how our second begins, and so it has been taken for ours.
		if n, err := strconv.Atoi(text); err == nil && n <= len(p.keys) {
			typed = true
		}
		if e, ok := p.entryIn(text); ok && !typed {
			entries, follows = append(entries, e), true
		} else if follows && typed {
			if last := &entries[len(entries)-1]; len(last.beside) == 0 {
				last.beside, last.below = tokenize(text), true
			}
			follows = false
		} else if strings.Trim(text, "> |") != "" && !strings.Contains(text, marks.Moves+"  ") {
			follows = false
		}
	}
	return entries
}

// rank returns the one that was written beside an entry, or 0.
func (e entry) rank() int {
	beside := slices.DeleteFunc(slices.Clone(e.beside), func(t token) bool { return t.is(fillers) || !t.isLettered() })
	if len(beside) == 1 && (beside[0].kind == number || beside[0].kind == ordinal) {
		return beside[0].value
	}
	return 0
}

// withoutWholeLists drops each copy of our list that stands as we wrote it. What is typed below one answers all of it,
// unless it may be the first rank for its last line.
func (p paper) withoutWholeLists(entries []entry) (changed []entry) {
	count := len(p.keys)
	for len(entries) > 0 {
		whole := len(entries) >= count
		for n := 0; whole && n < count; n++ {
			e := entries[n]
			whole = e.choice == n+1 && (len(e.beside) == 0 || n == count-1 && e.below && e.rank() != 1 && !e.ticked())
		}
		if whole {
			entries = entries[count:]
		} else {
			changed, entries = append(changed, entries[0]), entries[1:]
		}
	}
	return changed
}

func (e entry) ticked() bool { return len(e.beside) == 1 && e.beside[0].word == "x" }

// readList reads what was done to our list, for a reply whose typed lines name no choice.
func (p paper) readList(reply Reply, typed Reading) Reading {
	entries := p.withoutWholeLists(p.entriesIn(reply))
	marked := slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return len(e.beside) == 0 })
	inline := slices.ContainsFunc(marked, func(e entry) bool { return e.below })
	answersAll := len(marked) == 1 && inline && len(typed.Ranking) > 1
	if len(entries) == 0 || answersAll || !inline && (!typed.Empty() && typed.Doubt == 0 || typed.Fault != 0) {
		return typed
	}
	r := reader{paper: p}
	r.Rest, r.Named = typed.Rest, true
	if len(marked) == 0 {
		marked = entries
	}
	for _, e := range marked {
		if slices.ContainsFunc(e.beside, func(t token) bool { return t.is(objections) }) {
			return Reading{Fault: Objects, Rest: typed.Rest}
		}
		// A number by itself, below one line, may as well be that of a choice.
		if e.rank() == 0 || e.below && len(marked) == 1 && e.beside[0].kind == number {
			r.doubt(FromQuote)
		}
		r.items = append(r.items, item{Pick: Pick{Choice: e.choice}, rank: e.rank()})
	}
	// Ranks that stand above their lines would each be given to the line before.
	if inline && countRanks(reply.Whole) > len(marked) {
		r.doubt(FromQuote)
	}
	r.order()
	if r.Fault != 0 {
		return Reading{Fault: r.Fault, Rest: typed.Rest}
	}
	if typed.Doubt == 0 {
		r.Proposals = typed.Proposals
	}
	return r.Reading
}

func countRanks(whole string) (count int) {
	for _, text := range linesOf(whole) {
		if len(text) <= longestLine && !isQuoted(text) && (entry{beside: tokenize(text)}).rank() > 0 {
			count++
		}
	}
	return count
}
