package intent

import (
	"math/rand/v2"
	"slices"
	"strings"

	"chesspost/rules"
	"chesspost/tourney"
)

// stretch is a row of moves that makes whole turns, or else the word "any".
type stretch struct {
	run
	// instead is set if "or" comes before it.
	instead bool
}

// stretchesOf divides a clause at its numbers and words.
func stretchesOf(tokens []token) (stretches []stretch) {
	var label int
	var instead bool
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		switch {
		case t.kind == number:
			label = t.number()
		case t.isMove():
			end := i + slices.IndexFunc(append(slices.Clip(tokens[i:]), token{kind: number}), func(t token) bool {
				return t.kind == number || consequences.has(t) || isProse(t) && t.word != "en"
			})
			s := stretch{instead: instead && stretches != nil}
			s.extend(tokens[:end], i, len(tokens))
			stretches, i = append(stretches, s), s.to-1
		case anyWords.has(t):
			stretches = append(stretches, stretch{})
		case alternatives.has(t):
			instead = true
		}
		if t.isMove() || anyWords.has(t) {
			stretches[len(stretches)-1].number, label, instead = label, 0, false
		}
	}
	return stretches
}

// readAll reads a clause, once for each of the turns that it begins with: "if Nc6 or d6, then d4".
func (t *tree) readAll(from *rules.Position, stretches []stretch) (endings [][]ply, err error) {
	if stretches == nil {
		return nil, because("lines.no_answer")
	}
	last := 0
	for last+1 < len(stretches) && stretches[last+1].instead {
		last++
	}
	if slices.ContainsFunc(stretches[last+1:], func(s stretch) bool { return s.instead }) {
		return nil, because("lines.choice")
	}
	main, err := t.read(from, stretches[last:])
	if err != nil {
		return nil, err
	}
	if len(main)%2 == 1 {
		return nil, because("lines.no_answer")
	}
	for _, s := range stretches[:last] {
		again := []stretch{s}
		for _, p := range main[1:] {
			again = append(again, stretchesOf(tokenize(strings.Replace(p.text, tourney.AnyTurn, "any", 1)))...)
		}
		ending, err := t.read(from, again)
		if err != nil {
			return nil, err
		} else if len(ending) != len(main) {
			return nil, because("lines.choice")
		}
		endings = append(endings, ending)
	}
	return append(endings, main), nil
}

var errNumber = because("lines.number")

// read referees some stretches, from a position in which the opponent is to move.
func (t *tree) read(position *rules.Position, stretches []stretch) (line []ply, err error) {
	for i, s := range stretches {
		switch {
		case s.number > 0 && s.number != position.Number():
			return nil, errNumber
		case s.moves == nil && (len(line)%2 == 1 || i+1 == len(stretches) || stretches[i+1].moves == nil):
			return nil, because("lines.no_answer")
		case s.moves == nil:
			if position, err = t.likelyAfterAny(position, stretches[i+1].moves); err != nil {
				return nil, err
			}
			line = append(line, ply{tourney.AnyTurn, position})
		}
		for moves := s.moves; len(moves) > 0; {
			turn, used, err := t.firstTurn(position, moves)
			if err != nil {
				return nil, err
			}
			line, position, moves = append(line, ply{turn.String(), turn.After}), turn.After, moves[used:]
		}
	}
	return line, nil
}

// firstTurn plays the turn that some moves begin with, and counts those that it takes.
func (t *tree) firstTurn(position *rules.Position, moves []step) (turn rules.Turn, used int, err error) {
	due := min(position.MovesDue(), len(moves))
	if t.trials += due; t.trials > mostTrials {
		return rules.Turn{}, 0, because("lines.too_much")
	}
	for used = min(3*due, len(moves)); used > 0; used-- { // a move may be written as two or three words
		for _, forDash := range []string{", ", "-"} {
			turn, why := position.Play(run{moves: moves[:used]}.text(forDash), t.language)
			if why == nil {
				return turn, used, nil
			} else if used == due && err == nil {
				err = because("lines.illegal", "Number", position.Label(), "Why", reasonOf(why))
			}
		}
	}
	return rules.Turn{}, 0, err
}

// likelyAfterAny returns a position after the opponent's turn in which an answer can be played as it mostly could.
// A series has too many turns to try them all.
func (t *tree) likelyAfterAny(position *rules.Position, answer []step) (likely *rules.Position, err error) {
	const mostTries, enough = 300, 3
	if position.Outcome().Over() {
		_, _, err = t.firstTurn(position, answer)
		return nil, err
	}
	random, seen, most := rand.New(rand.NewPCG(1, 1)), map[string]int{}, 0 //nolint:gosec // it must repeat
	for try := 0; try == 0 || try < mostTries && most < enough && t.trials <= mostTrials; try++ {
		after := position.RandomTurn(random).After
		turn, _, why := t.firstTurn(after, answer)
		if why != nil {
			err = why
		} else if seen[turn.String()]++; seen[turn.String()] > most {
			likely, most = after, seen[turn.String()]
		}
	}
	if likely != nil {
		return likely, nil
	}
	return nil, err
}
