package eventfile

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"chesspost/internal/textfile"
	"chesspost/rules"
	"chesspost/tourney"
)

// gamesSizeLimit leaves room for the games in one call to the daemon.
const gamesSizeLimit = 24 << 20

// Games are the games of a file. What could not be read of one is among its Faults, for the office to list.
type Games struct {
	Games []tourney.ImportedGame
	// Warnings say what was passed over, and what is doubtful in how the file was read.
	Warnings []string

	variant *rules.Variant
	stages  stageNames
	// inRounds is set if the event has a stage whose games need their rounds.
	inRounds bool
}

var pgnTag = regexp.MustCompile(`(?m)^\s*\[\s*(White|Black|Event) +"`)

// ReadGames reads a PGN, CSV or XLSX file of an event's games, whatever its name ends in.
func ReadGames(path string, decoding textfile.Options, event tourney.Settings) (*Games, error) {
	data, err := textfile.ReadBytes(path, gamesSizeLimit)
	if err != nil {
		return nil, err
	}
	return GamesOf(path, data, decoding, event)
}

// GamesOf is [ReadGames] for what has been uploaded or pasted.
func GamesOf(name string, data []byte, decoding textfile.Options, event tourney.Settings) (*Games, error) {
	variant, err := event.Rules()
	if err = cmp.Or(err, textfile.CheckSize(name, data, gamesSizeLimit)); err != nil {
		return nil, err
	}
	file := Games{variant: variant, stages: stageNamesOf(event)}
	file.inRounds = slices.ContainsFunc(event.Stages, func(p tourney.StagePlan) bool { return p.Format != "" })
	isWorkbook, err := sniffWorkbook(data)
	if isWorkbook {
		err = file.addWorkbook(data)
	} else if err == nil {
		var text textfile.Text
		if text, err = textfile.Decode(name, data, decoding); err != nil {
			return nil, err
		}
		if text.Warning != "" {
			file.Warnings = append(file.Warnings, text.Warning)
		}
		err = file.addText(text.Content)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &file, nil
}

func (f *Games) addText(text string) error {
	text = markedLine.ReplaceAllString(text, "")
	if !pgnTag.MatchString(text) {
		return f.addDelimited(text)
	}
	records, err := rules.ReadPGN(text)
	for i, record := range records {
		f.Games = append(f.Games, f.gameOfRecord(i+1, record))
	}
	ofAnotherEvent := func(r rules.Record) bool { return r.Tag("Event") != records[0].Tag("Event") }
	if at := slices.IndexFunc(records, ofAnotherEvent); at > 0 {
		f.Warnings = append(f.Warnings, fmt.Sprintf("The games have different Event tags, and all are imported: "+
			"game 1 has %.80q and game %d %.80q.", records[0].Tag("Event"), at+1, records[at].Tag("Event")))
	}
	return err
}

// terminations are PGN's own words for the reasons that matter to a table.
var terminations = map[string]string{
	"time forfeit": tourney.ByTime, "adjudication": tourney.ByRuling, "abandoned": tourney.ByDefault,
}

// readTags are those that gameOfRecord uses up, or that say nothing of the moves.
var readTags = strings.Fields("Event Site Date Round White Black Result Stage Section GameId EndDate " +
	"Termination Reason WhiteId BlackId WhiteWithdrew BlackWithdrew")

func (f *Games) gameOfRecord(number int, record rules.Record) tourney.ImportedGame {
	tag := func(names ...string) (value string) {
		for _, name := range names {
			if value = record.Tag(name); strings.Trim(value, "?.-") != "" {
				return value
			}
		}
		return ""
	}
	g := game{ImportedGame: tourney.ImportedGame{
		Place: fmt.Sprintf("game %d (line %d)", number, record.Line()), Record: record, UsualStart: true,
		Round:    roundNumber(tag("Round")),
		IDs:      [2]tourney.PlayerID{tourney.PlayerID(tag("WhiteId")), tourney.PlayerID(tag("BlackId"))},
		Withdrew: [2]bool{tag("WhiteWithdrew") == "1", tag("BlackWithdrew") == "1"},
	}}
	g.setSection(f.stages.sectionOf(tag("Stage"), tag("Section", "Group"), gameSection{}))
	g.setPlayers(tag("White"), tag("Black"))
	if g.Players[0] == "" || g.Players[1] == "" {
		g.faultf("it needs a White and a Black tag, with the players' names")
	}
	if start, err := record.Start(f.variant); err != nil {
		g.faultf("%v", err)
		g.Record = rules.Record{}
	} else if g.IDs[0] != "" && tag("FEN")+tag("Reason") == "" {
		// In our own files the usual start is meant, even in a game that has no moves to show it.
		g.Record.Tags = append(slices.Clip(record.Tags), rules.Tag{Name: "FEN", Value: start.FEN()})
	}
	g.Record.Tags = slices.DeleteFunc(slices.Clone(g.Record.Tags), func(t rules.Tag) bool {
		return slices.Contains(readTags, t.Name)
	})
	g.setResult(tag("Result"))
	termination := strings.ToLower(tag("Termination"))
	if strings.HasSuffix(termination, " on time") { // as chess.com has it
		termination = "time forfeit"
	}
	g.Reason = cmp.Or(tag("Reason"), g.Reason, terminations[termination])
	g.Void = g.Void || g.Result == "" && (termination == "abandoned" || tag("Reason") != "")
	g.Started, g.Ended = g.date(dates{}, tag("Date", "UTCDate")), g.date(dates{}, tag("EndDate"))
	return g.ImportedGame
}

// game is one that is being read.
type game struct{ tourney.ImportedGame }

func (g *game) faultf(format string, args ...any) {
	g.Faults = append(g.Faults, fmt.Sprintf(format, args...)+".")
}

func (g *game) setSection(in gameSection) { g.Stage, g.Group = in.stage, in.group }

func (g *game) date(style dates, text string) tourney.Date {
	date, err := style.read(text)
	if err != nil {
		g.faultf("%v", err)
	}
	return date
}

var errNoGameHeadings = errors.New(`this is not PGN, and no row has the headings "white", "black" and "result"; ` +
	`put them above those columns`)
