package clock

import (
	"testing"
	"time"
)

func TestALongOrInterruptedGapBetweenPollsIsAnOutage(t *testing.T) {
	s := Service{Created: hour(0), Tolerance: 2 * h}
	for _, tt := range []struct {
		at          int
		interrupted bool
		want        Stop
	}{
		{3, false, Stop{hour(0), hour(3)}},
		{5, false, Stop{}},
		{6, true, Stop{hour(5), hour(6)}},
		{6, true, Stop{}}, // another batch of the same poll
		{4, true, Stop{}},
		{9, false, Stop{hour(6), hour(9)}},
	} {
		gap, outage := s.Polled(hour(tt.at), tt.interrupted)
		if outage != (tt.want != Stop{}) || outage && gap != tt.want {
			t.Errorf("Polled(hour %d, %v) = %v, %v, want %v", tt.at, tt.interrupted, gap, outage, tt.want)
		}
	}
}

func TestAJumpBackMovesOnlyWhatLiesInTheFuture(t *testing.T) {
	s := Service{Created: hour(0), Awake: hour(9), LastPoll: hour(9), LastSent: hour(2), Receiving: hour(8)}
	if s.Rewind(hour(9).Add(-Precision)) {
		t.Error("a second counts as a jump")
	}
	want := Service{Created: hour(0), Awake: hour(5), LastPoll: hour(5), LastSent: hour(2), Receiving: hour(5)}
	want.Rewound = hour(5)
	if !s.Rewind(hour(5)) || s != want {
		t.Errorf("after a jump to hour 5: %+v, want %+v", s, want)
	}
	s.LastSent = hour(20)
	if !s.Rewind(hour(6)) {
		t.Error("mail sent in the future shows no jump")
	}
}

func TestTheEstimateOfTheServersLeadErrsHigh(t *testing.T) {
	for _, tt := range []struct {
		name        string
		stamp       int // on a mail that came between hours 10 and 11
		known, want time.Duration
	}{
		{"in step", 11, 0, 0},
		{"ahead", 14, 0, 4 * h},
		{"ahead as known", 14, 3 * h, 3 * h},
		{"a second further ahead", 14, 3*h - time.Second, 4 * h},
		{"less far ahead", 12, 4 * h, 2 * h},
		{"behind", 7, 4 * h, 0},
	} {
		s := Service{LastPoll: hour(10), ServerAhead: tt.known, Receiving: hour(10)}
		s.CompareClocks(hour(tt.stamp), hour(11))
		if s.ServerAhead != tt.want || s.ServerBehind() != max(hour(10).Sub(hour(tt.stamp)), 0) {
			t.Errorf("%s: %v ahead and %v behind, want %v ahead", tt.name, s.ServerAhead, s.ServerBehind(), tt.want)
		}
	}
}
