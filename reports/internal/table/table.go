// Package table lays out crosstables once, so that every medium shows the same marks and notes.
package table

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/reports/internal/describe"
	"chesspost/tourney"
)

// Table is one group's crosstable, in words and marks.
type Table struct {
	Title string
	// Caption says whether the group has ended, and how many go on from it.
	Caption  string
	Finished bool
	Layout   Layout
	// Columns name the Spots of each line, and Headings its Figures.
	Columns, Headings []Heading
	Lines             []Line
	// Bracket is shown in place of the lines of a knockout.
	Bracket []Round
	// Key explains the marks and abbreviations that the table uses.
	Key string
	// leftOut says how many lines an [Excerpt] lacks. The Key then begins with it.
	leftOut string
}

// Heading names a column.
type Heading struct{ Short, Long string }

// Line is one player's row.
type Line struct {
	tourney.Row
	Number  string // the row's number, by which the opponents' lines refer to it
	Rank    string // "2", or "2=" for a shared place, or empty for none
	Name    string
	Total   string // "3½/4"
	Spots   []Spot
	Figures []string
	Notes   string // "qualified", or "withdrew, 1 default"
}

// Of lays out every group of the standings, in the order of play.
func Of(s tourney.Standings) []Table {
	var tables []Table
	for _, stage := range s.Stages {
		tables = append(tables, OfStage(s, stage)...)
	}
	return tables
}

// OfStage lays out the groups of one stage.
func OfStage(s tourney.Standings, stage tourney.Stage) []Table {
	tables := make([]Table, len(stage.Groups))
	for i, group := range stage.Groups {
		tables[i] = ofGroup(s, stage, group)
	}
	return tables
}

func ofGroup(s tourney.Standings, stage tourney.Stage, group tourney.Group) Table {
	t := Table{
		Title: Title(stage, group), Caption: caption(stage, group), Finished: group.Finished,
		Layout: layoutOf(s, stage, group),
	}
	var columns []column
	switch t.Layout {
	case ByOpponent:
		group.Rows, columns = unplacedLast(group.Rows), columnsOf(group, s.Tiebreaks)
	case ByRound:
		group.Rows, columns = unplacedLast(group.Rows), columnsOf(group, stage.Tiebreaks)
	case ByGame, AsBracket:
	}
	for _, c := range columns {
		t.Headings = append(t.Headings, c.Heading)
	}
	for n := range group.Rows {
		t.Lines = append(t.Lines, lineOf(group.Rows, n, columns))
	}
	var explained []string
	switch t.Layout {
	case ByOpponent:
		t.fillByOpponent()
	case ByGame:
		t.fillByGame()
	case ByRound:
		explained = t.fillByRound(stage, group.Round)
	case AsBracket:
		t.fillBracket(group)
		explained = []string{say("knockout.key_seed"), say("knockout.key_games")}
	}
	t.Key = key(explained, group, columns)
	return t
}

func say(id msg.ID, facts ...any) string { return msg.English.Say(id, facts...) }

// placed is false for a player who withdrew and has no game that counts.
func placed(r tourney.Row) bool { return !r.Withdrawn || r.Played+r.Remaining > 0 || r.Score > 0 }

func unplacedLast(rows []tourney.Row) []tourney.Row {
	var order, unplaced []int
	for i, row := range rows {
		if placed(row) {
			order = append(order, i)
		} else {
			unplaced = append(unplaced, i)
		}
	}
	order = append(order, unplaced...)
	sorted := make([]tourney.Row, len(rows))
	for to, from := range order {
		if sorted[to] = rows[from]; rows[from].Cells == nil {
			continue
		}
		sorted[to].Cells = make([][]tourney.Cell, len(rows))
		for i, opponent := range order {
			sorted[to].Cells[i] = against(rows[from], opponent)
		}
	}
	return sorted
}

// HasNotes reports whether any line has notes.
func (t Table) HasNotes() bool {
	return slices.ContainsFunc(t.Lines, func(l Line) bool { return l.Notes != "" })
}

// unnamedStage is what the office calls the stage of an event that lists none.
const unnamedStage = "All-play-all"

// Title names a group, leaving out its letter if the stage has no other.
func Title(stage tourney.Stage, group tourney.Group) string {
	name := describe.Line(stage.Name)
	switch {
	case name == unnamedStage && len(stage.Groups) == 1 && isLongMatch(group):
		return say("match.name")
	case len(stage.Groups) > 1 && name != "":
		return name + ", group " + describe.Line(group.Name)
	case name != "":
		return name
	default:
		return "Group " + describe.Line(group.Name)
	}
}

// Status says whether the standings are preliminary or final, and as of when.
func Status(s tourney.Standings) string {
	switch {
	case s.Friendly:
		return say("match.score", "Final", s.Final)
	case s.Final:
		return "Final standings"
	case len(s.Stages) == 0:
		return "Play has not begun"
	case s.AsOf.IsZero():
		return "Preliminary standings"
	default:
		return "Preliminary standings on " + describe.Date(s.AsOf)
	}
}

// Winners names those who won the event, or is empty.
func Winners(s tourney.Standings) string {
	names := make([]string, len(s.Winners))
	for i, seat := range s.Winners {
		names[i] = Name(seat)
	}
	switch {
	case len(names) == 0:
		return ""
	case len(names) == 1:
		return "Winner: " + names[0]
	case s.Friendly:
		return say("match.drawn")
	default:
		return "Joint winners: " + english.And(names)
	}
}

// Name is a player's whole name on one line, with their id if they have a namesake.
func Name(seat tourney.Seat) string {
	return cmp.Or(describe.Line(seat.Label()), describe.Line(string(seat.ID)))
}

// column is a figure that follows the games.
type column struct {
	Heading
	of func(tourney.Row) string
}

func columnsOf(group tourney.Group, tiebreaks []tourney.Tiebreak) []column {
	var columns []column
	if slices.ContainsFunc(group.Rows, func(r tourney.Row) bool { return r.Remaining > 0 }) {
		remaining := func(r tourney.Row) string { return strconv.Itoa(r.Remaining) }
		columns = append(columns, column{Heading{"To play", "To play"}, remaining})
	}
	for _, tiebreak := range tiebreaks {
		switch tiebreak {
		case tourney.Wins:
			wins := func(r tourney.Row) string { return strconv.Itoa(r.Wins) }
			columns = append(columns, column{Heading{"Wins", "Wins"}, wins})
		case tourney.SonnebornBerger:
			columns = append(columns, column{Heading{"SB", "Sonneborn-Berger"}, sonnebornBerger})
		case tourney.Buchholz:
			buchholz := func(r tourney.Row) string { return strconv.FormatFloat(r.Buchholz, 'f', 1, 64) }
			columns = append(columns, column{Heading{"Bh", "Buchholz"}, buchholz})
		case tourney.DirectEncounter: // the cells show it
		}
	}
	return columns
}

// HasBuchholz reports whether that figure has been worked out for a stage's rows.
func HasBuchholz(s tourney.Standings, stage tourney.Stage) bool {
	return slices.Contains(slices.Concat(s.Tiebreaks, stage.Tiebreaks), tourney.Buchholz)
}

func sonnebornBerger(r tourney.Row) string { return strconv.FormatFloat(r.SonnebornBerger, 'f', 2, 64) }

func lineOf(rows []tourney.Row, n int, columns []column) Line {
	row := rows[n]
	line := Line{
		Row:    row,
		Number: strconv.Itoa(n + 1),
		Rank:   strconv.Itoa(row.Place),
		Name:   Name(row.Player),
		Total:  describe.Score(row.Score) + "/" + strconv.Itoa(row.Played),
		Notes:  notes(row),
	}
	shares := func(i int) bool { return i >= 0 && i < len(rows) && placed(rows[i]) && rows[i].Place == row.Place }
	if !placed(row) {
		line.Rank = ""
	} else if shares(n-1) || shares(n+1) {
		line.Rank += "="
	}
	for _, c := range columns {
		line.Figures = append(line.Figures, c.of(row))
	}
	return line
}

func notes(row tourney.Row) string {
	var notes []string
	switch {
	case row.Withdrawn:
		notes = append(notes, "withdrew")
	case row.Prospect == tourney.Tied:
		notes = append(notes, "tied to qualify")
	case row.Prospect != "":
		notes = append(notes, string(row.Prospect))
	}
	if row.Defaults > 0 {
		notes = append(notes, english.Count(row.Defaults, "default"))
	}
	return strings.Join(notes, ", ")
}

func caption(stage tourney.Stage, group tourney.Group) string {
	text := "In play"
	if group.Finished {
		text = "Completed"
	} else if stage.Format == tourney.Swiss {
		var due string
		if !group.RoundEnds.IsZero() {
			due = describe.Date(group.RoundEnds)
		}
		text = say("swiss.round", "Number", group.Round, "Rounds", stage.Rounds, "Due", due)
	}
	switch {
	case stage.Advance > 1 && stage.Format == tourney.Knockout:
		text += "; " + say("knockout.advance", "Count", stage.Advance)
	case stage.Advance == 1:
		text += "; the winner goes on"
	case stage.Advance > 1:
		text += "; the top " + strconv.Itoa(stage.Advance) + " go on"
	}
	return text
}
