package daemon

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"chesspost/internal/mailclient"
	"chesspost/mailer"
	"chesspost/tourney"
)

const (
	inboxFolder   = "INBOX"
	junkFolder    = "Junk"
	archiveFolder = "Archive"
)

var folderList = []mailer.Folder{
	{Name: inboxFolder, Role: mailer.RoleInbox}, {Name: archiveFolder}, {Name: junkFolder, Role: mailer.RoleJunk},
}

// step is a point at which a test can make something fail.
type step string

const (
	imapCommand  step = "an IMAP command"
	openingJunk  step = "opening Junk"
	smtpDial     step = "dialling SMTP"
	beforeSend   step = "before a mail is accepted"
	afterSend    step = "after a mail is accepted"
	beforeCommit step = "before a commit"
	afterCommit  step = "after a commit"
)

var (
	errKilled   = errors.New("the process was killed")
	errDiskFull = errors.New("no space left on device")
)

func failure(kind mailer.FailureKind) error {
	return &mailer.Failure{Kind: kind, Err: fmt.Errorf("a %s failure", kind)}
}

// storedMail is a mail in the club's mailbox.
type storedMail struct {
	mailer.Entry
	folder        string
	from, subject string
	raw           []byte
}

type mailbox struct {
	mails             []*storedMail
	validity, lastUID uint32
}

func (b *mailbox) move(m *storedMail, folder string) {
	b.lastUID++
	m.folder, m.UID = folder, b.lastUID
}

// renumber also reverses the order of the mails, which a server is free to do.
func (b *mailbox) renumber() {
	b.validity, b.lastUID = b.validity+1, 0
	for _, m := range slices.Backward(b.mails) {
		b.move(m, m.folder)
	}
}

type fakeInbox struct {
	*rig
	folder string
}

func (in *fakeInbox) Folders(context.Context) ([]mailer.Folder, error) {
	return folderList, in.faultAt(imapCommand)
}

func (in *fakeInbox) Select(_ context.Context, name string) (mailer.FolderState, error) {
	in.folder = name
	err := in.faultAt(imapCommand)
	if err == nil && name == junkFolder {
		err = in.faultAt(openingJunk)
	}
	return mailer.FolderState{UIDValidity: in.box.validity, UIDNext: in.box.lastUID + 1}, err
}

func (in *fakeInbox) pick(wanted func(*storedMail) bool) ([]mailer.Entry, error) {
	var entries []mailer.Entry
	for _, m := range in.box.mails {
		if m.folder == in.folder && wanted(m) {
			entries = append(entries, m.Entry)
		}
	}
	slices.SortFunc(entries, func(a, b mailer.Entry) int { return int(a.UID) - int(b.UID) })
	return entries, in.faultAt(imapCommand)
}

func (in *fakeInbox) List(_ context.Context, from uint32) ([]mailer.Entry, error) {
	return in.pick(func(m *storedMail) bool { return m.UID >= from })
}

func (in *fakeInbox) Search(_ context.Context, since time.Time, anyOf mailer.Match) ([]mailer.Entry, error) {
	return in.pick(func(m *storedMail) bool {
		tagged := slices.ContainsFunc(anyOf.Subject, func(tag string) bool { return strings.Contains(m.subject, tag) })
		sent := slices.ContainsFunc(anyOf.From, func(from string) bool { return strings.Contains(m.from, from) })
		return !m.Arrived.Before(since) && (tagged || sent)
	})
}

func (in *fakeInbox) Fetch(_ context.Context, entries []mailer.Entry, _ int64) ([]mailer.Fetched, error) {
	var fetched []mailer.Fetched
	for _, entry := range entries {
		wanted := func(m *storedMail) bool { return m.folder == in.folder && m.UID == entry.UID }
		if at := slices.IndexFunc(in.box.mails, wanted); at >= 0 {
			fetched = append(fetched, mailer.Fetched{Entry: in.box.mails[at].Entry, Raw: in.box.mails[at].raw})
		}
	}
	return fetched, in.faultAt(imapCommand)
}

func (*fakeInbox) Wait(context.Context, time.Duration, <-chan struct{}) error {
	return errors.New("the rig runs no loops")
}

func (*fakeInbox) Close() error { return nil }

type fakeSender struct{ *rig }

func (s fakeSender) Send(_ context.Context, _, _ string, raw []byte) error {
	if err := s.faultAt(beforeSend); err != nil {
		return err
	}
	m, err := mailclient.Read(raw)
	if err != nil {
		s.t.Errorf("we sent a mail that cannot be read: %v", err)
	}
	if err := s.refuse(m); err != nil {
		return err
	}
	s.sent = append(s.sent, m)
	s.deliver(m)
	return s.faultAt(afterSend)
}

func (fakeSender) Close() error { return nil }

// failingOffice can fail on either side of each commit.
type failingOffice struct {
	office
	rig *rig
}

func (o failingOffice) commit(write func() error) error {
	if err := o.rig.faultAt(beforeCommit); err != nil {
		return err
	}
	if err := write(); err != nil {
		o.rig.t.Errorf("the office failed by itself: %v", err)
		return err
	}
	return o.rig.faultAt(afterCommit)
}

func (o failingOffice) Receive(now time.Time, batch tourney.Batch) error {
	return o.commit(func() error { return o.office.Receive(now, batch) })
}

func (o failingOffice) Sweep(now time.Time, poll tourney.Poll, searched []tourney.GameID) (tourney.Round, error) {
	var round tourney.Round
	err := o.commit(func() (err error) { round, err = o.office.Sweep(now, poll, searched); return err })
	return round, err
}

func (o failingOffice) Delivered(now time.Time, deliveries []tourney.Delivery) (next time.Time, err error) {
	err = o.commit(func() error { next, err = o.office.Delivered(now, deliveries); return err })
	return next, err
}

// bounceOf is the report that a server sends back for a mail that it cannot deliver.
func bounceOf(m mailclient.Mail) []byte {
	return []byte(strings.ReplaceAll(fmt.Sprintf(`From: MAILER-DAEMON@example.net
To: %s
Subject: Undelivered Mail Returned to Sender
Message-ID: <bounce.%s>
Auto-Submitted: auto-replied
MIME-Version: 1.0
Content-Type: multipart/report; report-type=delivery-status; boundary=part

--part
Content-Type: text/plain

Your mail could not be delivered.
--part
Content-Type: message/delivery-status

Reporting-MTA: dns; example.net

Final-Recipient: rfc822; %s
Action: failed
Status: 5.2.2
Diagnostic-Code: smtp; 552 mailbox full
--part
Content-Type: text/rfc822-headers

Message-ID: <%s>

--part--
`, m.From, strings.ReplaceAll(m.MessageID, "cp.", ""), m.To, m.MessageID), "\n", "\r\n"))
}
