package site

import (
	"chesspost/reports/internal/describe"
	"chesspost/reports/internal/table"
	"chesspost/tourney"
)

// frontFriendlies is how many matches the front page lists, and mostFriendlies how many finished ones their own does.
const frontFriendlies, mostFriendlies = 4, 500

type friendliesPage struct {
	frame
	Sections []section[gameLine]
	Older    int
}

// matchLine shows a friendly match as a game is shown in a list, with its score for a result.
func (a *archive) matchLine(top string, s *summary) gameLine {
	first, second := s.players[0], s.players[1]
	line := gameLine{
		Href: s.link(top).Href, Result: "in play", Note: s.card.Kind,
		White: table.Name(a.inClub(first.Value())), Black: table.Name(a.inClub(second.Value())),
	}
	if s.phase == tourney.Ended && len(s.latest) > 0 {
		line.Result, line.Ended = first.record.score()+"–"+second.record.score(), a.line(top, s, s.latest[0], "").Ended
	}
	return line
}

func (r record) score() string { return describe.Score(float64(r.Won) + float64(r.Drawn)/2) }

// friendlies returns the matches, the newest first.
func (a *archive) friendlies() (matches []*summary) {
	for _, s := range a.events {
		if s.friendly && len(s.players) > 1 {
			matches = append(matches, s)
		}
	}
	return matches
}

func (b *builder) writeFriendlies() error {
	page := friendliesPage{frame: b.frame("Friendly matches", friendliesPath)}
	playing, finished := section[gameLine]{Title: "In play"}, section[gameLine]{Title: "Finished"}
	for _, s := range b.friendlies() {
		switch {
		case s.phase != tourney.Ended:
			playing.Items = append(playing.Items, b.matchLine(page.Top, s))
		case len(finished.Items) < mostFriendlies:
			finished.Items = append(finished.Items, b.matchLine(page.Top, s))
		default:
			page.Older++
		}
	}
	page.Sections = []section[gameLine]{playing, finished}
	return b.writePage(friendliesPath, "friendlies.html", page)
}
