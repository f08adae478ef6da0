package rig

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
)

// SentMail is in the line that the daemon logs when the SMTP server has accepted a mail.
const SentMail = `msg="sent mail"`

// Daemon is a running `chesspost run`.
type Daemon struct {
	command *exec.Cmd
	ended   chan struct{}
	log     syncBuffer
}

type syncBuffer struct {
	mu   sync.Mutex
	data []byte
	// grown wakes one waiter. Polling would take processor time from a daemon that is being measured.
	grown chan struct{}
}

func (b *syncBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.data = append(b.data, p...)
	select {
	case b.grown <- struct{}{}:
	default:
	}
	return len(p), nil
}

// bytes may be read without the lock, since the buffer only grows.
func (b *syncBuffer) bytes() []byte {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.data
}

// Start starts the club's daemon, which is killed when ctx ends.
func (c *Club) Start(ctx context.Context) (*Daemon, error) {
	d := &Daemon{command: c.command(ctx, "run"), ended: make(chan struct{})}
	d.log.grown = make(chan struct{}, 1)
	d.command.Stdout, d.command.Stderr = &d.log, &d.log
	if err := d.command.Start(); err != nil {
		return nil, err
	}
	go func() {
		defer close(d.ended)
		_ = d.command.Wait() // its ProcessState says how it ended
	}()
	return d, nil
}

// PID is the daemon's process id.
func (d *Daemon) PID() int { return d.command.Process.Pid }

// Log is all that the daemon has written so far.
func (d *Daemon) Log() string { return string(d.log.bytes()) }

// Logged counts a phrase in the log.
func (d *Daemon) Logged(phrase string) int { return bytes.Count(d.log.bytes(), []byte(phrase)) }

// AwaitLog waits until the log holds a phrase so many times. It fails if the daemon ends first.
// Only one goroutine may wait at a time.
func (d *Daemon) AwaitLog(ctx context.Context, phrase string, times int) error {
	for read, found, over := 0, 0, false; ; {
		fresh := d.log.bytes()[read:]
		lines := fresh[:bytes.LastIndexByte(fresh, '\n')+1]
		if read, found = read+len(lines), found+bytes.Count(lines, []byte(phrase)); found >= times {
			return nil
		} else if over {
			return fmt.Errorf("wait for %q in the log: %w", phrase, d.failure())
		}
		select {
		case <-d.log.grown:
		case <-d.ended:
			over = true
		case <-ctx.Done():
			return fmt.Errorf("wait for %q in the log, seen %d times of %d: %w", phrase, found, times, ctx.Err())
		}
	}
}

// Kill sends SIGKILL and waits. It reports whether the daemon was still running.
func (d *Daemon) Kill() bool {
	running := d.command.Process.Kill() == nil
	<-d.ended
	return running && d.command.ProcessState.ExitCode() == -1
}

// Stop sends a signal and waits. Unless the daemon exits with 0, the error is a [*Failure].
func (d *Daemon) Stop(signal os.Signal) error {
	if err := d.command.Process.Signal(signal); err != nil {
		<-d.ended
		return d.failure()
	}
	if <-d.ended; !d.command.ProcessState.Success() {
		return d.failure()
	}
	return nil
}

// Close stops the daemon as a service manager would.
func (d *Daemon) Close() error { return d.Stop(syscall.SIGTERM) }

func (d *Daemon) failure() error {
	return &Failure{[]string{"run"}, d.command.ProcessState.ExitCode(), Tail(d.Log())}
}

// Tail returns the last lines of a log.
func Tail(log string) string {
	const most = 40
	lines := strings.SplitAfter(log, "\n")
	return strings.Join(lines[max(len(lines)-most, 0):], "")
}
