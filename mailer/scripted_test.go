package mailer_test

import (
	"bufio"
	"errors"
	"io"
	"net"
	"strings"
	"sync"
	"testing"
	"time"

	"chesspost/mailer"
)

// Marks that may end a scripted reply.
const (
	thenDrop = "\x00drop"
	thenHang = "\x00hang"
)

// scripted is a server that answers each line as its test says, and keeps a transcript.
type scripted struct {
	mailer.Server
	mu    sync.Mutex
	heard []string
}

func (s *scripted) transcript() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return strings.Join(s.heard, "\n")
}

// serveScript calls newSession for each connection. Replies use "\n" for the line end.
func serveScript(t *testing.T, greeting string, newSession func() func(line string) string) *scripted {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	s := &scripted{Server: mailer.Server{
		Host: "127.0.0.1", Port: listener.Addr().(*net.TCPAddr).Port, Security: mailer.None,
		Username: "chess@example.org", Password: "hunter2", Timeout: 20 * time.Second,
	}}
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go s.converse(conn, greeting, newSession())
		}
	}()
	return s
}

func (s *scripted) converse(conn net.Conn, reply string, answer func(string) string) {
	defer conn.Close()
	lines := bufio.NewScanner(conn)
	for {
		text, mark, _ := strings.Cut(reply, "\x00")
		_, _ = io.WriteString(conn, strings.ReplaceAll(text, "\n", "\r\n"))
		if mark == "hang" {
			_, _ = io.Copy(io.Discard, conn)
		}
		if mark != "" || !lines.Scan() {
			return
		}
		s.mu.Lock()
		s.heard = append(s.heard, lines.Text())
		reply = answer(lines.Text())
		s.mu.Unlock()
	}
}

// replies maps the start of a command to its replies, used in turn; the last one repeats.
type replies map[string][]string

func (r replies) next(command string) (string, bool) {
	best := ""
	for start := range r {
		if strings.HasPrefix(command, start) && len(start) > len(best) {
			best = start
		}
	}
	queue := r[best]
	if len(queue) == 0 {
		return "", false
	}
	if len(queue) > 1 {
		r[best] = queue[1:]
	}
	return queue[0], true
}

// scriptIMAP answers OK to whatever the script leaves out. TAG stands for the command's tag,
// and the key "+" for the client's answer to a continuation.
func scriptIMAP(t *testing.T, caps string, script replies) *scripted {
	t.Helper()
	caps = strings.TrimSpace("IMAP4rev1 " + caps)
	return serveScript(t, "* OK [CAPABILITY "+caps+"] ready\n", func() func(string) string {
		var tag string
		return func(line string) string {
			newTag, command, tagged := strings.Cut(line, " ")
			if tagged {
				tag = newTag
			} else {
				command = "+"
			}
			reply, ok := script.next(command)
			switch {
			case ok:
			case command == "CAPABILITY":
				reply = "* CAPABILITY " + caps + "\nTAG OK done\n"
			case strings.HasPrefix(command, "EXAMINE"):
				reply = "* 2 EXISTS\n* OK [UIDVALIDITY 7] ok\n* OK [UIDNEXT 3] ok\nTAG OK done\n"
			default:
				reply = "TAG OK done\n"
			}
			return strings.ReplaceAll(reply, "TAG", tag)
		}
	})
}

// scriptSMTP accepts whatever the script leaves out. The key "." is the end of a mail.
func scriptSMTP(t *testing.T, script replies) *scripted {
	t.Helper()
	usual := replies{
		"EHLO": {"250-mail.example.org\n250 AUTH PLAIN XOAUTH2\n"}, "AUTH": {"235 2.7.0 welcome\n"},
		"DATA": {"354 go on\n"}, "QUIT": {"221 bye\n"}, "": {"250 2.0.0 ok\n"},
	}
	return serveScript(t, "220 ready\n", func() func(string) string {
		inContent := false
		return func(line string) string {
			if inContent && line != "." {
				return ""
			}
			reply, ok := script.next(line)
			if !ok {
				reply, _ = usual.next(line)
			}
			inContent = strings.HasPrefix(reply, "354")
			return reply
		}
	})
}

func wantFailure(t *testing.T, err error, kind mailer.FailureKind, words string) {
	t.Helper()
	var failure *mailer.Failure
	if !errors.As(err, &failure) {
		t.Fatalf("got %v, want a %v failure", err, kind)
	}
	said := failure.Error() + " | " + failure.Remedy()
	if failure.Kind != kind || !strings.Contains(said, words) || failure.Remedy() == "" ||
		strings.Contains(said, "hunter2") {
		t.Fatalf("got a %v failure: %s\nwant a %v failure with a remedy, that says %q and no password",
			failure.Kind, said, kind, words)
	}
}

func noError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openInbox(t *testing.T, server mailer.Server) *mailer.Inbox {
	t.Helper()
	inbox, err := mailer.DialInbox(t.Context(), server)
	noError(t, err)
	t.Cleanup(func() { inbox.Close() })
	_, err = inbox.Select(t.Context(), "INBOX")
	noError(t, err)
	return inbox
}

func openSender(t *testing.T, server mailer.Server) *mailer.Sender {
	t.Helper()
	sender, err := mailer.DialSender(t.Context(), server)
	noError(t, err)
	t.Cleanup(func() { sender.Close() })
	return sender
}

// waitEnds fails unless something other than its own time limit ends a Wait.
func waitEnds(t *testing.T, inbox *mailer.Inbox, wake <-chan struct{}) {
	t.Helper()
	done := make(chan error, 1)
	go func() { done <- inbox.Wait(t.Context(), time.Hour, wake) }()
	select {
	case err := <-done:
		noError(t, err)
	case <-time.After(30 * time.Second):
		t.Fatal("Wait did not end")
	}
}
