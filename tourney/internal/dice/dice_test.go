package dice

import (
	"fmt"
	"slices"
	"testing"
)

// Published draws are checked by throwing their dice again, so these values can never change.
func TestASeedThrowsWhatReleasedVersionsThrew(t *testing.T) {
	for n, want := range map[int][]int{
		6:       {1, 5, 2, 0, 3, 1, 3, 2},
		960:     {457, 737, 566, 396, 729, 277, 333, 158},
		3 << 29: {1012092937, 187344161, 1083588470, 720050581, 1509743373, 833521888, 1300849495, 1428656654},
	} {
		d := New("sample")
		for i := range want {
			if got := d.Below(n); got != want[i] {
				t.Errorf("throw %d below %d = %d, want %d", i, n, got, want[i])
			}
		}
	}
	list, want := []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, []int{8, 0, 4, 9, 2, 3, 1, 6, 5, 7}
	Shuffle(New("sample"), list)
	if !slices.Equal(list, want) {
		t.Errorf("Shuffle = %v, want %v", list, want)
	}
}

func TestEveryOutcomeIsEquallyLikely(t *testing.T) {
	for _, tt := range []struct {
		name     string
		outcomes int
		throw    func(*Dice) any
	}{
		{"a die", 6, func(d *Dice) any { return d.Below(6) }},
		// A bare remainder would give the last third 25% of the throws.
		{"thirds of a range that 32 bits do not divide", 3, func(d *Dice) any { return d.Below(3<<29) >> 29 }},
		{"orders of four", 24, func(d *Dice) any {
			list := []int{0, 1, 2, 3}
			Shuffle(d, list)
			return fmt.Sprint(list)
		}},
	} {
		d, counts := New("sample"), map[any]int{}
		for range 1000 * tt.outcomes {
			counts[tt.throw(d)]++
		}
		for outcome, count := range counts {
			if count < 880 || count > 1120 { // about four standard deviations
				t.Errorf("%s: %v came %d times, want about 1000", tt.name, outcome, count)
			}
		}
	}
}
