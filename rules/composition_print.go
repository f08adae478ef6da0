package rules

import (
	"fmt"
	"slices"
	"strings"
)

// maxLines is the most solutions that are listed, unless there are more keys.
const maxLines = 1000

// printer sets out the solutions of a composition whose keys are known. The referee makes each
// move, and the search only says which lead on. A limit leaves the keys with fewer lines, or none.
type printer struct {
	problemSearch
	composition *Composition
	solution    *Solution
}

func (p printer) print(keys []key) error {
	for _, k := range keys {
		after, before := p.composition.emptyLine().then(k.move), len(p.solution.Series)
		var lines []line
		if p.genre.isOpposed() {
			lines = p.printVariations(after, k.moves)
		} else {
			lines = p.printLines(after, k, len(keys))
		}
		for i, l := range lines {
			if !l.reachesAim() && !p.halted {
				return fmt.Errorf("the referee rejects the solver's %s; please report this fault", l.text(0))
			}
			if l.reachesAim() && (i == 0 || !p.genre.isOpposed()) {
				p.solution.Series = append(p.solution.Series, l.sans())
			}
		}
		p.solution.Count += max(1, len(p.solution.Series)-before)
	}
	return nil
}

// succeeds reports whether the line's last move leads to a solution in so many moves in all.
func (p printer) succeeds(l line, moves int) bool {
	left := moves - l.begun
	if !l.firstToMove() {
		return left >= 0 && p.works(&l.board, left+1, 0) && !p.halted
	}
	return (l.reachesAim() || left > 0 && p.solves(&l.board, left, 0)) && !p.halted
}

// leadingOn gives the lines, one move longer, that still succeed.
func (p printer) leadingOn(l line, moves int) func(yield func(line) bool) {
	return func(yield func(line) bool) {
		for _, m := range l.board.listMoves() {
			tried := l
			tried.board.play(m)
			if l.firstToMove() {
				tried.begun++
			}
			if p.succeeds(tried, moves) && !yield(l.then(m)) {
				return
			}
		}
	}
}

// printLines lists a key's share of the solutions of a problem in which nobody resists, the shortest first.
func (p printer) printLines(after line, k key, keys int) (lines []line) {
	share, longest := 1, k.moves
	if p.problem.All {
		share = max(1, maxLines/keys)
	}
	if p.problem.All && !p.problem.Shortest {
		longest = p.composition.moves
	}
	for moves := k.moves; moves <= longest && len(lines) <= share && !p.halted; moves++ {
		p.eachEnding(after, moves, func(l line) bool {
			if l.begun == moves {
				lines = append(lines, l)
			}
			return len(lines) < share || p.problem.All && len(lines) == share
		})
	}
	if len(lines) > share || p.halted && p.problem.All {
		p.solution.Unlisted = true
	}
	lines = lines[:min(len(lines), share)]
	for _, l := range lines {
		p.solution.Printed = append(p.solution.Printed, l.text(0))
	}
	if len(lines) == 0 {
		p.solution.Printed = append(p.solution.Printed, after.text(0))
	}
	return lines
}

// eachEnding visits the ways to complete a line in at most so many moves, until visit returns false.
func (p printer) eachEnding(l line, moves int, visit func(line) bool) bool {
	if l.reachesAim() {
		return visit(l)
	}
	if p.genre == seriesHelpmate {
		for _, m := range p.checks(&l.board, nil) {
			if mate := l.then(m); mate.reachesAim() && !visit(mate) {
				return false
			}
		}
	}
	if p.genre.inSeries() {
		var goesOn bool
		if l, goesOn = l.again(); !goesOn {
			return true
		}
	}
	for next := range p.leadingOn(l, moves) {
		if !p.eachEnding(next, moves, visit) {
			return false
		}
	}
	return true
}

// quickest continues a line by a move that solves soonest. It also returns the moves that this takes in all.
func (p printer) quickest(l line, most int) (next line, moves int, found bool) {
	for moves := l.begun + 1; moves <= most; moves++ {
		for next := range p.leadingOn(l, moves) {
			return next, moves, true
		}
	}
	return l, most, false
}

// mainLine plays a line out: the side that began as quickly as it can, and the other as stubbornly.
func (p printer) mainLine(l line, most int) line {
	if l.firstToMove() {
		next, moves, found := p.quickest(l, most)
		if !found {
			return l
		}
		l, most = next, moves
	}
	defences := l.board.listMoves()
	if len(defences) == 0 || p.halted {
		return l
	}
	stubborn := slices.IndexFunc(defences, func(m move) bool {
		defended := l
		defended.board.play(m)
		return most > l.begun && !p.succeeds(defended, most-1)
	})
	return p.mainLine(l.then(defences[max(0, stubborn)]), most)
}

// printVariations prints a key, its threat, and the play after each defence that meets the threat.
// It returns all those lines, the longest first.
func (p printer) printVariations(after line, moves int) (lines []line) {
	heading, defences := after.text(0)+"!", after.board.listMoves()
	if len(defences) == 0 {
		p.solution.Printed = append(p.solution.Printed, after.text(0))
		return []line{after}
	}
	passed, quiet := after.again()
	threat, _, threatens := p.quickest(passed, moves)
	switch threatens = threatens && quiet; {
	case threatens:
		heading += " threatens " + p.mainLine(threat, moves).text(1)
	case quiet && !p.halted:
		heading += " waits"
	}
	var replies []string
	answered := map[string][]string{}
	for _, m := range defences {
		defended := after.then(m)
		l := p.mainLine(defended, moves)
		lines = append(lines, l)
		if p.halted || threatens && p.stillWorks(defended, threat.moves[1].move, moves) {
			continue
		}
		reply := l.text(2)
		if answered[reply] == nil {
			replies = append(replies, reply)
		}
		answered[reply] = append(answered[reply], l.moves[1].printed)
	}
	p.solution.Printed = append(p.solution.Printed, heading)
	for _, reply := range replies {
		variation := "1..." + strings.Join(answered[reply], "/") + " " + reply
		p.solution.Printed = append(p.solution.Printed, "  "+strings.TrimSpace(variation))
	}
	slices.SortStableFunc(lines, func(a, b line) int { return len(b.moves) - len(a.moves) })
	return lines
}

func (p printer) stillWorks(defended line, threat move, moves int) bool {
	return slices.Contains(defended.board.listMoves(), threat) && p.succeeds(defended.then(threat), moves)
}
