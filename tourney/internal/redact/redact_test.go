package redact

import "testing"

func TestOnlyThePersonIsTakenOut(t *testing.T) {
	r := New([]Term{
		{"Ann Sample", "N"}, {"ann@example.org", "A"}, {"ann-sample", "I"}, {"Mark", "N"}, {"e2-e4", "I"},
		{"王小明", "N"}, {"Zoë O'Neil (jr.)", "N"}, {"Bob Twin", "N"}, {"1 Sample Street\nSampleton", "P"}, {"", "?"},
	}, []string{"Mary Ann Sample", "Bob  Twin", "Ann Sample Cup", "Ann"})
	for text, want := range map[string]string{
		"Ann Sample v ANN SAMPLE, Ann Sample's":   "N v N, N's",
		"> by Ann\r\n> Sample <Ann@Example.org>.": "> by N <A>.",
		"players/ann-sample/, ann@example.org.":   "players/I/, A.",
		"我和王小明下棋":                                 "我和N下棋",
		"Zoë O'Neil (jr.) won":                    "N won",
		"1 Sample Street, Sampleton":              "P",
		"Mary Ann Sample v Ann Sample":            "Mary Ann Sample v N",
	} {
		if got := r.Text(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
	for text, mentions := range map[string]bool{
		"Mark my words": true, "1. e2-e4": true, "Remarkable": false, "Bob Twin": false, "the Ann Sample Cup": false,
		"Joann Sample": false, "Ann Samples": false, "ann-sample-2": false, "": false,
		"mary.ann@example.org": false, "joann@example.org": false, "ann@example.org.uk": false,
	} {
		if got := r.Text(text); got != text || r.Mentions(text) != mentions {
			t.Errorf("%q became %q, and mentions them: %t", text, got, r.Mentions(text))
		}
	}
}

func FuzzTextThatDoesNotMentionThemStays(f *testing.F) {
	f.Add("Ann Sample", "Mary Ann Sample", "Mary Ann Sample v Ann\nSample")
	f.Fuzz(func(t *testing.T, name, spared, text string) {
		r := New([]Term{{name, "N"}}, []string{spared})
		if got := r.Text(text); got != text && !r.Mentions(text) {
			t.Errorf("%q became %q", text, got)
		}
	})
}
