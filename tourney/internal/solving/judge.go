// Package solving has the rules of a solving competition: finding the answers in a solver's text,
// judging each, and adding up the marks. It never searches.
package solving

import (
	"errors"
	"regexp"
	"slices"
	"sort"
	"strings"

	"chesspost/internal/msg"
	"chesspost/rules"
)

// Task is a problem, with what its test found.
type Task struct {
	// Composition is nil if the problem is the editor's to judge.
	Composition *rules.Composition
	// Keys are first moves that solve it, and all of them if Complete is set.
	Keys     []string
	Complete bool
}

// Verdict is what the referee makes of an answer.
type Verdict string

// The verdicts.
const (
	Right   Verdict = "right"
	Wrong   Verdict = "wrong"
	Illegal Verdict = "illegal"
	Open    Verdict = "open" // only the editor can say
)

// Reading is an answer as the referee understood it. All but its Verdict may be shown before the close.
type Reading struct {
	Verdict Verdict `json:"verdict"`
	// Moves are those that were read. They have no marks of check, which would betray a mate.
	Moves string `json:"moves,omitempty"`
	// Fault says why no more was read, if more is needed.
	Fault msg.Message `json:"fault,omitzero"`
	// Short is set if the whole line is asked for, and it has fewer moves than the stipulation.
	Short bool `json:"short,omitempty"`
}

var check = regexp.MustCompile(`[+#](\s|$)`)

// Judge marks an answer. It is wrong only if nothing in it could have been meant for a solution.
func (t Task) Judge(text string, lang rules.Language) Reading {
	if t.Composition == nil {
		return Reading{Verdict: Open}
	}
	l, byKey := t.read(text, lang), t.Composition.KeyIsEnough()
	r := Reading{Verdict: Open, Moves: check.ReplaceAllString(l.Text, "$1"), Short: !byKey && l.moves < t.length()}
	if l.refusal != nil && (l.moves == 0 || r.Short) {
		r.Fault = msg.Message(l.refusal.Text())
	}
	rightKey := slices.Contains(t.Keys, l.Key)
	switch {
	case byKey && rightKey && t.hedges(text, lang):
	case l.moves > 0 && (byKey && rightKey || !byKey && l.Reaches):
		r.Verdict = Right
	case l.worded, !r.Fault.IsZero() && l.refusal.Kind != rules.Illegal:
	case !byKey && !r.Short: // a whole line that does not mate, unless another follows
		if l.refusal == nil {
			r.Verdict = Wrong
		}
	case !t.Complete, t.namesKey(text, lang):
	case !r.Fault.IsZero():
		r.Verdict = Illegal
	default:
		r.Verdict = Wrong
	}
	return r
}

// length counts the moves of both sides in a whole line.
func (t Task) length() int {
	switch moves, stipulation := t.Composition.Moves(), t.Composition.Stipulation(); {
	case strings.HasPrefix(stipulation, "ser-h"):
		return moves + 1
	case strings.HasPrefix(stipulation, "ser-"):
		return moves
	default:
		return 2 * moves
	}
}

// namesKey reports whether any word of a text is a key, as when tries are given before it.
func (t Task) namesKey(text string, lang rules.Language) bool {
	return slices.ContainsFunc(words(text), func(word string) bool {
		attempt, _ := t.attempt(strings.Trim(word, "?()"), lang)
		return slices.Contains(t.Keys, attempt.Key)
	})
}

var laterNumber = regexp.MustCompile(`\b[2-9]\.|\.\.|…`)

// hedges reports whether a text offers a first move that is no key, and does not mark it as a try.
func (t Task) hedges(text string, lang rules.Language) bool {
	moves := func(text string) []string {
		return slices.DeleteFunc(words(strings.ReplaceAll(text, "/", " ")), func(word string) bool {
			return !HoldsMove(word) || strings.HasSuffix(word, "?") && !strings.HasSuffix(word, "!?")
		})
	}
	opening := moves(laterNumber.Split(text, 2)[0])
	several := slices.ContainsFunc([]string{text, strings.Join(opening, " ")}, func(text string) bool {
		_, refusal := t.attempt(text, lang)
		return refusal != nil && refusal.Kind == rules.Ambiguous
	})
	if several {
		opening = moves(text)
	}
	for i, word := range opening {
		attempt, refusal := t.attempt(strings.Trim(word, "()"), lang)
		// The second move may be a defence, and a later one the mate.
		another := refusal == nil && i > 1 && !strings.HasSuffix(word, "#")
		if (several || another) && !slices.Contains(t.Keys, attempt.Key) {
			return true
		}
	}
	return false
}

// line is the longest run of legal moves with which a text begins.
type line struct {
	rules.Attempt
	moves int
	// worded is set if words came before it, and refusal if something that is not legal came after.
	worded  bool
	refusal *rules.Refusal
}

var (
	moveLike    = regexp.MustCompile(`(?i)[a-h][1-8]|\b[1-8]{4,5}\b|\b[o0]-[o0]\b`)
	stipulation = regexp.MustCompile(`(?i)^\s*\(?(?:ser-?)?[hs]?#\d+\)?:?\s`)
	spacedDash  = regexp.MustCompile(`(\d)\s*[-–]\s*`)
	wordBreak   = regexp.MustCompile(`\b\d\d?[.)…]+|[,;]`)
)

// HoldsMove reports whether anything in a text looks like a move.
func HoldsMove(text string) bool { return moveLike.MatchString(text) }

// words leaves out the numbers of moves.
func words(text string) []string {
	const most = 200
	all := strings.Fields(wordBreak.ReplaceAllString(spacedDash.ReplaceAllString(text, "$1-"), " "))
	return all[:min(len(all), most)]
}

// countMoves passes over what a move brings about, such as a rebirth, which is written in brackets.
func countMoves(text string) int {
	return len(slices.DeleteFunc(words(text), func(word string) bool { return word[0] == '[' || !HoldsMove(word) }))
}

func (t Task) read(text string, lang rules.Language) (l line) {
	if t.Composition == nil {
		return l
	}
	text = stipulation.ReplaceAllString(text, "")
	if l.Attempt, l.refusal = t.attempt(text, lang); l.refusal != nil {
		l = t.readBeginning(words(text), lang)
	}
	l.moves = countMoves(l.Text)
	return l
}

func (t Task) attempt(text string, lang rules.Language) (rules.Attempt, *rules.Refusal) {
	attempt, err := t.Composition.Read(text, lang)
	refusal, _ := errors.AsType[*rules.Refusal](err)
	return attempt, refusal
}

// readBeginning reads what it can of a text that the referee has refused as a whole.
func (t Task) readBeginning(all []string, lang rules.Language) (l line) {
	if first := slices.IndexFunc(all, HoldsMove); first > 0 {
		all, l.worded = all[first:], true
	}
	if t.Composition.KeyIsEnough() {
		all = all[:min(len(all), 1)]
	}
	upTo := func(end int) (rules.Attempt, *rules.Refusal) { return t.attempt(strings.Join(all[:end], " "), lang) }
	if l.Attempt, l.refusal = upTo(len(all)); l.refusal != nil {
		l.Attempt, _ = upTo(sort.Search(len(all), func(last int) bool {
			_, refusal := upTo(last + 1)
			return refusal != nil
		}))
	}
	return l
}
