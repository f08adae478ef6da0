package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"chesspost/cmd/internal/exit"
	"chesspost/internal/control"
	"chesspost/internal/english"
	"chesspost/internal/textfile"
	"chesspost/tourney"
)

func (a *app) drawCommand() *cobra.Command {
	return commandGroup("draw", "Hold a draw of groups and positions that anyone can check",
		a.drawCommitCommand(), a.drawShowCommand(), drawVerifyCommand())
}

func (a *app) drawCommitCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "commit ID",
		Short: "Fix the next draw's secret and announce its hash",
		Long: `Fix the secret of the next stage's draw, and announce its hash with the source of a public number
that nobody knows yet. When that number is out, give it to "tournament start" or "tournament advance"
with --public. An event that skips this starts in one step, and its draw is recorded all the same.`,
		Example: `  chesspost draw commit pfr-2027 --source ` +
			`'The main numbers of the Lotto draw of 9 January 2027, in rising order'`,
	}
	source := c.Flags().String("source", "", "`TEXT` that says where the public number will come from")
	return a.request(c, func(_ *office, args []string) (tourney.Request, error) {
		if strings.TrimSpace(*source) == "" {
			return nil, misuse(c, "say with --source where the public number will come from")
		}
		return tourney.CommitDraw{Event: tourney.EventID(args[0]), Source: *source}, nil
	})
}

func (a *app) drawShowCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "show ID",
		Short: "Show the record of an event's draws",
		Long:  `Show what went into each stage's draw and what came out. The JSON is the record to publish.`,
		Example: `  chesspost draw show pfr-2027
  chesspost draw show pfr-2027 --format json > draw.json`,
	}
	format := formatFlag(c)
	return a.withOffice(c, func(o *office, args []string) error {
		event, err := control.Event(o.Client, tourney.EventID(args[0]))
		if err != nil {
			return err
		}
		return show(c, format, list(event.Draws), func(p *page) {
			for _, draw := range event.Draws {
				writeDraw(p, draw, o.cfg.TimeZone)
			}
			if event.Commitment != nil {
				p.heading("The next draw")
				p.facts(commitmentFacts(event.Commitment, o.cfg.TimeZone)...)
			}
			if p.Len() == 0 {
				p.line("No draw has been made or announced for %s.", args[0])
			}
		})
	})
}

func commitmentFacts(c *tourney.Commitment, zone *time.Location) []string {
	if c == nil {
		return []string{"Announced", "no"}
	}
	return []string{"Announced", c.At.In(zone).Format(momentLayout), "Hash", c.Hash, "Source", c.Source}
}

func writeDraw(p *page, d tourney.Draw, zone *time.Location) {
	p.heading("%s, stage %d: %s", d.Tournament, d.Stage, d.StageName)
	p.facts(append(commitmentFacts(d.Commitment, zone),
		"Secret", d.Secret, "Public number", d.Public, "Method", d.Method)...)
	var ranks []string
	for _, start := range d.Drawn {
		number := onlyIf(start.Number >= 0, fmt.Sprintf(" (%d)", start.Number))
		ranks = append(ranks, cmp.Or(start.Rank, start.Setup.FEN)+number)
	}
	if len(ranks) > 0 {
		p.wrap("Positions: ", joined(ranks))
	}
	for _, group := range d.Groups {
		p.wrap("Group "+group.Name+": ", joined(group.Players))
		writeRounds(p, d, group)
	}
	for _, caveat := range d.Caveats() {
		p.line("%s", caveat)
	}
}

// writeRounds lists the pairs of each round of a Swiss, and of a knockout's first.
func writeRounds(p *page, d tourney.Draw, group tourney.DrawnGroup) {
	if d.Format == "" || slices.Contains(d.Chosen, tourney.ChosenColours) {
		return
	}
	seeds := slices.Clone(group.Players)
	for _, late := range d.Late {
		if late.Group == group.Name {
			seeds = append(seeds, late.ID)
		}
	}
	write := func(round int, games []tourney.DrawnGame, byes []tourney.PlayerID) {
		var pairs []string
		for i, g := range games {
			if i == 0 || g.White != games[i-1].Black {
				pairs = append(pairs, string(g.White+" v "+g.Black))
			}
		}
		p.wrap(fmt.Sprintf("Round %d: ", round), joined(pairs)+onlyIf(len(byes) > 0, "; bye: "+joined(byes)))
	}
	write(1, group.Games, slices.DeleteFunc(slices.Clone(group.Players), func(id tourney.PlayerID) bool {
		return slices.ContainsFunc(group.Games, func(g tourney.DrawnGame) bool {
			return g.White == id || g.Black == id
		})
	}))
	for _, round := range group.Rounds {
		games := each(round.Games, func(g tourney.SeededGame) tourney.DrawnGame {
			return tourney.DrawnGame{White: seeds[g.White-1], Black: seeds[g.Black-1]}
		})
		write(round.Round, games, seeds[max(round.Bye-1, 0):round.Bye])
	}
}

func drawVerifyCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "verify FILE",
		Short: "Recompute a published draw",
		Long: `Recompute the groups, pairings and positions of a published record, or of a list of them. It needs
no config or database. FILE may be - for standard input. The exit status is 1 if anything differs.
Compare the hash and the public number that it prints with those that were announced.`,
		Example: `  chesspost draw verify draw.json`,
		Args:    asUsage,
	}
	format := formatFlag(c)
	c.RunE = func(_ *cobra.Command, args []string) error {
		draws, err := readDraws(c, args[0])
		if err != nil {
			return err
		}
		var faults []error
		for _, draw := range draws {
			if err := draw.Verify(); err != nil {
				faults = append(faults, fmt.Errorf("%s, stage %d: %w", draw.Tournament, draw.Stage, err))
			}
		}
		verdict := struct {
			Valid  bool     `json:"valid"`
			Draws  int      `json:"draws"`
			Errors []string `json:"errors"`
		}{len(faults) == 0, len(draws), each(faults, error.Error)}
		err = show(c, format, verdict, func(p *page) {
			if verdict.Valid {
				for _, draw := range draws {
					writeDraw(p, draw, time.UTC)
				}
				chosen := slices.ContainsFunc(draws, func(d tourney.Draw) bool { return len(d.Chosen) > 0 })
				p.heading("Verified %s: the groups, pairings and positions follow from the record%s.",
					english.Count(len(draws), "draw"), onlyIf(chosen, ", but for what was chosen"))
			}
		})
		return cmp.Or(err, exit.Refused(errors.Join(faults...)))
	}
	return c
}

func readDraws(c *cobra.Command, path string) ([]tourney.Draw, error) {
	text, err := readInput(c, path, 16<<20, textfile.Options{})
	if err != nil {
		return nil, err
	}
	if text = strings.TrimSpace(text); !strings.HasPrefix(text, "[") {
		text = "[" + text + "]"
	}
	const remedy = `give the JSON that "chesspost draw show ID --format json" prints`
	var draws []tourney.Draw
	if err := json.Unmarshal([]byte(text), &draws); err != nil {
		return nil, fmt.Errorf("%s is not the record of a draw (%w); %s", path, err, remedy)
	}
	if len(draws) == 0 || draws[0].Method == "" && draws[0].Secret == "" {
		return nil, fmt.Errorf("%s holds no draw; %s", path, remedy)
	}
	return draws, nil
}
