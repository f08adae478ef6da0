// Package glyph knows the marks that annotators put after a move, by their names in PGN: "$1" is "!".
package glyph

import (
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
	140: "(the idea)", 142: "(better)", 143: "(worse)", 144: "(as good)",
}

func number(name string) int {
	n, _ := strconv.ParseUint(strings.TrimPrefix(name, "$"), 10, 16) // what is no number is $0, which means nothing
	return int(n)
}

// Named returns the name of a mark that was typed as a sign or by its name, or "" if it is neither.
func Named(mark string) string {
	const last = 255
	for n, typed := range signs {
		if slices.Contains(typed, mark) {
			return "$" + strconv.Itoa(n)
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
