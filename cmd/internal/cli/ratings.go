package cli

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"chesspost/internal/control"
	"chesspost/internal/english"
	"chesspost/tourney"
)

type ratingJSON struct {
	Player      tourney.PlayerID `json:"player"`
	Name        string           `json:"name"`
	Rating      float64          `json:"rating"`
	Deviation   float64          `json:"deviation"`
	Games       int              `json:"games"`
	Provisional bool             `json:"provisional"`
}

func describeRating(p tourney.RatedPlayer) ratingJSON {
	tenths := func(figure float64) float64 { return math.Round(figure*10) / 10 }
	r := p.Present
	return ratingJSON{p.Player, p.Name, tenths(r.Rating), tenths(r.Deviation), r.Games, r.Provisional()}
}

func (a *app) ratingsCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "ratings",
		Short: "List the ratings in a variant, best first",
		Long: `List everyone who has a rated game of a variant. The ratings are Glicko-2, and are worked out afresh from
all the results, imported ones too. Defaults, void games and those in which a side never moved are not rated.`,
		Example: `  chesspost ratings --variant progressive
  chesspost ratings --variant alice --format json`,
	}
	variant, format := c.Flags().String("variant", "", "the `KEY` of the variant"), formatFlag(c)
	completeFlag(c, "variant", variantKeys())
	return a.withOffice(c, func(o *office, _ []string) error {
		if *variant == "" {
			return askForVariant(c, o)
		}
		players, err := control.Ratings(o.Client, time.Now(), *variant)
		if err != nil {
			return err
		}
		return show(c, format, each(players, describeRating), func(p *page) { writeRatings(p, *variant, players) })
	})
}

// askForVariant names the variants that the club has played.
func askForVariant(c *cobra.Command, o *office) error {
	events, err := control.Events(o.Client)
	if err != nil {
		return err
	}
	played := each(events, func(e tourney.Event) string { return e.Settings.Variant })
	slices.Sort(played)
	choices := english.List(slices.Compact(played), "or")
	if choices == "" {
		choices = "such as progressive"
	}
	return misuse(c, "each variant has its own ratings; name one with --variant: %s", choices)
}

func writeRatings(p *page, variant string, players []tourney.RatedPlayer) {
	if len(players) == 0 {
		p.line("No game of %s has been rated yet.", variant)
		return
	}
	headings := []string{"PLAYER", "NAME", "RATING", "DEVIATION", "GAMES"}
	tabulate(p, headings, players, func(p tourney.RatedPlayer) []string {
		r := p.Present
		return []string{
			string(p.Player), p.Name, fmt.Sprintf("%.0f%s", r.Rating, onlyIf(r.Provisional(), "?")),
			fmt.Sprintf("%.0f", r.Deviation), strconv.Itoa(r.Games),
		}
	})
	if slices.ContainsFunc(players, func(p tourney.RatedPlayer) bool { return p.Present.Provisional() }) {
		p.heading("? marks a provisional rating, whose deviation is above %d.", tourney.ProvisionalAbove)
	}
}
