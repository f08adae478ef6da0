package clock

import (
	"slices"
	"testing"
	"time"
)

func TestWhatIsLeftInABank(t *testing.T) {
	championship, iccf := Bank{50 * day, 5, 10 * day, 1}, Bank{50 * day, 10, 50 * day, 10}
	each := func(turns int, cost time.Duration) []time.Duration {
		return slices.Repeat([]time.Duration{cost}, turns)
	}
	for name, tt := range map[string]struct {
		bank  Bank
		costs []time.Duration
		left  time.Duration
		toGo  int
	}{
		"before the fifth turn":  {championship, each(4, 9*day), 14 * day, 1},
		"before the sixth":       {championship, each(5, 9*day), 15 * day, 1},
		"before the seventh":     {championship, each(6, 9*day), 16 * day, 1},
		"before the tenth":       {iccf, each(9, 4*day), 14 * day, 1},
		"before the eleventh":    {iccf, each(10, 4*day), 60 * day, 10},
		"before the twentieth":   {iccf, each(19, 4*day), 24 * day, 1},
		"no debt is carried":     {iccf, each(10, 7*day), 50 * day, 10},
		"one sum for the game":   {Bank{Start: 50 * day}, each(30, day), 20 * day, 0},
		"the sum has an end too": {Bank{day, 1, 3660 * day, 1}, each(500, 0), fullest, 1},
	} {
		if left, toGo := tt.bank.Left(tt.costs), tt.bank.TurnsToGo(len(tt.costs)); left != tt.left || toGo != tt.toGo {
			t.Errorf("%s: %v with %d turns to go, want %v with %d", name, left, toGo, tt.left, tt.toGo)
		}
	}
}
