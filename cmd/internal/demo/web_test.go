package demo

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"net/http/cookiejar"
	"slices"
	"strings"
	"testing"
	"time"

	"chesspost/internal/sampleplayer"
	"chesspost/tourney"
)

func TestTheWebDemoHasWorkForTheControllerAndAnswersThePlayer(t *testing.T) {
	t.Parallel()
	ctx, interrupt := context.WithTimeout(t.Context(), 2*time.Minute)
	defer interrupt()
	printed, out := io.Pipe()
	err := withClub(t.TempDir(), must(freeAddress()), io.Discard, func(c *club) error {
		go func() { out.CloseWithError(serveSeason(ctx, c, strings.NewReader(""), out)) }()
		var pages []string
		browser := &http.Client{Jar: must(cookiejar.New(nil))}
		for lines := bufio.NewScanner(printed); len(pages) < 2 && lines.Scan(); {
			if link := strings.TrimSpace(lines.Text()); strings.Contains(link, "/signin/") {
				response, err := browser.PostForm(link, nil)
				must(0, err)
				pages = append(pages, string(must(io.ReadAll(response.Body))))
				response.Body.Close()
			}
		}
		if len(pages) < 2 {
			t.Error("the demo printed no links")
		} else {
			go io.Copy(io.Discard, printed) //nolint:errcheck // the last read below reports any error
			wantIn(t, pages[0], "moving house", "adjudicate", "refused 1 mail", "Preliminaries")
			wantIn(t, pages[1], "Sample Alice Match")
			games := must(c.office.Games(time.Now(), "spring"))
			g := games[slices.IndexFunc(games, func(g tourney.Game) bool { return g.Seat(g.ToMove).ID == guestID })]
			p := must(g.Position(len(g.Turns)))
			turn := p.Variant().Join(sampleplayer.New(1).Choose(ctx, p, true))
			must(0, c.do(tourney.EnterTurn{Game: g.ID, Turn: turn}))
			for len(must(c.office.Game(time.Now(), g.ID)).Turns) < len(g.Turns)+2 {
				must(0, ctx.Err())
				time.Sleep(checkEvery)
			}
		}
		interrupt()
		_, err := io.Copy(io.Discard, printed)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
