package tourney

import (
	"cmp"
	"slices"
	"time"

	"chesspost/rules"
	"chesspost/tourney/internal/format"
	"chesspost/tourney/internal/ranking"
	"chesspost/tourney/internal/store"
)

// group is the players of one crosstable or bracket. Its games are listed in groupIndex.
type group struct {
	Name    string     `json:"name"`
	Players []PlayerID `json:"players"`
	// Cycles is set if the group's size no longer tells how often its players meet.
	Cycles int `json:"cycles,omitempty"`
	// Byes and Chosen are as in [format.Group].
	Byes       []format.InRound `json:"byes,omitempty"`
	Chosen     []format.InRound `json:"chosen,omitempty"`
	RoundBegan time.Time        `json:"round_began,omitzero"`
	// Through are the winners of a knockout's matches, as their players have been told.
	Through []format.InRound `json:"through,omitempty"`

	// Its place, which is not stored but taken from its key.
	event        *event
	stage, index int
}

func (gr group) key() store.Key  { return groupKey(gr.event.id(), gr.stage, gr.index) }
func (gr group) plan() StagePlan { return gr.event.plan(gr.stage) }

// cycles returns how many games two of its players have when they meet.
func (gr group) cycles() int {
	return gr.plan().Format.Cycles(cmp.Or(gr.Cycles, gr.plan().Cycles, gr.event.Settings.Cycles), len(gr.Players))
}

func (gr group) format() format.Format {
	return gr.plan().Format.with(gr.cycles(), gr.plan().Rounds, gr.plan().Advance)
}

func (f Format) inRounds() bool { return f == Swiss || f == Knockout }

// Cycles returns the games of each pairing: those given, or else the usual number for a group of so many players.
func (f Format) Cycles(given, players int) int {
	switch f {
	case Swiss:
		return cmp.Or(given, 1)
	case Knockout:
		return cmp.Or(given, 2)
	}
	return format.AllPlayAll{Cycles: given}.CyclesFor(players)
}

func (f Format) with(cycles, rounds, advance int) format.Format {
	switch f {
	case Swiss:
		return format.Swiss{Rounds: rounds, Cycles: cycles}
	case Knockout:
		return format.Knockout{Cycles: cycles, Advance: advance}
	}
	return format.AllPlayAll{Cycles: cycles}
}

// largestGroup is the most players that one group can have.
func (f Format) largestGroup() int {
	if f.inRounds() {
		return 1024
	}
	return 100
}

func (gr group) tiebreaks() []Tiebreak { return gr.event.Settings.TiebreaksIn(gr.plan().Format) }

// TiebreaksIn returns those that hold in a format. The usual ones suit a Swiss only after Buchholz.
func (s Settings) TiebreaksIn(f Format) []Tiebreak {
	if f == Swiss && slices.Equal(s.Tiebreaks, DefaultSettings().Tiebreaks) {
		return append([]Tiebreak{Buchholz}, s.Tiebreaks...)
	}
	return s.Tiebreaks
}

var rankingTiebreaks = map[Tiebreak]ranking.Tiebreak{
	Wins: ranking.Wins, SonnebornBerger: ranking.SonnebornBerger, DirectEncounter: ranking.DirectEncounter,
	Buchholz: ranking.Buchholz,
}

// halvesFor returns what a result earns one side, in halves of a point.
func halvesFor(side rules.Color, result rules.Result) int {
	switch result {
	case rules.WinFor(side):
		return 2
	case rules.Draw:
		return 1
	}
	return 0
}

// results returns a group as its format sees it. Its games are in the order of gamesOf.
func (t *recordTx) results(gr group) format.Group { return t.resultsOf(gr, t.gamesOf(gr)) }

func (t *recordTx) resultsOf(gr group, games []*game) format.Group {
	results, seeds := format.Group{Players: len(gr.Players), Byes: gr.Byes, Chosen: gr.Chosen}, map[PlayerID]int{}
	for _, tiebreak := range gr.tiebreaks() {
		results.Tiebreaks = append(results.Tiebreaks, rankingTiebreaks[tiebreak])
	}
	for seed, p := range gr.Players {
		seeds[p], results.Absent = seed, append(results.Absent, t.findEntry(gr.event.id(), p).withdrewIn(gr.stage))
	}
	for _, g := range games {
		result := cmp.Or(g.Provisional, g.Result)
		results.Games = append(results.Games, format.Game{
			Void: g.Status == Cancelled, Provisional: g.Provisional != "", Round: g.Round,
			Game: ranking.Game{
				White: seeds[g.Players[rules.White]], Black: seeds[g.Players[rules.Black]],
				Finished: !g.playing(), WhiteHalves: halvesFor(rules.White, result), BothLose: result == rules.BothLose,
			},
		})
	}
	return results
}
