// Package glyph knows the marks that annotators put after a move, by their names in PGN: "$1" is "!".
package glyph

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// signs are the ways to type a glyph. The first is the one that is printed, since any font has it.
var signs = map[int][]string{
	1: {"!"}, 2: {"?"}, 3: {"!!", "‼"}, 4: {"??", "⁇"}, 5: {"!?", "⁉"}, 6: {"?!", "⁈"}, 7: {"□"},
	10: {"="}, 13: {"∞", "~"}, 14: {"+=", "+/=", "⩲"}, 15: {"=+", "=/+", "⩱"}, 16: {"±", "+/-"}, 17: {"∓", "-/+"},
	18: {"+−", "+-"}, 19: {"−+", "-+"}, 146: {"N"}, 201: {"D"},
}

const lastOnMove = 6 // those up to here judge the move, and are joined to it

// others are printed, but never typed. From 22 they come in pairs, for White and for Black.
var others = map[int]string{
	8: "□", 11: "=", 12: "=", 20: "+−", 21: "−+",
	22: "(zugzwang)", 23: "(zugzwang)", 26: "(space)", 27: "(space)", 32: "(development)", 33: "(development)",
	36: "(initiative)", 37: "(initiative)", 40: "(attack)", 41: "(attack)", 44: "(compensation)", 45: "(compensation)",
	132: "(counterplay)", 133: "(counterplay)", 138: "(time trouble)", 139: "(time trouble)",
	140: "(the idea)", 141: "(prevention)", 142: "(better)", 143: "(worse)", 144: "(as good)", 145: "(editor)",
}

// leading are the glyphs that stand before a move, as they read there, and then the ways to type them.
var leading = map[int][]string{
	140: {"with the idea", "∆"}, 141: {"aimed against"}, 142: {"better is", "⌓", ">=", "≥"},
	143: {"worse is", "<=", "≤"}, 144: {"as good is"}, 145: {"editor's note:"},
}

// rareSigns are the rest of the Informator's signs, and the like, that fonts often lack.
var rareSigns = map[rune]string{
	'⯹': "(compensation)",
	'⯺': "(united pawns)", '⯻': "(separated pawns)", '⯼': "(doubled pawns)", '⯽': "(passed pawn)",
	'⯾': "(without)", '⟫': "(kingside)", '⟪': "(queenside)",
}

func number(name string) int {
	n, _ := strconv.ParseUint(strings.TrimPrefix(name, "$"), 10, 16) // what is no number is $0, which means nothing
	return int(n)
}

// Named returns the name of a mark that was typed as a sign or by its name, or "" if it is neither.
func Named(mark string) string {
	const last = 255
	for _, table := range []map[int][]string{signs, leading} {
		for n, typed := range table {
			if slices.Contains(typed, mark) {
				return "$" + strconv.Itoa(n)
			}
		}
	}
	if n := number(mark); n > 0 && n <= last {
		return "$" + strconv.Itoa(n)
	}
	return ""
}

// IsDiagram reports whether a glyph asks for a diagram, in SCID's numbering or in ChessPad's.
func IsDiagram(name string) bool { return name == "$201" || name == "$220" || name == "$221" }

// Printed returns what is put straight after the move, with any space that it needs. A rare glyph gives "".
func Printed(name string) string {
	switch n := number(name); {
	case n > 0 && n <= lastOnMove:
		return signs[n][0]
	case signs[n] != nil:
		return " " + signs[n][0]
	case others[n] != "":
		return " " + others[n]
	}
	return ""
}

// Leads reports whether a glyph speaks of the move that follows it.
func Leads(name string) bool { return leading[number(name)] != nil }

// Opening returns what is printed for a glyph that opens a line.
func Opening(name string) string {
	if Leads(name) {
		return leading[number(name)][0]
	}
	return strings.TrimSpace(Printed(name))
}

// Spelled returns a chess sign in characters that any font has, or "" if it is none.
func Spelled(sign rune) string { return cmp.Or(rareSigns[sign], Opening(Named(string(sign)))) }

// Trails reports whether a word is a sign such as "+=", which belongs on one line with the word before it.
func Trails(word string) bool {
	name := Named(strings.TrimRight(word, ").,;"))
	return name != "" && word[0] != '$' && !Leads(name) && !IsDiagram(name)
}
