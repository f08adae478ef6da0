// Package doctor checks that a config works: its files, both mail servers, and a mail sent through them.
package doctor

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"chesspost/internal/config"
	"chesspost/internal/provider"
	"chesspost/mailer"
)

// Verdict is how a check came out.
type Verdict string

// The verdicts, as they are printed.
const (
	Passed  Verdict = "ok"
	Noted   Verdict = "note" // it deserves a look, but does not stop mail
	Skipped Verdict = "skip"
	Failed  Verdict = "FAIL"
)

// Finding is the result of one check.
type Finding struct {
	Verdict     Verdict
	Check, Text string
	Remedies    []string
}

// Options say how mail is tested.
type Options struct {
	// Wait is how long the test mail may take to arrive.
	Wait time.Duration
	// Outside, if set, is an address that gets a test mail too.
	Outside string
}

// Run makes the checks, and reports each as it ends.
func Run(ctx context.Context, cfg *config.Config, configPath string, options Options, report func(Finding)) {
	c := &checker{cfg: cfg, wait: options.Wait, outside: options.Outside, report: report}
	c.checkFiles(configPath)
	c.checkLimits()
	c.checkWeb(ctx)
	c.checkMail(ctx)
}

type checker struct {
	cfg     *config.Config
	wait    time.Duration
	outside string
	report  func(Finding)
}

func (c *checker) pass(check, format string, args ...any) {
	c.report(Finding{Verdict: Passed, Check: check, Text: fmt.Sprintf(format, args...)})
}

func (c *checker) note(check, format string, args ...any) {
	c.report(Finding{Verdict: Noted, Check: check, Text: fmt.Sprintf(format, args...)})
}

func (c *checker) fail(check string, err error, remedies ...string) {
	if failure, ok := errors.AsType[*mailer.Failure](err); ok {
		remedies = append(remedies, failure.Remedy())
		if advice := provider.ForHost(c.cfg.IMAP.Host).Advice; failure.Kind == mailer.Login && advice != "" {
			remedies = append(remedies, advice)
		}
	}
	c.report(Finding{Verdict: Failed, Check: check, Text: err.Error(), Remedies: remedies})
}

func (c *checker) checkFiles(configPath string) {
	c.pass("config", "%s is valid", configPath)
	if c.cfg.Director == c.cfg.Address {
		c.note("config", "alerts go to the mailbox itself; set director to an address that someone reads")
	}
	secretFile := c.cfg.IMAP.PasswordFile
	if c.cfg.IMAP.Password != "" || c.cfg.SMTP.Password != "" {
		secretFile = configPath
	}
	if info, err := os.Stat(secretFile); err == nil && runtime.GOOS != "windows" && info.Mode().Perm()&0o004 != 0 {
		c.note("config", "every user of this machine can read the password; run chmod 600 %s", secretFile)
	}
	if err := writable(c.cfg.DataDir); err != nil {
		c.fail("data", err, "Set data_dir to a directory that this user may write to, on a disk with room.")
		return
	}
	c.pass("data", "%s can be written", c.cfg.DataDir)
	if c.cfg.Backup.Every > 0 {
		c.checkDirectory("backups", "backup.dir", c.cfg.Backup.Dir)
	}
	if c.cfg.Site.Dir != "" {
		c.checkDirectory("site", "site.dir", c.cfg.Site.Dir)
	}
}

func (c *checker) checkDirectory(check, key, dir string) {
	if err := writable(dir); err != nil {
		c.fail(check, err, "Set "+key+" to a directory that this user may write to, on a disk with room.")
	}
}

// checkLimits speaks up if a known provider would be sent mail as fast as it takes it.
func (c *checker) checkLimits() {
	known := provider.ForHost(c.cfg.SMTP.Host)
	if known.Key != "" && (c.cfg.DailyCap == 0 || c.cfg.MailsPerMinute == 0) {
		c.note("limits", "%s blocks accounts that send too much; set daily_cap: %d and mails_per_minute: %d",
			known.Name, known.DailyCapFor(c.cfg.Address), known.PerMinute)
	}
}

// writable tries the directory, or its nearest parent that exists, and leaves nothing behind.
func writable(dir string) error {
	file, err := os.CreateTemp(dir, ".doctor-*")
	if parent := filepath.Dir(dir); errors.Is(err, fs.ErrNotExist) && parent != dir {
		return writable(parent)
	}
	if err == nil {
		_, err = file.WriteString("test")
		err = errors.Join(err, file.Close(), os.Remove(file.Name()))
	}
	if err != nil {
		return fmt.Errorf("cannot write in %s: %w", dir, err)
	}
	return nil
}

func (c *checker) checkMail(ctx context.Context) {
	inbox := connect(ctx, c, "IMAP", c.cfg.IMAPServer, mailer.DialInbox)
	if inbox != nil {
		defer inbox.Close()
	}
	sender := connect(ctx, c, "SMTP", c.cfg.SMTPServer, mailer.DialSender)
	if sender != nil {
		defer sender.Close()
	}
	if inbox == nil || sender == nil {
		c.report(Finding{Verdict: Skipped, Check: "delivery", Text: "a test mail needs both servers"})
		return
	}
	c.checkDelivery(ctx, inbox, sender)
}

// connect returns nil if the check fails.
func connect[T any](ctx context.Context, c *checker, check string, settings func() (mailer.Server, error),
	dial func(context.Context, mailer.Server) (*T, error),
) *T {
	server, err := settings()
	if err != nil {
		c.fail(check, err)
		return nil
	}
	connection, err := dial(ctx, server)
	switch {
	case err != nil:
		c.fail(check, err)
	case server.Username == "":
		c.pass(check, "connected to %s (%s), without a login", server, server.Security)
	default:
		c.pass(check, "logged in to %s (%s) as %s", server, server.Security, server.Username)
	}
	return connection
}
