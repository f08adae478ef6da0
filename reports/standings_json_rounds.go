package reports

import "chesspost/tourney"

// What only a Swiss or a knockout has in the JSON form of standings. A player who is not known is "".
type (
	meetingJSON struct {
		Round    int              `json:"round"`
		Opponent tourney.PlayerID `json:"opponent"`
		Bye      bool             `json:"bye"`
		Points   float64          `json:"points"`
		Games    []tourney.GameID `json:"games"`
	}
	matchJSON struct {
		Round   int                 `json:"round"`
		Players [2]tourney.PlayerID `json:"players"`
		Points  [2]float64          `json:"points"`
		Games   []tourney.GameID    `json:"games"`
		Replay  []tourney.GameID    `json:"replay"`
		State   tourney.MatchState  `json:"state"`
		Winner  tourney.PlayerID    `json:"winner"`
	}
)

func meetingsJSON(meetings []tourney.Meeting, players map[int]tourney.PlayerID) (out []meetingJSON) {
	for n, m := range meetings {
		out = append(out, meetingJSON{n + 1, players[m.Opponent], m.Bye, m.Points, gameIDs(m.Games)})
	}
	return out
}

func matchesJSON(bracket [][]tourney.Match, players map[int]tourney.PlayerID) (out []matchJSON) {
	for n, matches := range bracket {
		for _, m := range matches {
			out = append(out, matchJSON{
				Round: n + 1, Players: [2]tourney.PlayerID{players[m.Seeds[0]], players[m.Seeds[1]]}, Points: m.Points,
				Games: gameIDs(m.Games), Replay: gameIDs(m.Replay), State: m.State, Winner: players[m.Winner],
			})
		}
	}
	return out
}

func gameIDs(cells []tourney.Cell) []tourney.GameID {
	ids := make([]tourney.GameID, len(cells))
	for i, cell := range cells {
		ids[i] = cell.Game
	}
	return ids
}
