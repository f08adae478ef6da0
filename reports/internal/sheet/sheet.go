// Package sheet writes standings and results as CSV that spreadsheets open as it is meant.
package sheet

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"chesspost/reports/internal/describe"
	"chesspost/reports/internal/table"
	"chesspost/rules"
	"chesspost/tourney"
)

// Standings returns a row for each player in each stage. The column vs_N holds the points
// scored against the player whose number in the group is N.
func Standings(s tourney.Standings) []byte {
	widest := 0
	for _, stage := range s.Stages {
		for _, group := range stage.Groups {
			if stage.Format == "" {
				widest = max(widest, len(group.Rows))
			}
		}
	}
	head := strings.Fields("tournament stage group place player name score played remaining wins " +
		"sonneborn_berger withdrawn defaults prospect standings number")
	for i := range widest {
		head = append(head, "vs_"+strconv.Itoa(i+1))
	}
	status := "preliminary"
	if s.Final {
		status = "final"
	}
	extra := extrasOf(s)
	out := begin(append(head, extra.headings()...))
	for _, stage := range s.Stages {
		for _, group := range stage.Groups {
			players := table.IDsBySeed(group)
			for n, r := range group.Rows {
				row := []string{
					text(s.Event), text(stage.Name), text(group.Name),
					strconv.Itoa(r.Place), text(r.Player.ID), text(r.Player.Name),
					number(r.Score), strconv.Itoa(r.Played), strconv.Itoa(r.Remaining),
					strconv.Itoa(r.Wins), number(r.SonnebornBerger),
					strconv.FormatBool(r.Withdrawn), strconv.Itoa(r.Defaults), string(r.Prospect),
					status, strconv.Itoa(n + 1),
				}
				against := make([]string, widest)
				for i, cells := range r.Cells {
					against[i] = pointsOf(cells)
				}
				writeRow(out, slices.Concat(row, against, extra.cells(r, players)))
			}
		}
	}
	return out.Bytes()
}

// Results returns a row for each game. A result is two numbers, since "1-0" and "1/2" look like dates.
func Results(games []tourney.Game) []byte {
	head := strings.Fields("tournament stage group game white white_name black black_name " +
		"status white_points black_points reason started ended")
	if slices.ContainsFunc(games, func(g tourney.Game) bool { return g.Round > 0 }) {
		head = append(head, "round")
	}
	out := begin(head)
	for _, g := range games {
		var points [2]string
		if g.Status == tourney.Finished {
			points = pointsFor[g.Result]
		}
		var round string
		if g.Round > 0 {
			round = strconv.Itoa(g.Round)
		}
		writeRow(out, []string{
			text(g.Event), text(g.Stage), text(g.Group), g.ID.String(),
			text(g.White.ID), text(g.White.Name), text(g.Black.ID), text(g.Black.Name),
			string(g.Status), points[0], points[1], text(g.Reason), day(g.Started), day(g.Ended), round,
		}[:len(head)])
	}
	return out.Bytes()
}

var pointsFor = map[rules.Result][2]string{
	rules.WhiteWins: {"1", "0"}, rules.Draw: {"0.5", "0.5"}, rules.BlackWins: {"0", "1"}, rules.BothLose: {"0", "0"},
}

// begin starts with a byte-order mark, without which Excel misreads every accent.
func begin(headings []string) *bytes.Buffer {
	out := bytes.NewBufferString("\ufeff")
	writeRow(out, headings)
	return out
}

func writeRow(out *bytes.Buffer, cells []string) { out.WriteString(strings.Join(cells, ",") + "\r\n") }

func pointsOf(cells []tourney.Cell) string {
	sum, counted := 0.0, false
	for _, cell := range cells {
		if cell.Status == tourney.Finished {
			sum, counted = sum+cell.Points, true
		}
	}
	if !counted {
		return ""
	}
	return number(sum)
}

func number(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

func day(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Format(time.DateOnly)
}

const month = `(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|` +
	`aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)`

var (
	formula = regexp.MustCompile(`^[\s\pZ]*[=+\-@＝＋－＠']`)
	// value matches what a spreadsheet would turn into a number, a date or a time, if it has a digit.
	value = regexp.MustCompile(`(?i)^([\d\s.,:/%$€£()-]|\de[+-]?\d|[ap]m|` + month + `)+$`)
	whole = regexp.MustCompile(`^[1-9]\d{0,10}$`)
)

// text writes somebody's words so that a spreadsheet keeps them as text. Only those that it would
// change get an apostrophe before them, so a script undoes it by dropping one leading apostrophe.
// encoding/csv would not quote a semicolon, at which some spreadsheets also divide cells.
func text[S ~string](written S) string {
	cell := describe.Line(string(written))
	changed := strings.ContainsAny(cell, "0123456789") && value.MatchString(cell) && !whole.MatchString(cell)
	if changed || formula.MatchString(cell) {
		cell = "'" + cell
	}
	if strings.ContainsAny(cell, `,;"`) {
		cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
	}
	return cell
}
