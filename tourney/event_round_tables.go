package tourney

import (
	"slices"

	"chesspost/tourney/internal/format"
)

// Meeting is one player's round in a Swiss or a knockout. With no Opponent and no Bye, they were not paired.
type Meeting struct {
	// Opponent is a [Row.Seed], or 0.
	Opponent int  `json:"opponent,omitempty"`
	Bye      bool `json:"bye,omitempty"`
	// Points are those of the games that have ended, or of a bye in a Swiss.
	Points float64 `json:"points"`
	Games  []Cell  `json:"games,omitempty"`
}

// Match is a place in a knockout's bracket.
type Match struct {
	// Seeds are each a [Row.Seed], or 0 while that player is not known, or if there will be none.
	Seeds [2]int `json:"seeds"`
	// Points count the replay too.
	Points [2]float64 `json:"points"`
	// Games, and the Replay of a match that was tied, are as the first of Seeds sees them.
	Games  []Cell     `json:"games,omitempty"`
	Replay []Cell     `json:"replay,omitempty"`
	State  MatchState `json:"state"`
	// Winner is the seed of the player who goes on, or 0.
	Winner int `json:"winner,omitempty"`
}

// MatchState says how far a match has come, or how it was decided.
type MatchState string

// The states of a match.
const (
	MatchOpen     MatchState = "open"     // to come, or being played
	MatchTied     MatchState = "tied"     // the director is to choose
	MatchWon      MatchState = "won"      // on points
	MatchChosen   MatchState = "chosen"   // by the director
	MatchBye      MatchState = "bye"      // the winner had no opponent
	MatchWalkover MatchState = "walkover" // a player withdrew; if all did, there is no winner
)

var matchStates = map[format.MatchState]MatchState{
	format.Open: MatchOpen, format.Tied: MatchTied, format.Won: MatchWon, format.Chosen: MatchChosen,
	format.Bye: MatchBye, format.Walkover: MatchWalkover,
}

// seedOf numbers a format's player from 1, and gives 0 for none.
func seedOf(player int) int { return max(player+1, 0) }

// addRounds gives a table its rounds, and a knockout's its bracket. rows is by seed, from 0.
func (table *Group) addRounds(gr group, games []*game, results format.Group, rows []*Row) {
	table.Round = results.Round()
	table.RoundEnds = gr.roundEnds(table.Round)
	for i, row := range rows {
		row.Seed, row.Rounds = seedOf(i), make([]Meeting, table.Round)
	}
	for i, g := range games {
		players := [2]int{results.Games[i].White, results.Games[i].Black}
		for _, side := range bothSides {
			meeting, cell := &rows[players[side]].Rounds[g.Round-1], g.cell(side)
			meeting.Opponent, meeting.Games = seedOf(players[side.Other()]), append(meeting.Games, cell)
			meeting.Points += cell.Points
		}
	}
	for _, bye := range gr.Byes {
		rows[bye.Player].Rounds[bye.Round-1] = Meeting{Bye: true, Points: float64(gr.cycles())}
	}
	knockout, is := gr.format().(format.Knockout)
	if !is {
		return
	}
	for round, matches := range knockout.Bracket(results) {
		table.Bracket = append(table.Bracket, nil)
		for _, m := range matches {
			table.Bracket[round] = append(table.Bracket[round], gr.matchView(m, games))
			if m.State == format.Bye && round < table.Round {
				rows[m.Winner].Rounds[round].Bye = true
			}
		}
	}
}

func (gr group) matchView(m format.Match, games []*game) Match {
	view := Match{State: matchStates[m.State], Winner: seedOf(m.Winner)}
	for i, player := range m.Players {
		view.Seeds[i], view.Points[i] = seedOf(player), float64(m.Halves[i])/2
	}
	for i, at := range m.Games {
		side, _ := games[at].sideOf(gr.Players[m.Players[0]])
		if i < gr.cycles() {
			view.Games = append(view.Games, games[at].cell(side))
		} else {
			view.Replay = append(view.Replay, games[at].cell(side))
		}
	}
	return view
}

// games returns all the cells of a row.
func (r Row) games() []Cell {
	cells := slices.Concat(r.Cells...)
	for _, meeting := range r.Rounds {
		cells = append(cells, meeting.Games...)
	}
	return cells
}

// yetToBegin reports whether any of a stage's groups has still to play a round, and so from that round's positions.
func (s Stage) yetToBegin(round int) bool {
	return slices.ContainsFunc(s.Groups, func(g Group) bool { return !g.Finished && g.Round < round })
}
