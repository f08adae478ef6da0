package sheet

import (
	"strings"
	"testing"

	"chesspost/rules"
	"chesspost/tourney"
)

func TestOnlyWhatASpreadsheetWouldChangeIsGuarded(t *testing.T) {
	for _, words := range []string{
		"=1+1", "+1", "-x", "@SUM(A1)", "＝1", "1-0", "1/2", "jan-2027", "May 5", "007", "1e5", "10:30", "'t Hart",
	} {
		if got := text(words); got != "'"+words {
			t.Errorf("text(%q) = %q, want an apostrophe before it", words, got)
		}
	}
	for _, words := range []string{
		"Ann", "May", "A", "12", "pfr-2027", "p1", "e1", "Round 1", "Mark 2", "O'Neil", "a|b",
	} {
		if got := text(words); got != words {
			t.Errorf("text(%q) = %q, want it unchanged", words, got)
		}
	}
	for words, want := range map[string]string{
		"\t=1": "'=1", "a;=1": `"a;=1"`, "a\r\n=1": "a =1", `O'Neil "Jr"`: `"O'Neil ""Jr"""`,
	} {
		if got := text(words); got != want {
			t.Errorf("text(%q) = %q, want %q", words, got, want)
		}
	}
}

func TestAResultIsTwoNumbersAndAVoidGameHasNone(t *testing.T) {
	got := string(Results([]tourney.Game{
		{ID: 1, Status: tourney.Finished, Result: rules.Draw},
		{ID: 2, Status: tourney.Finished, Result: rules.BlackWins},
		{ID: 3, Status: tourney.Cancelled, Result: rules.WhiteWins},
	}))
	for _, want := range []string{",finished,0.5,0.5,", ",finished,0,1,", ",void,,,"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
}
