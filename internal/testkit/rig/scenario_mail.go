package rig

import (
	"fmt"
	"slices"

	"chesspost/internal/mailclient"
	"chesspost/internal/testkit/mailstack"
)

// Collect adds everyone's new mail to Mails.
func (s *Scenario) Collect() {
	s.Helper()
	fresh, err := s.service.Fresh()
	s.Check(err)
	s.Mails = append(s.Mails, fresh...)
}

// Got returns the mails of a kind that a user has got about a game, or about none if game is empty.
// Copies are left out.
func (s *Scenario) Got(user, kind, game string) []mailclient.Mail {
	s.Collect()
	var mails []mailclient.Mail
	seen := map[string]bool{}
	for _, m := range s.Mails {
		if m.To == mailstack.Address(user) && m.Kind == kind && m.Game == game && !seen[m.MessageID] {
			mails, seen[m.MessageID] = append(mails, m), true
		}
	}
	return mails
}

// AwaitMail waits for the first mail that [Scenario.Got] returns and that says all the phrases.
func (s *Scenario) AwaitMail(user, kind, game string, phrases ...string) mailclient.Mail {
	s.Helper()
	what := fmt.Sprintf("a %s mail to %s about game %q that says %q", kind, user, game, phrases)
	return s.awaitFirst(what, func() []mailclient.Mail {
		return slices.DeleteFunc(s.Got(user, kind, game), func(m mailclient.Mail) bool {
			return slices.ContainsFunc(phrases, func(phrase string) bool { return !m.Says(phrase) })
		})
	})
}

func (s *Scenario) awaitFirst(what string, find func() []mailclient.Mail) mailclient.Mail {
	s.Helper()
	var found []mailclient.Mail
	s.Await(what, func() bool {
		found = find()
		return len(found) > 0
	})
	return found[0]
}

// Send posts a mail. It keeps trying while the servers are down, as a player's provider would.
func (s *Scenario) Send(draft mailclient.Draft) {
	s.Helper()
	raw := draft.Bytes()
	s.Await("the server to take a mail", func() bool { return s.service.Post(s.Ctx, draft.From, draft.To, raw) == nil })
}
