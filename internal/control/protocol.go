package control

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"chesspost/tourney"
)

// On each connection the daemon first writes a greeting, as one line of JSON. One HTTP exchange follows:
// a POST of the call's arguments to its name, answered by the result or else by a [remoteError].
//
// The greeting comes before HTTP because every version of chesspost can read it, even those without HTTP.
// It also tells the client when a call is safe to repeat: a daemon that has not greeted has done nothing,
// and one that has greeted answers, even if it is told to stop meanwhile.

// protocol must be raised when a call or a reply changes its meaning.
const protocol = 2

// readTimeout is how long the client waits for the greeting, and the daemon for the call.
const readTimeout = 5 * time.Second

type greeting struct {
	Protocol int `json:"protocol"`
	Process  int `json:"process"`
}

// remoteError is an error that keeps its type across the socket.
type remoteError struct {
	Text     string                 `json:"text"`
	NotFound *tourney.NotFoundError `json:"not_found,omitempty"`
	Field    *tourney.FieldError    `json:"field,omitempty"`
	Damaged  bool                   `json:"damaged,omitempty"`
}

func newRemoteError(err error) *remoteError {
	e := &remoteError{Text: err.Error(), Damaged: errors.Is(err, tourney.ErrDamaged)}
	e.NotFound, _ = errors.AsType[*tourney.NotFoundError](err)
	e.Field, _ = errors.AsType[*tourney.FieldError](err)
	return e
}

func (e *remoteError) Error() string { return e.Text }

func (e *remoteError) Unwrap() error {
	switch {
	case e.NotFound != nil:
		return e.NotFound
	case e.Field != nil:
		return e.Field
	case e.Damaged:
		return tourney.ErrDamaged
	default:
		return nil
	}
}

const restartAdvice = "restart the daemon, so that both are the same version of chesspost"

func notUnderstood(err error) error {
	return fmt.Errorf("the daemon did not understand this command (%w); %s", err, restartAdvice)
}

// decodeStrictly refuses unknown fields, so that an older daemon never does half of what a newer command asks.
func decodeStrictly(r io.Reader, into any) error {
	decoder := json.NewDecoder(r)
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}
