// Package page is the kit from which the web's pages are made: routes, what a handler is given, and the layout.
package page

import (
	"net/http"

	"chesspost/internal/msg"
)

// Role says who may use a route. A pattern may have the wildcard {game}: the server then
// checks the visitor against that game, and gives it to the handler as [Visit.Game].
type Role int

// The roles. The zero Role admits nobody.
const (
	// Anyone need not sign in.
	Anyone Role = iota + 1
	// LinkHolder has the link from a prompt, and may only look. The pattern begins with [GameLink].
	LinkHolder
	// Player is a member who has signed in, and who plays in any {game}.
	Player
	// Official is the director, or a deputy who rules on any {game}.
	// Without {game}, the handler must itself keep a deputy to those games.
	Official
	// Arbiter is whoever rules on {game}: the director, unless they play in it and have a deputy.
	Arbiter
	// Director is the director alone.
	Director
)

// The addresses that one part of the web needs of another.
const (
	Console  = "/console"
	MyGames  = "/my"
	SignIn   = "/signin"
	GameLink = "/look/{game}/{key}"
)

// Route is one thing that can be asked of the server.
type Route struct {
	// Method is GET, which must change nothing, or POST.
	Method string
	// Pattern is a path, as [http.ServeMux] takes it.
	Pattern string
	Role    Role
	// MaxBody limits a POST, in bytes. Zero is [DefaultMaxBody].
	MaxBody int64
	// PerMinute, unless zero, limits one client's requests more tightly than the server does.
	PerMinute int
	// Handle answers. If it returns an error it must have written nothing, and an error page is shown.
	Handle func(*Visit) error
}

// DefaultMaxBody is enough for any form without a file.
const DefaultMaxBody = 64 << 10

// Get makes a route that changes nothing.
func Get(pattern string, role Role, handle func(*Visit) error) Route {
	return Route{Method: http.MethodGet, Pattern: pattern, Role: role, Handle: handle}
}

// Post makes a route that takes a form.
func Post(pattern string, role Role, handle func(*Visit) error) Route {
	return Route{Method: http.MethodPost, Pattern: pattern, Role: role, Handle: handle}
}

// UpTo returns the route with another limit on its body.
func (r Route) UpTo(bytes int64) Route {
	r.MaxBody = bytes
	return r
}

// Error is a failure that the visitor is told of. A [tourney.NotFoundError] is shown as [ErrNotFound],
// a [tourney.FieldError] as a bad request, and any other error is logged and shown as our own fault.
type Error struct {
	Status int
	Text   msg.Message
}

func (e *Error) Error() string { return e.Text.String() }

// Fail returns an [Error].
func Fail(status int, id msg.ID, facts ...any) error {
	return &Error{Status: status, Text: msg.New(id, facts...)}
}

// ErrNotFound is also the answer for what is somebody else's.
var ErrNotFound = Fail(http.StatusNotFound, "web.not_found")

// ErrBusy asks the visitor to try again.
var ErrBusy = Fail(http.StatusServiceUnavailable, "web.busy")
