package msg

import (
	"testing"
	"time"
)

func TestALengthOfTimeIsRoundedToTwoUnits(t *testing.T) {
	for length, want := range map[time.Duration]string{
		0: "0 seconds", -time.Second: "1 second", 36*time.Hour + time.Minute: "1 day 12 hours",
		7*24*time.Hour - time.Second: "7 days",
	} {
		if got := English.Span(length); got != want {
			t.Errorf("Span(%v) = %q, want %q", length, got, want)
		}
	}
}
