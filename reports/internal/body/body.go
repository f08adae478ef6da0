// Package body holds what a mail or letter says, apart from its medium, and lays it out as
// plain text and HTML that stay harmless when a reply quotes them.
package body

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"chesspost/internal/marks"
	"chesspost/internal/msg"
	"chesspost/reports/internal/board"
	"chesspost/reports/internal/describe"
	"chesspost/reports/internal/table"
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
	Moves                  // a score, commands, or a turn as it was typed
	Words                  // a paragraph of somebody's own words, with its line breaks
	Chat                   // what the opponent wrote
	Diagram                // a board, with its lines as the caption
	Crosstable             // standings, without lines
	Section                // the heading of one game, in a mail about several
	Link                   // a web address, which is never broken
)

// Block is one part of a body. Its lines are safe: see [describe.Line].
type Block struct {
	Kind      Kind
	Lines     []string
	Diagram   rules.Diagram
	View      board.View
	Standings tourney.Standings
	Excerpt   table.Excerpt
	// men is the diagram in words, which both the text and the HTML give.
	men []string
}

// Body is the blocks in the order of reading.
type Body []Block

// Opening is what stands above a mail's title.
type Opening struct {
	// Preview says what the mail is, in words that fit one line.
	Preview string
	// RepliesComeToUs is set if the reader must be told where to type.
	RepliesComeToUs bool
	// Language is the one in which the mail is written.
	Language msg.Language
}

func (o Opening) lines() []string {
	lines := []string{marks.Preview + breakUpMarks(describe.Line(o.Preview)) + marks.PreviewEnd}
	if o.RepliesComeToUs {
		lines = append(lines, marks.TopIn(o.Language))
	}
	return lines
}

// Add appends a block of text, unless every line is empty.
func (b *Body) Add(kind Kind, lines ...string) {
	if lines = safe(lines); len(lines) > 0 {
		*b = append(*b, Block{Kind: kind, Lines: lines})
	}
}

// AddDiagram appends a board.
func (b *Body) AddDiagram(d rules.Diagram, view board.View, caption string) {
	*b = append(*b, Block{Kind: Diagram, Lines: safe([]string{caption}), Diagram: d, View: view, men: view.InWords(d)})
}

// AddWords appends what somebody wrote, in its paragraphs.
func (b *Body) AddWords(text string) {
	// A line this long was broken by the writer's mail program, and would be left ragged by our own wrapping.
	const wrappedFrom = 55
	for _, paragraph := range paragraphBreak.Split(text, -1) {
		var lines []string
		wrapped := false
		for _, line := range describe.Lines(paragraph) {
			if wrapped {
				lines[len(lines)-1] += " " + line
			} else {
				lines = append(lines, line)
			}
			wrapped = utf8.RuneCountInString(line) >= wrappedFrom
		}
		b.Add(Words, lines...)
	}
}

var paragraphBreak = regexp.MustCompile(`\n\s*\n`)

// AddToOpening puts a paragraph, unless it is empty, before the first section, board or table.
func (b *Body) AddToOpening(paragraph string) {
	at := slices.IndexFunc(*b, func(block Block) bool {
		return block.Kind == Heading || block.Kind == Diagram || block.Kind == Crosstable
	})
	if at < 0 {
		at = len(*b)
	}
	var added Body
	added.Add(Paragraph, paragraph)
	*b = slices.Insert(*b, at, added...)
}

// AddCrosstable appends standings.
func (b *Body) AddCrosstable(s tourney.Standings, x table.Excerpt) {
	*b = append(*b, Block{Kind: Crosstable, Standings: s, Excerpt: x})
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
