package describe

import (
	"slices"
	"strings"
	"testing"
	"time"

	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/internal/zones"
	"chesspost/rules"
	"chesspost/tourney"
)

func TestFactsAreWrittenAsPlayersWriteThem(t *testing.T) {
	at := time.Date(2027, time.July, 1, 23, 30, 59, 0, time.UTC)
	in := func(zone string) msg.Reader { return msg.Reader{Zone: zones.Named(zone, time.UTC)} }
	for _, tt := range [][2]string{
		{Score(0) + " " + Score(0.5) + " " + Score(3.5) + " " + Score(6.25) + " " + Score(10), "0 ½ 3½ 6¼ 10"},
		{Result(rules.Draw), "½–½"},
		{english.Count(1, "game") + ", " + english.Count(2, "fers"), "1 game, 2 ferses"},
		{english.And([]string{"a", "b", "c"}), "a, b and c"},
		{english.Sentence("élan won") + english.Sentence("") + english.Sentence("Yes!"), "Élan won.Yes!"},
		{in("Europe/London").Moment(at), "Friday 2 July 2027, 00:30 BST (Europe/London)"},
		{in("Etc/GMT+3").ExactMoment(at), "Thursday 1 July 2027, 20:30:59 UTC-03:00"},
		{Line(" a\r\n\tb\u202e\x00\u200bc\xff "), "a bc\ufffd"},
		{strings.Join(Lines("a\r\n\r\nb\u2028c"), "|"), "a|b|c"},
		{Shorten("abce\u0301fgh", 5), "abc…"},
		{strings.Join(Wrap("one two three abcdefghijk", 7), "|"), "one two|three|abcdefg|hijk"},
	} {
		if tt[0] != tt[1] {
			t.Errorf("got %q, want %q", tt[0], tt[1])
		}
	}
}

func TestConditionsStateEverySettingThatBindsAPlayer(t *testing.T) {
	s := tourney.DefaultSettings()
	s.Reserve, s.OnExpiry = 240*time.Hour, tourney.ExpiryByClaim
	s.UndoWithin, s.NoTakeBacks = 30*time.Minute, true
	s.Ends = time.Date(2028, time.March, 1, 0, 0, 0, 0, time.UTC)
	s.Stages = []tourney.StagePlan{{Name: "Preliminaries", GroupSize: 7, Advance: 2}, {Name: "Final", Cycles: 2}}
	got := strings.Join(Conditions(tourney.Event{Settings: s}, msg.English), " ")
	for _, want := range []string{
		"groups of up to 7", "top 2", "Final: one group, in which everyone plays everyone else twice",
		"within 7 days", "reserve of 10 days",
		"may claim", "held for 30 minutes", "no take-back", "30 days of leave", "1 March 2028",
		"wins, then by the Sonneborn-Berger", "fewer than half", "published",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is missing from: %s", want, got)
		}
	}
}

func TestFrenchPunctuationIsNotWrappedAwayFromItsWord(t *testing.T) {
	got := Wrap(Line("Répondez\u00a0ainsi\u00a0: «\u00a0oui\u00a0»"), 13)
	if want := []string{"Répondez", "ainsi\u00a0:", "«\u00a0oui\u00a0»"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
