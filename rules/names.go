package rules

import (
	"maps"
	"slices"
	"strings"

	"chesspost/internal/suggest"
)

// menNames has, for each language, the names of the king, queen, rook, bishop, knight and pawn, and then of
// castling. A slash divides names for one thing.
var menNames = [...]string{
	"king queen rook bishop knight/horse pawn castle/castles/castling",
	"könig/koenig dame turm läufer/laeufer springer/pferd bauer rochade",
	"koning dame toren loper paard pion rokade",
	"roi dame/reine tour fou cavalier pion roque",
	"re donna/regina torre alfiere cavallo pedone arrocco",
	"rey dama/reina torre alfil caballo peón/peon enroque",
	"rei dama/rainha torre bispo cavalo peão roque",
	"konge dronning tårn løber/løper springer bonde rokade",
	"kung dam torn löpare springare bonde rockad",
	"król hetman wieża/wieżą goniec/gońcem skoczek/skoczkiem pion/pionek roszada",
	"král dáma věž střelec jezdec pěšec rošáda",
	"király vezér bástya futó huszár gyalog sáncolás",
	"kuningas daami/kuningatar torni lähetti ratsu sotilas linnoitus",
	"король/королём ферзь/ферзём ладья/ладьёй слон/слоном конь/конём/конем пешка/пешкой рокировка",
}

// eitherCastling stands for castling with no side given.
const eitherCastling = "⇄"

// symbolsOfNames gives the figurine for each of menNames, since figurines mean the same in every language.
var symbolsOfNames = func() map[string]string {
	symbols := map[string]string{}
	for _, language := range menNames {
		for i, names := range strings.Fields(language) {
			for name := range strings.SplitSeq(names, "/") {
				symbols[name] = eitherCastling
				if i < int(pawn) {
					symbols[name] = string(figurines[i])
				}
			}
		}
	}
	return symbols
}()

var sortedNames = slices.Sorted(maps.Keys(symbolsOfNames))

// longName is the fewest letters by which a name is known when it is not spelt as in menNames.
const longName = 5

// symbolOf returns how a move writes the man that a word in lower case names, or "".
func (v *Variant) symbolOf(word string) string {
	for k := king; k < kindCount; k++ {
		if v.men[k].name == word && k < firstFairy {
			return string(figurines[k-king])
		} else if v.men[k].name == word {
			return string(v.men[k].letter)
		}
	}
	// A long name may have an ending, as in "ratsulla" and "Bauern".
	const longestEnding = 3
	symbol, letters := symbolsOfNames[word], []rune(word)
	for n := len(letters) - 1; symbol == "" && n >= max(longName, len(letters)-longestEnding); n-- {
		symbol = symbolsOfNames[string(letters[:n])]
	}
	return symbol
}

// symbolOfMisspelt is symbolOf for a long name with a slip in it: "knigth", "night".
func symbolOfMisspelt(word string) string {
	if len(word) < longName {
		return ""
	}
	for _, name := range sortedNames {
		if (name[0] == word[0] || name[1:] == word) && suggest.OneSlipApart(word, name) {
			return symbolsOfNames[name]
		}
	}
	return ""
}
