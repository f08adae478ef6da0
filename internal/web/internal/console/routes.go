// Package console has the director's pages.
package console

import (
	"embed"

	"chesspost/internal/web/internal/page"
)

//go:embed templates
var files embed.FS

var pages = page.NewTemplates(files, nil)

// Routes returns the director's pages.
func Routes() []page.Route {
	return []page.Route{
		page.Get(page.Console, page.Official, func(v *page.Visit) error { return v.Render(pages, "home.html", nil) }),
	}
}
