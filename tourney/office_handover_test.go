package tourney_test

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"chesspost/tourney"
)

func (c *mailClub) handOver() (file string) {
	file = filepath.Join(c.TempDir(), "club.db")
	must(0, c.office.HandOver(c.now, file))
	return file
}

// takeOver returns the club as it is on another machine.
func (c *mailClub) takeOver(file string, change tourney.MailboxChange) *mailClub {
	heir := *c
	heir.club, heir.path = &club{T: c.T, now: c.now}, filepath.Join(c.TempDir(), "chesspost.db")
	must(tourney.TakeOver(c.now, file, heir.path, heir.options, change))
	heir.office = must(tourney.Open(heir.path, heir.options))
	c.Cleanup(func() { heir.office.Close() })
	return &heir
}

func (c *mailClub) expectStopped() {
	c.Helper()
	if due := must(c.office.Pending(c.now, 10, 0)); len(due.Notices) > 0 || c.office.CheckInCharge() == nil {
		c.Errorf("it is still in charge, and would send %+v", due.Notices)
	}
}

// startUp makes a daemon's first poll, which finds some mails.
func (c *mailClub) startUp(mails ...tourney.Mail) error {
	poll := tourney.Poll{Began: c.now, Interrupted: true, Tolerance: time.Minute}
	must(0, c.office.Receive(c.now, tourney.Batch{Poll: poll, Mails: mails}))
	_, err := c.office.Sweep(c.now, poll, nil)
	return err
}

// ownMail returns the last mail to the mailbox itself, as it arrives.
func (c *mailClub) ownMail() tourney.Mail {
	return tourney.Mail{
		From: "chess@example.org", MessageID: c.last["chess"].Thread.MessageID,
		Arrived: c.now, Fingerprint: [32]byte{1},
	}
}

func TestASuccessorGoesOnWithTheTimeThatWasLeft(t *testing.T) {
	c := newMailClub(t, 2)
	c.wait(5 * day)
	left := c.game(1).Deadline.Sub(c.now)
	c.arrive(c.fresh("black"), tourney.Message{Words: "Hello", Commands: []tourney.Command{tourney.AskDirector}})
	left -= time.Minute
	c.sweep(0, nil, "black note", "director alert")
	c.arrive(c.fresh("black"), tourney.Message{Words: "Farewell", Commands: []tourney.Command{tourney.AskDirector}})
	left -= time.Minute
	file := c.handOver()
	c.expectStopped()

	c.now, c.options.Director = c.now.Add(30*day), "heir@example.org"
	heir := c.takeOver(file, "")
	heir.expect()
	must(0, heir.startUp(tourney.Mail{From: "list@example.net", Robot: "list mail", Arrived: c.now}))
	heir.expect("black note", "heir alert: Farewell", "chess probe: taken up")
	if got := heir.game(1).Deadline.Sub(heir.now); got != left {
		t.Errorf("White has %s left, and had %s", got, left)
	}
	heir.move("white", "e4")
}

func TestOfTwoCopiesThatAreTakenUpOnlyTheFirstRuns(t *testing.T) {
	for _, homeFirst := range []bool{true, false} {
		home := newMailClub(t, 2)
		first, second := home.takeOver(home.handOver(), ""), home
		must(0, home.office.UndoHandOver(home.now))
		if homeFirst {
			first, second = second, first
		}
		must(0, first.startUp())
		first.expect("chess probe")
		must(0, first.startUp(first.ownMail()))
		second.do(tourney.PromptAgain{Game: 1})
		if err := second.startUp(first.ownMail()); !errors.Is(err, tourney.ErrHandedOver) {
			t.Errorf("the second copy's first poll gave %v", err)
		}
		second.expectStopped()
		second.refuses(tourney.PromptAgain{Game: 1}, "another copy")
		first.move("white", "e4")
	}
}

func TestASuccessorSaysWhatAnotherMailboxMeans(t *testing.T) {
	c := newMailClub(t, 2)
	c.sweep(0, nil)
	file := c.handOver()
	c.options.Account = "chess at imap.example.org"
	_, err := tourney.TakeOver(c.now, file, filepath.Join(t.TempDir(), "chesspost.db"), c.options, "")
	if err == nil || !strings.Contains(err.Error(), "--mailbox same") {
		t.Errorf("got %v, want a question", err)
	}
	for change, want := range map[tourney.MailboxChange][]string{
		tourney.SameMailbox: {"chess probe"}, tourney.NewMailbox: {"chess probe", "white prompt", "director alert"},
	} {
		heir := c.takeOver(file, change)
		must(0, heir.startUp())
		heir.expect(want...)
	}
}
