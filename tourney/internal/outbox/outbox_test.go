package outbox

import (
	"path/filepath"
	"slices"
	"testing"
	"time"

	"chesspost/tourney/internal/store"
)

type mail struct {
	State
	ID uint64
}

var (
	start = time.Date(2027, 1, 10, 9, 0, 0, 0, time.UTC)
	queue = Queue[uint64, mail]{
		store.NewTable[mail]("mails"), store.NewTable[uint64]("urgent"), store.NewTable[int]("sent"),
		store.NewTable[int]("optional"),
	}
)

// inTx runs a test within the first transaction of a new database.
func inTx(t *testing.T, test func(*store.Tx)) {
	t.Helper()
	err := store.Create(filepath.Join(t.TempDir(), "db"), func(tx *store.Tx) error { test(tx); return nil })
	if err != nil {
		t.Fatal(err)
	}
}

func TestRetriesDoubleUpToAnHourAndEndAfterFiveDays(t *testing.T) {
	s, now, want := State{Queued: start}, start, 2*time.Second
	for s.Refused(now, true, "busy"); !s.Failed; s.Refused(now, true, "busy") {
		if wait := s.NextTry.Sub(now); wait != want || s.Attempts > 200 {
			t.Fatalf("attempt %d is followed by a wait of %v, want %v", s.Attempts, wait, want)
		}
		now, want = s.NextTry, min(2*want, time.Hour)
	}
	if tried := now.Sub(start); tried.Truncate(time.Hour) != 5*day || s.Error != "busy" || !s.NextTry.IsZero() {
		t.Errorf("given up after %v as %+v", tried, s)
	}
}

func TestOnlyAPermanentRefusalEndsAMailThatWasSeldomTried(t *testing.T) {
	for _, temporary := range []bool{true, false} {
		s := State{Queued: start}
		if s.Refused(start.Add(30*day), temporary, "no"); s.Failed == temporary {
			t.Errorf("temporary %v: %+v", temporary, s)
		}
		if s.Retry(); s != (State{Queued: start, Error: "no"}) {
			t.Errorf("after Retry: %+v", s)
		}
	}
}

func TestDueKeepsOrderRetriesAndTheDailyCap(t *testing.T) {
	inTx(t, func(tx *store.Tx) {
		for _, s := range []State{
			{}, {Failed: true}, {NextTry: start.Add(time.Hour)}, {NextTry: start.Add(time.Second)},
			{NextTry: start.Add(day)}, // set before the clock jumped back
			{}, {},
		} {
			id := queue.NextID(tx)
			queue.Put(tx, id, mail{s, id}, map[bool]Rank{true: Urgent}[id >= 6])
		}
		if queue.Remove(tx, 7); queue.Get(tx, 7) != nil || queue.Get(tx, 6).ID != 6 {
			t.Error("Remove did not take out mail 7 alone")
		}
		// Three of these lie in the last 24 hours.
		for _, ago := range []time.Duration{3 * day, day + 2*time.Minute, day, time.Hour, time.Hour, -time.Hour} {
			queue.CountSent(tx, start.Add(-ago), false)
		}
		if queue.Prune(tx, start); len(queue.Sent.Keys(tx, "")) != 4 {
			t.Errorf("Prune left the counts %v, want all but the first", queue.Sent.List(tx, ""))
		}
		for _, tt := range []struct {
			most, dailyCap int
			want           []uint64
			next           time.Time
		}{
			{10, 0, []uint64{1, 5, 6}, start.Add(time.Second)},
			{1, 0, []uint64{1}, time.Time{}},
			{10, 100, []uint64{6, 1, 5}, start.Add(time.Second)},
			{10, 5, []uint64{6, 1}, time.Time{}},
			{10, 3, nil, start.Add(time.Minute)},
		} {
			due, next := queue.Due(tx, start, tt.most, tt.dailyCap)
			same := slices.EqualFunc(due, tt.want, func(m mail, id uint64) bool { return m.ID == id })
			if !same || !next.Equal(tt.next) {
				t.Errorf("Due(%d, %d) = %v, %v, want %v, %v", tt.most, tt.dailyCap, due, next, tt.want, tt.next)
			}
		}
	})
}

func TestOptionalMailGoesLastAndLeavesRoomUnderTheCap(t *testing.T) {
	inTx(t, func(tx *store.Tx) {
		put := func(rank Rank, count int) {
			for range count {
				id := queue.NextID(tx)
				queue.Put(tx, id, mail{ID: id}, rank)
			}
		}
		send := func(now time.Time, dailyCap int, want ...uint64) {
			t.Helper()
			due, _ := queue.Due(tx, now, 100, dailyCap)
			var got []uint64
			for _, m := range due {
				got = append(got, m.ID)
				queue.Remove(tx, m.ID)
				queue.CountSent(tx, now, m.ID <= 12)
			}
			if !slices.Equal(got, want) {
				t.Errorf("sent %v, want %v", got, want)
			}
		}
		put(Optional, 12)
		put(Ordinary, 2)
		send(start, 10, 13, 14, 1, 2, 3, 4)
		send(start.Add(time.Hour), 10)
		put(Urgent, 4)
		send(start.Add(time.Hour), 10, 15, 16, 17, 18)
		send(start.Add(2*day), 10, 5, 6, 7, 8, 9)
		put(Ordinary, 1)
		send(start.Add(2*day), 0, 19, 10, 11, 12)
	})
}

func TestLimitsCountAllowedUsesWithinAWindow(t *testing.T) {
	limits := Limits{store.NewTable[[]time.Time]("limits")}
	inTx(t, func(tx *store.Tx) {
		for _, tt := range []struct {
			what   string
			minute time.Duration
			want   bool
		}{
			{"a", 0, true}, {"a", 30, true}, {"a", 59, false}, {"b", 59, true}, {"a", 60, true}, {"a", 61, false},
			{"a", -600, true}, // the clock has jumped back
		} {
			if got := limits.Allow(tx, tt.what, start.Add(tt.minute*time.Minute), 2, time.Hour); got != tt.want {
				t.Errorf("%s at minute %d: allowed %v, want %v", tt.what, tt.minute, got, tt.want)
			}
		}
		limits.Prune(tx, start.Add(LongestWindow))
		if got := limits.Keys(tx, ""); !slices.Equal(got, []store.Key{store.Text("b")}) {
			t.Errorf("Prune left %q, want only b", got)
		}
	})
}
