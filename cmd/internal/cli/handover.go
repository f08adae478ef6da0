package cli

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"chesspost/cmd/internal/exit"
	"chesspost/internal/control"
	"chesspost/internal/daemon"
	"chesspost/internal/english"
	"chesspost/tourney"
)

// needsDaemonStopped words the error for a database that the daemon holds.
func needsDaemonStopped(err error) error {
	if errors.Is(err, tourney.ErrInUse) {
		return exit.Refused(errors.New(`the database is in use, so nothing was changed; stop "chesspost run" first`))
	}
	return err
}

func (a *app) handoverCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "handover [FILE]",
		Short: "Stop running the club here, and write the file for another machine",
		Long: `Stop this copy for good and write FILE, which "chesspost takeover" takes up on another machine. Stop the
daemon first. Clocks stand still until the club runs again, and the players are sent nothing.
FILE holds the players' addresses and the key that proves their replies, but not the config.

With --undo, and no FILE, this copy runs the club again, unless the file has been taken up.`,
		Example: `  chesspost handover /media/stick/club.db
  chesspost handover --undo`,
	}
	undo := c.Flags().Bool("undo", false, "run the club here again, since the file will not be taken up")
	return a.withOffice(c, func(o *office, args []string) (err error) {
		if *undo == (len(args) > 0) {
			return misuse(c, "name the FILE to write, or else give --undo")
		}
		held, err := o.open()
		if err != nil {
			return needsDaemonStopped(err)
		}
		defer func() { err = errors.Join(err, held.Close()) }()
		if !*undo {
			return o.handOver(held, args[0])
		}
		if err := held.UndoHandOver(time.Now()); err != nil {
			return exit.Refused(err)
		}
		say(c, `This copy runs the club again: start "chesspost run", and have the handover's file deleted.`)
		say(c, "If the mailbox shows that the file was taken up after all, it will stop and say so.")
		return nil
	})
}

func (o *office) handOver(held *tourney.Office, path string) error {
	if err := o.checkBackupTarget(path); err != nil {
		return err
	}
	if isStream(path) {
		return fmt.Errorf("%s is not an ordinary file; name one", path)
	}
	if err := held.HandOver(time.Now(), path); err != nil {
		return err
	}
	say(o.command, "Wrote %s. This copy has stopped, and all clocks stand still until the club runs again.", path)
	say(o.command, "Give your successor that file, the config and the mailbox's password, in private.")
	say(o.command, `They put their own address as director in the config, and run "chesspost takeover FILE".`)
	return nil
}

func (a *app) takeoverCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "takeover FILE",
		Short: "Take up a club that has been handed over",
		Long: `Take up the file that "chesspost handover" wrote. When the daemon then runs, it plays the turns mailed
meanwhile, and every player has the time that they had left. Nobody is prompted again.

The config must name the club's mailbox. If its address, IMAP host or username differs, say with
--mailbox whether it is the same mailbox under another name, or a new one.`,
		Example: `  chesspost takeover /media/stick/club.db`,
	}
	mailbox := &choice{words: []string{string(tourney.SameMailbox), string(tourney.NewMailbox)}}
	c.Flags().Var(mailbox, "mailbox", "what it means if the config names another mailbox than the club had")
	completeFlag(c, "mailbox", mailbox.words)
	return a.withOffice(c, func(o *office, args []string) error {
		setAside, err := tourney.TakeOver(time.Now(), args[0], daemon.DatabasePath(o.cfg), daemon.OfficeOptions(o.cfg),
			tourney.MailboxChange(mailbox.value))
		if errors.Is(err, tourney.ErrDamaged) { // it is the file that is damaged, so a restore is no remedy
			return errors.New(err.Error())
		} else if err != nil {
			return needsDaemonStopped(err)
		}
		status, err := control.Status(o.Client, time.Now())
		if err != nil {
			return err
		}
		say(c, "Took up the club, with %s being played. Alerts go to %s.",
			english.Count(status.Playing, "game"), o.cfg.Director)
		if setAside != "" {
			say(c, "The database that was here is kept as %s.", setAside)
		}
		say(c, `Start "chesspost run", look at "chesspost status", and then delete %s.`, args[0])
		return nil
	})
}
