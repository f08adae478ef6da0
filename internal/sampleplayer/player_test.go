package sampleplayer

import (
	"testing"

	"chesspost/rules"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestSamplePlayersPlayEveryVariantLegally(t *testing.T) {
	t.Parallel()
	player := New(1)
	for _, v := range rules.Variants() {
		p := must(v.Position(must(v.Start("")).Nth(0)))
		for turns := 0; turns < 5 && !p.Outcome().Over(); turns++ {
			text := v.Join(player.Choose(t.Context(), p, false))
			turn, err := p.Play(text, "")
			if err != nil {
				t.Fatalf("%s: %q from %s: %v", v.Key(), text, p.FEN(), err)
			}
			p = turn.After
		}
	}
}

func TestSamplePlayerTakesAMateUnlessProlonging(t *testing.T) {
	player, v := New(1), must(rules.Lookup("progressive"))
	p := rules.Check(must(v.Position(rules.Setup{})), "1. e4 2. a6, a5", "").Final
	for _, prolong := range []bool{false, true} {
		turn := must(p.Play(v.Join(player.Choose(t.Context(), p, prolong)), ""))
		if turn.After.Outcome().Over() == prolong {
			t.Errorf("prolong %v: played %s", prolong, turn)
		}
	}
}
