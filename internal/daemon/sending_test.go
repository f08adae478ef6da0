package daemon

import (
	"slices"
	"testing"
	"time"

	"chesspost/internal/mailclient"
	"chesspost/mailer"
	"chesspost/tourney"
)

func refusing(address string, kind mailer.FailureKind) func(mailclient.Mail) error {
	return func(m mailclient.Mail) error {
		if m.To == address {
			return failure(kind)
		}
		return nil
	}
}

func TestAMailThatFailsAfterAnEarlierBounceShowsInTheStatus(t *testing.T) {
	r := oneGame(t)
	r.bounce(r.prompt())
	r.answer(r.prompt(), "board")
	r.pass(5 * day)
	r.bounce(r.last(tourney.KindReminder))
	r.runOnce()
	r.wantProblem("Game 1")
}

func TestBouncedPromptIsSentDailyUntilTheDirectorRules(t *testing.T) {
	r := oneGame(t)
	r.bounce(r.prompt())
	r.runOnce()
	r.wantSaid(tourney.KindDirector, "mailbox full")
	r.pass(7*day - time.Hour)
	r.wantMails(tourney.KindPrompt, 7)
	r.wantMatter("Check the address")
	r.pass(9 * day)
	r.wantPlaying(0)
	r.wantMails(tourney.KindPrompt, 7)
	r.wantMatter("for a whole allowance")
	r.wantMails(tourney.KindDirector, 2)
}

func TestAnyMailFromABouncingPlayerStartsTheClock(t *testing.T) {
	r := oneGame(t)
	r.pass(day)
	r.bounce(r.prompt())
	r.pass(2 * day)
	r.answer(r.prompt(), "help")
	r.wantDeadline(10 * day)
	r.wantMatter("")
}

func TestForgedBouncesCannotBuyUnlimitedTime(t *testing.T) {
	r := oneGame(t)
	for range 3 {
		r.pass(7*day - 2*time.Hour)
		prompt := r.prompt()
		r.bounce(prompt)
		r.pass(time.Hour)
		r.answer(prompt, "help")
	}
	if r.pass(day); r.game().Status == tourney.Playing {
		r.wantMatter("came back undelivered")
	}
}

func TestBounceThatNamesNoPromptOfOursStopsNothing(t *testing.T) {
	r := oneGame(t)
	forged := r.prompt()
	forged.MessageID = tokenForm.ReplaceAllString(forged.MessageID, ".1.0.0.aaaaa.aaaaaaaaaaaaaaaa@")
	r.bounce(forged)
	forged.MessageID = "unknown@example.org"
	r.bounce(forged)
	r.pass(7*day + time.Hour)
	r.wantWhiteForfeited()
}

func TestOneBadRecipientHoldsUpNobody(t *testing.T) {
	for _, kind := range []mailer.FailureKind{mailer.Temporary, mailer.Rejected} {
		t.Run(kind.String(), func(t *testing.T) {
			r := oneGame(t)
			r.refuse = refusing(r.prompt().To, kind)
			r.answer(r.prompt(), "e4")
			r.wantMails(tourney.KindPrompt, 2)
			r.clearFaults()
			if r.pass(time.Hour); kind == mailer.Rejected {
				r.wantMails(tourney.KindReceipt, 0)
				r.wantProblem("refused 1 mail for good")
				r.wantSaid(tourney.KindDirector, "could not be delivered")
				r.do(tourney.RetryMail{})
				r.runOnce()
			}
			r.wantMails(tourney.KindReceipt, 1)
			r.wantProblem("")
		})
	}
}

func TestQuotaIsWaitedOutAndGivenBack(t *testing.T) {
	r := oneGame(t)
	r.fail(beforeSend, failure(mailer.Quota))
	r.answer(r.prompt(), "board")
	r.pass(6 * day)
	r.wantMatter("")
	if unsent := r.outbox(); len(unsent) == 0 || unsent[0].Failed || len(r.status().Problems) == 0 {
		t.Fatalf("the outbox is %+v with the problems %q, want mail waiting and a problem", unsent, r.status().Problems)
	}
	r.clearFaults()
	r.runOnce()
	r.runOnce()
	r.wantProblem("")
	r.wantDeadline(13 * day)
}

func TestCrashAroundASendRepeatsOnlyThatMessageID(t *testing.T) {
	r := oneGame(t)
	r.fail(afterSend, errKilled)
	r.answer(r.prompt(), "e4")
	r.clearFaults()
	r.stayDown(time.Minute)
	if receipts := r.mails(tourney.KindReceipt); len(receipts) != 2 || receipts[0].MessageID != receipts[1].MessageID {
		t.Fatalf("%d receipts were sent, want two with one Message-ID", len(receipts))
	}
	r.wantPlaying(1)
}

func TestFullDiskRepeatsNoMail(t *testing.T) {
	r := oneGame(t)
	r.do(tourney.EnterTurn{Game: 1, Turn: "e4"})
	r.failFor(beforeCommit, errDiskFull, day)
	r.wantMails(tourney.KindPrompt, 2)
	r.wantDeadline(8 * day)
}

func TestPromptThatTheGameHasMovedPastIsDropped(t *testing.T) {
	r := oneGame(t)
	r.do(tourney.EnterTurn{Game: 1, Turn: "e4"})
	r.do(tourney.EnterTurn{Game: 1, Turn: "e5"})
	r.runOnce()
	if r.wantMails(tourney.KindPrompt, 2); r.prompt().Turn != 3 {
		t.Errorf("the second prompt is for turn %d, want 3", r.prompt().Turn)
	}
}

func TestDailyCapSendsPromptsFirst(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.cfg.DailyCap = 4
	r.begin(chessEvent(), 3)
	r.pass(day)
	if r.wantMails(tourney.KindPrompt, 3); len(r.sent) != 5 || r.sent[4].To != clubAddress {
		t.Fatalf("%d mails were sent in a day, want 4 and a probe", len(r.sent))
	}
	r.wantProblem("The daily cap of 4 mails is holding mail until 2 March 2027, 10:02")
	r.pass(2 * time.Hour)
	if unsent := r.outbox(); len(unsent) > 0 {
		t.Errorf("%d mails are still unsent on the next day", len(unsent))
	}
	r.wantDeadline(7*day + time.Hour)
}

func TestDirectorGetsADigestOnlyWhileThereIsPlay(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.cfg.DigestEvery = 3 * day
	r.restart()
	r.begin(chessEvent(), 2)
	r.runOnce()
	r.pass(3 * day)
	r.wantMails(tourney.KindDirector, 1)
	r.wantSaid(tourney.KindDirector, "Game 1")
	r.pass(6 * day) // the game is forfeited, and one more digest tells of it
	mails := len(r.mails(tourney.KindDirector))
	r.pass(9 * day)
	r.wantMails(tourney.KindDirector, mails)
}

func TestLastingTroubleIsShownAndMailedOnce(t *testing.T) {
	r := oneGame(t)
	r.wantProblem("")
	r.fail(imapCommand, failure(mailer.Login))
	r.pass(day)
	r.wantProblem("app password")
	r.wantMails(tourney.KindDirector, 1)
	r.clearFaults()
	r.runOnce()
	r.wantProblem("")
	r.time = r.time.Add(day)
	r.wantProblem("has not been read for")
}

func TestALoneMailIsKeptWhileNothingShowsThatTheAccountMaySend(t *testing.T) {
	r := oneGame(t)
	r.refuse = refusing(r.prompt().To, mailer.Refused) // mail within our own domain goes, and proves nothing
	r.answer(r.prompt(), "help")
	r.pass(10 * day)
	if slices.ContainsFunc(r.outbox(), func(u tourney.Unsent) bool { return u.Failed }) {
		t.Errorf("mail was given up: %+v", r.outbox())
	}
}

func TestOneDroppedLineDoesNotMakeALaterLimitTheRecipientsFault(t *testing.T) {
	var r refusals
	at, ann := firstMoment, "ann@example.net"
	r.judge(ann, &mailer.Failure{Kind: mailer.Network}, at)
	r.accepted("bob@example.net")
	if !r.concernsOnly(ann) {
		t.Fatal("mail to another was accepted, and proved nothing")
	}
	if fate := r.judge(ann, &mailer.Failure{Kind: mailer.Refused}, at); fate == tourney.Refused || r.concernsOnly(ann) {
		t.Errorf("the fate is %v, and the refusal is laid to the recipient", fate)
	}
}
