package table

import (
	"slices"

	"chesspost/tourney"
)

// Excerpt cuts a large Swiss or knockout down to a size that suits a mail or a letter. The zero Excerpt cuts nothing.
type Excerpt struct {
	// Players is the most that are shown whole. Of more, it keeps the leaders or the last rounds, and the Reader.
	Players int
	Reader  tourney.PlayerID
}

// neighbours is how many lines are kept on each side of the reader's.
const neighbours = 2

// Of lays out every group of the standings, in the order of play.
func (x Excerpt) Of(s tourney.Standings) []Table {
	tables := Of(s)
	for i := range tables {
		switch t := &tables[i]; {
		case x.Players == 0 || len(t.Lines) <= x.Players:
		case t.Layout == ByRound:
			x.cutLines(t)
		case t.Layout == AsBracket:
			x.cutBracket(t)
		}
	}
	return tables
}

func (x Excerpt) isReader(seat tourney.Seat) bool { return x.Reader != "" && seat.Person == x.Reader }

func (x Excerpt) cutLines(t *Table) {
	all, leaders := t.Lines, x.Players/2
	t.Lines = all[:leaders:leaders]
	if own := slices.IndexFunc(all, func(l Line) bool { return x.isReader(l.Player) }); own+neighbours >= leaders {
		t.Lines = append(t.Lines, all[max(own-neighbours, leaders):min(own+neighbours+1, len(all))]...)
	}
	t.leftOut = say("swiss.left_out", "Count", len(all)-len(t.Lines))
	t.Key = t.leftOut + " " + t.Key
}

func (x Excerpt) cutBracket(t *Table) {
	for i := range t.Bracket {
		round := &t.Bracket[i]
		if all := len(round.Matches); 2*all > x.Players && round.Begun() {
			round.Matches = slices.DeleteFunc(round.Matches, func(m Match) bool {
				return !x.isReader(m.Sides[0].Player) && !x.isReader(m.Sides[1].Player)
			})
			round.LeftOut = say("knockout.left_out", "Count", all-len(round.Matches))
		}
	}
}
