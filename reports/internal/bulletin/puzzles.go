package bulletin

import (
	"context"
	"slices"
	"strconv"

	"chesspost/reports/internal/caption"
	"chesspost/reports/internal/pdfdoc"
	"chesspost/reports/internal/puzzle"
)

// puzzles sets the puzzles, and then their solutions out of the reader's sight.
func (p printer) puzzles(ctx context.Context, puzzles []puzzle.Puzzle) {
	if len(puzzles) == 0 {
		return
	}
	width := p.ColumnWidth(2)
	var tasks, solutions []pdfdoc.Block
	for i, z := range puzzles {
		number, variant := strconv.Itoa(i+1), z.Position.Variant()
		tasks = slices.Concat(tasks,
			[]pdfdoc.Block{p.diagram(z.Position.Diagram(), 6.4, width)},
			p.centredText(strong, width, number+". "+z.Task),
			[]pdfdoc.Block{p.centred(small, width, variant.Name()), p.centred(small, width, caption.Pairing(z.Game))},
			gap(4))
		solutions = slices.Concat(solutions,
			p.text(strong, width, "Puzzle "+number+": "+caption.Pairing(z.Game)),
			p.text(body, width, variant.Join(z.Solution)),
			p.text(small, width, z.Story+" Game "+z.Game.ID.String()+", "+z.Game.EventName+"."),
			gap(3))
	}
	p.section(ctx, "Puzzles", 2, tasks)
	p.NewPage(false)
	p.section(ctx, "Solutions", 2, solutions)
}
