package daemon

import (
	"slices"
	"testing"
	"time"

	"chesspost/rules"
	"chesspost/tourney"
)

// formatOf gives one seed in five to each of a Swiss, a knockout and a match.
func formatOf(seed int) (stage *tourney.StagePlan, players int) {
	switch seed % 5 {
	case 1:
		return &tourney.StagePlan{Name: "Open", Format: tourney.Swiss, Rounds: 2}, 3 + seed/5%2
	case 2:
		return &tourney.StagePlan{Name: "Cup", Format: tourney.Knockout, Cycles: 1 + seed/5%2}, 3 - seed/5%2
	case 3:
		return &tourney.StagePlan{Name: "Match", Cycles: 3}, 2
	}
	return nil, 0
}

// scriptNewGame takes up a game of a new round. The oracle cannot follow a restore that unmakes games.
func (s *simulation) scriptNewGame(view tourney.Game) {
	s.script(view)
	s.backup, s.finished, s.eventful = "", false, true
	s.tally["games of later rounds and replays"]++
	for _, g := range s.order {
		meets := g.view.White == view.White || g.view.White == view.Black
		again := meets && (g.view.Black == view.White || g.view.Black == view.Black) && g.view.Round != view.Round
		if again {
			s.violatef("games %s and %s have the same players", g.id, view.ID)
		}
	}
}

// settleRounds gives what a round waits for.
func (s *simulation) settleRounds() {
	if s.stage == nil {
		return
	}
	for _, matter := range s.status().Matters {
		switch matter.Needs {
		case tourney.NeedsProvisional:
			ruling := tourney.Ruling{Game: matter.Game, Action: tourney.Provisional, Result: rules.Draw}
			_, err := s.office.Do(s.now(), ruling)
			s.must(err)
		case tourney.NeedsChoice:
			s.do(tourney.AdvanceEvent{Event: eventID, Choose: []tourney.PlayerID{s.scripts[matter.Game].view.Black.ID}})
		default:
			continue
		}
		s.tellf("the director settles: %s", matter.Text)
		s.tally["rounds that needed a "+string(matter.Needs)]++
		s.changed, s.eventful = true, true
	}
}

func TestARestoreAcrossTheStartOfARoundPairsItAgainAndRecoversItsTurns(t *testing.T) {
	t.Parallel()
	r, s := newRig(t), chessEvent()
	s.Stages = []tourney.StagePlan{{Name: "Open", Format: tourney.Swiss, Rounds: 2}}
	r.begin(s, 3)
	r.runOnce()
	backup := r.backUp()
	r.play("f3", "e5", "g4", "Qh4", "d4", "d5")
	r.pass(time.Hour)
	before := r.games()
	r.restore(backup)
	r.runOnce()
	r.pass(time.Hour)
	same := func(a, b tourney.Game) bool {
		return a.White == b.White && a.Black == b.Black && len(a.Turns) == len(b.Turns) && a.Result == b.Result
	}
	if after := r.games(); len(after) != 2 || len(after[1].Turns) != 2 || !slices.EqualFunc(before, after, same) {
		t.Fatalf("the games are\n%+v, but were\n%+v", after, before)
	}
	r.wantMatter("")
}
