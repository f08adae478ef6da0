package table

import (
	"slices"
	"strconv"
	"strings"

	"chesspost/internal/msg"
	"chesspost/reports/internal/describe"
	"chesspost/tourney"
)

// Round is one column of a bracket. The winners of its matches 2i and 2i+1 meet in match i of the next.
type Round struct {
	Name    string
	Matches []Match
	// LeftOut says how many matches an [Excerpt] lacks.
	LeftOut string
}

// Match is a box in a bracket. Its Games and Replay are scored for the first of its Sides.
type Match struct {
	tourney.Match
	Sides [2]Side
	// Note says how it was decided, unless the score does.
	Note  string
	words msg.Reader
}

// Side is one of a match's two places. Seed and Player are empty if nobody has it.
type Side struct {
	Player            tourney.Seat
	Seed, Name, Score string
	Won, Lost         bool
	// seeded is the name with its seed.
	seeded string
}

// RoundName names a round of a Swiss or a knockout, from 1: all of it, or else one match or game in it.
// It is written for the middle of a sentence.
func RoundName(group tourney.Group, round int, all bool) msg.Message {
	if rounds := len(group.Bracket); rounds > 0 && len(group.Bracket[rounds-1]) == 1 {
		switch rounds - round {
		case 0:
			return msg.New("rounds.final")
		case 1:
			return msg.New("rounds.semi_final", "All", all)
		case 2:
			return msg.New("rounds.quarter_final", "All", all)
		}
	}
	return msg.New("rounds.numbered", "Number", round)
}

func (t *Table) fillBracket(group tourney.Group) {
	seeded, reached := t.bySeed(), map[int]int{}
	for n, matches := range group.Bracket {
		round := Round{Name: capital(t.words, RoundName(group, n+1, true))}
		for _, m := range matches {
			round.Matches = append(round.Matches, matchOf(t.words, m, seeded))
			reached[m.Seeds[0]], reached[m.Seeds[1]] = n+1, n+1
		}
		t.Bracket = append(t.Bracket, round)
	}
	for seed, line := range seeded {
		won := group.Finished && line.Place == 1
		if line.Notes == "" && !won || line.Prospect == tourney.Out && !line.Withdrawn {
			round := RoundName(group, reached[seed], false)
			line.Notes = t.words.Say("knockout.reached", "Round", round, "Out", line.Place > 1)
		}
	}
}

func matchOf(r msg.Reader, m tourney.Match, seeded map[int]*Line) Match {
	match := Match{Match: m, words: r}
	for i, seed := range m.Seeds {
		side := &match.Sides[i]
		switch line := seeded[seed]; {
		case line != nil:
			*side = Side{Player: line.Player, Seed: strconv.Itoa(seed), Name: line.Name, Won: m.Winner == seed}
			side.Lost = !side.Won && m.State != tourney.MatchOpen && m.State != tourney.MatchTied
		case m.State == tourney.MatchBye:
			side.Name = r.Say("knockout.bye")
		case m.State == tourney.MatchOpen:
			side.Name = r.Say("knockout.unknown")
		default:
			side.Name = r.Say("knockout.nobody")
		}
		side.seeded = side.Name
		if side.Seed != "" {
			side.seeded = r.Say("knockout.seeded", "Name", side.Name, "Seed", seed)
		}
		if slices.ContainsFunc(m.Games, func(c tourney.Cell) bool { return c.Status == tourney.Finished }) {
			side.Score = describe.Score(m.Points[i])
		}
	}
	switch m.State {
	case tourney.MatchTied:
		match.Note = r.Say("knockout.tied")
	case tourney.MatchChosen:
		match.Note = r.Say("knockout.chosen")
	case tourney.MatchWalkover:
		var gone []string
		for _, side := range match.Sides {
			if side.Lost {
				gone = append(gone, side.Name)
			}
		}
		match.Note = r.Say("knockout.withdrew", "Players", gone)
	case tourney.MatchOpen, tourney.MatchWon, tourney.MatchBye:
	}
	return match
}

// Vacant reports whether neither place has a player.
func (m Match) Vacant() bool { return m.Seeds == [2]int{} }

// details gives a mark for each game, with a medium's own minus sign, and the note.
func (m Match) details(minus string) string {
	marks := func(games []tourney.Cell) string { return strings.ReplaceAll(signs(games), "-", minus) }
	parts := []string{marks(m.Games), "", m.Note}
	if len(m.Replay) > 0 {
		parts[1] = m.words.Say("knockout.replay", "Marks", marks(m.Replay))
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

func score(one, other Side) string {
	if one.Score == "" {
		return ""
	}
	return one.Score + "–" + other.Score
}

// sentence tells a match in a line, with any winner first.
func (m Match) sentence() string {
	say, one, other := m.words.Say, m.Sides[0], m.Sides[1]
	if other.Won || one.Seed == "" {
		one, other = other, one
	}
	text, note := say("knockout.meet", "One", one.seeded, "Other", other.seeded, "Score", score(one, other)), m.Note
	switch {
	case m.State == tourney.MatchWon:
		text = say("knockout.won", "Winner", one.seeded, "Loser", other.seeded, "Score", score(one, other))
		if len(m.Replay) > 0 {
			note = say("knockout.replayed")
		}
	case one.Won:
		text = say("knockout.through", "Winner", one.seeded, "Loser", other.seeded, "Score", score(one, other))
	case m.State == tourney.MatchOpen && other.Seed == "":
		text = say("knockout.awaits", "Player", one.seeded)
	case m.State == tourney.MatchOpen && len(m.Replay) > 0:
		note = say("knockout.being_replayed")
	case m.State == tourney.MatchOpen && len(m.Games) > 0:
		note = say("knockout.in_play")
	}
	return strings.TrimSuffix(text+", "+note, ", ")
}

// listed returns a round as a list shows it: the matches that have a player, and a sentence for all the byes.
func (r Round) listed(words msg.Reader) (matches []Match, byes string) {
	var names []string
	for _, m := range r.Matches {
		if m.State == tourney.MatchBye {
			names = append(names, m.Sides[slices.Index(m.Seeds[:], m.Winner)].seeded)
		} else if !m.Vacant() {
			matches = append(matches, m)
		}
	}
	if len(names) > 0 {
		byes = words.Say("knockout.byes", "Count", len(names), "Players", names)
	}
	return matches, byes
}

// Begun reports whether anybody has reached the round.
func (r Round) Begun() bool {
	return r.LeftOut != "" || slices.ContainsFunc(r.Matches, func(m Match) bool { return !m.Vacant() })
}

// bracketGrid has a row for each match.
func (t Table) bracketGrid() Grid {
	g := Grid{
		Align: []Align{Left, Left, Centre, Left, Left},
		Rows: [][]string{t.headings([]msg.ID{
			"crosstable.round", "crosstable.player", "crosstable.score", "crosstable.opponent", "crosstable.games",
		})},
	}
	for _, round := range t.Bracket {
		name := round.Name
		for _, m := range slices.DeleteFunc(slices.Clone(round.Matches), Match.Vacant) {
			one, other := m.Sides[0], m.Sides[1]
			g.Rows = append(g.Rows, []string{name, one.seeded, score(one, other), other.seeded, m.details("-")})
			name = ""
		}
	}
	return g
}
