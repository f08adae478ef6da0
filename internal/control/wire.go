package control

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"time"

	"chesspost/tourney"
)

// A connection carries three lines of JSON: the daemon's greeting, one call, and its reply.
// A daemon that has greeted answers, even if it is told to stop meanwhile.

// protocol must be raised when a call or a reply changes its meaning.
const protocol = 1

// promptly is how long either side waits for a line that the other need not work for.
const promptly = 5 * time.Second

type greeting struct {
	Protocol int `json:"protocol"`
	Process  int `json:"process"`
}

type reply struct {
	Result json.RawMessage `json:"result,omitempty"`
	Fault  *fault          `json:"fault,omitempty"`
}

// fault is an error that keeps its type across the socket.
type fault struct {
	Text     string                 `json:"text"`
	NotFound *tourney.NotFoundError `json:"not_found,omitempty"`
	Field    *tourney.FieldError    `json:"field,omitempty"`
}

func faultOf(err error) *fault {
	f := &fault{Text: err.Error()}
	f.NotFound, _ = errors.AsType[*tourney.NotFoundError](err)
	f.Field, _ = errors.AsType[*tourney.FieldError](err)
	return f
}

func (f *fault) Error() string { return f.Text }

func (f *fault) Unwrap() error {
	switch {
	case f.NotFound != nil:
		return f.NotFound
	case f.Field != nil:
		return f.Field
	default:
		return nil
	}
}

const restart = "restart the daemon, so that both are the same version of chesspost"

func notUnderstood(err error) error {
	return fmt.Errorf("the daemon did not understand this command (%w); %s", err, restart)
}

// decodeStrictly refuses unknown fields, so that an older daemon never does half of what a newer command asks.
func decodeStrictly(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}

// link is a connection on which the daemon has greeted us.
type link struct {
	net.Conn
	decoder  *json.Decoder
	greeting greeting
}

func dial(ctx context.Context, dir string) (*link, error) {
	var conn net.Conn
	err := withAddress(socketPath(dir), func(address string) (err error) {
		conn, err = (&net.Dialer{Timeout: promptly}).DialContext(ctx, "unix", address)
		return err
	})
	if err != nil {
		return nil, err
	}
	l := &link{Conn: conn, decoder: json.NewDecoder(conn)}
	err = errors.Join(conn.SetDeadline(time.Now().Add(promptly)), l.decoder.Decode(&l.greeting), conn.SetDeadline(time.Time{}))
	if err != nil {
		conn.Close()
		return nil, err
	}
	return l, nil
}

var errNoAnswer = errors.New("the daemon stopped before it answered")

func (l *link) exchange(ctx context.Context, q call, result any) error {
	if l.greeting.Protocol != protocol {
		return fmt.Errorf("the running daemon speaks protocol %d and this command speaks %d; %s", l.greeting.Protocol, protocol, restart)
	}
	line, err := json.Marshal(q)
	if err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { l.Close() })()
	var answer reply
	if _, err = l.Write(append(line, '\n')); err == nil {
		err = l.decoder.Decode(&answer)
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		return errNoAnswer
	case answer.Fault != nil:
		return answer.Fault
	default:
		return json.Unmarshal(answer.Result, result)
	}
}
