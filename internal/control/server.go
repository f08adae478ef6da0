package control

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"chesspost/tourney"
)

const (
	maxCallBytes = 32 << 20
	// writeTimeout is how long a command has to take its answer.
	writeTimeout = 30 * time.Second
)

// Server answers commands while the daemon holds the database.
type Server struct {
	office   *tourney.Office
	wake     func()
	log      *slog.Logger
	path     string
	listener net.Listener
	// running counts the accept loop and the open connections.
	running sync.WaitGroup
}

// Serve answers on the socket in dir until Close, and calls wake after each request.
// It replaces any socket that is there: since the caller holds the database, no other daemon can be using it.
func Serve(dir string, office *tourney.Office, wake func(), log *slog.Logger) (*Server, error) {
	listener, err := listen(dir)
	if err != nil {
		return nil, fmt.Errorf("open the socket for commands: %w", err)
	}
	s := &Server{office: office, wake: wake, log: log, path: socketPath(dir), listener: listener}
	server := &http.Server{
		Handler:     http.MaxBytesHandler(http.HandlerFunc(s.handle), maxCallBytes),
		ConnState:   s.greetAndCount,
		ReadTimeout: readTimeout,
		ErrorLog:    slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	server.SetKeepAlivesEnabled(false)
	s.running.Go(func() {
		if err := server.Serve(listener); !errors.Is(err, net.ErrClosed) {
			log.Error("cannot accept commands", "error", err)
		}
	})
	return s, nil
}

// Close removes the socket and answers the commands that have been greeted. Close the database only afterwards.
func (s *Server) Close() error {
	// http.Server.Shutdown would drop a connection whose call it had not yet read.
	err := s.listener.Close()
	os.Remove(s.path)
	s.running.Wait()
	return err
}

func (s *Server) greetAndCount(conn net.Conn, state http.ConnState) {
	switch state {
	case http.StateNew:
		s.running.Add(1)
		// If the command has left, reading its call fails too.
		_ = json.NewEncoder(conn).Encode(greeting{Protocol: protocol, Process: os.Getpid()})
	case http.StateClosed:
		s.running.Done()
	}
}

func (s *Server) handle(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == copyName {
		s.handleCopy(w)
		return
	}
	result, err := s.run(name, r.Body)
	// The time runs from now, because a call such as verify may take long.
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(writeTimeout))
	if err != nil {
		w.WriteHeader(http.StatusUnprocessableEntity)
		err = json.NewEncoder(w).Encode(newRemoteError(err))
	} else {
		_, err = w.Write(result)
	}
	if err != nil {
		s.log.Debug("a command left before its answer", "error", err)
	}
}

func (s *Server) run(name string, arguments io.Reader) (result []byte, err error) {
	handler, known := handlers[name]
	if !known {
		return nil, notUnderstood(fmt.Errorf("no call is named %q", name))
	}
	// net/http would recover too, but would leave the command without an answer.
	defer func() {
		if cause := recover(); cause != nil {
			s.log.Error("a command failed", "call", name, "panic", cause, "stack", string(debug.Stack()))
			err = fmt.Errorf("the daemon failed to carry this out (%v); see its log", cause)
		}
	}()
	if name == doName {
		defer s.wake()
	}
	return handler(s.office, arguments)
}
