package intent_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"chesspost/internal/intent"
	"chesspost/mailer"
	"chesspost/tourney"
)

func split(t *testing.T, text string) []mailer.Part {
	var body mailer.Body
	stored, err := json.Marshal(map[string]string{"text": text, "sender": "Ann Sample"})
	if err != nil || json.Unmarshal(stored, &body) != nil {
		t.Fatalf("%q cannot be stored: %v", text, err)
	}
	return intent.Split(body, tourney.Context{})
}

var partSamples = map[string]string{
	"game 12\nThanks for the long explanation that you sent concerning your\ngame 13.\nNf3": "0 game 13. Nf3, " +
		"12 Thanks for the long explanation that you sent concerning your",
	"Hi\ngame 12\nNf3\n\nGAME #13: e5\nThanks":            "0 Hi, 12 Nf3, 13 GAME #13: e5 Thanks",
	"game 12 Nf3\ngame 13 - 4... e5":                      "0, 12 game 12 Nf3, 13 game 13 - 4... e5",
	"game 12:\nNf3\n> Your move\ne5\ngame 13:\n> Yours":   "0 e5, 12 Nf3, 13",
	"game 12\nGame 13 was fun.\nNf3":                      "0 Game 13 was fun. Nf3, 12",
	"game 12\nNf3\nA fine game, this game 12":             "0, 12 Nf3 A fine game, this game 12",
	"> game 12\n> Nf3\n| game 13\n» game 14: e5":          "0",
	"game 12\nNf3\n-- \nAnn's motto\n\ngame 13 v Bob\ne5": "0, 12 Nf3, 13 e5",
}

func TestAMailIsSplitAtItsGamesLines(t *testing.T) {
	for text, want := range partSamples {
		var got []string
		for _, part := range split(t, text) {
			got = append(got, strings.Join(strings.Fields(fmt.Sprint(part.Key, " ", part.Body.Whole())), " "))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%q gives %q, want %s", text, got, want)
		}
	}
}

func FuzzNoPartNamesAnotherGame(f *testing.F) {
	for text := range partSamples {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		ctx := game(t, "chess", "1. e4")
		for _, part := range split(t, text)[1:] {
			if named := intent.Read(part.Body, "", ctx).Game; named != 0 && uint64(named) != part.Key {
				t.Errorf("the part for game %d is read as one for game %v", part.Key, named)
			}
		}
	})
}
