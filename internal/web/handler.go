package web

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"time"

	"chesspost/internal/config"
	"chesspost/internal/msg"
	"chesspost/internal/web/internal/page"
	"chesspost/internal/web/internal/signin"
	"chesspost/tourney"
)

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// Handler answers every request. It calls wake after each change.
func Handler(
	cfg *config.Config, office *tourney.Office, wake func(), clock func() time.Time, log *slog.Logger,
) http.Handler {
	env := &page.Env{Office: office, Config: cfg, Log: log, Clock: clock, Wake: wake}
	mux := http.NewServeMux()
	for _, route := range routes() {
		mux.HandleFunc(route.Method+" "+route.Pattern, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Security-Policy", contentPolicy)
			w.Header().Set("Cache-Control", "no-store")
			v := &page.Visit{Env: env, W: w, R: r, Now: clock()}
			if err := serve(v, route); err != nil {
				fail(v, route, err)
			}
		})
	}
	return http.NewCrossOriginProtection().Handler(mux)
}

func serve(v *page.Visit, route page.Route) (err error) {
	if v.Who, err = signin.Identify(v); err != nil {
		return err
	}
	if err := admit(v, route.Role); err != nil {
		return err
	}
	limit := cmp.Or(route.MaxBody, page.DefaultMaxBody)
	body, err := io.ReadAll(http.MaxBytesReader(v.W, v.R.Body, limit))
	if err != nil {
		return page.Fail(http.StatusRequestEntityTooLarge, "web.too_large", "Kilobytes", int(limit>>10))
	}
	v.R.Body, v.Now = io.NopCloser(bytes.NewReader(body)), v.Clock()
	if err := v.R.ParseMultipartForm(limit); err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return page.Fail(http.StatusBadRequest, "web.bad_form")
	}
	return route.Handle(v)
}

func fail(v *page.Visit, route page.Route, err error) {
	if _, missing := errors.AsType[*tourney.NotFoundError](err); missing {
		err = page.ErrNotFound
	} else if field, ok := errors.AsType[*tourney.FieldError](err); ok {
		err = &page.Error{Status: http.StatusBadRequest, Text: msg.Verbatim(field.Error())}
	}
	failure, known := errors.AsType[*page.Error](err)
	if !known {
		// The pattern is logged and not the path, which may hold a secret.
		v.Log.Error("a page failed", "route", route.Method+" "+route.Pattern, "error", err)
		failure = &page.Error{Status: http.StatusInternalServerError, Text: msg.New("web.fault")}
	}
	if err := v.RenderError(failure); err != nil {
		http.Error(v.W, failure.Error(), failure.Status)
	}
}
