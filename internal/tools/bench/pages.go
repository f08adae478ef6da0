package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"chesspost/internal/testkit/mailstack"
	"chesspost/internal/testkit/rig"
	"chesspost/tourney"
)

const pageLimit = 100 * time.Millisecond

// section is the pages that one kind of visitor sees.
type section struct {
	name, start, under string
	// visitor is the address of one who signs in, and signIn their link.
	visitor, signIn string

	browser *browser
	pages   []*url.URL
	times   map[*url.URL][]time.Duration
}

// webClub is a club with a long history, and events in play.
type webClub struct {
	*sampleClub
	sections []*section
	running  []tourney.GameID
}

func (b *bench) pages(ctx context.Context) (taking, error) {
	current := b.games(1000)
	games := current + b.games(99_000)
	club, err := b.newWebClub(ctx, games-current, current)
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context) ([]row, error) { return b.browse(ctx, club, games) }, nil
}

func (b *bench) browse(ctx context.Context, club *webClub, games int) ([]row, error) {
	if err := club.makeSignInLinks(); err != nil {
		return nil, err
	}
	began := time.Now()
	list, err := club.Run(ctx, "ratings", "--variant", "progressive")
	if err != nil || !strings.Contains(list, "Sample") {
		return nil, errors.Join(err, fmt.Errorf("ratings printed %q", list))
	}
	rated := time.Since(began)

	d, first, err := club.startServing(ctx)
	if err != nil {
		return nil, err
	}
	defer d.Kill()
	if err := club.timePages(ctx, b.size(7, 1)); err != nil {
		return nil, err
	}
	memory, err := ownMemory(d)
	var rows []row
	for _, s := range club.sections {
		rows = append(rows, s.row(games))
	}
	stored := " with " + grouped(games) + " stored games"
	return append(rows,
		row{
			"The first front page after a start," + stored, noTarget,
			fmt.Sprintf("%.2f s; after all the pages the daemon has %.0f MB of its own", first.Seconds(), memory), true,
		},
		row{"`ratings`" + stored, noTarget, fmt.Sprintf("%.2f s", rated.Seconds()), true},
	), errors.Join(err, d.Close())
}

func (b *bench) newWebClub(ctx context.Context, past, current int) (c *webClub, err error) {
	public := &section{name: "the public site", start: "/", under: "/results/"}
	director := mailstack.Address(rig.Director)
	console := &section{name: "the console", start: "/console", under: "/console", visitor: director}
	player := &section{name: "a player", start: "/my", under: "/my", visitor: sampleEntrant(0).Email}
	c = &webClub{sections: []*section{public, console, player}}
	c.sampleClub, err = b.newClub(func(s *sample) error {
		if err := s.addHistory(ctx, past); err != nil {
			return err
		}
		err := s.addGames(ctx, current, func(g tourney.Game) error {
			c.running = append(c.running, g.ID)
			return s.playTurns(g, 4)
		})
		return errors.Join(err, s.emptyOutbox(nil))
	})
	return c, err
}

// makeSignInLinks is called just before they are used, since they soon expire.
func (c *webClub) makeSignInLinks() error {
	s, err := openSample(c.sampleClub, dataDir(c.sampleClub))
	if err != nil {
		return err
	}
	for _, section := range c.sections {
		if section.visitor != "" && err == nil {
			section.signIn, err = s.office.SignInLink(time.Now(), section.visitor)
		}
	}
	return errors.Join(err, s.office.Close())
}

// timePages gives a game its result before each round, so that no page can have been kept from the last.
func (c *webClub) timePages(ctx context.Context, rounds int) (err error) {
	for _, s := range c.sections {
		s.browser, s.times = newBrowser(), map[*url.URL][]time.Duration{}
		if s.signIn != "" {
			if _, _, err := s.browser.fetch(ctx, http.MethodPost, c.web.String()+"/signin/"+s.signIn); err != nil {
				return err
			}
		}
		start := c.web.ResolveReference(&url.URL{Path: s.start})
		if s.pages, err = s.browser.explore(ctx, start, s.under); err != nil {
			return err
		}
	}
	for round := range rounds {
		if _, err := c.Run(ctx, "game", "result", c.running[len(c.running)-1-round].String(), "1-0"); err != nil {
			return err
		}
		for _, s := range c.sections {
			for _, page := range s.pages {
				_, took, err := s.browser.fetch(ctx, http.MethodGet, page.String())
				if err != nil {
					return err
				}
				s.times[page] = append(s.times[page], took)
			}
		}
	}
	return nil
}

// row names the slowest page, and any other that misses the target.
func (s *section) row(games int) row {
	median := func(page *url.URL) time.Duration { return percentile(s.times[page], 50) }
	pages := slices.Clone(s.pages)
	slices.SortFunc(pages, func(a, b *url.URL) int { return cmp.Compare(median(b), median(a)) })
	var slowest []string
	for i, page := range pages {
		if i == 0 || median(page) >= pageLimit {
			slowest = append(slowest, fmt.Sprintf("%s for `%s`", millis(median(page)), page.RequestURI()))
		}
	}
	return row{
		fmt.Sprintf("Pages of %s with %s stored games", s.name, grouped(games)), "under 100 ms",
		fmt.Sprintf("the slowest of %d kinds: %s; their median %s",
			len(pages), strings.Join(slowest, ", "), millis(median(pages[len(pages)/2]))),
		median(pages[0]) < pageLimit,
	}
}
