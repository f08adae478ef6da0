package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"chesspost/cmd/internal/exit"
	"chesspost/internal/backup"
	"chesspost/internal/config"
	"chesspost/internal/control"
	"chesspost/internal/daemon"
	"chesspost/internal/english"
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

// sender hands a command's request to the office, and prints what came of it.
type sender struct {
	command *cobra.Command
	format  *choice
	dryRun  bool
}

func newSender(c *cobra.Command) *sender {
	s := &sender{command: c, format: formatFlag(c)}
	c.Flags().BoolVar(&s.dryRun, "dry-run", false, "show what would change, and change nothing")
	return s
}

// request makes a command that changes something.
func (a *app) request(c *cobra.Command, build func(o *office, args []string) (tourney.Request, error)) *cobra.Command {
	s := newSender(c)
	return a.withOffice(c, func(o *office, args []string) error {
		r, err := build(o, args)
		if err != nil {
			return err
		}
		return s.send(o, r)
	})
}

func (s *sender) send(o *office, r tourney.Request) error {
	do := o.Do
	if s.dryRun {
		do = o.Preview
	}
	outcome, err := do(time.Now(), r)
	if err != nil {
		return err
	}
	outcome.Changes = append(outcome.Changes, o.cfg.SendingAdvice(r, outcome.Mails)...)
	switch r.(type) {
	case tourney.StartEvent, tourney.AdvanceEvent:
		if s.dryRun && outcome.Refused == "" {
			outcome.Warnings = append(outcome.Warnings,
				"The real draw will be this one if the players, their ratings and the public number stay the same.")
		}
	}
	return s.report(o, outcome)
}

type outcomeJSON struct {
	Done     bool     `json:"done"`
	DryRun   bool     `json:"dry_run"`
	Refused  string   `json:"refused"`
	Changes  []string `json:"changes"`
	Warnings []string `json:"warnings"`
	Mails    int      `json:"mails"`
	Letters  int      `json:"letters"`
}

func (s *sender) report(o *office, outcome tourney.Outcome) error {
	err := show(s.command, s.format, outcomeJSON{
		Done: outcome.Refused == "" && !s.dryRun, DryRun: s.dryRun, Refused: outcome.Refused,
		Changes: list(outcome.Changes), Warnings: list(outcome.Warnings),
		Mails: outcome.Mails, Letters: outcome.Letters,
	}, func(p *page) {
		if s.dryRun && outcome.Refused == "" {
			p.line("Dry run: nothing was changed. This is what would happen:")
		}
		for _, change := range outcome.Changes {
			p.line("%s", change)
		}
		s.describeQueue(o, p, outcome)
	})
	if !s.format.json() {
		for _, warning := range outcome.Warnings {
			note(s.command, "%s", warning)
		}
	}
	return cmp.Or(refusalOf(outcome), err)
}

func refusalOf(outcome tourney.Outcome) error {
	if outcome.Refused == "" {
		return nil
	}
	return exit.Refused(errors.New(outcome.Refused))
}

func (s *sender) describeQueue(o *office, p *page, outcome tourney.Outcome) {
	switch mails := english.Count(outcome.Mails, "mail"); {
	case outcome.Mails == 0:
	case s.dryRun:
		p.line("%s would be sent.", mails)
	case o.ViaDaemon():
		p.line("%s queued.", mails)
	default:
		p.line(`%s queued, to be sent by "chesspost run".`, mails)
	}
	switch letters := english.Count(outcome.Letters, "letter"); {
	case outcome.Letters == 0:
	case s.dryRun:
		p.line("%s would be written.", letters)
	default:
		p.line(`%s to print, with "chesspost letters --out FILE".`, letters)
	}
}

func reasonFlag(c *cobra.Command) *string {
	return c.Flags().String("reason", "", "why, in `TEXT` that is journalled and sent to the players")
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
