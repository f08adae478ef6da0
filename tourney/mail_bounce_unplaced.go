package tourney

import (
	"slices"
	"strings"
	"time"

	"chesspost/internal/msg"
	"chesspost/tourney/internal/store"
	"chesspost/tourney/internal/token"
)

// A report that quotes no Message-ID is laid to the mail that went out before it.

const (
	// recentFor is a little longer than mail servers keep trying.
	recentFor = 6 * day
	// shortlyBefore is how far back a report reaches that names nobody.
	shortlyBefore = day
)

// recentMail is a mail that a report may yet be about.
type recentMail struct {
	At        time.Time `json:"at"`
	To        string    `json:"to"`
	MessageID string    `json:"message_id"`
	// Anyone can forge such a report, so each kind counts only once against a mail. A failure removes the record.
	Delayed bool `json:"delayed,omitempty"`
	Doubted bool `json:"doubted,omitempty"`
}

func (m recentMail) id() token.MailID { return token.MailIDs(m.MessageID)[0] }
func (m recentMail) key() store.Key   { return store.Moment(m.At) + store.Key(m.id().Nonce) }

func (t *officeTx) keepRecent(m recentMail) {
	recentTable.DeleteBefore(t.tx, store.Moment(m.At.Add(-recentFor)))
	recentTable.Put(t.tx, m.key(), m)
}

// sentBeforeReport returns the mails of a span before the report came, newest first.
func (t *mailTx) sentBeforeReport(span time.Duration) (mails []recentMail) {
	// A report can be stamped before the server has told us that it accepts the mail.
	latest := t.mail.Arrived.Add(t.state.ServerBehind() + time.Minute)
	for _, m := range recentTable.From(t.tx, store.Moment(t.mail.Arrived.Add(-span))) {
		if m.At.After(latest) {
			break
		}
		mails = append(mails, *m)
	}
	slices.Reverse(mails)
	return mails
}

// turnAtStake returns a mail's game if the mail was for the turn that is due, or that was then lost on time.
func (t *mailTx) turnAtStake(m recentMail) *game {
	turn := m.id().Turn
	g, side := t.holderOf(turn)
	if g == nil || side != g.toMove() || turn.Turns != len(g.Turns) {
		return nil
	}
	if g.playing() && t.proofOf(*turn, g, side) == current || g.Reason == ByTime && m.At.Before(g.Ended) {
		return g
	}
	return nil
}

// recentMailFailed lays the report to the last mail to an address, and to every recent one on which a turn depends.
func (t *mailTx) recentMailFailed(address string) {
	mails := slices.DeleteFunc(t.sentBeforeReport(recentFor),
		func(m recentMail) bool { return !strings.EqualFold(m.To, address) })
	delay, toldOfLoss := t.mail.Bounce.Delayed, map[GameID]bool{}
	for i, m := range mails {
		g := t.turnAtStake(m)
		if g == nil && i > 0 || delay && m.Delayed {
			continue
		}
		m.Delayed = delay
		if delay {
			recentTable.Put(t.tx, m.key(), m)
		} else {
			recentTable.Delete(t.tx, m.key())
		}
		if g == nil || !toldOfLoss[g.ID] {
			t.mailFailed(m.id())
		}
		if g != nil {
			toldOfLoss[g.ID] = !g.playing()
		}
	}
}

// someMailFailed puts in doubt each turn whose mail went out shortly before a report that names nobody.
// It stops no clock and sends nothing again, since most of those mails will have arrived.
func (t *mailTx) someMailFailed() {
	mails, reason := t.sentBeforeReport(shortlyBefore), t.mail.Bounce.shortReason()
	for _, m := range mails {
		if m.Doubted {
			continue
		}
		m.Doubted = true
		recentTable.Put(t.tx, m.key(), m)
		switch g := t.turnAtStake(m); {
		case g == nil:
		case g.playing():
			t.heldMailFailed(g, m.id().Code)
			if g.Clock.Doubt.IsZero() {
				t.journal(g, JournalReceived, "delivery.unplaced_journal", "Player", t.moverName(g), "Why", reason)
				t.doubtMail(g, msg.New("delivery.doubt_unplaced", "Why", reason))
			}
		case t.allowDaily("unplaced "+g.ID.String(), 1):
			t.alert(g, note("delivery.unplaced_after_forfeit", "Game", t.label(g)).quoting(reason))
		}
	}
	if len(mails) > 0 && t.allowDaily("unplaced", 1) {
		t.alert(nil, note("delivery.unplaced").quoting(reason))
	}
}
