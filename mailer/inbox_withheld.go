package mailer

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/emersion/go-imap/v2"
)

const (
	// uidsPerCommand keeps a command well below the 8 KiB that servers must take.
	uidsPerCommand = 500
	// mostReconnections limits the logins that one call makes when mails keep breaking the connection.
	mostReconnections = 4
)

// WithheldError names the mails that a server lists but does not hand over. The [Inbox] can still be used.
type WithheldError struct {
	UIDs []uint32

	cause error // the server's last refusal, if it gave one
}

// Error gives the server's reason.
func (e *WithheldError) Error() string {
	if e.cause == nil {
		return "it gives no reason"
	}
	return e.cause.Error()
}

// withheldFailure returns nil if nothing is withheld.
func (in *Inbox) withheldFailure(withheld WithheldError) error {
	if len(withheld.UIDs) == 0 {
		return nil
	}
	failure := failf(Temporary, "If this lasts, read that mail in a mail program, and then delete it.",
		"%s lists mail %d in %s but does not hand it over: %w", in.link, withheld.UIDs[0], in.folder, &withheld)
	if cause, ok := errors.AsType[*Failure](withheld.cause); ok {
		failure.Kind = cause.Kind
	}
	return failure
}

// fetcher asks the server something about each of some mails.
type fetcher[T any] func(*Inbox, imap.UIDSet) (map[imap.UID]T, error)

// fetching is the state of one call of fetchEach.
type fetching[T any] struct {
	in            *Inbox
	fetch         fetcher[T]
	got           map[imap.UID]T
	withheld      WithheldError
	reconnections int
}

// fetchEach fetches something about each mail, and never takes silence to mean that a mail has gone:
// a notice of changed flags can displace the answer, and one bad mail can spoil a command or a connection.
// It asks again, singly, for each that the folder still has, and returns those withheld even then.
func fetchEach[T any](
	ctx context.Context, in *Inbox, uids []imap.UID, fetch fetcher[T],
) (map[imap.UID]T, WithheldError, error) {
	f := &fetching[T]{in: in, fetch: fetch, got: make(map[imap.UID]T, len(uids))}
	for batch := range slices.Chunk(uids, uidsPerCommand) {
		remaining, err := f.attempt(ctx, slices.DeleteFunc(slices.Clone(batch), in.suspects))
		if err != nil {
			return nil, WithheldError{}, err
		}
		for _, uid := range batch {
			if !in.suspects(uid) && !slices.Contains(remaining, uid) {
				continue
			}
			if failure := in.resting(uid); failure != nil {
				f.withheld.UIDs, f.withheld.cause = append(f.withheld.UIDs, uint32(uid)), failure
				continue
			}
			still, err := f.attempt(ctx, []imap.UID{uid})
			if err != nil {
				return nil, WithheldError{}, err
			}
			if len(still) > 0 {
				f.withheld.UIDs = append(f.withheld.UIDs, uint32(uid))
			}
		}
	}
	return f.got, f.withheld, nil
}

// attempt returns the wanted mails that were not handed over, less those that are known to have gone.
func (f *fetching[T]) attempt(ctx context.Context, wanted []imap.UID) ([]imap.UID, error) {
	if len(wanted) == 0 || f.reconnections == mostReconnections {
		return wanted, nil
	}
	what := fmt.Sprintf("hand over mail %d", wanted[0])
	some, err := runIMAP(ctx, f.in, what, func(in *Inbox) (map[imap.UID]T, error) {
		return f.fetch(in, imap.UIDSetNum(wanted...))
	})
	if err != nil {
		f.withheld.cause = err
		f.in.countBackoff(err, wanted)
	}
	if err != nil && !isRefusal(err) {
		f.reconnections++
		return wanted, f.in.recoverFrom(ctx, err)
	}
	maps.Copy(f.got, some)
	missing := slices.DeleteFunc(slices.Clone(wanted), func(uid imap.UID) bool { _, ok := f.got[uid]; return ok })
	if len(missing) == 0 {
		return nil, nil
	}
	present, err := runIMAP(ctx, f.in, "search", func(in *Inbox) ([]imap.UID, error) {
		return in.uidsOf(imap.UIDSetNum(missing...))
	})
	if isRefusal(err) {
		return missing, nil
	}
	return slices.DeleteFunc(missing, func(uid imap.UID) bool { return !slices.Contains(present, uid) }), err
}
