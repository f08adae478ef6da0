package intent

import (
	"regexp"
	"slices"
	"strings"

	"chesspost/rules"
	"chesspost/tourney"
)

// otherNotation knows moves that have no square in them: "BxQ", "Kt-KB3".
var otherNotation = regexp.MustCompile(`^(?:\p{Lu}[x×]\p{Lu}|[KQRBNPt]{1,4}[-x][KQRBNPt]{1,4}[1-8]?)[+#]*$`)

// withoutLaterMoves takes out of some chat each sentence that names a later move of the game.
func (r *reader) withoutLaterMoves(chat string) (rest string, withheld []string) {
	if r.ctx.Position == nil || chat == "" || r.message.Has(tourney.Resign) {
		return chat, nil
	}
	l := newLine(chat)
	return l.sift(func(from, to int) bool { return r.namesLaterMove(l.tokens[from:to]) })
}

// namesLaterMove goes by shape, so that it holds in any language: a later turn's number, or a move that has not
// been played. A bare square on which a man stands is only a place.
func (r *reader) namesLaterMove(sentence []token) bool {
	position, played := r.ctx.Position, slices.Concat(r.ctx.Turns...)
	if r.meant.After != nil {
		position, played = r.meant.After, append(played, r.meant.SAN()...)
	}
	if position.Outcome().Over() {
		return false
	}
	numeric := len(r.chosen.moves) > 0 && isDigits(r.chosen.moves[0].text)
	for i, t := range sentence {
		numbered := i > 0 && sentence[i-1].kind == number
		switch {
		case t.kind == number:
			ofATurn := i+1 < len(sentence) && sentence[i+1].isMove() || i > 0 && turnNouns.has(sentence[i-1])
			if ofATurn && t.number() > r.ctx.Position.Number() {
				return true
			}
		case otherNotation.MatchString(t.text), t.kind == move && isSquare(t) && r.namesCapture(sentence[:i+1]):
			return true
		case t.kind != move, isDigits(t.text) && !numbered && !numeric: // a year, unless the sender writes moves so
		case slices.ContainsFunc(played, func(san string) bool { return r.isSameMove(t, san) }):
		case isSquare(t) && !numbered && !isVacant(position.Diagram(), t.word):
		default:
			return true
		}
	}
	return false
}

// namesCapture reports whether some words end with a square of the opponent's, and name a man that is not
// the one on it, or say what the writer will do: "Läufer auf f7", "next I take on e5".
func (r *reader) namesCapture(words []token) bool {
	clause, p := lastClause(words), r.ctx.Position
	if possessors.in(clause) && !firstPersons.in(clause) {
		return false
	}
	// A word before "I" most often says when: "then I", "next I".
	plan := firstPersons.in(clause) && !pastWords.in(clause) && !negations.in(clause) &&
		(futures.in(clause) || laterTimes.in(clause) || len(clause) > 1 && clause[1].word == "i")
	return slices.ContainsFunc(menOn(p.Diagram(), words[len(words)-1].word), func(c rules.Cell) bool {
		another := func(t token) bool { return pieceNames.has(t) && t.word != c.Name }
		return c.Color != p.ToMove() && (plan || slices.ContainsFunc(clause, another))
	})
}

// isSameMove is stricter than repeats, since a new move that passed for an old one would reach the opponent.
func (r *reader) isSameMove(t token, san string) bool {
	man := manOf(t.text)
	if t.isCode() {
		man = ""
	}
	inEnglish := man != "" && strings.Contains(englishLetters, man) && r.ctx.Language.Spelling() == ""
	coordinates := man == "" && (len(square.FindAllString(t.word, 2)) == 2 || isDigits(t.text))
	sameMan := (man == "") == (manOf(san) == "") && (!inEnglish || man == manOf(san))
	return r.repeats([]step{{token: t}}, []string{san}) && (strings.HasPrefix(san, "O-O") || coordinates || sameMan) &&
		(strings.Contains(san, "x") || !strings.ContainsAny(t.text, "x×:"))
}

// isVacant reports whether a square is on the board, with no man on it.
func isVacant(d rules.Diagram, name string) bool {
	s := squareNamed(name)
	return len(menOn(d, name)) == 0 && s.File < d.Files && 0 <= s.Rank && s.Rank < d.Ranks
}

func squareNamed(name string) rules.Square {
	return rules.Square{File: int(name[0] - 'a'), Rank: token{text: name[1:]}.number() - 1}
}

// menOn looks at a square on every board.
func menOn(d rules.Diagram, name string) (men []rules.Cell) {
	for s := squareNamed(name); s.Board < d.Boards; s.Board++ {
		if !d.At(s).Empty() {
			men = append(men, d.At(s))
		}
	}
	return men
}
