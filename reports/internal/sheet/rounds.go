package sheet

import (
	"strconv"

	"chesspost/reports/internal/table"
	"chesspost/tourney"
)

// extras are the columns that only some events have. They come last, so that no other column moves.
type extras struct {
	buchholz bool
	// rounds is the most that a Swiss or a knockout has begun.
	rounds int
}

func extrasOf(s tourney.Standings) (x extras) {
	for _, stage := range s.Stages {
		x.buchholz = x.buchholz || table.HasBuchholz(s, stage)
		for _, group := range stage.Groups {
			x.rounds = max(x.rounds, group.Round)
		}
	}
	return x
}

func (x extras) headings() (head []string) {
	if x.buchholz {
		head = append(head, "buchholz")
	}
	if x.rounds > 0 {
		head = append(head, "seed")
	}
	for n := range x.rounds {
		round := "round_" + strconv.Itoa(n+1)
		head = append(head, round+"_opponent", round+"_points")
	}
	return head
}

// cells names an opponent by id, which players has for each seed. A bye has points and no opponent.
func (x extras) cells(r tourney.Row, players map[int]tourney.PlayerID) []string {
	var cells []string
	if x.buchholz {
		cells = append(cells, number(r.Buchholz))
	}
	if r.Seed > 0 {
		cells = append(cells, strconv.Itoa(r.Seed))
	}
	for _, meeting := range r.Rounds {
		points := pointsOf(meeting.Games)
		if meeting.Bye {
			points = number(meeting.Points)
		}
		cells = append(cells, text(players[meeting.Opponent]), points)
	}
	return append(cells, make([]string, len(x.headings())-len(cells))...)
}
