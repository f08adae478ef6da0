package realtest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"chesspost/internal/testkit/mailstack"
	"chesspost/internal/testkit/rig"
	"chesspost/mailer"
)

// The example has three given groups, withdrawals under keep, unfinished group games and a final with defaults.
func TestAChampionshipIsTakenOverAndPlayedOn(t *testing.T) {
	const event = "pfr-2025"
	others := strings.Fields("dan eve fay gus hal ida jon kim lee max nia oli pam quin ray sue tom una")
	s := newScenario(t, mailer.StartTLS, others...)
	examples, err := filepath.Abs("../../../examples")
	s.Check(err)
	text, err := os.ReadFile(filepath.Join(examples, "moving-in.yaml"))
	s.Check(err)
	file := filepath.Join(s.Club.Dir, "event.yaml")
	s.Check(os.WriteFile(file, []byte(strings.ReplaceAll(string(text), "example.org", mailstack.Domain)), 0o600))

	s.StartDaemon()
	s.Command("tournament", "create", file)
	s.Command("tournament", "import", event, filepath.Join(examples, "moving-in.csv"))
	s.Mentions("the standings", s.Command("standings", event),
		"4 Gus Sample 2/2 4 v v v X v 1 1 0 2 1.00 withdrew", "0.50 out Nia Sample 0/0",
		"Pam Sample 0/5 6 - - - - - X 0 0 0.00 5 defaults")

	boards := s.NewBoards(event)
	if len(boards) != 5 {
		t.Fatalf("%d games are in play, want two of the groups, two of the final and one new", len(boards))
	}
	s.Mentions("Bob's mail", s.AwaitMail("bob", "info", "", "Play continues here").Text,
		"Preliminaries: groups, in which", "Black against Ann Sample. After 3 turns, it is your move",
		"against Ida Sample. It ended")
	for _, b := range boards {
		s.Move(b)
		s.CheckTurns(b)
	}
	s.AwaitEmptyOutbox()
	for _, player := range slices.Concat(players, others) {
		want := 1
		if player == "gus" || player == "nia" {
			want = 0
		}
		if got := len(s.Got(player, "info", "")); got != want {
			t.Errorf("%s has had %d mails about the move, want %d", player, got, want)
		}
	}

	// The final ends first, and the event waits for the groups' games.
	for _, b := range slices.Backward(boards) {
		s.Send(s.AwaitPrompt(b).Reply("resign"))
		s.Send(s.AwaitMail(b.Mover(), "confirm", b.ID).Reply("yes"))
		s.AwaitMail(b.Opponent(), "result", b.ID, "You won")
	}
	s.AwaitMail("una", "standings", "", "Final standings", "Winner: Bob Sample")
	s.AwaitMail(rig.Director, "director", "", "Every game has ended")
	s.Command("verify")
}
