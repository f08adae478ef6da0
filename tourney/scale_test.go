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
