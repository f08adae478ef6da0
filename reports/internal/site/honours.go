package site

import (
	"cmp"
	"slices"
	"strconv"

	"chesspost/tourney"
)

type honoursPage struct {
	frame
	Years []section[honour]
}

type honour struct {
	Event   link
	Kind    string
	Winners []link
}

// writeHonours lists the winners of each finished event under the year in which it ended.
func (b *builder) writeHonours() error {
	page := honoursPage{frame: b.frame("Roll of honour", honoursPath)}
	ended := slices.DeleteFunc(slices.Clone(b.events), func(s *summary) bool {
		return s.phase != tourney.Ended || s.friendly
	})
	slices.SortStableFunc(ended, func(a, b *summary) int { return cmp.Compare(b.endedIn, a.endedIn) })
	for _, s := range ended {
		title := strconv.Itoa(s.endedIn.Start().Year())
		if page.Years == nil || page.Years[len(page.Years)-1].Title != title {
			page.Years = append(page.Years, section[honour]{Title: title})
		}
		h := honour{Event: s.link(page.Top), Kind: s.card.Kind}
		for _, winner := range s.winners {
			h.Winners = append(h.Winners, playerLink(page.Top, b.inClub(winner)))
		}
		year := &page.Years[len(page.Years)-1]
		year.Items = append(year.Items, h)
	}
	return b.writePage(honoursPath, "honours.html", page)
}
