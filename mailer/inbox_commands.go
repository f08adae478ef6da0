package mailer

import (
	"context"
	"errors"

	"github.com/emersion/go-imap/v2"
)

// asksToBackOff reports whether a reply turns away the whole session, and not just what was asked.
func asksToBackOff(reply *imap.Error) bool {
	return reply.Type == imap.StatusResponseTypeBye || reply.Code == "THROTTLED" ||
		reply.Code == imap.ResponseCodeLimit || reply.Code == imap.ResponseCodeOverQuota || waitAskedIn(reply.Text) > 0
}

// blamesServer reports whether a reply gives a passing state of the server as its reason (RFC 5530).
func blamesServer(reply *imap.Error) bool {
	return reply.Code == imap.ResponseCodeUnavailable || reply.Code == imap.ResponseCodeInUse
}

// putsOffLogin only chooses the words for the operator: a login is tried again slowly in either case.
func putsOffLogin(reply *imap.Error) bool {
	return asksToBackOff(reply) || blamesServer(reply) ||
		mentions(reply.Text, "too many simultaneous", "try again later")
}

// isRefusal reports whether the server refused one command, and the connection can still be used.
func isRefusal(err error) bool {
	reply, refused := errors.AsType[*imap.Error](err)
	return refused && !asksToBackOff(reply)
}

// imapFailure explains an error that ends a connection.
func (l *link) imapFailure(err error) *Failure {
	reply, refused := errors.AsType[*imap.Error](err)
	if !refused || errors.As(err, new(*Failure)) {
		return l.connectionFailure(err)
	}
	failure := failf(Network, waitForServer, "%s turns us away for now: %w", l, err)
	failure.Busy, failure.RetryAfter = true, waitAskedIn(reply.Text)
	return failure
}

// notServed explains the refusal of a command that works for every account that may use IMAP at all.
func (l *link) notServed(err error) error {
	switch reply, _ := errors.AsType[*imap.Error](err); {
	case !isRefusal(err):
		return err
	case blamesServer(reply):
		return l.imapFailure(reply)
	default:
		return failf(Account, "Turn on IMAP for this mailbox in the provider's settings (at Outlook.com: Mail, "+
			"Forwarding and IMAP), and check that username names the mailbox that was signed in to.",
			"%s accepts the login but does not serve the mailbox: %w", l, reply)
	}
}

// runIMAP runs IMAP commands under the watchdog. A refusal leaves the connection open; nothing else does.
// The commands get a copy of the Inbox, since they may outlive the watchdog and so see a reconnection.
func runIMAP[T any](ctx context.Context, in *Inbox, what string, commands func(*Inbox) (T, error)) (T, error) {
	current := *in
	value, err := guard(ctx, in.link, func() (T, error) { return commands(&current) })
	var nothing T
	switch {
	case err == nil:
		return value, nil
	case isRefusal(err):
		return nothing, failf(Temporary, "", "%s refused to %s: %w", in.link, what, err)
	default:
		in.link.close()
		return nothing, in.link.imapFailure(err)
	}
}

// runReconnecting is runIMAP for commands about one folder. If they break the connection twice,
// though the server takes a new one, the fault is the folder's and the failure is [Temporary].
func runReconnecting[T any](ctx context.Context, in *Inbox, what string, commands func(*Inbox) (T, error)) (T, error) {
	for tries := 1; ; tries++ {
		value, err := runIMAP(ctx, in, what, commands)
		if err == nil || isRefusal(err) {
			return value, err
		}
		if err := in.recoverFrom(ctx, err); err != nil {
			return value, err
		}
		if tries == 2 {
			return value, failf(Temporary, "", "cannot %s: %w", what, err)
		}
	}
}

// recoverFrom replaces a broken connection and selects the same folder, unless the server wants to be left alone.
func (in *Inbox) recoverFrom(ctx context.Context, broken error) error {
	if failure, ok := errors.AsType[*Failure](broken); ok && failure.Busy || ctx.Err() != nil || in.closed {
		return broken
	}
	if err := in.connect(ctx, in.link.server); err != nil || in.folder == "" {
		return err
	}
	state, err := runIMAP(ctx, in, "open the folder "+in.folder, func(in *Inbox) (FolderState, error) {
		return in.examine(in.folder)
	})
	if err != nil || state.UIDValidity != in.state.UIDValidity {
		in.link.close()
		if err == nil || isRefusal(err) {
			return broken
		}
	}
	return err
}
