package player

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"chesspost/internal/web/internal/page"
	"chesspost/reports"
	"chesspost/rules"
)

// boardReply is all that the script needs to show a position and to offer its legal moves.
type boardReply struct {
	Drawing string  `json:"drawing"`
	Width   float64 `json:"width"`
	Height  float64 `json:"height"`
	Unit    float64 `json:"unit"`
	// Rows are as they are seen, board by board.
	Rows    [][]square `json:"rows"`
	Choices []choice   `json:"choices"`
	// Unusual is set if the next move is not that of one's own man, so that the player is shown where to begin.
	Unusual bool   `json:"unusual"`
	Caption string `json:"caption"`
	// Turn is the player's own turn as far as it has been made, as they would type it, and Moves the same in English
	// letters. Analysis never has either.
	Turn  string `json:"turn"`
	Moves string `json:"moves"`
	// Tried is the score of the analysis, and Line that as a conditional line, if it makes one.
	Tried string `json:"tried"`
	Line  string `json:"line"`
	// Made is the moves so far of the turn that the player is to send. In analysis they may choose to take it over.
	Made string `json:"made"`
}

type square struct {
	ID    string  `json:"id"`
	X     float64 `json:"x"`
	Y     float64 `json:"y"`
	Label string  `json:"label"`
}

type choice struct {
	SAN  string   `json:"san"`
	Text string   `json:"text"`
	Man  string   `json:"man"`
	From string   `json:"from"`
	To   []string `json:"to"`
}

func boardLetter(s rules.Square) string { return string(rune('A' + s.Board)) }

func squareID(s rules.Square) string { return boardLetter(s) + s.String() }

// drawPosition answers the script. Its form has "seen", and "turns" and "moves" as positionAt takes them.
// With "own" the moves are the player's turn, and stop at its end. With "turn" as well, they are
// read from the turn's form. Nothing of it is stored or logged.
func drawPosition(v *page.Visit) error {
	reply, err := replyTo(v)
	if failure, ok := errors.AsType[*page.Error](err); ok {
		http.Error(v.W, v.Reader().Text(failure.Text), failure.Status)
		return nil
	} else if err != nil {
		return err
	}
	v.W.Header().Set("Content-Type", "application/json")
	encoder := json.NewEncoder(v.W)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(reply) // a visitor who has left needs no error page
	return nil
}

func replyTo(v *page.Visit) (*boardReply, error) {
	form := v.R.PostForm
	s, err := loadGame(v, false)
	if err != nil {
		return nil, err
	}
	if form.Get("seen") != s.Seen || s.Untold || s.Start == "" {
		return nil, page.Fail(http.StatusConflict, "play.changed")
	}
	turns, err := strconv.Atoi(form.Get("turns"))
	if err != nil {
		return nil, page.Fail(http.StatusBadRequest, "play.no_such_move")
	}
	moves, atOwnTurn := strings.Fields(form.Get("moves")), s.OwnTurn() && turns == len(s.Turns)
	if player := v.Who.Player; form.Has("turn") && atOwnTurn && player != nil {
		before, err := s.Position(turns)
		if err != nil {
			return nil, err
		}
		moves = s.draftOf(before, typedIn(v), player.Language)
	}
	p, err := s.positionAt(turns, moves)
	if err != nil {
		return nil, err
	}
	side, tried := s.Side, p.triedTurns()
	if form.Has("flipped") {
		side = side.Other()
	}
	own := form.Has("own") && atOwnTurn && len(tried) <= 1
	drawing := reports.DrawBoard(s.language(), p.diagram, side, p.marked, form.Has("wide"))
	reply := &boardReply{
		Drawing: drawing.HTML, Width: drawing.Width, Height: drawing.Height, Unit: drawing.Unit,
		Rows: s.rowsOf(drawing, p.diagram), Choices: []choice{}, Caption: s.caption(p, turns, own),
	}
	if !own || len(p.tried) == 0 {
		reply.Choices = s.choicesIn(p)
		inPlace := len(reply.Choices) > 0 && len(reply.Choices[0].To) == 0
		reply.Unusual = p.movesOtherSide() || inPlace
		if inPlace {
			reply.Caption += " " + v.Say("play.place")
		}
	}
	if !own {
		reply.Tried, reply.Line = s.Spell(strings.Join(rules.Score(p.root, tried), "  ")), s.asLine(p, turns)
	}
	if atOwnTurn && len(tried) > 0 {
		reply.Made = strings.Join(tried[0], " ")
		if own {
			reply.Turn, reply.Moves = s.join(tried[0]), s.variant.Join(tried[0])
		}
	}
	return reply, nil
}

func (s standing) rowsOf(drawing reports.BoardDrawing, d rules.Diagram) (rows [][]square) {
	slices.SortFunc(drawing.Squares, func(a, b reports.DrawnSquare) int {
		return cmp.Or(cmp.Compare(a.Board, b.Board), cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X))
	})
	for drawn := range slices.Chunk(drawing.Squares, d.Files) {
		var row []square
		for _, at := range drawn {
			cell := d.At(at.Square)
			label := s.reader.Say("play.square", "Several", d.Boards > 1, "Board", boardLetter(at.Square),
				"Square", at.String(), "Man", cell.Text(), "White", cell.Color == rules.White, "Closed", cell.Closed)
			row = append(row, square{squareID(at.Square), at.X, at.Y, label})
		}
		rows = append(rows, row)
	}
	return rows
}

func (s standing) choicesIn(p position) []choice {
	choices := []choice{}
	for _, c := range p.draft.Choices() {
		to := []string{}
		for _, target := range c.To {
			to = append(to, squareID(target))
		}
		man := c.Becomes.Text().In(s.language())
		choices = append(choices, choice{c.SAN, s.Spell(c.SAN), man, squareID(c.From), to})
	}
	return choices
}
