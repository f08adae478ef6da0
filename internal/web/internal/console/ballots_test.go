package console_test

import (
	"testing"
	"time"

	"chesspost/tourney"
)

func TestABallotFromItsSendingToTheInvitations(t *testing.T) {
	u := newDirector(t)
	u.Do(tourney.AddMembers{Members: []tourney.Entrant{ann, pat}})
	u.create(func(*tourney.Settings) {})
	day := func(ahead int) string {
		return u.Now().In(u.Config.TimeZone).AddDate(0, 0, ahead).Format(time.DateOnly)
	}
	u.open("/console/members").press("Ballots").press("Send a ballot")
	u.press("Preview", "question", "What <b>next</b>?", "id", "next", "choices", "Alice", "closes", day(7))
	u.seesFault("choices", "from 2 to 50").press("Preview", "choices", "Alice\nSting")
	u.sees("Pat Sample, by a letter").press("Confirm").press("What <b>next</b>?")

	u.does("Enter a vote", "player", "pat", "vote", "2, Alice").sees("Sting 1 first", "1 of 2")
	u.does("Close it, or move the close", "at", day(9)).does("Close it, or move the close")
	u.does("Enter a vote", "player", "ann", "vote", "Sting", "received", day(0)).sees("Sting 2 first")
	u.does("Invite supporters", "event", "cup").sees("Ann Sample and Pat Sample")
}
