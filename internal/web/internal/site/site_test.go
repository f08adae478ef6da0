package site_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"chesspost/internal/web/internal/webtest"
	"chesspost/rules"
	"chesspost/tourney"
)

// newClub has one game, which has been drawn after 1. e4 c5.
func newClub(t *testing.T) *webtest.Club {
	club, settings := webtest.New(t), tourney.DefaultSettings()
	settings.ID, settings.Name, settings.Variant, settings.Cycles = "cup", "Sample Cup", "chess", 1
	club.Do(tourney.CreateEvent{Settings: settings, Entrants: []tourney.Entrant{
		{ID: "ann", Name: "Ann Sample", Email: "ann@example.org"},
		{ID: "bob", Name: "Bob Example", Email: "bob@example.org"},
	}})
	club.Do(tourney.StartEvent{Event: "cup"})
	club.Do(tourney.EnterTurn{Game: 1, Turn: "e4"})
	club.Do(tourney.EnterTurn{Game: 1, Turn: "c5"})
	club.Do(tourney.Ruling{Game: 1, Action: tourney.SetResult, Result: rules.Draw})
	return club
}

func TestAVisitorGetsEachKindOfFileAndNothingThatThePolicyWouldBlock(t *testing.T) {
	visitor, inline := newClub(t).Visitor(), regexp.MustCompile(`<style|<script>| style=| on\w+=`)
	for path, kind := range map[string]string{
		"/": "text/html", "/index.html": "text/html", "/results/events/cup/": "text/html",
		"/results/games/1.html": "text/html", "/results/players/ann.html": "text/html",
		"/results/ratings/chess.html": "text/html", "/results/puzzles.html": "text/html",
		"/results/style.css": "text/css", "/results/replay.js": "text/javascript", "/results/icon.svg": "image/svg+xml",
		"/results/games/1.pgn": "application/x-chess-pgn", "/results/events/cup/results.csv": "text/csv",
		"/results/events/cup/draw-1.json": "application/json",
	} {
		got := visitor.Get(path)
		if got.Status != http.StatusOK || !strings.HasPrefix(got.Header.Get("Content-Type"), kind) {
			t.Errorf("%s: status %d and type %q, want %s", path, got.Status, got.Header.Get("Content-Type"), kind)
		}
		if kind == "text/html" && (inline.MatchString(got.Body) || !strings.Contains(got.Body, `href="/my"`)) {
			t.Errorf("%s has inline code, or no way to My games:\n%s", path, got.Body)
		}
	}
	for _, path := range []string{"/results/games/2.html", "/results/players/zed.html", "/results/"} {
		if got := visitor.Get(path); got.Status != http.StatusNotFound || !strings.Contains(got.Body, `href="/"`) {
			t.Errorf("%s: status %d, want a page that leads home:\n%s", path, got.Status, got.Body)
		}
	}
}

func TestABrowsersCopyServesOnlyUntilTheMovesAreHiddenAgain(t *testing.T) {
	club := newClub(t)
	visitor := club.Visitor()
	shown := visitor.Get("/results/games/1.html")
	if !strings.Contains(shown.Body, ">c5<") || shown.Header.Get("Cache-Control") != "no-cache" {
		t.Fatalf("want the moves, to be checked at each visit:\n%v\n%s", shown.Header, shown.Body)
	}
	again := visitor.Request(http.MethodGet, "/results/games/1.html", "", nil)
	again.Header.Set("If-None-Match", shown.Header.Get("ETag"))
	if got := visitor.Send(again); got.Status != http.StatusNotModified {
		t.Errorf("an unchanged page has the status %d", got.Status)
	}
	club.Do(tourney.Ruling{Game: 1, Action: tourney.Annul})
	if got := visitor.Send(again); got.Status != http.StatusOK || strings.Contains(got.Body, "c5") {
		t.Errorf("the reopened game has the status %d:\n%s", got.Status, got.Body)
	}
}
