package rules

import (
	"fmt"
	"slices"
	"strings"

	"chesspost/rules/internal/series"
)

// progressive is the Scottish game: series of one, two, three moves and so on, cut short by check.
func progressive() Variant {
	v := chess()
	v.setNames("progressive", "Progressive Chess", "Progressive", "scottish", "scottish progressive")
	v.summary = "White plays one move, Black two, White three, and so on; check ends the series."
	v.rules = []string{seriesRule, scottishCheckRule, seriesSafetyRule}
	v.inSeries()
	v.series = &seriesGame{referee: "progressive"}
	return v
}

func progressiveCirce() Variant {
	return progressive().as("Progressive Circe", Definition{
		Key: "progressive-circe", Name: "Progressive Circe Chess", Conditions: []string{"circe"},
	}, "Progressive Chess in which a captured man is reborn on its home square.")
}

// progressiveItalian forbids the early check that would end a Scottish series.
func progressiveItalian() Variant {
	v := progressive()
	v.setNames("progressive-italian", "Italian Progressive Chess", "Italian Progressive")
	v.summary = "Progressive Chess in which only the last move of a full series may give check."
	v.rules = []string{
		seriesRule,
		"Check, even mate, may be given only by the last move of a full series. " +
			"If every escape from check would give an early check, " +
			"it is mate. If you are not in check and only early checks are left, it is stalemate.",
		seriesSafetyRule,
	}
	v.cutsShort, v.series = nil, &seriesGame{referee: "progressive-italian", rules: series.Italian}
	v.restrictions = []restriction{{
		allowed: func(b *board, list []move) []move {
			if b.made+1 >= b.due {
				return list
			}
			return slices.DeleteFunc(list, func(m move) bool { return b.checkAfter(m, b.side.Other()) })
		},
		explain: func(b *board, _ move) string {
			return fmt.Sprintf("it gives check, "+
				"and under Italian rules only the last move of the series, move %d, may do that", b.due)
		},
	}}
	return v
}

const (
	seriesRule = "White plays one move, Black two, White three, and so on: " +
		"each series has as many moves as its turn number."
	scottishCheckRule = "Giving check ends your series at once, whether or not you mark it. " +
		"The reply still has its full number of moves."
	seriesSafetyRule = "A check must be answered by the first move, " +
		"and your king may never stand in check between moves. " +
		"If you have no legal move at any point of your series, and are not in check, the game is drawn by stalemate."
	seriesEnPassantRule = "En passant is allowed only as the first move of a series. " +
		"It may take any pawn that made a double step " +
		"in the last series and did not move again, if the square behind it is empty."
)

// inSeries has a variant played in Scottish series.
func (v *Variant) inSeries() {
	v.progressive, v.multiMove = true, true
	v.movesDue = func(b *board) int { return b.number }
	v.cutsShort, v.shortTurnRule = gaveCheck, "gives check, which ends your series"
	v.join = func(moves []string) string { return strings.Join(moves, ", ") }
	v.aboutPassing = seriesEnPassantRule
	v.enPassantRule = "en passant must be the first move of a series, " +
		"against a pawn that has just made a double step and not moved again"
	v.quietLimit = quietLimit{10, "ten-turns",
		"After ten turns in a row without a capture or a pawn move, " +
			"either player may claim a draw. It is not automatic."}
	v.howToWrite = append([]string{"Write your whole series in order, with commas between the moves."}, v.howToWrite...)
}

func gaveCheck(b *board, _ move) bool { return b.inCheck(b.side.Other()) }
