package web

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"runtime/debug"
	"strings"
	"time"

	"chesspost/internal/config"
	"chesspost/internal/msg"
	"chesspost/internal/web/internal/page"
	"chesspost/internal/web/internal/signin"
	"chesspost/internal/weblink"
	"chesspost/reports"
	"chesspost/tourney"
)

var headers = map[string]string{
	"Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
		"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
	// A path may hold a secret. With no-referrer, browsers would hide a form's Origin from us too.
	"Referrer-Policy":            "strict-origin",
	"X-Content-Type-Options":     "nosniff",
	"Cross-Origin-Opener-Policy": "same-origin",
	// A route that is public may replace this.
	"Cache-Control": "no-store",
}

// gate makes the checks that every request must pass.
type gate struct {
	env     *page.Env
	mux     *http.ServeMux
	origins *http.CrossOriginProtection
	rates   rates
	// Strangers have workers of their own, so that they cannot keep those who have signed in waiting.
	strangers, members workers
}

// Handler answers every request. It calls wake after each change.
func Handler(
	cfg *config.Config, office *tourney.Office, wake func(), clock func() time.Time, log *slog.Logger,
) http.Handler {
	return newGate(cfg, office, wake, clock, log)
}

func newGate(cfg *config.Config, office *tourney.Office, wake func(), clock func() time.Time, log *slog.Logger) *gate {
	public := reports.NewLiveSite(office, reports.Club{Name: cfg.Name}, page.MyGames, page.SignIn)
	g := &gate{
		env: &page.Env{Office: office, Site: public, Config: cfg, Log: log, Clock: clock, Wake: wake},
		mux: http.NewServeMux(), origins: http.NewCrossOriginProtection(),
		strangers: make(workers, workersForStrangers), members: make(workers, workersForMembers),
	}
	if cfg.Web.URL != "" { // a proxy may hide the Host that an older browser's Origin would be compared with
		_ = g.origins.AddTrustedOrigin(cfg.Web.URL) // config.Load has made it an origin
	}
	for _, route := range routes() {
		g.mux.HandleFunc(route.Method+" "+route.Pattern, func(w http.ResponseWriter, r *http.Request) {
			g.serve(w, r, route)
		})
	}
	return g
}

func (g *gate) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	for name, value := range headers {
		w.Header().Set(name, value)
	}
	// Another site's name that points here would give its scripts our pages.
	host := strings.ToLower((&url.URL{Host: r.Host}).Hostname())
	if web := g.env.Config.Web; !config.IsLoopback(host) && (web.URL == "" || host != web.Host()) {
		http.Error(w, "This name is not served here. It must be the one in the config's web.url.",
			http.StatusMisdirectedRequest)
		return
	}
	if g.env.Secure(r) {
		w.Header().Set("Strict-Transport-Security", "max-age=15552000")
	}
	g.mux.ServeHTTP(w, r)
}

func (g *gate) serve(w http.ResponseWriter, r *http.Request, route page.Route) {
	out := &pacedWriter{ResponseWriter: w}
	defer out.endWork()
	v := &page.Visit{Env: g.env, W: out, R: r, Now: g.env.Clock()}
	if err := g.answer(v, route, out); err != nil {
		fail(v, route, out, err)
	}
}

func (g *gate) answer(v *page.Visit, route page.Route, out *pacedWriter) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	if err := g.check(v, route); err != nil {
		return err
	}
	if route.Method == http.MethodPost {
		if err := receive(v, out.ResponseWriter, route); err != nil {
			return err
		}
	}
	crew := g.strangers
	if v.Who != (tourney.Visitor{}) {
		crew = g.members
	}
	if out.release, err = crew.take(v.R.Context()); err != nil {
		return err
	}
	return route.Handle(v)
}

func (g *gate) check(v *page.Visit, route page.Route) error {
	client, ownComputer := clientOf(v.R, v.Config.Web)
	if !ownComputer && !g.rates.allow(v.Now, rateKey{client: client}, requestsPerMinute) ||
		route.PerMinute > 0 && !g.rates.allow(v.Now, rateKey{client, route.Pattern}, route.PerMinute) {
		v.W.Header().Set("Retry-After", "60")
		return page.Fail(http.StatusTooManyRequests, "web.too_often")
	}
	if g.origins.Check(v.R) != nil {
		return page.Fail(http.StatusForbidden, "web.other_site")
	}
	return identifyAndAdmit(v, route.Role)
}

func identifyAndAdmit(v *page.Visit, role page.Role) (err error) {
	if v.Who, err = signin.Identify(v); err != nil {
		return err
	}
	return admit(v, role)
}

// receive reads a whole body, so that no worker waits for a slow visitor.
func receive(v *page.Visit, w http.ResponseWriter, route page.Route) error {
	limit := cmp.Or(route.MaxBody, page.DefaultMaxBody)
	tooLarge := page.Fail(http.StatusRequestEntityTooLarge, "web.too_large", "Kilobytes", int(limit>>10))
	if v.R.ContentLength > limit {
		return tooLarge
	}
	if limit > page.DefaultMaxBody {
		_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(uploadTimeout)) // else the usual one holds
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, v.R.Body, limit))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return tooLarge
	}
	v.R.Body, v.Now = io.NopCloser(bytes.NewReader(body)), v.Clock()
	if err = cmp.Or(err, v.R.ParseForm()); err == nil {
		err = v.R.ParseMultipartForm(limit)
	}
	if err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return page.Fail(http.StatusBadRequest, "web.bad_form")
	}
	// A link that someone pastes into chat, a letter or an announcement must not reach its reader.
	for _, form := range []url.Values{v.R.Form, v.R.PostForm} {
		for _, values := range form {
			for i, value := range values {
				values[i] = weblink.Remove(value)
			}
		}
	}
	// The session or the game may have changed while the body was on its way.
	return identifyAndAdmit(v, route.Role)
}

func fail(v *page.Visit, route page.Route, out *pacedWriter, err error) {
	if _, missing := errors.AsType[*tourney.NotFoundError](err); missing {
		err = page.ErrNotFound
	} else if field, ok := errors.AsType[*tourney.FieldError](err); ok {
		err = &page.Error{Status: http.StatusBadRequest, Text: msg.Verbatim(field.Error())}
	}
	failure, known := errors.AsType[*page.Error](err)
	if !known {
		// The pattern is logged and not the path, which may hold a secret.
		if !out.gone {
			v.Log.Error("a page failed", "route", route.Method+" "+route.Pattern, "error", err)
		}
		failure = &page.Error{Status: http.StatusInternalServerError, Text: msg.New("web.fault")}
	}
	if out.begun {
		panic(http.ErrAbortHandler) // so that half a download does not pass for a whole one
	}
	v.W.Header().Del("Content-Disposition")
	if errors.Is(err, errSignIn) && v.Who == (tourney.Visitor{}) {
		v.Tell(page.Warning, v.Reader().Text(failure.Text))
		err = signin.Offer(v, failure.Status)
	} else {
		err = v.RenderError(failure)
	}
	if err != nil {
		http.Error(v.W, v.Reader().Text(failure.Text), failure.Status)
	}
}
