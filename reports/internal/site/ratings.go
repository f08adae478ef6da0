package site

import (
	"math"
	"slices"

	"chesspost/reports/internal/describe"
	"chesspost/tourney"
)

// leaders is how many of each variant's players the page of all variants names.
const leaders = 5

type ratingsPage struct {
	frame
	Lists []ratingTable
}

type ratingTable struct {
	Variant link
	Lines   []ratingLine
	Players int
}

type ratingLine struct {
	Place  int
	Player link
	figures
}

// figures are a rating as it is printed.
type figures struct {
	Month, Score             string
	Rating, Deviation, Games int
	Provisional              bool
}

func figuresOf(r tourney.Rating) figures {
	return figures{
		r.Month.Start().Format("January 2006"), describe.Score(r.Score),
		int(math.Round(r.Rating)), int(math.Round(r.Deviation)), r.Games, r.Provisional(),
	}
}

// ProvisionalAbove is for the key to the ratings.
func (frame) ProvisionalAbove() int { return tourney.ProvisionalAbove }

func (l ratingList) link(top string) link {
	return link{l.name, top + ratingPath(l.variant)}
}

func (a *archive) ratingTable(top string, list ratingList, most int) ratingTable {
	t := ratingTable{Variant: list.link(top), Players: len(list.players)}
	for i, p := range list.players[:min(len(list.players), most)] {
		line := ratingLine{i + 1, a.people[p.Player].link(top), figuresOf(p.Present)}
		if i > 0 && t.Lines[i-1].Rating == line.Rating {
			line.Place = t.Lines[i-1].Place
		}
		t.Lines = append(t.Lines, line)
	}
	return t
}

func (b *builder) writeRatings() error {
	page := ratingsPage{frame: b.frame("Ratings", ratingsPath)}
	for _, list := range b.ratings {
		page.Lists = append(page.Lists, b.ratingTable(page.Top, list, leaders))
	}
	return b.writePage(ratingsPath, "ratings.html", page)
}

type ratingListPage struct {
	frame
	ratingTable
}

func (b *builder) writeRatingList(list ratingList) error {
	path := ratingPath(list.variant)
	t := b.ratingTable(up(path), list, len(list.players))
	return b.writePage(path, "rating-list.html", ratingListPage{b.frame(t.Variant.Text+" ratings", path), t})
}

// ratingHistory is one player's rating in one variant.
type ratingHistory struct {
	Variant link
	Present figures
	Chart   *chart
	// Months are the latest first.
	Months []figures
}

func (a *archive) historiesOf(top string, p tourney.PlayerID) (histories []ratingHistory) {
	for _, list := range a.ratings {
		at := slices.IndexFunc(list.players, func(rated tourney.RatedPlayer) bool { return rated.Player == p })
		if at < 0 {
			continue
		}
		rated := list.players[at]
		h := ratingHistory{Variant: list.link(top), Present: figuresOf(rated.Present), Chart: chartOf(rated)}
		for _, month := range slices.Backward(rated.History) {
			h.Months = append(h.Months, figuresOf(month))
		}
		histories = append(histories, h)
	}
	return histories
}
