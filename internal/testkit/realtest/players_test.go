package realtest

import (
	"fmt"
	"slices"
	"strings"

	"chesspost/internal/mailclient"
	"chesspost/internal/testkit/mailstack"
	"chesspost/internal/testkit/rig"
	"chesspost/rules"
)

// board is the players' own record of a game, kept apart from the club's.
type board struct {
	id    string
	seats [2]string
	now   *rules.Position
	turns [][]string
}

func (b *board) mover() string { return b.seats[len(b.turns)%2] }

func (b *board) waiter() string { return b.seats[1-len(b.turns)%2] }

func (b *board) play(turn rules.Turn) string {
	b.now, b.turns = turn.After, append(b.turns, turn.SAN())
	return turn.String()
}

// collect reads everyone's new mail.
func (s *scene) collect() []mailclient.Mail {
	s.Helper()
	fresh, err := s.reader.Fresh(append([]string{rig.Director}, players...)...)
	s.check(err)
	s.mails = append(s.mails, fresh...)
	return fresh
}

// got returns the different mails of a kind that a user has got about a game, or about none if game is empty.
func (s *scene) got(user, kind, game string) []mailclient.Mail {
	s.collect()
	var mails []mailclient.Mail
	for _, m := range s.mails {
		copied := func(other mailclient.Mail) bool { return other.MessageID == m.MessageID }
		if m.To == mailstack.Address(user) && m.Kind == kind && m.Game == game && !slices.ContainsFunc(mails, copied) {
			mails = append(mails, m)
		}
	}
	return mails
}

func (s *scene) awaitMail(user, kind, game string, fits func(mailclient.Mail) bool) mailclient.Mail {
	s.Helper()
	var found []mailclient.Mail
	s.await(fmt.Sprintf("a %s mail to %s about game %q", kind, user, game), func() bool {
		found = slices.DeleteFunc(s.got(user, kind, game), func(m mailclient.Mail) bool { return !fits(m) })
		return len(found) > 0
	})
	return found[0]
}

func anyMail(mailclient.Mail) bool { return true }

// prompt waits for the prompt for the turn that is due.
func (s *scene) prompt(b *board) mailclient.Mail {
	s.Helper()
	return s.awaitMail(b.mover(), "prompt", b.id, func(m mailclient.Mail) bool { return m.Turn == len(b.turns)+1 })
}

// send keeps trying while the servers are down, as a player's provider would.
func (s *scene) send(draft mailclient.Draft) {
	s.Helper()
	raw := draft.Bytes()
	s.await("Postfix to take a mail", func() bool { return rig.Post(s.ctx, s.stack, draft.From, draft.To, raw) == nil })
}

// think plays a turn on the players' own board, and returns its text.
func (s *scene) think(b *board) string {
	s.Helper()
	turn, err := rig.QuietTurn(b.now, s.random)
	s.check(err)
	return b.play(turn)
}

// answer waits for the prompt and drafts a reply with a turn.
func (s *scene) answer(b *board) mailclient.Draft {
	s.Helper()
	prompt := s.prompt(b)
	return prompt.Reply(s.think(b))
}

// move plays a turn by mail, and waits until the opponent has been prompted.
func (s *scene) move(b *board) {
	s.Helper()
	s.send(s.answer(b))
	s.prompt(b)
}

// agrees checks that the club's record of a game is the players' own.
func (s *scene) agrees(b *board) rig.Game {
	s.Helper()
	g := s.game(b)
	if !slices.EqualFunc(g.Turns, b.turns, slices.Equal) {
		s.Errorf("game %s has the turns\n%v\nbut the players sent\n%v", b.id, g.Turns, b.turns)
	}
	return g
}

// playedOnce checks, once all mail is out, that each turn was played and had one receipt, and that nothing was refused.
func (s *scene) playedOnce(b *board) {
	s.Helper()
	s.agrees(b)
	s.awaitEmptyOutbox()
	for side, player := range b.seats {
		want := (len(b.turns) + 1 - side) / 2
		s.await("the receipts of game "+b.id, func() bool { return len(s.got(player, "receipt", b.id)) >= want })
		if got := len(s.got(player, "receipt", b.id)); got != want {
			s.Errorf("%s got %d different receipts for %d turns of game %s", player, got, want, b.id)
		}
		for _, m := range s.got(player, "refusal", b.id) {
			s.Errorf("%s was refused:\n%s", player, m.Text)
		}
	}
}

func (s *scene) awaitEmptyOutbox() {
	s.Helper()
	s.await("the outbox to empty", func() bool { return strings.TrimSpace(s.run("outbox", "--format", "json")) == "[]" })
}

// playedInTime waits until the first turn has been played or the game lost, and checks that it was played.
func (s *scene) playedInTime(b *board) {
	s.Helper()
	s.await("the turn or a forfeit", func() bool {
		return len(s.got(b.waiter(), "receipt", b.id))+len(s.got(b.waiter(), "result", b.id)) > 0
	})
	s.agrees(b)
}
