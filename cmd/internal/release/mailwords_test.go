package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/BurntSushi/toml"

	"chesspost/internal/intent"
	"chesspost/internal/msg"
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

// Mail that has been sent teaches the first phrase of each command, and has the marks that a reply will quote.
func TestThePhrasesThatOurMailHasTaughtOnlyGrow(t *testing.T) {
	const list = "taught-words.txt"
	promised := strings.Split(read(t, "testdata/"+list), "\n")
	var today []string
	for _, l := range msg.Languages() {
		var words map[string]map[msg.Term]string
		_, err := toml.Decode(read(t, "../../../internal/msg/catalog/"+l.Code()+"/words.toml"), &words)
		check(t, err)
		terms := slices.Concat(
			slices.Collect(maps.Keys(words["commands"])), slices.Collect(maps.Keys(words["openers"])),
			[]msg.Term{"top", "bottom", "game", "if", "then", "propose", "problem"})
		for _, term := range terms {
			for i, phrase := range l.Phrases(term) {
				if line := fmt.Sprintf("%s %s: %s", l.Code(), term, phrase); i == 0 || slices.Contains(promised, line) {
					today = append(today, line)
				}
			}
		}
	}
	checkOnlyGrows(t, list, today)
}
