package control

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"runtime/debug"
	"sync"
	"time"
)

const callLimit = 32 << 20

// Server answers commands on the daemon's behalf.
type Server struct {
	door     Door
	wake     func()
	log      *slog.Logger
	path     string
	listener net.Listener
	busy     sync.WaitGroup
}

// Serve answers on the socket in dir until Close, and calls wake after each request.
// The caller must hold the database open: that is what proves any socket there to be stale.
func Serve(dir string, door Door, wake func(), log *slog.Logger) (*Server, error) {
	listener, err := listen(dir)
	if err != nil {
		return nil, fmt.Errorf("open the socket for commands: %w", err)
	}
	s := &Server{door: door, wake: wake, log: log, path: socketPath(dir), listener: listener}
	s.busy.Go(s.accept)
	return s, nil
}

// Close finishes the calls in hand and removes the socket. Close the database only afterwards.
func (s *Server) Close() error {
	err := s.listener.Close()
	os.Remove(s.path)
	s.busy.Wait()
	return err
}

func (s *Server) accept() {
	for {
		conn, err := s.listener.Accept()
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil:
			s.log.Warn("cannot accept a command", "error", err)
			time.Sleep(time.Second)
		default:
			s.busy.Go(func() { s.converse(conn) })
		}
	}
}

func (s *Server) converse(conn net.Conn) {
	defer conn.Close()
	encoder := json.NewEncoder(conn)
	var line json.RawMessage
	if conn.SetDeadline(time.Now().Add(promptly)) != nil ||
		encoder.Encode(greeting{Protocol: protocol, Process: os.Getpid()}) != nil ||
		json.NewDecoder(io.LimitReader(conn, callLimit)).Decode(&line) != nil {
		return
	}
	result, err := s.answer(line)
	answer := reply{Result: result}
	if err != nil {
		answer = reply{Fault: faultOf(err)}
	}
	if err := errors.Join(conn.SetDeadline(time.Now().Add(6*promptly)), encoder.Encode(answer)); err != nil {
		s.log.Debug("a command left before its answer", "error", err)
	}
}

func (s *Server) answer(line []byte) (result json.RawMessage, err error) {
	var q call
	if err := decodeStrictly(line, &q); err != nil {
		return nil, notUnderstood(err)
	}
	// A command must not take the mail down with it.
	defer func() {
		if cause := recover(); cause != nil {
			s.log.Error("a command failed", "call", q.Method, "panic", cause, "stack", string(debug.Stack()))
			err = fmt.Errorf("the daemon failed to carry this out (%v); see its log", cause)
		}
	}()
	value, err := q.answer(s.door)
	if q.Method == methodDo {
		s.wake()
	}
	if err != nil {
		return nil, err
	}
	return json.Marshal(value)
}
