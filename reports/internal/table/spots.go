package table

import (
	"slices"
	"strconv"
	"strings"

	"chesspost/internal/msg"
	"chesspost/reports/internal/describe"
	"chesspost/rules"
	"chesspost/tourney"
)

// Layout says what a table's columns of games stand for.
type Layout string

// The layouts.
const (
	ByOpponent Layout = "opponents" // an all-play-all
	ByRound    Layout = "rounds"    // a Swiss
	ByGame     Layout = "match"     // two players
	AsBracket  Layout = "bracket"   // a knockout, which has a Bracket instead
)

// Spot is a line's place in one column of games.
type Spot struct {
	// Own is set where a player's row and column cross.
	Own bool
	// Lead stands before the marks in a Swiss: the opponent's number and a colour, or "bye".
	Lead     string
	Opponent string
	Games    []tourney.Cell
}

// ownCell fills the diagonal where it cannot be shaded.
const ownCell = "X"

func (s Spot) text() string {
	if s.Own {
		return ownCell
	}
	return strings.TrimSpace(s.Lead + " " + signs(s.Games))
}

func layoutOf(s tourney.Standings, stage tourney.Stage, group tourney.Group) Layout {
	switch {
	case stage.Format == tourney.Swiss:
		return ByRound
	case stage.Format == tourney.Knockout:
		return AsBracket
	case s.Friendly && len(group.Rows) == 2, isLongMatch(group):
		return ByGame
	}
	return ByOpponent
}

func isLongMatch(group tourney.Group) bool {
	return len(group.Rows) == 2 && len(against(group.Rows[0], 1)) > 2
}

// against returns the games of a row against the player of another.
func against(r tourney.Row, opponent int) []tourney.Cell {
	if opponent >= len(r.Cells) {
		return nil
	}
	return r.Cells[opponent]
}

func (t *Table) fillByOpponent() {
	for i := range t.Lines {
		line := &t.Lines[i]
		t.Columns = append(t.Columns, Heading{line.Number, line.Name})
		for j, other := range t.Lines {
			line.Spots = append(line.Spots, Spot{Own: i == j, Opponent: other.Name, Games: against(line.Row, j)})
		}
	}
}

func (t *Table) fillByGame() {
	for i := range t.Lines {
		line := &t.Lines[i]
		for game := range slices.Chunk(against(line.Row, 1-i), 1) {
			line.Spots = append(line.Spots, Spot{Opponent: t.Lines[1-i].Name, Games: game})
		}
	}
	for n := range t.Lines[0].Spots {
		t.Columns = append(t.Columns, Heading{strconv.Itoa(n + 1), t.words.Say("match.game", "Number", n+1)})
	}
}

// fillByRound returns what the key must say of the rounds.
func (t *Table) fillByRound(stage tourney.Stage, rounds int) (key []string) {
	say := t.words.Say
	for n := range rounds {
		title := capital(t.words, msg.New("rounds.numbered", "Number", n+1))
		t.Columns = append(t.Columns, Heading{say("swiss.column", "Number", n+1), title})
	}
	key = append(key, say("swiss.key_opponent", "Several", stage.Cycles > 1))
	colours := [...]string{rules.White: say("swiss.white"), rules.Black: say("swiss.black")}
	seeded, anyBye := t.bySeed(), false
	for i := range t.Lines {
		line := &t.Lines[i]
		line.Spots = make([]Spot, rounds)
		for n, meeting := range line.Rounds[:min(len(line.Rounds), rounds)] {
			if opponent := seeded[meeting.Opponent]; opponent != nil && len(meeting.Games) > 0 {
				lead := opponent.Number + colours[meeting.Games[0].Side]
				line.Spots[n] = Spot{Lead: lead, Opponent: opponent.Name, Games: meeting.Games}
			} else if meeting.Bye {
				line.Spots[n].Lead, anyBye = say("swiss.bye"), true
			}
		}
		// A bye's points are in the score, so they are among those that could have been had.
		line.Total = describe.Score(line.Score) + "/" + strconv.Itoa(line.Played+line.byes()*stage.Cycles)
	}
	if anyBye {
		key = append(key, say("swiss.key_bye", "Points", stage.Cycles))
	}
	return key
}

func (t *Table) bySeed() map[int]*Line {
	lines := make(map[int]*Line, len(t.Lines))
	for i := range t.Lines {
		lines[t.Lines[i].Seed] = &t.Lines[i]
	}
	return lines
}

// IDsBySeed returns the players of a Swiss or a knockout.
func IDsBySeed(group tourney.Group) map[int]tourney.PlayerID {
	ids := make(map[int]tourney.PlayerID, len(group.Rows))
	for _, r := range group.Rows {
		ids[r.Seed] = r.Player.ID
	}
	return ids
}

func (l Line) byes() (count int) {
	for _, meeting := range l.Rounds {
		if meeting.Bye {
			count++
		}
	}
	return count
}

// unlisted says what only a Swiss line's spots show, for a list that has none.
func (l Line) unlisted(r msg.Reader) (notes []string) {
	if byes := l.byes(); byes > 0 {
		notes = append(notes, r.Say("swiss.byes", "Count", byes))
	}
	games := slices.DeleteFunc(gamesOf(l.Row), func(c tourney.Cell) bool { return !isProvisional(c) })
	if len(games) > 0 {
		notes = append(notes, r.Say("swiss.provisional", "Count", len(games)))
	}
	return notes
}

// gamesOf returns all of a row's games, in any format.
func gamesOf(r tourney.Row) []tourney.Cell {
	games := slices.Concat(r.Cells...)
	for _, meeting := range r.Rounds {
		games = append(games, meeting.Games...)
	}
	return games
}
