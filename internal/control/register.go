package control

import (
	"encoding/json"
	"io"

	"chesspost/tourney"
)

// handlers holds the daemon's side of each call, by name. A handler takes and returns JSON.
var handlers = map[string]func(*tourney.Office, io.Reader) ([]byte, error){}

// call1 registers a method of one argument with the daemon, and returns the client's function for it.
// call0, call2 and call3 do the same for other numbers of arguments, by packing them into one.
func call1[A, R any](name string, method func(*tourney.Office, A) (R, error)) func(*Client, A) (R, error) {
	handlers[name] = func(o *tourney.Office, body io.Reader) ([]byte, error) {
		var argument A
		if err := decodeStrictly(body, &argument); err != nil {
			return nil, notUnderstood(err)
		}
		result, err := method(o, argument)
		if err != nil {
			return nil, err
		}
		return json.Marshal(result)
	}
	return func(c *Client, argument A) (R, error) { return invoke(c, name, method, argument) }
}

type none struct{}

type pair[A, B any] struct {
	First  A
	Second B
}

func call0[R any](name string, method func(*tourney.Office) (R, error)) func(*Client) (R, error) {
	call := call1(name, func(o *tourney.Office, _ none) (R, error) { return method(o) })
	return func(c *Client) (R, error) { return call(c, none{}) }
}

func call2[A, B, R any](name string, method func(*tourney.Office, A, B) (R, error)) func(*Client, A, B) (R, error) {
	call := call1(name, func(o *tourney.Office, p pair[A, B]) (R, error) { return method(o, p.First, p.Second) })
	return func(c *Client, a A, b B) (R, error) { return call(c, pair[A, B]{a, b}) }
}

func call3[A, B, C, R any](
	name string, method func(*tourney.Office, A, B, C) (R, error),
) func(*Client, A, B, C) (R, error) {
	call := call2(name, func(o *tourney.Office, a A, p pair[B, C]) (R, error) {
		return method(o, a, p.First, p.Second)
	})
	return func(client *Client, a A, b B, c C) (R, error) { return call(client, a, pair[B, C]{b, c}) }
}
