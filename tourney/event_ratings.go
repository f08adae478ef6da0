package tourney

import (
	"cmp"
	"math"
	"slices"
	"time"

	"chesspost/rules"
	"chesspost/tourney/internal/rating"
	"chesspost/tourney/internal/store"
)

// Seeding says which figures seed an event's draws.
type Seeding string

// The ways to seed. The empty one is SeedByEntries.
const (
	SeedByEntries Seeding = "entries" // the entry list's ratings
	SeedByRatings Seeding = "ratings" // those worked out from results, as they are at each draw
)

// Ratings returns everyone who has a rated game of a variant, best first. It may be an event's own.
func (o *Office) Ratings(now time.Time, variant string) ([]RatedPlayer, error) {
	own, err := query(o, now, func(t *officeTx) ownVariants {
		return t.ownVariantsOf(func(*event) bool { return true })
	})
	if err != nil {
		return nil, err
	}
	played, err := own.called(variant)
	if err != nil {
		return nil, err
	}
	events, err := query(o, now, func(t *officeTx) []EventID { return t.eventsOf(played.Variant) })
	if err != nil {
		return nil, err
	}
	var games []RatedGame
	for _, id := range events { // one long transaction would keep the file from growing, and so hold up the mail
		more, err := query(o, now, func(t *officeTx) []RatedGame { return t.ratedGames(id) })
		if err != nil {
			return nil, err
		}
		games = append(games, more...)
	}
	players := Rate(slices.Values(games), MonthOf(now.In(o.options.Zone)))
	return query(o, now, func(t *officeTx) []RatedPlayer {
		for i, p := range players {
			players[i].Name, players[i].History = t.player(p.Player).Name, nil
		}
		return players
	})
}

func (t *eventTx) eventsOf(variant string) (ids []EventID) {
	for _, e := range t.allEvents() {
		if e.Settings.Variant == variant {
			ids = append(ids, e.id())
		}
	}
	return ids
}

// ratedGames keeps none of the games that it reads, since ratings go through the whole archive.
func (t *eventTx) ratedGames(e EventID) (games []RatedGame) {
	for _, id := range groupIndex.Under(t.tx, store.Text(e)) {
		g := t.games[*id]
		if g == nil {
			if runningIndex.Has(t.tx, store.Text(e)+store.Number(*id)) {
				continue
			}
			g = t.game(*id)
			delete(t.games, *id)
		}
		if month := g.ratedIn(t.options.Zone); month != 0 {
			games = append(games, RatedGame{g.Players[rules.White], g.Players[rules.Black], g.Result, month})
		}
	}
	return games
}

// seeds returns the figure by which each of a field goes into the hat. Under SeedByRatings, one who has
// no rated game gets the entry list's figure, or else a newcomer's.
func (t *eventTx) seeds(e *event, field []*Entry) map[PlayerID]int {
	seeds := map[PlayerID]int{}
	for _, entry := range field {
		seeds[entry.Person] = entry.Rating
	}
	if e.Settings.Seeding != SeedByRatings || e.Friendly || len(field) == 0 {
		return seeds
	}
	for p, given := range seeds {
		seeds[p] = cmp.Or(given, int(rating.Unrated.Rating))
	}
	var games []RatedGame
	for _, id := range t.eventsOf(e.Settings.Variant) {
		games = append(games, t.ratedGames(id)...)
	}
	for _, p := range Rate(slices.Values(games), MonthOf(t.now.In(t.options.Zone))) {
		seeds[p.Player] = int(math.Round(p.Present.Rating))
	}
	return seeds
}
