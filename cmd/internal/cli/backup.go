package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"chesspost/cmd/internal/exit"
	"chesspost/internal/backup"
	"chesspost/internal/control"
	"chesspost/internal/daemon"
	"chesspost/internal/english"
	"chesspost/tourney"
)

func (a *app) backupCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "backup FILE",
		Short: "Copy the database, even while the daemon runs",
		Long: `Write a consistent copy of the database to FILE. It holds the players' addresses and the key
that proves their replies, so only its owner may read it. The copy is checked: if it is damaged,
FILE stays as it was and the exit status is 1.`,
		Example: `  chesspost backup /media/stick/chesspost-2027-01-21.db`,
	}
	return a.withOffice(c, func(o *office, args []string) error {
		if err := o.checkBackupTarget(args[0]); err != nil {
			return err
		}
		if err := databaseFile.checkName(c, args[0]); err != nil {
			return err
		}
		err := o.saveFile(args[0], privateFile, func(file *os.File) error {
			if err := o.Copy(file); err != nil || isStream(args[0]) {
				return err
			}
			err := tourney.CheckBackup(file.Name())
			if errors.Is(err, tourney.ErrDamaged) {
				return exit.Refused(backup.ExplainDamage(err, o.cfg.Backup.Dir))
			}
			return err
		})
		if err == nil {
			note(c, "Backed up the database to %s.", args[0])
		}
		return err
	})
}

func (o *office) checkBackupTarget(path string) error {
	err := o.checkTarget(path)
	if err == nil && !backup.MayOverwrite(path) {
		return fmt.Errorf("%s exists and is not a backup; name another file", path)
	}
	return err
}

func (a *app) restoreCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "restore FILE",
		Short: "Put a backup in the database's place",
		Long: `Check a backup and put it in the database's place. The old database is kept beside it. Stop the
daemon first. When it runs again it recovers from the mailbox the turns mailed since the backup,
and nobody loses on time for the gap.`,
		Example: `  chesspost restore /media/stick/chesspost-2027-01-21.db`,
	}
	return a.withOffice(c, func(o *office, args []string) error {
		setAside, err := tourney.Restore(args[0], daemon.DatabasePath(o.cfg))
		if err != nil {
			return needsDaemonStopped(err)
		}
		say(c, "Restored %s from %s.", daemon.DatabasePath(o.cfg), args[0])
		if setAside != "" {
			say(c, "The old database is kept as %s.", setAside)
		}
		say(c, `Start "chesspost run" to recover the turns mailed since, then look at "chesspost status".`)
		return nil
	})
}

func (a *app) verifyCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "verify",
		Short: "Check the database and replay every game",
		Long: `Check the database's file and records, and replay every game against the rules. The exit status
is 1 if there is damage. A game that today's rules would referee otherwise is reported, and stays as it is.`,
		Example: `  chesspost verify`,
	}
	format := formatFlag(c)
	return a.withOffice(c, func(o *office, _ []string) error {
		v, err := control.Verify(o.Client)
		if err != nil {
			if !errors.Is(err, tourney.ErrDamaged) {
				return err
			}
			v.Damage = []string{err.Error()}
		}
		v.Damage, v.Differences = list(v.Damage), list(v.Differences)
		err = show(c, format, v, func(p *page) {
			for _, difference := range v.Differences {
				p.line("Difference: %s", difference)
			}
			for _, damage := range v.Damage {
				p.line("Damage: %s", damage)
			}
			if len(v.Damage) == 0 {
				p.line("The database is sound; %s replayed.", english.Count(v.Games, "game"))
			}
		})
		if len(v.Damage) > 0 {
			return exit.Refused(errors.New(
				`the database did not pass; "chesspost restore FILE" puts a backup in its place`))
		}
		return err
	})
}
