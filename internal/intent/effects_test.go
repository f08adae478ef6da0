package intent_test

import "testing"

func TestATrueNoteOfRebirthIsPartOfTheMove(t *testing.T) {
	ctx := game(t, "progressive-circe", "1. e4 2. Nf6, Nxe4")
	for text, plays := range map[string]bool{
		"3. d3, dxe4 (Ng8), Nf3": true, "d3 dxe4[+bNg8] Nf3¶¶Ann": true, "3. d3, dxe4(g8), Nf3": true,
		"3. d3, dxe4 (Nb8), Nf3": false, "3. d3 (d4), dxe4, Nf3": false,
	} {
		m := readTyped(text, ctx)
		if got := outcome(t, m, ctx) == "d3 dxe4 Nf3" && !m.Worded; got != plays {
			t.Errorf("%q gives %+v", text, m)
		}
	}
}
