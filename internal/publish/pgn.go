package publish

import (
	"io"
	"strings"

	"chesspost/internal/eventfile"
	"chesspost/reports"
	"chesspost/tourney"
)

// WritePGN writes the games that [Games] picks. With all, it adds the others, marked so that only an import reads them.
func WritePGN(w io.Writer, p tourney.Publication, all bool, club reports.Club) error {
	shown, _ := Games(p, all)
	if !all {
		return reports.WritePGN(w, shown, club)
	}
	for _, g := range p.Games {
		var text strings.Builder
		if err := reports.WritePGN(&text, []tourney.Game{g}, club); err != nil {
			return err
		}
		pgn := text.String()
		if len(shown) > 0 && shown[0].ID == g.ID { // both lists are in order
			shown = shown[1:]
		} else {
			pgn = eventfile.MarkUnplayed(pgn)
		}
		if _, err := io.WriteString(w, pgn); err != nil {
			return err
		}
	}
	_, err := io.WriteString(w, eventfile.Unpaired(p.Standings))
	return err
}
