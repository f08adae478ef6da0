package mailer

import (
	"errors"
	"maps"
	"time"

	"github.com/emersion/go-imap/v2"
)

const (
	// mostBackoffs for one mail show that the fault may be that mail's, and not the session's.
	mostBackoffs = 3
	// restPerBackoff times the wait is how long such a mail is left alone, since each try stops all reading.
	restPerBackoff = 10
	backoffsKept   = 48 * time.Hour
)

// Backoffs remembers, from one connection to the next, which mails were being asked for when the
// server told us to back off. An [Inbox] that has it treats a mail as withheld if that keeps happening.
// The zero value is ready for use, by one Inbox at a time.
type Backoffs struct {
	mails map[mailKey]backoff
	// Now is the clock. Nil is [time.Now].
	Now func() time.Time
	// LeastWait is the wait to assume if the server names a shorter one or none.
	LeastWait time.Duration
}

func (b *Backoffs) now() time.Time {
	if b.Now == nil {
		return time.Now()
	}
	return b.Now()
}

type mailKey struct {
	folder   string
	validity uint32
	uid      imap.UID
}

type backoff struct {
	times   int
	last    time.Time
	failure *Failure
}

// Remember has the Inbox consult and add to a record of back-offs.
func (in *Inbox) Remember(backoffs *Backoffs) { in.backoffs = backoffs }

func (in *Inbox) keyOf(uid imap.UID) mailKey { return mailKey{in.folder, in.state.UIDValidity, uid} }

// countBackoff counts an error against the mails that were asked for, if it tells us to back off.
func (in *Inbox) countBackoff(err error, uids []imap.UID) {
	b := in.backoffs
	failure, ok := errors.AsType[*Failure](err)
	if b == nil || !ok || !failure.Busy {
		return
	}
	now := b.now()
	if b.mails == nil {
		b.mails = map[mailKey]backoff{}
	}
	maps.DeleteFunc(b.mails, func(_ mailKey, old backoff) bool { return now.Sub(old.last).Abs() > backoffsKept })
	for _, uid := range uids {
		b.mails[in.keyOf(uid)] = backoff{b.mails[in.keyOf(uid)].times + 1, now, failure}
	}
}

// suspects reports whether a mail has had a back-off, and so is to be asked for alone.
func (in *Inbox) suspects(uid imap.UID) bool {
	return in.backoffs != nil && in.backoffs.mails[in.keyOf(uid)].times > 0
}

// resting returns the last back-off for a mail that is not to be asked for at present, or nil.
func (in *Inbox) resting(uid imap.UID) *Failure {
	b := in.backoffs
	if b == nil {
		return nil
	}
	known := b.mails[in.keyOf(uid)]
	if known.times < mostBackoffs ||
		b.now().Sub(known.last).Abs() >= restPerBackoff*max(known.failure.RetryAfter, b.LeastWait) {
		return nil
	}
	return known.failure
}
