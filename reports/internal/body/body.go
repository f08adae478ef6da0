// Package body holds what a mail or letter says, apart from its medium, and lays it out as
// plain text and HTML that stay harmless when a reply quotes them.
package body

import (
	"strings"

	"chesspost/reports/internal/board"
	"chesspost/reports/internal/describe"
	"chesspost/rules"
	"chesspost/tourney"
)

// Kind is the part that a block plays.
type Kind int

// The kinds of block.
const (
	Title      Kind = iota // what the mail is about
	Heading                // of a section
	Paragraph              // each line is a paragraph
	Urgent                 // lines that must not be missed
	Small                  // a footnote
	List                   // each line is an item
	Turn                   // the turn that the mail is about
	Moves                  // a score, commands, or somebody's own words
	Chat                   // what the opponent wrote
	Diagram                // a board, with its lines as the caption
	Crosstable             // standings, without lines
)

// Block is one part of a body. Its lines are safe: see [describe.Line].
type Block struct {
	Kind      Kind
	Lines     []string
	Diagram   rules.Diagram
	View      board.View
	Standings tourney.Standings
}

// Body is the blocks in the order of reading.
type Body []Block

// Add appends a block of text, unless every line is empty.
func (b *Body) Add(kind Kind, lines ...string) {
	if lines = safe(lines); len(lines) > 0 {
		*b = append(*b, Block{Kind: kind, Lines: lines})
	}
}

// AddDiagram appends a board.
func (b *Body) AddDiagram(d rules.Diagram, view board.View, caption string) {
	*b = append(*b, Block{Kind: Diagram, Lines: safe([]string{caption}), Diagram: d, View: view})
}

// AddCrosstable appends standings.
func (b *Body) AddCrosstable(s tourney.Standings) {
	*b = append(*b, Block{Kind: Crosstable, Standings: s})
}

func safe(lines []string) []string {
	kept := make([]string, 0, len(lines))
	for _, line := range lines {
		if line = breakUpMarks(describe.Line(line)); line != "" {
			kept = append(kept, line)
		}
	}
	return kept
}

// breakUpMarks keeps a text from passing for the first or last line of a mail.
func breakUpMarks(text string) string { return strings.ReplaceAll(text, "===", "= = =") }
