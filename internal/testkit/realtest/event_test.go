package realtest

import (
	"strings"
	"testing"

	"chesspost/internal/testkit/rig"
	"chesspost/mailer"
	"chesspost/rules"
)

func TestAWholeEventIsPlayedByMail(t *testing.T) {
	const settings = "variant: progressive\nstart: fischer\ncycles: 1\n"
	s := newScenario(t, mailer.StartTLS)
	s.StartDaemon()
	boards := s.startEvent(settings+"reply_within: 1h", players...)
	mated, resigned, forfeited := boards[0], boards[1], boards[2]
	for _, player := range players {
		s.Mentions("the welcome", s.AwaitMail(player, "info", "").Text, "Sample Event", "Progressive")
	}

	s.Move(mated)
	s.correctAnIllegalSeries(mated)
	s.playToMate(mated)

	// The director enters one turn through the daemon, and one while it is down.
	s.AwaitPrompt(resigned)
	s.Command("game", "move", resigned.ID, s.ChooseTurn(resigned))
	s.AwaitPrompt(resigned)
	s.StopDaemon()
	s.Command("game", "move", resigned.ID, s.ChooseTurn(resigned))
	s.CheckTurns(resigned)
	s.Mentions("the outbox", s.Command("outbox"), "prompt", resigned.Mover())
	s.StartDaemon()
	s.Send(s.AwaitPrompt(resigned).Reply("resign"))
	s.Send(s.AwaitMail(resigned.Mover(), "confirm", resigned.ID).Reply("yes"))
	s.checkMoverLost(resigned, "resignation")

	// Only the last turn is short, so a slow machine cannot cost anyone else a game.
	s.Command("tournament", "update", s.writeEvent(settings+"reply_within: 6s\nremind_before: [4s]", players...))
	s.Move(forfeited)
	reminder := s.AwaitMail(forfeited.Mover(), "reminder", forfeited.ID)
	if reminder.Turn != 2 {
		t.Errorf("the reminder is for turn %d, want 2", reminder.Turn)
	}
	notice := s.checkMoverLost(forfeited, "time")
	s.Mentions("the forfeit notice", notice.Text, "lost on time", "prompt", "reminder", "mailbox")

	want := map[string]float64{}
	for _, b := range boards {
		want[b.Opponent()]++
		want[b.Mover()] += 0
	}
	s.checkCrosstable(want)
	s.StopDaemon()
	s.checkCrosstable(want)
	s.Command("verify")
}

// correctAnIllegalSeries sends a good move and an impossible one, then answers the refusal with a legal series.
func (s *scenario) correctAnIllegalSeries(b *rig.Board) {
	s.Send(s.AwaitPrompt(b).Reply("a6, Ke1"))
	refusal := s.AwaitMail(b.Mover(), "refusal", b.ID)
	s.Mentions("the refusal", refusal.Text, "Move 2 of 2", "Ke1")
	s.CheckTurns(b)
	s.Send(refusal.Reply(s.ChooseTurn(b)))
	if prompt := s.AwaitPrompt(b); len(prompt.Pictures) == 0 || !prompt.Says(strings.Join(b.Turns[1], ", ")) {
		s.Errorf("the prompt lacks the board's picture or the series %v:\n%s", b.Turns[1], prompt.Text)
	}
}

// playToMate plays at random until the solver sees a mate, which the lengthening series soon bring.
func (s *scenario) playToMate(b *rig.Board) {
	for {
		solution, err := rules.Solve(s.Ctx, b.Position, rules.Problem{Workers: 1, MaxNodes: 500_000, MemoryMB: 32})
		s.Check(err)
		if solution.Status == rules.Mate {
			mate, err := b.Position.Play(strings.Join(solution.Series[0], ", "), "")
			s.Check(err)
			prompt := s.AwaitPrompt(b)
			s.Send(prompt.Reply(b.Play(mate)))
			s.checkMoverLost(b, "mate")
			return
		}
		s.Move(b)
	}
}
