package daemon

import (
	"fmt"
	"strings"

	"chesspost/rules"
	"chesspost/tourney"
)

// script is a simulated game: what its players mean to play, and what has come of it.
type script struct {
	id tourney.GameID
	// addresses are the first mover's and the second's.
	addresses [2]string
	// length is the number of turns after which the player to move resigns.
	length int
	// turns are all that have been thought of, the first first. due is the one that the record has reached.
	turns []*turn
	due   *turn
	// view is the record, and matter what awaits the director in it, as last seen.
	view   tourney.Game
	matter string
	// replies are the players' mails that have arrived, in that order.
	replies []*reply

	// gap is set if the mailbox alone may not be enough to replay the game.
	gap bool
	// lost is the turn that was due before a restore. replaying is set until play has gone back to normal.
	lost      *turn
	replaying bool
	// unsettled was due when a second restore came, if the first had not been settled. Either history may come back.
	unsettled *turn
	// rewound is set once a turn has come off the board.
	rewound bool
	// ruledAt is the tick of the last ruling, which clears conditional lines.
	ruledAt int
}

// turn is a position in which a player is to move, with all that they and the oracle know of it.
type turn struct {
	game     *script
	before   *turn
	number   int
	position *rules.Position
	// meant is what the player wants to play, and slip what they may send by mistake.
	meant, slip *move
	// takeBacks counts how often it has come round again. Mail from before the last is out of date.
	takeBacks int
	judgement
	player
}

// move is one way to play a turn.
type move struct {
	typed, san string
	next       *turn
	// entered is set once the director has entered it, and played once it has been on record.
	entered, played bool
}

func (s *simulation) script(view tourney.Game) {
	address := func(side rules.Color) string { return string(view.Seat(side).ID) + "@example.net" }
	g := &script{
		id: view.ID, view: view, length: 2 + s.random.IntN(4),
		addresses: [2]string{address(view.ToMove), address(view.ToMove.Other())},
	}
	position, err := view.Position(0)
	s.must(err)
	g.due = &turn{game: g, position: position}
	g.turns = []*turn{g.due}
	s.scripts[g.id], s.order = g, append(s.order, g)
	s.beginAttempt(g.due)
}

// think chooses the moves of a turn, unless it has them or is the one at which its player resigns.
func (s *simulation) think(t *turn) {
	if t.meant != nil || t.number == t.game.length || t.position.Outcome().Over() {
		return
	}
	choose := func() *move {
		played := t.position.RandomTurn(s.random)
		next := &turn{game: t.game, before: t, number: t.number + 1, position: played.After}
		t.game.turns = append(t.game.turns, next)
		return &move{typed: played.String(), san: sanOf(played.SAN()), next: next}
	}
	if t.meant, t.slip = choose(), choose(); t.slip.next.position.State() == t.meant.next.position.State() {
		t.slip = t.meant
	}
}

func sanOf(moves []string) string { return strings.Join(moves, " ") }

func (t *turn) String() string { return fmt.Sprintf("turn %d of game %s", t.number+1, t.game.id) }

func (t *turn) mover() string { return t.game.addresses[t.number%2] }

// moveOf returns the turn's move that is written so, or nil.
func (t *turn) moveOf(moves []string) *move {
	for _, m := range []*move{t.meant, t.slip} {
		if m != nil && m.san == sanOf(moves) {
			return m
		}
	}
	return nil
}

// follows reports whether a turn is another, or comes after it.
func (t *turn) follows(other *turn) bool { return t != nil && (t == other || t.before.follows(other)) }

// moveTowards returns the move by which a turn leads to a later one.
func (t *turn) moveTowards(later *turn) *move {
	if later.follows(t.meant.next) {
		return t.meant
	}
	return t.slip
}

// turnAfter returns the turn that is due after some moves, or nil if no player has thought of them.
func (g *script) turnAfter(moves [][]string) *turn {
	t := g.turns[0]
	for _, played := range moves {
		m := t.moveOf(played)
		if m == nil {
			return nil
		}
		t = m.next
	}
	return t
}
