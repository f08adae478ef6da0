package rules

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"chesspost/internal/english"
)

// Attempt is a solver's answer to a [Composition].
type Attempt struct {
	Key  string // its first move, as [Solution.Keys] writes one
	Text string // as it was read
	// Reaches is set if the line ends in the mate that is asked for, within the moves allowed.
	// It says nothing where [Composition.KeyIsEnough].
	Reaches bool
}

// Read reads one answer, without searching: the key alone where that is enough, and otherwise the moves up to
// the first mate. The error is a [*Refusal], which is [Illegal] only if the moves can hardly mean anything else.
func (c *Composition) Read(text string, lang Language) (Attempt, error) {
	if len(text) > maxTurnText {
		return Attempt{}, c.start.refuse(Unreadable, "that is too long to be one answer")
	}
	text = c.start.board.v.joinEffects(text)
	text = sideLine.ReplaceAllString(text, " ")
	read := c.readLine
	if c.KeyIsEnough() {
		read = c.readKey
	}
	l, refusal := read(text, lang)
	if refusal != nil && refusal.Kind == Illegal {
		l, refusal = c.inAnotherLanguage(text, lang, read, refusal)
	}
	if refusal != nil {
		return Attempt{}, refusal
	}
	return Attempt{c.start.scratch().coordinates(l.moves[0].move), l.text(0), l.reachesAim()}, nil
}

// inAnotherLanguage reads an answer that seemed illegal in the one other language that fits it, if one of
// its letters calls for that: a French line may begin with the king's R, and show its language only later.
func (c *Composition) inAnotherLanguage(
	text string, own Language, read func(string, Language) (line, *Refusal), illegal *Refusal,
) (found line, refusal *Refusal) {
	v := c.start.board.v
	if !slices.ContainsFunc(splitWords(text), func(w word) bool { return v.foreign(w.text, own.alphabet()) }) {
		return line{}, illegal
	}
	refusal = illegal
	for _, lang := range Languages() {
		if l, fault := read(text, lang); fault == nil && refusal == nil && l.text(0) != found.text(0) {
			return line{}, c.start.refuse(Ambiguous, "that can be read in the letters of more than one language")
		} else if fault == nil {
			found, refusal = l, nil
		}
	}
	return found, refusal
}

// sideLine is a try in brackets, as in "2.Ka1 (2.Kb1?) Ra3#".
var sideLine = regexp.MustCompile(`\s\(\d+\.[^()]*\?[^()]*\)`)

// firstNumber stands before a first move, and not before a defence to one.
var firstNumber = regexp.MustCompile(`(?:^|[\s(,;])1\.\s*([^\s.…])`)

// readKey finds the one first move that is not marked as a try, with a question mark.
func (c *Composition) readKey(text string, lang Language) (line, *Refusal) {
	var keys []line
	var fault *Refusal
	for i, part := range strings.Split(firstNumber.ReplaceAllString(text, "\x00$1"), "\x00") {
		words := splitWords(part)
		for len(words) > 0 && words[0].isNumber {
			words = words[1:]
		}
		if len(words) == 0 || strings.HasSuffix(words[0].text, "?") && !strings.HasSuffix(words[0].text, "!?") {
			continue
		}
		l, refusal := c.emptyLine().thenWords(words, lang)
		if refusal == nil && c.offersAnother(l, words[wordsInMove(words):], lang) {
			return line{}, c.start.refuse(Ambiguous, severalKeys)
		}
		switch {
		case refusal != nil && i == 0 && refusal.Kind == Unreadable && firstNumber.MatchString(text):
		case refusal != nil && fault == nil:
			fault = refusal
		case refusal == nil && !slices.ContainsFunc(keys, func(k line) bool { return k.moves[0] == l.moves[0] }):
			keys = append(keys, l)
		}
	}
	switch {
	case len(keys) == 1 && fault == nil:
		return keys[0], nil
	case len(keys) > 0:
		return line{}, c.start.refuse(Ambiguous, severalKeys)
	case fault != nil:
		return line{}, fault
	}
	return line{}, c.start.refuse(Unreadable, "there is no key here; a move marked ? is taken to be a try")
}

const severalKeys = "that has more than one first move; give the key alone"

// offersAnother reports whether the next move after a key is another first move, and no defence: "Ra6 or Ra5".
func (c *Composition) offersAnother(key line, rest []word, lang Language) bool {
	for ; len(rest) > 0 && !rest[0].isNumber; rest = rest[1:] {
		if key.board.v.isReadable(rest[0].text, lang.alphabet()) {
			_, noDefence := key.thenWords(rest, lang)
			other, noKey := c.emptyLine().thenWords(rest, lang)
			return noDefence != nil && noKey == nil && other.moves[0] != key.moves[0] &&
				!strings.HasSuffix(rest[0].text, "#")
		}
	}
	return false
}

func (c *Composition) readLine(text string, lang Language) (line, *Refusal) {
	words := splitWords(text)
	total := 0
	for _, w := range words {
		if w.isNumber {
			if total++; w.number > total {
				return line{}, c.start.refuse(Unreadable, "some moves are left out; write every move of the solution")
			}
		}
	}
	words = slices.DeleteFunc(words, func(w word) bool { return w.isNumber })
	if len(words) == 0 {
		return line{}, c.start.refuse(Unreadable, "there is no move here")
	}
	l := c.emptyLine()
	for len(words) > 0 && (l.begun == 0 || !l.isMate()) && len(l.moves) <= 2*c.moves {
		next, refusal := l.thenWords(words, lang)
		if l.begun > 0 && c.genre.inSeries() && (refusal != nil || !next.reachesAim()) {
			again, goesOn := l.again()
			switch lastWord := len(words) == 1 || l.begun >= c.moves; {
			case c.genre == seriesHelpmate && (!goesOn || lastWord):
			case !goesOn:
				why := l.moves[len(l.moves)-1].san + " gives check, which only the last move of the series may"
				return line{}, c.start.refuse(Illegal, why)
			default:
				next, refusal = again.thenWords(words, lang)
			}
		}
		if refusal != nil {
			if l.begun > 0 {
				refusal.Reason = fmt.Sprintf("After %s: %s", english.Clip(l.text(0), maxLineShown), refusal.Reason)
			}
			return line{}, refusal
		}
		l, words = next, words[wordsInMove(words):]
		if c.genre == seriesHelpmate && l.firstToMove() {
			break
		}
	}
	return l, nil
}

const maxLineShown = 300

// wordsInMove is 2 for "d2 - d4", and otherwise 1.
func wordsInMove(words []word) int {
	if len(words) > 1 && words[1].dashed && bareSquare.MatchString(withoutMarks(words[1].text)) &&
		endsInDigit(words[0].text) {
		return 2
	}
	return 1
}

// thenWords adds the move that the first of some words means.
func (l line) thenWords(words []word, lang Language) (line, *Refusal) {
	b := l.board
	b.over = false
	from := &Position{board: b}
	a := from.read(words[:wordsInMove(words)], lang.alphabet(), bySlash)
	legal := b.listMoves()
	// "K-B7" is the descriptive notation of older solvers, though it could be read as Kb7.
	text := oldKnight.Replace(withoutMarks(words[0].text))
	if !squareNames.MatchString(text) && (a.refusal != nil || strings.Contains(text, "-")) {
		switch described := b.described(strings.ReplaceAll(text, "-", ""), legal); {
		case len(described) == 1:
			return l.then(described[0]), nil
		case len(described) > 1:
			return line{}, from.refuse(Ambiguous, text+" could be "+english.List(b.sans(described, legal), "or"))
		}
	}
	if a.refusal != nil {
		return line{}, a.refusal
	}
	san := strings.TrimRight(a.turn.Moves[0].SAN, "+#")
	return l.then(legal[slices.Index(b.sans(legal, legal), san)]), nil
}
