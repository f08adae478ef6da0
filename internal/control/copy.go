package control

import (
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"chesspost/tourney"
)

// copyName names the one call whose answer is not JSON but the database itself. It passes through the socket,
// since the data disk may be full and a sandboxed daemon can write nowhere else.
const copyName = "copy"

// Copy writes a consistent copy of the database. After an error, what was written is of no use.
func (c *Client) Copy(to io.Writer) error {
	return c.reach(
		func(conn *connection) (again bool, err error) { return false, conn.copy(c.ctx, to) },
		func(office *tourney.Office) error { return office.Copy(to) },
	)
}

func (c *connection) copy(ctx context.Context, to io.Writer) error {
	return c.exchange(ctx, copyName, none{}, func(answer io.Reader) error {
		_, err := io.Copy(to, answer)
		if errors.Is(err, io.ErrUnexpectedEOF) {
			return errors.New("the daemon broke off the copy; see its log, and try again")
		}
		return err
	})
}

func (s *Server) handleCopy(w http.ResponseWriter) {
	if err := s.office.Copy(patientWriter{w}); err != nil {
		s.log.Warn("a copy of the database was broken off", "error", err)
		panic(http.ErrAbortHandler) // net/http's way to end an answer so that it does not look whole
	}
}

// patientWriter gives the command writeTimeout for each part of its answer, rather than for the whole.
type patientWriter struct{ to http.ResponseWriter }

func (w patientWriter) Write(data []byte) (int, error) {
	_ = http.NewResponseController(w.to).SetWriteDeadline(time.Now().Add(writeTimeout))
	return w.to.Write(data)
}
