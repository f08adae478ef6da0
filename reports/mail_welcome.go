package reports

import (
	"slices"

	"chesspost/internal/msg"
	"chesspost/reports/internal/board"
	"chesspost/reports/internal/body"
	"chesspost/reports/internal/describe"
	"chesspost/rules"
	"chesspost/tourney"
)

func (d *draft) welcome() {
	settings := d.n.Event.Settings
	d.opening()
	d.noticeText()
	d.languages()
	opponents, cycles := d.groupSize()
	switch {
	case opponents == 0:
	case d.n.Event.Friendly, d.stage().Format != "":
		d.tell(body.Heading, "match.games")
		d.listGames(d.n.Games, d.howItStands)
	default:
		settings = withCycles(settings, d.n.Games[0].Stage, cycles)
		d.tell(body.Heading, "mail.welcome.opponents")
		d.tell(body.Paragraph, "mail.welcome.how_often", "Count", opponents, "Often", describe.HowOften(cycles))
		d.listGames(d.n.Games, d.howItStands)
	}
	if anyFinished(d.n.Games) || d.stage().Format == tourney.Knockout {
		d.crosstable()
	}
	if d.paper { // these are done by mail
		settings.UndoWithin, settings.Conditionals = 0, false
	}
	d.tell(body.Heading, "mail.welcome.conditions")
	event := *d.n.Event
	event.Settings = settings
	if opponents == 1 && slices.Equal(event.Groups, []int{1}) {
		event.Entries = []tourney.Entry{{Seat: d.n.Games[0].White}, {Seat: d.n.Games[0].Black}} // it is a match
	}
	d.Add(body.List, describe.Conditions(event, d.reader)...)
	if settings.Notes != "" {
		d.tell(body.Heading, "mail.welcome.notes")
		d.AddWords(settings.Notes)
	}
	if variant, err := settings.Rules(); err == nil {
		d.tell(body.Heading, "mail.welcome.rules", "Variant", variant.NameText())
		d.Add(body.List, d.spelt(variant.RulesText()...)...)
		d.charts(variant)
		if start, _, err := describe.Start(event, d.n.Games); err == nil {
			d.tell(body.Heading, "mail.welcome.start")
			d.Add(body.Paragraph, d.spelt(rules.Text(start))...)
		}
		d.startPositions()
		d.notation(variant)
	}
	d.howToPlay()
}

func (d *draft) opening() {
	if d.n.Event.Friendly && len(d.n.Games) > 0 {
		g := d.n.Games[0]
		d.setTitle("match.title")
		d.tell(body.Paragraph, "match.opening", "Opponent", nameOf(g.Seat(d.sideIn(g).Other())))
		return
	}
	d.setTitle("mail.welcome.title")
	d.tell(body.Paragraph, "mail.welcome.opening", "Event", d.eventName(), "Group", d.ownGroup(), "OnPaper", d.paper)
}

func anyFinished(games []tourney.Game) bool {
	return slices.ContainsFunc(games, func(g tourney.Game) bool { return g.Status == tourney.Finished })
}

// howItStands says where a game begins, or how far it has come if it was begun elsewhere.
func (d *draft) howItStands(g tourney.Game) string {
	switch {
	case g.Status != tourney.Playing:
		return d.say("mail.welcome.ended", "Void", g.Status == tourney.Cancelled, "Result", describe.Result(g.Result))
	case len(g.Turns) > 0:
		return d.say("mail.welcome.under_way", "Count", len(g.Turns), "Yours", d.waitsForRecipient(g))
	case unusualRank(g) != "":
		return d.say("mail.welcome.back_rank", "Rank", d.spell(unusualRank(g)))
	}
	return ""
}

// stage is the one that a welcome is to, with the recipient's group alone.
func (d *draft) stage() tourney.Stage {
	if d.n.Standings == nil || len(d.n.Standings.Stages) == 0 {
		return tourney.Stage{}
	}
	return d.n.Standings.Stages[0]
}

// ownGroup names the recipient's group, with its stage if the event has several.
func (d *draft) ownGroup() string {
	if stage := d.stage(); stage.Format != "" { // they may have a bye, and so no game that tells
		if !slices.ContainsFunc(d.n.Event.Groups, func(groups int) bool { return groups > 1 }) {
			return describe.Shorten(stage.Name, longestEventName)
		}
		return d.say("mail.welcome.group",
			"Stage", describe.Shorten(stage.Name, longestEventName), "Group", stage.Groups[0].Name)
	}
	if len(d.n.Games) == 0 || d.n.Games[0].Group == "" {
		return ""
	}
	g := d.n.Games[0]
	if len(d.n.Event.Settings.Stages) < 2 {
		g.Stage = ""
	} else if groups := d.n.Event.Groups; len(groups) > 0 && groups[len(groups)-1] == 1 {
		return describe.Shorten(g.Stage, longestEventName)
	}
	return d.say("mail.welcome.group", "Stage", describe.Shorten(g.Stage, longestEventName), "Group", g.Group)
}

// groupSize counts the recipient's opponents, and the games against each.
func (d *draft) groupSize() (opponents, cycles int) {
	games := map[tourney.Seat]int{}
	for _, g := range d.n.Games {
		opponent := g.Seat(d.sideIn(g).Other())
		games[opponent]++
		cycles = max(cycles, games[opponent])
	}
	return len(games), cycles
}

// withCycles settles how often players meet in one stage, which the settings may leave to the size of the group.
func withCycles(s tourney.Settings, stage string, cycles int) tourney.Settings {
	if len(s.Stages) == 0 {
		s.Cycles = cycles
	}
	s.Stages = slices.Clone(s.Stages)
	for i := range s.Stages {
		if s.Stages[i].Name == stage {
			s.Stages[i].Cycles = cycles
		}
	}
	return s
}

// charts shows how each unfamiliar man moves.
func (d *draft) charts(variant *rules.Variant) {
	for i, chart := range variant.Charts() {
		if i == 0 {
			d.tell(body.Heading, "mail.welcome.men")
		}
		caption, view := d.say("mail.diagram.chart", "Man", chart.Man.Text()), d.view(board.ViewOf(chart))
		if d.n.To.BoardInWords {
			d.Add(body.Paragraph, caption)
			d.Add(body.Moves, view.InWords(chart.Board)...)
		} else {
			d.AddDiagram(chart.Board, view, caption)
		}
	}
}

// mostStartPositions keeps the welcome to a size that mail programs show whole.
const mostStartPositions = 8

// startPositions shows each position from which the recipient's games begin.
func (d *draft) startPositions() {
	var starts []rules.Diagram
	games := map[rules.Diagram][]string{}
	for _, g := range d.n.Games {
		if position, err := g.Position(0); err == nil && g.Status == tourney.Playing {
			start := position.Diagram()
			if games[start] == nil {
				starts = append(starts, start)
			}
			games[start] = append(games[start], g.ID.String())
		}
	}
	for _, start := range starts[:min(len(starts), mostStartPositions)] {
		caption := msg.New("mail.diagram.start_of", "Count", len(games[start]), "Games", games[start])
		if len(games[start]) == len(d.n.Games) && len(d.n.Games) > 1 {
			caption = msg.New("mail.diagram.start_of_all")
		}
		d.diagram(start, rules.Turn{}, caption)
	}
	if len(starts) > mostStartPositions {
		d.tell(body.Paragraph, "mail.welcome.more_starts")
	}
}

// notation says how to write moves. An example may be legal somewhere, so those that give one are set apart as moves.
func (d *draft) notation(variant *rules.Variant) {
	var advice, examples []string
	for _, item := range d.spelt(variant.NotationText()...) {
		if body.HoldsMove(item) && !d.paper {
			examples = append(examples, item)
		} else {
			advice = append(advice, item)
		}
	}
	d.tell(body.Heading, "mail.welcome.notation")
	d.Add(body.List, append(advice, d.ownLetters())...)
	for _, example := range examples {
		d.Add(body.Moves, example)
	}
}
