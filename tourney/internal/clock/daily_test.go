package clock

import (
	"math/rand/v2"
	"testing"
	"time"
)

func TestNoMailWaitsLongAndNoReminderIsPutOff(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 16))
	for _, name := range []string{"UTC", "Europe/Rome", "America/Santiago", "Pacific/Kiritimati"} {
		zone, err := time.LoadLocation(name)
		if err != nil {
			t.Fatal(err)
		}
		for range 2000 {
			at := time.Date(2027, 1, 1, 0, 0, random.IntN(365*86400), 0, time.UTC)
			allowance := []time.Duration{2 * time.Minute, 3 * day, 7 * day, 30 * day}[random.IntN(4)]
			rounds := RoundsFor(zone, allowance)
			last, next := rounds.Around(at)
			longest := min(allowance/7, day)
			if longest == day {
				longest += time.Hour // the clocks may go back
			}
			again, _ := rounds.Around(next)
			if last.After(at) || !next.After(at) || next.Sub(last) > longest || !again.Equal(next) ||
				allowance >= 7*day && next.In(zone).Hour() != dailyHour {
				t.Fatalf("with %v in %s, the rounds around %v are %v and %v", allowance, name, at, last, next)
			}
			timing := Turn{Prompted: at, Allowance: allowance}.Timing(0, nil)
			before := time.Duration(random.Int64N(int64(allowance)))
			if moved := rounds.Reminders(timing, []time.Duration{before})[0]; moved < before ||
				moved > before+longest || moved >= allowance {
				t.Fatalf("with %v from %v, a reminder %v before is moved to %v", allowance, at, before, moved)
			}
		}
	}
}
