package eventfile

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"chesspost/rules"
)

// gameColumn is a kind of column in a sheet of games. Its value is the usual heading.
type gameColumn string

// gameHeadings are headings as fold writes them.
var gameHeadings = map[gameColumn]string{
	"white":  "white whiteplayer whitename red weiß weiss blancs blancas bianco wit",
	"black":  "black blackplayer blackname schwarz noirs negras nero zwart",
	"result": "result results res outcome ergebnis resultat resultado risultato uitslag",
	"moves":  "moves movessofar movetext gamescore pgn notation zuge coups jugadas mosse zetten",
	"start":  "start startposition startingposition position backrank fen array setup",
	"stage":  "stage phase",
	"group":  "group section pool gruppe groupe grupo girone groep",
	"date":   "date started startdate begun datum fecha data",
	"ended":  "ended enddate finished",
	// What these hold depends on the sheet: see settleColumns.
	"round": "round rd rnd runde ronde ronda turno",
	"score": "score",
}

// gameSheet is a sheet whose headings have been found.
type gameSheet struct {
	// name is set if a workbook has several.
	name     string
	headings row
	// above and rows are those above and below the headings.
	above, rows []row
	columns     map[gameColumn]int
	separator   rune // 0 in a workbook
}

// findGames looks for the headings below any title lines. It returns nil if there are none.
func findGames(rows []row) (*gameSheet, error) {
	kinds := map[string]gameColumn{}
	for kind, words := range gameHeadings {
		for word := range strings.FieldsSeq(words) {
			kinds[word] = kind
		}
	}
	for i, candidate := range rows[:min(len(rows), titleLimit)] {
		s := &gameSheet{headings: candidate, above: rows[:i], rows: rows[i+1:], columns: map[gameColumn]int{}}
		var twice error
		for at, heading := range candidate.cells[:min(len(candidate.cells), headingColumnLimit)] {
			kind := kinds[fold(heading[:min(len(heading), headingSizeLimit)])]
			switch earlier, taken := s.columns[kind]; {
			case taken:
				twice = fmt.Errorf("%s: columns %d and %d could both be %q; rename the one that is not to be read",
					candidate.place, earlier+1, at+1, kind)
			case kind != "":
				s.columns[kind] = at
			}
		}
		if s.has("white") && s.has("black") && (s.has("result") || s.has("score")) {
			return s, twice
		}
	}
	return nil, nil // another separator or sheet may have them
}

func (s *gameSheet) has(kind gameColumn) bool {
	_, has := s.columns[kind]
	return has
}

func (s *gameSheet) cell(r row, kind gameColumn) string {
	if at := s.columns[kind]; s.has(kind) && at < len(r.cells) {
		// An apostrophe keeps a spreadsheet from taking 1-0 for a date.
		return strings.TrimPrefix(strings.TrimSpace(r.cells[at]), "'")
	}
	return ""
}

func (f *Games) addDelimited(text string) error {
	for _, separator := range separators {
		rows, err := split(text, separator)
		if err != nil {
			return err
		}
		if s, err := findGames(rows); err != nil {
			return err
		} else if s != nil {
			s.separator = separator
			f.addSheet(s, dates{})
			return nil
		}
	}
	return errNoGameHeadings
}

// addWorkbook reads every sheet that is shown and has the headings, since each group may have its own.
func (f *Games) addWorkbook(data []byte) error {
	book, sheets, err := openWorkbook(data)
	if err != nil {
		return err
	}
	var found []*gameSheet
	for _, sheet := range sheets {
		reader, err := book.readRows(sheet)
		var s *gameSheet
		if err == nil {
			s, err = findGames(reader.rows)
		}
		switch {
		case err != nil:
			return fmt.Errorf("sheet %.80q: %w", sheet.name, err)
		case s != nil && !sheet.hidden:
			s.name, found = sheet.name, append(found, s)
		case len(reader.rows) > 0:
			why := `it lacks the headings "white", "black" and "result"`
			if sheet.hidden {
				why = "it is hidden"
			}
			f.Warnings = append(f.Warnings, fmt.Sprintf("The sheet %.80q was passed over: %s.", sheet.name, why))
		}
	}
	if found == nil {
		return errNoGameHeadings
	}
	for _, s := range found {
		if len(found) == 1 {
			s.name = ""
		}
		f.addSheet(s, dates{from1904: book.from1904})
	}
	return nil
}

// settleColumns takes "score" for the result or the moves, and "round" for the stage, if that is what they hold.
func (s *gameSheet) settleColumns(stages stageNames, inRounds bool) {
	holds := func(kind gameColumn, test func(string) bool) bool {
		return slices.ContainsFunc(s.rows, func(r row) bool { return test(s.cell(r, kind)) })
	}
	rename := func(from, to gameColumn, fits bool) {
		if s.has(from) && !s.has(to) && fits {
			s.columns[to] = s.columns[from]
			delete(s.columns, from)
		}
	}
	rename("score", "result", true)
	rename("score", "moves", holds("score", square.MatchString))
	rename("round", "stage", holds("round", func(label string) bool { return stages.read(label).stage != "" }))
	delete(s.columns, "score")
	if !inRounds {
		delete(s.columns, "round")
	}
}

var square = regexp.MustCompile(`[a-l]\d`)

func (s *gameSheet) unread() (headings []string) {
	read := slices.Collect(maps.Values(s.columns))
	for at, heading := range s.headings.cells[:min(len(s.headings.cells), headingColumnLimit)] {
		if oneLine(heading) != "" && !slices.Contains(read, at) {
			headings = append(headings, fmt.Sprintf("%.40q", oneLine(heading)))
		}
	}
	return headings
}

func (f *Games) addSheet(s *gameSheet, style dates) {
	s.settleColumns(f.stages, f.inRounds)
	if unread := s.unread(); unread != nil {
		warning := "These columns were passed over: " + strings.Join(unread, ", ") + "."
		if !slices.Contains(f.Warnings, warning) {
			f.Warnings = append(f.Warnings, warning)
		}
	}
	s.fillDown("stage")
	s.fillDown("group")
	s.fillDown("round")
	for _, r := range s.rows {
		style.learn(s.cell(r, "date"))
		style.learn(s.cell(r, "ended"))
	}
	var heading gameSection
	round := roundIn(s.name)
	if f.stages.isHeading(s.name) || !s.has("group") && !s.has("stage") && (round == 0 || !f.inRounds) {
		heading = f.stages.read(s.name)
	}
	for _, r := range slices.Concat(s.above, s.rows) {
		text, white := oneLine(strings.Join(r.cells, " ")), s.cell(r, "white")
		alone := r.fault == "" && slices.ContainsFunc(r.cells, func(cell string) bool { return oneLine(cell) == text })
		isNote := s.cell(r, "black")+s.cell(r, "result")+s.cell(r, "moves") == "" &&
			(white == "" || footer.MatchString(white))
		switch {
		case alone && f.inRounds && roundIn(text) > 0:
			round = roundIn(text)
		case alone && f.stages.isHeading(text):
			next := f.stages.read(text)
			heading = gameSection{cmp.Or(next.stage, heading.stage), next.group}
		case r.number < s.headings.number, text == "" && r.fault == "", slices.Equal(r.cells, s.headings.cells):
		case isNote && r.fault == "":
			f.Warnings = append(f.Warnings, s.place(r)+" holds no game, and was passed over.")
		default:
			g := s.game(r, style)
			g.setSection(f.stages.sectionOf(s.cell(r, "stage"), s.cell(r, "group"), heading))
			g.Round = cmp.Or(roundNumber(s.cell(r, "round")), round)
			f.Games = append(f.Games, g.ImportedGame)
		}
	}
}

func (s *gameSheet) place(r row) string {
	if s.name != "" {
		return fmt.Sprintf("sheet %.80q, %s", s.name, r.place)
	}
	return r.place
}

func (s *gameSheet) game(r row, style dates) *game {
	g := new(game)
	g.Place = s.place(r)
	moves, last := s.cell(r, "moves"), s.headings.width-1
	switch overflows := s.separator != 0 && len(r.cells) > last+1; {
	case r.fault != "":
		g.faultf("%s", r.fault)
		return g
	case overflows && s.has("moves") && s.columns["moves"] == last: // commas divide the moves of a series too
		moves = strings.Join(r.cells[last:], string(s.separator)+" ")
	case overflows:
		g.faultf(tooManyCells, s.separator)
		return g
	}
	g.Record = rules.Record{Score: moves}
	g.Start = oneLine(s.cell(r, "start"))
	g.setPlayers(s.cell(r, "white"), s.cell(r, "black"))
	g.setResult(s.cell(r, "result"))
	g.Started, g.Ended = g.date(style, s.cell(r, "date")), g.date(style, s.cell(r, "ended"))
	return g
}
