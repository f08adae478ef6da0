package tourney

import (
	"fmt"
	"slices"
	"strings"

	"chesspost/internal/msg"
	"chesspost/rules"
)

// ImportGames starts an event from games that were played, or begun, elsewhere. Every move is refereed. If
// any game has a fault, the refusal lists them all, a line each. Pairs that the games lack get new ones.
// Each player of an event that goes on is told that it continues here. One that is over sends nothing.
type ImportGames struct {
	Event EventID
	Games []ImportedGame
	// Language gives the piece letters of the moves.
	Language rules.Language
}

// ImportedGame is a row of a spreadsheet, or a game of a PGN file.
type ImportedGame struct {
	// Place says where it stands in its file, such as "row 7".
	Place string
	// Players are by colour, each an id, a name or an address. With only one, it just puts them in a group.
	Players [2]string
	// IDs, if given, settle whom Players means when that is in doubt.
	IDs [2]PlayerID
	// Withdrew is set for each side whose player withdrew in this stage.
	Withdrew [2]bool
	// Result is empty or unfinished for a game in play, and for a Void one.
	Result rules.Result
	Void   bool
	// Reason, if known, is how it ended, such as [ByDefault].
	Reason string
	// Record holds the moves, and any tags that say how to read them or where they begin.
	Record rules.Record
	// Start is a back rank, a Chess960 number or a FEN, in place of such tags.
	Start string
	// UsualStart is set if, as in PGN, moves with no start given begin from the variant's usual one.
	UsualStart     bool
	Stage, Group   string
	Started, Ended Date
	// Round is from 1 in a Swiss, where one player alone has had the bye, unless the result is a loss.
	Round int
	// Faults are what could not be read, to be listed with the rest.
	Faults []string
}

const mostImportedGames = 50_000

// importing is an import while it is checked.
type importing struct {
	*eventTx
	event  *event
	rows   []*importRow
	stages []*importStage
	// faults are those of no one row.
	faults []msg.Message
}

// importRow is an ImportedGame as the office understands it.
type importRow struct {
	ImportedGame
	faults  []msg.Message
	entries [2]*Entry
	stage   *importStage
	// start is nil if the file does not give it.
	start *DrawnStart
	turns []Turn
	end   *ending
}

func (r *importRow) fault(id msg.ID, facts ...any) {
	r.faults = append(r.faults, msg.New(id, facts...))
}

// isGame is false for a row that names one player only.
func (r *importRow) isGame() bool {
	return r.Players[rules.White] != "" && r.Players[rules.Black] != ""
}

func (r ImportGames) apply(t *officeTx) error {
	e := t.event(r.Event)
	switch {
	case e.Phase != Entering:
		return refused("import.started", "Event", e.id())
	case len(r.Games) > mostImportedGames:
		return refused("import.too_many", "Most", mostImportedGames)
	}
	im := &importing{eventTx: &t.eventTx, event: e}
	for _, g := range r.Games {
		row := &importRow{ImportedGame: g}
		for _, fault := range g.Faults {
			row.faults = append(row.faults, msg.Verbatim(fault))
		}
		im.rows = append(im.rows, row)
	}
	if !slices.ContainsFunc(im.rows, func(row *importRow) bool { return row.isGame() || row.faults != nil }) {
		return refused("import.empty")
	}
	if err := im.findStages(); err != nil {
		return err
	}
	roll := t.newRoll(e)
	for _, row := range im.rows {
		roll.dropBye(row)
		roll.findPlayers(row)
		im.checkDates(row)
		im.referee(row, r.Language)
	}
	for _, stage := range im.stages {
		im.findGroups(stage)
	}
	if err := im.refusal(); err != nil {
		return err
	}
	im.store()
	return nil
}

// refusal lists every fault in the order of the file, or is nil.
func (im *importing) refusal() error {
	var lines []string
	for _, row := range im.rows {
		for _, fault := range row.faults {
			lines = append(lines, fmt.Sprintf("%s: %s", row.Place, im.director().Text(fault)))
		}
	}
	if lines = append(lines, im.director().Paragraphs(im.faults...)...); len(lines) == 0 {
		return nil
	}
	heading := im.director().Say("import.refused", "Count", len(lines))
	return refusal{msg.Verbatim(heading + "\n" + strings.Join(lines, "\n"))}
}

func (im *importing) checkDates(row *importRow) {
	for _, date := range []Date{row.Started, row.Ended} {
		if at, err := date.Start(im.options.Zone); date != "" && (err != nil || at.After(im.now.Add(day))) {
			row.fault("import.future", "Date", date)
			return
		}
	}
	if row.Ended != "" && row.Ended < row.Started {
		row.fault("import.backwards", "Started", row.Started, "Ended", row.Ended)
	}
}
