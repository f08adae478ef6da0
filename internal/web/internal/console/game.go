package console

import (
	"html/template"
	"slices"
	"strings"

	"chesspost/internal/web/internal/page"
	"chesspost/reports"
	"chesspost/rules"
	"chesspost/tourney"
)

// board is a game as it stands, drawn from White's side.
type board struct {
	Drawing  template.HTML
	Key, FEN string
	// Score has a line for each turn's number, and Last is the last of them.
	Score []string
	Last  string
}

// boardOf returns nil for an imported game of which only the result is known.
func boardOf(g tourney.Game) (*board, error) {
	if g.Imported && len(g.Turns) == 0 && g.Status != tourney.Playing {
		return nil, nil
	}
	start, err := g.Position(0)
	if err != nil {
		return nil, err
	}
	now, err := g.Position(len(g.Turns))
	if err != nil {
		return nil, err
	}
	last, _ := g.Replay(len(g.Turns) - 1) // with no turn to replay, nothing is marked
	var marked []rules.Square
	for _, move := range last.Moves {
		marked = append(marked, move.Squares...)
	}
	drawing := reports.DrawBoard("", now.Diagram(), rules.White, marked, false)
	b := &board{Drawing: template.HTML(drawing.HTML), Key: drawing.Key, FEN: now.FEN()}
	if len(g.Turns) > 0 {
		b.Score = rules.Score(start, g.Moves())
		b.Last = b.Score[len(b.Score)-1]
	}
	return b, nil
}

type gamePage struct {
	tourney.Dossier
	Director bool
	Board    *board
	Menus    []menu
	// ForNotes are offered to the director alone.
	ForNotes []offer
}

func showGame(v *page.Visit) error {
	s, err := subjectOf(v)
	if err != nil {
		return err
	}
	p := gamePage{Dossier: s.game, Director: v.Who.Director, ForNotes: s.offers(notesChores)}
	if p.Board, err = boardOf(p.Game); err != nil {
		return err
	}
	for i, entry := range p.Journal {
		p.Journal[i].At = entry.At.In(v.Config.TimeZone)
	}
	slices.Reverse(p.Journal)
	if p.RuledBy == "" {
		p.Menus = s.menus(gameChores)
	}
	return render(v, eventsPath, "game.html", p)
}

// findGame leads to the game whose number was typed.
func findGame(v *page.Visit) error {
	id, ok := tourney.ParseGameID(strings.TrimSpace(v.R.FormValue("number")))
	if _, err := deskOf(v).Dossier(v.Now, id); !ok || isFaultOfForm(err) {
		v.Tell(page.Bad, "You have no game with that number. The subject of a game's mails has it.")
		return v.Redirect(page.Console)
	}
	return v.Redirect(gamePath(id))
}
