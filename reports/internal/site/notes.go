package site

import (
	"strings"

	"chesspost/reports/internal/notes"
	"chesspost/rules"
	"chesspost/tourney"
)

// passage is a piece of a game's notes, with its diagram drawn if it is one.
type passage struct {
	notes.Passage
	Figure *figure
}

// passagesOf also returns the diagrams, which in a side line may have men that the game never had.
func passagesOf(g tourney.Game) (passages []passage, diagrams []rules.Diagram) {
	for _, p := range notes.Of(g) {
		shown := passage{Passage: p}
		if p.IsDiagram() {
			shown.Figure, diagrams = new(figureOf(p.Text, p.Diagram)), append(diagrams, p.Diagram)
		}
		passages = append(passages, shown)
	}
	return passages, diagrams
}

// Notes returns a game's notes as its page has them, for another page to hold.
func Notes(n *tourney.Notes) (string, error) {
	g := tourney.Game{Notes: n}
	passages, diagrams := passagesOf(g)
	var out strings.Builder
	err := templates().ExecuteTemplate(&out, "notes", gamePage{Notes: passages, Byline: notes.Byline(g)})
	return out.String() + string(symbolsOf(diagrams)), err
}
