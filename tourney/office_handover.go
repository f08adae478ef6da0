package tourney

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"time"

	"chesspost/tourney/internal/store"
	"chesspost/tourney/internal/token"
)

// A handover stops one copy of the database, so its file is exactly current wherever it is taken up, and the gap is
// one more outage. Undoing it is taking it up at home. That could happen in two places, which share only the mailbox.
// So each first reads the mailbox and then mails it, and the copy whose mail is there first runs the club.

// handover is one passing on of the club, as one copy sees it.
type handover struct {
	// Code is the same in every copy, and marks the mail of each that is taken up.
	Code token.Code `json:"code"`
	// Stopped is when this copy was handed over or overtaken. It is zero once it has been taken up.
	Stopped   time.Time `json:"stopped,omitzero"`
	Overtaken bool      `json:"overtaken,omitempty"`
	// Director and Deputy are those who handed it over.
	Director string `json:"director,omitempty"`
	Deputy   string `json:"deputy,omitempty"`
	// Nonce is that of this copy's own mail, once that is queued.
	Nonce string `json:"nonce,omitempty"`
}

func (h *handover) stopped() bool         { return h != nil && !h.Stopped.IsZero() }
func (h *handover) awaitsSuccessor() bool { return h.stopped() && !h.Overtaken }

// maySend reports false until the mailbox has been read for another copy's mail.
func (h *handover) maySend() bool { return h == nil || !h.stopped() && h.Nonce != "" }

// ErrHandedOver is matched by the error for running a copy that has been handed over.
var ErrHandedOver = errors.New("the club has been handed over")

// handedOver says so in full.
type handedOver string

func (why handedOver) Error() string { return string(why) }
func (handedOver) Unwrap() error     { return ErrHandedOver }

func (t *officeTx) checkInCharge() error {
	switch h := t.state.Handover; {
	case !h.stopped():
		return nil
	case h.Overtaken:
		return handedOver(t.director().Say("handover.overtaken", "At", h.Stopped))
	default:
		return handedOver(t.director().Say("handover.stopped", "At", h.Stopped))
	}
}

// CheckInCharge returns [ErrHandedOver] if this copy no longer runs the club. It can then only be read.
func (o *Office) CheckInCharge() error {
	stopped, err := query(o, time.Time{}, (*officeTx).checkInCharge)
	return cmp.Or(err, stopped)
}

// changeHandover is update for a copy that may be stopped, but not one that has been overtaken.
func (o *Office) changeHandover(now time.Time, change func(*officeTx) error) error {
	return o.db.Update(func(tx *store.Tx) error {
		t := o.begin(tx, now)
		if h := t.state.Handover; h != nil && h.Overtaken {
			return t.checkInCharge()
		}
		defer t.flush()
		return change(t)
	})
}

// HandOver stops this copy and writes the file that [TakeOver] takes up. It may be repeated, if that file is lost.
// If the file cannot be written, nothing changes. No mail may be on its way meanwhile.
func (o *Office) HandOver(now time.Time, path string) error {
	var before *handover
	err := o.changeHandover(now, func(t *officeTx) error {
		if before = t.state.Handover; before.stopped() {
			return nil
		}
		h := &handover{Stopped: t.now, Director: t.options.Director, Deputy: t.options.Deputy}
		h.Code = t.state.Secret.Code([32]byte{}, rand.Text())
		if !before.maySend() {
			h.Code = before.Code // this copy has not run since, so the earlier file is still a rival
		}
		t.state.Handover = h
		return nil
	})
	if err != nil {
		return err
	}
	if err = o.Backup(path); err != nil {
		return errors.Join(err, o.changeHandover(now, func(t *officeTx) error {
			t.state.Handover = before
			return nil
		}))
	}
	return nil
}

// UndoHandOver lets this copy run the club again. It stops once more if it finds that the file has been taken up.
func (o *Office) UndoHandOver(now time.Time) error {
	return o.changeHandover(now, func(t *officeTx) error {
		if !t.state.Handover.stopped() {
			return refused("handover.not_handed_over")
		}
		t.takeUp()
		return nil
	})
}

// takeUp ends a copy's stop. Mail that waits for the old director goes to the new.
func (t *officeTx) takeUp() {
	h := t.state.Handover
	successors := map[string]string{h.Deputy: cmp.Or(t.options.Deputy, t.options.Director)}
	successors[h.Director] = t.options.Director
	for _, n := range mailQueue.Mails.List(t.tx, "") {
		if to := successors[n.Address]; n.Topic.Kind() == KindDirector && to != "" && to != n.Address {
			n.Address = to
			n.Retry()
			t.saveMail(n)
		}
	}
	t.state.Handover = &handover{Code: h.Code}
}

// MailboxChange says what it means if the successor's options name another address or account than the club had.
type MailboxChange string

// With neither of these, [TakeOver] refuses such options.
const (
	SameMailbox MailboxChange = "same" // they reach the same mailbox
	NewMailbox  MailboxChange = "new"  // the club moves, so every turn begins afresh
)

// TakeOver checks a file that [Office.HandOver] wrote, and puts a copy of it at path, to go on where that left off.
// A database at path must be empty or handed over itself. It is kept under the name that TakeOver returns.
func TakeOver(now time.Time, file, path string, options Options, change MailboxChange) (setAside string, err error) {
	db, err := openBackup(file)
	switch {
	case errors.Is(err, ErrDamaged):
		return "", fmt.Errorf("%s is damaged: %w. Nothing was changed; ask for the file again", file, err)
	case errors.Is(err, store.ErrMissing):
		return "", fmt.Errorf("there is no file %s", file)
	case err != nil:
		return "", fmt.Errorf("the file cannot be taken up: %w", err)
	}
	defer db.Close()
	if !stateAt(file).Handover.awaitsSuccessor() {
		return "", refused("handover.only_a_backup", "File", file)
	}
	if here := stateAt(path); here.Edition > 0 && !here.Handover.stopped() {
		return "", refused("handover.has_a_club", "Path", path)
	}
	return db.Replace(path, func(tx *store.Tx) error {
		t := (&Office{options: options.tidied()}).begin(tx, now)
		switch old := &t.state.Mailbox; {
		case !t.moved(), change == NewMailbox:
		case change == SameMailbox:
			old.Account = t.options.Account
		default:
			return refused("handover.which_mailbox", "OldAddress", old.Address, "OldAccount", old.Account,
				"Address", t.options.Address, "Account", t.options.Account)
		}
		t.takeUp()
		t.flush()
		return nil
	})
}

// stateAt returns the state in a file. It is empty if the file cannot be read, which whoever uses the file will report.
func stateAt(path string) (state officeState) {
	if db, err := store.OpenReadOnly(path); err == nil {
		defer db.Close()
		_ = db.View(func(tx *store.Tx) error {
			state = *cmp.Or(stateTable.Get(tx, stateKey), &state)
			return nil
		})
	}
	return state
}

// announceTakeover mails the mailbox, once that has been read to its end and has shown no other copy.
func (t *officeTx) announceTakeover() {
	if h := t.state.Handover; h != nil && h.Nonce == "" {
		n := note("handover.taken_up").as(TopicProbe)
		n.Address, n.Code = t.options.Address, h.Code
		if queued := mailQueue.Get(t.tx, t.queue(n)); queued != nil {
			h.Nonce = token.MailIDs(queued.Thread.MessageID)[0].Nonce
		}
	}
}

// settleTakeover ends a handover, if a mail is the first by which any copy took it up.
func (t *officeTx) settleTakeover(m Mail) {
	h := t.state.Handover
	if h == nil || h.stopped() {
		return
	}
	ids := token.MailIDs(append([]string{m.MessageID}, m.References...)...)
	switch at := slices.IndexFunc(ids, func(id token.MailID) bool { return id.Code == h.Code }); {
	case at < 0:
	case ids[at].Nonce == h.Nonce:
		t.state.Handover = nil
	default:
		h.Stopped, h.Overtaken = m.Arrived, true
	}
}
