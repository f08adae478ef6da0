package tourney

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"chesspost/tourney/internal/format"
	"chesspost/tourney/internal/ranking"
)

// The draw's part in a Swiss or a knockout: its start positions, and the record of a Swiss's later rounds.

// roundsFor returns the most rounds that a group is to have.
func (d Draw) roundsFor(players int) int {
	if knockout, is := d.format(players).(format.Knockout); is {
		return len(knockout.Bracket(format.Group{Players: players}))
	}
	return d.Rounds
}

// fixedStart is the start of every game if none is drawn or given.
func (d Draw) fixedStart() DrawnStart {
	if start, err := d.start(); err == nil && !start.Drawn() {
		return DrawnStart{Rank: start.Nth(0).Rank}
	}
	return DrawnStart{}
}

// roundStarts returns the position of each of some pairings.
func (d Draw) roundStarts(group string, pairs []format.Pairing) ([]DrawnStart, error) {
	start, err := d.start()
	pool := d.Drawn
	if err == nil && len(pool) == 0 {
		pool, err = d.ownStarts()
	}
	if err != nil {
		return nil, err
	}
	starts := slices.Repeat([]DrawnStart{d.fixedStart()}, len(pairs))
	for i, pair := range pairs {
		if len(pool) > 0 {
			starts[i] = pool[pair.Position%len(pool)]
		} else if start.Drawn() {
			seed := min(pair.White, pair.Black) + 1
			starts[i] = drawStarts(d.dice(group, strconv.Itoa(seed), strconv.Itoa(pair.Position)), start, 1, nil)[0]
		}
	}
	return starts, nil
}

// throwFirstRound fills in the games of a group whose seeds have been drawn.
func (d Draw) throwFirstRound(drawn *DrawnGroup) error {
	pairs := d.format(len(drawn.Players)).Next(format.Group{Players: len(drawn.Players)})
	starts, err := d.roundStarts(drawn.Name, pairs)
	for i, start := range starts {
		if pair := pairs[i]; pair.Black != format.Nobody {
			drawn.Games = append(drawn.Games, DrawnGame{drawn.Players[pair.White], drawn.Players[pair.Black], start})
		}
	}
	return err
}

func recordRound(
	swiss format.Swiss, halves []int, absent []bool, pairs []format.Pairing, starts []DrawnStart,
) DrawnRound {
	round := DrawnRound{Round: pairs[0].Round, Last: pairs[0].Round == swiss.Rounds}
	for i := range halves {
		round.Scores = append(round.Scores, float64(halves[i])/2)
		if absent[i] {
			round.Absent = append(round.Absent, i+1)
		}
	}
	for i, pair := range pairs {
		if pair.Black == format.Nobody {
			round.Bye = pair.White + 1
		} else {
			round.Games = append(round.Games, SeededGame{pair.White + 1, pair.Black + 1, starts[i]})
		}
	}
	return round
}

// verifyRounds pairs each later round of a group again, from the scores that the record gives.
func (d Draw) verifyRounds(drawn DrawnGroup) error {
	if len(drawn.Rounds) == 0 {
		return nil
	}
	swiss, is := d.format(len(drawn.Players)).(format.Swiss)
	if !is || len(drawn.Rounds) >= mostRounds {
		return fmt.Errorf("group %s has more rounds than it can have", drawn.Name)
	}
	elsewhere := func(late DrawEntry) bool { return late.Group != drawn.Name }
	most := min(len(drawn.Players)+len(slices.DeleteFunc(slices.Clone(d.Late), elsewhere)), Swiss.largestGroup())
	group := format.Group{Players: len(drawn.Players)}
	pairs := swiss.Next(group)
	for _, got := range drawn.Rounds {
		for _, pair := range pairs {
			if pair.Black == format.Nobody {
				group.Byes = append(group.Byes, format.InRound{Player: pair.White, Round: pair.Round})
			} else {
				game := ranking.Game{White: pair.White, Black: pair.Black}
				group.Games = append(group.Games, format.Game{Game: game, Round: pair.Round})
			}
		}
		round := group.Round() + 1
		if len(got.Scores) < group.Players || len(got.Scores) > most {
			return fmt.Errorf("round %d of group %s does not have a score for each player", round, drawn.Name)
		}
		var halves []int
		group.Players, group.Absent = len(got.Scores), nil
		for i, score := range got.Scores {
			halves, group.Absent = append(halves, int(2*score)), append(group.Absent, slices.Contains(got.Absent, i+1))
		}
		swiss.Rounds = round + 1
		if got.Last {
			swiss.Rounds = round
		}
		pairs = swiss.Pair(group, halves)
		starts, err := d.roundStarts(drawn.Name, pairs)
		if err != nil || pairs == nil ||
			!reflect.DeepEqual(got, recordRound(swiss, halves, group.Absent, pairs, starts)) {
			return fmt.Errorf("round %d of group %s is not paired as its scores and the earlier rounds give",
				round, drawn.Name)
		}
	}
	return nil
}
