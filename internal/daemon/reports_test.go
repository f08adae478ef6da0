package daemon

import (
	"context"
	"sync"
	"testing"
	"time"

	"chesspost/internal/mailclient"
	"chesspost/mailer"
	"chesspost/tourney"
)

// reportInProse delivers a report that has no status part, and quotes nothing but what its text does.
func (r *rig) reportInProse(subject, text string) {
	r.receive(inboxFolder, mailclient.Draft{
		From: "mailer-daemon@example.com", To: clubAddress, Subject: subject, Text: text,
	})
}

func TestAReportWithoutOurMessageIDIsLaidToThePlayerItShows(t *testing.T) {
	for name, report := range map[string]func(prompt mailclient.Mail) (subject, text, matter string){
		"a failure": func(m mailclient.Mail) (string, string, string) {
			return "Unzustellbar", "Ihre Nachricht an " + m.To + " kam nicht an.", "came back"
		},
		"a delay": func(m mailclient.Mail) (string, string, string) {
			return "Warning", "Your mail to " + m.To + " has not yet been delivered.", "is delayed"
		},
		"the subject's tag": func(m mailclient.Mail) (string, string, string) {
			return "Undeliverable: " + m.Subject, "No.\n\nMessage-ID: <rewritten@example.com>\n", "came back"
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := oneGame(t)
			subject, text, matter := report(r.prompt())
			r.pass(3 * time.Hour)
			r.reportInProse(subject, text)
			r.runOnce()
			r.wantMatter(matter)
			r.pass(10 * day)
			r.wantPlaying(0)
		})
	}
}

func TestAReportThatNamesNobodyLeavesTheLossToTheDirector(t *testing.T) {
	r := oneGame(t)
	for range 3 {
		r.reportInProse("Failure", "You have reached a limit for sending mail.")
		r.pass(time.Hour)
	}
	r.wantMails(tourney.KindDirector, 1)
	r.wantProblem("a report that names nobody")
	r.wantDeadline(7 * day)
	r.pass(8 * day)
	r.wantPlaying(0)
	r.wantMatter("not been forfeited. A report that names nobody")
}

func TestAReportOnOtherMailSavesNobody(t *testing.T) {
	r := oneGame(t)
	r.reportInProse("Failure", "Your mail to stranger@example.com was not delivered.")
	r.reportInProse("Failure", "Your mail to "+r.prompt().To+" failed.\n\nMessage-ID: <own@example.org>\n")
	r.pass(2 * day)
	r.wantMails(tourney.KindDirector, 0)
	r.reportInProse("Failure", "Long after the prompt, a mail has failed.")
	r.runOnce()
	r.wantAllWell()
	r.pass(5*day + 2*time.Hour)
	r.wantWhiteForfeited()
}

func TestAReportThatOvertakesTheRecordOfItsMailStillCounts(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.runOnce()
	r.begin(chessEvent(), 2)
	r.reportInProse("Failure", "You have reached a limit for sending mail.")
	fetching := make(chan struct{})
	r.daemon.reading.in = announcingInbox{r.daemon.reading.in, sync.OnceFunc(func() { close(fetching) })}
	var polling sync.WaitGroup
	poll := sync.OnceFunc(func() {
		polling.Go(func() { _, _ = r.daemon.poll(context.Background()) })
		<-fetching
	})
	r.deliver = func(mailclient.Mail) { poll() }
	_, _, err := r.daemon.sendBatch(t.Context())
	r.must(err)
	polling.Wait()
	r.wantProblem("a report that names nobody")
}

type announcingInbox struct {
	inbox
	fetched func()
}

func (in announcingInbox) Fetch(ctx context.Context, entries []mailer.Entry, head int64) ([]mailer.Fetched, error) {
	defer in.fetched()
	return in.inbox.Fetch(ctx, entries, head)
}

func TestAReportThatAFilterHasFiledAwayPreventsAForfeit(t *testing.T) {
	r := oneGame(t)
	r.arrive(archiveFolder, "mailer-daemon@example.net", "Undelivered", bounceOf(r.prompt()))
	r.pass(8 * day)
	r.wantPlaying(0)
	r.wantMatter("bounced")
}

func TestAMoveThatItsProviderMarksAsAutomaticPreventsAForfeit(t *testing.T) {
	for _, header := range []string{"Precedence: bulk", "List-Unsubscribe: <a:b>", "Auto-Submitted: auto-generated"} {
		t.Run(header, func(t *testing.T) {
			r := oneGame(t)
			move := r.prompt().Reply("e4")
			move.Headers = []string{header}
			r.receive(inboxFolder, move)
			r.pass(8 * day)
			r.wantPlaying(0)
			r.wantMatter("marked as automatic")
		})
	}
}

func TestAMailboxWithNoRoomForAReplyTakesNoProbe(t *testing.T) {
	r := oneGame(t)
	room := len(r.prompt().Raw) * 3 / 2 // a reply may quote all of it
	r.deliver = func(m mailclient.Mail) {
		if m.To == clubAddress && len(m.Raw) <= room {
			r.arrive(inboxFolder, m.From, m.Subject, m.Raw)
		}
	}
	r.pass(8 * day)
	r.wantPlaying(0)
	r.wantProblem("mailbox")
}

func TestAReportCountsThoughAFullDiskHeldUpTheRecordOfItsMail(t *testing.T) {
	r := oneGame(t)
	r.do(tourney.EnterTurn{Game: 1, Turn: "e4"})
	r.fail(beforeCommit, errDiskFull)
	r.pass(time.Hour)
	r.bounce(r.last(tourney.KindReceipt))
	r.clearFaults()
	r.runOnce()
	if r.alertsSaying("mailbox full") != 1 {
		t.Error("the director was not told of the returned mail")
	}
}
