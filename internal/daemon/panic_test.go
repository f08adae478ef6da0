package daemon

import (
	"log/slog"
	"strings"
	"testing"

	"chesspost/mailer"
	"chesspost/tourney"
)

func TestPanicOverOneMailIsReportedAndItsStackLogged(t *testing.T) {
	for function, problemOf := range map[string]func(*Daemon) string{
		"parse": func(d *Daemon) string { return d.parse(mailer.Fetched{Raw: []byte("e4")}).Problem },
		"write": func(d *Daemon) string {
			delivery, _ := d.write(tourney.Notice{Topic: tourney.TopicProbe})
			return delivery.Error
		},
	} {
		var log strings.Builder
		// Without a config, both panic.
		problem := problemOf(&Daemon{log: slog.New(slog.NewTextHandler(&log, nil))})
		if !strings.Contains(problem, "nil pointer") || !strings.Contains(log.String(), "(*Daemon)."+function+"(") {
			t.Errorf("%s reported %q, and logged:\n%s", function, problem, &log)
		}
	}
}
