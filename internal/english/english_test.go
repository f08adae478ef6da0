package english

import "testing"

func TestPhrasesReadAsEnglish(t *testing.T) {
	for _, tt := range [][2]string{
		{Count(1, "game") + ", " + Count(0, "game"), "1 game, 0 games"},
		{And(nil) + And([]string{"a"}) + "; " + List([]string{"a", "b", "c"}, "or"), "a; a, b or c"},
		{Sentence("élan won") + Sentence("") + Sentence("why?"), "Élan won.Why?"},
		{OneLine(" Ann\r\nBcc:\x00 Bob\xff"), "Ann Bcc: Bob\uFFFD"},
		{Clip("Zoë", 3) + Clip("Zoë S", 4), "ZoëZoë…"},
	} {
		if tt[0] != tt[1] {
			t.Errorf("got %q, want %q", tt[0], tt[1])
		}
	}
}
