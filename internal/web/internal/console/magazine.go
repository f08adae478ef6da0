package console

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"chesspost/internal/daemon"
	"chesspost/internal/english"
	"chesspost/internal/eventfile"
	"chesspost/internal/publish"
	"chesspost/internal/web/internal/page"
	"chesspost/reports"
	"chesspost/rules"
	"chesspost/tourney"
)

func magazineRoutes(kept *drafts) []page.Route {
	return append(kept.routes(gamesPath+"/{game}", page.Director, notesChores),
		page.Post(filesPath+"/bulletin", page.Director, showBulletinGames),
		page.Post(filesPath+"/bulletin.pdf", page.Director, downloadBulletin(reports.PDF)),
		page.Post(filesPath+"/bulletin.html", page.Director, downloadBulletin(reports.HTML)),
		page.Get(filesPath+"/diagram", page.Director, downloadDiagramOfFEN),
		page.Get(gamesPath+"/{game}/diagram", page.Director, downloadDiagramOfGame))
}

// turnBack says what is wrong with a form that only fetches something.
func turnBack(v *page.Visit, path string, fault error) error {
	v.Tell(page.Bad, english.Sentence(fault.Error()))
	return v.Redirect(path)
}

// bulletinForm is what has been asked of a bulletin so far.
type bulletinForm struct {
	reports.BulletinOptions
	Events []tourney.Publication
	// Day is Since, as a date field has it.
	Day tourney.Date
}

// withBulletin reads the form, or else turns back to it.
func withBulletin(v *page.Visit, use func(bulletinForm) error) error {
	puzzles, err := strconv.ParseUint(cmp.Or(strings.TrimSpace(v.R.FormValue("puzzles")), "0"), 10, 7)
	if err != nil {
		return turnBack(v, filesPath, errors.New("write the number of puzzles in digits, such as 6"))
	}
	f := bulletinForm{BulletinOptions: reports.BulletinOptions{Club: daemon.Club(v.Config), Puzzles: int(puzzles)}}
	if since := v.R.FormValue("since"); since != "" {
		if f.Day, err = eventfile.ParseDateNear(since, v.Now); err == nil {
			f.Since, err = f.Day.Start(v.Config.TimeZone)
		}
	}
	var ids []tourney.EventID
	for _, id := range v.R.Form["event"] {
		ids = append(ids, tourney.EventID(id))
	}
	if len(ids) == 0 || len(ids) > mostShown {
		err = errors.New("tick the events that the bulletin is to have")
	}
	if err != nil {
		return turnBack(v, filesPath, err)
	}
	if f.Events, err = publish.Events(v.Office, v.Now, ids); err != nil {
		return err
	}
	if f.Games, err = publish.ChooseGames(strings.Join(v.R.Form["games"], ","), f.Events, f.Since); err != nil {
		return turnBack(v, filesPath, err)
	}
	return use(f)
}

// showBulletinGames offers the games that the bulletin would have, and any earlier ones that have notes.
func showBulletinGames(v *page.Visit) error {
	return withBulletin(v, func(f bulletinForm) error {
		for i, event := range f.Events {
			f.Events[i].Games = slices.DeleteFunc(event.Games, func(g tourney.Game) bool {
				return !publish.Printable(g) || g.Ended.Before(f.Since) && g.Notes == nil
			})
		}
		return render(v, filesPath, "bulletin.html", f)
	})
}

func downloadBulletin(format reports.Format) func(*page.Visit) error {
	return func(v *page.Visit) error {
		return withBulletin(v, func(f bulletinForm) error {
			f.Format = format
			return download(v, "bulletin."+string(format), func(w io.Writer) error {
				return reports.WriteBulletin(v.R.Context(), w, f.Events, f.BulletinOptions)
			})
		})
	}
}

func downloadDiagramOfGame(v *page.Visit) error {
	diagram, err := publish.DiagramAfter(v.Game, v.R.FormValue("after"))
	if err != nil {
		return turnBack(v, gamePath(v.Game.ID), err)
	}
	return downloadDiagram(v, "game-"+v.Game.ID.String(), diagram)
}

func downloadDiagramOfFEN(v *page.Visit) error {
	variant, err := rules.Lookup(v.R.FormValue("variant"))
	if err != nil {
		return turnBack(v, filesPath, err)
	}
	diagram, err := publish.DiagramOf(variant, v.R.FormValue("fen"))
	if err != nil {
		return turnBack(v, filesPath, err)
	}
	return downloadDiagram(v, "diagram", diagram)
}

func downloadDiagram(v *page.Visit, name string, d rules.Diagram) error {
	format, side := reports.SVG, rules.White
	if v.R.FormValue("format") == string(reports.PNG) {
		format = reports.PNG
	}
	if v.R.FormValue("black") != "" {
		side = rules.Black
	}
	return download(v, name+"."+string(format), func(w io.Writer) error {
		return reports.WriteDiagram(w, d, side, format)
	})
}

// turnChoices lists a game's turns for a diagram, the last first.
func turnChoices(g tourney.Game) ([]choice, error) {
	start, err := g.Position(0)
	choices := []choice{{"0", "The start"}}
	for i := 0; i < len(g.Turns) && err == nil; i++ {
		number := start.LabelAfter(i)
		choices = append(choices, choice{number, "After " + number + " " + start.Variant().Join(g.Turns[i].Moves)})
	}
	slices.Reverse(choices)
	return choices, err
}
