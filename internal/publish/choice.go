package publish

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"chesspost/tourney"
)

// Printable reports whether a bulletin can give a game's score.
func Printable(g tourney.Game) bool { return whyUnprintable(g) == "" }

func whyUnprintable(g tourney.Game) string {
	switch {
	case g.Status == tourney.Playing:
		return "is still being played"
	case g.Status != tourney.Finished:
		return "is void"
	case g.Hidden:
		return `may not be shown at present, by its event's "show_moves" setting`
	case len(g.Turns) == 0:
		return "has no moves"
	}
	return ""
}

// ChooseGames reads a choice of the events' games for a bulletin: numbers, "annotated" for those with notes that
// ended since a time, or "none". It returns nil for "all", or if nothing is chosen.
func ChooseGames(choice string, events []tourney.Publication, since time.Time) (*[]tourney.GameID, error) {
	words := strings.FieldsFunc(strings.ToLower(choice), func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	if len(words) == 0 || slices.Equal(words, []string{"all"}) {
		return nil, nil
	}
	var annotated []tourney.GameID
	unprintable := map[tourney.GameID]string{}
	for _, event := range events {
		for _, g := range event.Games {
			unprintable[g.ID] = whyUnprintable(g)
			if g.Notes != nil && Printable(g) && !g.Ended.Before(since) {
				annotated = append(annotated, g.ID)
			}
		}
	}
	var chosen []tourney.GameID
	for _, word := range words {
		id, isNumber := tourney.ParseGameID(word)
		switch why, known := unprintable[id]; {
		case word == "none":
		case word == "annotated":
			chosen = append(chosen, annotated...)
		case !isNumber:
			return nil, fmt.Errorf(`%q is no game's number; give numbers such as 12,7, "annotated" or "none"`, word)
		case !known:
			return nil, fmt.Errorf("the bulletin's events have no game %s", id)
		case why != "":
			return nil, fmt.Errorf("game %s %s, so it cannot be printed", id, why)
		default:
			chosen = append(chosen, id)
		}
	}
	seen := map[tourney.GameID]bool{}
	return new(slices.DeleteFunc(chosen, func(id tourney.GameID) (repeated bool) {
		repeated, seen[id] = seen[id], true
		return repeated
	})), nil
}
