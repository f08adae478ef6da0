package cli

import (
	"github.com/spf13/cobra"

	"chesspost/internal/control"
	"chesspost/internal/eventfile"
	"chesspost/rules"
	"chesspost/tourney"
)

func (a *app) importCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "import ID FILE",
		Short: "Start an event from games already played or begun",
		Long: `Start an event that has been created from its games so far, in place of "tournament start".
FILE is PGN, or CSV or XLSX with the columns white, black and result, and perhaps moves, start,
stage, group, date and ended. A player is an id, a name or an address. An empty result or * is a
game in play. Every move is refereed; if anything is wrong, each fault is listed with its row and
nothing is stored. Pairs that the file lacks get new games, and each player is told that play
continues here. An event that is over sends nothing. An import cannot be undone, so try --dry-run.`,
		Example: `  chesspost tournament import pfr-2026 games.xlsx --dry-run
  chesspost tournament import pfr-1997 pfr-1997.pgn`,
	}
	decoding, language := encodingFlag(c), languageFlag(c)
	return a.request(c, func(o *office, args []string) (tourney.Request, error) {
		letters, err := rules.ParseLanguage(*language)
		if err != nil {
			return nil, err
		}
		event, err := control.Event(o.Client, tourney.EventID(args[0]))
		if err != nil {
			return nil, err
		}
		file, err := eventfile.ReadGames(args[1], *decoding, event.Settings)
		if err != nil {
			return nil, err
		}
		warn(c, file.Warnings...)
		return tourney.ImportGames{Event: event.Settings.ID, Games: file.Games, Language: letters}, nil
	})
}
