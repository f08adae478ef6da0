package console_test

import (
	"strings"
	"testing"

	"chesspost/rules"
	"chesspost/tourney"
)

func TestTheEditorAnnotatesAGameAndPrintsIt(t *testing.T) {
	u := newDirector(t)
	u.start(nil, entrant("Ann"), entrant("Bob"), entrant("Cy"))
	for _, id := range []tourney.GameID{1, 2} {
		u.Do(tourney.EnterTurn{Game: id, Turn: "e4"})
		u.Do(tourney.Ruling{Game: id, Action: tourney.SetResult, Result: rules.Draw})
	}
	u.open("/console/games/1").press("Attach notes").press("Preview", "pasted", "1. d4!").
		sees("It has 1. d4 where the game has 1. e4").
		press("Preview", "pasted", "1. e4! {Best by test. [#]}", "annotator", "Di Esempio").
		sees("diagrams: 1", "After 1. e4")
	if u.game(1).Notes != nil {
		t.Error("a preview stored the notes")
	}
	u.press("Confirm").sees("It has notes by Di Esempio")
	if page := u.client.Get("/results/games/1.html"); !strings.Contains(page.Body, "Best by test.") {
		t.Errorf("the site lacks the notes: %s", page.Body)
	}
	u.open("/console/files/bulletin?event=cup").sees("Game 2:", "Notes by Di Esempio").seesNo("Game 3:")
	u.open("/console/files/bulletin.pdf?event=cup&games=3").sees("Game 3 is still being played")
	for path, want := range map[string]string{
		"/console/files/bulletin.html?event=cup&games=none&games=1":      "Best by test.",
		"/console/games/1/diagram?after=1.&format=png":                   "\x89PNG",
		"/console/files/diagram?variant=chess&fen=7k/8/6K1/8/8/8/P7/8+w": "<svg",
	} {
		if page := u.client.Get(path); !strings.Contains(page.Body, want) {
			t.Errorf("%s gave %.80q", path, page.Body)
		}
	}
	u.open("/console/games/1").press("Remove the notes").press("Confirm").seesNo("It has notes")
}
