package rules

import (
	"fmt"
	"slices"
	"strings"

	"chesspost/internal/english"
)

// maxTurnText has room for the longest series in the longest notation.
const maxTurnText = 32 << 10

// Play reads one whole turn, which may begin with its number, and plays it. The turn is accepted whole or
// refused whole, and the error is always a [*Refusal]. lang is the player's own language for piece letters.
func (p *Position) Play(text string, lang Language) (Turn, error) {
	if len(text) > maxTurnText {
		return Turn{}, p.refuse(Unreadable, "that is too long to be one turn")
	}
	text = p.board.v.joinEffects(text)
	// "Qxf7# 1-0" is a turn, but a result after a turn that ends nothing may be a resignation.
	if moves := withoutResult(typography.Replace(text)); moves != typography.Replace(text) {
		if turn, err := p.playWords(splitWords(moves), lang); err == nil && turn.After.outcome.Over() {
			return turn, nil
		}
	}
	return p.playWords(splitWords(text), lang)
}

func (p *Position) playWords(words []word, lang Language) (Turn, error) {
	for len(words) > 0 && words[0].isNumber {
		if refusal := p.checkNumber(words[0].number, p.Number()); refusal != nil {
			return Turn{}, refusal
		}
		words = words[1:]
	}
	if i := slices.IndexFunc(words, func(w word) bool { return w.isNumber }); i >= 0 {
		why := fmt.Sprintf("there is a number, %s, among your moves; send only turn %d", words[i].text, p.Number())
		return Turn{}, p.refuse(Unreadable, why)
	}
	for i := range words {
		words[i].before = bySlash
	}
	a := p.read(words, lang.alphabet(), bySlash)
	if a.refusal != nil {
		return Turn{}, a.refusal
	}
	return a.turn, nil
}

func (p *Position) refuse(kind RefusalKind, clause string) *Refusal {
	return &Refusal{Kind: kind, Reason: english.Sentence(clause), Board: p.Diagram()}
}

func (p *Position) checkNumber(written, due int) *Refusal {
	if written == due || p.outcome.Over() {
		return nil
	}
	why := fmt.Sprintf("that is numbered %d, but it is %s's turn %d", written, p.ToMove(), due)
	return p.refuse(Illegal, why)
}

// attempt is the reading of a turn in one language.
type attempt struct {
	language *alphabet
	turn     Turn
	refusal  *Refusal
	used     int // words played; if it was refused, those before the fault
}

// read plays the next turn from words. Words with joiner between them, or a stronger divider, belong to one turn.
func (p *Position) read(words []word, own *alphabet, joiner divider) attempt {
	v := p.board.v
	if p.outcome.Over() {
		return attempt{refusal: p.refuse(Illegal, "the game is over: "+p.outcome.Words())}
	}
	if len(words) == 0 {
		return attempt{refusal: p.refuse(Unreadable, "there is no move here")}
	}
	// needsOther reports whether the words that an attempt covers have a letter that its language lacks.
	needsOther := func(a attempt) bool {
		span := a.used
		if a.refusal != nil {
			span = min(len(words), p.MovesDue())
		}
		return slices.ContainsFunc(words[:span], func(w word) bool { return v.foreign(w.text, a.language) })
	}
	attempts := []attempt{p.try(words, own, own.code, joiner)}
	if !needsOther(attempts[0]) {
		return attempts[0]
	}
	if own != englishLetters {
		attempts = append(attempts, p.try(words, englishLetters, own.code, joiner))
		if attempts[0].refusal == nil || !needsOther(attempts[1]) {
			return p.choose(attempts, words)
		}
	}
	for i := range alphabets {
		a := &alphabets[i]
		if !slices.ContainsFunc(attempts, func(tried attempt) bool { return tried.language.letters == a.letters }) {
			attempts = append(attempts, p.try(words, a, own.code, joiner))
		}
	}
	return p.choose(attempts, words)
}

// choose takes the one reading that fits. If none does, it reports the one that came nearest.
func (p *Position) choose(attempts []attempt, words []word) attempt {
	var fitting []attempt
	nearest := attempts[0]
	spelt := func(a attempt) string { return p.board.v.Spell(a.turn.String(), attempts[0].language.code.Spelling()) }
	for _, a := range attempts {
		switch {
		case a.refusal == nil:
			if !slices.ContainsFunc(fitting, func(f attempt) bool { return f.turn.String() == a.turn.String() }) {
				fitting = append(fitting, a)
			}
		case nearest.refusal == nil || a.nearness() > nearest.nearness():
			nearest = a
		}
	}
	switch {
	case len(fitting) > 1:
		var readings []string
		for _, a := range fitting {
			readings = append(readings, fmt.Sprintf("%q with %s letters", spelt(a), a.language.name))
		}
		why := "that could be " + english.List(readings, "or") + "; send the one that you mean, as it is written here"
		return attempt{refusal: p.refuse(Ambiguous, why)}
	case len(fitting) == 0:
		return nearest
	}
	// A language in which a move has two readings has not been ruled out.
	for _, a := range attempts {
		if a.refusal != nil && a.refusal.Kind == Ambiguous &&
			!slices.ContainsFunc(words[:fitting[0].used], func(w word) bool {
				return p.board.v.readings(w.text, a.language) == nil
			}) {
			a.refusal.Reason += fmt.Sprintf(" That is with %s letters; with %s letters the turn would be %q.",
				a.language.name, fitting[0].language.name, spelt(fitting[0]))
			return a
		}
	}
	return fitting[0]
}

func (a attempt) nearness() int {
	return 3*a.used + slices.Index([]RefusalKind{Unreadable, Illegal, Ambiguous}, a.refusal.Kind)
}

func (p *Position) try(words []word, language *alphabet, player Language, joiner divider) attempt {
	a := attempt{language: language}
	t := newTurnMaker(p.scratch())
	t.player = player
	for ; !t.done() && a.used < len(words); a.used++ {
		rest := words[a.used:]
		if a.used > 0 && rest[0].before < joiner && groupLength(rest, joiner) > t.b.due-t.b.made {
			break
		}
		text := rest[0].text
		// "d2 - d4" is one move if a man can go so, since "d2" alone is then illegal.
		if len(rest) > 1 && rest[1].dashed {
			if whole := text + "-" + rest[1].text; len(t.b.matching(t.b.v.readings(whole, language), t.legal)) > 0 {
				text = whole
				a.used++
			}
		}
		if a.refusal = t.addWord(text, language); a.refusal != nil {
			return a
		}
	}
	if len(t.turn.Moves) == 1 && p.MovesDue() > 1 && p.scratch().requiredMove() != nil {
		joiner = min(joiner, byComma) // in "e1=N, Kf7/a3" the comma is within the turn, even if e1=N wins
	}
	switch rest := words[a.used:]; {
	case !t.done():
		a.refusal = t.tooShort()
	case len(rest) > 0 && rest[0].before >= joiner:
		a.refusal = t.tooLong(p, rest[:groupLength(rest, joiner)], language)
	default:
		a.turn = t.turn
	}
	return a
}

// groupLength counts the first word and those that joiner, or a stronger divider, joins to it.
func groupLength(words []word, joiner divider) int {
	n := 1
	for n < len(words) && words[n].before >= joiner {
		n++
	}
	return n
}

func (t *turnMaker) addWord(text string, language *alphabet) *Refusal {
	b := t.b
	readings := b.v.readings(text, language)
	if len(readings) == 0 {
		return t.refuse(Unreadable, text, b.v.whyUnreadable(text, language))
	}
	if d := b.requiredMove(); d != nil && d.unsaid && !slices.ContainsFunc(readings, func(r reading) bool {
		return r.castles == 0 && r.reaches(t.legal[0].to) && r.names(b.mover(t.legal[0]))
	}) {
		if t.add(t.legal[0]); t.done() {
			made := t.turn.Moves[0]
			why := fmt.Sprintf("Your turn begins with %s, and %s ends the game, so send that alone, or choose another.",
				d.name, t.spell(made.SAN))
			return &Refusal{Illegal, 1, why, made.Board}
		}
	}
	switch found := b.matching(readings, t.legal); len(found) {
	case 0:
		// "Bc4" among German letters is hardly the b-pawn's move.
		if language != englishLetters && b.v.foreign(text, language) {
			return t.refuse(Unreadable, text, b.v.whyUnreadable(text, language))
		}
		return t.refuse(Illegal, text, t.spell(b.whyIllegal(readings)))
	case 1:
		if why := b.whyNotEffect(text, found[0]); why != "" {
			return t.refuse(Unreadable, text, why)
		}
		t.add(found[0])
		return nil
	default:
		return t.refuse(Ambiguous, text, t.spell(b.whyAmbiguous(found, t.legal, text, language)))
	}
}

// refuse blames the move that was to come next.
func (t *turnMaker) refuse(kind RefusalKind, text, clause string) *Refusal {
	b := t.b
	where := clip(text)
	if kind == Unreadable {
		where = `"` + where + `"`
	}
	if d := b.requiredMove(); d != nil && b.due > 1 {
		where = strings.TrimSuffix(english.Sentence(d.name), ".") + ", " + where
	} else if b.due > 1 && b.v.requiredMove == nil {
		where = fmt.Sprintf("Move %d of %d, %s", b.made+1, b.due, where)
	}
	return &Refusal{kind, b.made + 1, where + ": " + clause + ".", b.diagram()}
}

func (v *Variant) turnWord() string {
	if v.progressive {
		return "series"
	}
	return "turn"
}

func (t *turnMaker) tooShort() *Refusal {
	b := t.b
	var clause string
	switch d := b.requiredMove(); {
	case d != nil:
		clause = d.name + " is missing: " + d.explain(b)
	case b.v.requiredMove != nil:
		clause = "your move is missing after " + t.turn.Moves[0].SAN
	default:
		clause = fmt.Sprintf("this %s needs %d moves, and you gave %d", b.v.turnWord(), b.due, b.made)
		if b.v.cutsShort != nil {
			clause += "; only a check ends it sooner"
		}
	}
	return &Refusal{Kind: Illegal, Reason: t.spell(english.Sentence(clause)), Board: b.diagram()}
}

func (t *turnMaker) tooLong(from *Position, extra []word, language *alphabet) *Refusal {
	v, made := t.b.v, len(t.turn.Moves)
	last := t.turn.Moves[made-1]
	last.SAN = t.spell(last.SAN)
	refusal := &Refusal{Kind: Illegal, Move: made + 1, Board: last.Board}
	if !v.isReadable(extra[0].text, language) {
		refusal.Kind = Unreadable
		refusal.Reason = fmt.Sprintf("%q, after %s, is not a move.", clip(extra[0].text), last.SAN)
		return refusal
	}
	var texts []string
	for _, w := range extra {
		texts = append(texts, w.text)
	}
	leaveOut := "leave out " + clip(strings.Join(texts, ", ")) + "."
	switch outcome := t.turn.After.outcome; {
	case made >= from.MovesDue():
		refusal.Move = 0
		refusal.Reason = fmt.Sprintf("This %s has only %s, and you gave %s.",
			v.turnWord(), from.Due(), english.Count(made+len(extra), "move"))
	case outcome.Over():
		refusal.Reason = fmt.Sprintf("%s ends the game (%s); %s", last.SAN, outcome.Words(), leaveOut)
	default:
		refusal.Reason = fmt.Sprintf("%s %s; %s", strings.TrimSuffix(last.SAN, "+"), v.shortTurnRule, leaveOut)
	}
	return refusal
}
