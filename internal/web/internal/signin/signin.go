// Package signin has the pages by which a person signs in and out.
package signin

import (
	"embed"
	"errors"
	"net/http"
	"strings"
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

// The mailed link says nothing of where to go, so the device that asked for it remembers that.
const (
	thenCookie = "then"
	thenLife   = time.Hour
)

const askedPath = page.SignIn + "/asked"

// Routes returns the pages.
func Routes() []page.Route {
	ask := page.Post(page.SignIn, page.Anyone, asker())
	ask.PerMinute = asksPerMinute
	return []page.Route{
		page.Get(page.SignIn, page.Anyone, showFront), ask, page.Get(askedPath, page.Anyone, showAsked),
		page.Post("/signout", page.Anyone, signOut),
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
		return explain(v, err)
	}
	type choice struct {
		Player tourney.PlayerID
		Name   string
	}
	var choices []choice
	for _, who := range owners {
		if who.Player == nil {
			choices = append(choices, choice{Name: officialName(v, who)})
		} else {
			choices = append(choices, choice{who.Player.ID, who.Player.Name})
		}
	}
	return v.Render(pages, "link.html", choices)
}

func officialName(v *page.Visit, who tourney.Visitor) string {
	return v.Say("signin.official", "Director", who.Director)
}

func useLink(v *page.Visit) error {
	session, who, err := v.Office.SignIn(v.Now, v.R.PathValue("link"), tourney.PlayerID(v.R.PostFormValue("as")))
	if err != nil {
		return explain(v, err)
	}
	if who.Player != nil {
		v.SetCookie(playerCookie, session, cookieLife)
	}
	if who.Official != "" {
		v.SetCookie(officialCookie, session, cookieLife)
	}
	then := gamePage.FindString(v.Cookie(thenCookie))
	v.SetCookie(thenCookie, "", -time.Second)
	if strings.HasPrefix(then, page.MyGames) && who.Player != nil ||
		strings.HasPrefix(then, page.Console) && who.Official != "" {
		return v.Redirect(then)
	}
	return v.Redirect(homeOf(who))
}

func homeOf(who tourney.Visitor) string {
	if who.Official != "" {
		return page.Console
	}
	return page.MyGames
}

func signOut(v *page.Visit) error {
	var requests []tourney.SignOut
	everywhere := v.R.PostFormValue("everywhere") != ""
	if p := v.Who.Player; p != nil {
		requests = append(requests, tourney.SignOut{Session: v.Cookie(playerCookie)})
		if everywhere {
			requests = append(requests, tourney.SignOut{Player: p.ID})
		}
	}
	if address := v.Who.Official; address != "" {
		requests = append(requests, tourney.SignOut{Session: v.Cookie(officialCookie)})
		if everywhere {
			requests = append(requests, tourney.SignOut{Official: address})
		}
	}
	for _, r := range requests {
		if outcome, err := v.Office.Do(v.Now, r); err != nil {
			return err
		} else if outcome.Refused != "" {
			return errors.New(outcome.Refused)
		}
	}
	v.SetCookie(playerCookie, "", -time.Second)
	v.SetCookie(officialCookie, "", -time.Second)
	if requests != nil {
		v.Tell(page.Good, v.Say("signin.signed_out", "Everywhere", everywhere))
	}
	return v.Redirect(page.SignIn)
}

// explain answers a link that cannot be used. People open the same mail again to come back.
func explain(v *page.Visit, err error) error {
	switch names := frontFor(v).Names; {
	case !errors.Is(err, tourney.ErrBadLink):
		return err
	case names != nil:
		v.Tell(page.Warning, v.Say("signin.bad_link")+" "+v.Say("signin.signed_in", "Names", names))
		return v.Redirect(homeOf(v.Who))
	}
	v.Tell(page.Bad, v.Say("signin.bad_link"))
	return Offer(v, http.StatusGone)
}
