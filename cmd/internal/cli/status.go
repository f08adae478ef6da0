package cli

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"chesspost/internal/control"
	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/tourney"
)

type statusJSON struct {
	OK        bool           `json:"ok"`
	Daemon    bool           `json:"daemon"`
	LastPoll  *time.Time     `json:"last_poll"`
	Playing   int            `json:"playing"`
	Unsent    int            `json:"unsent"`
	Failed    int            `json:"failed"`
	Letters   int            `json:"letters"`
	Events    []eventSummary `json:"tournaments"`
	Deadlines []deadlineJSON `json:"deadlines"`
	Matters   []matterJSON   `json:"matters"`
	Problems  []string       `json:"problems"`
}

type deadlineJSON struct {
	Game       tourney.GameID   `json:"game"`
	Tournament tourney.EventID  `json:"tournament"`
	ToMove     tourney.PlayerID `json:"to_move"`
	Deadline   *time.Time       `json:"deadline"`
}

type matterJSON struct {
	Tournament tourney.EventID `json:"tournament"`
	Game       string          `json:"game"`
	Since      *time.Time      `json:"since"`
	Text       string          `json:"text"`
}

func gameOrNone(id tourney.GameID) string { return onlyIf(id != 0, id.String()) }

func describeStatus(s tourney.Status, daemonRuns bool) statusJSON {
	out := statusJSON{
		Daemon: daemonRuns, LastPoll: stamp(s.LastPoll),
		Playing: s.Playing, Unsent: s.Unsent, Failed: s.Failed, Letters: s.Letters,
		Events: each(s.Events, summarize), Problems: list(s.Problems),
		Deadlines: each(s.Deadlines, func(g tourney.Game) deadlineJSON {
			return deadlineJSON{g.ID, g.Event, g.Seat(g.ToMove).ID, stamp(g.Deadline)}
		}),
		Matters: each(s.Matters, func(m tourney.Matter) matterJSON {
			return matterJSON{m.Event, gameOrNone(m.Game), stamp(m.Since), m.Text}
		}),
	}
	if s.Playing > 0 && !daemonRuns && !s.HandedOver {
		const stopped = `Games are being played, but no mail is read or sent: start "chesspost run".`
		out.Problems = append([]string{stopped}, s.Problems...)
	}
	out.OK = len(out.Problems)+len(out.Matters) == 0
	return out
}

func (a *app) statusCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "status",
		Short: "Show what needs attention",
		Long: `Show when the mailbox was last read, the unsent mail, the coming deadlines and what awaits the director.
The exit status is 1 if there is a problem, if something awaits the director, or if games are being
played while no daemon runs.`,
		Example: `  chesspost status
  chesspost status --format json`,
	}
	format := formatFlag(c)
	return a.withOffice(c, func(o *office, _ []string) error {
		status, err := control.Status(o.Client, time.Now())
		if err != nil {
			return err
		}
		s := describeStatus(status, o.ViaDaemon())
		if err := show(c, format, s, func(p *page) { writeStatus(o, p, s) }); err != nil || s.OK {
			return err
		}
		return errShown
	})
}

func writeStatus(o *office, p *page, s statusJSON) {
	lastPoll := "never"
	if s.LastPoll != nil {
		lastPoll = fmt.Sprintf("%s (%s ago)", o.when(s.LastPoll), msg.English.Span(time.Since(*s.LastPoll)))
	}
	p.facts(
		"Daemon", onlyIf(!s.Daemon, "not ")+"running", "Mailbox read", lastPoll,
		"Being played", english.Count(s.Playing, "game"),
		"Outbox", english.Count(s.Unsent, "mail")+onlyIf(s.Failed > 0, fmt.Sprintf(", %d refused for good", s.Failed)),
		"To print", onlyIf(s.Letters > 0, english.Count(s.Letters, "letter")),
	)
	if len(s.Events) > 0 {
		p.line("")
		writeEvents(o, p, s.Events)
	}
	if len(s.Deadlines) > 0 {
		p.line("")
		headings := []string{"DEADLINE", "GAME", "EVENT", "TO MOVE"}
		tabulate(p, headings, s.Deadlines, func(d deadlineJSON) []string {
			return []string{o.when(d.Deadline), d.Game.String(), string(d.Tournament), string(d.ToMove)}
		})
	}
	if len(s.Matters) > 0 {
		p.heading("Awaiting the director:")
	}
	for _, m := range s.Matters {
		p.line("- %s%s, since %s: %s", m.Tournament, onlyIf(m.Game != "", ", game "+m.Game), o.when(m.Since), m.Text)
	}
	if len(s.Problems) > 0 {
		p.heading("Problems:")
	}
	for _, problem := range s.Problems {
		p.line("- %s", problem)
	}
	if s.OK {
		p.heading("All is well.")
	}
}
