package daemon

import (
	"context"
	"errors"
	"slices"
	"time"

	"chesspost/mailer"
	"chesspost/tourney"
)

// readingState is the reading loop's own state.
type readingState struct {
	in       inbox
	selected string
	// validity is the UIDVALIDITY of the selected folder.
	validity uint32
}

// shortestWait keeps a loop from spinning when a timer is already due.
const shortestWait = 20 * time.Millisecond

func (d *Daemon) readLoop(ctx context.Context, tried func()) error {
	defer d.closeInbox()
	for failures := 0; ctx.Err() == nil; {
		round, err := d.poll(ctx)
		tried()
		d.busySince.Store(0)
		if ctx.Err() != nil {
			return nil
		}
		if errors.Is(err, tourney.ErrHandedOver) {
			return err
		}
		if d.report(tourney.Reading, err); err != nil {
			failures++
			d.pause(ctx, err, failures, nil)
			continue
		}
		if failures > 0 {
			d.log.Info("the mailbox can be read again")
			failures = 0
		}
		d.healthy.Store(!d.sendFailing.Load() && !d.aside.mayHideMoves())
		if d.edition.Swap(round.Edition) != round.Edition {
			d.wakeMaintenance.notify()
		}
		d.waitForMail(ctx, round.Next)
	}
	return nil
}

// waitForMail waits for new mail, the next timer or the next poll.
func (d *Daemon) waitForMail(ctx context.Context, next time.Time) {
	wait, began := d.cfg.PollEvery, time.Now()
	if !next.IsZero() {
		wait = min(wait, max(next.Sub(d.now()), 0)+shortestWait)
	}
	d.nextPoll.Store(d.now().Add(wait).UnixMilli())
	if err := d.reading.in.Wait(ctx, wait, d.wakeReading); err != nil {
		// Providers often drop idle connections. The pause is for one that drops them at once.
		d.log.Debug("the idle connection ended", "error", err)
		d.closeInbox()
		if asked := waitAskedBy(err); asked > 0 {
			d.interrupted.Store(true)
			d.healthy.Store(false)
			d.report(tourney.Reading, err)
			sleep(ctx, asked, nil)
		}
		sleep(ctx, min(wait, 5*time.Second)-time.Since(began), d.wakeReading)
	}
}

func (d *Daemon) closeInbox() {
	if d.reading.in != nil {
		_ = d.reading.in.Close() // nothing can be lost: the connection only reads
	}
	d.reading = readingState{}
}

// poll reads all new mail and then sweeps the deadlines. If it fails, the time is given back.
func (d *Daemon) poll(ctx context.Context) (tourney.Round, error) {
	d.nextPoll.Store(d.now().Add(d.cfg.PollEvery).UnixMilli())
	d.markProgress()
	poll := tourney.Poll{
		Began:       d.now(),
		Interrupted: d.interrupted.Swap(false) || d.sendFailing.Load(),
		Tolerance:   2*d.cfg.PollEvery + 2*time.Second,
	}
	reused := d.reading.in != nil
	round, err := d.pollOnce(ctx, poll)
	if kind, known := kindOf(err); known && kind == mailer.Network && !isBusy(err) && reused && ctx.Err() == nil {
		// The server may only have dropped an idle connection, so try a new one.
		d.closeInbox()
		poll.Began = d.now()
		round, err = d.pollOnce(ctx, poll)
	}
	if err != nil {
		d.interrupted.Store(true)
		d.closeInbox()
	}
	return round, err
}

func (d *Daemon) markProgress() { d.busySince.Store(time.Now().UnixMilli()) }

func (d *Daemon) pollOnce(ctx context.Context, poll tourney.Poll) (tourney.Round, error) {
	if d.reading.in == nil {
		in, err := d.dialInbox(ctx)
		if err != nil {
			return tourney.Round{}, err
		}
		if remembering, ok := in.(interface{ Remember(*mailer.Backoffs) }); ok {
			d.aside.backoffs.Now, d.aside.backoffs.LeastWait = d.now, d.cfg.PollEvery
			remembering.Remember(&d.aside.backoffs)
		}
		d.reading.in = in
	}
	folders, err := d.reading.in.Folders(ctx)
	if err != nil {
		return tourney.Round{}, err
	}
	if len(folders) == 0 {
		return tourney.Round{}, errors.New("the server lists no inbox")
	}
	folders = slices.DeleteFunc(slices.Clone(folders), func(f mailer.Folder) bool { return !d.cfg.MayHoldMoves(f) })
	bookmarks, err := d.office.Bookmarks(d.now())
	if err != nil {
		return tourney.Round{}, err
	}
	d.aside.begin(bookmarks, folders)
	if err := d.retryAside(ctx, poll, folders, bookmarks.Since); err != nil {
		return tourney.Round{}, err
	}
	if err := d.readNew(ctx, poll, folders, bookmarks); err != nil {
		return tourney.Round{}, err
	}
	defer d.wakeSending.notify()
	round, err := d.office.Sweep(d.now(), poll, nil)
	if err == nil && len(round.Searches) > 0 {
		var searched []tourney.GameID
		if searched, err = d.search(ctx, poll, folders, round.Searches); err == nil {
			round, err = d.office.Sweep(d.now(), poll, searched)
		}
	}
	if inbox := folders[0].Name; err == nil && d.reading.selected != inbox {
		_, err = d.selectFolder(ctx, inbox)
		d.wakeReading.notify() // poll again, since the wait would miss mail that came during the search
	}
	return round, err
}

func (d *Daemon) selectFolder(ctx context.Context, folder string) (mailer.FolderState, error) {
	d.reading.selected = ""
	state, err := d.reading.in.Select(ctx, folder)
	if err == nil {
		d.reading.selected, d.reading.validity = folder, state.UIDValidity
	}
	return state, err
}

// search looks for mail from, or about, players who are about to lose on time or whose games were restored.
// It covers the inbox and Junk too, in case a person moved a mail between them during the poll.
// What it cannot read is set aside, which keeps the office from a forfeit.
func (d *Daemon) search(
	ctx context.Context, poll tourney.Poll, folders []mailer.Folder, searches []tourney.Search,
) ([]tourney.GameID, error) {
	// Servers limit the length of a command. The rest are searched for by the next poll.
	most := 25
	for most < len(searches) && searches[most].Game == searches[most-1].Game {
		most++
	}
	if len(searches) > most {
		// While something is set aside, a search may settle nothing, and polling at once would spin.
		if searches = searches[:most]; !d.aside.mayHideMoves() {
			d.wakeReading.notify()
		}
	}
	match := mailer.Match{From: []string{"mailer-daemon", "postmaster"}} // a filter may file reports of failure away
	var games []tourney.GameID
	since := slices.MinFunc(searches, func(a, b tourney.Search) int { return a.Since.Compare(b.Since) }).Since
	for _, s := range searches {
		match.From, match.Subject = append(match.From, s.From...), append(match.Subject, s.Tag)
		games = append(games, s.Game)
	}
	slices.Sort(match.From)
	match.From = slices.Compact(match.From)
	old := func(e mailer.Entry) bool { return e.Arrived.Before(since) }
	for _, folder := range folders {
		// The server's clock may be behind ours.
		entries, err := d.searchFolder(ctx, folder, since.Add(-clockSlack), match)
		for len(entries) > 0 && err == nil {
			n := batchSize(entries)
			var mails []tourney.Mail
			if mails, err = d.fetch(ctx, entries[:n], old); err == nil {
				err = d.office.Receive(d.now(), tourney.Batch{Poll: poll, Mails: mails, Searched: true})
			}
			entries = entries[n:]
		}
		if err != nil {
			return nil, err
		}
	}
	return games, d.storeAside(poll)
}

// searchFolder selects a folder and searches it. If the folder is at fault, it is set aside and nothing is found.
func (d *Daemon) searchFolder(
	ctx context.Context, folder mailer.Folder, since time.Time, match mailer.Match,
) ([]mailer.Entry, error) {
	d.markProgress()
	state, err := d.selectFolder(ctx, folder.Name)
	if err != nil {
		return nil, d.setFolderAside(folder, err)
	}
	d.aside.noteOpened(folder, state)
	entries, err := d.reading.in.Search(ctx, since, match)
	if err = d.setUndatedAside(err); err != nil {
		return nil, d.setFolderAside(folder, err)
	}
	d.aside.remove(tourney.Unread{Folder: folder.Name})
	return entries, nil
}
