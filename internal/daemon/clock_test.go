package daemon

import (
	"slices"
	"testing"
	"time"

	"chesspost/internal/mailclient"
	"chesspost/mailer"
	"chesspost/tourney"
)

func onExpiry(policy tourney.ExpiryPolicy) func(*tourney.Settings) {
	return func(s *tourney.Settings) { s.OnExpiry = policy }
}

func TestClockStartsWhenTheServerAcceptsThePrompt(t *testing.T) {
	r := oneGame(t)
	r.fail(smtpDial, failure(mailer.Network))
	r.daemon.closeConns()
	r.answer(r.prompt(), "e4")
	r.pass(9 * day)
	if g := r.game(); !g.Deadline.IsZero() {
		t.Fatalf("the deadline is %v before the prompt has been sent", g.Deadline)
	}
	r.clearFaults()
	r.runOnce()
	r.pass(day)
	r.wantDeadline(16 * day)
}

func TestSilentPlayerIsRemindedAndThenLosesWithEvidence(t *testing.T) {
	r := oneGame(t, func(s *tourney.Settings) { s.RemindBefore = []time.Duration{day, 8 * day, 3 * day} })
	for reminders, wait := range []time.Duration{4 * day, 2 * day} {
		r.pass(wait - time.Second)
		r.wantMails(tourney.KindReminder, reminders)
		r.pass(time.Second)
		r.wantMails(tourney.KindReminder, reminders+1)
	}
	r.pass(day)
	r.wantPlaying(0)
	r.pass(time.Second)
	r.wantWhiteForfeited()
	r.wantMails(tourney.KindReminder, 2)
	r.wantMails(tourney.KindResult, 2)
	for _, date := range []string{"1 March", "5 March", "7 March", "8 March"} {
		r.wantSaid(tourney.KindResult, date)
	}
}

func TestMoveCountsByItsArrivalAlone(t *testing.T) {
	for name, tt := range map[string]struct {
		late   time.Duration
		folder string
	}{
		"at the last second": {0, inboxFolder}, "in Junk": {0, junkFolder}, "filed away": {0, archiveFolder},
		"a second late": {time.Second, inboxFolder},
	} {
		t.Run(name, func(t *testing.T) {
			r := oneGame(t)
			r.pass(7 * day)
			r.time = r.time.Add(tt.late)
			r.receive(tt.folder, r.prompt().Reply("e4"))
			r.pass(time.Hour)
			if tt.late == 0 {
				r.wantPlaying(1)
				return
			}
			r.wantWhiteForfeited()
			r.wantSaid(tourney.KindRefusal, "your time ran out")
		})
	}
}

func TestTurnThatNeedsConfirmingCountsFromItsFirstMail(t *testing.T) {
	r := oneGame(t)
	r.answer(r.prompt(), "e5") // spends the grace
	r.pass(7 * day)
	draft := r.prompt().Reply("e4")
	draft.From = "elsewhere@example.com"
	r.receive(inboxFolder, draft)
	r.runOnce()
	r.time = r.time.Add(time.Minute)
	r.answer(r.last(tourney.KindConfirm), "yes")
	r.wantPlaying(1)
}

func TestOnlyTheFirstRefusalLeavesASeventh(t *testing.T) {
	r := oneGame(t)
	r.pass(7*day - time.Hour)
	r.answer(r.prompt(), "e5")
	r.wantDeadline(8*day - time.Hour)
	r.pass(23 * time.Hour)
	r.answer(r.prompt(), "e6")
	r.wantMails(tourney.KindRefusal, 2)
	r.wantDeadline(8*day - time.Hour)
	r.pass(2 * time.Hour)
	r.wantWhiteForfeited()
}

func TestEarlyRefusalDoesNotRestartTheClock(t *testing.T) {
	r := oneGame(t)
	r.pass(2 * day)
	r.answer(r.prompt(), "e5")
	r.wantDeadline(7 * day)
}

func TestGraceRunsFromWhenTheRefusalIsSent(t *testing.T) {
	r := oneGame(t)
	r.pass(7 * day)
	r.refuse = func(mailclient.Mail) error { return failure(mailer.Temporary) }
	r.answer(r.prompt(), "e5")
	r.pass(2*day - time.Hour)
	r.wantPlaying(0)
	r.clearFaults()
	r.pass(time.Hour)
	r.wantDeadline(10 * day)
}

func TestDowntimeIsGivenBack(t *testing.T) {
	for name, outage := range map[string]func(*rig){
		"no daemon": func(r *rig) { r.stayDown(10 * day) },
		"IMAP down": func(r *rig) { r.failFor(imapCommand, failure(mailer.Network), 10*day) },
		"disk full": func(r *rig) { r.failFor(beforeCommit, errDiskFull, 10*day) },
		"suspended": func(r *rig) { r.time = r.time.Add(10 * day); r.runOnce() },
	} {
		t.Run(name, func(t *testing.T) {
			r := oneGame(t)
			r.pass(2 * day)
			outage(r)
			r.wantDeadline(17 * day)
			r.wantMails(tourney.KindReminder, 0)
			r.pass(5*day + time.Hour)
			r.wantWhiteForfeited()
		})
	}
}

func (r *rig) failFor(at step, err error, d time.Duration) {
	r.fail(at, err)
	r.pass(d)
	r.clearFaults()
	r.runOnce()
}

func TestDowntimeAfterTheDeadlineSavesNobody(t *testing.T) {
	r := oneGame(t)
	r.pass(7 * day)
	r.stayDown(day)
	r.wantWhiteForfeited()
}

func TestLeavePauseAndOutageThatOverlapCountOnce(t *testing.T) {
	r := oneGame(t)
	r.do(tourney.GrantLeave{Player: r.game().White.Person, From: "2027-03-03", To: "2027-03-05"})
	r.pass(2*day + 15*time.Hour) // to the start of 4 March
	r.do(tourney.Ruling{Game: 1, Action: tourney.Pause})
	r.pass(day)
	r.stayDown(3 * day)
	r.do(tourney.Ruling{Game: 1, Action: tourney.Resume})
	r.runOnce()
	r.wantDeadline(12 * day) // 3 to 7 March stood still
}

func TestReserveIsDrawnOnOnce(t *testing.T) {
	r := oneGame(t, func(s *tourney.Settings) { s.Reserve = 3 * day })
	r.pass(9 * day)
	r.wantSaid(tourney.KindReminder, "drawing on your reserve")
	r.answer(r.prompt(), "e4")
	r.answer(r.prompt(), "e5")
	r.pass(8 * day)
	r.wantPlaying(2)
	r.pass(time.Hour)
	r.wantWhiteForfeited()
}

func TestUnderClaimTheEarlierOfClaimAndLateTurnStands(t *testing.T) {
	for name, turnFirst := range map[string]bool{"turn first": true, "claim first": false} {
		t.Run(name, func(t *testing.T) {
			r := oneGame(t, onExpiry(tourney.ExpiryByClaim))
			r.pass(9 * day)
			r.wantPlaying(0)
			drafts := []mailclient.Draft{r.last(tourney.KindInfo).Reply("claim"), r.prompt().Reply("e4")}
			folders := []string{junkFolder, inboxFolder}
			if turnFirst {
				slices.Reverse(drafts)
				folders[0] = archiveFolder
			}
			for i, draft := range drafts {
				r.time = r.time.Add(time.Minute)
				r.receive(folders[i], draft)
			}
			if r.pass(time.Minute); turnFirst {
				r.wantPlaying(1)
			} else {
				r.wantWhiteForfeited()
			}
		})
	}
}

func TestUnclaimedGameGoesToTheDirector(t *testing.T) {
	r := oneGame(t, onExpiry(tourney.ExpiryByClaim))
	r.pass(14*day - time.Hour)
	r.wantMatter("")
	r.pass(time.Hour)
	r.wantMatter("has not claimed")
	r.wantMails(tourney.KindDirector, 1)
}

func TestUnderDirectorALateTurnIsPlayedUntilTheRuling(t *testing.T) {
	r := oneGame(t, onExpiry(tourney.ExpiryByDirector))
	r.pass(9 * day)
	r.wantMatter("ran out")
	r.wantMails(tourney.KindDirector, 1)
	r.answer(r.prompt(), "e4")
	r.wantPlaying(1)
	r.wantMatter("")
}

func TestNobodyLosesWhileTheMailboxDoesNotReceive(t *testing.T) {
	r := oneGame(t)
	r.pass(day)
	r.answer(r.prompt(), "help")
	r.notReceiving = true
	r.pass(10*day - time.Hour)
	r.wantPlaying(0)
	r.wantProblem("has not arrived")
	r.wantSaid(tourney.KindDirector, "has not arrived")
	r.notReceiving = false
	r.pass(time.Hour)
	r.wantProblem("")
	r.wantDeadline(17 * day)
}

func TestProbeThatCannotBeSentGivesTheSilenceBack(t *testing.T) {
	for name, refuse := range map[string]func(*rig){
		"server down":  func(r *rig) { r.daemon.closeConns(); r.fail(smtpDial, failure(mailer.Network)) },
		"mailbox full": func(r *rig) { r.refuse = refusing(clubAddress, mailer.Rejected) },
	} {
		t.Run(name, func(t *testing.T) {
			r := oneGame(t, func(s *tourney.Settings) { s.RemindBefore = nil })
			refuse(r)
			r.pass(7*day + time.Hour)
			r.clearFaults()
			r.pass(7 * day)
			r.wantPlaying(0)
			r.pass(2 * time.Hour)
			r.wantWhiteForfeited()
		})
	}
}

func TestFilterThatTakesEveryProbeGivesNobodyUnlimitedTime(t *testing.T) {
	r := oneGame(t)
	r.deliver = func(mailclient.Mail) {}
	for range 2 {
		r.wantPlaying(0)
		r.pass(8 * day)
		r.receive(inboxFolder, mailclient.Draft{From: "someone@example.com", To: clubAddress, Text: "help"})
		r.runOnce()
	}
	r.wantMatter("did not arrive in time")
}

func TestThreePlayersSilentTogetherAreHeld(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.begin(chessEvent(), 3)
	r.pass(8 * day)
	if s := r.status(); s.Playing != 3 || len(s.Matters) != 3 {
		t.Fatalf("%d games are playing and %d are held, want all three", s.Playing, len(s.Matters))
	}
	r.wantMails(tourney.KindDirector, 1)
}

func TestSilentPlayersLoseWhileOthersWrite(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.begin(chessEvent(), 3)
	r.pass(6 * day)
	r.answer(r.prompt(), "e4")
	r.pass(2 * day)
	if s := r.status(); s.Playing != 1 || len(s.Matters) != 0 {
		t.Fatalf("%d games are playing and %d are held, want one and none", s.Playing, len(s.Matters))
	}
}

func TestFullAllowanceWhateverOurClockSays(t *testing.T) {
	for _, skew := range []time.Duration{-400 * day, -3 * day, 3 * day, 400 * day} {
		for _, folder := range []string{inboxFolder, archiveFolder} {
			t.Run(skew.String()+" "+folder, func(t *testing.T) {
				r := oneGame(t)
				r.skew = skew
				r.runOnce()
				r.do(tourney.EnterTurn{Game: 1, Turn: "e4"})
				r.runOnce()
				r.pass(7 * day)
				r.receive(folder, r.prompt().Reply("e5"))
				r.pass(time.Hour)
				r.wantPlaying(2)
			})
		}
	}
}

func TestClockThatWasYearsAheadStallsNoGame(t *testing.T) {
	for name, meanwhile := range map[string]func(*rig){
		"prompted": func(r *rig) { r.runOnce() },
		"prompted without IMAP": func(r *rig) {
			r.fail(imapCommand, failure(mailer.Network))
			r.runOnce()
			r.clearFaults()
		},
		"prompt rejected": func(r *rig) {
			r.refuse = func(mailclient.Mail) error { return failure(mailer.Rejected) }
			r.runOnce()
			r.clearFaults()
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := oneGame(t)
			r.skew = 4000 * day
			r.do(tourney.EnterTurn{Game: 1, Turn: "e4"})
			meanwhile(r)
			r.skew = 0
			r.pass(8 * day)
			if s := r.status(); s.Playing > 0 {
				r.wantMatter("for a whole allowance")
			}
		})
	}
}

func TestPromptSentWhileTheClockWasBehindCostsNoTime(t *testing.T) {
	r := oneGame(t)
	r.fail(imapCommand, failure(mailer.Network))
	r.skew = -30 * day
	r.do(tourney.EnterTurn{Game: 1, Turn: "e4"})
	r.runOnce()
	r.clearFaults()
	r.skew = 0
	r.pass(7 * day)
	r.wantPlaying(1)
}

func TestOfTwoCopiesOfAMoveTheEarlierCounts(t *testing.T) {
	r := oneGame(t)
	r.pass(7 * day)
	move := r.receive(archiveFolder, r.prompt().Reply("e4"))
	r.time = r.time.Add(time.Minute)
	r.arrive(inboxFolder, move.from, move.subject, move.raw)
	r.pass(time.Hour)
	r.wantPlaying(1)
}

func TestALetterPreventsAForfeitAfterOurClockHasJumpedBack(t *testing.T) {
	r := oneGame(t)
	r.skew = 30 * day
	r.runOnce()
	r.answer(r.prompt(), "e4")
	r.pass(time.Hour)
	r.answer(r.prompt(), "My husband is in hospital and I cannot play for a while")
	r.pass(time.Hour)
	r.skew = 0
	r.pass(9 * day)
	r.wantPlaying(1)
	r.wantMatter("They wrote")
}

func TestAProbeThatComesInTheSameSecondAsOtherMailCounts(t *testing.T) {
	r := oneGame(t)
	deliver, stranger := r.deliver, mailclient.Draft{From: "noreply@example.com", To: clubAddress}
	r.deliver = func(mailclient.Mail) {}
	r.pass(2 * day)
	r.deliver = deliver
	for range 8 {
		r.time = r.time.Add(time.Hour)
		stranger.Text = r.time.String()
		r.receive(inboxFolder, stranger)
		r.runOnce()
	}
	r.wantMails(tourney.KindPrompt, 2)
}
