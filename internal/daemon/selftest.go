package daemon

import (
	"errors"
	"log/slog"
	"time"

	"chesspost/internal/config"
	"chesspost/tourney"
)

// WriteTestMail writes a probe from the mailbox to itself, as the daemon would. Its subject ends with mark.
func WriteTestMail(cfg *config.Config, now time.Time, mark string) ([]byte, error) {
	delivery, raw := newDaemon(cfg, nil, slog.Default()).write(tourney.Notice{
		Topic: tourney.TopicProbe, At: now,
		To: tourney.Recipient{Name: cfg.Name, Email: cfg.Address}, Thread: tourney.Thread{Tag: mark},
	})
	if delivery.Fate != tourney.Accepted {
		return nil, errors.New(delivery.Error)
	}
	return raw, nil
}
