package cli

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"chesspost/cmd/internal/exit"
	"chesspost/internal/backup"
	"chesspost/internal/daemon"
	"chesspost/internal/english"
	"chesspost/tourney"
)

func (a *app) playerForgetCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "forget PLAYER",
		Short: "Erase a person's name, addresses and words, and keep their results",
		Long: `Erase a person's name, ids, addresses and words from the database's file, and so from later backups
and the site. Their games keep their moves and results, under a name such as "Former member 1".
This cannot be undone. Without --yes it says what it would do, changes nothing, and exits with 1.

Earlier backups, logs and the mailbox are not touched.`,
		Example: `  chesspost player forget ann
  chesspost player forget ann@example.org --yes`,
	}
	s := newSender(c)
	yes := c.Flags().Bool("yes", false, "really erase them")
	return a.withOffice(c, func(o *office, args []string) error {
		unconfirmed := !*yes && !s.dryRun
		s.dryRun = s.dryRun || !*yes
		switch err := s.send(o, tourney.ForgetPlayer{Player: tourney.PlayerID(args[0])}); {
		case err == nil && unconfirmed:
			return exit.Refused(errors.New("nobody was forgotten; as it cannot be undone, say so with --yes"))
		case err != nil || s.dryRun:
			return err
		}
		o.noteOtherCopies()
		return o.refreshSite()
	})
}

func (o *office) noteOtherCopies() {
	note(o.command, "Their mail is still in the mailbox, and their details in your own files and in earlier backups.")
	if backups := backup.List(o.cfg.Backup.Dir); len(backups) > 0 {
		note(o.command, "%s has %s, which newer ones will push out.",
			o.cfg.Backup.Dir, english.Count(len(backups), "earlier backup"))
	}
	files, _ := os.ReadDir(o.cfg.DataDir) // the database has just been written there
	for _, file := range files {
		if strings.HasPrefix(file.Name(), filepath.Base(daemon.DatabasePath(o.cfg))+".") {
			note(o.command, "%s is an earlier copy of the database: delete it if you no longer need it.",
				filepath.Join(o.cfg.DataDir, file.Name()))
		}
	}
}

// refreshSite writes the config's site again, if there is one. The daemon would wait for site.every.
func (o *office) refreshSite() error {
	dir := o.cfg.Site.Dir
	if _, err := os.Stat(dir); err != nil {
		note(o.command, `If you have published a site, write it again with "chesspost publish".`)
		return nil //nolint:nilerr // there is no site to write
	}
	if _, err := o.writeSite(dir, nil); err != nil {
		return errors.Join(errors.New(`they are forgotten, but still on the site: run "chesspost publish"`), err)
	}
	note(o.command, "The site in %s has been written again. Replace any copy of it on a web host.", dir)
	return nil
}
