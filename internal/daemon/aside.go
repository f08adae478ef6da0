package daemon

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"chesspost/mailer"
	"chesspost/tourney"
)

const (
	// pollsPerSurvey is how often every folder is tried, so that a fault shows before a forfeit depends on it.
	pollsPerSurvey = 60
	// mostRetries limits how many of the things set aside one poll tries again.
	mostRetries = 10
	// restPerRetry times as long as a retry took must pass before the next, since a server may hang on it.
	restPerRetry = 20
)

// asideState is the reading loop's list of the mails and folders that cannot be read.
type asideState struct {
	list []tourney.Unread
	// stored is the list as the office has it.
	stored []tourney.Unread
	// cursors has one for each folder that has ever been opened. unstored are new among them.
	cursors, unstored []tourney.Cursor
	// nextTry is by the monotonic clock.
	nextTry  map[tourney.Unread]time.Time
	surveyed time.Time
	backoffs mailer.Backoffs
}

// begin starts a poll from what the office has stored, less the folders that are gone or skipped.
func (a *asideState) begin(bookmarks tourney.Bookmarks, folders []mailer.Folder) {
	a.stored, a.cursors, a.unstored = bookmarks.Unread, slices.Clone(bookmarks.Cursors), nil
	a.list = slices.DeleteFunc(slices.Clone(a.stored), func(u tourney.Unread) bool {
		return !slices.ContainsFunc(folders, func(f mailer.Folder) bool { return f.Name == u.Folder })
	})
	if len(a.list) == 0 || a.nextTry == nil {
		a.nextTry = map[tourney.Unread]time.Time{}
	}
}

// add keeps an earlier entry for the same thing, and so its first date, unless the verdict on it has changed.
func (a *asideState) add(u tourney.Unread) {
	if at := slices.IndexFunc(a.list, u.Same); at < 0 {
		a.list = append(a.list, u)
	} else if a.list[at].PassedOver != u.PassedOver {
		a.list[at] = u
	}
}

// mayHideMoves reports whether anything on the list keeps the office from a forfeit.
func (a *asideState) mayHideMoves() bool {
	return slices.ContainsFunc(a.list, func(u tourney.Unread) bool { return !u.PassedOver })
}

func (a *asideState) remove(u tourney.Unread) { a.list = slices.DeleteFunc(a.list, u.Same) }

func (a *asideState) wasOpened(folder string) bool {
	return slices.ContainsFunc(a.cursors, func(c tourney.Cursor) bool { return c.Folder == folder })
}

// noteOpened remembers that a folder can hold mail. A polled one gets its cursor from the poll.
func (a *asideState) noteOpened(folder mailer.Folder, state mailer.FolderState) {
	if folder.Role == mailer.RoleOther && !a.wasOpened(folder.Name) {
		cursor := tourney.Cursor{Folder: folder.Name, UIDValidity: state.UIDValidity, Next: 1}
		a.cursors, a.unstored = append(a.cursors, cursor), append(a.unstored, cursor)
	}
}

// storeAside must come before a cursor passes a mail that was set aside, and before a sweep.
func (d *Daemon) storeAside(poll tourney.Poll) error {
	a := &d.aside
	if !slices.Equal(a.list, a.stored) {
		if err := d.office.SetAside(d.now(), a.list); err != nil {
			return err
		}
		d.log.Warn("the list of what cannot be read has changed", "entries", len(a.list))
		a.stored = slices.Clone(a.list)
	}
	if cursors := a.unstored; len(cursors) > 0 {
		a.unstored = nil
		return d.office.Receive(d.now(), tourney.Batch{Poll: poll, Cursors: cursors})
	}
	return nil
}

// setFolderAside returns the error unless it concerns that folder alone. A folder that has never
// been opened, and shows no sign of mail, is passed over: servers list calendars and the like too.
// It stays on the list unless the server says that it is empty.
func (d *Daemon) setFolderAside(folder mailer.Folder, err error) error {
	unread := tourney.Unread{Folder: folder.Name, Why: err.Error()}
	switch kind, _ := kindOf(err); {
	case kind == mailer.Rejected && !d.aside.wasOpened(folder.Name):
		d.log.Debug("a folder holds no mail", "folder", folder.Name, "error", err)
		if unread.PassedOver = errors.As(err, new(*mailer.UncountedError)); unread.PassedOver {
			d.aside.add(unread)
		} else {
			d.aside.remove(unread)
		}
	case kind == mailer.Rejected, kind == mailer.Temporary:
		d.aside.add(unread)
	default:
		return err
	}
	return nil
}

// setMailAside takes a mail of the selected folder.
func (d *Daemon) setMailAside(entry mailer.Entry, why string) {
	d.aside.add(tourney.Unread{
		Folder: d.reading.selected, UIDValidity: d.reading.validity, UID: entry.UID,
		Arrived: cmp.Or(entry.Arrived, d.now()).UTC(), Undated: entry.Arrived.IsZero(), Why: why,
	})
}

// setUndatedAside takes the error of a listing, and returns it unless it only names mails that were withheld.
func (d *Daemon) setUndatedAside(err error) error {
	withheld, ok := errors.AsType[*mailer.WithheldError](err)
	if !ok {
		return err
	}
	for _, uid := range withheld.UIDs {
		d.setMailAside(mailer.Entry{UID: uid}, withheld.Error())
	}
	return nil
}

// retryAside tries again what has been set aside, and now and then every folder. began is when the office did.
func (d *Daemon) retryAside(ctx context.Context, poll tourney.Poll, folders []mailer.Folder, began time.Time) error {
	a := &d.aside
	due := slices.SortedStableFunc(slices.Values(a.list), func(x, y tourney.Unread) int {
		return a.nextTry[x].Compare(a.nextTry[y])
	})
	for _, u := range due[:min(len(due), mostRetries)] {
		start := time.Now()
		if start.Before(a.nextTry[u]) {
			break
		}
		folder := folders[slices.IndexFunc(folders, func(f mailer.Folder) bool { return f.Name == u.Folder })]
		var err error
		if u.UID == 0 {
			err = d.tryFolder(ctx, folder)
		} else {
			err = d.retryMail(ctx, poll, folder, u, began)
		}
		a.nextTry[u] = start
		if took := time.Since(start); took > time.Second {
			a.nextTry[u] = start.Add(min(restPerRetry*took, time.Hour))
		}
		if err != nil {
			return err
		}
	}
	if d.now().Sub(a.surveyed).Abs() < pollsPerSurvey*d.cfg.PollEvery {
		return nil
	}
	a.surveyed = d.now()
	for _, folder := range folders {
		if err := d.tryFolder(ctx, folder); err != nil {
			return err
		}
	}
	return nil
}

// tryFolder makes a search like the one before a forfeit, and drops what it finds.
func (d *Daemon) tryFolder(ctx context.Context, folder mailer.Folder) error {
	_, err := d.searchFolder(ctx, folder, d.now(), TrialSearch())
	return err
}

// TrialSearch has the form of the search before a forfeit, and matches no mail.
func TrialSearch() mailer.Match {
	return mailer.Match{From: []string{"nobody@chesspost.invalid"}, Subject: []string{"chesspost-trial-search"}}
}

func (d *Daemon) retryMail(
	ctx context.Context, poll tourney.Poll, folder mailer.Folder, u tourney.Unread, began time.Time,
) error {
	state, err := d.selectFolder(ctx, folder.Name)
	if err != nil {
		return d.setFolderAside(folder, err)
	}
	at := slices.IndexFunc(d.aside.list, u.Same)
	d.aside.remove(u)
	if state.UIDValidity != u.UIDValidity {
		return nil // a poll or a search will come upon it under its new number
	}
	entry := mailer.Entry{UID: u.UID}
	if !u.Undated {
		entry.Arrived = u.Arrived
	}
	mails, err := d.fetch(ctx, []mailer.Entry{entry}, func(e mailer.Entry) bool { return e.Arrived.Before(began) })
	if slices.ContainsFunc(d.aside.list, u.Same) { // withheld again, so the first entry stands
		d.aside.remove(u)
		d.aside.list = slices.Insert(d.aside.list, at, u)
	}
	if err != nil || len(mails) == 0 {
		return err
	}
	d.wakeSending.notify()
	return d.office.Receive(d.now(), tourney.Batch{Poll: poll, Mails: mails, Searched: true})
}
