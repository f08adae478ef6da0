package realtest

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"chesspost/internal/mailclient"
	"chesspost/internal/testkit/rig"
	"chesspost/mailer"
)

const (
	leastKills = 50
	leastTurns = 60
	// restartEvery is how many kills come between two restarts of the servers.
	restartEvery = 14
)

// killTest is an event whose players answer at once, whatever is done to the daemon and the servers.
type killTest struct {
	*scenario
	boards    map[string]*rig.Board
	answered  map[string]bool
	turns     int
	resigning bool
	// idleRuns counts the daemon's runs since the last new mail. Each is allowed longer than the one before,
	// or the daemon might always be killed within the same batch of mail.
	idleRuns int
}

func TestNoMoveOrMailIsLostWhenTheDaemonIsKilledAgainAndAgain(t *testing.T) {
	s := &killTest{scenario: newScenario(t, mailer.TLS)}
	s.boards, s.answered = map[string]*rig.Board{}, map[string]bool{}
	boards := s.startEvent("variant: extinction\nstart: fischer\ncycles: 2\nreply_within: 45s", players...)
	for _, b := range boards {
		s.boards[b.ID] = b
	}
	kills, restarts := 0, 0
	for ; !s.over(boards); kills++ {
		s.resigning = kills >= leastKills && s.turns >= leastTurns
		s.StartDaemon()
		if kills%restartEvery == restartEvery/2 && !s.resigning {
			s.restartServers()
			restarts++
		}
		s.playUntilKilled()
	}

	s.StartDaemon()
	scores := map[string]float64{}
	for _, b := range boards {
		s.checkMoverLost(b, "resignation")
		s.checkPlayedOnce(b)
		s.checkPromptedOnce(b)
		scores[b.Opponent()]++
		scores[b.Mover()] += 0
	}
	s.checkCrosstable(scores)
	s.StopDaemon()
	s.Command("verify")
	t.Logf("%d kills, %d restarts of the servers, %d turns, %d mails, of which %d were copies",
		kills, restarts, s.turns, len(s.Mails), len(s.Mails)-len(s.answered))
}

// playUntilKilled kills the daemon a random moment after a random line of its log.
// Counting lines, and not time, puts the kills among reads, commits and sends on a machine of any speed.
func (s *killTest) playUntilKilled() {
	const mostLines, mostJitter, longestRun = 20, 8 * time.Millisecond, 2 * time.Second
	daemon, lines := s.Daemon, s.Daemon.Logged("\n")+rand.IntN(mostLines)+s.idleRuns*mostLines/2
	s.idleRuns++
	timeout := time.Duration(s.idleRuns) * longestRun
	killed := make(chan error, 1)
	go func() {
		ctx, cancel := context.WithTimeout(s.Ctx, timeout)
		defer cancel()
		_ = daemon.AwaitLog(ctx, "\n", lines) // a quiet daemon is killed too
		time.Sleep(rand.N(mostJitter))
		if !daemon.Kill() {
			killed <- errors.New("the daemon ended by itself")
		}
		close(killed)
	}()
	s.Await("the kill", func() bool {
		s.answerAll()
		select {
		case err := <-killed:
			s.Check(err)
			return true
		default:
			return false
		}
	})
}

// restartServers restarts the servers while the daemon is sending. It must then carry on by itself.
func (s *killTest) restartServers() {
	sends := func() {
		before := s.Daemon.Logged(rig.SentMail)
		s.Await("the daemon to send a mail", func() bool {
			s.answerAll()
			return s.Daemon.Logged(rig.SentMail) > before
		})
	}
	sends()
	s.stopServers()
	s.Check(s.stack.Start())
	sends()
}

// answerAll answers each new mail once. A copy is known by its Message-ID, as in a mail program.
func (s *killTest) answerAll() {
	s.Collect()
	for _, m := range s.Mails {
		if s.answered[m.MessageID] {
			continue
		}
		s.answered[m.MessageID], s.idleRuns = true, 0
		switch b := s.boards[m.Game]; {
		case m.Kind == "confirm" && s.resigning:
			s.Send(m.Reply("yes"))
		case m.Kind == "confirm", m.Kind == "refusal":
			s.Fatalf("%s got this %s mail:\n%s", m.To, m.Kind, m.Text)
		case m.Kind == "result" && !s.resigning:
			s.Fatalf("game %s has ended too soon:\n%s", m.Game, m.Text)
		case m.Kind != "prompt":
		case m.Turn != len(b.Turns)+1:
			s.Fatalf("game %s is at turn %d, but a prompt with a new Message-ID asks for turn %d:\n%s",
				b.ID, len(b.Turns)+1, m.Turn, m.Text)
		case s.resigning:
			s.Send(m.Reply("resign"))
		default:
			s.turns++
			s.Send(m.Reply(s.ChooseTurn(b)))
		}
	}
}

func (s *killTest) over(boards []*rig.Board) bool {
	playing := func(b *rig.Board) bool { return len(s.Got(b.Opponent(), "result", b.ID)) == 0 }
	return !slices.ContainsFunc(boards, playing)
}

// checkPromptedOnce checks that every turn had one prompt and each player one result, not counting copies.
func (s *killTest) checkPromptedOnce(b *rig.Board) {
	for turn := 1; turn <= len(b.Turns)+1; turn++ {
		prompts := s.Got(b.Players[(turn-1)%2], "prompt", b.ID)
		prompts = slices.DeleteFunc(prompts, func(m mailclient.Mail) bool { return m.Turn != turn })
		if len(prompts) != 1 {
			s.Errorf("turn %d of game %s had %d different prompts", turn, b.ID, len(prompts))
		}
	}
	for _, player := range b.Players {
		if results := len(s.Got(player, "result", b.ID)); results != 1 {
			s.Errorf("%s got %d different results of game %s", player, results, b.ID)
		}
	}
}
