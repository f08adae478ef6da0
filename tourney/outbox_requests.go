package tourney

import (
	"cmp"
	"slices"
	"time"

	"chesspost/internal/msg"
	"chesspost/tourney/internal/outbox"
	"chesspost/tourney/internal/store"
)

// Unsent is a mail in the outbox.
type Unsent struct {
	ID       NoticeID  `json:"id"`
	Kind     Kind      `json:"kind"`
	To       string    `json:"to"`
	Game     GameID    `json:"game,omitempty"`
	Queued   time.Time `json:"queued"`
	Attempts int       `json:"attempts"`
	NextTry  time.Time `json:"next_try,omitzero"`
	Failed   bool      `json:"failed"` // it will not be tried again unless the director asks
	Error    string    `json:"error,omitempty"`
	// Daily is set if it only waits for its reader's daily mail, which goes at NextTry.
	Daily bool `json:"daily,omitempty"`
	// Title is that of a notice which has one of its own.
	Title string `json:"title,omitempty"`
}

// Outbox lists the mail that has not been sent.
func (o *Office) Outbox() ([]Unsent, error) {
	return query(o, time.Time{}, func(t *officeTx) []Unsent {
		list := []Unsent{}
		for _, n := range mailQueue.Mails.Under(t.tx, "") {
			if n.Carrier != 0 || t.veiledNotice(*n) {
				continue
			}
			if n.Gathered {
				n.NextTry = t.gatheringOf(n.Player).Due
			}
			list = append(list, Unsent{
				ID: n.ID, Kind: n.Topic.Kind(), To: t.recipient(*n).Email, Game: n.Game,
				Queued: n.Queued, Attempts: n.Attempts, NextTry: n.NextTry, Failed: n.Failed, Error: n.Error,
				Daily: n.Gathered, Title: t.director().Text(n.Title),
			})
		}
		return list
	})
}

func (t *officeTx) unsent(ids []NoticeID) (notices []notice, err error) {
	for _, id := range ids {
		n := mailQueue.Get(t.tx, id)
		if n == nil || n.Carrier != 0 || t.veiledNotice(*n) {
			return nil, refused("outbox.no_such_mail", "ID", id)
		}
		notices = append(notices, *n)
	}
	return notices, nil
}

// RetryMail makes unsent mail due at once: the notices given, or all if there are none.
type RetryMail struct{ Notices []NoticeID }

func (r RetryMail) apply(t *officeTx) error {
	notices, err := t.unsent(r.Notices)
	if len(r.Notices) == 0 {
		carried := func(n notice) bool { return n.rank() == outbox.Carried }
		notices = slices.DeleteFunc(mailQueue.Mails.List(t.tx, ""), carried)
	}
	for _, n := range notices {
		if n.Gathered {
			t.hurry(n.Player, t.now)
		}
		n.Retry()
		t.saveMail(n)
	}
	t.say("outbox.retried", "Count", len(notices))
	return err
}

// DropMail removes unsent mail from the outbox.
type DropMail struct{ Notices []NoticeID }

func (r DropMail) apply(t *officeTx) error {
	notices, err := t.unsent(r.Notices)
	for _, n := range notices {
		notices = append(notices, t.waiting(n.Parts)...)
	}
	for _, n := range notices {
		t.unqueue(n.ID)
		t.startGraceUnsent(n)
		g, address := t.findGame(n.Game), t.recipient(n).Email
		t.say("outbox.dropped", "ID", n.ID, "Topic", n.Topic, "Address", address)
		if g == nil {
			continue
		}
		t.journal(g, JournalNote, "outbox.dropped_journal", "Topic", n.Topic, "Address", address)
		if t.settleUnsent(g, n, t.now) {
			t.doubtMail(g, msg.New("delivery.doubt_dropped", "Topic", n.Topic))
		}
		if n.Topic == TopicPrompt && g.Clock.Prompted.IsZero() && g.Hold == nil && !g.Clock.Bounce.active() {
			t.hold(g, holdDropped, msg.New("hold.prompt_dropped", "ID", g.ID))
			t.warnings = append(t.warnings, g.Hold.Text)
		}
	}
	return err
}

// Letters returns the letters that wait to be printed, each player's together. With printedToo,
// it adds those that have been printed, unless their game has moved past them.
func (o *Office) Letters(now time.Time, printedToo bool) ([]Notice, error) {
	return query(o, now, func(t *officeTx) (letters []Notice) {
		for _, n := range letterTable.Under(t.tx, "") {
			veiled := t.veiledNotice(*n)
			if veiled {
				n.Lines = nil
			}
			if (printedToo || n.Printed.IsZero()) && (!veiled || n.Trial == nil) {
				letters = append(letters, t.compose(*n))
			}
		}
		slices.SortStableFunc(letters, func(a, b Notice) int { return cmp.Compare(a.To.Person, b.To.Person) })
		for i, n := range letters {
			if i == len(letters)-1 || letters[i+1].To.Person != n.To.Person {
				for _, g := range t.runningFor(n.To.Person) {
					letters[i].InPlay = append(letters[i].InPlay, t.viewInLetter(g, n.To.Person))
				}
			}
		}
		return letters
	})
}

func (t *officeTx) viewInLetter(g *game, player PlayerID) Game {
	reader := t.readerFor(t.player(player))
	if t.veiled(g) {
		return t.view(g, reader)
	}
	return t.viewFor(g, player, reader)
}

// MarkPrinted records that letters have been printed, so that the next batch leaves them out.
type MarkPrinted struct{ Notices []NoticeID }

func (r MarkPrinted) apply(t *officeTx) error {
	for _, id := range r.Notices {
		n := letterTable.Get(t.tx, store.Number(id))
		if n == nil || !n.Printed.IsZero() {
			continue
		}
		n.Printed = t.now
		letterTable.Put(t.tx, store.Number(id), *n)
		if g := t.findGame(n.Game); g != nil {
			t.journal(g, JournalSent, "outbox.printed", "Topic", n.Topic, "Player", t.recipient(*n).Name)
		}
		t.afterSending(*n, t.now)
	}
	return nil
}
