// Package notes lays out an annotated game as a magazine does: the moves, broken by notes and diagrams.
package notes

import (
	"strings"

	"chesspost/internal/glyph"
	"chesspost/reports/internal/describe"
	"chesspost/rules"
	"chesspost/tourney"
)

// Passage is one of three things: some Moves of the game, a paragraph of Text, or a Diagram with Text as its caption.
type Passage struct {
	Moves   []Move
	Text    string
	Diagram rules.Diagram
}

// Move is a move of the game, with what is printed on either side of it.
type Move struct {
	// Before ends in the turn's number or a divider, and After has the move's marks.
	Before, SAN, After string
	// Step counts the game's moves up to this one.
	Step int
}

// IsDiagram reports whether the passage is one.
func (p Passage) IsDiagram() bool { return p.Diagram.Boards > 0 }

// Byline names the annotator. It is empty if the game has no notes, or they are unsigned.
func Byline(g tourney.Game) string {
	if g.Notes == nil || g.Notes.Annotator == "" {
		return ""
	}
	return "Notes by " + describe.Line(g.Notes.Annotator)
}

// Of returns the passages of a game that has notes and may be shown.
func Of(g tourney.Game) []Passage {
	if g.Notes == nil || g.Hidden {
		return nil
	}
	var l layout
	for _, token := range g.Notes.Score {
		switch {
		case token.Kind == rules.DiagramToken:
			l.addDiagram(token)
		case l.depth > 0 || token.Kind == rules.OpenToken || token.Kind == rules.CommentToken:
			l.addToNote(token)
		default:
			l.addToMoves(token)
		}
		l.previous = token.Kind
	}
	l.endPassage()
	return l.passages
}

type layout struct {
	passages []Passage
	// The passage that is being filled has moves, or else a note.
	moves []Move
	note  strings.Builder
	// before awaits the game's next move.
	before      string
	step, depth int
	previous    rules.TokenKind
	// opening is set until a side line has its first move.
	opening bool
}

func (l *layout) endPassage() {
	if text := describe.Line(l.note.String()); text != "" || l.moves != nil {
		l.passages = append(l.passages, Passage{Moves: l.moves, Text: bindSigns(text)})
	}
	l.moves = nil
	l.note.Reset()
}

// bindSigns keeps a line from beginning with a sign.
func bindSigns(text string) string {
	var out strings.Builder
	for i, word := range strings.Split(text, " ") {
		if i > 0 && glyph.Trails(word) {
			out.WriteRune('\u00a0')
		} else if i > 0 {
			out.WriteByte(' ')
		}
		out.WriteString(word)
	}
	return out.String()
}

func (l *layout) addDiagram(token rules.Token) {
	caption := "After " + token.Text
	if token.Text == "" {
		caption = "The start position"
	} else if l.depth > 0 {
		caption = "Analysis: after " + token.Text
	}
	l.endPassage()
	l.passages = append(l.passages, Passage{Text: caption, Diagram: token.Diagram})
}

// resumed stands before the rest of a turn that a note has broken.
const resumed = "…"

func (l *layout) addToMoves(token rules.Token) {
	if l.moves == nil {
		l.endPassage()
	}
	switch last := len(l.moves) - 1; token.Kind {
	case rules.NumberToken:
		l.before = " " + token.Text + " "
	case rules.DividerToken:
		l.before = token.Text
		if last < 0 {
			l.before = resumed
		}
	case rules.MoveToken:
		l.step++
		l.moves, l.before = append(l.moves, Move{Before: l.before, SAN: token.Text, Step: l.step}), " "
	case rules.GlyphToken:
		if last >= 0 {
			l.moves[last].After += bindSigns(glyph.Printed(token.Text))
		}
	}
}

func (l *layout) addToNote(token rules.Token) {
	isNewParagraph := l.depth == 0 && token.Kind == rules.CommentToken && l.previous == rules.CommentToken
	if l.moves != nil || isNewParagraph {
		l.endPassage()
	}
	text, space := token.Text, " "
	if l.previous == rules.OpenToken || l.previous == rules.DividerToken {
		space = ""
	}
	switch token.Kind {
	case rules.OpenToken:
		l.depth, l.opening, text = l.depth+1, true, "("
	case rules.MoveToken:
		l.opening = false
	case rules.CloseToken:
		l.depth, text, space = l.depth-1, ")", ""
		if l.note.Len() == 0 { // the line ended with a diagram, so its bracket closes above that
			l.closeLastNote()
			return
		}
	case rules.GlyphToken:
		if l.opening {
			text = glyph.Opening(text)
		} else {
			text, space = glyph.Printed(text), ""
		}
	case rules.DividerToken:
		if l.previous == rules.MoveToken || l.previous == rules.GlyphToken {
			space = ""
		} else {
			text = resumed
		}
	case rules.CommentToken:
		if strings.IndexAny(text, ",;:") == 0 || strings.HasPrefix(text+" ", ". ") {
			space = ""
		}
	}
	l.note.WriteString(space + text)
}

func (l *layout) closeLastNote() {
	for i := len(l.passages) - 1; i >= 0; i-- {
		if !l.passages[i].IsDiagram() {
			l.passages[i].Text += ")"
			return
		}
	}
}
