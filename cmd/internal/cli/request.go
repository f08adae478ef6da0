package cli

import (
	"cmp"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"chesspost/cmd/internal/exit"
	"chesspost/internal/english"
	"chesspost/tourney"
)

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
		warn(s.command, outcome.Warnings...)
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
