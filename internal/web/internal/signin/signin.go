// Package signin has the pages by which a person signs in and out.
package signin

import (
	"embed"
	"errors"
	"net/http"
	"time"

	"chesspost/internal/web/internal/page"
	"chesspost/tourney"
)

//go:embed templates
var files embed.FS

var pages = page.NewTemplates(files, nil)

// A device has a cookie for each role, so that a director may play under another address.
const (
	playerCookie   = "player"
	officialCookie = "official"
	// cookieLife is longer than a session's, which the office decides.
	cookieLife = 365 * 24 * time.Hour
)

// Routes returns the pages.
func Routes() []page.Route {
	return []page.Route{
		page.Get(page.SignIn+"/{link}", page.Anyone, showLink),
		page.Post(page.SignIn+"/{link}", page.Anyone, useLink),
	}
}

// Identify returns whom a visit's cookies sign in.
func Identify(v *page.Visit) (who tourney.Visitor, err error) {
	if session := v.Cookie(officialCookie); session != "" {
		if who, err = v.Office.Visitor(v.Now, session); err != nil {
			return who, err
		}
	}
	var member tourney.Visitor
	if session := v.Cookie(playerCookie); session != "" {
		member, err = v.Office.Visitor(v.Now, session)
	}
	who.Player = member.Player
	return who, err
}

// showLink only offers a button, since mail scanners open links.
func showLink(v *page.Visit) error {
	owners, err := v.Office.LinkOwners(v.Now, v.R.PathValue("link"))
	if err != nil {
		return explain(err)
	}
	return v.Render(pages, "link.html", owners)
}

func useLink(v *page.Visit) error {
	session, who, err := v.Office.SignIn(v.Now, v.R.PathValue("link"), tourney.PlayerID(v.R.PostFormValue("as")))
	if err != nil {
		return explain(err)
	}
	if who.Player != nil {
		v.SetCookie(playerCookie, session, cookieLife)
	}
	if who.Official == "" {
		return v.Redirect(page.MyGames)
	}
	v.SetCookie(officialCookie, session, cookieLife)
	return v.Redirect(page.Console)
}

func explain(err error) error {
	if errors.Is(err, tourney.ErrBadLink) {
		return page.Fail(http.StatusGone, "signin.bad_link")
	}
	return err
}
