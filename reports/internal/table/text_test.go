package table

import (
	"testing"

	"chesspost/tourney"
)

func TestTheListForMailNeedsNoColumns(t *testing.T) {
	ann, bob := tourney.Seat{Name: "Ann\nSample"}, tourney.Seat{ID: "bob"}
	got := Text(tourney.Standings{
		Final: true, Winners: []tourney.Seat{ann, bob}, Tiebreaks: []tourney.Tiebreak{tourney.Wins},
		Stages: []tourney.Stage{{Name: "Final", Groups: []tourney.Group{{Finished: true, Rows: []tourney.Row{
			{Place: 1, Player: ann, Score: 3.5, Played: 4, Wins: 3},
			{Place: 1, Player: bob, Score: 3.5, Played: 4, Wins: 3},
			{Place: 13, Player: bob, Played: 4, Withdrawn: true, Defaults: 2},
			{Place: 22, Player: bob, Prospect: tourney.Tied},
		}}}}},
	}, Excerpt{})
	const want = `Final standings
Joint winners: Ann Sample and bob

Final (completed)
1st= Ann Sample: 3½/4 (wins 3)
1st= bob: 3½/4 (wins 3)
13th bob: 0/4 (wins 0), withdrew, 2 defaults
22nd bob: 0/0 (wins 0), tied to qualify
`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
