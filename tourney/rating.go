package tourney

import (
	"cmp"
	"iter"
	"slices"
	"time"

	"chesspost/rules"
	"chesspost/tourney/internal/rating"
)

// Month is a calendar month, which is the period of a rating. The next is one more, and zero is none.
type Month int32

// MonthOf returns the month of a moment, in the moment's own zone.
func MonthOf(t time.Time) Month { return Month(t.Year()*12 + int(t.Month())) }

// Start returns the month's first day, in UTC.
func (m Month) Start() time.Time { return time.Date(0, time.Month(m), 1, 0, 0, 0, 0, time.UTC) }

// RatedGame is what ratings need of a game that has a [Game.RatedIn]. Its players are given by [Seat.Person].
type RatedGame struct {
	White, Black PlayerID
	Result       rules.Result
	Month        Month
}

// Rating is a player's Glicko-2 rating in one variant, at the end of a month.
type Rating struct {
	Month     Month   `json:"month"`
	Rating    float64 `json:"rating"`
	Deviation float64 `json:"deviation"`
	// Games and Score are those of the month in a history, and otherwise of all time.
	Games int     `json:"games"`
	Score float64 `json:"score"`
}

// Provisional reports whether the rating is still uncertain, or has become so again.
func (r Rating) Provisional() bool { return r.Deviation > ProvisionalAbove }

// ProvisionalAbove is the greatest deviation of a rating that is not provisional.
const ProvisionalAbove = 110

// RatedPlayer is a person's present rating in one variant.
type RatedPlayer struct {
	Player PlayerID `json:"player"`
	// Name is filled by [Office.Ratings] only, and History by [Rate] only.
	Name    string `json:"name,omitempty"`
	Present Rating `json:"present"`
	// History has each month in which they had rated games, in order.
	History []Rating `json:"history,omitempty"`
}

// Rate works out the ratings that one variant's games give in the present month, best first.
func Rate(games iter.Seq[RatedGame], present Month) []RatedPlayer {
	players, numbers := []RatedPlayer{}, map[PlayerID]int{}
	number := func(p PlayerID) int {
		n, known := numbers[p]
		if !known {
			n = len(players)
			numbers[p], players = n, append(players, RatedPlayer{Player: p})
		}
		return n
	}
	histories := rating.Histories(func(yield func(rating.Game) bool) {
		games(func(g RatedGame) bool {
			return yield(rating.Game{
				First: number(g.White), Second: number(g.Black), Score: whiteScores[g.Result],
				Period: int(min(g.Month, present)), // a clock may have been set back
			})
		})
	})
	for i, history := range histories {
		p, now := &players[i], history.At(int(present))
		p.Present = Rating{Month: present, Rating: now.Rating, Deviation: now.Deviation}
		p.History = make([]Rating, len(history))
		for j, step := range history {
			p.History[j] = Rating{Month(step.Period), step.Rating, step.Deviation, step.Games, step.Score}
			p.Present.Games, p.Present.Score = p.Present.Games+step.Games, p.Present.Score+step.Score
		}
	}
	slices.SortFunc(players, func(a, b RatedPlayer) int {
		return cmp.Or(cmp.Compare(b.Present.Rating, a.Present.Rating), cmp.Compare(a.Player, b.Player))
	})
	return players
}

// whiteScores has the results that can be rated.
var whiteScores = map[rules.Result]float64{rules.WhiteWins: 1, rules.Draw: 0.5, rules.BlackWins: 0}
