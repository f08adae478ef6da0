package cli

import (
	"io"
	"time"

	"github.com/spf13/cobra"

	"chesspost/internal/control"
	"chesspost/internal/eventfile"
	"chesspost/tourney"
)

func (a *app) exportCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "export ID",
		Short: "Print an event's tournament file",
		Long: `Print a tournament file with the event's settings and players as they now stand. It means the same
under any config. Edit it for "tournament update", or give it a new id for next year's event.
It holds the players' addresses, and no games: "chesspost pgn --all" writes those.`,
		Example: `  chesspost tournament export pfr-2027 > pfr-2027.yaml`,
	}
	return a.withOffice(c, func(o *office, args []string) error {
		event, err := control.Event(o.Client, tourney.EventID(args[0]))
		if err != nil {
			return err
		}
		standings, err := control.Standings(o.Client, time.Now(), event.Settings.ID)
		if err != nil {
			return err
		}
		players, err := control.Players(o.Client)
		if err != nil {
			return err
		}
		entrants := eventfile.Entrants(event, standings, players)
		_, err = io.WriteString(c.OutOrStdout(), eventfile.Format(event.Settings, entrants, o.cfg.TimeZone))
		return err
	})
}
