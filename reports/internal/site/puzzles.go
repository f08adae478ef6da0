package site

import (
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
	figure
	Number                          int
	Game                            link
	Variant, Event, Solution, Story string
}

func (b *builder) writePuzzles(puzzles []puzzle.Puzzle) error {
	var cards []puzzleCard
	var diagrams []rules.Diagram
	for i, z := range puzzles {
		variant := z.Position.Variant()
		diagrams = append(diagrams, z.Position.Diagram())
		cards = append(cards, puzzleCard{
			figure: figureOf(z.Task, diagrams[i]), Number: i + 1,
			Game:    link{caption.Pairing(z.Game), gamePath(z.Game.ID)},
			Variant: variant.Name(), Event: describe.Line(z.Game.EventName),
			Solution: variant.Join(z.Solution), Story: z.Story,
		})
	}
	tasks := puzzlesPage{b.frame("Find the mate", puzzlesPath), cards}
	tasks.Symbols = symbolsOf(diagrams)
	if err := b.writePage(puzzlesPath, "puzzles.html", tasks); err != nil {
		return err
	}
	return b.writePage(solutionsPath, "solutions.html", puzzlesPage{b.frame("Solutions", solutionsPath), cards})
}
