package tourney

import (
	"slices"
	"time"

	"chesspost/rules"
)

// ratedIn returns the month in which a game counts for ratings, or zero if it does not.
func (g *game) ratedIn(zone *time.Location) Month {
	_, scored := whiteScores[g.Result]
	movesUnknown := g.endedElsewhere() && len(g.Turns) == 0
	bothMoved := g.hasMoved(rules.White) && g.hasMoved(rules.Black)
	if !scored || g.defaulted() || !bothMoved && !movesUnknown {
		return 0
	}
	return monthIn(zone, g.Ended, g.endedElsewhere())
}

// monthIn knows that an imported day is stored as its noon in UTC, which from UTC+12 on is already the next day.
func monthIn(zone *time.Location, at time.Time, imported bool) Month {
	if imported && at.Equal(at.Truncate(day).Add(day/2)) {
		zone = time.UTC
	}
	return MonthOf(at.In(zone))
}

func (g *game) defaulted() bool {
	return g.ended() && (Cell{Reason: g.Reason}.ByDefault() || g.Reason == ByRuling && g.RuledDefault)
}

// silenceHolds are those under which the player to move has not answered in time.
var silenceHolds = []holdKind{holdExpired, holdSilence, holdUnreachable, holdUnread, holdOverdue}

// isDefault reports whether ruling a result would give or uphold a loss for not moving, rather than judge the play.
func (g *game) isDefault(ruled rules.Result) bool {
	if g.ended() {
		return g.defaulted() && ruled == g.Result
	}
	return slices.ContainsFunc(silenceHolds, g.Hold.is) && ruled == rules.WinFor(g.toMove().Other())
}
