package web_test

import (
	"bytes"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"chesspost/internal/daemon"
	"chesspost/internal/web"
	"chesspost/internal/web/internal/page"
	"chesspost/internal/web/internal/webtest"
	"chesspost/tourney"
)

const (
	ann  = "ann@example.org"
	bob  = "bob@example.org"
	cleo = "cleo@example.org"
	// Ann and Bob play game 1. The director and Cleo play game 2, so the deputy rules on it.
	annsGame, directorsGame = "1", "2"
)

type club struct {
	*webtest.Club
	t *testing.T
}

func newClub(t *testing.T) club {
	c := club{webtest.New(t), t}
	for _, entrants := range [][]tourney.Entrant{
		{{ID: "ann", Name: "Ann Sample", Email: ann}, {ID: "bob", Name: "Bob Sample", Email: bob}},
		{{ID: "cleo", Name: "Cleo Sample", Email: cleo}, {ID: "dev", Name: "Dev Sample", Email: webtest.Director}},
	} {
		s := tourney.DefaultSettings()
		s.ID, s.Name, s.Variant, s.Cycles = tourney.EventID("cup-"+entrants[0].ID), "Sample Cup", "chess", 1
		c.Do(tourney.CreateEvent{Settings: s, Entrants: entrants})
		c.Do(tourney.StartEvent{Event: s.ID})
	}
	return c
}

// stored returns the database's file, which every commit changes.
func (c club) stored() []byte {
	data, err := os.ReadFile(daemon.DatabasePath(c.Config))
	if err != nil {
		c.t.Fatal(err)
	}
	return data
}

var wildcard = regexp.MustCompile(`\{(\w+|\$)(\.\.\.)?\}`)

// pathOf fills a pattern in. A link is always the one for Ann's game.
func (c club) pathOf(route page.Route, game string) string {
	link := c.GameLink(1, 0)
	values := map[string]string{
		"game": game, "key": link[strings.LastIndex(link, "/")+1:], "event": "cup-ann", "player": "ann", "$": "",
	}
	return wildcard.ReplaceAllStringFunc(route.Pattern, func(name string) string {
		if value, known := values[strings.Trim(name, "{}")]; known {
			return value
		}
		return "1"
	})
}

// walk tries some routes, none of which may change anything. Each must give one of the statuses, if any are listed.
func (c club) walk(
	client *webtest.Client, game string, chosen func(page.Route) bool, alter func(*http.Request), statuses ...int,
) {
	c.t.Helper()
	routes := slices.DeleteFunc(web.Routes(), func(r page.Route) bool { return !chosen(r) })
	if len(routes) == 0 {
		c.t.Error("there is no such route")
	}
	before := c.stored()
	for _, route := range routes {
		request := client.Request(route.Method, c.pathOf(route, game), "application/x-www-form-urlencoded", nil)
		if alter != nil {
			alter(request)
		}
		got := client.Send(request)
		if got.Status == http.StatusInternalServerError || statuses != nil && !slices.Contains(statuses, got.Status) {
			c.t.Errorf("%s %s gives %d", route.Method, route.Pattern, got.Status)
		}
		if after := c.stored(); !bytes.Equal(before, after) {
			c.t.Errorf("%s %s changes the database", route.Method, route.Pattern)
			before = after
		}
		if !strings.Contains(got.Header.Get("Content-Security-Policy"), "default-src 'none'") ||
			got.Header.Get("Referrer-Policy") != "strict-origin" ||
			route.Role != page.Anyone && got.Header.Get("Cache-Control") != "no-store" {
			c.t.Errorf("%s %s has the headers %v", route.Method, route.Pattern, got.Header)
		}
	}
}

func having(roles ...page.Role) func(page.Route) bool {
	return func(r page.Route) bool { return slices.Contains(roles, r.Role) }
}

func ofAGame(roles ...page.Role) func(page.Route) bool {
	return func(r page.Route) bool { return having(roles...)(r) && strings.Contains(r.Pattern, "{game}") }
}

var (
	officials = []page.Role{page.Official, page.Arbiter, page.Director}
	private   = having(append(officials, page.Player)...)
)

func TestEachPartOfTheWebHasItsRoles(t *testing.T) {
	for _, r := range web.Routes() {
		allowed := []page.Role{page.Anyone}
		switch part := "/" + strings.Split(r.Pattern, "/")[1]; {
		case part == page.Console:
			allowed = officials
		case part == page.MyGames:
			allowed = []page.Role{page.Player}
		case strings.HasPrefix(r.Pattern, page.GameLink):
			allowed = []page.Role{page.LinkHolder}
		case r.Method != http.MethodGet && part != page.SignIn && part != "/signout":
			allowed = nil
		}
		if !slices.Contains(allowed, r.Role) || r.Method != http.MethodGet && r.Method != http.MethodPost {
			t.Errorf("%s %s has the role %d", r.Method, r.Pattern, r.Role)
		}
	}
}

func TestNoRouteAdmitsTheWrongPerson(t *testing.T) {
	c := newClub(t)
	c.walk(c.Visitor(), annsGame, private, nil, http.StatusUnauthorized)
	c.walk(c.SignIn(ann), annsGame, having(officials...), nil, http.StatusUnauthorized)
	c.walk(c.SignIn(cleo), annsGame, ofAGame(page.Player), nil, http.StatusNotFound)
	c.walk(c.SignIn(ann), directorsGame, having(page.LinkHolder), nil, http.StatusNotFound)
	c.walk(c.Visitor(), annsGame, having(page.LinkHolder), nil) // the link allows no change, even by POST

	deputy, director := c.SignIn(webtest.Deputy), c.SignIn(webtest.Director)
	c.walk(deputy, directorsGame, having(page.Director), nil, http.StatusForbidden)
	c.walk(deputy, annsGame, ofAGame(page.Official, page.Arbiter), nil, http.StatusNotFound)
	c.walk(deputy, directorsGame, having(page.Player), nil, http.StatusUnauthorized)
	c.walk(director, directorsGame, having(page.Arbiter), nil, http.StatusForbidden)
	c.walk(director, annsGame, ofAGame(page.Player), nil, http.StatusNotFound)
}

func TestNoRouteTakesARevokedCookie(t *testing.T) {
	c := newClub(t)
	device := c.SignIn(ann)
	device.Post(c.Link(webtest.Director), nil)
	c.Do(tourney.SignOut{Player: "ann"})
	c.Do(tourney.SignOut{Official: webtest.Director})
	c.walk(device, annsGame, private, nil, http.StatusUnauthorized)
}

// everyRole returns a device that may use every route for Ann's game.
func (c club) everyRole() *webtest.Client {
	device := c.SignIn(webtest.Director)
	device.Post(c.Link(ann), nil)
	return device
}

func TestNoGETChangesAnything(t *testing.T) {
	c := newClub(t)
	c.walk(c.everyRole(), annsGame, func(r page.Route) bool { return r.Method == http.MethodGet }, nil,
		http.StatusOK, http.StatusBadRequest, http.StatusNotFound, http.StatusGone)
}

func TestNoRouteServesAnotherSite(t *testing.T) {
	c := newClub(t)
	device, posts := c.everyRole(), func(r page.Route) bool { return r.Method == http.MethodPost }
	for _, header := range [][2]string{
		{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"}, {"Origin", "https://other.example"},
	} {
		fromThere := func(r *http.Request) { r.Header.Set(header[0], header[1]) }
		c.walk(device, annsGame, posts, fromThere, http.StatusForbidden)
	}
	c.walk(device, annsGame, func(r page.Route) bool { return r.Role != page.Anyone || posts(r) },
		func(r *http.Request) { r.Host = "other.example" }, http.StatusMisdirectedRequest)
}
