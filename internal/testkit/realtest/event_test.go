package realtest

import (
	"encoding/json"
	"maps"
	"strings"
	"testing"

	"chesspost/internal/mailclient"
	"chesspost/mailer"
	"chesspost/rules"
)

func TestAWholeEventIsPlayedByMail(t *testing.T) {
	const settings = "variant: progressive\nstart: fischer\ncycles: 1\n"
	s := newScene(t, mailer.StartTLS)
	s.start()
	boards := s.begin(settings+"reply_within: 1h", players...)
	mated, resigned, forfeited := boards[0], boards[1], boards[2]
	for _, player := range players {
		s.mentions("the welcome", s.awaitMail(player, "info", "", anyMail).Text, "Sample Event", "Progressive")
	}

	s.move(mated)
	s.putRightAnIllegalSeries(mated)
	s.playToMate(mated)

	// The controller enters one turn through the daemon, and one while it is down.
	s.prompt(resigned)
	s.run("game", "move", resigned.id, s.think(resigned))
	s.prompt(resigned)
	s.stop()
	s.run("game", "move", resigned.id, s.think(resigned))
	s.agrees(resigned)
	s.mentions("the outbox", s.run("outbox"), "prompt", resigned.mover())
	s.start()
	s.send(s.prompt(resigned).Reply("resign"))
	s.send(s.awaitMail(resigned.mover(), "confirm", resigned.id, anyMail).Reply("yes"))
	s.ends(resigned, "resignation")

	// Only the last turn is short, so a slow machine cannot cost anyone else a game.
	s.run("tournament", "update", s.writeEvent(settings+"reply_within: 6s\nremind_before: [4s]", players...))
	s.move(forfeited)
	reminder := s.awaitMail(forfeited.mover(), "reminder", forfeited.id, anyMail)
	if reminder.Turn != 2 {
		t.Errorf("the reminder is for turn %d, want 2", reminder.Turn)
	}
	notice := s.ends(forfeited, "time")
	s.mentions("the forfeit notice", notice.Text, "lost on time", "prompt", "reminder", "mailbox")

	want := map[string]float64{}
	for _, b := range boards {
		want[b.waiter()]++
		want[b.mover()] += 0
	}
	s.crosstableShows(want)
	s.stop()
	s.crosstableShows(want)
	s.run("verify")
}

// putRightAnIllegalSeries sends a good move and an impossible one, then answers the refusal with a legal series.
func (s *scene) putRightAnIllegalSeries(b *board) {
	s.send(s.prompt(b).Reply("a6, Ke1"))
	refusal := s.awaitMail(b.mover(), "refusal", b.id, anyMail)
	s.mentions("the refusal", refusal.Text, "Move 2 of 2", "Ke1")
	s.agrees(b)
	s.send(refusal.Reply(s.think(b)))
	if prompt := s.prompt(b); len(prompt.Pictures) == 0 || !prompt.Says(strings.Join(b.turns[1], ", ")) {
		s.Errorf("the prompt lacks the board's picture or the series %v:\n%s", b.turns[1], prompt.Text)
	}
}

// playToMate plays at random until the solver sees a mate, which the lengthening series soon bring.
func (s *scene) playToMate(b *board) {
	for {
		solution, err := rules.Solve(s.ctx, b.now, rules.Problem{Workers: 1, MaxNodes: 500_000, MemoryMB: 32})
		s.check(err)
		if solution.Status == rules.Mate {
			mate, err := b.now.Play(strings.Join(solution.Series[0], ", "), "")
			s.check(err)
			prompt := s.prompt(b)
			s.send(prompt.Reply(b.play(mate)))
			s.ends(b, "mate")
			return
		}
		s.move(b)
	}
}

// ends checks that the player to move has lost and that both were told. It returns the loser's mail.
func (s *scene) ends(b *board, reason string) mailclient.Mail {
	s.Helper()
	result := string(rules.WinFor(b.now.ToMove().Other()))
	s.awaitMail(b.waiter(), "result", b.id, anyMail)
	notice := s.awaitMail(b.mover(), "result", b.id, anyMail)
	if g := s.agrees(b); g.Status != "finished" || g.Result != result || g.Reason != reason {
		s.Errorf("game %s is %s, %s by %q; want finished, %s by %s", b.id, g.Status, g.Result, g.Reason, result, reason)
	}
	return notice
}

// crosstableShows checks the final scores, and that every player has been mailed the table.
func (s *scene) crosstableShows(want map[string]float64) {
	s.Helper()
	var standings struct {
		Stages []struct {
			Groups []struct {
				Rows []struct {
					Player string
					Score  float64
				}
			}
		}
	}
	s.check(json.Unmarshal([]byte(s.run("standings", eventID, "--format", "json")), &standings))
	got := map[string]float64{}
	for _, row := range standings.Stages[0].Groups[0].Rows {
		got[row.Player] = row.Score
	}
	if !maps.Equal(got, want) {
		s.Errorf("the scores are %v, want %v", got, want)
	}
	for player := range want {
		table := s.awaitMail(player, "standings", "", anyMail)
		for other := range want {
			s.mentions("the final crosstable", table.Text, nameOf(other))
		}
	}
}
