package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"chesspost/internal/control"
	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/reports"
	"chesspost/rules"
	"chesspost/tourney"
)

type gameJSON struct {
	ID         tourney.GameID     `json:"id"`
	Tournament tourney.EventID    `json:"tournament"`
	Variant    string             `json:"variant"`
	Stage      string             `json:"stage"`
	Group      string             `json:"group"`
	Round      int                `json:"round,omitempty"`
	White      tourney.PlayerID   `json:"white"`
	Black      tourney.PlayerID   `json:"black"`
	Start      string             `json:"start"`
	Turns      [][]string         `json:"turns"`
	Board      string             `json:"board"`
	FEN        string             `json:"fen"`
	Status     tourney.GameStatus `json:"status"`
	ToMove     tourney.PlayerID   `json:"to_move"`
	Deadline   *time.Time         `json:"deadline"`
	Stopped    string             `json:"stopped"`
	TimeBank   *banksJSON         `json:"time_bank"`
	DrawOffer  tourney.PlayerID   `json:"draw_offer"`
	Result     rules.Result       `json:"result"`
	Reason     string             `json:"reason"`
	// Provisional is the result by which a Swiss is paired while the game goes on.
	Provisional rules.Result `json:"provisional,omitempty"`
}

func describeGame(g tourney.Game) (gameJSON, error) {
	position, err := g.Position(len(g.Turns))
	if err != nil {
		return gameJSON{}, fmt.Errorf("game %s: %w", g.ID, err)
	}
	out := gameJSON{
		ID: g.ID, Tournament: g.Event, Variant: g.Variant, Stage: g.Stage, Group: g.Group, Round: g.Round,
		White: g.White.ID, Black: g.Black.ID,
		Start: g.Setup.Rank, Turns: list(g.Moves()), Board: position.Placement(), FEN: position.FEN(),
		Status: g.Status, Result: cmp.Or(g.Result, rules.Unfinished), Reason: g.Reason,
	}
	if g.Status == tourney.Playing {
		out.ToMove, out.Deadline, out.Stopped = g.Seat(g.ToMove).ID, stamp(g.Deadline), g.Stopped
		out.TimeBank, out.Provisional = describeBanks(g.Banks), g.Provisional
		if g.DrawOffer != nil {
			out.DrawOffer = g.Seat(*g.DrawOffer).ID
		}
	}
	return out, nil
}

// state says in a few words how a game stands.
func (g gameJSON) state(o *office) string {
	reason := onlyIf(g.Reason != "", " ("+g.Reason+")")
	switch {
	case g.Status == tourney.Cancelled:
		return "void" + reason
	case g.Status == tourney.Finished:
		return string(g.Result) + reason
	case g.Deadline != nil:
		return fmt.Sprintf("%s to move by %s", g.ToMove, o.when(g.Deadline))
	default:
		return fmt.Sprintf("%s to move", g.ToMove) + onlyIf(g.Stopped != "", "; "+g.Stopped)
	}
}

func (a *app) gamesCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "games ID",
		Short: "List an event's games",
		Example: `  chesspost games pfr-2027
  chesspost games pfr-2027 --player ann --playing --format json`,
	}
	player := c.Flags().String("player", "", "only the games of this `PLAYER`")
	playing := c.Flags().Bool("playing", false, "only the games that have not ended")
	return view(a, c, func(o *office, args []string) ([]gameJSON, error) {
		games, err := control.Games(o.Client, time.Now(), tourney.EventID(args[0]))
		if err != nil {
			return nil, err
		}
		if id := tourney.PlayerID(*player); id != "" {
			games = slices.DeleteFunc(games, func(g tourney.Game) bool {
				return !slices.Contains([]tourney.PlayerID{g.White.ID, g.Black.ID, g.White.Person, g.Black.Person}, id)
			})
			if len(games) == 0 {
				return nil, fmt.Errorf(`%q has no game in %s; "chesspost tournament show %[2]s" lists its players`,
					id, args[0])
			}
		}
		described := []gameJSON{}
		for _, g := range games {
			if *playing && g.Status != tourney.Playing {
				continue
			}
			game, err := describeGame(g)
			if err != nil {
				return nil, err
			}
			described = append(described, game)
		}
		return described, nil
	}, writeGames)
}

func writeGames(o *office, p *page, games []gameJSON) {
	if len(games) == 0 {
		p.line("No games.")
		return
	}
	headings := []string{"GAME", "STAGE", "GROUP", "WHITE", "BLACK", "TURNS", "STATE"}
	inRounds := slices.ContainsFunc(games, func(g gameJSON) bool { return g.Round > 0 })
	if inRounds {
		headings = slices.Insert(headings, 3, "ROUND")
	}
	tabulate(p, headings, games, func(g gameJSON) []string {
		row := []string{g.ID.String(), g.Stage, g.Group}
		if inRounds {
			row = append(row, number(g.Round))
		}
		state := g.state(o) + onlyIf(g.Provisional != "", "; provisionally "+string(g.Provisional))
		return append(row, string(g.White), string(g.Black), fmt.Sprint(len(g.Turns)), state)
	})
}

func (o *office) game(text string) (tourney.Game, error) {
	id, err := parseGame(text)
	if err != nil {
		return tourney.Game{}, err
	}
	return control.Game(o.Client, time.Now(), id)
}

func (a *app) gameShowCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "show GAME",
		Short: "Show a game's score, board and clock",
		Example: `  chesspost game show 12
  chesspost game show 12 --format json`,
	}
	format := formatFlag(c)
	return a.withOffice(c, func(o *office, args []string) error {
		g, err := o.game(args[0])
		if err != nil {
			return err
		}
		described, err := describeGame(g)
		if err != nil {
			return err
		}
		start, startErr := g.Position(0)
		now, nowErr := g.Position(len(g.Turns))
		if err := cmp.Or(startErr, nowErr); err != nil {
			return err
		}
		severalDue := g.Status == tourney.Playing && now.Variant().MultiMove()
		return show(c, format, described, func(p *page) {
			p.line("Game %s of %s\n", g.ID, g.EventName)
			p.facts(
				"White", fmt.Sprintf("%s (%s)", g.White.Name, g.White.ID),
				"Black", fmt.Sprintf("%s (%s)", g.Black.Name, g.Black.ID),
				"Variant", now.Variant().Name(), "Stage", g.Stage, "Group", g.Group, "Round", number(g.Round),
				"Start", g.Setup.Rank, "State", described.state(o),
				"Provisional result", string(described.Provisional), "Ending", g.Ending,
				"Due", onlyIf(severalDue, english.Count(now.MovesDue(), "move")),
				"Time bank", described.TimeBank.words(),
				"Reserve", onlyIf(g.Reserve > 0, msg.English.Span(g.Reserve)),
				"Draw offered by", string(described.DrawOffer), "FEN", described.FEN,
			)
			if len(g.Turns) > 0 {
				p.heading("%s", strings.Join(rules.Score(start, g.Moves()), "\n"))
			}
			writeBoard(p, now.Diagram())
		})
	})
}

func writeBoard(p *page, d rules.Diagram) {
	p.heading("%s", strings.TrimRight(reports.BoardText(d, rules.White), "\n"))
}

type journalJSON struct {
	At    *time.Time          `json:"at"`
	Kind  tourney.JournalKind `json:"kind"`
	Text  string              `json:"text"`
	Quote string              `json:"quote"`
}

func (a *app) journalCommand() *cobra.Command {
	c := &cobra.Command{
		Use:     "journal GAME",
		Short:   "Show every mail, refusal, ruling and change of clock in a game",
		Example: `  chesspost game journal 12`,
	}
	return view(a, c, func(o *office, args []string) ([]journalJSON, error) {
		id, err := parseGame(args[0])
		if err != nil {
			return nil, err
		}
		entries, err := control.Journal(o.Client, id)
		return each(entries, func(e tourney.JournalEntry) journalJSON {
			return journalJSON{stamp(e.At), e.Kind, e.Text, e.Quote}
		}), err
	}, func(o *office, p *page, entries []journalJSON) {
		for _, e := range entries {
			// A dispute can turn on seconds. The text is kept to one line, so that nobody can forge an entry.
			at := cmp.Or(e.At, new(time.Time)).In(o.cfg.TimeZone).Format("2006-01-02 15:04:05 MST")
			p.line("%s  %-8s  %s", at, e.Kind, strings.Join(strings.Fields(e.Text), " "))
			for line := range strings.Lines(strings.TrimSpace(e.Quote)) {
				p.line("    > %s", strings.TrimRight(line, "\n"))
			}
		}
	})
}
