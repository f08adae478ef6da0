package cli

import (
	"errors"
	"log/slog"

	"github.com/spf13/cobra"

	"chesspost/cmd/internal/exit"
	"chesspost/internal/control"
	"chesspost/internal/daemon"
	"chesspost/internal/web"
)

func (a *app) runCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "run",
		Short: "Read the mailbox, send the mail and keep the clocks",
		Long: `Run the daemon: read the players' mail, answer it, send what waits in the outbox, and keep
the clocks. With web.listen in the config, it serves the web too. Other commands work while
it runs. It logs to standard error, and ends cleanly on Ctrl-C or SIGTERM.

The exit status is 2 for a fault in the config or the database, which starting again would
not mend, and 1 for any other failure, such as a second daemon on the same data.`,
		Example: `  CHESSPOST_PASSWORD=... chesspost run
  chesspost run --config /etc/chesspost/chesspost.yaml`,
	}
	return a.withOffice(c, func(o *office, _ []string) error {
		err := runDaemon(c, o)
		if stopped := c.Context().Err(); stopped != nil && errors.Is(err, stopped) {
			return nil
		}
		return err
	})
}

func runDaemon(c *cobra.Command, o *office) (err error) {
	// A missing password or certificate is found before anything is stored.
	if _, err := o.cfg.IMAPServer(); err != nil {
		return err
	}
	if _, err := o.cfg.SMTPServer(); err != nil {
		return err
	}
	log := slog.New(slog.NewTextHandler(c.ErrOrStderr(), &slog.HandlerOptions{Level: o.cfg.LogLevel}))
	o.create = true
	held, err := control.OpenForDaemon(c.Context(), o.cfg.DataDir, o.open)
	if errors.Is(err, control.ErrRunning) {
		return exit.Refused(err)
	}
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, exit.Refused(held.Close())) }()
	if err := held.CheckInCharge(); err != nil {
		return err
	}
	loops, err := daemon.New(o.cfg, held, log)
	if err != nil {
		return err
	}
	stopWeb, err := web.Serve(o.cfg, held, loops.Wake, log)
	if err != nil {
		return exit.Refused(err)
	}
	defer stopWeb()
	server, err := control.Serve(o.cfg.DataDir, held, loops.Wake, log)
	if err != nil {
		return exit.Refused(err)
	}
	return errors.Join(loops.Run(c.Context()), exit.Refused(server.Close()))
}
