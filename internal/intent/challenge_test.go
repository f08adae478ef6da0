package intent_test

import (
	"fmt"
	"strings"
	"testing"

	"chesspost/tourney"
)

// bobAndChess stands in for an office with one member and one variant.
func bobAndChess(words string) (member, variant bool) {
	words = strings.ToLower(words)
	return strings.HasPrefix(words, "bob"), strings.HasSuffix(words, "chess")
}

func TestAChallengeIsToldFromChatByWhatItNames(t *testing.T) {
	ctx := game(t, "chess", "1. e4 e5")
	ctx.NamesInChallenge = bobAndChess
	for typed, want := range map[string]string{
		"challenge bob chess":                        `["bob chess"] "" ""`,
		"Please challenge: Bob Sample chess.":        `["Bob Sample chess"] "" ""`,
		"2. Nf3¶¶Challenge Bob chess":                `["Bob chess"] "2. Nf3" ""`,
		"challenge bob draughts":                     `["bob draughts"] "" ""`,
		"challenge nobody chess":                     `["nobody chess"] "" ""`,
		"challenge":                                  `[""] "" ""`,
		"Challenge accepted!":                        `[] "" "Challenge accepted!"`,
		"Shall I¶challenge bob chess?":               `[] "" "Shall I\nchallenge bob chess?"`,
		"2. Nf3¶¶Challenge me some day at chess":     `[] "2. Nf3" "Challenge me some day at chess"`,
		"say challenge bob chess":                    `[] "" "challenge bob chess"`,
		"challenge bob chess¶challenge bob 2 chess¶": `["bob chess" "bob 2 chess"] "" ""`,
	} {
		m := readTyped(typed, ctx)
		got := fmt.Sprintf("%q %q %q", m.Challenges, m.Turn, m.Chat)
		if got != want || m.Has(tourney.Challenge) != (m.Challenges != nil) || m.Worded && m.Chat == "" {
			t.Errorf("%q is read as %s, want %s: %+v", typed, got, want, m)
		}
	}
}
