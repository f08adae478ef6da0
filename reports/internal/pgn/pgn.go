// Package pgn writes games in the export form of Portable Game Notation.
package pgn

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"chesspost/reports/internal/describe"
	"chesspost/rules"
	"chesspost/tourney"
)

const (
	lineWidth = 79 // the standard asks for fewer than 80
	// longestValue keeps a tag within the standard's 255 characters, even if each is escaped.
	longestValue = 120
)

var (
	tagValue = strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace
	// A comment cannot hold a brace, and a line that began with % or [ would be taken for something else.
	commentText = strings.NewReplacer("{", "(", "}", ")", "[", "(", "]", ")", "%", " per cent").Replace
)

// Game returns a game, followed by the empty line that divides it from the next.
func Game(g tourney.Game, site string) (string, error) {
	start, err := g.Position(0)
	if err != nil {
		return "", fmt.Errorf("game %s: %w", g.ID, err)
	}
	result := rules.Unfinished
	if g.Status == tourney.Finished {
		result = g.Result
	}
	marker := result
	if result == rules.BothLose { // among the moves it would be read as castling
		marker = rules.Unfinished
	}
	var out strings.Builder
	tag := func(name, value string) { out.WriteString("[" + name + ` "` + tagValue(value) + "\"]\n") }
	text := func(name, value string) { tag(name, cmp.Or(describe.Shorten(value, longestValue), "?")) }
	text("Event", g.EventName)
	text("Site", site)
	tag("Date", date(g.Started))
	round := "-" // all the games of an all-play-all are played at once
	if g.Round > 0 {
		round = strconv.Itoa(g.Round)
	}
	tag("Round", round)
	text("White", g.White.Name)
	text("Black", g.Black.Name)
	tag("Result", string(result))
	for _, t := range start.Tags() {
		tag(t.Name, t.Value)
	}
	text("Stage", g.Stage)
	text("Section", g.Group)
	tag("GameId", g.ID.String())
	if g.Status != tourney.Playing {
		tag("EndDate", date(g.Ended))
	}
	tag("Termination", termination(g))
	// The rest are what an import needs to give the same standings.
	if g.Reason != "" {
		tag("Reason", g.Reason)
	}
	for _, side := range []rules.Color{rules.White, rules.Black} {
		if id := g.Seat(side).ID; id != "" {
			text(side.String()+"Id", string(id))
		}
	}
	for _, side := range g.Withdrawn {
		tag(side.String()+"Withdrew", "1")
	}

	movetext := rules.Movetext(start, g.Moves())
	if g.Notes != nil && !g.Hidden {
		movetext = annotated(g.Notes.Score)
		if g.Notes.Annotator != "" {
			text("Annotator", g.Notes.Annotator)
		}
	}
	if g.Ending != "" {
		movetext += " {" + commentText(g.Ending) + "}"
	}
	return out.String() + "\n" + wrap(describe.Line(movetext+" "+string(marker))) + "\n\n", nil
}

// wrap breaks no word, since a note may have a long web address. It indents a line
// that would otherwise be taken for a tag, or passed over.
func wrap(text string) string {
	var out strings.Builder
	width := 0
	for word := range strings.FieldsSeq(text) {
		length := utf8.RuneCountInString(word)
		if width > 0 && width+1+length > lineWidth {
			out.WriteByte('\n')
			width = 0
		}
		if width > 0 || strings.Contains("%[;", word[:1]) {
			word, length = " "+word, length+1
		}
		out.WriteString(word)
		width += length
	}
	return out.String()
}

func date(t time.Time) string {
	if t.IsZero() {
		return "????.??.??"
	}
	return t.Format("2006.01.02")
}

func termination(g tourney.Game) string {
	switch {
	case g.Status == tourney.Playing:
		return "unterminated"
	case g.Reason == tourney.ByRuling:
		return "adjudication"
	case g.Reason == tourney.ByWithdrawal, g.Reason == tourney.ByDefault, g.Status == tourney.Cancelled:
		return "abandoned"
	case g.Reason == tourney.ByTime:
		return "time forfeit"
	default:
		return "normal"
	}
}
