package cli

import (
	"github.com/spf13/cobra"

	"chesspost/internal/english"
	"chesspost/rules"
)

func (a *app) solveComposition(c *cobra.Command, f solveFlags) error {
	v, err := f.lookUp(c)
	if err != nil {
		return err
	}
	fen := f.fen
	if fen == "" {
		position, err := a.problemPosition(c, f)
		if err != nil {
			return err
		}
		v, fen = position.Variant(), position.FEN()
	}
	composition, err := v.Compose(fen, f.stipulation, f.conditions)
	if err != nil {
		return err
	}
	return solve(c, f, composition.Solve, func(p *page, found rules.Solution) {
		writeKeys(p, composition, f.problem.All, found)
	})
}

func writeKeys(p *page, composition *rules.Composition, all bool, found rules.Solution) {
	position := composition.Position()
	switch {
	case found.Status == rules.NoMate && position.Outcome().Over():
		p.line("none: there is no move to make (%s).", position.Outcome().Words())
	case found.Status == rules.NoMate:
		p.line("none: a complete search shows that this %s, with %s moving first, has no solution.",
			composition.Stipulation(), position.ToMove())
	case !all:
		p.line("mate: a shortest solution; --all shows whether there are others")
	case composition.KeyIsEnough():
		p.line("mate: %s", english.Count(len(found.Keys), "key"))
	default:
		p.line("mate: %s, %s%s", english.Count(len(found.Keys), "key"), onlyIf(found.Unlisted, "at least "),
			english.Count(found.Count, "solution"))
	}
	for _, line := range found.Printed {
		p.line("%s", line)
	}
	if found.Status == rules.Mate && found.Shortest < composition.Moves() {
		p.line("It can be solved in %s, fewer than the %d stipulated.",
			english.Count(found.Shortest, "move"), composition.Moves())
	}
}
