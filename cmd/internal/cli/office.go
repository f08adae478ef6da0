package cli

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"chesspost/internal/backup"
	"chesspost/internal/config"
	"chesspost/internal/control"
	"chesspost/internal/daemon"
	"chesspost/tourney"
)

// app holds what every command shares.
type app struct{ configFlag string }

func (a *app) configPath() string { return config.Locate(a.configFlag) }

// office is a config and a client of the office that it names.
type office struct {
	*control.Client
	cfg     *config.Config
	command *cobra.Command
	// create lets the next call make the database.
	create bool
}

func (a *app) office(c *cobra.Command) (*office, error) {
	cfg, err := config.Load(a.configPath())
	if err != nil {
		return nil, err
	}
	o := &office{cfg: cfg, command: c}
	o.Client = control.NewClient(c.Context(), cfg.DataDir, o.open)
	return o, nil
}

func (o *office) open() (*tourney.Office, error) {
	held, err := daemon.OpenOffice(o.cfg, o.create)
	if errors.Is(err, tourney.ErrNoDatabase) && !o.create {
		return nil, fmt.Errorf(
			`%w; begin with "chesspost tournament create FILE", or check data_dir in the config`, err)
	}
	if err == nil && held.BeforeUpgrade() != "" {
		note(o.command, "The database was upgraded to this version's format. "+
			"Its copy from before, which an older chesspost can read, is %s.", held.BeforeUpgrade())
	}
	return held, err
}

const momentLayout = "2006-01-02 15:04 MST"

// when writes a moment in the director's time zone, or "" for none.
func (o *office) when(t *time.Time) string {
	if t == nil {
		return ""
	}
	return t.In(o.cfg.TimeZone).Format(momentLayout)
}

// withOffice makes run the body of a command that needs the config.
func (a *app) withOffice(c *cobra.Command, run func(o *office, args []string) error) *cobra.Command {
	c.Args = asUsage
	c.RunE = func(_ *cobra.Command, args []string) error {
		o, err := a.office(c)
		if err != nil {
			return err
		}
		if err = run(o, args); errors.Is(err, tourney.ErrDamaged) {
			return backup.AdviseRestore(err, o.cfg.Backup.Dir)
		}
		return err
	}
	return c
}

// view makes a command that shows something, as JSON or else through text.
func view[T any](
	a *app, c *cobra.Command, fetch func(o *office, args []string) (T, error), text func(*office, *page, T),
) *cobra.Command {
	format := formatFlag(c)
	return a.withOffice(c, func(o *office, args []string) error {
		value, err := fetch(o, args)
		if err != nil {
			return err
		}
		return show(c, format, value, func(p *page) { text(o, p, value) })
	})
}

// completeEvents lets the shell complete the event's id in every command that begins with one.
func (a *app) completeEvents(c *cobra.Command) {
	for _, below := range c.Commands() {
		a.completeEvents(below)
	}
	if first := optional(strings.Fields(c.Use), 1); strings.Trim(first, "[.]") != "ID" {
		return
	}
	c.ValidArgsFunction = func(c *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		o, err := a.office(c)
		if err != nil || len(args) > 0 {
			return nil, cobra.ShellCompDirectiveDefault
		}
		events, _ := control.Events(o.Client)
		return each(events, func(e tourney.Event) string {
			return fmt.Sprintf("%s\t%s", e.Settings.ID, printable(e.Settings.Name))
		}), cobra.ShellCompDirectiveNoFileComp
	}
}
