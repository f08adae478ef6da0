package tourney

import (
	"cmp"
	"slices"
	"strconv"

	"chesspost/rules"
	"chesspost/tourney/internal/store"
)

// addGames makes the games that an all-play-all group lacks, for beginGames.
func (t *eventTx) addGames(gr group) (added []*game) {
	games := t.gamesOf(gr)
	pairs := gr.format().Next(t.resultsOf(gr, games))
	if len(pairs) == 0 {
		return nil
	}
	d := *drawTable.Get(t.tx, stageKey(gr.event.id(), gr.stage))
	starts := newLaterStarts(d, games)
	for i, pair := range pairs {
		players := [2]PlayerID{gr.Players[pair.White], gr.Players[pair.Black]}
		g := t.newGame(gr, d, players, starts.next(gr.Name, len(games)+i, players))
		t.settleByAbsence(gr, g)
		added = append(added, g)
	}
	return added
}

// laterStarts gives positions to the games that are added to a group after its draw.
type laterStarts struct {
	draw  Draw
	start rules.Start
	// pool holds the stage's shared or chosen positions. Without any, each game draws its own.
	pool []DrawnStart
	had  map[seating]int
}

type seating struct {
	player PlayerID
	side   rules.Color
	setup  rules.Setup
}

func newLaterStarts(d Draw, games []*game) *laterStarts {
	s := &laterStarts{draw: d, pool: d.Drawn, had: map[seating]int{}}
	var err error
	if s.start, err = d.start(); err == nil && s.pool == nil {
		s.pool, err = d.ownStarts()
	}
	if err != nil {
		store.Abort(err)
	}
	for _, g := range games {
		s.count(g.Players, g.Setup)
	}
	return s
}

func (s *laterStarts) count(players [2]PlayerID, setup rules.Setup) {
	for _, side := range bothSides {
		s.had[seating{players[side], side, setup}]++
	}
}

// next returns the position for a group's nth game: one that its players have had least, above all with these colours.
func (s *laterStarts) next(group string, nth int, players [2]PlayerID) DrawnStart {
	if len(s.pool) == 0 {
		return drawStarts(s.draw.dice(group, strconv.Itoa(nth)), s.start, 1, nil)[0]
	}
	setup := func(drawn DrawnStart) rules.Setup { return cmp.Or(drawn.Setup, s.start.Nth(max(drawn.Number, 0))) }
	staleness := func(drawn DrawnStart) (sum int) {
		for _, side := range bothSides {
			sum += 3*s.had[seating{players[side], side, setup(drawn)}] +
				s.had[seating{players[side], side.Other(), setup(drawn)}]
		}
		return sum
	}
	best := slices.MinFunc(s.pool, func(a, b DrawnStart) int { return staleness(a) - staleness(b) })
	s.count(players, setup(best))
	return best
}
