package daemon

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"net/textproto"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"chesspost/internal/mailclient"
	"chesspost/mailer"
	"chesspost/tourney"
)

// hangUp ends a scripted reply, and has the server drop the connection after it.
const hangUp = "\x00"

// scriptedRig is a rig whose daemon speaks real SMTP and IMAP to servers on loopback.
// Its hooks return the reply to give in place of the usual one, or "".
type scriptedRig struct {
	*rig
	// smtp gets the verb, or "." for the end of a mail, and the recipient once it is known.
	smtp func(verb, to string) string
	// imap gets the selected folder and the command. TAG in its reply stands for the command's tag.
	imap func(folder, command string) string
	// folders are as the server spells them.
	folders []string
	caps    string
	// answering lets one session at a time use the rig.
	answering sync.Mutex
}

func newScriptedRig(t *testing.T, players int) *scriptedRig {
	t.Parallel()
	r := &scriptedRig{rig: newRig(t), folders: []string{inboxFolder, junkFolder, archiveFolder}}
	r.behave()
	imap, smtp := r.serve("* OK ready", r.imapSession), r.serve("220 ready", r.smtpSession)
	r.daemon.dialInbox = func(ctx context.Context) (inbox, error) { return mailer.DialInbox(ctx, imap) }
	r.daemon.dialSender = func(ctx context.Context) (sender, error) { return mailer.DialSender(ctx, smtp) }
	t.Cleanup(func() { r.daemon.closeInbox(); r.daemon.closeConns() })
	r.begin(chessEvent(), players)
	return r
}

// scriptedGame starts game 1 and sends its first prompt, at firstMoment.
func scriptedGame(t *testing.T) *scriptedRig {
	r := newScriptedRig(t, 2)
	r.runOnce()
	return r
}

// behave takes the lock, since a session that has hung up leaves the race detector no other sign that it is done.
func (r *scriptedRig) behave() {
	r.answering.Lock()
	defer r.answering.Unlock()
	r.smtp = func(string, string) string { return "" }
	r.imap = r.smtp
}

func (r *scriptedRig) serve(greeting string, session func(*textproto.Conn) func(string) string) mailer.Server {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	r.must(err)
	r.t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			text := textproto.NewConn(conn)
			go r.converse(text, greeting, session(text))
		}
	}()
	return mailer.Server{
		Host: "127.0.0.1", Port: listener.Addr().(*net.TCPAddr).Port, Security: mailer.None,
		Username: clubAddress, Password: password,
	}
}

func (r *scriptedRig) converse(conn *textproto.Conn, reply string, answer func(string) string) {
	defer conn.Close()
	for {
		text, last := strings.CutSuffix(reply, hangUp)
		if text != "" {
			_ = conn.PrintfLine("%s", text)
		}
		if last {
			return
		}
		line, err := conn.ReadLine()
		if err != nil {
			return
		}
		r.answering.Lock()
		reply = answer(line)
		r.answering.Unlock()
	}
}

func (r *scriptedRig) smtpSession(conn *textproto.Conn) func(string) string {
	var to string
	return func(line string) string {
		verb, _, _ := strings.Cut(line, " ")
		switch verb {
		case "MAIL", "RSET":
			to = ""
		case "RCPT":
			to = strings.Trim(strings.TrimPrefix(line, "RCPT TO:"), "<>")
		}
		if reply := r.smtp(verb, to); reply != "" {
			return reply
		}
		switch verb {
		case "EHLO":
			return "250-hello\r\n250 AUTH PLAIN"
		case "AUTH":
			return "235 welcome"
		case "DATA":
			return r.takeMail(conn, to)
		}
		return "250 ok"
	}
}

func (r *scriptedRig) takeMail(conn *textproto.Conn, to string) string {
	_ = conn.PrintfLine("354 go on")
	raw, _ := conn.ReadDotBytes()
	if reply := r.smtp(".", to); reply != "" {
		return reply
	}
	m, err := mailclient.Read(bytes.ReplaceAll(raw, []byte("\n"), []byte("\r\n")))
	if err != nil {
		r.t.Errorf("we sent a mail that cannot be read: %v", err)
	}
	r.sent = append(r.sent, m)
	r.deliver(m)
	return "250 queued"
}

func (r *scriptedRig) imapSession(*textproto.Conn) func(string) string {
	var folder string
	return func(line string) string {
		tag, command, _ := strings.Cut(line, " ")
		if name, opens := strings.CutPrefix(command, "EXAMINE "); opens {
			folder = strings.Trim(name, `"`)
		}
		if reply := r.imap(folder, command); reply != "" {
			return strings.ReplaceAll(reply, "TAG", tag)
		}
		data, ok := r.imapData(folder, command)
		if !ok {
			return tag + " NO there is no such folder"
		}
		return data + tag + " OK done"
	}
}

var quotedTerm = regexp.MustCompile(`(?:FROM|SUBJECT) "([^"]*)"`)

func (r *scriptedRig) imapData(folder, command string) (data string, ok bool) {
	mails := slices.DeleteFunc(slices.Clone(r.box.mails), func(m *storedMail) bool { return m.folder != folder })
	switch words := append(strings.Fields(command), "", "", ""); {
	case words[0] == "CAPABILITY":
		return "* CAPABILITY IMAP4rev1" + r.caps + "\r\n", true
	case words[0] == "LIST":
		for _, name := range r.folders {
			data += `* LIST () "/" "` + name + "\"\r\n"
		}
	case words[0] == "STATUS":
		return "", false
	case words[0] == "EXAMINE":
		return fmt.Sprintf("* %d EXISTS\r\n* OK [UIDVALIDITY %d] ok\r\n* OK [UIDNEXT %d] ok\r\n",
			len(mails), r.box.validity, r.box.lastUID+1), folder == inboxFolder || slices.Contains(r.folders, folder)
	case words[1] == "SEARCH":
		terms := quotedTerm.FindAllStringSubmatch(command, -1)
		for _, m := range mails {
			named := slices.ContainsFunc(terms, func(term []string) bool {
				return strings.Contains(m.from+m.subject, term[1])
			})
			if (named || terms == nil) && (words[2] != "UID" || inUIDSet(words[3], m.UID)) {
				data += fmt.Sprint(" ", m.UID)
			}
		}
		return "* SEARCH" + data + "\r\n", true
	case words[1] == "FETCH":
		for i, m := range mails {
			if inUIDSet(words[2], m.UID) {
				data += fmt.Sprintf("* %d FETCH (%s)\r\n", i+1, fetchItems(m, command))
			}
		}
	}
	return data, true
}

func fetchItems(m *storedMail, command string) string {
	items := fmt.Sprintf(`UID %d RFC822.SIZE %d INTERNALDATE "%s"`,
		m.UID, m.Size, m.Arrived.Format("02-Jan-2006 15:04:05 -0700"))
	switch header, _, _ := bytes.Cut(m.raw, []byte("\r\n\r\n")); {
	case strings.Contains(command, "[HEADER]"):
		items += fmt.Sprintf(" BODY[HEADER] {%d}\r\n%s\r\n\r\n", len(header)+4, header)
	case strings.Contains(command, "[]"):
		items += fmt.Sprintf(" BODY[] {%d}\r\n%s", len(m.raw), m.raw)
	}
	return items
}

func inUIDSet(set string, uid uint32) bool {
	return slices.ContainsFunc(strings.Split(set, ","), func(part string) bool {
		ends := strings.Split(part, ":")
		low, _ := strconv.Atoi(ends[0])
		high, open := strconv.Atoi(ends[len(ends)-1])
		return int(uid) >= low && (open != nil || int(uid) <= high)
	})
}

// wantStatusSays checks that something in the status has a phrase.
func (r *rig) wantStatusSays(phrase string) {
	r.t.Helper()
	status := r.status()
	texts := status.Problems
	for _, matter := range status.Matters {
		texts = append(texts, matter.Text)
	}
	if !strings.Contains(strings.Join(texts, "\n"), phrase) {
		r.t.Fatalf("the status is %q, want it to say %q", texts, phrase)
	}
}

func (r *rig) wantAllWell() {
	r.t.Helper()
	r.wantProblem("")
	r.wantMatter("")
}

// alertsSaying counts the director's mails that have a phrase.
func (r *rig) alertsSaying(phrase string) int {
	alerts := r.mails(tourney.KindDirector)
	return len(slices.DeleteFunc(alerts, func(m mailclient.Mail) bool { return !m.Says(phrase) }))
}
