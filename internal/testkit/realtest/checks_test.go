package realtest

import (
	"maps"

	"chesspost/internal/mailclient"
	"chesspost/internal/testkit/rig"
	"chesspost/rules"
)

// checkPlayedOnce checks, once all mail is out, that each turn was played and had one receipt,
// and that nothing was refused.
func (s *scenario) checkPlayedOnce(b *rig.Board) {
	s.Helper()
	s.CheckTurns(b)
	s.AwaitEmptyOutbox()
	for side, player := range b.Players {
		want := (len(b.Turns) + 1 - side) / 2
		s.Await("the receipts of game "+b.ID, func() bool { return len(s.Got(player, "receipt", b.ID)) >= want })
		if got := len(s.Got(player, "receipt", b.ID)); got != want {
			s.Errorf("%s got %d different receipts for %d turns of game %s", player, got, want, b.ID)
		}
		for _, m := range s.Got(player, "refusal", b.ID) {
			s.Errorf("%s was refused:\n%s", player, m.Text)
		}
	}
}

// checkPlayedInTime waits until the first turn has been played or the game lost, and checks that it was played.
func (s *scenario) checkPlayedInTime(b *rig.Board) {
	s.Helper()
	s.Await("the turn or a forfeit", func() bool {
		return len(s.Got(b.Opponent(), "receipt", b.ID))+len(s.Got(b.Opponent(), "result", b.ID)) > 0
	})
	s.CheckTurns(b)
}

// checkMoverLost checks that the player to move has lost and that both were told. It returns the loser's mail.
func (s *scenario) checkMoverLost(b *rig.Board, reason string) mailclient.Mail {
	s.Helper()
	result := string(rules.WinFor(b.Position.ToMove().Other()))
	s.AwaitMail(b.Opponent(), "result", b.ID)
	notice := s.AwaitMail(b.Mover(), "result", b.ID)
	if g := s.CheckTurns(b); g.Status != "finished" || g.Result != result || g.Reason != reason {
		s.Errorf("game %s is %s, %s by %q; want finished, %s by %s", b.ID, g.Status, g.Result, g.Reason, result, reason)
	}
	return notice
}

// checkCrosstable checks the final scores, and that every player has been mailed the table.
func (s *scenario) checkCrosstable(want map[string]float64) {
	s.Helper()
	if got := s.Scores(eventID); !maps.Equal(got, want) {
		s.Errorf("the scores are %v, want %v", got, want)
	}
	for player := range want {
		table := s.AwaitMail(player, "standings", "")
		for other := range want {
			s.Mentions("the final crosstable", table.Text, nameOf(other))
		}
	}
}
