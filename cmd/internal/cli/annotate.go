package cli

import (
	"github.com/spf13/cobra"

	"chesspost/rules"
	"chesspost/tourney"
)

func (a *app) annotateCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "annotate GAME [FILE]",
		Short: "Give a game the notes and diagrams of an annotated PGN",
		Long: `Give a game that has ended the comments, marks, side lines and diagrams of an annotated PGN, from FILE or
standard input (up to 1 MB). They replace any earlier notes, and appear wherever the game's moves may:
in the bulletin, on the site and in its PGN. The PGN's moves must be the game's. {[#]} asks for a diagram.`,
		Example: `  chesspost game annotate 12 notes.pgn --by 'Ann Sample'
  chesspost game annotate 12 --remove`,
	}
	decoding, language := encodingFlag(c), languageFlag(c)
	by := c.Flags().String("by", "", "the annotator's `NAME` (default: the PGN's Annotator tag)")
	remove := c.Flags().Bool("remove", false, "take the game's notes away instead")
	return a.gameRequest(c, func(game tourney.GameID, rest []string) (tourney.Request, error) {
		if *remove && (len(rest) > 0 || *by != "") {
			return nil, misuse(c, "--remove takes no file and no annotator")
		} else if *remove {
			return tourney.RemoveNotes{Game: game}, nil
		}
		letters, err := rules.ParseLanguage(*language)
		if err != nil {
			return nil, err
		}
		text, err := readInput(c, optional(rest, 0), tourney.MaxNotes, *decoding)
		return tourney.AnnotateGame{Game: game, PGN: text, Annotator: *by, Language: letters}, err
	})
}
