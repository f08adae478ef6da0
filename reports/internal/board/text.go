package board

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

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
			lines = append(lines, view.reader().Text(Name(board)))
		}
		for row, rank := range ranks {
			if d.Style == rules.Lined && row == d.Ranks/2 {
				lines = append(lines, strings.Repeat("~ ", d.Files)+" "+view.reader().Say("diagram.river"))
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

// lettersIn gives the letter that stands for each kind of man in a language. A variant's own men keep theirs, as in
// moves. So where C is the chancellor, the French knight has its English letter, or else a spare one.
func lettersIn(d rules.Diagram, language rules.Language) map[rune]rune {
	const orthodox, pawn, spares = "KQRBN", 'P', "XYZWVUMJIOHGFEDCA"
	letters, spelt, own := map[rune]rune{}, language.Spell(orthodox), ""
	men := Men(d)
	for _, man := range men {
		if !strings.ContainsRune(orthodox, man.Letter) && man.Letter != pawn {
			own += string(man.Letter)
		}
	}
	taken := spelt + own
	for _, man := range men {
		letter, _ := utf8.DecodeRuneInString(language.Spell(string(man.Letter)))
		if man.Letter == pawn && strings.ContainsRune(spelt, pawn) ||
			strings.ContainsRune(orthodox, man.Letter) && strings.ContainsRune(own, letter) {
			choices := []rune(string(man.Letter) + spares)
			if at := slices.IndexFunc(choices, func(r rune) bool { return !strings.ContainsRune(taken, r) }); at >= 0 {
				letter, taken = choices[at], taken+string(choices[at])
			}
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
