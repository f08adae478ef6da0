package main

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"chesspost/internal/intent"
	"chesspost/mailer"
	"chesspost/tourney"
)

// Each line of mail-words.txt gives a command or ruling, and then words that a release took for it.
func TestCommandWordsOfMailKeepTheirMeanings(t *testing.T) {
	context := tourney.Context{Director: true, Arrived: time.Date(2027, 1, 14, 12, 0, 0, 0, time.UTC)}
	for line := range strings.Lines(read(t, "testdata/mail-words.txt")) {
		meaning, typed, _ := strings.Cut(strings.TrimSpace(line), ": ")
		raw := "From: ann@example.org\nContent-Type: text/plain; charset=utf-8\n\n" + typed + "\n"
		message := intent.Read(mailer.Parse([]byte(raw), mailer.ParseOptions{}).Body, "", context)
		got := strings.Trim(fmt.Sprint(message.Commands), "[]")
		if message.Ruling != nil {
			got += "ruling " + string(message.Ruling.Action)
		}
		if got != meaning {
			t.Errorf("a released promise is broken: %q means %q, and no longer %q", typed, got, meaning)
		}
	}
}
