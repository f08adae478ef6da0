// Package site makes the pages of the static results site.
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
	"runtime"
	"sync"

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

// builder writes one version of a site.
type builder struct {
	Content
	out *outdir.Update
}

// Write replaces the site in dir. It calls progress, if that is not nil, from one goroutine at a time.
func Write(ctx context.Context, dir string, content Content, progress func(done, total int)) (err error) {
	out, err := outdir.Begin(ctx, dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, out.Close()) }()
	b := &builder{Content: content, out: out}
	if err := runAll(ctx, b.jobs(), progress); err != nil {
		return err
	}
	front, err := render("index.html", b.indexPage())
	if err != nil {
		return err
	}
	return out.Commit(front)
}

func (b *builder) jobs() []func() error {
	people := peopleOf(b.Events)
	jobs := []func() error{b.writeAssets, b.writePuzzles, func() error { return b.writePlayers(people) }}
	for _, publication := range b.Events {
		e := &event{publication, caption.GroupsOf(publication.Standings)}
		jobs = append(jobs, func() error { return b.writeEvent(e) }, func() error { return b.writeDownloads(e) })
		for i := range e.Games {
			jobs = append(jobs, func() error { return b.writeGame(e, i) })
		}
	}
	for _, p := range people {
		jobs = append(jobs, func() error { return b.writePlayer(p) })
	}
	return jobs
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
	Title, Club string
	// Top leads from the page to the site's folder, and Home to the front page.
	Top, Home  string
	HasPuzzles bool
	Signature  template.HTML
	// Symbols defines the men that the page's boards use.
	Symbols template.HTML
}

func (b *builder) frame(title, path string) frame {
	return frame{
		Title: describe.Line(title), Club: cmp.Or(describe.Line(b.Club), "Correspondence chess"),
		Top: up(path), Home: up(path) + "../" + outdir.FrontPage,
		HasPuzzles: len(b.Puzzles) > 0, Signature: outdir.Signature,
	}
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
