package main

import (
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	"chesspost/internal/testkit/needs"
)

func TestEveryMeasureGivesItsRows(t *testing.T) {
	for _, name := range []string{"dovecot", "postconf", "fairy-stockfish", "script", "time"} {
		needs.Program(t, name)
	}
	var table strings.Builder
	if err := run(t.Context(), []string{"-shrink", "1000", "-scratch", t.TempDir()}, &table, io.Discard); err != nil {
		t.Fatal(err)
	}
	// At this size the figures mean nothing, so a miss will do.
	for _, start := range []string{
		"Clearing a backlog", "The daemon's processor time", "From a move's delivery", "Cost of one move",
		"Cost of one deadline sweep", "An idle poll",
		"Memory, idle", "Memory, clearing", "`perft` 3 for chess", "`perft` 3 for Extinction", "`publish`",
		"Mails a turn", "Pages of the public site", "Pages of the console", "Pages of a player",
		"The first front page", "`bulletin` of 30 games as PDF", "`bulletin` of 30 games as HTML", "`ratings`",
	} {
		row := regexp.MustCompile(`(?m)^\| ` + start + `[^|]*\|[^|]+\|[^|]*[1-9][^|]*\| (met|\*\*missed\*\*|) \|$`)
		if !row.MatchString(table.String()) {
			t.Errorf("no row with a figure begins %q in\n%s", start, &table)
		}
	}
}

func TestAnUnknownMeasureIsRefusedWithTheChoices(t *testing.T) {
	err := run(t.Context(), []string{"-only", "backlog,speed"}, io.Discard, io.Discard)
	if err == nil || !strings.Contains(err.Error(), `"speed"`) || !strings.Contains(err.Error(), "latency") {
		t.Errorf("got %v, want the wrong name and the right ones", err)
	}
}

func TestAPercentileIsTheNearestRank(t *testing.T) {
	var samples []time.Duration
	for i := range 60 {
		samples = append(samples, time.Duration(60-i))
	}
	for rank, want := range map[int]time.Duration{50: 30, 95: 57, 100: 60} {
		if got := percentile(samples, rank); got != want {
			t.Errorf("percentile %d of 1 to 60 is %d, want %d", rank, got, want)
		}
	}
}

func TestLongerNumbersAreNotMoreTrafficButMoreNumbersAre(t *testing.T) {
	small := traffic("* 50 EXISTS\r\n* SEARCH 50\r\nT9 OK Done (0.001 + 0.000 secs).\r\n").plainSize()
	large := traffic("* 50000 EXISTS\r\n* SEARCH 50000\r\nT109 OK Done (0.002 + 0.000 + 0.001 secs).\r\n").plainSize()
	listed := traffic("* 50 EXISTS\r\n* SEARCH 49 50\r\nT9 OK Done (0.001 + 0.000 secs).\r\n").plainSize()
	if large != small || listed <= small {
		t.Errorf("got %d for a small mailbox, %d for a large one and %d for a longer list", small, large, listed)
	}
}
