// Package site serves the public site, at the addresses that its files have when it is published.
package site

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"chesspost/internal/web/internal/page"
)

// Routes returns the site's routes.
func Routes() []page.Route {
	return []page.Route{
		page.Get("/{$}", page.Anyone, serve),
		page.Get("/index.html", page.Anyone, serve),
		page.Get("/results/{file...}", page.Anyone, serve),
	}
}

func serve(v *page.Visit) error {
	name := strings.TrimPrefix(v.R.URL.Path, "/")
	if strings.HasSuffix(v.R.URL.Path, "/") {
		name += "index.html"
	}
	content, err := v.Site.File(v.R.Context(), v.Now.In(v.Config.TimeZone), name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return page.ErrNotFound
	case errors.Is(err, context.Canceled): // the visitor has left
		return nil
	case err != nil:
		return err
	}
	v.W.Header().Set("Content-Type", contentTypes[path.Ext(name)])
	v.SendFile(name, content)
	return nil
}

// contentTypes does not depend on the system's table, which may lack some or have them wrong.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8",
	".svg": "image/svg+xml", ".json": "application/json", ".csv": "text/csv; charset=utf-8",
	".pgn": "application/x-chess-pgn; charset=utf-8",
}

// prepareEvery bounds how many changes can have piled up for a visitor to wait for.
const prepareEvery = 10 * time.Second

// KeepPrepared reads what has changed ahead of the next visitor, until stop returns.
func KeepPrepared(env *page.Env) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() {
		defer func() { // a fault in a page must not stop the mail
			if cause := recover(); cause != nil {
				env.Log.Error("cannot prepare the site", "panic", cause, "stack", string(debug.Stack()))
			}
		}()
		for ticks := time.Tick(prepareEvery); ctx.Err() == nil; {
			_ = env.Site.Prepare(ctx, env.Clock().In(env.Config.TimeZone)) // the page that needs it reports any fault
			select {
			case <-ticks:
			case <-ctx.Done():
			}
		}
	})
	return func() { cancel(); running.Wait() }
}
