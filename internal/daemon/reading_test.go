package daemon

import (
	"strings"
	"testing"
	"time"

	"chesspost/internal/mailclient"
	"chesspost/mailer"
	"chesspost/tourney"
)

func TestMailTakesEffectOnce(t *testing.T) {
	for name, again := range map[string]func(*rig, *storedMail){
		"delivered twice": func(r *rig, m *storedMail) {
			r.arrive(inboxFolder, m.from, m.subject, append([]byte("Received: by another route\r\n"), m.raw...))
		},
		"moved to Junk": func(r *rig, m *storedMail) { r.box.move(m, junkFolder) },
		"renumbered":    func(r *rig, _ *storedMail) { r.box.renumber() },
	} {
		t.Run(name, func(t *testing.T) {
			r := oneGame(t)
			m := r.answer(r.prompt(), "e4")
			sent := len(r.sent)
			again(r, m)
			if r.pass(time.Hour); len(r.sent) != sent {
				t.Errorf("the copy caused a %s", r.sent[sent].Kind)
			}
			r.answer(r.prompt(), "e5")
			r.wantPlaying(2)
		})
	}
}

func TestCrashAroundACommitNeitherLosesNorRepeatsAMove(t *testing.T) {
	for _, at := range []step{beforeCommit, afterCommit} {
		t.Run(string(at), func(t *testing.T) {
			r := oneGame(t)
			r.fail(at, errKilled)
			r.answer(r.prompt(), "e4")
			r.clearFaults()
			r.stayDown(30 * day)
			r.wantPlaying(1)
			r.wantMails(tourney.KindReceipt, 1)
			r.wantMails(tourney.KindRefusal, 0)
		})
	}
}

func TestOldMailAtTheFirstRunGetsNoAnswer(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	help := mailclient.Draft{From: "ann@example.net", To: clubAddress, Subject: "Hello", Text: "help"}
	r.receive(inboxFolder, help)
	r.time = r.time.Add(400 * day)
	r.receive(junkFolder, help)
	r.runOnce()
	r.box.renumber()
	if r.pass(time.Hour); len(r.sent) > 0 {
		t.Fatalf("old mail got a %s", r.sent[0].Kind)
	}
	r.receive(inboxFolder, help)
	r.runOnce()
	r.wantMails(tourney.KindInfo, 1)
}

func TestMailWithATokenIsNeverOld(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.begin(chessEvent(), 2)
	beforeFirstRun := r.backUp()
	r.runOnce()
	r.answer(r.prompt(), "e4")
	r.restore(beforeFirstRun)
	r.runOnce()
	r.wantPlaying(1)
}

func TestJunkThatWillNotOpenHoldsUpNoMove(t *testing.T) {
	r := oneGame(t)
	r.fail(openingJunk, failure(mailer.Temporary))
	r.answer(r.prompt(), "e4")
	r.wantPlaying(1)
	r.wantProblem(`The folder "Junk" is set aside`)
}

func TestMailThatTheServerWithholdsIsReported(t *testing.T) {
	r := oneGame(t)
	r.arrive(inboxFolder, "", "", nil)
	r.answer(r.prompt(), "e4")
	r.wantPlaying(1)
	r.wantSaid(tourney.KindDirector, "would not hand it over")
}

func TestMailThatBreaksTheOfficeHoldsOnlyItsOwnGame(t *testing.T) {
	r := oneGame(t)
	r.wrap = func(o office) office {
		return sabotagedOffice{office: o, saboteur: saboteur{mail: func(_ *simulation, m *tourney.Mail, _ bool) bool {
			if strings.HasPrefix(m.Text, "e4") {
				m.Body = []byte("{")
			}
			return true
		}}}
	}
	r.restart()
	r.receive(inboxFolder, r.prompt().Reply("e4"))
	r.answer(r.prompt(), "games")
	r.wantSaid(tourney.KindInfo, "Game 1")
	r.pass(9 * day)
	r.wantPlaying(0)
	r.wantMatter("could not handle a mail")
}
