package web

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"chesspost/internal/config"
	"chesspost/tourney"
)

// Serve answers at the config's web.listen, if it has one, until stop is called. Close the office only afterwards.
func Serve(cfg *config.Config, office *tourney.Office, wake func(), log *slog.Logger) (stop func(), err error) {
	if cfg.Web.Listen == "" {
		return func() {}, nil
	}
	listener, err := net.Listen("tcp", cfg.Web.Listen)
	if err != nil {
		return nil, fmt.Errorf("web.listen: %w", err)
	}
	server := &http.Server{Handler: Handler(cfg, office, wake, time.Now, log), ReadHeaderTimeout: 10 * time.Second}
	go func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			log.Error("cannot serve the web", "error", err)
		}
	}()
	return func() { server.Close() }, nil
}
