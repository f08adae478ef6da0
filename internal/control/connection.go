package control

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"
)

// connection is one on which the daemon has greeted us. It carries one call.
type connection struct {
	net.Conn
	reader   *bufio.Reader
	greeting greeting
}

func dial(ctx context.Context, dir string) (*connection, error) {
	c := &connection{}
	err := withAddress(socketPath(dir), func(address string) (err error) {
		c.Conn, err = (&net.Dialer{Timeout: readTimeout}).DialContext(ctx, "unix", address)
		return err
	})
	if err != nil {
		return nil, err
	}
	c.reader = bufio.NewReader(c.Conn)
	if err := c.readGreeting(); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func (c *connection) readGreeting() error {
	if err := c.SetDeadline(time.Now().Add(readTimeout)); err != nil {
		return err
	}
	line, err := c.reader.ReadSlice('\n')
	if err != nil {
		return err
	}
	return errors.Join(json.Unmarshal(line, &c.greeting), c.SetDeadline(time.Time{}))
}

var errNoAnswer = errors.New("the daemon stopped before it answered")

// call sends a call's arguments to the daemon, and decodes the answer into result.
func (c *connection) call(ctx context.Context, name string, arguments, result any) error {
	return c.exchange(ctx, name, arguments, func(answer io.Reader) error {
		data, err := io.ReadAll(answer)
		if err != nil {
			return errNoAnswer
		}
		return json.Unmarshal(data, result)
	})
}

// exchange sends a call's arguments to the daemon, and has take read the answer unless that is an error.
func (c *connection) exchange(ctx context.Context, name string, arguments any, take func(io.Reader) error) error {
	if theirs := c.greeting.Protocol; theirs != protocol {
		const mismatch = "the running daemon speaks protocol %d and this command speaks %d; %s"
		return fmt.Errorf(mismatch, theirs, protocol, restartAdvice)
	}
	body, err := json.Marshal(arguments)
	if err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { c.Close() })()
	if err := c.post(name, body, take); err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	return nil
}

func (c *connection) post(name string, body []byte, take func(io.Reader) error) error {
	request, err := http.NewRequest(http.MethodPost, "http://chesspost/"+name, bytes.NewReader(body))
	if err != nil {
		return err
	}
	if err := request.Write(c); err != nil {
		return errNoAnswer
	}
	response, err := http.ReadResponse(c.reader, request)
	if err != nil {
		return errNoAnswer
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusOK {
		return take(response.Body)
	}
	answer, err := io.ReadAll(response.Body)
	if err != nil {
		return errNoAnswer
	}
	var failure remoteError
	if err := json.Unmarshal(answer, &failure); err != nil {
		return notUnderstood(errors.New(http.StatusText(response.StatusCode)))
	}
	return &failure
}
