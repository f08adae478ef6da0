// Package player has a player's own pages: their games, a board on which to make a turn, and their settings.
// Everything can be done with plain forms. The script only lets the men be moved, and knows no chess.
package player

import (
	"embed"
	"html/template"

	"chesspost/internal/web/internal/page"
	"chesspost/tourney"
)

//go:embed templates assets
var files embed.FS

var pages = page.NewTemplates(files, template.FuncMap{"gamePath": gamePath})

const (
	gamePattern  = page.MyGames + "/games/{game}"
	settingsPath = page.MyGames + "/settings"
)

func gamePath(id tourney.GameID) string { return page.MyGames + "/games/" + id.String() }

// Routes returns a player's own pages.
func Routes() []page.Route {
	return []page.Route{
		page.Assets("player", files),
		page.Get(page.MyGames, page.Player, listGames),
		page.Get(gamePattern, page.Player, showGame),
		page.Post(gamePattern, page.Player, changeTurn),
		page.Post(gamePattern+"/review", page.Player, reviewTurn),
		page.Get(gamePattern+"/resign", page.Player, askToResign),
		page.Post(gamePattern+"/act", page.Player, act),
		page.Post(gamePattern+"/lines", page.Player, setLines),
		// Moves that are only tried are posted, so that no proxy's log has them.
		page.Post(gamePattern+"/board", page.Player, drawPosition),
		page.Get(page.GameLink, page.LinkHolder, showLinkedGame),
		page.Post(page.GameLink+"/board", page.LinkHolder, drawPosition),
		page.Get(problemsPath, page.Player, listIssues),
		page.Get(problemsPath+"/{issue}", page.Player, showIssue),
		page.Post(problemsPath+"/{issue}", page.Player, sendAnswers),
		page.Get(settingsPath, page.Player, showSettings),
		page.Post(settingsPath, page.Player, saveSettings),
		page.Post(page.MyGames+"/leave", page.Player, changeLeave),
	}
}
