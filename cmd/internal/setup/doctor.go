package setup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"chesspost/cmd/internal/exit"
	"chesspost/internal/config"
	"chesspost/internal/span"
	"chesspost/mailer"
)

// Doctor returns the command that tests the mail set-up.
func Doctor(configPath func() string) *cobra.Command {
	var wait string
	command := &cobra.Command{
		Use:   "doctor",
		Short: "Test the mail set-up",
		Long: "Log in to both servers, send a mail to the mailbox itself and read it back.\n" +
			"Each failure comes with its remedy, and makes the exit status 1.",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			patience, err := span.Parse(wait)
			if err != nil {
				return fmt.Errorf("--wait: %w", err)
			}
			cfg, err := config.Load(configPath())
			if err != nil {
				return err
			}
			e := examination{cfg: cfg, out: command.OutOrStdout()}
			e.checkFiles(configPath())
			e.checkMail(command.Context(), patience.Duration())
			if len(e.failed) > 0 {
				return exit.Refused(errors.New("these checks failed: " + strings.Join(e.failed, ", ")))
			}
			fmt.Fprintln(e.out, "\nThe mailbox is ready.")
			return nil
		},
	}
	command.Flags().StringVar(&wait, "wait", "1m", "how long to wait for the test mail")
	return command
}

// examination prints one line for each check, and remembers those that failed.
type examination struct {
	cfg    *config.Config
	out    io.Writer
	failed []string
}

func (e *examination) say(verdict, check, text string) {
	fmt.Fprintf(e.out, "%-5s %-9s %s\n", verdict, check, text)
}

func (e *examination) pass(check, format string, args ...any) {
	e.say("ok", check, fmt.Sprintf(format, args...))
}

// note is for what deserves a look, but does not stop mail.
func (e *examination) note(check, format string, args ...any) {
	e.say("note", check, fmt.Sprintf(format, args...))
}

func (e *examination) fail(check string, err error, remedies ...string) {
	e.failed = append(e.failed, check)
	e.say("FAIL", check, err.Error())
	var failure *mailer.Failure
	if errors.As(err, &failure) {
		remedies = append(remedies, failure.Remedy())
		if advice := providerAt(e.cfg.IMAP.Host).advice; failure.Kind == mailer.Login && advice != "" {
			remedies = append(remedies, advice)
		}
	}
	for _, remedy := range remedies {
		e.say("", "", "Remedy: "+remedy)
	}
}

func (e *examination) checkFiles(configPath string) {
	e.pass("config", "%s is valid", configPath)
	if e.cfg.Director == e.cfg.Address {
		e.note("config", "alerts go to the mailbox itself; set director to an address that someone reads")
	}
	secretFile := e.cfg.IMAP.PasswordFile
	if e.cfg.IMAP.Password != "" || e.cfg.SMTP.Password != "" {
		secretFile = configPath
	}
	if info, err := os.Stat(secretFile); err == nil && runtime.GOOS != "windows" && info.Mode().Perm()&0o004 != 0 {
		e.note("config", "every user of this machine can read the password; run chmod 600 %s", secretFile)
	}
	if err := writable(e.cfg.DataDir); err != nil {
		e.fail("data", err, "Set data_dir to a directory that this user may write to, on a disk with room.")
		return
	}
	e.pass("data", "%s can be written", e.cfg.DataDir)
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

func (e *examination) checkMail(ctx context.Context, patience time.Duration) {
	inbox := connect(ctx, e, "IMAP", e.cfg.IMAPServer, mailer.DialInbox)
	if inbox != nil {
		defer inbox.Close()
	}
	sender := connect(ctx, e, "SMTP", e.cfg.SMTPServer, mailer.DialSender)
	if sender != nil {
		defer sender.Close()
	}
	if inbox == nil || sender == nil {
		e.say("skip", "delivery", "a test mail needs both servers")
		return
	}
	e.checkDelivery(ctx, inbox, sender, patience)
}

// connect returns nil if the check fails.
func connect[T any](ctx context.Context, e *examination, check string, settings func() (mailer.Server, error),
	dial func(context.Context, mailer.Server) (*T, error),
) *T {
	server, err := settings()
	if err != nil {
		e.fail(check, err)
		return nil
	}
	connection, err := dial(ctx, server)
	switch {
	case err != nil:
		e.fail(check, err)
	case server.Username == "":
		e.pass(check, "connected to %s (%s), without a login", server, server.Security)
	default:
		e.pass(check, "logged in to %s (%s) as %s", server, server.Security, server.Username)
	}
	return connection
}
