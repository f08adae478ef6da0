package table

import (
	"slices"

	"chesspost/internal/msg"
	"chesspost/tourney"
)

// Excerpt words standings for one reader, and cuts a large Swiss or knockout down to a size that suits a mail or a
// letter. The zero Excerpt is in English, and cuts nothing.
type Excerpt struct {
	// Players is the most that are shown whole. Of more, it keeps the leaders or the last rounds, and the Reader.
	Players  int
	Reader   tourney.PlayerID
	Language msg.Language
}

func (x Excerpt) words() msg.Reader { return msg.Reader{Language: x.Language} }

// neighbours is how many lines are kept on each side of the reader's.
const neighbours = 2

// Of lays out every group of the standings, in the order of play.
func (x Excerpt) Of(s tourney.Standings) []Table {
	var tables []Table
	for _, stage := range s.Stages {
		tables = append(tables, x.ofStage(s, stage)...)
	}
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
	t.leftOut = t.words.Say("swiss.left_out", "Count", len(all)-len(t.Lines))
	t.Key = t.leftOut + " " + t.Key
}

func (x Excerpt) cutBracket(t *Table) {
	for i := range t.Bracket {
		round := &t.Bracket[i]
		if all := len(round.Matches); 2*all > x.Players && round.Begun() {
			round.Matches = slices.DeleteFunc(round.Matches, func(m Match) bool {
				return !x.isReader(m.Sides[0].Player) && !x.isReader(m.Sides[1].Player)
			})
			round.LeftOut = t.words.Say("knockout.left_out", "Count", all-len(round.Matches))
		}
	}
}
