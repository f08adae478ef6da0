package daemon

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"chesspost/reports"
	"chesspost/tourney"
)

// backupName is a layout for time.Format, so that backups sort by age.
const backupName = "chesspost-20060102-150405.db"

// choreRetry is the longest wait before a failed chore is tried again.
const choreRetry = 10 * time.Minute

func (d *Daemon) choreLoop(ctx context.Context) {
	var published uint64
	var nextBackup, nextSite time.Time // by the monotonic clock
	// A chore that failed before may have been turned off since.
	if d.cfg.Backup.Every == 0 {
		d.report(tourney.BackingUp, nil)
	}
	if d.cfg.Site.Dir == "" {
		d.report(tourney.Publishing, nil)
	}
	for ctx.Err() == nil {
		wait := choreRetry
		// An office with no event has nothing to lose, and its empty copy could be taken for a real backup.
		if every := d.cfg.Backup.Every; every > 0 && d.edition.Load() > 0 {
			if !time.Now().Before(nextBackup) {
				due, err := d.backUp()
				d.report(tourney.BackingUp, err)
				nextBackup = time.Now().Add(min(due, choreRetry))
			}
			wait = min(wait, time.Until(nextBackup))
		}
		if edition := d.edition.Load(); d.cfg.Site.Dir != "" && edition != published {
			if !time.Now().Before(nextSite) {
				err := d.publish(ctx)
				if ctx.Err() != nil {
					return
				}
				if d.report(tourney.Publishing, err); err == nil {
					published = edition
				}
				nextSite = time.Now().Add(max(d.cfg.Site.Every, time.Second))
			}
			wait = min(wait, time.Until(nextSite))
		}
		sleep(ctx, max(wait, shortestWait), d.wakeChores)
	}
}

// listBackups returns the automatic backups in a directory, oldest first. Other files there are never touched.
func listBackups(dir string) []string {
	files, _ := os.ReadDir(dir) // no directory, no backups
	var backups []string
	for _, file := range files {
		if _, err := time.Parse(backupName, file.Name()); err == nil {
			backups = append(backups, filepath.Join(dir, file.Name()))
		}
	}
	return backups
}

// backUp makes a backup if one is due, removes the oldest, and returns how long it is until the next.
func (d *Daemon) backUp() (time.Duration, error) {
	plan, now := d.cfg.Backup, d.now().UTC()
	name := filepath.Join(plan.Dir, now.Format(backupName))
	// One from the future was made while the clock was wrong, and says nothing of when the next is due.
	backups := slices.DeleteFunc(listBackups(plan.Dir), func(path string) bool { return path > name })
	if len(backups) > 0 {
		last, _ := time.Parse(backupName, filepath.Base(backups[len(backups)-1])) // as listed
		if due := last.Add(plan.Every).Sub(now); due > 0 {
			return due, nil
		}
	}
	if err := os.MkdirAll(plan.Dir, 0o700); err != nil {
		return plan.Every, err
	}
	if err := d.office.Backup(name); err != nil {
		return plan.Every, err
	}
	d.log.Info("backed up", "file", name)
	var failures []error
	for _, old := range backups[:max(len(backups)+1-max(plan.Keep, 1), 0)] {
		failures = append(failures, os.Remove(old))
	}
	return plan.Every, errors.Join(failures...)
}

func (d *Daemon) publish(ctx context.Context) error {
	events, err := d.office.Events()
	if err != nil {
		return err
	}
	publications := make([]tourney.Publication, len(events))
	for i, e := range events {
		if publications[i], err = d.office.Publication(d.now(), e.Settings.ID, false); err != nil {
			return err
		}
	}
	if err := reports.WriteSite(ctx, d.cfg.Site.Dir, publications, reports.SiteOptions{Club: Club(d.cfg)}); err != nil {
		return err
	}
	d.log.Info("published the site", "dir", d.cfg.Site.Dir)
	return nil
}
