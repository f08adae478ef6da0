package clock

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func hour(n int) time.Time { return time.Date(2027, 1, 1, n, 0, 0, 0, time.UTC) }

func TestOverlappingStopsCountOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var stops Stops
		for range rapid.IntRange(0, 5).Draw(t, "stops") {
			from := rapid.IntRange(-5, 30).Draw(t, "from")
			stops = append(stops, Stop{hour(from), hour(from + rapid.IntRange(0, 10).Draw(t, "length"))})
		}
		allowed := time.Duration(rapid.IntRange(1, 20).Draw(t, "allowed")) * time.Hour
		end := 0
		for counted := time.Duration(0); counted < allowed; end++ {
			covers := func(s Stop) bool { return !hour(end).Before(s.From) && hour(end).Before(s.To) }
			if !slices.ContainsFunc(stops, covers) {
				counted += time.Hour
			}
		}
		if got := stops.After(hour(0), allowed); !got.Equal(hour(end)) {
			t.Errorf("After(%v) = %v, want %v", allowed, got, hour(end))
		}
		if got := stops.Counted(hour(0), hour(end)); got != allowed {
			t.Errorf("Counted until %v = %v, want %v", hour(end), got, allowed)
		}
	})
}
