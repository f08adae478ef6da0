package player

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"chesspost/internal/web/internal/page"
	"chesspost/tourney"
)

const endedPerPage = 20

// listPage is "My games". A page of earlier games has only Ended.
type listPage struct {
	Name                    string
	Waiting, Running, Ended []standing
	// Before is the game below which this page begins, and Earlier that for the next page. Either may be 0.
	Before, Earlier tourney.GameID
}

func listGames(v *page.Visit) error {
	before, _ := strconv.ParseUint(v.R.FormValue("before"), 10, 63) // anything else is the first page
	player, list := v.Who.Player.ID, listPage{Name: v.Who.Player.Name, Before: tourney.GameID(before)}
	games, err := v.Office.EndedGames(v.Now, player, list.Before, endedPerPage+1)
	if err != nil {
		return err
	}
	if len(games) > endedPerPage {
		games, list.Earlier = games[:endedPerPage], games[endedPerPage-1].ID
	}
	if list.Before == 0 {
		running, err := v.Office.OwnGames(v.Now, player)
		if err != nil {
			return err
		}
		never := v.Now.Add(100 * 365 * 24 * time.Hour)
		slices.SortStableFunc(running, func(a, b tourney.OwnGame) int {
			return cmp.Or(a.Deadline, never).Compare(cmp.Or(b.Deadline, never))
		})
		games = append(games, running...)
	}
	for _, own := range games {
		switch s, err := standingOf(v, own); {
		case err != nil:
			return err
		case !s.Playing():
			list.Ended = append(list.Ended, s)
		case s.Waits || s.Private.UndoCode != "" || s.MayAcceptDraw():
			list.Waiting = append(list.Waiting, s)
		default:
			list.Running = append(list.Running, s)
		}
	}
	return v.Render(pages, "games.html", list)
}
