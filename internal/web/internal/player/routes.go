// Package player has a player's own pages.
package player

import (
	"embed"

	"chesspost/internal/web/internal/page"
)

//go:embed templates
var files embed.FS

var pages = page.NewTemplates(files, nil)

// Routes returns a player's own pages.
func Routes() []page.Route {
	return []page.Route{
		page.Get(page.MyGames, page.Player, func(v *page.Visit) error { return v.Render(pages, "home.html", nil) }),
	}
}
