package daemon

import (
	"testing"
	"time"

	"chesspost/internal/mailclient"
	"chesspost/tourney"
)

// cappedGame has used up its cap with the first prompt, and sends no reminders.
func cappedGame(t *testing.T, within time.Duration) *rig {
	r := oneGame(t, func(s *tourney.Settings) { s.ReplyWithin, s.RemindBefore = within, nil })
	r.cfg.DailyCap = len(r.sent)
	return r
}

// passWithMail has other mail keep coming, so that no probe is needed meanwhile.
func (r *rig) passWithMail(d time.Duration) {
	for end := r.time.Add(d); r.time.Before(end); r.pass(30 * time.Minute) {
		r.receive(inboxFolder, mailclient.Draft{From: "noreply@example.com", To: clubAddress, Text: r.time.String()})
	}
}

func TestAProbeGoesPastTheCapToDecideALoss(t *testing.T) {
	r := cappedGame(t, 14*time.Hour)
	r.passWithMail(13 * time.Hour)
	r.pass(3 * time.Hour)
	r.wantWhiteForfeited()
	r.wantProblem("The daily cap")
}

func TestAnExpiryGoesToTheDirectorOnceTheCapHoldsProbesToo(t *testing.T) {
	r := cappedGame(t, 14*time.Hour)
	r.pass(16 * time.Hour)
	r.wantPlaying(0)
	r.wantMatter("The daily cap is holding our mail")
	if want := r.cfg.DailyCap + 4; len(r.sent) != want {
		t.Errorf("%d mails were sent, want %d", len(r.sent), want)
	}
}

func TestALargeCapKeepsRoomForProbes(t *testing.T) {
	r := cappedGame(t, 14*time.Hour)
	r.cfg.DailyCap = 40
	for range 40 {
		r.do(tourney.PromptAgain{Game: 1})
		r.runOnce()
	}
	if len(r.sent) != 36 {
		t.Errorf("%d mails were sent at once, want 36", len(r.sent))
	}
	if r.pass(20 * time.Hour); len(r.sent) != 40 {
		t.Errorf("%d mails were sent in the day, want 40", len(r.sent))
	}
}
