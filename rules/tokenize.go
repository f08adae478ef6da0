package rules

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// divider is what stood between a word and the one before it.
type divider uint8

const (
	bySpace divider = iota
	byComma
	bySlash
)

// word is a move as it was typed, or a turn number.
type word struct {
	text   string
	before divider
	// dashed is set after a dash that stands alone, which may divide moves or be part of one, as in "d2 - d4".
	dashed   bool
	isNumber bool
	number   int
	// aside is set if the word is neither a move nor a number. Only a score has such words.
	aside aside
	// written is the move as a score has it, if text is a translation.
	written string
}

// invisible drops what mail programs and editors put in unseen.
var invisible = strings.NewReplacer(
	"\ufeff", "", "\u200b", "", "\u200c", "", "\u200d", "", "\u200e", "", "\u200f", "",
	"\u2060", "", "\u00ad", "", "\ufe0e", "", "\ufe0f", "")

var typography = strings.NewReplacer(
	"‐", "-", "‑", "-", "‒", "-", "–", "-", "—", "-", "−", "-", "→", "-", "->", "-",
	"…", "...", "×", "x", "✕", "x", "⁄", "/", "，", ",")

const markRunes = "+#†‡≠!?‼⁇⁈⁉±∓⩱⩲∞=-."

var (
	wordPattern = regexp.MustCompile(`[^\s\pZ,;/]+|[,;/]`)
	// A number is followed by its dots, by nothing, or at once by a letter.
	numberPattern = regexp.MustCompile(`^(?:(\d{1,7})(?:\.+|\)\.*)|([1-9]\d{0,2})(?::?$|(\pL|\pS)))`)
	// These are put together again: "Q x f7", "e8 = Q", "e8 (Q)", "e. p.", "O - O".
	spacedCapture   = regexp.MustCompile(`(\S) ([x:]) ([a-l]\d)`)
	spacedPromotion = regexp.MustCompile(`(\d) ?= ?(\pL|[♔-♟])([^\pL\d]|$)|(\d) \((\pL|[♔-♟])\)`)
	spacedPassing   = regexp.MustCompile(`(?i)\be\. p\b`)
	spacedCastling  = regexp.MustCompile(`\b[O0] - [O0]( - [O0])?\b`)
	// A number may follow a mark without a space: "Qh5+4.g6".
	unspacedNumber = regexp.MustCompile(`([+#†!?])(\d{1,3}\.)`)
	markSuffix     = regexp.MustCompile(`(?i)(?:[` + strings.ReplaceAll(markRunes, "-", `\-`) +
		`:x]|\(?(?:e\.?p\.?|[+#=!?]+|ch|check|mate|checkmate)\)?)+$`)
	remarks = regexp.MustCompile(`(?i)^(?:[` + strings.ReplaceAll(markRunes, "-", `\-`) +
		`]|\(?(?:e\.?p\.?|[+#=!?]+|dis|dbl|ch|check|mate|checkmate)\)?)+$`)
	lonePiece = regexp.MustCompile(`^[QRBNKA♔-♟][+#†!?.]*$`)
)

// splitWords divides text into moves and turn numbers, and drops marks that stand alone.
func splitWords(text string) []word {
	text = typography.Replace(invisible.Replace(text))
	text = spacedCapture.ReplaceAllString(text, "$1$2$3")
	text = spacedPromotion.ReplaceAllString(text, "$1$4=$2$5$3")
	text = spacedPassing.ReplaceAllString(text, "e.p")
	text = spacedCastling.ReplaceAllStringFunc(text, func(s string) string { return strings.ReplaceAll(s, " ", "") })
	text = unspacedNumber.ReplaceAllString(text, "$1 $2")
	var words []word
	before := bySpace
	tokens := wordPattern.FindAllString(text, -1)
	for i, token := range tokens {
		switch token {
		case "/":
			before = bySlash
			continue
		case ",", ";":
			before = max(before, byComma)
			continue
		}
		if m := numberPattern.FindStringSubmatch(token); m != nil && !endsSentence(token, m) {
			number, _ := strconv.Atoi(m[1] + m[2])
			words = append(words, word{text: m[1] + m[2], isNumber: true, number: number})
			token, before = token[len(m[0])-len(m[3]):], bySpace
		}
		token = strings.TrimLeft(token, ".")
		switch last := len(words) - 1; {
		case token == "":
		case remarks.MatchString(token):
			if before == bySlash { // the slash of "+/-"
				before = bySpace
			}
		case last >= 0 && before != byComma && lonePiece.MatchString(token) &&
			!words[last].isNumber && len(words[last].text) < longestWord:
			words[last].text = withoutMarks(words[last].text) + "=" + token // "e8/Q", "e8 Q", and Alice's "Nf3/A"
			before = bySpace
		default:
			dashed := before == bySpace && i > 0 && tokens[i-1] == "-"
			words = append(words, word{text: token, before: before, dashed: dashed})
			before = bySpace
		}
	}
	return words
}

// endsSentence tells a numeric move with a full stop, "5254." or "00.", from a turn number.
func endsSentence(token string, number []string) bool {
	digits := number[1]
	return token == digits+"." && (len(digits) == 4 || len(digits) == 5 || digits == "00" || digits == "000")
}

func endsInDigit(text string) bool {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r >= '0' && r <= '9'
}

// withoutMarks drops the signs of check and comment from the end of a move.
func withoutMarks(text string) string {
	if endsInDigit(text) {
		return text
	}
	return markSuffix.ReplaceAllString(text, "")
}
