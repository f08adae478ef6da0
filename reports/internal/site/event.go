package site

import (
	"encoding/json"
	"fmt"
	"html/template"
	"slices"

	"chesspost/internal/msg"
	"chesspost/reports/internal/caption"
	"chesspost/reports/internal/describe"
	"chesspost/reports/internal/pgn"
	"chesspost/reports/internal/sheet"
	"chesspost/reports/internal/table"
	"chesspost/rules"
	"chesspost/tourney"
)

// event is a publication, with what its many pages would otherwise each work out.
type event struct {
	tourney.Publication
	groups caption.Groups
}

func (e *event) path(file string) string { return eventPath(e.Event.Settings.ID, file) }

func inPGN(g tourney.Game) bool { return !g.Hidden && g.Status == tourney.Finished }

type eventPage struct {
	frame
	Kind, State, Status, Winners string
	Entrants                     []link
	Tables                       []crosstable
	Latest                       []gameLine
	Games                        int
	HasPGN                       bool
	Conditions, Notes, Rules     []string
	Charts                       []figure
	StartRules                   string
	Starts                       []section[figure]
	Commitment                   *commitment
	Draws                        []drawRecord
	Method                       *drawMethod
}

type figure struct {
	Title string
	Board template.HTML
	Wide  bool
}

type gamesPage struct {
	frame
	Event  link
	Groups []section[gameLine]
}

func (b *builder) writeEvent(e *event) error {
	settings, path := e.Event.Settings, e.path("index.html")
	p := eventPage{
		frame: b.frame(eventLink("", settings).Text, path),
		Kind:  caption.Kind(settings), State: stateOf(e.Event),
		Status: table.Status(e.Standings), Winners: table.Winners(e.Standings),
		Games: len(e.Games), HasPGN: slices.ContainsFunc(e.Games, inPGN),
		Conditions: describe.Conditions(e.Event, msg.English), Notes: describe.Lines(e.Event.Settings.Notes),
		Commitment: commitmentOf(e.Event.Commitment), Draws: drawRecords(e.Event), Method: methodOf(e.Event),
	}
	for _, stage := range slices.Backward(e.Standings.Stages) {
		for _, t := range table.OfStage(e.Standings, stage) {
			p.Tables = append(p.Tables, crosstableOf(p.Top, t))
		}
	}
	for _, entry := range e.Event.Entries {
		if !entry.Withdrawn {
			p.Entrants = append(p.Entrants, playerLink(p.Top, entry.Seat))
		}
	}
	ended := slices.DeleteFunc(caption.Ended(e.Games), caption.Unplayed)
	for _, g := range ended[:min(len(ended), latestResults)] {
		p.Latest = append(p.Latest, lineOf(p.Top, g, e.groups.Of(g)))
	}
	if err := p.addRules(e.Event, e.Games); err != nil {
		return fmt.Errorf("event %s: %w", settings.ID, err)
	}
	if err := b.writePage(path, "event.html", p); err != nil || len(e.Games) == 0 {
		return err
	}
	return b.writeGameList(e)
}

func (p *eventPage) addRules(e tourney.Event, games []tourney.Game) error {
	v, err := e.Settings.Rules()
	if err != nil {
		return err
	}
	start, err := v.Start(e.Settings.Start)
	if err != nil {
		return err
	}
	startRules, chosen, err := describe.Start(e, games)
	if err != nil {
		return err
	}
	p.Rules, p.StartRules = v.Rules(), startRules.String()
	var diagrams []rules.Diagram
	for _, chart := range v.Charts() {
		p.Charts, diagrams = append(p.Charts, chartOfMove(chart)), append(diagrams, chart.Board)
	}
	add := func(title string, positions []caption.Position) {
		list := section[figure]{Title: title}
		for _, position := range positions {
			list.Items = append(list.Items, figureOf(position.Title, position.Diagram))
			diagrams = append(diagrams, position.Diagram)
		}
		p.Starts = append(p.Starts, list)
	}
	if !start.Drawn() && !chosen {
		position, err := v.Position(start.Nth(0))
		if err != nil {
			return err
		}
		add("", []caption.Position{{Title: "Every game begins here", Diagram: position.Diagram()}})
	}
	for _, draw := range slices.Backward(e.Draws) {
		positions, err := caption.Shared(draw)
		if err != nil {
			return err
		}
		if start.Drawn() && made(draw) || (start.Drawn() || chosen) && len(positions) > 0 {
			add(describe.Line(draw.StageName), positions)
		}
	}
	p.Symbols = symbolsOf(diagrams)
	return nil
}

func (b *builder) writeGameList(e *event) error {
	path := e.path("games.html")
	p := gamesPage{Event: eventLink(up(path), e.Event.Settings)}
	p.frame = b.frame("Games of "+p.Event.Text, path)
	places := map[string]int{}
	for _, g := range e.Games {
		title := e.groups.Of(g)
		if _, seen := places[title]; !seen {
			places[title], p.Groups = len(p.Groups), append(p.Groups, section[gameLine]{Title: title})
		}
		list := &p.Groups[places[title]]
		list.Items = append(list.Items, lineOf(p.Top, g, caption.Start(g)))
	}
	return b.writePage(path, "games.html", p)
}

func (b *builder) writeDownloads(e *event) error {
	files := map[string][]byte{"standings.csv": sheet.Standings(e.Standings), "results.csv": sheet.Results(e.Games)}
	for _, draw := range e.Event.Draws {
		record, err := json.MarshalIndent(draw, "", "  ")
		if err != nil {
			return err
		}
		files[drawFile(draw)] = append(record, '\n')
	}
	for _, g := range e.Games {
		if inPGN(g) {
			text, err := pgn.Game(g, b.Club)
			if err != nil {
				return err
			}
			files["games.pgn"] = append(files["games.pgn"], text...)
		}
	}
	for name, content := range files {
		if err := b.out.Write(e.path(name), content); err != nil {
			return err
		}
	}
	return nil
}
