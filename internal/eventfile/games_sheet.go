package eventfile

import (
	"fmt"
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
}

// gameSheet is a sheet whose headings have been found.
type gameSheet struct {
	// name is set if a workbook has several.
	name      string
	headings  row
	rows      []row
	columns   map[gameColumn]int
	unread    []string
	separator rune // 0 in a workbook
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
		s := &gameSheet{headings: candidate, rows: rows[i+1:], columns: map[gameColumn]int{}}
		var twice error
		for at, heading := range candidate.cells[:min(len(candidate.cells), headingColumnLimit)] {
			kind := kinds[fold(heading[:min(len(heading), headingSizeLimit)])]
			switch earlier, taken := s.columns[kind]; {
			case kind == "" && oneLine(heading) != "":
				s.unread = append(s.unread, fmt.Sprintf("%.40q", oneLine(heading)))
			case taken:
				twice = fmt.Errorf("%s: columns %d and %d could both be %q; rename the one that is not to be read",
					candidate.place, earlier+1, at+1, kind)
			case kind != "":
				s.columns[kind] = at
			}
		}
		if s.has("white") && s.has("black") && s.has("result") {
			return s, twice
		}
	}
	return nil, nil //nolint:nilnil // another separator or sheet may have them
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
			f.Warnings = append(f.Warnings, fmt.Sprintf("The sheet %.80q was passed over.", sheet.name))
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

func (f *Games) addSheet(s *gameSheet, style dates) {
	if s.unread != nil {
		f.Warnings = append(f.Warnings, "These columns were passed over: "+strings.Join(s.unread, ", ")+".")
	}
	for _, r := range s.rows {
		style.learn(s.cell(r, "date"))
		style.learn(s.cell(r, "ended"))
	}
	for _, r := range s.rows {
		white, black := s.cell(r, "white"), s.cell(r, "black")
		isNote := black+s.cell(r, "result")+s.cell(r, "moves") == "" && (white == "" || footer.MatchString(white))
		if r.fault != "" || !isNote && !slices.Equal(r.cells, s.headings.cells) {
			f.Games = append(f.Games, s.game(r, style).ImportedGame)
		} else if isNote && oneLine(strings.Join(r.cells, "")) != "" {
			f.Warnings = append(f.Warnings, s.place(r)+" holds no game, and was passed over.")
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
	g.Start, g.Stage, g.Group = oneLine(s.cell(r, "start")), oneLine(s.cell(r, "stage")), s.cell(r, "group")
	if !s.has("group") && !s.has("stage") {
		g.Group = s.name
	}
	g.setPlayers(s.cell(r, "white"), s.cell(r, "black"))
	g.setResult(s.cell(r, "result"))
	g.Started, g.Ended = g.date(style, s.cell(r, "date")), g.date(style, s.cell(r, "ended"))
	return g
}
