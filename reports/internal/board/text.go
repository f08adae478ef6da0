package board

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"chesspost/internal/english"
	"chesspost/reports/internal/describe"
	"chesspost/rules"
)

// An empty square is about as wide as a letter in most fonts, which a dot is not.
const (
	vacantSign = '_'
	closedSign = '#'
)

// Grid draws a diagram as lines of ASCII, as one side sees it.
func Grid(d rules.Diagram, view View) []string {
	files, ranks := counting(d.Files, view.Side == rules.Black), counting(d.Ranks, view.Side == rules.White)
	spelt := lettersIn(d, view.Letters)
	reached := map[rules.Square]rune{}
	for _, r := range reaches {
		for _, s := range r.squares(d, view) {
			reached[s] = r.sign
		}
	}
	// across writes a sign for each file, with another between those that a grid divides.
	across := func(signOf func(file int) rune, within, between rune) string {
		var signs []rune
		for i, file := range files {
			if i > 0 && divided(d, files[i-1], file) {
				signs = append(signs, between)
			} else if i > 0 {
				signs = append(signs, within)
			}
			signs = append(signs, signOf(file))
		}
		return string(signs)
	}
	dash := func(int) rune { return '-' }
	var lines []string
	for board := range d.Boards {
		if board > 0 {
			lines = append(lines, "")
		}
		if d.Boards > 1 {
			lines = append(lines, Name(board))
		}
		for row, rank := range ranks {
			if d.Style == rules.Lined && row == d.Ranks/2 {
				lines = append(lines, strings.TrimSpace(strings.Repeat("~ ", d.Files))+"  river")
			}
			if row > 0 && divided(d, ranks[row-1], rank) {
				lines = append(lines, across(dash, '-', '+'))
			}
			signs := across(func(file int) rune {
				s := rules.Square{Board: board, File: file, Rank: rank}
				return cmp.Or(reached[s], sign(d.At(s), spelt))
			}, ' ', '|')
			// The rank's number comes last, where its width cannot push the squares out of line.
			lines = append(lines, signs+"  "+strconv.Itoa(rank+1))
		}
		lines = append(lines, across(dash, '-', '-'), across(func(file int) rune { return rune('a' + file) }, ' ', ' '))
	}
	return lines
}

func counting(count int, down bool) []int {
	numbers := make([]int, count)
	for i := range numbers {
		numbers[i] = i
	}
	if down {
		slices.Reverse(numbers)
	}
	return numbers
}

// lettersIn gives the letter that stands for each kind of man in a language. If one of a variant's own men
// has a letter that the language needs, as the chancellor has the French knight's, it is given a spare one.
func lettersIn(d rules.Diagram, language rules.Language) map[rune]rune {
	letters, taken := map[rune]rune{}, language.Spell("KQRBN")
	men := Men(d)
	spares := slices.DeleteFunc([]rune("XYZWVUMJIOHGFEDCA"), func(letter rune) bool {
		return strings.ContainsRune(taken, letter) ||
			slices.ContainsFunc(men, func(man rules.Man) bool { return man.Letter == letter })
	})
	for _, man := range men {
		letter, _ := utf8.DecodeRuneInString(language.Spell(string(man.Letter)))
		if !strings.ContainsRune("KQRBN", man.Letter) && strings.ContainsRune(taken, letter) && len(spares) > 0 {
			letter, spares = spares[0], spares[1:]
		}
		letters[man.Letter] = letter
	}
	return letters
}

func sign(cell rules.Cell, letters map[rune]rune) rune {
	switch {
	case cell.Closed:
		return closedSign
	case cell.Empty():
		return vacantSign
	case cell.Color == rules.Black:
		return unicode.ToLower(letters[cell.Letter])
	}
	return letters[cell.Letter]
}

// Men lists the kinds of man in a diagram, from the king down to the pawn.
func Men(d rules.Diagram) []rules.Man {
	var men []rules.Man
	for s := range Squares(d) {
		cell := d.At(s)
		if man := (rules.Man{Letter: cell.Letter, Name: cell.Name}); !cell.Empty() && !slices.Contains(men, man) {
			men = append(men, man)
		}
	}
	const order = "KQAGRCBNFDEHIJLMOSTUVWXYZP"
	slices.SortFunc(men, func(a, b rules.Man) int {
		return strings.IndexRune(order, a.Letter) - strings.IndexRune(order, b.Letter)
	})
	return men
}

// Legend says what the signs of a [Grid] mean, in short lines.
func Legend(d rules.Diagram, view View) []string {
	var signs []string
	letters := lettersIn(d, view.Letters)
	for _, man := range Men(d) {
		signs = append(signs, string(letters[man.Letter])+"="+man.Name)
	}
	for _, r := range reachesIn(d, view) {
		signs = append(signs, string(r.sign)+"="+r.verb)
	}
	signs = append(signs, string(vacantSign)+"=empty")
	if len(closedSquares(d)) > 0 {
		signs = append(signs, string(closedSign)+"=closed")
	}
	return append([]string{"CAPITALS are White, small are Black."}, describe.Wrap(strings.Join(signs, ", ")+".", 36)...)
}

func closedSquares(d rules.Diagram) []string {
	var closed []string
	for s := range Squares(d) {
		if d.At(s).Closed {
			closed = append(closed, s.String())
		}
	}
	return closed
}

const noMen = "no men"

// ListMen says where every man stands, in a sentence for each side and board:
// "White: king e1; rooks a1 h1."
func ListMen(d rules.Diagram) []string {
	type kind struct {
		board  int
		side   rules.Color
		letter rune
	}
	squares := map[kind][]string{}
	for s := range Squares(d) {
		if cell := d.At(s); !cell.Empty() {
			k := kind{s.Board, cell.Color, cell.Letter}
			squares[k] = append(squares[k], s.String())
		}
	}
	var sentences []string
	men := Men(d)
	for board := range d.Boards {
		for _, side := range []rules.Color{rules.White, rules.Black} {
			var parts []string
			for _, man := range men {
				if on := squares[kind{board, side, man.Letter}]; len(on) > 0 {
					slices.Sort(on)
					parts = append(parts, english.Plural(len(on), man.Name)+" "+strings.Join(on, " "))
				}
			}
			if parts == nil {
				parts = []string{noMen}
			}
			head := side.String()
			if d.Boards > 1 {
				head = Name(board) + ", " + head
			}
			sentences = append(sentences, head+": "+strings.Join(parts, "; ")+".")
		}
	}
	if closed := closedSquares(d); len(closed) > 0 {
		sentences = append(sentences, "Closed: "+strings.Join(closed, " ")+".")
	}
	return append(sentences, gridInWords(d)...)
}

// Describe gives a diagram in words, for a screen reader.
func Describe(d rules.Diagram) string { return strings.Join(ListMen(d), " ") }

// figureHints tell the unfamiliar figures apart.
var figureHints = map[string]string{
	"chancellor": "a knight in a rook", "courier": "an envelope", "fers": "a diamond", "guard": "a shield",
	"archbishop": "a knight behind a bishop", "amazon": "a knight in a crown",
	"grasshopper": "an upside-down queen", "nightrider": "an upside-down knight",
}

// PictureKey explains the unfamiliar figures in a picture of a diagram. It is empty if there are none.
func PictureKey(d rules.Diagram) string {
	var clauses []string
	for _, man := range Men(d) {
		hint := figureHints[man.Name]
		if _, known := figureOf(d.Style, man.Name); !known {
			hint = "a disc with its letter"
		}
		if hint != "" {
			clauses = append(clauses, "the "+man.Name+" ("+string(man.Letter)+") is drawn as "+hint)
		}
	}
	return english.Sentence(english.And(clauses))
}
