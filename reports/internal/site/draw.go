package site

import (
	"slices"
	"strconv"

	"chesspost/internal/english"
	"chesspost/reports/internal/describe"
	"chesspost/reports/internal/table"
	"chesspost/tourney"
)

type commitment struct{ Hash, Source, At string }

type drawRecord struct {
	Stage, File, Method, Secret, Public string
	Commitment                          *commitment
	Groups                              []drawnGroup
	Caveats                             []string
	// Made is false if nothing was drawn.
	Made bool
}

type drawnGroup struct{ Name, Players string }

func drawFile(d tourney.Draw) string { return "draw-" + strconv.Itoa(d.Stage) + ".json" }

func commitmentOf(c *tourney.Commitment) *commitment {
	if c == nil {
		return nil
	}
	return &commitment{c.Hash, describe.Line(c.Source), describe.Moment(c.At.UTC())}
}

func drawRecords(e tourney.Event) []drawRecord {
	nameOf := map[tourney.PlayerID]string{}
	for _, entry := range e.Entries {
		nameOf[entry.ID] = entry.Name
	}
	records := make([]drawRecord, len(e.Draws))
	for i, d := range e.Draws {
		records[i] = drawRecord{
			Stage: describe.Line(d.StageName), File: drawFile(d), Method: d.Method,
			Secret: d.Secret, Public: d.Public, Commitment: commitmentOf(d.Commitment),
			Caveats: d.Caveats(), Made: !slices.Contains(d.Chosen, tourney.ChosenColours),
		}
		for _, group := range d.Groups {
			names := make([]string, len(group.Players))
			for j, id := range group.Players {
				names[j] = table.Name(tourney.Seat{ID: id, Name: nameOf[id]})
			}
			records[i].Groups = append(records[i].Groups, drawnGroup{group.Name, english.And(names)})
		}
	}
	return records
}
