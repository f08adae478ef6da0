package rules

import (
	"regexp"
	"slices"
	"strings"

	"chesspost/internal/english"
	"chesspost/internal/msg"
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
		return Attempt{}, c.start.refuse(Unreadable, msg.New("rules.answer.too_long")).refusal(lang)
	}
	text = c.start.board.v.joinEffects(text)
	text = sideLine.ReplaceAllString(text, " ")
	read := c.readLine
	if c.KeyIsEnough() {
		read = c.readKey
	}
	l, f := read(text, lang)
	if f != nil && f.kind == Illegal {
		l, f = c.inAnotherLanguage(text, lang, read, f)
	}
	if f != nil {
		return Attempt{}, f.refusal(lang)
	}
	return Attempt{c.start.scratch().coordinates(l.moves[0].move), l.text(0), l.reachesAim()}, nil
}

// inAnotherLanguage reads an answer that seemed illegal in the one other language that fits it, if one of
// its letters calls for that: a French line may begin with the king's R, and show its language only later.
func (c *Composition) inAnotherLanguage(
	text string, own Language, read func(string, Language) (line, *fault), illegal *fault,
) (found line, f *fault) {
	v := c.start.board.v
	if !slices.ContainsFunc(splitWords(text), func(w word) bool { return v.foreign(w.text, own.alphabet()) }) {
		return line{}, illegal
	}
	f = illegal
	for _, lang := range Languages() {
		if l, fault := read(text, lang); fault == nil && f == nil && l.text(0) != found.text(0) {
			return line{}, c.start.refuse(Ambiguous, msg.New("rules.answer.several_languages"))
		} else if fault == nil {
			found, f = l, nil
		}
	}
	return found, f
}

// sideLine is a try in brackets, as in "2.Ka1 (2.Kb1?) Ra3#".
var sideLine = regexp.MustCompile(`\s\(\d+\.[^()]*\?[^()]*\)`)

// firstNumber stands before a first move, and not before a defence to one.
var firstNumber = regexp.MustCompile(`(?:^|[\s(,;])1\.\s*([^\s.…])`)

// readKey finds the one first move that is not marked as a try, with a question mark.
func (c *Composition) readKey(text string, lang Language) (line, *fault) {
	var keys []line
	var first *fault
	for i, part := range strings.Split(firstNumber.ReplaceAllString(text, "\x00$1"), "\x00") {
		words := splitWords(part)
		for len(words) > 0 && words[0].isNumber {
			words = words[1:]
		}
		if len(words) == 0 || strings.HasSuffix(words[0].text, "?") && !strings.HasSuffix(words[0].text, "!?") {
			continue
		}
		l, f := c.emptyLine().thenWords(words, lang)
		if f == nil && c.offersAnother(l, words[wordsInMove(words):], lang) {
			return line{}, c.start.refuse(Ambiguous, msg.New(severalKeys))
		}
		switch {
		case f != nil && i == 0 && f.kind == Unreadable && firstNumber.MatchString(text):
		case f != nil && first == nil:
			first = f
		case f == nil && !slices.ContainsFunc(keys, func(k line) bool { return k.moves[0] == l.moves[0] }):
			keys = append(keys, l)
		}
	}
	switch {
	case len(keys) == 1 && first == nil:
		return keys[0], nil
	case len(keys) > 0:
		return line{}, c.start.refuse(Ambiguous, msg.New(severalKeys))
	case first != nil:
		return line{}, first
	}
	return line{}, c.start.refuse(Unreadable, msg.New("rules.answer.no_key"))
}

const severalKeys msg.ID = "rules.answer.several_keys"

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

func (c *Composition) readLine(text string, lang Language) (line, *fault) {
	words := splitWords(text)
	total := 0
	for _, w := range words {
		if w.isNumber {
			if total++; w.number > total {
				return line{}, c.start.refuse(Unreadable, msg.New("rules.answer.moves_left_out"))
			}
		}
	}
	words = slices.DeleteFunc(words, func(w word) bool { return w.isNumber })
	if len(words) == 0 {
		return line{}, c.start.refuse(Unreadable, msg.New("rules.turn.no_move"))
	}
	l := c.emptyLine()
	for len(words) > 0 && (l.begun == 0 || !l.isMate()) && len(l.moves) <= 2*c.moves {
		next, f := l.thenWords(words, lang)
		if l.begun > 0 && c.genre.inSeries() && (f != nil || !next.reachesAim()) {
			again, goesOn := l.again()
			switch lastWord := len(words) == 1 || l.begun >= c.moves; {
			case c.genre == seriesHelpmate && (!goesOn || lastWord):
			case !goesOn:
				why := msg.New("rules.answer.early_check", "Move", l.board.v.lettered(l.moves[len(l.moves)-1].san))
				return line{}, c.start.refuse(Illegal, why)
			default:
				next, f = again.thenWords(words, lang)
			}
		}
		if f != nil {
			if l.begun > 0 {
				played := l.board.v.lettered(english.Clip(l.text(0), maxLineShown))
				f.why = msg.New("rules.refusal.after_line", "Moves", played, "Refusal", f.why)
			}
			return line{}, f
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
func (l line) thenWords(words []word, lang Language) (line, *fault) {
	b := l.board
	b.over = false
	from := &Position{board: b}
	a := from.read(words[:wordsInMove(words)], lang.alphabet(), bySlash)
	legal := b.listMoves()
	// "K-B7" is the descriptive notation of older solvers, though it could be read as Kb7.
	text := oldKnight.Replace(withoutMarks(words[0].text))
	if !squareNames.MatchString(text) && (a.fault != nil || strings.Contains(text, "-")) {
		switch described := b.described(strings.ReplaceAll(text, "-", ""), legal); {
		case len(described) == 1:
			return l.then(described[0]), nil
		case len(described) > 1:
			return line{}, from.refuse(Ambiguous,
				msg.New("rules.answer.could_be", "Typed", text, "Moves", b.v.letteredEach(b.sans(described, legal))))
		}
	}
	if a.fault != nil {
		return line{}, a.fault
	}
	san := strings.TrimRight(a.turn.Moves[0].SAN, "+#")
	return l.then(legal[slices.Index(b.sans(legal, legal), san)]), nil
}
