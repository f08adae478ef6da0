package tourney

import (
	"encoding/json"
	"time"
)

// Mail is a mail that has reached the mailbox.
type Mail struct {
	// Fingerprint is the same for every copy of one mail, so that it takes effect once.
	Fingerprint [32]byte `json:"fingerprint"`
	// Arrived is the mail server's time of arrival.
	Arrived time.Time `json:"arrived"`
	// Stamped is set by the office. It is Arrived as it was given, before any allowance for clocks that differ.
	Stamped time.Time `json:"stamped,omitzero"`
	// Old is set if the mail was there before the first run.
	Old       bool   `json:"old,omitempty"`
	From      string `json:"from"`
	FromName  string `json:"from_name,omitempty"`
	Subject   string `json:"subject"`
	MessageID string `json:"message_id,omitempty"`
	// References are the ids of the mails that it answers, the nearest first.
	References []string `json:"references,omitempty"`
	// FailedDMARC and SeveralSenders count against the From address.
	FailedDMARC    bool `json:"failed_dmarc,omitempty"`
	SeveralSenders bool `json:"several_senders,omitempty"`
	// Robot says why the mail is not a person's, if it is not.
	Robot string `json:"robot,omitempty"`
	// Bounce is set if the mail reports a failed or delayed delivery.
	Bounce *Bounce `json:"bounce,omitempty"`
	// Problem says, in a player's words, why the mail cannot be read.
	Problem string `json:"problem,omitempty"`
	// Text is all of its text, quotes included.
	Text string `json:"text"`
	// Body is for [Options.Read] alone. The office keeps it with a mail that must wait.
	Body json.RawMessage `json:"body,omitempty"`
	// Part is set on a piece of a mail that answers several games.
	Part *Part `json:"part,omitempty"`
}

// Cursor says how far one folder has been read.
type Cursor struct {
	Folder      string `json:"folder"`
	UIDValidity uint32 `json:"uid_validity"`
	// Next is the lowest UID that is yet to be read.
	Next uint32 `json:"next"`
	// Fresh is the UID from which mail came after the first run.
	Fresh uint32 `json:"fresh,omitempty"`
}

// Poll is one reading of the mailbox. The time since the one before counts as downtime,
// and is given back to every player, if it was Interrupted or longer than Tolerance.
type Poll struct {
	Began       time.Time
	Interrupted bool
	Tolerance   time.Duration
}

// Batch is mail to be handled in one transaction, in order of arrival.
type Batch struct {
	Poll  Poll
	Mails []Mail
	// Cursors are stored with the mails' effects.
	Cursors []Cursor
	// Searched is set if the mail was found in a folder that is not polled.
	Searched bool
}

// Bounce is a report that a mail could not be delivered, or not yet.
type Bounce struct {
	// References are the returned mail's Message-ID and then its References, the nearest first.
	References []string `json:"references"`
	Reason     string   `json:"reason"`
	// Recipient is the address that failed, if the report names one.
	Recipient string `json:"recipient,omitempty"`
	// Delayed is set if delivery is still being tried.
	Delayed bool `json:"delayed,omitempty"`
	// Unexplained is set if no status puts the fault on the recipient. A limit on our own account may be the cause.
	Unexplained bool `json:"unexplained,omitempty"`
}
