package site

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"chesspost/rules"
	"chesspost/tourney"
)

// archive is what the pages about the whole club are made from.
type archive struct {
	// events are the newest first.
	events []*summary
	people map[tourney.PlayerID]*person
	byName []*person
	// ratings has a list for each variant with a rated game, the longest first.
	ratings []ratingList
}

// person is what one player has done in all events.
type person struct {
	seat tourney.Seat
	path string
	record
	events []appearance
}

// appearance is a place in a summary's players.
type appearance struct {
	*summary
	place uint16
}

type ratingList struct {
	variant, name string
	players       []tourney.RatedPlayer
}

func personOf(seat tourney.Seat) tourney.PlayerID { return cmp.Or(seat.Person, seat.ID) }

func newArchive(events iter.Seq[*summary], present tourney.Month) *archive {
	a := &archive{events: slices.SortedFunc(events, newestFirst), people: map[tourney.PlayerID]*person{}}
	for _, s := range a.events {
		for place, player := range s.players {
			seat := player.Value()
			p := a.people[personOf(seat)]
			if p == nil {
				p = &person{seat: seat, path: playerPath(seat)}
				a.people[personOf(seat)] = p
			}
			p.events = append(p.events, appearance{s, uint16(place)})
			p.record = record{p.Won + player.record.Won, p.Drawn + player.record.Drawn, p.Lost + player.record.Lost}
		}
	}
	alphabet := collate.New(language.Und)
	a.byName = slices.SortedFunc(maps.Values(a.people), func(a, b *person) int {
		return cmp.Or(alphabet.CompareString(a.seat.Name, b.seat.Name), cmp.Compare(personOf(a.seat), personOf(b.seat)))
	})
	// The order makes little of capitals and accents, so namesakes are neighbours.
	loosely := collate.New(language.Und, collate.Loose)
	for i, p := range a.byName {
		if i > 0 && loosely.CompareString(p.seat.Name, a.byName[i-1].seat.Name) == 0 {
			p.seat.Namesake, a.byName[i-1].seat.Namesake = true, true
		}
		p.seat.ID = personOf(p.seat)
	}
	a.ratings = a.rate(present)
	return a
}

// inClub tells a player from their namesakes in all events, and not just in one.
func (a *archive) inClub(seat tourney.Seat) tourney.Seat {
	seat.ID = personOf(seat)
	seat.Namesake = seat.Namesake || a.people[seat.ID].seat.Namesake
	return seat
}

// newestFirst begins with the events that have yet to start.
func newestFirst(a, b *summary) int {
	if a.started.IsZero() != b.started.IsZero() {
		return a.started.Compare(b.started)
	}
	return cmp.Or(b.started.Compare(a.started), cmp.Compare(a.id, b.id))
}

func (a *archive) rate(present tourney.Month) (lists []ratingList) {
	byVariant := map[string][]*summary{}
	for _, s := range a.events {
		byVariant[s.variant] = append(byVariant[s.variant], s)
	}
	bearers := map[string]int{}
	for variant, events := range byVariant {
		if players := tourney.Rate(ratedGames(events), present); len(players) > 0 {
			lists = append(lists, ratingList{variant, events[0].variantName, players})
			bearers[events[0].variantName]++
		}
	}
	for i, list := range lists {
		if bearers[list.name] > 1 { // two files have given one name to different games
			lists[i].name += " (" + list.variant + ")"
		}
	}
	slices.SortFunc(lists, func(a, b ratingList) int {
		return cmp.Or(cmp.Compare(len(b.players), len(a.players)), cmp.Compare(a.variant, b.variant))
	})
	return lists
}

func ratedGames(events []*summary) iter.Seq[tourney.RatedGame] {
	return func(yield func(tourney.RatedGame) bool) {
		for _, s := range events {
			for _, r := range s.games {
				if r.ratedIn != 0 && !yield(tourney.RatedGame{
					White: personOf(s.seat(r, rules.White)), Black: personOf(s.seat(r, rules.Black)),
					Result: r.outcome.Value().result, Month: r.ratedIn,
				}) {
					return
				}
			}
		}
	}
}

// eventResult is a result with its event.
type eventResult struct {
	result
	event *summary
}

// lastEnded returns some of the results that pick finds in the events, the latest first.
func (a *archive) lastEnded(most int, pick func(*summary) []result) (found []eventResult) {
	for _, s := range a.events {
		for _, r := range pick(s) {
			at, _ := slices.BinarySearchFunc(found, r, func(other eventResult, r result) int {
				return cmp.Or(cmp.Compare(r.ended, other.ended), cmp.Compare(r.id, other.id))
			})
			if at < most {
				found = slices.Insert(found[:min(len(found), most-1)], at, eventResult{r, s})
			}
		}
	}
	return found
}
