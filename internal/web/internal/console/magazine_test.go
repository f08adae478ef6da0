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
	u.open("/console/files").press("Choose its games first", "event", "cup").
		sees("Game 2:", "Notes by Di Esempio").seesNo("Game 3:").
		press("For a word processor (HTML)")
	if !strings.Contains(u.page.Body, "Best by test.") {
		t.Error("the bulletin lacks the notes")
	}
	u.open("/console/files").press("Choose its games first", "event", "cup").
		press("Download the bulletin (PDF)", "games", "3").sees("Game 3 is still being played")
	for _, format := range []string{"pdf", "html"} { // finding puzzles starts the solver
		if page := u.client.Get("/console/files/bulletin." + format + "?event=cup&puzzles=6"); page.Status < 400 {
			t.Errorf("a GET made the bulletin as %s", format)
		}
	}
	for path, want := range map[string]string{
		"/console/games/1/diagram?after=1.&format=png":                   "\x89PNG",
		"/console/files/diagram?variant=chess&fen=7k/8/6K1/8/8/8/P7/8+w": "<svg",
	} {
		if page := u.client.Get(path); !strings.Contains(page.Body, want) {
			t.Errorf("%s gave %.80q", path, page.Body)
		}
	}
	u.open("/console/games/1").press("Remove the notes").press("Confirm").seesNo("It has notes")
}
