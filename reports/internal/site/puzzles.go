package site

import (
	"fmt"
	"html/template"

	"chesspost/reports/internal/caption"
	"chesspost/reports/internal/describe"
	"chesspost/reports/internal/puzzle"
	"chesspost/rules"
)

type puzzlesPage struct {
	frame
	Puzzles []puzzleCard
}

type puzzleCard struct {
	puzzle.Puzzle
	Number int
	// Before and After are the boards either side of the solution.
	Before, After template.HTML
	Wide          bool
	// Moment leads to the puzzle's position in its game.
	Moment, Event link
	Pairing, Line string
}

func (b *builder) writePuzzles(puzzles []puzzle.Puzzle) error {
	var cards []puzzleCard
	var diagrams []rules.Diagram
	for i, z := range puzzles {
		line, before := z.Position.Variant().Join(z.Solution), z.Position.Diagram()
		soFar := z.Game
		soFar.Turns = soFar.Turns[:z.Turns]
		r, _, err := replayOf(soFar)
		if err != nil {
			return fmt.Errorf("game %s: %w", z.Game.ID, err)
		}
		diagrams = append(diagrams, before, z.Final.Board)
		cards = append(cards, puzzleCard{
			Puzzle: z, Number: i + 1, Pairing: caption.Pairing(z.Game), Line: line,
			Before: drawing(before, rules.White, nil), After: drawing(z.Final.Board, rules.White, z.Final.Squares),
			Wide:   isWide(before),
			Moment: link{"This moment in the game", fmt.Sprint(gamePath(z.Game.ID), "#", len(r.Steps)-1)},
			Event:  link{describe.Line(z.Game.EventName), eventPath(z.Game.Event, "index.html")},
		})
	}
	for path, title := range map[string]string{puzzlesPath: "Find the mate", solutionsPath: "Solutions"} {
		p := puzzlesPage{b.frame(title, path), cards}
		p.Symbols = symbolsOf(diagrams)
		if err := b.writePage(path, path, p); err != nil {
			return err
		}
	}
	return nil
}
