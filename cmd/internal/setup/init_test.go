package setup

import (
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"

	"chesspost/cmd/internal/exit"
	"chesspost/internal/config"
	"chesspost/internal/provider"
)

type constructor func(configPath func() string) *cobra.Command

// run gives a command's output with its error, and checks the exit status.
func run(t *testing.T, newCommand constructor, path string, status int, args ...string) string {
	t.Helper()
	var out strings.Builder
	command := newCommand(func() string { return path })
	command.SilenceUsage = true
	command.SetArgs(append([]string{}, args...))
	command.SetIn(strings.NewReader("an answer that must not be read\n"))
	command.SetOut(&out)
	command.SetErr(&out)
	if got := exit.Code(command.ExecuteContext(t.Context())); got != status {
		t.Fatalf("%s %q: exit status %d, want %d:\n%s", command.Name(), args, got, status, &out)
	}
	return out.String()
}

func wantAll(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%q is missing from:\n%s", phrase, text)
		}
	}
}

func wantPrivate(t *testing.T, path string) {
	t.Helper()
	if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("%s is not readable by its owner alone: %v, %v", path, info, err)
	}
}

func newPath(t *testing.T) string { return filepath.Join(t.TempDir(), "chesspost.yaml") }

func mustLoad(t *testing.T, path string) *config.Config {
	t.Helper()
	cfg, err := config.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return cfg
}

func TestInitLetsNewEventsHoldTurns(t *testing.T) {
	path := newPath(t)
	run(t, Init, path, 0, "--address", "club@gmx.de")
	if got := mustLoad(t, path).EventDefaults; got == nil || got.UndoWithin != 30*time.Minute {
		t.Errorf("the defaults are %+v, want undo_within: 30m", got)
	}
}

func TestEveryPresetHasAPaceAndACap(t *testing.T) {
	for _, key := range provider.Keys() {
		path := newPath(t)
		run(t, Init, path, 0, "--address", "club@example.org", "--provider", key, "--client-id", "app")
		if cfg := mustLoad(t, path); cfg.DailyCap == 0 || cfg.MailsPerMinute == 0 {
			t.Errorf("%s: %d mails a day and %d a minute", key, cfg.DailyCap, cfg.MailsPerMinute)
		}
	}
}

func TestInitKnowsProvidersFromTheAddress(t *testing.T) {
	for _, tt := range []struct{ args, imap, user, smtp, security, advice string }{
		{"--address club@GMail.com", "imap.gmail.com", "club@GMail.com", "smtp.gmail.com", "starttls", "app password"},
		{
			"--address club@yahoo.co.uk",
			"imap.mail.yahoo.com", "club@yahoo.co.uk", "smtp.mail.yahoo.com", "tls", "app password",
		},
		{"--address club@me.com", "imap.mail.me.com", "club", "smtp.mail.me.com", "starttls", "app password"},
		{"--address club@gmx.de", "imap.gmx.net", "club@gmx.de", "mail.gmx.net", "starttls", "allow access"},
		{"--address club@gmx.fr", "imap.gmx.com", "club@gmx.fr", "mail.gmx.com", "starttls", "allow access"},
		{
			"--address club@hotmail.fr --client-id 1",
			"outlook.office365.com", "club@hotmail.fr", "smtp-mail.outlook.com", "starttls", "chesspost login",
		},
		{
			"--address club@example.org --provider fastmail",
			"imap.fastmail.com", "club@example.org", "smtp.fastmail.com", "tls", "app password",
		},
	} {
		path := newPath(t)
		wantAll(t, run(t, Init, path, 0, strings.Fields(tt.args)...), tt.advice, "chesspost doctor")
		wantPrivate(t, path)
		cfg := mustLoad(t, path)
		if cfg.IMAP.Host != tt.imap || cfg.IMAP.Username != tt.user || cfg.SMTP.Host != tt.smtp ||
			cfg.SMTP.Security != tt.security || cfg.SMTP.Username != cfg.Address ||
			cfg.UsesOAuth2() != cfg.Microsoft() {
			t.Errorf("%s: got %+v and %+v", tt.args, cfg.IMAP, cfg.SMTP)
		}
	}
}

func TestInitKeepsANameAsText(t *testing.T) {
	for _, name := range []string{"Ann's club: #1", "null", "*Stars* & [more]", `C:\new`, "007"} {
		path := newPath(t)
		run(t, Init, path, 0, "--address", "club@gmail.com", "--name", name)
		if got := mustLoad(t, path).Name; got != name {
			t.Errorf("got %q, want %q", got, name)
		}
	}
}

func TestInitWritesNothingWhenItFails(t *testing.T) {
	for args, want := range map[string]string{
		"":                           "give --address",
		"--address club":             "not an email address",
		"--address club@example.org": "give --imap-host",
		"--address club@outlook.com": "give --client-id",
		"--address club@example.org --provider gmial":   `did you mean "gmail"?`,
		"--address club@gmail.com --imap-security none": "only for a server on this machine",
	} {
		path := newPath(t)
		wantAll(t, run(t, Init, path, 2, strings.Fields(args)...), want)
		if left, _ := os.ReadDir(filepath.Dir(path)); len(left) > 0 {
			t.Errorf("%q left %v", args, left)
		}
	}
}

func TestInitOverwritesNothing(t *testing.T) {
	path := newPath(t)
	run(t, Init, path, 0, "--address", "first@gmail.com")
	wantAll(t, run(t, Init, path, 1, "--address", "second@gmail.com"), "already exists")
	if got := mustLoad(t, path).Address; got != "first@gmail.com" {
		t.Errorf("the address is now %s", got)
	}
}

func TestInitAsksAgainAfterAWrongAnswer(t *testing.T) {
	answers := []string{
		"", "club", "club@example.org", "Club", "", "Mars", "Europe/Paris",
		"mail.example.org:143", "mail.example.org", "p4ss #word",
	}
	next := func() (string, error) {
		answer := answers[0]
		answers = answers[1:]
		return answer, nil
	}
	var asked strings.Builder
	path := newPath(t)
	if err := new(draft).run(path, &prompter{out: &asked, readLine: next, readHidden: next}, io.Discard); err != nil {
		t.Fatal(err)
	}
	wantAll(t, asked.String(), "not an email address", "not a time zone")
	cfg := mustLoad(t, path)
	wantPrivate(t, cfg.IMAP.PasswordFile)
	server, err := cfg.IMAPServer()
	if err != nil || server.Port != 143 || server.Password != "p4ss #word" || cfg.TimeZone.String() != "Europe/Paris" {
		t.Errorf("got %#v, %v", server, err)
	}
}
