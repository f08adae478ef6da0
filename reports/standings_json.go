package reports

import (
	"encoding/json"
	"io"
	"time"

	"chesspost/reports/internal/table"
	"chesspost/tourney"
)

// The JSON form is a promise to scripts, so it is kept apart from the office's own types.
type (
	standingsJSON struct {
		Tournament tourney.EventID    `json:"tournament"`
		Name       string             `json:"name"`
		Final      bool               `json:"final"`
		AsOf       time.Time          `json:"as_of"`
		Tiebreaks  []tourney.Tiebreak `json:"tiebreaks"`
		Winners    []tourney.PlayerID `json:"winners"`
		Stages     []stageJSON        `json:"stages"`
	}
	stageJSON struct {
		Name      string             `json:"name"`
		Advance   int                `json:"advance"`
		Groups    []groupJSON        `json:"groups"`
		Format    tourney.Format     `json:"format,omitempty"`
		Rounds    int                `json:"rounds,omitempty"`
		Tiebreaks []tourney.Tiebreak `json:"tiebreaks,omitempty"`
	}
	groupJSON struct {
		Name      string      `json:"name"`
		Finished  bool        `json:"finished"`
		Rows      []rowJSON   `json:"rows"`
		Round     int         `json:"round,omitempty"`
		RoundEnds time.Time   `json:"round_ends,omitzero"`
		Matches   []matchJSON `json:"matches,omitempty"`
	}
	rowJSON struct {
		Place           int              `json:"place"`
		Player          tourney.PlayerID `json:"player"`
		Name            string           `json:"name"`
		Score           float64          `json:"score"`
		Played          int              `json:"played"`
		Remaining       int              `json:"remaining"`
		Wins            int              `json:"wins"`
		SonnebornBerger float64          `json:"sonneborn_berger"`
		Withdrawn       bool             `json:"withdrawn"`
		Defaults        int              `json:"defaults"`
		Prospect        tourney.Prospect `json:"prospect"`
		Buchholz        *float64         `json:"buchholz,omitempty"`
		Seed            int              `json:"seed,omitempty"`
		Rounds          []meetingJSON    `json:"rounds,omitempty"`
	}
)

func writeStandingsJSON(w io.Writer, s tourney.Standings) error {
	out := standingsJSON{
		Tournament: s.Event, Name: s.Name, Final: s.Final, AsOf: s.AsOf.UTC().Truncate(time.Second),
		Tiebreaks: append([]tourney.Tiebreak{}, s.Tiebreaks...), Winners: []tourney.PlayerID{}, Stages: []stageJSON{},
	}
	for _, seat := range s.Winners {
		out.Winners = append(out.Winners, seat.ID)
	}
	for _, stage := range s.Stages {
		groups := make([]groupJSON, len(stage.Groups))
		for i, group := range stage.Groups {
			groups[i] = groupJSONOf(group, table.HasBuchholz(s, stage))
		}
		out.Stages = append(out.Stages,
			stageJSON{stage.Name, stage.Advance, groups, stage.Format, stage.Rounds, stage.Tiebreaks})
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(out)
}

func groupJSONOf(group tourney.Group, buchholz bool) groupJSON {
	players, rows := table.IDsBySeed(group), make([]rowJSON, len(group.Rows))
	for i, r := range group.Rows {
		rows[i] = rowJSON{
			Place: r.Place, Player: r.Player.ID, Name: r.Player.Name,
			Score: r.Score, Played: r.Played, Remaining: r.Remaining,
			Wins: r.Wins, SonnebornBerger: r.SonnebornBerger,
			Withdrawn: r.Withdrawn, Defaults: r.Defaults, Prospect: r.Prospect,
			Seed: r.Seed, Rounds: meetingsJSON(r.Rounds, players),
		}
		if buchholz {
			rows[i].Buchholz = &r.Buchholz
		}
	}
	return groupJSON{
		Name: group.Name, Finished: group.Finished, Rows: rows, Round: group.Round,
		RoundEnds: group.RoundEnds.UTC().Truncate(time.Second), Matches: matchesJSON(group.Bracket, players),
	}
}
