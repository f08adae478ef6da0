package span

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"
)

func TestParseReadsTimesAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"7d": 7 * Day, "1w2d": 9 * Day, "36h": 36 * time.Hour, "1.5h": 90 * time.Minute, "5s": 5 * time.Second, "0": 0,
		" 2 Days, 12 hours ": 60 * time.Hour, "1 week and 1 day": 8 * Day, "250ms": 250 * time.Millisecond,
	} {
		var got Span
		if err := got.UnmarshalText([]byte(text)); err != nil || got.Duration() != want {
			t.Errorf("%q = %v, %v; want %v", text, got, err, want)
		}
	}
}

func TestParseNamesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		"7": "write 7d for days", "": "no length", "-1d": "negative", "1 month": "not a length", "1d 2": "not a length",
		"1,5h": "not a length", "9999999999999999999w": "100 years",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q) = %v, want %q", text, err, want)
		}
	}
}

func TestAWrittenSpanReadsBackTheSame(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		want := Span(time.Duration(random.Int64N(1<<random.IntN(40))) * time.Millisecond)
		text, _ := want.MarshalText()
		if got, err := Parse(string(text)); err != nil || got != want {
			t.Fatalf("%d is written %q and read as %d, %v", want, text, got, err)
		}
	}
}
