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

// storm is an event whose players answer at once, whatever is done to the daemon and the servers.
type storm struct {
	*scene
	answered  map[string]bool
	turns     int
	resigning bool
	// fruitless counts the daemon's lives since the last new mail. Each makes the next
	// longer, or it might be killed for ever within the same batch of mail.
	fruitless int
}

func TestNoMoveOrMailIsLostWhenTheDaemonIsKilledAgainAndAgain(t *testing.T) {
	s := &storm{scene: newScene(t, mailer.TLS), answered: map[string]bool{}}
	boards := s.begin("variant: extinction\nstart: fischer\ncycles: 2\nreply_within: 45s", players...)
	kills, restarts := 0, 0
	for ; !s.over(boards); kills++ {
		s.resigning = kills >= leastKills && s.turns >= leastTurns
		s.start()
		if kills%restartEvery == restartEvery/2 && !s.resigning {
			s.restartServers()
			restarts++
		}
		s.playUntilKilled()
	}

	s.start()
	scores := map[string]float64{}
	for _, b := range boards {
		s.ends(b, "resignation")
		s.playedOnce(b)
		s.promptedOnce(b)
		scores[b.waiter()]++
		scores[b.mover()] += 0
	}
	s.crosstableShows(scores)
	s.stop()
	s.run("verify")
	t.Logf("%d kills, %d restarts of the servers, %d turns, %d mails, of which %d were copies", kills, restarts, s.turns, len(s.mails), len(s.mails)-len(s.answered))
}

// playUntilKilled kills the daemon a random moment after a random line of its log.
// Counting lines, and not time, puts the kills among reads, commits and sends on a machine of any speed.
func (s *storm) playUntilKilled() {
	const mostLines, mostJitter, longestLife = 20, 8 * time.Millisecond, 2 * time.Second
	daemon, lines := s.daemon, s.daemon.Logged("\n")+rand.IntN(mostLines)+s.fruitless*mostLines/2
	s.fruitless++
	life := time.Duration(s.fruitless) * longestLife
	killed := make(chan error, 1)
	go func() {
		ctx, cancel := context.WithTimeout(s.ctx, life)
		defer cancel()
		_ = daemon.AwaitLog(ctx, "\n", lines) // a quiet daemon is killed too
		time.Sleep(rand.N(mostJitter))
		if !daemon.Kill() {
			killed <- errors.New("the daemon ended by itself")
		}
		close(killed)
	}()
	s.await("the kill", func() bool {
		s.answerAll()
		select {
		case err := <-killed:
			s.check(err)
			return true
		default:
			return false
		}
	})
}

// restartServers takes the servers from under a daemon that is sending, which must then carry on by itself.
func (s *storm) restartServers() {
	sends := func() {
		before := s.daemon.Logged(rig.SentMail)
		s.await("the daemon to send a mail", func() bool {
			s.answerAll()
			return s.daemon.Logged(rig.SentMail) > before
		})
	}
	sends()
	s.stopServers()
	s.check(s.stack.Start())
	sends()
}

// answerAll answers each new mail once. A copy is known by its Message-ID, as in a mail program.
func (s *storm) answerAll() {
	s.collect()
	for _, m := range s.mails {
		if s.answered[m.MessageID] {
			continue
		}
		s.answered[m.MessageID], s.fruitless = true, 0
		switch b := s.boards[m.Game]; {
		case m.Kind == "confirm" && s.resigning:
			s.send(m.Reply("yes"))
		case m.Kind == "confirm", m.Kind == "refusal":
			s.Fatalf("%s got this %s mail:\n%s", m.To, m.Kind, m.Text)
		case m.Kind == "result" && !s.resigning:
			s.Fatalf("game %s has ended too soon:\n%s", m.Game, m.Text)
		case m.Kind != "prompt":
		case m.Turn != len(b.turns)+1:
			s.Fatalf("game %s is at turn %d, but a prompt with a new Message-ID asks for turn %d:\n%s", b.id, len(b.turns)+1, m.Turn, m.Text)
		case s.resigning:
			s.send(m.Reply("resign"))
		default:
			s.turns++
			s.send(m.Reply(s.think(b)))
		}
	}
}

func (s *storm) over(boards []*board) bool {
	return !slices.ContainsFunc(boards, func(b *board) bool { return len(s.got(b.waiter(), "result", b.id)) == 0 })
}

// promptedOnce checks that every turn had one prompt and each player one result, not counting copies.
func (s *storm) promptedOnce(b *board) {
	for turn := 1; turn <= len(b.turns)+1; turn++ {
		prompts := slices.DeleteFunc(s.got(b.seats[(turn-1)%2], "prompt", b.id), func(m mailclient.Mail) bool { return m.Turn != turn })
		if len(prompts) != 1 {
			s.Errorf("turn %d of game %s had %d different prompts", turn, b.id, len(prompts))
		}
	}
	for _, player := range b.seats {
		if results := len(s.got(player, "result", b.id)); results != 1 {
			s.Errorf("%s got %d different results of game %s", player, results, b.id)
		}
	}
}
