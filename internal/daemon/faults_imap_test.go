package daemon

import (
	"bytes"
	"errors"
	"io"
	"log"
	"slices"
	"strings"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"

	"chesspost/mailer"
)

// imapRefusal is what a server answers to one command, for as long as a fault lasts.
type imapRefusal struct {
	fault fault
	// command is "greeting", a command, or "BODY" for the fetching of a mail's text.
	command string
	// folder and mail narrow it, if they are set.
	folder string
	mail   *storedMail
	reply  imap.Error
}

func (s *simulation) startIMAPRefusals() {
	before := len(s.imapRefusals)
	s.imapRefusals = slices.DeleteFunc(s.imapRefusals, func(r imapRefusal) bool { return !s.lasts(r.fault) })
	if len(s.imapRefusals) < before || s.lasts(imapDown) {
		s.daemon.closeInbox()
	}
	if s.begins(commandRefused, 0.005) {
		command := pick(s, "greeting", "LOGIN", "LIST", "SELECT", "SEARCH", "FETCH", "BODY")
		s.refuseByIMAP(imapRefusal{fault: commandRefused, command: command})
	}
	if s.begins(folderRefused, 0.005) {
		command := pick(s, "SELECT", "SELECT", "SEARCH", "FETCH")
		s.refuseByIMAP(imapRefusal{fault: folderRefused, command: command, folder: pick(s, junkFolder, archiveFolder)})
	}
}

func (s *simulation) refuseByIMAP(r imapRefusal) {
	r.reply = imap.Error{
		Type: pick(s, imap.StatusResponseTypeNo, imap.StatusResponseTypeNo, imap.StatusResponseTypeBad),
		Code: pick[imap.ResponseCode](s, "", "", "", "UNAVAILABLE", "SERVERBUG", "LIMIT", "INUSE", "NOPERM",
			"NONEXISTENT", "CORRUPTION", "CANNOT", "OVERQUOTA", "THROTTLED", "AUTHENTICATIONFAILED"),
		Text: s.wording(),
	}
	if r.command == "greeting" {
		r.reply.Type = imap.StatusResponseTypeBye
	}
	s.tellf("  at %s %s: %v", r.command, r.folder, &r.reply)
	s.imapRefusals = append(s.imapRefusals, r)
	s.daemon.closeInbox()
}

// refusalOf returns the server's refusal of any of some commands, or nil. m may be nil.
func (s *simulation) refusalOf(folder string, m *storedMail, commands ...string) error {
	for _, r := range s.imapRefusals {
		concerned := (r.folder == "" || r.folder == folder) && (r.mail == nil || r.mail == m)
		if concerned && slices.Contains(commands, r.command) {
			return &r.reply
		}
	}
	return nil
}

// shutOut reports whether no client could read the inbox at present.
func (s *simulation) shutOut() bool {
	return s.lasts(imapDown) || s.refusalOf(inboxFolder, nil, "greeting", "LOGIN", "SELECT") != nil
}

// withholds reports whether no client could get a mail at present.
func (s *simulation) withholds(m *storedMail) bool {
	return s.refusalOf(m.folder, m, "SELECT", "FETCH", "BODY") != nil
}

// refusingIMAP returns a real server for the rig's mailbox, to be dialled now. It lasts until the test ends.
func (s *simulation) refusingIMAP() mailer.Server {
	s.greeting.Store(new(s.refusalOf("", nil, "greeting")))
	if s.imapServer.Port != 0 {
		return s.imapServer
	}
	listener, address := s.listen()
	server := imapserver.New(&imapserver.Options{
		InsecureAuth: true, Logger: log.New(io.Discard, "", 0),
		NewSession: func(*imapserver.Conn) (imapserver.Session, *imapserver.GreetingData, error) {
			return &imapSession{s: s}, nil, *s.greeting.Load()
		},
	})
	go func() { _ = server.Serve(listener) }() // it fails only once it is closed
	s.t.Cleanup(func() { _ = errors.Join(server.Close(), listener.Close()) })
	s.imapServer = address
	return address
}

// imapSession has only the commands that read.
type imapSession struct {
	imapserver.Session
	s      *simulation
	folder string
}

func (*imapSession) Close() error                              { return nil }
func (*imapSession) Unselect() error                           { return nil }
func (*imapSession) Poll(*imapserver.UpdateWriter, bool) error { return nil }
func (c *imapSession) Login(string, string) error              { return c.s.refusalOf("", nil, "LOGIN") }

func (c *imapSession) List(w *imapserver.ListWriter, _ string, _ []string, _ *imap.ListOptions) error {
	err := c.s.refusalOf("", nil, "LIST")
	for _, folder := range folderList {
		if err == nil {
			err = w.WriteList(&imap.ListData{Mailbox: folder.Name, Delim: '/'})
		}
	}
	return err
}

func (c *imapSession) mailsIn(folder string) []*storedMail {
	mails := slices.DeleteFunc(slices.Clone(c.s.box.mails), func(m *storedMail) bool { return m.folder != folder })
	slices.SortFunc(mails, func(a, b *storedMail) int { return int(a.UID) - int(b.UID) })
	return mails
}

func (c *imapSession) Status(folder string, _ *imap.StatusOptions) (*imap.StatusData, error) {
	return &imap.StatusData{
		Mailbox: folder, NumMessages: new(uint32(len(c.mailsIn(folder)))),
		UIDNext: imap.UID(c.s.box.lastUID + 1), UIDValidity: c.s.box.validity,
	}, nil
}

func (c *imapSession) Select(folder string, _ *imap.SelectOptions) (*imap.SelectData, error) {
	c.folder = folder
	return &imap.SelectData{
		NumMessages: uint32(len(c.mailsIn(folder))),
		UIDNext:     imap.UID(c.s.box.lastUID + 1), UIDValidity: c.s.box.validity,
	}, c.s.refusalOf(folder, nil, "SELECT")
}

func (c *imapSession) Search(
	_ imapserver.NumKind, criteria *imap.SearchCriteria, _ *imap.SearchOptions,
) (*imap.SearchData, error) {
	var found imap.UIDSet
	for _, m := range c.mailsIn(c.folder) {
		if m.matches(criteria) {
			found.AddNum(imap.UID(m.UID))
		}
	}
	return &imap.SearchData{All: found}, c.s.refusalOf(c.folder, nil, "SEARCH")
}

func (m *storedMail) matches(criteria *imap.SearchCriteria) bool {
	matches := !m.Arrived.Before(criteria.Since)
	for _, set := range criteria.UID {
		matches = matches && set.Contains(imap.UID(m.UID))
	}
	for _, field := range criteria.Header {
		matches = matches && strings.Contains(m.from+" "+m.subject, field.Value)
	}
	for _, either := range criteria.Or {
		matches = matches && (m.matches(&either[0]) || m.matches(&either[1]))
	}
	return matches
}

// Fetch breaks off at the first mail that it refuses.
func (c *imapSession) Fetch(w *imapserver.FetchWriter, set imap.NumSet, options *imap.FetchOptions) error {
	commands := []string{"FETCH"}
	if len(options.BodySection) > 0 {
		commands = append(commands, "BODY")
	}
	for i, m := range c.mailsIn(c.folder) {
		if !set.(imap.UIDSet).Contains(imap.UID(m.UID)) {
			continue
		}
		if err := c.s.refusalOf(c.folder, m, commands...); err != nil {
			return err
		}
		if err := m.writeTo(w.CreateMessage(uint32(i+1)), options); err != nil {
			return err
		}
	}
	return nil
}

func (m *storedMail) writeTo(w *imapserver.FetchResponseWriter, options *imap.FetchOptions) error {
	w.WriteUID(imap.UID(m.UID))
	w.WriteRFC822Size(m.Size)
	w.WriteInternalDate(m.Arrived)
	var err error
	for _, section := range options.BodySection {
		data := m.raw
		if section.Specifier == imap.PartSpecifierHeader {
			data = data[:bytes.Index(data, []byte("\r\n\r\n"))+4]
		}
		literal := w.WriteBodySection(section, int64(len(data)))
		_, failed := literal.Write(data)
		err = errors.Join(err, failed, literal.Close())
	}
	return errors.Join(err, w.Close())
}
