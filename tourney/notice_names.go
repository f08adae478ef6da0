package tourney

import (
	"slices"
	"strings"

	"chesspost/internal/msg"
)

// The office makes up some names, and stores them in English as if the director had given them.
// This file turns them back into messages, so that each player reads them in their own language.

// madeUp returns the message for a name that the office made up, unless the director has stored another name.
func madeUp(stored string, ours msg.Message) msg.Message {
	if stored == ours.String() {
		return ours
	}
	return msg.Verbatim(stored)
}

func friendlyName(id EventID) msg.Message {
	return msg.New("challenge.event_name", "Number", strings.TrimPrefix(string(id), friendlyPrefix))
}

func (e *event) title() msg.Message {
	if !e.Friendly {
		return msg.Verbatim(e.Settings.Name)
	}
	return madeUp(e.Settings.Name, friendlyName(e.id()))
}

func (p StagePlan) title() msg.Message { return madeUp(p.Name, msg.New("stage.unnamed")) }

// stageName leaves an unnamed stage as it is, since package reports knows it by that name and words it.
func (e *event) stageName(stored string, reader msg.Reader) string {
	if !e.Friendly {
		return stored
	}
	return reader.Text(madeUp(stored, msg.New("challenge.stage_name")))
}

func problemsName(id SolvingID) msg.Message { return msg.New("solving.default_name", "ID", id) }

func (c *circular) title() msg.Message { return madeUp(c.Title, problemsName(SolvingID(c.Ref.ID))) }

func standInName(id PlayerID) msg.Message {
	return msg.New("forget.stand_in", "Number", strings.TrimPrefix(string(id), standInPrefix))
}

func (s Seat) namedFor(reader msg.Reader) Seat {
	if strings.HasPrefix(string(s.Person), standInPrefix) {
		s.Name = reader.Text(madeUp(s.Name, standInName(s.Person)))
	}
	return s
}

// viewFor is view with a reader's names.
func (e *event) viewFor(reader msg.Reader) Event {
	view := e.view()
	view.Settings.Name, view.Stage = reader.Text(e.title()), e.stageName(view.Stage, reader)
	return view
}

// standingsFor copies what it renames, since one event's standings serve all its readers.
func (e *event) standingsFor(s Standings, reader msg.Reader) *Standings {
	s.Name, s.Stages, s.Winners = reader.Text(e.title()), slices.Clone(s.Stages), slices.Clone(s.Winners)
	for i, winner := range s.Winners {
		s.Winners[i] = winner.namedFor(reader)
	}
	for i := range s.Stages {
		stage := &s.Stages[i]
		stage.Name, stage.Groups = e.stageName(stage.Name, reader), slices.Clone(stage.Groups)
		for j := range stage.Groups {
			rows := slices.Clone(stage.Groups[j].Rows)
			for k := range rows {
				rows[k].Player = rows[k].Player.namedFor(reader)
			}
			stage.Groups[j].Rows = rows
		}
	}
	return &s
}
