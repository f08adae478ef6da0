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
}

// shortestWait keeps a loop from spinning when a timer is already due.
const shortestWait = 20 * time.Millisecond

func (d *Daemon) readLoop(ctx context.Context, tried func()) {
	defer d.closeInbox()
	for failures := 0; ctx.Err() == nil; {
		round, err := d.poll(ctx)
		tried()
		d.busySince.Store(0)
		if ctx.Err() != nil {
			return
		}
		if d.report(tourney.Reading, err); err != nil {
			failures++
			sleep(ctx, d.backoff(err, failures), nil)
			continue
		}
		if failures > 0 {
			d.log.Info("the mailbox can be read again")
			failures = 0
		}
		d.healthy.Store(!d.sendFailing.Load())
		if d.edition.Swap(round.Edition) != round.Edition {
			d.wakeMaintenance.notify()
		}
		d.waitForMail(ctx, round.Next)
	}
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
	if kind, known := kindOf(err); known && kind == mailer.Network && reused && ctx.Err() == nil {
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
		d.reading.in = in
	}
	folders, err := d.reading.in.Folders(ctx)
	if err != nil {
		return tourney.Round{}, err
	}
	if len(folders) == 0 {
		return tourney.Round{}, errors.New("the server lists no inbox")
	}
	if err := d.readNew(ctx, poll, folders); err != nil {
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
		d.reading.selected = folder
	}
	return state, err
}

// unopenable reports whether the server refuses for good to open a folder other than the inbox. It is then skipped.
func (d *Daemon) unopenable(folder mailer.Folder, err error) bool {
	kind, known := kindOf(err)
	closed := known && kind == mailer.Rejected && folder.Role != mailer.RoleInbox
	if closed {
		d.log.Debug("a folder cannot be opened", "folder", folder.Name, "error", err)
	}
	return closed
}

// search looks for mail from players who are about to lose on time, or whose games were restored.
// It covers the inbox and Junk too, in case a person moved a mail between them during the poll.
func (d *Daemon) search(
	ctx context.Context, poll tourney.Poll, folders []mailer.Folder, searches []tourney.Search,
) ([]tourney.GameID, error) {
	// Servers limit the length of a command. The rest are searched for by the next poll.
	most := 25
	for most < len(searches) && searches[most].Game == searches[most-1].Game {
		most++
	}
	if len(searches) > most {
		searches = searches[:most]
		d.wakeReading.notify()
	}
	var match mailer.Match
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
		if folder.Role == mailer.RoleSent || folder.Role == mailer.RoleDrafts {
			continue
		}
		if _, err := d.selectFolder(ctx, folder.Name); d.unopenable(folder, err) {
			continue
		} else if err != nil {
			return nil, err
		}
		// The server's clock may be behind ours.
		entries, err := d.reading.in.Search(ctx, since.Add(-clockSlack), match)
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
	return games, nil
}
