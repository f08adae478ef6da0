package rules

import (
	"slices"
	"strings"

	"chesspost/internal/msg"
	"chesspost/rules/internal/series"
)

// progressive is the Scottish game: series of one, two, three moves and so on, cut short by check.
func progressive() Variant {
	v := chess()
	v.setNames("progressive", "Progressive Chess", "Progressive", "scottish", "scottish progressive")
	v.introduce("rules.variant.progressive_name", "rules.variant.progressive_summary")
	v.rules = []msg.Message{msg.New(seriesRule), msg.New(scottishCheckRule), msg.New(seriesSafetyRule)}
	v.inSeries()
	v.series = &seriesGame{referee: "progressive"}
	return v
}

func progressiveCirce() Variant {
	return progressive().as("Progressive Circe", Definition{
		Key: "progressive-circe", Name: "Progressive Circe Chess", Conditions: []string{"circe"},
	}, "rules.variant.progressive_circe_name", "rules.variant.progressive_circe_summary")
}

// progressiveItalian forbids the early check that would end a Scottish series.
func progressiveItalian() Variant {
	v := progressive()
	v.setNames("progressive-italian", "Italian Progressive Chess", "Italian Progressive")
	v.introduce("rules.variant.progressive_italian_name", "rules.variant.progressive_italian_summary")
	v.rules = []msg.Message{
		msg.New(seriesRule),
		msg.New("rules.progressive.italian"),
		msg.New(seriesSafetyRule),
	}
	v.cutsShort, v.series = nil, &seriesGame{referee: "progressive-italian", rules: series.Italian}
	v.restrictions = []restriction{{
		allowed: func(b *board, list []move) []move {
			if b.made+1 >= b.due {
				return list
			}
			return slices.DeleteFunc(list, func(m move) bool { return b.checkAfter(m, b.side.Other()) })
		},
		explain: func(b *board, _ move) msg.Message {
			return msg.New("rules.why.early_check", "Number", b.due)
		},
	}}
	return v
}

const (
	seriesRule          msg.ID = "rules.progressive.series"
	scottishCheckRule   msg.ID = "rules.progressive.check"
	seriesSafetyRule    msg.ID = "rules.progressive.safety"
	seriesEnPassantRule msg.ID = "rules.progressive.en_passant"
)

// inSeries has a variant played in Scottish series.
func (v *Variant) inSeries() {
	v.progressive, v.multiMove = true, true
	v.movesDue = func(b *board) int { return b.number }
	v.cutsShort, v.shortTurnRule = gaveCheck, "rules.refusal.check_ends_series"
	v.join = func(moves []string) string { return strings.Join(moves, ", ") }
	v.aboutPassing = seriesEnPassantRule
	v.enPassantRule = "rules.en_passant.series"
	v.quietLimit = quietLimit{10, "ten-turns",
		"rules.progressive.draws"}
	v.howToWrite = append([]guide{plainGuide("rules.notation.series")}, v.howToWrite...)
}

func gaveCheck(b *board, _ move) bool { return b.inCheck(b.side.Other()) }
