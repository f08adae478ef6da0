// Package web serves the director's console, the players' pages and the public site.
// Every request passes the same checks, which [page.Route] describes as data.
package web

import (
	"slices"

	"chesspost/internal/web/internal/console"
	"chesspost/internal/web/internal/page"
	"chesspost/internal/web/internal/player"
	"chesspost/internal/web/internal/signin"
	"chesspost/internal/web/internal/site"
)

// routes returns all that is served. It is called once for each server.
func routes() []page.Route {
	return slices.Concat(
		page.Routes(),
		signin.Routes(),
		console.Routes(),
		player.Routes(),
		site.Routes(),
	)
}
