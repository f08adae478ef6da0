package tourney_test

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"chesspost/tourney"
)

// BenchmarkStart shows that the time for a game does not grow with the event.
func BenchmarkStart(b *testing.B) {
	for _, players := range []int{100, 1000, 5000} {
		b.Run(fmt.Sprint(players), func(b *testing.B) {
			now, games := time.Date(2027, 1, 10, 9, 0, 0, 0, time.UTC), players*99/2
			settings := cup(func(s *tourney.Settings) { s.Stages = []tourney.StagePlan{{Name: "All", GroupSize: 100}} })
			for b.Loop() {
				b.StopTimer()
				office := must(tourney.Open(filepath.Join(b.TempDir(), "db"), tourney.Options{Create: true}))
				must(office.Do(now, tourney.CreateEvent{Settings: settings, Entrants: samples(players)}))
				b.StartTimer()
				if outcome := must(office.Do(now, tourney.StartEvent{Event: "cup"})); outcome.Mails != games+players {
					b.Fatalf("%d mails were queued: %s", outcome.Mails, outcome.Refused)
				}
				must(0, office.Close())
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*games), "µs/game")
		})
	}
}

func TestNamesakesAreNumberedAroundTheIDsThatAreTakenOrAskedFor(t *testing.T) {
	c, entrants := newClub(t), samples(1000)
	for i := range entrants {
		entrants[i].ID, entrants[i].Name = "", "Ann Sample"
	}
	entrants[999].ID = "ANN-sample-3"
	settings := cup(func(s *tourney.Settings) { s.Stages = []tourney.StagePlan{{Name: "All", GroupSize: 5}} })
	c.do(tourney.CreateEvent{Settings: settings, Entrants: entrants})
	last := tourney.Entrant{Name: "Ann Sample", Email: "last@example.org"}
	c.do(tourney.AddEntrants{Event: "cup", Entrants: []tourney.Entrant{last}})
	ids := map[string]tourney.PlayerID{}
	for _, p := range must(c.office.Players()) {
		ids[p.Email] = p.ID
	}
	for name, want := range map[string]tourney.PlayerID{
		"p01": "ann-sample", "p02": "ann-sample-2", "p03": "ann-sample-4", "last": "ann-sample-1001",
	} {
		if got := ids[name+"@example.org"]; got != want {
			t.Errorf("%s has the id %s, want %s", name, got, want)
		}
	}
}
