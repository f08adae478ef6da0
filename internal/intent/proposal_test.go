package intent_test

import (
	"strings"
	"testing"

	"chesspost/tourney"
)

// meant returns the moves that a message plays or proposes, or else "refuse" or "-".
func meant(t testing.TB, m message, ctx tourney.Context) string {
	t.Helper()
	if m.Proposal != "" {
		if m.Question == "" || m.Turn != "" || m.Rival == m.Proposal {
			t.Errorf("a proposal goes with a question, no turn and another rival: %+v", m)
		}
		m, ctx.Language = message{Turn: m.Proposal}, ""
	}
	if got := outcome(t, m, ctx); got != "ask" && got != "none" {
		return got
	}
	return "-"
}

func TestTheMeantTurnIsPlayedOrProposed(t *testing.T) {
	for ctx, c := range typedCases(t, "testdata/meant.txt") {
		m := readTyped(c.text, ctx)
		if got := meant(t, m, ctx); got != c.want {
			t.Errorf("%s\n\tgot %s, want %s (turn %q, rival %q)", c.text, got, c.want, m.Turn, m.Rival)
		}
	}
}

func TestEverydayRepliesAreFoundAndNoneIsWronglyFinal(t *testing.T) {
	games := map[string]tourney.Context{"extinction": game(t, "extinction", "1. e4 e5"), "progressive": thirdSeries(t)}
	unmarked := strings.NewReplacer("+", "", "#", "")
	for _, s := range samples(t, sharedMails+"typed.jsonl") {
		ctx := games[s.Variant]
		m := readTyped(s.Text, ctx)
		got := meant(t, m, ctx)
		if s.Expect == "play" && unmarked.Replace(got) != strings.Join(s.Series, " ") ||
			s.Expect == "refuse" && m.Turn != "" && got != "refuse" && !m.Worded {
			t.Errorf("%q: got %s (%+v), want %s %v", s.Text, got, m, s.Expect, s.Series)
		}
	}
}
