package bulletin

import (
	"chesspost/reports/internal/pdfdoc"
	"chesspost/rules"
	"chesspost/tourney"
)

// section is some entries under a title.
type section struct {
	title   string
	columns int
	// ofDiagrams is set if its entries are small enough to stand side by side in any medium.
	ofDiagrams bool
	// ownPage begins a new one.
	ownPage bool
	// lead stands above the columns.
	lead    []paragraph
	entries []entry
	// gap follows each entry, in millimetres.
	gap float64
}

// entry is a group's results, a game or a puzzle.
type entry []part

// part is a piece of an entry. Each medium has its way of setting every kind.
type part interface {
	blocks(p printer, width float64) []pdfdoc.Block
	html(*page)
}

// style is a weight, a size in points and a line's height in millimetres.
type style struct {
	weight        string
	size, leading float64
}

var (
	masthead     = style{"B", 22, 10}
	eventTitle   = style{"B", 14, 7}
	sectionTitle = style{"B", 12, 6}
	strong       = style{"B", 9, 4.4}
	body         = style{"", 9, 4.4}
	small        = style{"", 7.5, 3.8}
)

// paragraph is text, which may change its style at a space.
type paragraph struct {
	runs    []run
	centred bool
	// loose lets a column end within it, and gives it a little room above. closing lets one end after it.
	loose, closing bool
}

type run struct {
	style style
	text  string
}

func text(s style, words string) paragraph { return paragraph{runs: []run{{s, words}}} }
func centred(s style, words string) paragraph {
	return paragraph{runs: []run{{s, words}}, centred: true}
}

// pairing is a game's players and its result: as a line in a list, or as the heading of its score.
type pairing struct {
	white, black   tourney.Seat
	result, manner string
	heading        bool
}

// figure is a diagram whose squares are so many millimetres wide, if there is room.
type figure struct {
	diagram rules.Diagram
	square  float64
}
