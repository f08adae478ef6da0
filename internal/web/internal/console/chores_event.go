package console

import (
	"cmp"
	"slices"
	"time"

	"chesspost/internal/eventfile"
	"chesspost/tourney"
)

const (
	ofPlay    = "Play"
	ofPlayers = "Players"
	ofEvent   = "The event"
)

func in(phases ...tourney.Phase) func(subject) bool {
	return func(s subject) bool { return slices.Contains(phases, s.event.Phase) }
}

var (
	takesEntries = in(tourney.Entering, tourney.Running)
	awaitsDraw   = in(tourney.Entering, tourney.BetweenStages)
)

var eventChores = []chore{
	{
		name: "start", title: "Draw and start", group: ofPlay,
		suits: func(s subject) bool { return s.event.Phase == tourney.Entering && len(s.event.Entries) > 1 },
		about: "This draws the first stage, welcomes the players and asks for the first moves. It cannot be undone.",
		ask: func(f *form) tourney.Request {
			return tourney.StartEvent{Event: f.eventID(), Public: f.publicNumber()}
		},
	},
	{name: "advance", title: "Start the next stage", group: ofPlay, suits: in(tourney.BetweenStages), ask: advance},
	{
		name: "commit", title: "Announce the draw", group: ofPlay,
		suits: func(s subject) bool { return awaitsDraw(s) && s.event.Commitment == nil },
		about: "This is optional. It fixes the draw's secret now, and names a public number that nobody knows yet, " +
			"so that anyone can check the draw afterwards.",
		ask: func(f *form) tourney.Request {
			return tourney.CommitDraw{Event: f.eventID(), Source: f.lines(field{
				Name: "source", Label: "Where the number will come from", Required: true,
				Hint: "Such as: the main numbers of the Lotto draw of 9 January, in rising order, divided by spaces.",
			}, "")}
		},
	},
	{
		name: "import", title: "Start from games already played", group: ofPlay, suits: in(tourney.Entering),
		uploads: true, ask: importGames,
		about: "Every move is refereed, and any fault is listed with its row. " +
			"Pairs that the file lacks get new games. An import cannot be undone.",
	},
	{
		name: "announce", title: "Write to the players", group: ofPlay,
		ask: func(f *form) tourney.Request {
			r := f.announcement(tourney.Announce{Event: f.eventID()})
			r.Essential = f.tick(field{
				Name: "essential", Label: "It bears on their games",
				Hint: "It then also goes to those who have unsubscribed.",
			}, false)
			return r
		},
	},
	{
		name: "send-standings", title: "Mail the standings", group: ofPlay, plain: true,
		suits: in(tourney.Running, tourney.BetweenStages, tourney.Ended),
		ask:   func(f *form) tourney.Request { return tourney.SendStandings{Event: f.eventID()} },
	},
	{
		name: "pause", title: "Stop every clock", group: ofPlay,
		suits: func(s subject) bool { return s.event.Phase == tourney.Running && !s.event.Paused },
		ask:   func(f *form) tourney.Request { return tourney.PauseEvent{Event: f.eventID(), Reason: f.reason()} },
	},
	{
		name: "resume", title: "Start the clocks again", group: ofPlay,
		suits: func(s subject) bool { return s.event.Paused },
		ask: func(f *form) tourney.Request {
			return tourney.PauseEvent{Event: f.eventID(), Resume: true, Reason: f.reason()}
		},
	},
	{name: "enter-members", title: "Enter members", group: ofPlayers, suits: takesEntries, ask: enterMembers},
	{
		name: "enter", title: "Enter one player", group: ofPlayers, suits: takesEntries,
		ask: func(f *form) tourney.Request { return f.entries(f.entrant()) },
	},
	{
		name: "enter-list", title: "Enter a list", group: ofPlayers, suits: takesEntries, uploads: true,
		ask: func(f *form) tourney.Request { return f.entries(f.people()...) },
	},
	{name: "withdraw", title: "Withdraw a player", group: ofPlayers, suits: hasEntry(false), ask: withdraw},
	{
		name: "readmit", title: "Readmit a player", group: ofPlayers, suits: hasEntry(true),
		about: "Their results come back, and their other games go on with a full allowance.",
		ask: func(f *form) tourney.Request {
			player := f.player("Player", isWithdrawn(true))
			return tourney.Readmit{Event: f.eventID(), Player: player, Reason: f.reason()}
		},
	},
	{
		name: "substitute", title: "Substitute a player", group: ofPlayers, suits: in(tourney.Running),
		about: "A substitute takes over the games of a player who has not moved in this stage.",
		ask: func(f *form) tourney.Request {
			out, reason := f.player("Who goes out", func(tourney.Entry) bool { return true }), f.reason()
			f.section("Who comes in", true)
			return tourney.Substitute{Event: f.eventID(), Out: out, Reason: reason, In: f.entrant()}
		},
	},
	{
		name: "settings", title: "Change the settings", group: ofEvent, uploads: true,
		about: "What has already shaped games cannot change. The players of a running event are told of the rest.",
		ask:   func(f *form) tourney.Request { return tourney.AmendEvent{Settings: f.settings(f.event.Settings)} },
	},
	{name: "copy", title: "Make another like it", group: ofEvent, about: aboutNewEvent, uploads: true, ask: copyEvent},
	{
		name: "delete", title: "Delete the event", group: ofEvent, suits: in(tourney.Entering), plain: true,
		leadsTo: eventsPath, ask: func(f *form) tourney.Request { return tourney.DeleteEvent{Event: f.eventID()} },
	},
}

func (f *form) eventID() tourney.EventID { return f.event.Settings.ID }

func (f *form) publicNumber() string {
	if f.event.Commitment == nil {
		return ""
	}
	return f.text(field{
		Name: "public", Label: "The public number", Hint: f.event.Commitment.Source, Required: true,
	}, "")
}

func isWithdrawn(wanted bool) func(tourney.Entry) bool {
	return func(e tourney.Entry) bool { return e.Withdrawn == wanted }
}

func hasEntry(withdrawn bool) func(subject) bool {
	return func(s subject) bool { return slices.ContainsFunc(s.event.Entries, isWithdrawn(withdrawn)) }
}

// player asks for one of the event's entries.
func (f *form) player(label string, wanted func(tourney.Entry) bool) tourney.PlayerID {
	choices := []choice{{}}
	for _, entry := range f.event.Entries {
		if wanted(entry) {
			choices = append(choices, personChoice(entry.ID, entry.Name))
		}
	}
	return choose(f, field{Name: "player", Label: label, Required: true}, tourney.PlayerID(""), byLabel(choices)...)
}

// entries asks for the entrants' group, and enters them: late, if the event has begun.
func (f *form) entries(entrants ...tourney.Entrant) tourney.Request {
	late := f.event.Phase != tourney.Entering
	hint := "Only if you choose the groups yourself. Every player then needs one."
	if late {
		f.About = "The event has begun, so this is a late entry, to the stage being played."
		hint = "Empty is the smallest."
	}
	f.section("Choose the group", false)
	group := f.text(field{Name: "group", Label: "Group", Hint: hint}, "")
	for i := range entrants {
		entrants[i].Group = cmp.Or(entrants[i].Group, group)
	}
	r := tourney.AddEntrants{Event: f.eventID(), Entrants: entrants}
	if late {
		return tourney.EnterLate(r)
	}
	return r
}

// mostToTick is how many members a form lists.
const mostToTick = 500

func enterMembers(f *form) tourney.Request {
	members, err := f.visit.Office.Players()
	f.needs(err)
	var choices []choice
	for _, p := range members {
		if p.Email+p.Postal != "" && !slices.Contains(p.Events, f.eventID()) {
			choices = append(choices, personChoice(p.ID, p.Name))
		}
	}
	if choices == nil || len(choices) > mostToTick {
		f.Faults = []string{cmp.Or(onlyIf(choices == nil, "There is no other member to enter."),
			"There are too many members to list here.") + " Go back, and enter one player or a list."}
		return nil
	}
	var entrants []tourney.Entrant
	for _, id := range f.tickPlayers(field{Name: "members", Label: "Members", Required: true}, byLabel(choices)) {
		entrants = append(entrants, tourney.Entrant{ID: id})
	}
	return f.entries(entrants...)
}

func withdraw(f *form) tourney.Request {
	r := tourney.Withdraw{Event: f.eventID(), Player: f.player("Player", isWithdrawn(false))}
	if f.event.Phase != tourney.Entering {
		r.Rule = choose(f, field{Name: "rule", Label: "Their games"}, r.Rule, withdrawalRules("By the event's rule")...)
		r.Reason = f.reason()
	}
	return r
}

func advance(f *form) tourney.Request {
	standings, err := f.visit.Office.Standings(f.visit.Now, f.eventID())
	f.needs(err)
	// A place that is declined may go to anyone below, and leave others tied.
	reopened := f.values.Has("decline")
	var tied, hopeful []choice
	for _, stage := range standings.Stages[max(len(standings.Stages)-1, 0):] {
		for _, group := range stage.Groups {
			for _, row := range group.Rows {
				player := personChoice(row.Player.ID, row.Player.Name)
				player.Label += onlyIf(len(stage.Groups) > 1, ", group "+group.Name)
				if row.Withdrawn || row.Prospect == tourney.Out && !reopened {
					continue
				}
				hopeful = append(hopeful, player)
				if row.Prospect != tourney.Qualified {
					tied = append(tied, player)
				}
			}
		}
	}
	return tourney.AdvanceEvent{
		Event: f.eventID(), Public: f.publicNumber(),
		Choose: f.tickPlayers(field{
			Name: "choose", Label: "Who goes on from a tie",
			Hint: "Only where there is a tie across the qualifying line.",
		}, tied),
		Decline: f.tickPlayers(field{
			Name: "decline", Label: "Does anyone decline their place?", Hint: "It goes to the next in that group.",
		}, hopeful),
	}
}

func importGames(f *form) tourney.Request {
	source, readable := f.file("PGN, or a spreadsheet (XLSX or CSV).",
		"PGN, or rows under the headings white, black and result, and perhaps moves, start, stage, group and date.")
	r := tourney.ImportGames{Event: f.eventID(), Language: f.language("")}
	if !readable {
		return nil
	}
	file, err := eventfile.GamesOf(source.name, source.data, source.decoding, f.event.Settings)
	if err != nil {
		f.faultInFile(err)
		return nil
	}
	r.Games, f.Remarks = file.Games, file.Warnings
	return r
}

func copyEvent(f *form) tourney.Request {
	s := f.event.Settings
	s.ID, s.Name, s.EntriesClose, s.Ends, s.Stages = "", "", time.Time{}, time.Time{}, slices.Clone(s.Stages)
	for i := range s.Stages {
		s.Stages[i].Ends = time.Time{}
	}
	return f.newEvent(s)
}
