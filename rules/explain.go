package rules

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"chesspost/internal/english"
)

// The functions here answer a player, each with a clause that follows the move: "Bg5: your pawn on d2 is in the way".

// describe names the man on a square from the mover's side: "your pawn on d2", "the black rook on e8".
func (b *board) describe(s square) string {
	p := b.cells[s]
	owner := "your"
	if p.color() != b.side {
		owner = "the " + p.color().adjective()
	}
	text := owner + " " + b.v.men[p.kind()].name + " on " + s.String()
	if b.v.boards > 1 {
		text += " of board " + string(rune('A'+p.boardIndex()))
	}
	return text
}

var (
	endsInSquare = regexp.MustCompile(`[a-z]\d{1,2}$`)
	chained      = regexp.MustCompile(`(?:[a-l]\d[-x:]){2}`)
)

const eachByItself = "write each move by itself, with its man's letter"

func (v *Variant) whyUnreadable(text string, language *alphabet) string {
	if language != englishLetters && v.foreign(text, language) {
		return fmt.Sprintf("a turn keeps to one language's letters, and the %s ones are %s",
			language.name, language.code.Letters())
	}
	if v.multiMove && chained.MatchString(clip(text)) {
		return "that is several moves in one; " + eachByItself
	}
	name := endsInSquare.FindString(withoutMarks(clip(text)))
	for s := range v.squares {
		if name == "" || name == s.String() {
			return "that cannot be read as a move; " +
				"give the man's letter, if it is not a pawn, and the square that it goes to"
		}
	}
	return "there is no square " + name + " on this board"
}

func (b *board) whyAmbiguous(found, legal []move, text string, language *alphabet) string {
	var men []string
	for _, m := range found {
		if man := b.describe(m.from); !slices.Contains(men, man) {
			men = append(men, man)
		}
	}
	choices := b.sans(found, legal)
	if len(men) == 1 && found[0].becomes != found[1].becomes {
		return "say what the pawn becomes: " + english.List(choices, "or")
	}
	// Coordinates mean the same in every language.
	if language != englishLetters || slices.Contains(choices, withoutMarks(text)) {
		for i, m := range found {
			choices[i] = m.from.String() + m.to.String()
		}
	}
	return "that could be a move of " + english.List(men, "or") + "; write " + english.List(choices, "or")
}

// whyIllegal explains a word that fits no legal move.
func (b *board) whyIllegal(readings []reading) string {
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
		return "the king cannot step there; to castle, write O-O or O-O-O"
	}
	unchanged := r
	unchanged.becomes = 0
	if found := b.matching([]reading{unchanged}, possible); len(found) > 0 {
		return b.whyNotBecome(found)
	}
	return b.whyImpossible(r)
}

// whyForbidden explains a move that the man could make, but for the king's safety or one of the variant's restrictions.
func (b *board) whyForbidden(m move) string {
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

func (b *board) whyUnsafe(m move) string {
	after := *b
	if m.kind == castle {
		switch s := b.attackedOnTheWay(m); s {
		case m.from:
			return "you may not castle while in check from " + b.describe(b.checker(b.side))
		case nowhere:
		default:
			after.shift(move{m.from, s, b.cells[m.from], plainMove})
			return fmt.Sprintf("the king may not cross %s, which %s attacks", s, after.describe(after.checker(b.side)))
		}
	}
	after.shift(m)
	from := after.checker(b.side)
	attacker := after.describe(from)
	switch own := after.king[b.side]; {
	case after.cells[from].kind() == king && b.v.kingsRule != "":
		return b.v.kingsRule
	case b.v.afterCapture != nil && b.captures(m) && b.cells[from] != after.cells[from]:
		return fmt.Sprintf("that capture would leave %s checking your king on %s", attacker, own)
	case b.mover(m) == king:
		return fmt.Sprintf("on %s your king would be in check from %s", own, attacker)
	case !b.inCheck(b.side):
		return fmt.Sprintf("that would expose your king on %s to check from %s", own, attacker)
	case b.due > 1 && b.v.requiredMove == nil:
		return "you are in check, and your first move must answer it; " + attacker + " would still attack your king"
	}
	return "you are in check, and " + attacker + " would still attack your king"
}

func (b *board) whyNoCastling(way step) string {
	from := b.unmovedKing(b.side)
	const lost = "you can no longer castle, because the king or the rook has moved, or the rook was taken"
	switch {
	case !b.v.castles:
		return "there is no castling in " + b.v.name
	case b.castling == NoCastling:
		return "there is no castling from this game's start position"
	case from == nowhere:
		return lost
	}
	if m, ok := b.castlingWith(from, way); ok {
		return b.describe(b.castlingObstacle(m)) + " is in the way"
	}
	if _, ok := b.castlingWith(from, -way); ok {
		return "you have no unmoved rook on that side of your king"
	}
	return lost
}

func (b *board) whyNotBecome(found []move) string {
	var names []string
	for _, m := range found {
		if name := english.Indefinite(b.v.men[m.becomes.kind()].name); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if m := found[0]; m.becomes.kind() == b.mover(m) {
		return b.describe(m.from) + " does not change its kind by that move"
	}
	return "by that move the " + b.v.men[b.mover(found[0])].name + " can become only " + english.List(names, "or")
}

// whyImpossible explains a move that no man of the kind can make.
func (b *board) whyImpossible(r reading) string {
	var men []square
	for s := range b.men[b.side].all {
		if r.names(b.cells[s].kind()) && r.leaves(s) {
			men = append(men, s)
		}
	}
	if r.toRank == unsaid {
		return "no pawn of yours on that file has such a capture"
	}
	to := at(r.toFile, r.toRank)
	switch via, own := cmp.Or(r.via, r.origin()), b.king[b.side]; {
	case b.v.passes != nil && r.kinds == 1<<king && distance(own, via) == 1:
		return fmt.Sprintf("your king cannot go to %s by way of %s (%s)", to, via, b.v.men[king].hint)
	case len(men) == 0 && b.made+1 < b.due && b.v.requiredMove == nil && b.canReach(r.kinds, r.origin()):
		return b.whyNoMan(r) + "; if you mean several moves, " + eachByItself
	case len(men) == 0:
		return b.whyNoMan(r) + b.v.reminder
	case b.cells[to] == wall:
		return to.String() + " is closed, because a man has already stood there"
	case b.cells[to].belongs(b.side):
		return b.describe(to) + " already stands there"
	}
	for _, from := range men {
		if why := b.whyBlocked(from, to, r); why != "" {
			return why
		}
	}
	man := &b.v.men[b.cells[men[0]].kind()]
	why := "no " + man.name + " of yours can go to " + to.String()
	if len(men) == 1 {
		why = b.describe(men[0]) + " cannot go to " + to.String()
	}
	if man.hint != "" {
		why += " (" + man.hint + ")"
	}
	return why + b.v.reminder
}

func (b *board) canReach(kinds kindSet, s square) bool {
	return slices.ContainsFunc(b.listMoves(), func(m move) bool { return m.to == s && kinds>>b.mover(m)&1 != 0 })
}

func (b *board) whyNoMan(r reading) string {
	name := "man"
	for k, man := range b.v.men {
		if r.kinds>>k&1 != 0 {
			name = cmp.Or(man.name, "such man")
		}
	}
	switch s := r.origin(); {
	case s != nowhere:
		return fmt.Sprintf("you have no %s on %s", name, s)
	case r.fromFile != unsaid:
		return fmt.Sprintf("you have no %s on the %c-file", name, 'a'+r.fromFile)
	case r.fromRank != unsaid:
		return fmt.Sprintf("you have no %s on rank %d", name, r.fromRank+1)
	}
	return "you have no " + name
}

// whyBlocked finds what keeps a man from a square that it could reach on another board, or gives "".
func (b *board) whyBlocked(from, to square, r reading) string {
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
			return fmt.Sprintf("to capture with %s, write %sx%s", b.describe(from), from.String()[:1], to)
		}
		return ""
	}
	if goes(b) {
		return b.describe(from) + " cannot go by that way"
	}
	if goes(alone(nowhere)) {
		if b.cells[to] != empty && !goes(alone(to)) && !isPawn {
			return "" // it could move there, but captures otherwise
		}
		blocker := nowhere
		for s := range b.v.squares {
			nearer := blocker == nowhere || distance(from, s) < distance(from, blocker)
			if s != from && b.cells[s].isMan() && nearer && !goes(alone(s)) {
				blocker = s
			}
		}
		if blocker == nowhere {
			return ""
		}
		return b.describe(blocker) + " is in the way"
	}
	stepsForward := distance(from, to) == 1 && to.rank() == from.plus(forward(b.side)).rank()
	if isPawn && b.cells[to] == empty && stepsForward && b.v.enPassantRule != "" {
		why := "there is nothing to capture on " + to.String()
		if b.cells[at(to.file(), from.rank())].is(b.side.Other(), pawn) {
			why += ", and " + b.v.enPassantRule
		}
		return why
	}
	return ""
}
