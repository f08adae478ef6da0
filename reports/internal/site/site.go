// Package site makes the pages of the results site: all at once as files, or one by one for a server.
package site

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"maps"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"chesspost/reports/internal/caption"
	"chesspost/reports/internal/describe"
	"chesspost/reports/internal/outdir"
	"chesspost/reports/internal/puzzle"
	"chesspost/tourney"
)

var (
	//go:embed templates assets
	embedded  embed.FS
	templates = sync.OnceValue(func() *template.Template {
		return template.Must(template.ParseFS(embedded, "templates/*.html"))
	})
)

// Content is all that a site shows.
type Content struct {
	Club    string
	Events  []tourney.Publication
	Puzzles []puzzle.Puzzle
}

// MostPuzzles is how many puzzles a site has room for.
const MostPuzzles = 12

// builder writes pages. Only those about the whole club need its archive.
type builder struct {
	masthead
	*archive
	asOf time.Time
	out  interface {
		Write(path string, content []byte) error
	}
}

// masthead is what is the same at the top of every page.
type masthead struct {
	Club       string
	HasPuzzles bool
	// MyGames and SignIn are addresses, which only a live site has.
	MyGames, SignIn string
}

// Write replaces the site in dir. It calls progress, if that is not nil, from one goroutine at a time.
func Write(ctx context.Context, dir string, content Content, progress func(done, total int)) (err error) {
	out, err := outdir.Begin(ctx, dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, out.Close()) }()
	b := &builder{
		masthead: masthead{Club: content.Club, HasPuzzles: len(content.Puzzles) > 0},
		asOf:     caption.AsOf(content.Events), out: out,
	}
	jobs := []func() error{b.writeAssets}
	if b.HasPuzzles {
		jobs = append(jobs, func() error { return b.writePuzzles(content.Puzzles) })
	}
	var summaries []*summary
	var present tourney.Month
	for _, p := range content.Events {
		e, s := eventOf(p), summarize(p)
		summaries, present = append(summaries, s), max(present, p.Month)
		jobs = append(jobs, func() error { return b.writeEvent(e) }, func() error { return b.writeDownloads(e) })
		for i := range p.Games {
			jobs = append(jobs, func() error { return b.writeGame(s, i, p.Games[i]) })
		}
	}
	b.archive = newArchive(slices.Values(summaries), present)
	if err := runAll(ctx, slices.AppendSeq(jobs, maps.Values(b.clubPages())), progress); err != nil {
		return err
	}
	front, err := render("index.html", b.indexPage())
	if err != nil {
		return err
	}
	return out.Commit(front)
}

func eventOf(p tourney.Publication) *event { return &event{p, caption.GroupsOf(p.Standings)} }

// clubPages gives, by its path, what writes each page that draws on every event. The front page stands apart.
func (b *builder) clubPages() map[string]func() error {
	pages := map[string]func() error{
		playersPath: b.writePlayers, ratingsPath: b.writeRatings, honoursPath: b.writeHonours,
	}
	if len(b.friendlies()) > 0 {
		pages[friendliesPath] = b.writeFriendlies
	}
	for _, list := range b.ratings {
		pages[ratingPath(list.variant)] = func() error { return b.writeRatingList(list) }
	}
	for _, p := range b.people {
		pages[p.path] = func() error { return b.writePlayer(p) }
	}
	return pages
}

func runAll(ctx context.Context, jobs []func() error, progress func(done, total int)) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	var mu sync.Mutex
	done := 0
	for _, job := range jobs {
		if running.Err() != nil {
			break
		}
		group.Go(func() error {
			if err := job(); err != nil || progress == nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			done++
			progress(done, len(jobs))
			return nil
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

func (b *builder) writeAssets() error {
	return fs.WalkDir(embedded, "assets", func(path string, asset fs.DirEntry, err error) error {
		if err != nil || asset.IsDir() {
			return err
		}
		content, err := embedded.ReadFile(path)
		if err != nil {
			return err
		}
		return b.out.Write(asset.Name(), content)
	})
}

// frame is what surrounds every page.
type frame struct {
	masthead
	Title string
	// Top leads from the page to the site's folder, and Home to the front page.
	Top, Home string
	Signature template.HTML
	// Symbols defines the men that the page's boards use.
	Symbols template.HTML
}

func (b *builder) frame(title, path string) frame {
	f := frame{
		masthead: b.masthead, Title: describe.Line(title),
		Top: up(path), Home: up(path) + "../" + outdir.FrontPage, Signature: outdir.Signature,
	}
	f.Club = cmp.Or(describe.Line(b.Club), "Correspondence chess")
	return f
}

// section is a list under a heading.
type section[T any] struct {
	Title string
	Items []T
}

// page is anything that has a frame.
type page interface{ title() string }

func (f frame) title() string { return f.Title }

func (b *builder) writePage(path, layout string, p page) error {
	content, err := render(layout, p)
	if err != nil {
		return err
	}
	return b.out.Write(path, content)
}

func render(layout string, p page) ([]byte, error) {
	var out bytes.Buffer
	if err := templates().ExecuteTemplate(&out, layout, p); err != nil {
		return nil, fmt.Errorf("make the page %q: %w", p.title(), err)
	}
	return out.Bytes(), nil
}
