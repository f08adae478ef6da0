package page

import (
	"crypto/rand"
	"maps"
	"net/http"
	"sync"
	"time"

	"chesspost/tourney"
)

// Tone is how a notice looks. It is also its class in the stylesheet.
type Tone string

// The tones.
const (
	Good    Tone = "good"
	Warning Tone = "warning"
	Bad     Tone = "bad"
)

// Notice stands at the top of a page, a paragraph to each text.
type Notice struct {
	Tone Tone
	Text []string
}

// Tell adds a notice to the page that this visit renders, or redirects to.
func (v *Visit) Tell(tone Tone, text ...string) {
	if len(text) > 0 {
		v.notices = append(v.notices, Notice{tone, text})
	}
}

// TellOutcome tells what came of a request.
func (v *Visit) TellOutcome(outcome tourney.Outcome) {
	if outcome.Refused != "" {
		v.Tell(Bad, outcome.Refused)
	}
	v.Tell(Good, outcome.Changes...)
	v.Tell(Warning, outcome.Warnings...)
}

// Redirect sends the browser on to a path, where the notices are shown.
func (v *Visit) Redirect(path string) error {
	if len(v.notices) > 0 {
		v.SetCookie(flashCookie, v.flashes.keep(v.Now, v.notices), flashLife)
	}
	http.Redirect(v.W, v.R, path, http.StatusSeeOther)
	return nil
}

const (
	flashCookie = "notice"
	flashLife   = time.Minute
)

// flashes keeps notices from a redirect until the next page. They may be too long for a cookie.
type flashes struct {
	mu   sync.Mutex
	kept map[string]flash
}

type flash struct {
	at      time.Time
	notices []Notice
}

func (f *flashes) keep(now time.Time, notices []Notice) (key string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.kept == nil {
		f.kept = map[string]flash{}
	}
	maps.DeleteFunc(f.kept, func(_ string, old flash) bool { return now.Sub(old.at) > flashLife })
	key = rand.Text()
	f.kept[key] = flash{now, notices}
	return key
}

func (f *flashes) take(key string) []Notice {
	f.mu.Lock()
	defer f.mu.Unlock()
	defer delete(f.kept, key)
	return f.kept[key].notices
}
