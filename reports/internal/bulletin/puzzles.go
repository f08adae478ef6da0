package bulletin

import (
	"context"
	"slices"
	"strconv"

	"chesspost/reports/internal/caption"
	"chesspost/reports/internal/puzzle"
	"chesspost/tourney"
)

// findPuzzles turns to the games that are printed only if the others give too few, since a score may hold the answer.
func (b Bulletin) findPuzzles(ctx context.Context) (found []puzzle.Puzzle) {
	var games []tourney.Game
	printed := map[tourney.GameID]bool{}
	for _, event := range b.Events {
		ended := b.ended(event)
		for _, g := range b.chosen(event.Games, ended) {
			printed[g.ID] = true
		}
		games = append(games, ended...)
	}
	for _, isPrinted := range []bool{false, true} {
		some := slices.DeleteFunc(slices.Clone(games), func(g tourney.Game) bool {
			return printed[g.ID] != isPrinted && g.Status != tourney.Playing
		})
		if len(found) < b.Puzzles {
			found = append(found, puzzle.Find(ctx, some, b.Puzzles-len(found))...)
		}
	}
	return found
}

// tasks stand on a page of their own and name no game, so that no score gives one away.
func tasks(puzzles []puzzle.Puzzle) section {
	s := section{title: "Puzzles", columns: 2, ofDiagrams: true, ownPage: true, gap: 3}
	var told []string
	for i, z := range puzzles {
		if !slices.Contains(told, z.Rules) {
			told, s.lead = append(told, z.Rules), append(s.lead, text(small, z.Rules))
		}
		s.entries = append(s.entries, entry{
			figure{z.Position.Diagram(), 5.8}, centred(strong, strconv.Itoa(i+1)+". "+z.Task),
			centred(small, z.Position.Variant().Name()+". "+z.Facts), key(z.Position.Diagram()),
		})
	}
	s.lead = append(s.lead, text(small, "The solutions are at the end."))
	return s
}

func solutions(puzzles []puzzle.Puzzle) section {
	s := section{title: "Solutions", columns: 2, ofDiagrams: true, ownPage: true, gap: 3}
	for i, z := range puzzles {
		s.entries = append(s.entries, entry{
			text(strong, "Puzzle "+strconv.Itoa(i+1)+": "+caption.Pairing(z.Game)),
			text(body, z.Position.Label()+" "+z.Position.Variant().Join(z.Solution)),
			figure{z.Final.Board, 3.8},
			text(small, z.Others+" "+z.Story+" Game "+z.Game.ID.String()+", "+z.Game.EventName+"."),
		})
	}
	return s
}
