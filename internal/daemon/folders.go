package daemon

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"chesspost/mailer"
	"chesspost/tourney"
)

const (
	// A batch shares one fetch and one commit. It is small enough that answers go out while the next is read.
	batchMails = 100
	batchBytes = 8 << 20
	// headBytes holds the text of nearly any mail, since attachments follow it.
	headBytes = 2 << 20
	// clockSlack is how far the mail server's clock may be from ours.
	clockSlack = 48 * time.Hour
)

// backlog is one polled folder's unread mail.
type backlog struct {
	cursor  tourney.Cursor
	stored  bool // the office has stored the cursor as it now stands
	entries []mailer.Entry
	// end is where the cursor stands once every entry has been read.
	end uint32
}

// readNew hands the office what has come to the inbox and to Junk, in order of arrival.
func (d *Daemon) readNew(
	ctx context.Context, poll tourney.Poll, folders []mailer.Folder, bookmarks tourney.Bookmarks,
) error {
	earliest := bookmarks.Since.Add(-clockSlack)
	var backlogs []*backlog
	// The inbox comes last, and so stays selected for the fetch and the wait.
	for _, folder := range slices.Backward(folders) {
		if folder.Role != mailer.RoleInbox && folder.Role != mailer.RoleJunk {
			continue
		}
		b, err := d.listNew(ctx, folder.Name, bookmarks.Cursors, earliest)
		if err == nil {
			backlogs = append(backlogs, b)
		} else if folder.Role == mailer.RoleJunk {
			err = d.setFolderAside(folder, err)
		}
		if err != nil {
			return err
		}
	}
	for {
		batch := tourney.Batch{Poll: poll}
		if b, entries := takeBatch(backlogs); b != nil {
			old := func(e mailer.Entry) bool { return e.UID < b.cursor.Fresh || e.Arrived.Before(earliest) }
			if err := d.reselect(ctx, b.cursor); err != nil {
				return err
			}
			var err error
			if batch.Mails, err = d.fetch(ctx, entries, old); err != nil {
				return err
			}
			b.cursor.Next, b.stored = entries[len(entries)-1].UID+1, false
		}
		for _, b := range backlogs {
			if len(b.entries) == 0 && b.cursor.Next < b.end {
				b.cursor.Next, b.stored = b.end, false
			}
			if !b.stored {
				batch.Cursors, b.stored = append(batch.Cursors, b.cursor), true
			}
		}
		if err := d.storeAside(poll); err != nil || len(batch.Cursors) == 0 {
			return err
		}
		if err := d.office.Receive(d.now(), batch); err != nil {
			return err
		}
		if len(batch.Mails) > 0 {
			d.log.Info("read mail", "mails", len(batch.Mails))
			d.wakeSending.notify()
		}
	}
}

// listNew lists the mail in a folder that lies past its cursor.
func (d *Daemon) listNew(
	ctx context.Context, folder string, cursors []tourney.Cursor, earliest time.Time,
) (*backlog, error) {
	state, err := d.selectFolder(ctx, folder)
	if err != nil {
		return nil, err
	}
	b := &backlog{cursor: tourney.Cursor{Folder: folder, UIDValidity: state.UIDValidity, Next: 1}, end: state.UIDNext}
	switch at := slices.IndexFunc(cursors, func(c tourney.Cursor) bool { return c.Folder == folder }); {
	case !slices.ContainsFunc(cursors, isInbox): // the first poll ever
		b.cursor.Fresh = state.UIDNext
	case at < 0: // a new folder
	case cursors[at].UIDValidity == state.UIDValidity && cursors[at].Next <= state.UIDNext:
		b.cursor, b.stored = cursors[at], true
	default:
		d.log.Warn("a folder has been renumbered, and is read again from its start", "folder", folder)
	}
	if b.cursor.Next >= state.UIDNext {
		return b, nil
	}
	b.entries, err = d.reading.in.List(ctx, b.cursor.Next)
	if err = d.setUndatedAside(err); err != nil {
		return nil, err
	}
	// Skip old mail that was there before we watched the folder. Mail put there since is read, whatever its date.
	b.entries = slices.DeleteFunc(b.entries, func(e mailer.Entry) bool {
		return (!b.stored || e.UID < b.cursor.Fresh) && e.UID < state.UIDNext && e.Arrived.Before(earliest)
	})
	return b, nil
}

func isInbox(c tourney.Cursor) bool { return c.Folder == "INBOX" }

// takeBatch removes a batch from the folder whose next mail is the oldest.
// The batch ends where another folder has an earlier mail, so that mail is read in order of arrival.
func takeBatch(backlogs []*backlog) (*backlog, []mailer.Entry) {
	waiting := slices.DeleteFunc(slices.Clone(backlogs), func(b *backlog) bool { return len(b.entries) == 0 })
	if len(waiting) == 0 {
		return nil, nil
	}
	next := func(b *backlog) time.Time { return b.entries[0].Arrived }
	slices.SortStableFunc(waiting, func(a, b *backlog) int { return next(a).Compare(next(b)) })
	b := waiting[0]
	batch := b.entries[:batchSize(b.entries)]
	if len(waiting) > 1 {
		later := slices.IndexFunc(batch, func(e mailer.Entry) bool { return e.Arrived.After(next(waiting[1])) })
		if later > 0 {
			batch = batch[:later]
		}
	}
	b.entries = b.entries[len(batch):]
	return b, batch
}

func batchSize(entries []mailer.Entry) int {
	var bytes int64
	for i, e := range entries {
		if bytes += min(e.Size, headBytes); i == batchMails || bytes > batchBytes {
			return i
		}
	}
	return len(entries)
}

// reselect selects a folder again. It fails if the UIDs that were listed have changed since.
func (d *Daemon) reselect(ctx context.Context, cursor tourney.Cursor) error {
	if d.reading.selected == cursor.Folder {
		return nil
	}
	state, err := d.selectFolder(ctx, cursor.Folder)
	if err == nil && state.UIDValidity != cursor.UIDValidity {
		return fmt.Errorf("the folder %s was renumbered while it was being read", cursor.Folder)
	}
	d.wakeReading.notify() // poll again, since the wait would miss mail that came after the listing
	return err
}

// fetch downloads and parses mails of the selected folder. It sets aside those that the server withholds.
func (d *Daemon) fetch(ctx context.Context, batch []mailer.Entry, old func(mailer.Entry) bool) ([]tourney.Mail, error) {
	fetched, err := d.download(ctx, batch, headBytes)
	if err != nil {
		return nil, err
	}
	parsed := make([]mailer.Incoming, len(fetched))
	var parsers errgroup.Group
	parsers.SetLimit(runtime.GOMAXPROCS(0))
	for i, f := range fetched {
		parsers.Go(func() error {
			parsed[i] = d.parse(f)
			return nil
		})
	}
	_ = parsers.Wait() // none fails
	mails := make([]tourney.Mail, 0, len(fetched))
	for i, f := range fetched {
		// A picture can push the text past headBytes. Such mails are fetched whole, one by one, to bound memory.
		if parsed[i].Incomplete && parsed[i].Robot == "" {
			whole, err := d.download(ctx, []mailer.Entry{f.Entry}, mailer.MaxMailSize)
			if err != nil {
				return nil, err
			}
			if len(whole) == 0 {
				continue // set aside, or moved away meanwhile and to be found by the search before any forfeit
			}
			parsed[i] = d.parse(whole[0])
		}
		m, err := ToMail(parsed[i], f.Entry)
		if err != nil {
			return nil, err
		}
		m.Old = old(f.Entry)
		mails = append(mails, m)
	}
	// The office can place a report only among the mails that it knows to have gone.
	if slices.ContainsFunc(mails, func(m tourney.Mail) bool { return m.Bounce != nil }) {
		if err := d.recordAllSent(); err != nil {
			return nil, err
		}
	}
	// A folder that has been renumbered, or a mail that has been moved, puts numbers out of the order of arrival.
	slices.SortStableFunc(mails, func(a, b tourney.Mail) int { return a.Arrived.Compare(b.Arrived) })
	return mails, nil
}

// download returns the mails that the server hands over, and sets the others aside.
func (d *Daemon) download(ctx context.Context, batch []mailer.Entry, limit int64) ([]mailer.Fetched, error) {
	d.markProgress()
	fetched, err := d.reading.in.Fetch(ctx, batch, limit)
	if withheld, ok := errors.AsType[*mailer.WithheldError](err); ok {
		var others []mailer.Entry
		for _, entry := range batch {
			if slices.Contains(withheld.UIDs, entry.UID) {
				d.setMailAside(entry, withheld.Error())
			} else {
				others = append(others, entry)
			}
		}
		return d.download(ctx, others, limit)
	}
	if err != nil {
		return nil, err
	}
	var whole []mailer.Fetched
	for _, f := range fetched {
		if len(f.Raw) == 0 || f.Arrived.IsZero() {
			d.setMailAside(f.Entry, cmp.Or(f.Withheld, "it gives no reason"))
		} else {
			whole = append(whole, f)
		}
	}
	return whole, nil
}

// parse never fails. A mail that makes the parser panic becomes one with only a Problem,
// which the office reports to the director.
func (d *Daemon) parse(f mailer.Fetched) (in mailer.Incoming) {
	defer func() {
		if fault := recover(); fault != nil {
			d.logPanic("decoding a mail failed", fault)
			fingerprint := sha256.Sum256(fmt.Append(nil, f.UID, f.Size, f.Arrived.Unix()))
			in = mailer.Incoming{Fingerprint: fingerprint, Problem: fmt.Sprintf("Decoding it failed: %v.", fault)}
		}
	}()
	options := d.cfg.ParseOptions()
	options.Truncated = f.Truncated
	return mailer.Parse(f.Raw, options)
}
