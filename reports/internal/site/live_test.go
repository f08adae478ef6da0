package site

import (
	"errors"
	"io/fs"
	"strings"
	"testing"

	"chesspost/reports/internal/puzzle"
	"chesspost/reports/internal/sample"
	"chesspost/rules"
	"chesspost/tourney"
)

// published returns the files that publishing would now write, with the puzzles of a live site.
func published(t *testing.T, e *sample.Event) map[string]string {
	t.Helper()
	events, err := e.Office.Events()
	sample.Must(t, err)
	var content Content
	var games []tourney.Game
	for _, event := range events {
		p, err := e.Office.Publication(e.Now, event.Settings.ID, false)
		sample.Must(t, err)
		content.Events, games = append(content.Events, p), append(games, p.Games...)
	}
	content.Puzzles = puzzle.Played(games, MostPuzzles)
	dir := t.TempDir()
	sample.Must(t, Write(t.Context(), dir, content, nil))
	files := filesOf(t, dir)
	delete(files, "results/chesspost-files.txt")
	return files
}

func TestALiveSiteIsAlwaysWhatWouldBePublished(t *testing.T) {
	settings := sample.Settings("progressive")
	settings.ShowMoves = tourney.ShowFinished
	e := sample.Start(t, settings, sample.Names(3)...)
	e.Play(1, sample.Mate...)
	live, everServed := NewLive(e.Office, "", "", ""), map[string]bool{}
	amended, next := settings, sample.Settings("chess")
	amended.Name, amended.ShowMoves, next.ID = "Sample Renamed", tourney.ShowLive, "Next"
	newcomer := tourney.Entrant{ID: "zed", Name: "Zed Sample", Email: "zed@example.org"}
	for _, request := range []tourney.Request{
		tourney.EnterTurn{Game: 2, Turn: "d4"},
		tourney.EnterTurn{Game: 2, Turn: "d5, c6"},
		tourney.Ruling{Game: 2, Action: tourney.SetResult, Result: rules.Draw},
		tourney.Ruling{Game: 2, Action: tourney.Annul}, // which hides its moves again
		tourney.AmendEvent{Settings: amended},
		tourney.EnterTurn{Game: 3, Turn: "c4"},
		tourney.Ruling{Game: 3, Action: tourney.TakeBack},
		tourney.PauseEvent{Event: settings.ID},
		tourney.CreateEvent{Settings: next},
		tourney.AddEntrants{Event: next.ID, Entrants: []tourney.Entrant{newcomer}},
		tourney.DeleteEvent{Event: next.ID},
		tourney.Ruling{Game: 2, Action: tourney.Void},
		tourney.Ruling{Game: 3, Action: tourney.SetResult, Result: rules.BlackWins},
		tourney.EditPlayer{Player: "p2", Name: new("Bobby Example")},
		tourney.ForgetPlayer{Player: "p1"},
		nil, // a month goes by
	} {
		if request == nil {
			e.Now = e.Now.AddDate(0, 1, 0)
		} else {
			e.Do(request)
		}
		want := published(t, e)
		for name := range want {
			everServed[name] = true
		}
		for name := range everServed {
			got, err := live.File(t.Context(), e.Now, name)
			if string(got) != want[name] || errors.Is(err, fs.ErrNotExist) != (want[name] == "") {
				t.Fatalf("after %T%+v, %s is (error %v)\n%s\nwant\n%s", request, request, name, err, got, want[name])
			}
		}
	}
}

func TestALiveSiteHasNoOtherFiles(t *testing.T) {
	e := sample.Start(t, sample.Settings("chess"), sample.Names(2)...)
	e.Play(1, "e4")
	live := NewLive(e.Office, "", "", "")
	for _, name := range strings.Fields(`style.css results/ results/index.html results/../index.html
		results/../templates/game.html results/games/1.pgn results/games/2.html results/games/01.html
		results/games/x/1.html results/games/ results/events/open-2027 results/events/open-2027/draw-2.json
		results/events/other/index.html results/players/p3.html results/ratings/chess.html results/friendlies.html`) {
		if got, err := live.File(t.Context(), e.Now, name); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s gives %d bytes and the error %v", name, len(got), err)
		}
	}
}
