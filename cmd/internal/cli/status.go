package cli

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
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

type unsentJSON struct {
	ID       tourney.NoticeID `json:"id"`
	Kind     tourney.Kind     `json:"kind"`
	To       string           `json:"to"`
	Game     string           `json:"game"`
	Queued   *time.Time       `json:"queued"`
	Attempts int              `json:"attempts"`
	NextTry  *time.Time       `json:"next_try"`
	Failed   bool             `json:"failed"`
	Error    string           `json:"error"`
	Daily    bool             `json:"daily"`
}

func (a *app) outboxCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "outbox",
		Short: "List the mail that has not been sent",
		Example: `  chesspost outbox
  chesspost outbox retry
  chesspost outbox drop 41 42`,
	}
	c.AddCommand(
		a.request(&cobra.Command{
			Use:     "retry [MAIL...]",
			Short:   "Try unsent mail again at once: all of it, or the mails given by number",
			Example: `  chesspost outbox retry 41`,
		}, func(_ *office, args []string) (tourney.Request, error) {
			ids, err := parseMails(args)
			return tourney.RetryMail{Notices: ids}, err
		}),
		a.request(&cobra.Command{
			Use:     "drop MAIL...",
			Short:   "Remove unsent mail, given by number",
			Example: `  chesspost outbox drop 41 42`,
		}, func(_ *office, args []string) (tourney.Request, error) {
			ids, err := parseMails(args)
			return tourney.DropMail{Notices: ids}, err
		}),
	)
	return view(a, c, func(o *office, _ []string) ([]unsentJSON, error) {
		unsent, err := control.Outbox(o.Client)
		return each(unsent, func(u tourney.Unsent) unsentJSON {
			return unsentJSON{
				ID: u.ID, Kind: u.Kind, To: u.To, Game: gameOrNone(u.Game), Queued: stamp(u.Queued),
				Attempts: u.Attempts, NextTry: stamp(u.NextTry), Failed: u.Failed, Error: u.Error, Daily: u.Daily,
			}
		}), err
	}, writeOutbox)
}

func writeOutbox(o *office, p *page, unsent []unsentJSON) {
	if len(unsent) == 0 {
		p.line("The outbox is empty.")
		return
	}
	headings := []string{"MAIL", "KIND", "TO", "GAME", "QUEUED", "TRIES", "NEXT TRY", "ERROR"}
	tabulate(p, headings, unsent, func(u unsentJSON) []string {
		next := cmp.Or(onlyIf(u.Failed, "never"), onlyIf(u.Attempts > 0, o.when(u.NextTry)), "now")
		if u.Daily {
			next = o.when(u.NextTry) + ", in the daily mail"
		}
		tries := strconv.Itoa(u.Attempts)
		return []string{fmt.Sprint(u.ID), string(u.Kind), u.To, u.Game, o.when(u.Queued), tries, next, u.Error}
	})
}

func parseMails(args []string) ([]tourney.NoticeID, error) {
	var ids []tourney.NoticeID
	for _, arg := range args {
		id, err := strconv.ParseUint(strings.Trim(arg, "#,"), 10, 64)
		if err != nil {
			return nil, fmt.Errorf(`%q is not a mail's number; "chesspost outbox" lists them`, arg)
		}
		ids = append(ids, tourney.NoticeID(id))
	}
	return ids, nil
}
