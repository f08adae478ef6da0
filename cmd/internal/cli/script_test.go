package cli

import (
	"bytes"
	"errors"
	"fmt"
	"net/mail"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/rogpeppe/go-internal/testscript"

	"chesspost/internal/localmail"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"chesspost": func() { os.Exit(Main()) }})
}

// TestScripts gives each script a config whose mailbox is on mail servers of its own, the
// examples, and cup.yaml: a Progressive match of two games between Ann and Bob.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:   "testdata/script",
		Setup: setUp,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "capture": capture, "write": write, "eventually": eventually,
			"mail": awaitMail, "reply": reply, "spoil": spoil,
		},
	})
}

const (
	ownAddress = "chess@example.org"
	cup        = `id: cup
name: Sample Cup
variant: progressive
players:
  - {id: ann, name: Ann Sample, email: ann@example.org}
  - {id: bob, name: Bob Sample, email: bob@example.org}
`
	configForm = `address: ` + ownAddress + `
name: Sample Club
director: director@example.org
poll_every: 1s
imap: {host: %s, port: %d, security: none, password_env: CHESSPOST_PASSWORD}
smtp: {host: %s, port: %d, security: none, password_env: CHESSPOST_PASSWORD}
`
)

// mailServers are a script's own servers, with the mail that the script has not yet read.
type mailServers struct {
	*localmail.Servers
	mu     sync.Mutex
	unread []localmail.Mail
	last   *mail.Message
}

func setUp(env *testscript.Env) error {
	p := new(mailServers)
	var err error
	p.Servers, err = localmail.Start(localmail.Options{OnMail: func(m localmail.Mail) error {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.unread = append(p.unread, m)
		return nil
	}})
	if err != nil {
		return err
	}
	env.Defer(func() { p.Close() })
	for _, name := range []string{"chess", "director", "ann", "bob"} {
		p.AddUser(name+"@example.org", "sample password")
	}
	env.Values["servers"] = p
	env.Setenv("CHESSPOST_PASSWORD", "sample password")
	env.Setenv("GORACE", "atexit_sleep_ms=0")
	imap, smtp := p.IMAP(ownAddress), p.SMTP(ownAddress)
	config := fmt.Appendf(nil, configForm, imap.Host, imap.Port, smtp.Host, smtp.Port)
	return errors.Join(
		os.WriteFile(filepath.Join(env.WorkDir, "chesspost.yaml"), config, 0o600),
		os.WriteFile(filepath.Join(env.WorkDir, "cup.yaml"), []byte(cup), 0o600),
		os.CopyFS(filepath.Join(env.WorkDir, "examples"), os.DirFS("../../../examples")),
	)
}

// exits runs a program and checks its exit status: "exits 2 chesspost games".
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status, err := 0, ts.Exec(args[1], args[2:]...)
	if failure, ok := errors.AsType[*exec.ExitError](err); ok {
		status, err = failure.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("the exit status is %d, want %s", status, args[0])
	}
}

// capture sets a variable to the first group of a pattern in the last output: "capture WHITE 'white: (.*)'".
func capture(ts *testscript.TestScript, _ bool, args []string) {
	match := regexp.MustCompile(args[1]).FindStringSubmatch(ts.ReadFile("stdout"))
	if match == nil {
		ts.Fatalf("no match for %#q in stdout", args[1])
	}
	ts.Setenv(args[0], match[1])
}

// write makes a file: "write FILE TEXT".
func write(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(args[1]), privateFile))
}

// spoil changes some text wherever a file holds it: "spoil FILE TEXT INTO".
func spoil(ts *testscript.TestScript, _ bool, args []string) {
	write(ts, false, []string{args[0], strings.ReplaceAll(ts.ReadFile(args[0]), args[1], args[2])})
}

func until(ts *testscript.TestScript, what string, done func() bool) {
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			ts.Fatalf("gave up waiting for %s", what)
		}
	}
}

// eventually repeats a command until its output matches: "eventually 'running' chesspost status".
func eventually(ts *testscript.TestScript, _ bool, args []string) {
	pattern := regexp.MustCompile(args[0])
	until(ts, args[0], func() bool {
		_ = ts.Exec(args[1], args[2:]...) // it may fail until then
		return pattern.MatchString(ts.ReadFile("stdout"))
	})
}

// awaitMail waits for a mail, and makes it the last output:
// "mail ann@example.org prompt 1" is Ann's next prompt in game 1.
func awaitMail(ts *testscript.TestScript, _ bool, args []string) {
	p := ts.Value("servers").(*mailServers)
	until(ts, fmt.Sprint(args), func() bool {
		p.mu.Lock()
		defer p.mu.Unlock()
		for i, m := range p.unread {
			parsed, err := mail.ReadMessage(bytes.NewReader(m.Raw))
			ts.Check(err)
			facts := []string{m.To, parsed.Header.Get("X-Chesspost-Kind"), parsed.Header.Get("X-Chesspost-Game")}
			if slices.Equal(facts[:len(args)], args) {
				p.unread, p.last = slices.Delete(p.unread, i, i+1), parsed
				fmt.Fprintf(ts.Stdout(), "%s", m.Raw)
				return true
			}
		}
		return false
	})
}

// reply answers the mail that was last waited for: "reply 'e5, Nc6'".
func reply(ts *testscript.TestScript, _ bool, args []string) {
	p := ts.Value("servers").(*mailServers)
	header := p.last.Header
	ts.Check(p.Deliver(ownAddress, localmail.Inbox, fmt.Appendf(nil,
		"From: %s\r\nTo: %s\r\nSubject: Re: %s\r\nMessage-ID: <%d@example.org>\r\nIn-Reply-To: %s\r\n\r\n%s\r\n",
		header.Get("To"), ownAddress, header.Get("Subject"), time.Now().UnixNano(), header.Get("Message-ID"), args[0])))
}
