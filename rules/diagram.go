package rules

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// Square is a place on a diagram. Everything counts from 0: a1 is file 0, rank 0.
type Square struct{ Board, File, Rank int }

// String names the square without its board, as in "e4".
func (s Square) String() string { return string(rune('a'+s.File)) + strconv.Itoa(s.Rank+1) }

// Style is the way in which a board is drawn.
type Style string

// The styles of board.
const (
	// Chequered is light and dark squares, with a dark a1.
	Chequered Style = "chequered"
	// Lined is the xiangqi board: men stand where lines cross, a river divides the middle
	// two ranks, and each palace covers the middle three files of the three nearest ranks.
	Lined Style = "lined"
	// Gridded is a chequered board with lines that divide it into cells of two squares by two.
	Gridded Style = "gridded"
)

// Man is a kind of man, as a legend lists it.
type Man struct {
	Letter rune   // upper case, as moves are written
	Name   string // lower case: "knight"
}

// Cell is what stands on one square.
type Cell struct {
	Letter rune   // upper case for both sides; 0 if no man is here
	Name   string // such as "knight" or "cannon"
	Color  Color
	Closed bool // no man is here, and none may come
}

// Empty reports whether no man stands here. A closed square is empty.
func (c Cell) Empty() bool { return c.Letter == 0 }

// Diagram is all that is needed to draw a position. Diagrams can be compared
// with == and stored as JSON. The zero Diagram has no squares.
type Diagram struct {
	Boards, Files, Ranks int
	Style                Style

	cells string // a byte for each square, board by board from a1: a FEN letter, vacantCell or closedCell
	names string // the men whose letter is not the orthodox one's: "C=cannon,N=horse"
}

const (
	vacantCell = '.'
	closedCell = '*'
)

var orthodoxNames = map[rune]string{'K': "king", 'Q': "queen", 'R': "rook", 'B': "bishop", 'N': "knight", 'P': "pawn"}

// At returns what stands on a square. A square outside the diagram is empty.
func (d Diagram) At(s Square) Cell {
	i := (s.Board*d.Ranks+s.Rank)*d.Files + s.File
	if min(s.Board, s.File, s.Rank, i) < 0 || s.File >= d.Files || s.Rank >= d.Ranks || i >= len(d.cells) {
		return Cell{}
	}
	letter := rune(d.cells[i])
	if letter == vacantCell || letter == closedCell {
		return Cell{Closed: letter == closedCell}
	}
	cell := Cell{Letter: unicode.ToUpper(letter)}
	if cell.Letter != letter {
		cell.Color = Black
	}
	cell.Name = orthodoxNames[cell.Letter]
	if _, rest, found := strings.Cut(d.names, string(cell.Letter)+"="); found {
		cell.Name, _, _ = strings.Cut(rest, ",")
	}
	return cell
}

// placement writes the cells as the first field of a FEN, with "|" between boards.
func (d Diagram) placement() string {
	var out []byte
	for board := range d.Boards {
		if board > 0 {
			out = append(out, '|')
		}
		for rank := d.Ranks - 1; rank >= 0; rank-- {
			row := d.cells[(board*d.Ranks+rank)*d.Files:][:d.Files]
			for row != "" {
				rest := strings.TrimLeft(row, string(vacantCell))
				if gap := len(row) - len(rest); gap > 0 {
					out, row = strconv.AppendInt(out, int64(gap), 10), rest
				} else {
					out, row = append(out, row[0]), row[1:]
				}
			}
			if rank > 0 {
				out = append(out, '/')
			}
		}
	}
	return string(out)
}

// The largest board that any variant or stored diagram may have.
const (
	maxBoards = 2
	maxFiles  = 12
	maxRanks  = 10
)

// readPlacement is the reverse of placement. It takes the size from the text.
func readPlacement(text string) (Diagram, error) {
	boards := strings.Split(text, "|")
	d := Diagram{Boards: len(boards)}
	for _, board := range boards {
		rows := strings.Split(board, "/")
		if len(boards) > maxBoards || len(rows) > maxRanks {
			return Diagram{}, errors.New("it has too many ranks")
		}
		if d.Ranks != 0 && len(rows) != d.Ranks {
			return Diagram{}, errors.New("its boards differ in size")
		}
		d.Ranks = len(rows)
		for rank := range d.Ranks {
			cells, err := readRow(rows[d.Ranks-1-rank])
			if err != nil {
				return Diagram{}, fmt.Errorf("rank %d %w", rank+1, err)
			}
			if d.Files != 0 && len(cells) != d.Files {
				return Diagram{}, fmt.Errorf("rank %d has %d squares, but rank 1 has %d", rank+1, len(cells), d.Files)
			}
			d.Files = len(cells)
			d.cells += cells
		}
	}
	return d, nil
}

func readRow(row string) (string, error) {
	cells, gap := "", 0
	for _, r := range row {
		switch {
		case r >= '0' && r <= '9':
			gap = gap*10 + int(r-'0')
		case r == closedCell || r < unicode.MaxASCII && unicode.IsLetter(r):
			cells, gap = cells+strings.Repeat(string(vacantCell), gap)+string(r), 0
		default:
			return "", fmt.Errorf("holds %q, which is not a man", r)
		}
		if len(cells)+gap > maxFiles {
			return "", errors.New("has too many squares")
		}
	}
	if cells == "" && gap == 0 {
		return "", errors.New("has no squares")
	}
	return cells + strings.Repeat(string(vacantCell), gap), nil
}

type storedDiagram struct {
	Men   string `json:"men,omitempty"`
	Style Style  `json:"style,omitempty"`
	Names string `json:"names,omitempty"`
}

// MarshalJSON writes the men as a FEN does, with * for a closed square.
func (d Diagram) MarshalJSON() ([]byte, error) {
	if len(d.cells) != d.Boards*d.Files*d.Ranks {
		return nil, errors.New("rules: the diagram's size does not match its squares")
	}
	return json.Marshal(storedDiagram{d.placement(), d.Style, d.names})
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (d *Diagram) UnmarshalJSON(data []byte) error {
	var stored storedDiagram
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	var read Diagram
	if stored.Men != "" {
		var err error
		if read, err = readPlacement(stored.Men); err != nil {
			return fmt.Errorf("rules: bad diagram: %w", err)
		}
	}
	read.Style, read.names = stored.Style, stored.Names
	*d = read
	return nil
}
