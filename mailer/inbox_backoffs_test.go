package mailer

import (
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"
)

func TestZeroBackoffsRestAMail(t *testing.T) {
	var in Inbox
	in.Remember(new(Backoffs))
	busy := &Failure{Busy: true, RetryAfter: time.Hour}
	for range mostBackoffs {
		in.countBackoff(busy, []imap.UID{7})
	}
	if got := in.resting(7); got != busy {
		t.Errorf("the mail rests after %v", got)
	}
}
