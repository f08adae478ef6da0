package daemon

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"chesspost/internal/mailclient"
	"chesspost/mailer"
	"chesspost/tourney"
)

// refusingAt has the SMTP server give a reply at one stage, for the recipients whose address ends in a suffix.
func refusingAt(stage, suffix, reply string) func(verb, to string) string {
	return func(verb, to string) string {
		if verb == stage && strings.HasSuffix(to, suffix) {
			return reply
		}
		return ""
	}
}

var accountRefusals = map[string]func(verb, to string) string{
	"GMX": refusingAt("RCPT", "",
		"550-Requested action not taken: mailbox unavailable\r\n550 Failure sending mail. Try again later"),
	"IONOS": refusingAt("RCPT", "",
		"450-Requested mail action not taken: mailbox unavailable\r\n450 Mail send limit exceeded."),
	"Yahoo":         refusingAt(".", "", "550 Request failed; Mailbox unavailable"),
	"Zoho":          refusingAt("RCPT", "@example.net", "550 5.4.6 Unusual sending activity detected"),
	"Gmail's quota": refusingAt("DATA", "", "550 5.4.5 Daily user sending quota exceeded"),
	"Gmail's login": refusingAt("AUTH", "", "454 4.7.0 Too many login attempts"),
	"Microsoft": refusingAt(".", "",
		"554 5.2.0 STOREDRV.Submission.Exception:OutboundSpamException; RefuseQuota"),
	"Microsoft's recipients": refusingAt("RCPT", "", "550 5.1.90 Your message can't be sent"),
	"at EHLO":                refusingAt("EHLO", "", "554 Nein"),
	"at MAIL, for now":       refusingAt("MAIL", "", "451 Nein"),
	"at MAIL, for good":      refusingAt("MAIL", "", "552 Nein"),
	"at DATA":                refusingAt("DATA", "", "452 4.2.2 Nein"),
	"by hanging up":          refusingAt("RCPT", "", hangUp),
}

func TestAThrottledAccountKeepsEveryMailAndGivesTheTimeBack(t *testing.T) {
	for name, refusal := range accountRefusals {
		t.Run(name, func(t *testing.T) {
			r := newScriptedRig(t, 3)
			r.runOnce()
			r.daemon.closeConns()
			r.smtp = refusal
			played := r.answer(r.prompt(), "e4")
			r.pass(8 * day)
			r.wantStatusSays("ending mail has been failing")
			if failed := r.status().Failed; failed > 0 || r.alertsSaying("could not be delivered") > 0 {
				t.Fatalf("%d mails were given up, or a player was blamed", failed)
			}
			r.behave()
			r.pass(2 * time.Hour)
			if receipt := r.last(tourney.KindReceipt); receipt.To != played.from || len(r.outbox()) > 0 {
				t.Fatalf("the receipt went to %s, and %+v still wait", receipt.To, r.outbox())
			}
			r.wantAllWell()
			for _, g := range r.games() {
				if left := g.Deadline.Sub(r.now()); g.Status != tourney.Playing || left < 7*day-3*time.Hour {
					t.Errorf("game %s is %s with %v left, want its whole allowance", g.ID, g.Status, left)
				}
			}
		})
	}
}

func TestARefusalOfTheOnlyMailCostsItsPlayerNothing(t *testing.T) {
	for name, refusal := range accountRefusals {
		t.Run(name, func(t *testing.T) {
			r := scriptedGame(t)
			r.pass(4*day - time.Hour)
			r.daemon.closeConns()
			r.smtp = refusal
			r.pass(time.Hour) // the reminder falls due
			if len(r.status().Problems) == 0 {
				t.Fatal("the status says that all is well")
			}
			r.pass(4 * day)
			r.wantPlaying(0)
			r.behave()
			r.pass(2 * time.Hour)
			r.wantMails(tourney.KindReminder, 1)
			if left := r.game().Deadline.Sub(r.now()); left < 3*day-3*time.Hour {
				t.Errorf("%v is left, want the three days that the reminder was to leave", left)
			}
		})
	}
}

func TestOneRecipientsTroubleStopsOnlyTheirClocks(t *testing.T) {
	const ann = "ann@example.net"
	for name, refusal := range map[string]func(verb, to string) string{
		"450":        refusingAt("RCPT", ann, "450 4.7.1 Sending limit exceeded, try again in 10 minutes"),
		"550":        refusingAt(".", ann, "550 Nein"),
		"421":        refusingAt("RCPT", ann, "421 Nein"+hangUp),
		"hanging up": refusingAt(".", ann, hangUp),
	} {
		t.Run(name, func(t *testing.T) {
			r := newScriptedRig(t, 3)
			r.smtp = refusal
			r.runOnce()
			r.pass(4 * day)
			r.wantStatusSays("will be tried again")
			if r.alertsSaying(ann) != 1 {
				t.Errorf("%d alerts name %s, want 1", r.alertsSaying(ann), ann)
			}
			r.pass(3*day + 3*time.Hour)
			for _, g := range r.games() {
				if lost, reached := g.Reason == tourney.ByTime, g.Seat(g.ToMove).ID != "ann"; lost != reached {
					t.Errorf("%s is to move in game %s, which is %s", g.Seat(g.ToMove).ID, g.ID, g.Status)
				}
			}
		})
	}
}

func TestTwoDeadAddressesDoNotKeepTheAccountThrottled(t *testing.T) {
	r := newScriptedRig(t, 4)
	r.smtp = func(verb, to string) string {
		return refusingAt("RCPT", "ann@example.net", "550 Nein")(verb, to) +
			refusingAt("RCPT", "bob@example.net", "450 Nein")(verb, to)
	}
	r.runOnce()
	r.pass(2 * day)
	for _, g := range r.games() {
		if mover := g.Seat(g.ToMove).ID; mover > "bob" && !g.Deadline.Before(firstMoment.Add(7*day+3*time.Hour)) {
			t.Errorf("the deadline of %s has moved to %v", mover, g.Deadline)
		}
	}
	if prompts := len(r.mails(tourney.KindPrompt)); prompts < 2 {
		t.Errorf("%d prompts were sent", prompts)
	}
}

func TestABadAddressIsGivenUpAtOnce(t *testing.T) {
	r := scriptedGame(t)
	r.smtp = refusingAt("RCPT", r.prompt().To, "550 5.1.1 No such user")
	r.pass(4 * day)
	if r.status().Failed != 1 {
		t.Fatalf("the outbox is %+v, want the reminder refused for good", r.outbox())
	}
	r.pass(4 * day)
	r.wantPlaying(0)
	r.wantMatter("forfeited. Our reminder to them was refused")
}

func TestAThrottledAccountIsTriedWithFewMails(t *testing.T) {
	r, tries := newScriptedRig(t, 4), 0
	r.smtp = func(verb, to string) string {
		if verb == "RCPT" {
			tries++
		}
		return accountRefusals["GMX"](verb, to)
	}
	for round := 1; round <= 3; round++ {
		if _, _, err := r.daemon.sendBatch(t.Context()); err == nil || tries > round*mostRefusals {
			t.Fatalf("round %d ended with %v after %d tries in all", round, err, tries)
		}
	}
}

func TestARequestToBackOffIsPassedToTheLoops(t *testing.T) {
	r := scriptedGame(t)
	r.smtp = refusingAt("MAIL", "", "421 4.7.0 Slow down. Try again in 20 minutes")
	r.receive(inboxFolder, r.prompt().Reply("e4"))
	_, err := r.daemon.poll(t.Context())
	r.must(err)
	if _, _, err := r.daemon.sendBatch(t.Context()); waitAskedBy(err) != 20*time.Minute {
		t.Errorf("sending failed with %v, and is to wait %v", err, waitAskedBy(err))
	}
	commands := 0
	r.imap = func(string, string) string {
		commands++
		return "TAG BAD Request is throttled. Suggested Backoff Time: 299961 milliseconds\r\n* BYE" + hangUp
	}
	if _, err := r.daemon.poll(t.Context()); waitAskedBy(err) != 299961*time.Millisecond || commands != 1 {
		t.Errorf("the poll failed with %v after %d commands, and is to wait %v", err, commands, waitAskedBy(err))
	}
}

func TestNoRequestCutsShortAWaitThatTheServerAskedFor(t *testing.T) {
	d := newRig(t).daemon
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	d.Wake()
	if d.pause(ctx, &mailer.Failure{RetryAfter: time.Hour}, 1, d.retrySending); ctx.Err() == nil {
		t.Error("the wait ended early")
	}
	if busy := (&mailer.Failure{Busy: true}); d.backoff(busy, 1) < d.cfg.PollEvery {
		t.Errorf("a busy server is tried again after %v", d.backoff(busy, 1))
	}
}

func TestSendingKeepsToItsPace(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.cfg.MailsPerMinute = 2
	r.begin(chessEvent(), 3)
	r.runOnce()
	for _, want := range []int{2, 2, 4, 4, 6} {
		if len(r.sent) != want {
			t.Fatalf("%d mails had gone after %v, want %d", len(r.sent), r.time.Sub(firstMoment), want)
		}
		r.pass(30 * time.Second)
	}
}

// reportOn writes a report on one of our mails. A status of "-" leaves out the status part.
func (r *rig) reportOn(m mailclient.Mail, header, prose, status string) {
	raw := "From: mailer-daemon@example.com\nTo: " + clubAddress + "\nSubject: About your mail\n" + header +
		"Date: " + r.time.Format(time.RFC1123Z) + "\nIn-Reply-To: <" + m.MessageID + ">\n"
	if status == "-" {
		raw += "\n" + prose + "\n"
	} else {
		raw += "Content-Type: multipart/report; report-type=delivery-status; boundary=part\n\n--part\n\n" + prose +
			"\n--part\nContent-Type: message/delivery-status\n\n" + status + "\n--part--\n"
	}
	r.arrive(inboxFolder, "", "", []byte(strings.ReplaceAll(raw, "\n", "\r\n")))
	r.runOnce()
}

var unexplainedReports = map[string][3]string{
	"Gmail's limit":      {"", "You have reached a limit for sending mail. Your message was not sent.", "-"},
	"Gmail's empty part": {"X-Failed-Recipients: ann@example.net\n", "Your message wasn't delivered.", ""},
	"cPanel": {"X-Failed-Recipients: ann@example.net\n",
		"Domain example.org has exceeded the max emails per hour (100/100 (100%)) allowed. Message discarded.",
		"Action: failed\nFinal-Recipient: rfc822;ann@example.net\nStatus: 5.0.0\n"},
	"Microsoft 365": {"", "Delivery has failed.",
		"Action: failed\nStatus: 5.7.236\nDiagnostic-Code: smtp;550 5.7.236 Your message can't be sent\n"},
}

func TestAPromptReturnedWithoutCauseGoesAgainAndBlamesNobody(t *testing.T) {
	for name, report := range unexplainedReports {
		t.Run(name, func(t *testing.T) {
			r := oneGame(t)
			r.reportOn(r.prompt(), report[0], report[1], report[2])
			r.wantMatter("perhaps because of a limit on our own account")
			r.wantMails(tourney.KindDirector, 1)
			r.wantSaid(tourney.KindDirector, "Our own account may have reached a limit")
			r.pass(day)
			r.wantMails(tourney.KindPrompt, 2)
			r.wantDeadline(8 * day)
			r.wantProblem("came back undelivered") // so may this copy
			r.pass(time.Hour)
			r.wantAllWell()
			r.pass(8 * day)
			r.wantPlaying(0)
			r.wantMatter("came back undelivered")
		})
	}
}

func TestAPromptThatAlwaysComesBackReachesTheDirector(t *testing.T) {
	r, report := oneGame(t), unexplainedReports["Gmail's empty part"]
	for range 8 {
		r.reportOn(r.prompt(), report[0], report[1], report[2])
		r.pass(day)
	}
	r.wantPlaying(0)
	r.wantMatter("for a whole allowance")
}

func TestAReturnedReceiptGoesAgainAFewTimes(t *testing.T) {
	r, report := oneGame(t), unexplainedReports["Gmail's limit"]
	r.answer(r.prompt(), "e4")
	for copies := 1; copies <= 5; copies++ {
		r.wantMails(tourney.KindReceipt, copies)
		r.reportOn(r.last(tourney.KindReceipt), report[0], report[1], report[2])
		if r.wantMails(tourney.KindReceipt, copies); copies < 5 {
			r.wantStatusSays("will be tried again")
			r.pass(2 * day)
		}
	}
	if slices.ContainsFunc(r.outbox(), func(u tourney.Unsent) bool { return u.Kind == tourney.KindReceipt }) {
		t.Error("the receipt is to go a sixth time")
	}
}

const delayed = "Action: delayed\nStatus: 4.2.2\n"

func TestADelayedPromptStopsTheClockAndAlarmsNobody(t *testing.T) {
	r := oneGame(t)
	r.pass(day)
	r.reportOn(r.prompt(), "", "Gmail will retry for 47 more hours.", delayed)
	r.wantMatter("is delayed, and may yet arrive")
	r.pass(2 * day)
	r.wantMails(tourney.KindDirector, 0)
	r.answer(r.prompt(), "help")
	r.wantDeadline(10 * day)
	r.wantAllWell()
}

func TestAFailureAfterADelayIsToldOnceAndInTheServersWords(t *testing.T) {
	r := oneGame(t)
	r.reportOn(r.prompt(), "", "", delayed)
	r.reportOn(r.prompt(), "", "No.", "Action: failed\nStatus: 5.1.1\nDiagnostic-Code: smtp; 550 5.1.1 unknown\n")
	r.wantMails(tourney.KindDirector, 1)
	if alert := r.last(tourney.KindDirector); !alert.Says("550 5.1.1 unknown") || alert.Says("5.1.1 550") {
		t.Errorf("the alert is:\n%s", alert.Text)
	}
}

func TestNobodyLosesWhoMayHaveMissedAMailOfTheTurn(t *testing.T) {
	for name, miss := range map[string]func(*rig){
		"a refusal bounced": func(r *rig) {
			r.answer(r.prompt(), "e5")
			r.bounce(r.last(tourney.KindRefusal))
		},
		"a reminder was delayed": func(r *rig) {
			r.pass(4 * day)
			r.reportOn(r.last(tourney.KindReminder), "", "", delayed)
		},
		"a reminder was dropped": func(r *rig) {
			r.refuse = refusing(r.prompt().To, mailer.Temporary)
			r.pass(4 * day)
			r.do(tourney.DropMail{Notices: []tourney.NoticeID{r.outbox()[0].ID}})
			r.clearFaults()
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := oneGame(t)
			miss(r)
			r.runOnce()
			r.wantProblem("it is the turn of")
			r.pass(8 * day)
			r.wantPlaying(0)
			r.wantMatter("to them")
		})
	}
}

func TestAReportOnAnEarlierTurnSavesNobody(t *testing.T) {
	r := oneGame(t)
	first := r.prompt()
	r.answer(first, "e4")
	r.answer(r.prompt(), "e5")
	r.reportOn(first, "", "", delayed)
	r.pass(7*day + 2*time.Hour)
	r.wantWhiteForfeited()
}

func TestABackOffDuringTheWaitForMailIsShownAtOnce(t *testing.T) {
	r := scriptedGame(t)
	r.imap = refusingIn("", "NOOP", "TAG BAD Request is throttled. Suggested Backoff Time: 5 milliseconds")
	r.daemon.wakeReading.notify()
	r.daemon.waitForMail(t.Context(), time.Time{})
	r.wantProblem("Request is throttled")
	r.runOnce()
	r.wantAllWell()
}

func TestAProbeThatWasNeverAcceptedDoesNotBlameTheMailbox(t *testing.T) {
	const unsent = "has not accepted a test mail"
	for name, fault := range map[string]struct {
		smtp func(verb, to string) string
		says string
	}{
		"no login": {accountRefusals["Gmail's login"], "Too many login attempts"},
		"refused":  {refusingAt("RCPT", clubAddress, "554 5.7.1 loop"), unsent},
		"for good": {refusingAt("RCPT", clubAddress, "550 5.1.1 unknown"), unsent},
	} {
		t.Run(name, func(t *testing.T) {
			r := scriptedGame(t)
			r.daemon.closeConns()
			r.smtp = fault.smtp
			r.pass(3 * day)
			r.wantStatusSays(fault.says)
			const blame = "may be full"
			if problems := strings.Join(r.status().Problems, " "); strings.Contains(problems, blame) ||
				r.alertsSaying(blame) > 0 {
				t.Errorf("the mailbox is blamed in an alert, or in %q", problems)
			}
		})
	}
}

func TestAProbeThatCannotBeReadDoesNotBlameTheMailbox(t *testing.T) {
	r := oneGame(t)
	r.pass(day - time.Hour)
	r.time = r.time.Add(time.Hour)
	_, err := r.daemon.poll(t.Context()) // queues a probe
	r.must(err)
	r.fail(imapCommand, failure(mailer.Login))
	r.pass(4 * time.Hour)
	if !slices.ContainsFunc(r.sent, func(m mailclient.Mail) bool { return m.To == clubAddress }) {
		t.Fatal("no probe was sent")
	}
	r.wantProblem("Reading the mailbox has been failing")
}
