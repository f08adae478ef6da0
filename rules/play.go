package rules

import (
	"slices"
	"strings"

	"chesspost/internal/msg"
)

// maxTurnText has room for the longest series in the longest notation.
const maxTurnText = 32 << 10

// Play reads one whole turn, which may begin with its number, and plays it. The turn is accepted whole or
// refused whole, and the error is always a [*Refusal]. lang is the player's own language for piece letters.
func (p *Position) Play(text string, lang Language) (Turn, error) {
	turn, fault := p.playText(text, lang)
	if fault != nil {
		return Turn{}, fault.refusal(lang)
	}
	return turn, nil
}

func (p *Position) playText(text string, lang Language) (Turn, *fault) {
	if len(text) > maxTurnText {
		return Turn{}, p.refuse(Unreadable, msg.New("rules.turn.too_long"))
	}
	text = p.board.v.joinEffects(text)
	// "Qxf7# 1-0" is a turn, but a result after a turn that ends nothing may be a resignation.
	if moves := withoutResult(typography.Replace(text)); moves != typography.Replace(text) {
		if turn, fault := p.playWords(splitWords(moves), lang); fault == nil && turn.After.outcome.Over() {
			return turn, nil
		}
	}
	return p.playWords(splitWords(text), lang)
}

func (p *Position) playWords(words []word, lang Language) (Turn, *fault) {
	for len(words) > 0 && words[0].isNumber {
		if refusal := p.checkNumber(words[0].number, p.Number()); refusal != nil {
			return Turn{}, refusal
		}
		words = words[1:]
	}
	if i := slices.IndexFunc(words, func(w word) bool { return w.isNumber }); i >= 0 {
		why := msg.New("rules.turn.number_among_moves", "Typed", words[i].text, "Number", p.Number())
		return Turn{}, p.refuse(Unreadable, why)
	}
	for i := range words {
		words[i].before = bySlash
	}
	a := p.read(words, lang.alphabet(), bySlash)
	if a.fault != nil {
		return Turn{}, a.fault
	}
	return a.turn, nil
}

func (p *Position) refuse(kind RefusalKind, clause msg.Message) *fault {
	return &fault{kind: kind, why: asSentence(clause), board: p.Diagram()}
}

func asSentence(clause msg.Message) msg.Message {
	return msg.New("rules.refusal.sentence", "Clause", clause)
}

func (p *Position) refuseAsOver() *fault {
	return p.refuse(Illegal, msg.New("rules.turn.game_over", "Ending", p.outcome.Text()))
}

func (p *Position) checkNumber(written, due int) *fault {
	if written == due || p.outcome.Over() {
		return nil
	}
	why := msg.New("rules.turn.wrong_number", "Typed", written, "Side", p.ToMove().Text(), "Number", due)
	return p.refuse(Illegal, why)
}

// attempt is the reading of a turn in one language.
type attempt struct {
	language *alphabet
	turn     Turn
	fault    *fault
	used     int // words played; if it was refused, those before the fault
}

// read plays the next turn from words. Words with joiner between them, or a stronger divider, belong to one turn.
func (p *Position) read(words []word, own *alphabet, joiner divider) attempt {
	v := p.board.v
	if p.outcome.Over() {
		return attempt{fault: p.refuseAsOver()}
	}
	if len(words) == 0 {
		return attempt{fault: p.refuse(Unreadable, msg.New("rules.turn.no_move"))}
	}
	// needsOther reports whether the words that an attempt covers have a letter that its language lacks.
	needsOther := func(a attempt) bool {
		span := a.used
		if a.fault != nil {
			span = min(len(words), p.MovesDue())
		}
		return slices.ContainsFunc(words[:span], func(w word) bool { return v.foreign(w.text, a.language) })
	}
	attempts := []attempt{p.try(words, own, joiner)}
	if !needsOther(attempts[0]) {
		return attempts[0]
	}
	if own != englishLetters {
		attempts = append(attempts, p.try(words, englishLetters, joiner))
		if attempts[0].fault == nil || !needsOther(attempts[1]) {
			return p.choose(attempts, words)
		}
	}
	for i := range alphabets {
		a := &alphabets[i]
		if !slices.ContainsFunc(attempts, func(tried attempt) bool { return tried.language.letters == a.letters }) {
			attempts = append(attempts, p.try(words, a, joiner))
		}
	}
	return p.choose(attempts, words)
}

// choose takes the one reading that fits. If none does, it reports the one that came nearest.
func (p *Position) choose(attempts []attempt, words []word) attempt {
	var fitting []attempt
	nearest := attempts[0]
	turnOf := func(a attempt) msg.Message { return p.board.v.lettered(a.turn.String()) }
	for _, a := range attempts {
		switch {
		case a.fault == nil:
			if !slices.ContainsFunc(fitting, func(f attempt) bool { return f.turn.String() == a.turn.String() }) {
				fitting = append(fitting, a)
			}
		case nearest.fault == nil || a.nearness() > nearest.nearness():
			nearest = a
		}
	}
	switch {
	case len(fitting) > 1:
		var readings []msg.Message
		for _, a := range fitting {
			readings = append(readings,
				msg.New("rules.turn.reading", "Turn", turnOf(a), "Language", a.language.code.NameText()))
		}
		why := msg.New("rules.turn.several_readings", "Readings", readings)
		return attempt{fault: p.refuse(Ambiguous, why)}
	case len(fitting) == 0:
		return nearest
	}
	// A language in which a move has two readings has not been ruled out.
	for _, a := range attempts {
		if a.fault != nil && a.fault.kind == Ambiguous &&
			!slices.ContainsFunc(words[:fitting[0].used], func(w word) bool {
				return p.board.v.readings(w.text, a.language) == nil
			}) {
			a.fault.why = msg.Join(a.fault.why, msg.New("rules.refusal.other_reading",
				"Language", a.language.code.NameText(),
				"Other", fitting[0].language.code.NameText(), "Turn", turnOf(fitting[0])))
			return a
		}
	}
	return fitting[0]
}

func (a attempt) nearness() int {
	return 3*a.used + slices.Index([]RefusalKind{Unreadable, Illegal, Ambiguous}, a.fault.kind)
}

func (p *Position) try(words []word, language *alphabet, joiner divider) attempt {
	a := attempt{language: language}
	t := newTurnMaker(p.scratch())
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
		if a.fault = t.addWord(text, language); a.fault != nil {
			return a
		}
	}
	if len(t.turn.Moves) == 1 && p.MovesDue() > 1 && p.scratch().requiredMove() != nil {
		joiner = min(joiner, byComma) // in "e1=N, Kf7/a3" the comma is within the turn, even if e1=N wins
	}
	switch rest := words[a.used:]; {
	case !t.done():
		a.fault = t.tooShort()
	case len(rest) > 0 && rest[0].before >= joiner:
		a.fault = t.tooLong(p, rest[:groupLength(rest, joiner)], language)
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

func (t *turnMaker) addWord(text string, language *alphabet) *fault {
	b := t.b
	readings := b.v.readings(text, language)
	if len(readings) == 0 {
		return t.refuse(Unreadable, text, b.v.whyUnreadable(text, language))
	}
	if d := b.requiredMove(); d != nil && d.unsaid && !slices.ContainsFunc(readings, func(r reading) bool {
		return r.castles == 0 && r.reaches(t.legal[0].to) && r.names(b.mover(t.legal[0]))
	}) {
		t.add(t.legal[0])
		if t.done() {
			made := t.turn.Moves[0]
			why := msg.New("rules.refusal.part_ends_game", "Part", msg.New(d.name), "Move", b.v.lettered(made.SAN))
			return &fault{Illegal, 1, why, made.Board}
		}
	}
	switch found := b.matching(readings, t.legal); len(found) {
	case 0:
		// "Bc4" among German letters is hardly the b-pawn's move.
		if language != englishLetters && b.v.foreign(text, language) {
			return t.refuse(Unreadable, text, b.v.whyUnreadable(text, language))
		}
		return t.refuse(Illegal, text, b.whyIllegal(readings))
	case 1:
		if why := b.whyNotEffect(text, found[0]); !why.IsZero() {
			return t.refuse(Unreadable, text, why)
		}
		t.add(found[0])
		return nil
	default:
		return t.refuse(Ambiguous, text, b.whyAmbiguous(found, t.legal, text, language))
	}
}

// refuse blames the move that was to come next.
func (t *turnMaker) refuse(kind RefusalKind, text string, clause msg.Message) *fault {
	b := t.b
	typed := msg.Verbatim(clip(text))
	if kind == Unreadable {
		typed = msg.New("rules.refusal.quoted", "Typed", typed)
	}
	why := msg.New("rules.refusal.move", "Typed", typed, "Why", clause)
	if d := b.requiredMove(); d != nil && b.due > 1 {
		why = msg.New("rules.refusal.in_part", "Part", msg.New(d.name), "Refusal", why)
	} else if b.due > 1 && b.v.requiredMove == nil {
		why = msg.New("rules.refusal.in_series", "Number", b.made+1, "Due", b.due, "Refusal", why)
	}
	return &fault{kind, b.made + 1, why, b.diagram()}
}

func (t *turnMaker) tooShort() *fault {
	b := t.b
	var clause msg.Message
	switch d := b.requiredMove(); {
	case d != nil:
		clause = msg.New("rules.turn.part_missing", "Part", msg.New(d.name), "Why", d.explain(b))
	case b.v.requiredMove != nil:
		clause = msg.New("rules.turn.move_missing", "Move", b.v.lettered(t.turn.Moves[0].SAN))
	default:
		clause = msg.New("rules.turn.too_few",
			"Series", b.v.progressive, "Due", b.due, "Given", b.made, "CheckEnds", b.v.cutsShort != nil)
	}
	return &fault{kind: Illegal, why: asSentence(clause), board: b.diagram()}
}

func (t *turnMaker) tooLong(from *Position, extra []word, language *alphabet) *fault {
	v, made := t.b.v, len(t.turn.Moves)
	last := t.turn.Moves[made-1]
	f := &fault{kind: Illegal, move: made + 1, board: last.Board}
	if !v.isReadable(extra[0].text, language) {
		f.kind = Unreadable
		f.why = msg.New("rules.refusal.not_a_move", "Typed", clip(extra[0].text), "Move", v.lettered(last.SAN))
		return f
	}
	var texts []string
	for _, w := range extra {
		texts = append(texts, w.text)
	}
	typed := clip(strings.Join(texts, ", "))
	switch outcome := t.turn.After.outcome; {
	case made >= from.MovesDue():
		f.move = 0
		f.why = msg.New("rules.refusal.too_many",
			"Series", v.progressive, "Due", from.DueText(), "Given", made+len(extra))
	case outcome.Over():
		f.why = msg.New("rules.refusal.after_the_end",
			"Move", v.lettered(last.SAN), "Ending", outcome.Text(), "Typed", typed)
	default:
		f.why = msg.New(v.shortTurnRule, "Move", v.lettered(strings.TrimSuffix(last.SAN, "+")), "Typed", typed)
	}
	return f
}
