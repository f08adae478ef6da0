package page

import (
	"log/slog"
	"mime"
	"net/http"
	"time"

	"chesspost/internal/config"
	"chesspost/reports"
	"chesspost/rules"
	"chesspost/tourney"
)

// Env is what every visit shares.
type Env struct {
	Office *tourney.Office
	Site   *reports.LiveSite
	Config *config.Config
	Log    *slog.Logger
	Clock  func() time.Time
	// Wake has the daemon act on what a request has changed.
	Wake func()

	flashes flashes
}

// Visit is one request that has passed the server's checks.
type Visit struct {
	*Env
	// W may be as slow as the visitor, so write to it only once the office has answered.
	W http.ResponseWriter
	// R's form has been parsed, with any files. A body of another type has been read into memory.
	R *http.Request
	// Now is when the request had arrived whole.
	Now time.Time
	Who tourney.Visitor
	// Game is the one that {game} names. Side is the side of its [Player] or [LinkHolder].
	Game tourney.Game
	Side rules.Color
	// Linked is the player whose link a [LinkHolder] has.
	Linked *tourney.Player

	notices []Notice
}

// Do carries out a request, and wakes the daemon.
func (v *Visit) Do(r tourney.Request) (tourney.Outcome, error) {
	defer v.Wake()
	return v.Office.Do(v.Now, r)
}

// Download has the browser save what is then written to W.
func (v *Visit) Download(name, contentType string) {
	v.W.Header().Set("Content-Type", contentType)
	v.W.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}

// SetCookie sets a cookie that no script and no other site's form can use. A negative life removes it.
func (v *Visit) SetCookie(name, value string, life time.Duration) {
	http.SetCookie(v.W, &http.Cookie{
		Name: v.cookieName(name), Value: value, Path: "/", MaxAge: int(life / time.Second),
		HttpOnly: true, Secure: v.Secure(v.R), SameSite: http.SameSiteLaxMode,
	})
}

// Cookie returns what SetCookie set, or nothing.
func (v *Visit) Cookie(name string) string {
	if cookie, err := v.R.Cookie(v.cookieName(name)); err == nil {
		return cookie.Value
	}
	return ""
}

// Secure reports whether the visitor came by HTTPS, to us or to a proxy, and not straight to a port on loopback.
func (e *Env) Secure(r *http.Request) bool {
	return r.TLS != nil || "https://"+r.Host == e.Config.Web.URL || r.Header.Get("X-Forwarded-Proto") == "https"
}

// cookieName has the prefix with which browsers keep a neighbouring site from setting the cookie.
func (v *Visit) cookieName(name string) string {
	if v.Secure(v.R) {
		return "__Host-chesspost-" + name
	}
	return "chesspost-" + name
}
