package board

import (
	"slices"
	"strconv"
	"strings"

	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/reports/internal/describe"
	"chesspost/rules"
)

// Legend says what the signs of a [Grid] mean, in short lines.
func Legend(d rules.Diagram, v View) []string {
	var signs []string
	r, letters := v.reader(), lettersIn(d, v.Letters)
	add := func(sign rune, meaning msg.Message) { signs = append(signs, string(sign)+"="+r.Text(meaning)) }
	for _, man := range Men(d) {
		add(letters[man.Letter], msg.Message(man.Text()))
	}
	for _, reach := range reachesIn(d, v) {
		add(reach.sign, msg.New(reach.legend))
	}
	add(vacantSign, msg.New("diagram.vacant"))
	if len(closedSquares(d)) > 0 {
		add(closedSign, msg.New("diagram.closed"))
	}
	return append([]string{r.Say("diagram.capitals")}, describe.Wrap(strings.Join(signs, ", ")+".", 36)...)
}

func closedSquares(d rules.Diagram) (closed []string) {
	for s := range Squares(d) {
		if d.At(s).Closed {
			closed = append(closed, s.String())
		}
	}
	return closed
}

// InWords says where every man stands, in a sentence for each side and board: "White: king e1; rooks a1 h1."
// A chart also has one for each sign: "It only captures: d5 f5."
func (v View) InWords(d rules.Diagram) (sentences []string) {
	r := v.reader()
	for board := range d.Boards {
		var name msg.Message
		if d.Boards > 1 {
			name = Name(board)
		}
		for _, side := range []rules.Color{rules.White, rules.Black} {
			if men := menOf(r, d, board, side); men != "" || !v.IsChart() {
				sentences = append(sentences, r.Say("diagram.side", "Board", name, "Side", side.Text(), "Men", men))
			}
		}
	}
	if closed := closedSquares(d); len(closed) > 0 {
		sentences = append(sentences, r.Say("diagram.closed_squares", "Squares", strings.Join(closed, " ")))
	}
	if d.Style == rules.Gridded {
		sentences = append(sentences, r.Text(gridLines(d)))
	}
	for _, reach := range reachesIn(d, v) {
		sentences = append(sentences, r.Say(reach.listed, "Squares", sorted(reach.squares(d, v))))
	}
	return sentences
}

// menOf lists one side's men on one board.
func menOf(r msg.Reader, d rules.Diagram, board int, side rules.Color) string {
	squares := map[rune][]rules.Square{}
	for s := range Squares(d) {
		if cell := d.At(s); s.Board == board && !cell.Empty() && cell.Color == side {
			squares[cell.Letter] = append(squares[cell.Letter], s)
		}
	}
	var kinds []string
	for _, man := range Men(d) {
		if on := squares[man.Letter]; len(on) > 0 {
			kinds = append(kinds, r.Say("diagram.men", "Count", len(on), "Man", man.Text(), "Squares", sorted(on)))
		}
	}
	return strings.Join(kinds, "; ")
}

func sorted(squares []rules.Square) string {
	names := make([]string, len(squares))
	for i, s := range squares {
		names[i] = s.String()
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

// gridLines says where the lines of a grid run.
func gridLines(d rules.Diagram) msg.Message {
	var files, ranks []string
	for _, file := range cellEdges(d, d.Files) {
		files = append(files, string(rune('a'+file-1)))
	}
	for _, rank := range cellEdges(d, d.Ranks) {
		ranks = append(ranks, strconv.Itoa(rank))
	}
	return msg.New("diagram.grid",
		"Files", msg.New("diagram.after_files", "Count", len(files), "Files", strings.Join(files, " ")),
		"Ranks", msg.New("diagram.after_ranks", "Count", len(ranks), "Ranks", strings.Join(ranks, " ")))
}

// Describe gives a diagram in English words, for a screen reader.
func Describe(d rules.Diagram) string { return strings.Join(View{}.InWords(d), " ") }

// figureHints tell the unfamiliar figures apart.
var figureHints = map[string]msg.ID{
	"chancellor": "diagram.figure.chancellor", "courier": "diagram.figure.courier", "fers": "diagram.figure.fers",
	"guard": "diagram.figure.guard", "archbishop": "diagram.figure.archbishop", "amazon": "diagram.figure.amazon",
	"grasshopper": "diagram.figure.grasshopper", "nightrider": "diagram.figure.nightrider",
}

// Figures explains the unfamiliar figures in a picture, and the signs of a chart. It is empty if there are none.
func (v View) Figures(d rules.Diagram) string {
	var men []msg.Message
	for _, man := range Men(d) {
		hint := figureHints[man.Name]
		if _, known := figureOf(d.Style, man.Name); !known {
			hint = "diagram.figure.disc"
		}
		if hint != "" {
			men = append(men,
				msg.New("diagram.drawn_as", "Man", man.Text(), "Letter", string(man.Letter), "Figure", msg.New(hint)))
		}
	}
	return strings.TrimSpace(v.reader().Say("diagram.key", "Men", men) + " " + v.Signs(d))
}

// Signs explains those of a chart.
func (v View) Signs(d rules.Diagram) string {
	var clauses []string
	for _, reach := range reachesIn(d, v) {
		clauses = append(clauses, v.reader().Say(reach.drawn))
	}
	return english.Sentence(strings.Join(clauses, "; "))
}

// PictureKey is [View.Figures] for a position, in English.
func PictureKey(d rules.Diagram) string { return View{}.Figures(d) }

// Key is [View.Figures], after a word on any squares that are marked.
func (v View) Key(d rules.Diagram) string {
	if len(v.Marked) == 0 {
		return v.Figures(d)
	}
	return strings.TrimSpace(v.reader().Say("diagram.marked") + " " + v.Figures(d))
}

// Alt stands for the picture in a mail. A quote turns it into an unmarked line, so it names no square.
func (v View) Alt() string { return v.reader().Say("diagram.alt") }
