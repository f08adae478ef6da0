// Package rig runs the built chesspost as a club would, for the tests that drive the binary and for the benchmark.
package rig

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"chesspost/internal/testkit/mailstack"
	"chesspost/mailer"
)

// Director is the user who gets every club's alerts.
const Director = "director"

// Club is one installation of chesspost: a directory with a config and its data.
// After a change to its fields, call [Club.WriteConfig].
type Club struct {
	Binary, Dir string
	// User owns the mailbox that players write to.
	User       string
	IMAP, SMTP mailer.Server
	// CAFile is left out of the config if it is empty.
	CAFile    string
	PollEvery time.Duration
	// More holds further lines for the config.
	More string
}

// NewClub returns a club in dir for a user's mailbox. Its config is not yet written.
func NewClub(binary, dir string, stack *mailstack.Stack, user string, security mailer.Security) *Club {
	return &Club{
		Binary: binary, Dir: dir, User: user, CAFile: stack.CAFile(), PollEvery: time.Minute,
		IMAP: stack.IMAP(user, security), SMTP: stack.SMTP(user, security),
	}
}

// Address is what players write to.
func (c *Club) Address() string { return mailstack.Address(c.User) }

// ConfigFile is the config's path.
func (c *Club) ConfigFile() string { return filepath.Join(c.Dir, "chesspost.yaml") }

// WriteConfig stores the club's fields. All else keeps its default.
func (c *Club) WriteConfig() error {
	var text strings.Builder
	fmt.Fprintf(&text, "data_dir: data\naddress: %s\nname: Sample Club\ndirector: %s\npoll_every: %ds\n",
		c.Address(), mailstack.Address(Director), c.PollEvery/time.Second)
	fmt.Fprintln(&text, c.More)
	for key, s := range map[string]mailer.Server{"imap": c.IMAP, "smtp": c.SMTP} {
		fmt.Fprintf(&text, "%s:\n  host: %s\n  port: %d\n  security: %s\n", key, s.Host, s.Port, s.Security)
		fmt.Fprintf(&text, "  username: %s\n  password: %s\n", s.Username, s.Password)
		if c.CAFile != "" {
			fmt.Fprintf(&text, "  ca_file: %s\n", c.CAFile)
		}
	}
	return errors.Join(os.MkdirAll(c.Dir, 0o700), os.WriteFile(c.ConfigFile(), []byte(text.String()), 0o600))
}

func (c *Club) command(ctx context.Context, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, c.Binary, append([]string{"--config", c.ConfigFile()}, args...)...)
	command.Dir = c.Dir
	return command
}

// Failure is a command that did not exit with 0.
type Failure struct {
	Args []string
	// Status is -1 if it did not start, or a signal ended it.
	Status int
	// Output is all that it wrote.
	Output string
}

func (f *Failure) Error() string {
	return fmt.Sprintf("chesspost %s: exit status %d\n%s", strings.Join(f.Args, " "), f.Status, f.Output)
}

// Run runs a command to its end, and returns its standard output. An error is a [*Failure].
func (c *Club) Run(ctx context.Context, args ...string) (string, error) {
	var stdout, stderr bytes.Buffer
	command := c.command(ctx, args...)
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); err != nil {
		output := cmp.Or(stdout.String()+stderr.String(), err.Error())
		return stdout.String(), &Failure{args, command.ProcessState.ExitCode(), output}
	}
	return stdout.String(), nil
}

// Await asks at intervals until done says yes or fails, or ctx ends.
func Await(ctx context.Context, every time.Duration, what string, done func() (bool, error)) error {
	for {
		if yes, err := done(); err != nil {
			return fmt.Errorf("wait for %s: %w", what, err)
		} else if yes {
			return nil
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("wait for %s: %w", what, ctx.Err())
		case <-time.After(every):
		}
	}
}
