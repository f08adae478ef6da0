package puzzle

import (
	"fmt"
	"slices"
	"strings"

	"chesspost/internal/english"
	"chesspost/rules"
	"chesspost/tourney"
)

func (m *mate) puzzle(solution rules.Turn) Puzzle {
	v := m.position.Variant()
	return Puzzle{
		Game: m.game, Turns: m.turns, Position: m.position,
		Task: m.task(), Rules: strings.TrimSpace(v.Name() + ". " + v.Summary()), Facts: m.facts(),
		Solution: solution.SAN(), Final: solution.Moves[len(solution.Moves)-1], Others: m.others(), Story: m.story(),
	}
}

// goal is "mate", or "win" where a game is won in another way.
func (m *mate) goal() string {
	if slices.ContainsFunc(m.solutions[0], func(san string) bool { return strings.HasSuffix(san, "#") }) {
		return "mate"
	}
	return "win"
}

func (m *mate) task() string {
	v, when := m.position.Variant(), "this turn"
	switch {
	case v.Progressive() && !m.shortest:
		when = fmt.Sprint("in at most ", m.length())
	case v.Progressive(), m.goal() == "mate" && !v.MultiMove():
		when = fmt.Sprint("in ", m.length())
	}
	return fmt.Sprintf("%s to play and %s %s", m.position.ToMove(), m.goal(), when)
}

func (m *mate) facts() string {
	p, side := m.position, m.position.ToMove()
	var facts []string
	switch v := p.Variant(); {
	case v.Progressive() && m.length() < p.MovesDue():
		facts = append(facts,
			fmt.Sprintf("%s has %s in a row, but does not need them all.", side, p.Due()))
	case v.Progressive() && m.length() > 1:
		facts = append(facts, fmt.Sprintf("%s has %s in a row.", side, p.Due()))
	case v.MultiMove():
		facts = append(facts, fmt.Sprintf("%s has %s.", side, p.Due()))
	}
	if p.InCheck() {
		facts = append(facts, fmt.Sprintf("%s is in check.", side))
	}
	return strings.Join(slices.Concat(facts, castlingRights(p), enPassantRights(p)), " ")
}

// others claims no more than the search proved.
func (m *mate) others() string {
	v, others := m.position.Variant(), len(m.solutions)-1
	length, orders := "", ""
	if v.Progressive() {
		length = " in " + english.Count(m.length(), "move")
	}
	if v.MultiMove() && m.length() > 1 {
		orders = ", counting each order of the moves"
	}
	switch {
	case v.Progressive() && !m.shortest:
		return "There may be other solutions, and shorter ones."
	case others == 0 && m.counted:
		return "This is the only solution" + length + "."
	case others == 0:
		return "There may be other solutions."
	case others == 1 && m.counted:
		return fmt.Sprintf("There is one other solution%s: %s.", length, v.Join(m.solutions[1]))
	}
	count := fmt.Sprint(len(m.solutions))
	if !m.counted {
		count = "at least " + count
	}
	return fmt.Sprintf("There are %s solutions%s%s. Another is %s.", count, length, orders, v.Join(m.leastAlike()))
}

// leastAlike picks the solution that has fewest moves in common with the one shown.
func (m *mate) leastAlike() []string {
	shared := func(solution []string) (count int) {
		for _, move := range solution {
			if slices.Contains(m.solutions[0], move) {
				count++
			}
		}
		return count
	}
	return slices.MinFunc(m.solutions[1:], func(a, b []string) int { return shared(a) - shared(b) })
}

// story tells what became of the win in the game.
func (m *mate) story() string {
	game, side := m.game, m.position.ToMove()
	won, playedOn := game.Result == rules.WinFor(side), m.turns < len(game.Turns)
	switch {
	case len(m.played) > m.length():
		return fmt.Sprintf("%s won the game with a longer %s, in %d.", side, m.goal(), len(m.played))
	case m.played != nil:
		return fmt.Sprintf("%s found it, and won the game.", side)
	case playedOn && won:
		return fmt.Sprintf("%s missed it, but won all the same.", side)
	case playedOn && game.Result == rules.WinFor(side.Other()):
		return fmt.Sprintf("%s missed it, and went on to lose.", side)
	case playedOn:
		return fmt.Sprintf("%s missed it.", side)
	case game.Reason == tourney.ByResignation && won:
		return fmt.Sprintf("%s resigned before it could be played.", side.Other())
	case game.Reason == tourney.ByResignation:
		return fmt.Sprintf("%s missed it, and resigned instead.", side)
	}
	return "The game ended before it could be played."
}
