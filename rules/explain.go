package rules

import (
	"cmp"
	"regexp"
	"slices"

	"chesspost/internal/msg"
)

// The functions here answer a player, each with a clause that follows the move: "Bg5: your pawn on d2 is in the way".

// describe names the man on a square from the mover's side: "your pawn on d2", "the black rook on e8".
func (b *board) describe(s square) msg.Message {
	p, board := b.cells[s], ""
	if b.v.boards > 1 {
		board = string(rune('A' + p.boardIndex()))
	}
	name := b.v.nameOf(p.kind())
	if p.color() == b.side {
		return msg.New("rules.placed.own", "Man", name, "Square", s, "Board", board)
	}
	return msg.New("rules.placed.enemy", "White", p.color() == White, "Man", name, "Square", s, "Board", board)
}

var (
	endsInSquare = regexp.MustCompile(`[a-z]\d{1,2}$`)
	chained      = regexp.MustCompile(`(?:[a-l]\d[-x:]){2}`)
)

func (v *Variant) whyUnreadable(text string, language *alphabet) msg.Message {
	if language != englishLetters && v.foreign(text, language) {
		return msg.New("rules.why.mixed_letters",
			"Language", language.code.NameText(), "Letters", language.code.LettersText())
	}
	if v.multiMove && chained.MatchString(clip(text)) {
		return msg.New("rules.why.several_in_one")
	}
	name := endsInSquare.FindString(withoutMarks(clip(text)))
	for s := range v.squares {
		if name == "" || name == s.String() {
			return msg.New("rules.why.unreadable")
		}
	}
	return msg.New("rules.why.no_such_square", "Square", name)
}

func (b *board) whyAmbiguous(found, legal []move, text string, language *alphabet) msg.Message {
	var men []msg.Message
	for i, m := range found {
		if !slices.ContainsFunc(found[:i], func(other move) bool { return other.from == m.from }) {
			men = append(men, b.describe(m.from))
		}
	}
	choices := b.sans(found, legal)
	if len(men) == 1 && found[0].becomes != found[1].becomes {
		return msg.New("rules.why.which_promotion", "Moves", b.v.letteredEach(choices))
	}
	// Coordinates mean the same in every language.
	if language != englishLetters || slices.Contains(choices, withoutMarks(text)) {
		for i, m := range found {
			choices[i] = m.from.String() + m.to.String()
		}
	}
	return msg.New("rules.why.which_man", "Placed", men, "Moves", b.v.letteredEach(choices))
}

// whyIllegal explains a word that fits no legal move.
func (b *board) whyIllegal(readings []reading) msg.Message {
	if d := b.requiredMove(); d != nil {
		return d.explain(b)
	}
	// Explain the reading that takes the letters' case as typed, if there is one.
	r := readings[max(0, slices.IndexFunc(readings, func(r reading) bool { return r.exact }))]
	possible := b.v.moves(b, nil)
	if found := b.matching(readings, possible); len(found) > 0 {
		return b.whyForbidden(found[0])
	}
	if r.castles != 0 {
		return b.whyNoCastling(r.castles)
	}
	if slices.ContainsFunc(possible, func(m move) bool {
		return b.castlesTo(r, m) || m.kind == castle && r.kinds == 1<<king && r.reaches(m.to)
	}) {
		return msg.New("rules.why.write_castling")
	}
	unchanged := r
	unchanged.becomes = 0
	if found := b.matching([]reading{unchanged}, possible); len(found) > 0 {
		return b.whyNotBecome(found)
	}
	return b.whyImpossible(r)
}

// whyForbidden explains a move that the man could make, but for the king's safety or one of the variant's restrictions.
func (b *board) whyForbidden(m move) msg.Message {
	if b.v.royal && b.exposesKing(m) {
		return b.whyUnsafe(m)
	}
	list := b.withKingSafe(b.v.moves(b, nil))
	first := slices.IndexFunc(b.v.restrictions, func(r restriction) bool {
		list = r.allowed(b, list)
		return !slices.Contains(list, m)
	})
	return b.v.restrictions[first].explain(b, m)
}

func (b *board) whyUnsafe(m move) msg.Message {
	after := *b
	if m.kind == castle {
		switch s := b.attackedOnTheWay(m); s {
		case m.from:
			return msg.New("rules.why.castling_in_check", "Placed", b.describe(b.checker(b.side)))
		case nowhere:
		default:
			after.shift(move{m.from, s, b.cells[m.from], plainMove})
			return msg.New("rules.why.castling_through_check",
				"Square", s, "Placed", after.describe(after.checker(b.side)))
		}
	}
	after.shift(m)
	from := after.checker(b.side)
	attacker := after.describe(from)
	switch own := after.king[b.side]; {
	case after.cells[from].kind() == king && b.v.kingsRule != "":
		return msg.New(b.v.kingsRule)
	case b.v.afterCapture != nil && b.captures(m) && b.cells[from] != after.cells[from]:
		return msg.New("rules.why.capture_checks", "Placed", attacker, "Square", own)
	case b.mover(m) == king:
		return msg.New("rules.why.into_check", "Square", own, "Placed", attacker)
	case !b.inCheck(b.side):
		return msg.New("rules.why.exposes_king", "Square", own, "Placed", attacker)
	case b.due > 1 && b.v.requiredMove == nil:
		return msg.New("rules.why.answer_check_first", "Placed", attacker)
	}
	return msg.New("rules.why.still_in_check", "Placed", attacker)
}

func (b *board) whyNoCastling(way step) msg.Message {
	from := b.unmovedKing(b.side)
	lost := msg.New("rules.why.castling_lost")
	switch {
	case !b.v.castles:
		return msg.New("rules.why.variant_has_no_castling", "Variant", b.v.nameText)
	case b.castling == NoCastling:
		return msg.New("rules.why.start_has_no_castling")
	case from == nowhere:
		return lost
	}
	if m, ok := b.castlingWith(from, way); ok {
		return msg.New("rules.why.in_the_way", "Placed", b.describe(b.castlingObstacle(m)))
	}
	if _, ok := b.castlingWith(from, -way); ok {
		return msg.New("rules.why.no_unmoved_rook")
	}
	return lost
}

func (b *board) whyNotBecome(found []move) msg.Message {
	first := found[0]
	if first.becomes.kind() == b.mover(first) {
		return msg.New("rules.why.keeps_its_kind", "Placed", b.describe(first.from))
	}
	var choices []msg.Message
	var seen kindSet
	for _, m := range found {
		if k := m.becomes.kind(); !seen.has(k) {
			seen |= 1 << k
			choices = append(choices, msg.New("rules.why.a_man", "Man", b.v.nameOf(k)))
		}
	}
	return msg.New("rules.why.becomes_only", "Man", b.v.nameOf(b.mover(first)), "Choices", choices)
}

// whyImpossible explains a move that no man of the kind can make.
func (b *board) whyImpossible(r reading) msg.Message {
	var men []square
	for s := range b.men[b.side].all {
		if r.names(b.cells[s].kind()) && r.leaves(s) {
			men = append(men, s)
		}
	}
	if r.toRank == unsaid {
		return msg.New("rules.why.no_pawn_capture")
	}
	to := at(r.toFile, r.toRank)
	switch via, own := cmp.Or(r.via, r.origin()), b.king[b.side]; {
	case b.v.passes != nil && r.kinds == 1<<king && distance(own, via) == 1:
		return msg.New("rules.why.not_by_way_of", "Square", to, "Via", via, "Hint", b.v.men[king].hint)
	case len(men) == 0 && b.made+1 < b.due && b.v.requiredMove == nil && b.canReach(r.kinds, r.origin()):
		return msg.New("rules.why.if_several", "Why", b.whyNoMan(r))
	case len(men) == 0:
		return b.v.withReminders(b.whyNoMan(r))
	case b.cells[to] == wall:
		return msg.New("rules.why.closed", "Square", to)
	case b.cells[to].belongs(b.side):
		return msg.New("rules.why.occupied", "Placed", b.describe(to))
	}
	for _, from := range men {
		if why := b.whyBlocked(from, to, r); !why.IsZero() {
			return why
		}
	}
	k := b.cells[men[0]].kind()
	hint := b.v.men[k].hint
	why := msg.New("rules.why.none_can_go", "Man", b.v.nameOf(k), "Square", to, "Hint", hint)
	if len(men) == 1 {
		why = msg.New("rules.why.cannot_go", "Placed", b.describe(men[0]), "Square", to, "Hint", hint)
	}
	return b.v.withReminders(why)
}

func (v *Variant) withReminders(why msg.Message) msg.Message {
	for _, reminder := range v.reminders {
		why = msg.New(reminder, "Why", why)
	}
	return why
}

func (b *board) canReach(kinds kindSet, s square) bool {
	return slices.ContainsFunc(b.listMoves(), func(m move) bool { return m.to == s && kinds>>b.mover(m)&1 != 0 })
}

func (b *board) whyNoMan(r reading) msg.Message {
	name := msg.New("rules.man.any")
	for k := range kindCount {
		switch k := kind(k); {
		case !r.kinds.has(k):
		case b.v.men[k].name == "":
			name = msg.New("rules.man.such")
		default:
			name = b.v.nameOf(k)
		}
	}
	switch s := r.origin(); {
	case s != nowhere:
		return msg.New("rules.why.none_on_square", "Man", name, "Square", s)
	case r.fromFile != unsaid:
		return msg.New("rules.why.none_on_file", "Man", name, "File", string(rune('a'+r.fromFile)))
	case r.fromRank != unsaid:
		return msg.New("rules.why.none_on_rank", "Man", name, "Rank", r.fromRank+1)
	}
	return msg.New("rules.why.none", "Man", name)
}

// whyBlocked finds what keeps a man from a square that it could reach on another board, or gives nothing.
func (b *board) whyBlocked(from, to square, r reading) msg.Message {
	goes := func(on *board) bool {
		return slices.ContainsFunc(b.v.moves(on, nil), func(m move) bool {
			return m.from == from && m.to == to && m.kind != castle
		})
	}
	alone := func(with square) *board {
		return b.keeping(func(s square, _ piece) bool { return s == from || s == with })
	}
	isPawn := b.v.threats.pawns.has(b.cells[from].kind())
	if isPawn && r.fromFile == unsaid && !r.marksCapture && from.file() != to.file() {
		if goes(b) {
			return msg.New("rules.why.name_the_capture",
				"Placed", b.describe(from), "Move", from.String()[:1]+"x"+to.String())
		}
		return msg.Message{}
	}
	if goes(b) {
		return msg.New("rules.why.not_that_way", "Placed", b.describe(from))
	}
	if goes(alone(nowhere)) {
		if b.cells[to] != empty && !goes(alone(to)) && !isPawn {
			return msg.Message{} // it could move there, but captures otherwise
		}
		blocker := nowhere
		for s := range b.v.squares {
			nearer := blocker == nowhere || distance(from, s) < distance(from, blocker)
			if s != from && b.cells[s].isMan() && nearer && !goes(alone(s)) {
				blocker = s
			}
		}
		if blocker == nowhere {
			return msg.Message{}
		}
		return msg.New("rules.why.in_the_way", "Placed", b.describe(blocker))
	}
	stepsForward := distance(from, to) == 1 && to.rank() == from.plus(forward(b.side)).rank()
	if isPawn && b.cells[to] == empty && stepsForward && b.v.enPassantRule != "" {
		rule := when(b.cells[at(to.file(), from.rank())].is(b.side.Other(), pawn), b.v.enPassantRule)
		return msg.New("rules.why.nothing_to_capture", "Square", to, "Rule", rule)
	}
	return msg.Message{}
}
