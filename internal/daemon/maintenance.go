package daemon

import (
	"context"
	"errors"
	"time"

	"chesspost/internal/backup"
	"chesspost/internal/publish"
	"chesspost/internal/wholefile"
	"chesspost/reports"
	"chesspost/tourney"
)

// maintenanceRetry is the longest wait before a failed backup or site is tried again.
const maintenanceRetry = 10 * time.Minute

// maintenanceLoop makes the automatic backups, and writes the site again when something has changed.
func (d *Daemon) maintenanceLoop(ctx context.Context) {
	var published uint64
	var nextBackup, nextSite time.Time // by the monotonic clock
	// Clear any failure on record for a duty that has since been turned off.
	if d.cfg.Backup.Every == 0 {
		d.reportBackup(nil)
	}
	if d.cfg.Site.Dir == "" {
		d.report(tourney.Publishing, nil)
	}
	for ctx.Err() == nil {
		wholefile.RemoveAbandoned(d.cfg.DataDir)
		wholefile.RemoveAbandoned(d.cfg.Backup.Dir)
		wait := maintenanceRetry
		// There is no backup before the first event, because an empty one could be restored by mistake.
		if every := d.cfg.Backup.Every; every > 0 && d.edition.Load() > 0 {
			if !time.Now().Before(nextBackup) {
				due, err := d.backUp()
				d.reportBackup(err)
				nextBackup = time.Now().Add(min(due, maintenanceRetry))
			}
			wait = min(wait, time.Until(nextBackup))
		}
		if edition := d.edition.Load(); d.cfg.Site.Dir != "" && edition != published {
			if !time.Now().Before(nextSite) {
				err := d.writeSite(ctx)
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
		sleep(ctx, max(wait, shortestWait), d.wakeMaintenance)
	}
}

// backUp makes a backup if one is due, and returns the time until the next.
func (d *Daemon) backUp() (time.Duration, error) {
	return backup.Rotate(d.cfg.Backup, d.now(), func(path string) error {
		err := d.office.Backup(path)
		if err == nil {
			d.log.Info("backed up", "file", path)
		}
		return err
	})
}

// reportBackup keeps damage apart from a failure to write, which may pass. Only a sound backup clears it.
func (d *Daemon) reportBackup(err error) {
	switch {
	case errors.Is(err, tourney.ErrDamaged):
		d.report(tourney.Checking, backup.ExplainDamage(err, d.cfg.Backup.Dir))
		err = nil
	case err == nil:
		d.report(tourney.Checking, nil)
	}
	d.report(tourney.BackingUp, err)
}

func (d *Daemon) writeSite(ctx context.Context) error {
	events, err := publish.Events(d.office, d.now(), nil)
	if err != nil {
		return err
	}
	if err := reports.WriteSite(ctx, d.cfg.Site.Dir, events, reports.SiteOptions{Club: Club(d.cfg)}); err != nil {
		return err
	}
	d.log.Info("published the site", "dir", d.cfg.Site.Dir)
	return nil
}
