package clock

import (
	"slices"
	"testing"
	"time"
)

const h = time.Hour

// prompted returns a turn that was prompted at hour 0 with an allowance of 70 hours, and so a grace of 10.
func prompted(c Turn) Turn {
	c.Prompted, c.Allowance = hour(0), 70*h
	return c
}

func TestDeadlineFollowsStopsReserveAndGrace(t *testing.T) {
	for _, tt := range []struct {
		name              string
		turn              Turn
		reserve           time.Duration
		stops             Stops
		deadline, expires int
	}{
		{"extension and reserve", Turn{Extra: 5 * h}, 20 * h, nil, 75, 95},
		{"a stop", Turn{}, 0, Stops{{hour(-5), hour(8)}}, 78, 78},
		{"a stop within the reserve", Turn{}, 20 * h, Stops{{hour(75), hour(80)}}, 70, 95},
		{"an early refusal", Turn{GraceFrom: hour(10)}, 0, nil, 70, 70},
		{"a last-minute refusal", Turn{GraceFrom: hour(69)}, 20 * h, nil, 79, 99},
		{"a timely mail refused after the deadline", Turn{GraceFrom: hour(72)}, 0, nil, 82, 82},
		{"a late mail refused", Turn{GraceFrom: hour(72), Late: true}, 0, nil, 70, 70},
		{"a refusal within the reserve", Turn{GraceFrom: hour(85)}, 20 * h, nil, 70, 95},
	} {
		got := prompted(tt.turn).Timing(tt.reserve, tt.stops)
		if !got.Deadline.Equal(hour(tt.deadline)) || !got.Expires.Equal(hour(tt.expires)) {
			t.Errorf("%s: due at %v and %v, want hours %d and %d",
				tt.name, got.Deadline, got.Expires, tt.deadline, tt.expires)
		}
		if got.ExpiredAt(got.Expires) || !got.ExpiredAt(got.Expires.Add(1)) {
			t.Errorf("%s: time does not run out just after %v", tt.name, got.Expires)
		}
	}
}

func TestTimeNeverRunsOutOnAClockThatDoesNotRun(t *testing.T) {
	var paused Stops
	paused.Set(true, hour(5))
	awaiting := prompted(Turn{}).Timing(0, nil)
	awaiting.AwaitsGrace = true
	for name, timing := range map[string]Timing{
		"unstarted": Turn{Allowance: h}.Unstarted(0), "paused": prompted(Turn{}).Timing(0, paused), "grace": awaiting,
	} {
		if timing.ExpiredAt(hour(1000)) {
			t.Errorf("%s: time ran out", name)
		}
	}
	paused.Set(true, hour(6))
	paused.Set(false, hour(9))
	paused.Set(false, hour(12))
	if used := prompted(Turn{}).Timing(0, paused).Used(hour(20)); used != 16*h {
		t.Errorf("%v used in 20 hours with stops %v, want 16h", used, paused)
	}
}

func TestFollowingNextLookGivesEachReminderOnce(t *testing.T) {
	before := []time.Duration{100 * h, 30 * h, 10 * h} // the first is longer than the allowance
	for _, tt := range []struct {
		name    string
		from    int
		reserve time.Duration
		stops   Stops
		want    []int
	}{
		{"in service", 0, 0, nil, []int{40, 60}},
		{"two overdue count as one", 65, 0, nil, []int{65}},
		{"one more on the reserve", 0, 20 * h, nil, []int{40, 60, 70}},
		{"after a stop", 0, 0, Stops{{hour(20), hour(25)}}, []int{45, 65}},
	} {
		c := prompted(Turn{})
		timing, now := c.Timing(tt.reserve, tt.stops), hour(tt.from)
		var got []int
		for range 10 {
			if c.Remind(timing, now, before) {
				got = append(got, int(now.Sub(hour(0))/h))
			}
			now = c.NextLook(timing, now, before)
		}
		if !slices.Equal(got, tt.want) || !now.Equal(timing.Expires) {
			t.Errorf("%s: reminded at hours %v and last looked at %v, want %v and expiry", tt.name, got, now, tt.want)
		}
	}
}

func TestNextLookWaitsOutAStopOrTheTimeToClaim(t *testing.T) {
	for _, tt := range []struct {
		name string
		turn Turn
		stop Stop
		now  int
		want time.Time
	}{
		{"on leave", Turn{}, Stop{hour(5), hour(30)}, 10, hour(30)},
		{"paused", Turn{}, Stop{From: hour(5)}, 10, time.Time{}},
		{"stopped after expiry", Turn{}, Stop{hour(75), hour(90)}, 80, hour(70)},
		{"unclaimed", Turn{Claimable: true}, Stop{hour(75), hour(90)}, 71, hour(155)},
	} {
		c := prompted(tt.turn)
		if got := c.NextLook(c.Timing(0, Stops{tt.stop}), hour(tt.now), nil); !got.Equal(tt.want) {
			t.Errorf("%s: next look at %v, want %v", tt.name, got, tt.want)
		}
	}
}

func TestAClaimFallsWhenTimeIsGivenBack(t *testing.T) {
	c := prompted(Turn{Claimable: true, Claimed: hour(71), Warned: h, OnReserve: true})
	if !c.ClaimStands(c.Timing(0, nil)) || c.ClaimStands(c.Timing(0, Stops{{hour(1), hour(3)}})) {
		t.Error("a claim an hour after expiry must stand, unless two hours are given back")
	}
	c.Allow(80 * h)
	if c.Extra != 10*h || c.Claimable || !c.Claimed.IsZero() || c.Warned != 0 || c.OnReserve {
		t.Errorf("after an extension to 80 hours: %+v", c)
	}
}

func TestABouncedPromptIsResentDailyOrSooner(t *testing.T) {
	for allowance, want := range map[time.Duration]time.Duration{30 * day: day, 7 * h: h, time.Second: time.Second} {
		if got := (Turn{Allowance: allowance}).ResendEvery(); got != want {
			t.Errorf("with %v: every %v, want %v", allowance, got, want)
		}
	}
}
