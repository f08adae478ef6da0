package site

import (
	"cmp"
	"slices"
	"strconv"

	"chesspost/internal/english"
	"chesspost/internal/msg"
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

type drawnGroup struct{ Name, Players, Rounds string }

// drawMethod says which parts of the method an event's draws need.
type drawMethod struct{ AllPlayAll, Swiss, Knockout, Chosen bool }

func made(d tourney.Draw) bool { return !slices.Contains(d.Chosen, tourney.ChosenColours) }

// methodOf is nil if there is no draw. It covers one that is announced, so that the method is known beforehand.
func methodOf(e tourney.Event) *drawMethod {
	var m drawMethod
	add := func(format tourney.Format, chosen bool) {
		swiss, knockout := format == tourney.Swiss, format == tourney.Knockout
		m.AllPlayAll, m.Chosen = m.AllPlayAll || !swiss && !knockout, m.Chosen || chosen
		m.Swiss, m.Knockout = m.Swiss || swiss, m.Knockout || knockout
	}
	for _, d := range e.Draws {
		if made(d) {
			add(d.Format, len(d.Chosen) > 0)
		}
	}
	if next := len(e.Draws); e.Commitment != nil && next < len(e.Settings.Stages) {
		add(e.Settings.Stages[next].Format, true)
	} else if e.Commitment != nil {
		add("", true)
	}
	if m == (drawMethod{}) {
		return nil
	}
	return &m
}

func drawFile(d tourney.Draw) string { return "draw-" + strconv.Itoa(d.Stage) + ".json" }

func commitmentOf(c *tourney.Commitment) *commitment {
	if c == nil {
		return nil
	}
	return &commitment{c.Hash, describe.Line(c.Source), msg.English.Moment(c.At)}
}

func drawRecords(e tourney.Event) []drawRecord {
	seats := map[tourney.PlayerID]tourney.Seat{}
	for _, entry := range e.Entries {
		seats[entry.ID] = entry.Seat
	}
	records := make([]drawRecord, len(e.Draws))
	for i, d := range e.Draws {
		records[i] = drawRecord{
			Stage: describe.Line(d.StageName), File: drawFile(d), Method: d.Method,
			Secret: d.Secret, Public: d.Public, Commitment: commitmentOf(d.Commitment),
			Caveats: d.Caveats(), Made: made(d),
		}
		for _, group := range d.Groups {
			names := make([]string, len(group.Players))
			for j, id := range group.Players {
				names[j] = table.Name(cmp.Or(seats[id], tourney.Seat{ID: id}))
			}
			drawn := drawnGroup{Name: "Group " + group.Name, Players: english.And(names)}
			if d.Format != "" && len(d.Groups) == 1 {
				drawn.Name = "In order of seed"
			} else if d.Format != "" {
				drawn.Name += ", in order of seed"
			}
			if len(group.Rounds) > 0 {
				drawn.Rounds = english.Count(len(group.Rounds), "more round")
			}
			records[i].Groups = append(records[i].Groups, drawn)
		}
	}
	return records
}
