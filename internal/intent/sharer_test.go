package intent_test

import (
	"fmt"
	"testing"

	"chesspost/tourney"
)

func TestANameLineSaysWhichOfThoseAtAnAddressWrites(t *testing.T) {
	ctx := game(t, "chess", "")
	ctx.Sharers = []string{"John Sample", "John Sample Jr", "Mary Sample"}
	for typed, want := range map[string]string{
		"name Mary¶e4": "Mary Sample", "e4¶¶Name mary sample.": "Mary Sample", "name John Sample¶e4": "John Sample",
		"name Jr¶e4": "John Sample Jr", "name John¶e4": "", "name Tom¶e4": "", "e4¶¶Mary": "",
		"e4¶-- ¶Name: Mary Sample": "", "e4¶say look:¶name Mary": "",
	} {
		m := readTyped(typed, ctx)
		if m.Name != want || outcome(t, m, ctx) != "e4" || want != "" && (m.Worded || m.Chat != "") {
			t.Errorf("%q gives %+v, want e4 alone from %q", typed, m, want)
		}
	}
	if m := readMail(mailOf("games", "text/plain", "name Mary"), ctx); m.Name != "Mary Sample" || len(m.Commands) != 1 {
		t.Errorf("a command in the subject gives %+v", m)
	}
}

func TestUnsubscribeIsACommandOnlyWhenItStandsAlone(t *testing.T) {
	for _, tt := range []struct{ subject, text, want string }{
		{"unsubscribe", "", "[unsubscribe] "},
		{"UNSUBSCRIBE [cp.0tqwpvlxz4pcpalwehg.m@example.org]", "This message was made by a program.", "[unsubscribe] "},
		{"Hello", "Please unsubscribe me.", "[unsubscribe] "},
		{"unsubscribe", "subscribe", "[subscribe] "},
		{"Hello", "subscribe\n\nunsubscribe", "[] "},
		{"Hello", "unsubcribe", "[] unsubscribe"},
		{"Hello", "Could you unsubscribe me from this list?", "[] unsubscribe"},
		{"Hello", "Do not unsubscribe me", "[] "},
	} {
		m := readMail(mailOf(tt.subject, "text/plain", tt.text), tourney.Context{})
		if got := fmt.Sprint(m.Commands, " ", m.Hint); got != tt.want {
			t.Errorf("%q under %q gives %q, want %q", tt.text, tt.subject, got, tt.want)
		}
	}
}
