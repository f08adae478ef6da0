package player

import (
	"net/http"
	"slices"
	"strings"

	"chesspost/internal/web/internal/page"
	"chesspost/rules"
)

// mostTried bounds the moves that are refereed for one request.
const mostTried = 300

// position is a game after some of its turns and then some moves that are only tried.
type position struct {
	// tried are the whole turns among those moves. They begin at root and lead to before, from which draft goes on.
	root, before *rules.Position
	tried        []rules.Turn
	draft        *rules.Draft
	// diagram is the board after the last move, and marked the squares of the turn that it belongs to.
	diagram rules.Diagram
	marked  []rules.Square
}

// positionAt referees some moves, in SAN, from the position after a number of turns.
func (s standing) positionAt(turns int, moves []string) (position, error) {
	if turns < 0 || turns > len(s.Turns) {
		return position{}, page.Fail(http.StatusBadRequest, "play.no_such_move")
	}
	if len(moves) > mostTried {
		return position{}, page.Fail(http.StatusBadRequest, "play.too_deep", "Most", mostTried)
	}
	root, err := s.Position(turns)
	if err != nil {
		return position{}, err
	}
	p := position{root: root, before: root, draft: root.Draft(), diagram: root.Diagram()}
	last, _ := s.Replay(turns - 1) // with no turn yet, or one that corrected rules would refuse, nothing is marked
	for _, move := range moves {
		if !p.draft.Add(move) {
			return position{}, page.Fail(http.StatusBadRequest, "play.no_such_move")
		}
		last = p.draft.Turn()
		p.diagram = last.Moves[len(last.Moves)-1].Board
		if last.After != nil {
			p.tried, p.before, p.draft = append(p.tried, last), last.After, last.After.Draft()
		}
	}
	for _, move := range last.Moves {
		p.marked = append(p.marked, move.Squares...)
	}
	return p, nil
}

// triedTurns returns the moves of each turn that has been tried, the last of which may not be whole.
func (p position) triedTurns() (turns [][]string) {
	for _, turn := range append(slices.Clip(p.tried), p.draft.Turn()) {
		if len(turn.Moves) > 0 {
			turns = append(turns, turn.SAN())
		}
	}
	return turns
}

// caption says what led to a position, and what is to be played in it. With own, that is the player's turn alone.
func (s standing) caption(p position, turns int, own bool) string {
	say, tried := s.reader.Say, p.triedTurns()
	last := s.numbered(turns - 1)
	if count := len(tried); count > 0 {
		last = p.root.LabelAfter(count-1) + " " + s.join(tried[count-1])
	}
	sentences := []string{say("play.after", "Turn", last)}
	made, side := len(p.draft.Turn().Moves), p.before.ToMove()
	switch outcome := p.before.Outcome(); {
	case outcome.Over():
		sentences = append(sentences, say("play.over", "Outcome", outcome.Text()))
	case own && len(p.tried) > 0, !s.Playing() && turns == len(s.Turns) && len(tried) == 0:
	case p.movesOtherSide():
		sentences = append(sentences, say("play.push", "Side", side.Text(), "Other", side.Other().Text()))
	case made > 0:
		sentences = append(sentences, say("play.goes_on", "Side", side.Text(), "Move", made+1,
			"Due", p.before.MovesDue()))
	default:
		sentences = append(sentences, say("play.to_play", "Side", side.Text(), "Due", p.before.DueText(),
			"Check", p.before.InCheck()))
	}
	if own && len(p.tried) > 0 {
		sentences = append(sentences, say("play.whole"))
	}
	return strings.Join(sentences, " ")
}

// movesOtherSide reports whether the move that is due is made with a man of the opponent's, as a push is.
func (p position) movesOtherSide() bool {
	choices := p.draft.Choices()
	return len(choices) > 0 && choices[0].Becomes.Color != p.before.ToMove()
}

// asLine writes the tried turns as a conditional line, if they make one.
func (s standing) asLine(p position, turns int) string {
	tried := p.triedTurns()
	if turns != len(s.Turns) || s.OwnTurn() || len(tried) != len(p.tried) || len(tried)%2 == 1 {
		return ""
	}
	var pairs []string
	for i := 0; i < len(tried); i += 2 {
		pairs = append(pairs, s.reader.Say("lines.pair", "Any", false,
			"Number", p.root.LabelAfter(i), "Turn", s.join(tried[i]),
			"Next", p.root.LabelAfter(i+1), "Answer", s.join(tried[i+1])))
	}
	return strings.Join(pairs, "; ")
}
