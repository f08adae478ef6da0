package daemon

import (
	"context"
	"errors"
	"slices"
	"time"

	"chesspost/mailer"
	"chesspost/tourney"
)

// reader is the reading loop's own state.
type reader struct {
	in       inbox
	selected string
}

// shortestWait keeps a timer that is due from turning the loop into a spin.
const shortestWait = 20 * time.Millisecond

func (d *Daemon) readLoop(ctx context.Context, tried func()) {
	defer d.hangUp()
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
		d.healthy.Store(!d.unsending.Load())
		if d.edition.Swap(round.Edition) != round.Edition {
			d.wakeChores.raise()
		}
		d.await(ctx, round.Next)
	}
}

// await waits for new mail, the next timer or the next poll.
func (d *Daemon) await(ctx context.Context, next time.Time) {
	wait, began := d.cfg.PollEvery, time.Now()
	if !next.IsZero() {
		wait = min(wait, max(next.Sub(d.now()), 0)+shortestWait)
	}
	d.nextPoll.Store(d.now().Add(wait).UnixMilli())
	if err := d.reader.in.Wait(ctx, wait, d.wakeReader); err != nil {
		// Providers drop idle connections as a matter of course, but one that always does must not be hammered.
		d.log.Debug("the idle connection ended", "error", err)
		d.hangUp()
		sleep(ctx, min(wait, 5*time.Second)-time.Since(began), d.wakeReader)
	}
}

func (d *Daemon) hangUp() {
	if d.reader.in != nil {
		_ = d.reader.in.Close() // nothing can be lost: the connection only reads
	}
	d.reader = reader{}
}

// poll reads all new mail and then sweeps the deadlines. If it fails, the time is given back.
func (d *Daemon) poll(ctx context.Context) (tourney.Round, error) {
	d.nextPoll.Store(d.now().Add(d.cfg.PollEvery).UnixMilli())
	d.progress()
	poll := tourney.Poll{
		Began:       d.now(),
		Interrupted: d.interrupted.Swap(false) || d.unsending.Load(),
		Tolerance:   2*d.cfg.PollEvery + 2*time.Second,
	}
	reused := d.reader.in != nil
	round, err := d.pollOnce(ctx, poll)
	if kind, known := kindOf(err); known && kind == mailer.Network && reused && ctx.Err() == nil {
		// The connection may merely have gone stale.
		d.hangUp()
		poll.Began = d.now()
		round, err = d.pollOnce(ctx, poll)
	}
	if err != nil {
		d.interrupted.Store(true)
		d.hangUp()
	}
	return round, err
}

func (d *Daemon) progress() { d.busySince.Store(time.Now().UnixMilli()) }

func (d *Daemon) pollOnce(ctx context.Context, poll tourney.Poll) (tourney.Round, error) {
	if d.reader.in == nil {
		in, err := d.dialInbox(ctx)
		if err != nil {
			return tourney.Round{}, err
		}
		d.reader.in = in
	}
	folders, err := d.reader.in.Folders(ctx)
	if err != nil {
		return tourney.Round{}, err
	}
	if len(folders) == 0 {
		return tourney.Round{}, errors.New("the server lists no inbox")
	}
	if err := d.readNew(ctx, poll, folders); err != nil {
		return tourney.Round{}, err
	}
	defer d.wakePoster.raise()
	round, err := d.office.Sweep(d.now(), poll, nil)
	if err == nil && len(round.Searches) > 0 {
		var searched []tourney.GameID
		if searched, err = d.search(ctx, poll, folders, round.Searches); err == nil {
			round, err = d.office.Sweep(d.now(), poll, searched)
		}
	}
	if inbox := folders[0].Name; err == nil && d.reader.selected != inbox {
		_, err = d.open(ctx, inbox)
		d.wakeReader.raise() // mail that came meanwhile will not end the wait
	}
	return round, err
}

func (d *Daemon) open(ctx context.Context, folder string) (mailer.FolderState, error) {
	d.reader.selected = ""
	state, err := d.reader.in.Select(ctx, folder)
	if err == nil {
		d.reader.selected = folder
	}
	return state, err
}

// unopenable reports whether a folder other than the inbox is closed to us for good, and so is no reason to fail.
func (d *Daemon) unopenable(folder mailer.Folder, err error) bool {
	kind, known := kindOf(err)
	closed := known && kind == mailer.Rejected && folder.Role != mailer.RoleInbox
	if closed {
		d.log.Debug("a folder cannot be opened", "folder", folder.Name, "error", err)
	}
	return closed
}

// search looks through the folders for mail from the players who are about to lose on time, or whose games were restored.
// The polled ones are included, in case a person moved a mail between them during the poll.
func (d *Daemon) search(ctx context.Context, poll tourney.Poll, folders []mailer.Folder, searches []tourney.Search) ([]tourney.GameID, error) {
	// Servers limit the length of a command. The rest are searched for by the next poll.
	most := 25
	for most < len(searches) && searches[most].Game == searches[most-1].Game {
		most++
	}
	if len(searches) > most {
		searches = searches[:most]
		d.wakeReader.raise()
	}
	var match mailer.Match
	var games []tourney.GameID
	since := searches[0].Since
	for _, s := range searches {
		match.From, match.Subject, games = append(match.From, s.From...), append(match.Subject, s.Tag), append(games, s.Game)
		if s.Since.Before(since) {
			since = s.Since
		}
	}
	slices.Sort(match.From)
	match.From = slices.Compact(match.From)
	for _, folder := range folders {
		if folder.Role == mailer.RoleSent || folder.Role == mailer.RoleDrafts {
			continue
		}
		if _, err := d.open(ctx, folder.Name); d.unopenable(folder, err) {
			continue
		} else if err != nil {
			return nil, err
		}
		// The server's clock may be behind ours.
		entries, err := d.reader.in.Search(ctx, since.Add(-clockSlack), match)
		for len(entries) > 0 && err == nil {
			n := batchSize(entries)
			var mails []tourney.Mail
			if mails, err = d.fetch(ctx, entries[:n], func(e mailer.Entry) bool { return e.Arrived.Before(since) }); err == nil {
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
