// Package table lays out crosstables once, so that every medium shows the same marks and notes.
package table

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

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
	// state is the Caption within a sentence, and labels are the Headings there.
	state  string
	labels []string
	words  msg.Reader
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
func Of(s tourney.Standings) []Table { return Excerpt{}.Of(s) }

// OfStage lays out the groups of one stage.
func OfStage(s tourney.Standings, stage tourney.Stage) []Table { return Excerpt{}.ofStage(s, stage) }

func (x Excerpt) ofStage(s tourney.Standings, stage tourney.Stage) []Table {
	tables := make([]Table, len(stage.Groups))
	for i, group := range stage.Groups {
		tables[i] = ofGroup(x.words(), s, stage, group)
	}
	return tables
}

func ofGroup(r msg.Reader, s tourney.Standings, stage tourney.Stage, group tourney.Group) Table {
	state := stateOf(stage, group)
	t := Table{
		Title: r.Text(Title(stage, group)), Caption: capital(r, state), Finished: group.Finished,
		Layout: layoutOf(s, stage, group), state: r.Text(state), words: r,
	}
	var columns []column
	switch t.Layout {
	case ByOpponent:
		group.Rows, columns = unplacedLast(group.Rows), columnsOf(r, group, s.Tiebreaks)
	case ByRound:
		group.Rows, columns = unplacedLast(group.Rows), columnsOf(r, group, stage.Tiebreaks)
	case ByGame, AsBracket:
	}
	for _, c := range columns {
		t.Headings, t.labels = append(t.Headings, c.Heading), append(t.labels, c.label)
	}
	for n := range group.Rows {
		t.Lines = append(t.Lines, lineOf(r, group.Rows, n, columns))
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
		explained = []string{r.Say("knockout.key_seed"), r.Say("knockout.key_games")}
	}
	t.Key = key(r, explained, group, columns)
	return t
}

// capital words a message that is written for the middle of a sentence, where it stands alone.
func capital(r msg.Reader, m msg.Message) string { return r.Say("crosstable.alone", "Words", m) }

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
		sorted[to] = rows[from]
		if rows[from].Cells == nil {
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
func Title(stage tourney.Stage, group tourney.Group) msg.Message {
	name := msg.Verbatim(describe.Line(stage.Name))
	if stage.Name == unnamedStage {
		name = msg.New("crosstable.all_play_all")
	}
	switch {
	case stage.Name == unnamedStage && len(stage.Groups) == 1 && isLongMatch(group):
		return msg.New("match.name")
	case name.IsZero():
		return msg.New("crosstable.group", "Group", describe.Line(group.Name))
	case len(stage.Groups) > 1:
		return msg.New("crosstable.group_of_stage", "Stage", name, "Group", describe.Line(group.Name))
	}
	return name
}

// Status says whether the standings are preliminary or final, and as of when.
func Status(s tourney.Standings) string { return Excerpt{}.Status(s) }

// Status is [Status] in the reader's language.
func (x Excerpt) Status(s tourney.Standings) string {
	switch r := x.words(); {
	case s.Friendly:
		return r.Say("match.score", "Final", s.Final)
	case s.Final:
		return r.Say("crosstable.final")
	case len(s.Stages) == 0:
		return r.Say("crosstable.not_begun")
	default:
		return r.Say("crosstable.preliminary", "Day", msg.Day(s.AsOf))
	}
}

// Winners names those who won the event, or is empty.
func Winners(s tourney.Standings) string { return Excerpt{}.Winners(s) }

// Winners is [Winners] in the reader's language.
func (x Excerpt) Winners(s tourney.Standings) string {
	names := make([]string, len(s.Winners))
	for i, seat := range s.Winners {
		names[i] = Name(seat)
	}
	switch {
	case len(names) == 0:
		return ""
	case len(names) > 1 && s.Friendly:
		return x.words().Say("match.drawn")
	default:
		return x.words().Say("crosstable.winners", "Count", len(names), "Players", names)
	}
}

// Name is a player's whole name on one line, with their id if they have a namesake.
func Name(seat tourney.Seat) string {
	return cmp.Or(describe.Line(seat.Label()), describe.Line(string(seat.ID)))
}

// column is a figure that follows the games.
type column struct {
	Heading
	label string
	of    func(tourney.Row) string
}

func columnsOf(words msg.Reader, group tourney.Group, tiebreaks []tourney.Tiebreak) []column {
	var columns []column
	named := func(id msg.ID, of func(tourney.Row) string) column {
		name := capital(words, msg.New(id))
		return column{Heading{name, name}, words.Say(id), of}
	}
	if slices.ContainsFunc(group.Rows, func(r tourney.Row) bool { return r.Remaining > 0 }) {
		remaining := func(r tourney.Row) string { return strconv.Itoa(r.Remaining) }
		columns = append(columns, named("crosstable.to_play", remaining))
	}
	for _, tiebreak := range tiebreaks {
		switch tiebreak {
		case tourney.Wins:
			wins := func(r tourney.Row) string { return strconv.Itoa(r.Wins) }
			columns = append(columns, named("crosstable.wins", wins))
		case tourney.SonnebornBerger:
			columns = append(columns, column{Heading{"SB", "Sonneborn-Berger"}, "SB", sonnebornBerger})
		case tourney.Buchholz:
			buchholz := func(r tourney.Row) string { return strconv.FormatFloat(r.Buchholz, 'f', 1, 64) }
			columns = append(columns, column{Heading{"Bh", "Buchholz"}, "Bh", buchholz})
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

func lineOf(r msg.Reader, rows []tourney.Row, n int, columns []column) Line {
	row := rows[n]
	line := Line{
		Row:    row,
		Number: strconv.Itoa(n + 1),
		Rank:   strconv.Itoa(row.Place),
		Name:   Name(row.Player),
		Total:  describe.Score(row.Score) + "/" + strconv.Itoa(row.Played),
		Notes:  notes(r, row),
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

var prospects = map[tourney.Prospect]msg.ID{
	tourney.Qualified: "crosstable.qualified", tourney.Out: "crosstable.out", tourney.Tied: "crosstable.tied",
}

func notes(r msg.Reader, row tourney.Row) string {
	var notes []string
	switch {
	case row.Withdrawn:
		notes = append(notes, r.Say("crosstable.withdrew"))
	case row.Prospect != "":
		notes = append(notes, r.Say(prospects[row.Prospect]))
	}
	if row.Defaults > 0 {
		notes = append(notes, r.Say("crosstable.defaults", "Count", row.Defaults))
	}
	return strings.Join(notes, ", ")
}

// stateOf says whether a group has ended, and how many go on from it.
func stateOf(stage tourney.Stage, group tourney.Group) msg.Message {
	state := msg.New("crosstable.in_play")
	if group.Finished {
		state = msg.New("crosstable.completed")
	} else if stage.Format == tourney.Swiss {
		state = msg.New("swiss.round", "Number", group.Round, "Rounds", stage.Rounds, "Due", msg.Day(group.RoundEnds))
	}
	switch {
	case stage.Advance > 1 && stage.Format == tourney.Knockout:
		return msg.New("knockout.advance", "State", state, "Count", stage.Advance)
	case stage.Advance > 0:
		return msg.New("crosstable.advance", "State", state, "Count", stage.Advance)
	}
	return state
}
