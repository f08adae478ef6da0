package body

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"chesspost/internal/marks"
	"chesspost/internal/msg"
	"chesspost/reports/internal/describe"
)

const (
	// proseWidth leaves room for a few levels of "> " within the 72 columns at which programs rewrap.
	proseWidth = 66
	// narrowWidth fits a phone, so that no program has cause to break a line away from its mark.
	narrowWidth = 36
)

func bare(word string) string {
	return strings.TrimFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func isCommand(words ...string) bool { return msg.KeywordOf(strings.Join(words, " ")) != msg.Keyword{} }

// opensWithCommand reports whether a text begins with a command in any language, of however many words.
func opensWithCommand(text string) bool {
	keyword, _ := msg.CutKeyword(text)
	return keyword != msg.Keyword{}
}

func endsWithCommand(words []string) bool {
	for n := 1; n <= min(len(words), msg.MostKeywordWords) && msg.MayBeInKeyword(words[len(words)-n]); n++ {
		if isCommand(words[len(words)-n:]...) {
			return true
		}
	}
	return false
}

// isMove reports whether a word could be taken for a move or a square, in any variant and notation.
func isMove(word string) bool {
	word = bare(word)
	if strings.HasPrefix(word, "O-O") || strings.HasPrefix(word, "0-0") ||
		(len(word) == 4 || len(word) == 5) && strings.Trim(word, "12345678") == "" {
		return true
	}
	hasSquare, run := false, 0
	for i := range len(word) {
		switch c := word[i]; {
		case c >= 'a' && c <= 'z':
			if run++; run > len("nbxd") {
				return false
			}
			continue
		case c >= '0' && c <= '9' && i > 0 && word[i-1]|0x20 >= 'a' && word[i-1]|0x20 <= 'l':
			hasSquare = true
		}
		run = 0
	}
	return hasSquare
}

// isNumber reports whether a word at the start of a line could be taken for a turn number.
func isNumber(word string) bool {
	return strings.TrimRight(strings.TrimLeft(word, "0123456789"), ".…:),") == "" && bare(word) != ""
}

// HoldsMove reports whether any word of a text could be taken for a move or a square.
func HoldsMove(text string) bool { return slices.ContainsFunc(strings.Split(text, " "), isMove) }

// IsInert reports whether a text is harmless wherever a line is broken in it.
func IsInert(text string) bool {
	words := strings.Split(text, " ")
	for i, word := range words {
		if isMove(word) || isNumber(word) || opensWithCommand(strings.Join(words[i:], " ")) {
			return false
		}
	}
	return true
}

// needsMark reports whether a paragraph holds a move, or begins like a turn or a command.
func needsMark(paragraph string) bool {
	first, _, _ := strings.Cut(paragraph, " ")
	return HoldsMove(paragraph) || isNumber(first) || BeginsLikeCommand(paragraph)
}

// BeginsLikeCommand reports whether a paragraph could be taken for a command if it began a line.
func BeginsLikeCommand(paragraph string) bool {
	if isCommand(paragraph) {
		return true
	}
	keyword, rest := msg.CutKeyword(strings.TrimPrefix(paragraph, "I ")) // as in "I challenge"
	return keyword.TakesArgument || keyword != msg.Keyword{} && strings.Count(rest, " ") <= 1
}

// bindLastWord joins a closing command or move to the word before it with a space that does not break,
// since the last word is the one that rewrapping leaves on a line by itself.
func bindLastWord(paragraph string) string {
	if utf8.RuneCountInString(paragraph) <= narrowWidth { // no program breaks so short a line
		return paragraph
	}
	return bindClosingWords(paragraph)
}

func bindClosingWords(paragraph string) string {
	words := strings.Split(paragraph, " ")
	end := len(words)
	for i := end - 1; i > 0 && end-i <= msg.MostKeywordWords; i-- {
		if !msg.MayBeInKeyword(words[i]) && !isMove(words[i]) {
			break
		}
		if isCommand(words[i:end]...) || isCommand(words[i:]...) || i == end-1 && isMove(words[i]) {
			if len(strings.Join(words[:i], " ")) < narrowWidth/2 {
				break
			}
			end = i
		}
	}
	if end == len(words) {
		return paragraph
	}
	return strings.Join(words[:end], " ") + "\u00a0" + strings.Join(words[end:], "\u00a0")
}

// flow wraps a paragraph so that no line begins with a number, a move or a command, or ends with a move
// or a command. It fails if some run of words is too long for that.
func flow(paragraph string, width int) (lines []string, ok bool) {
	rest := bindLastWord(paragraph)
	for utf8.RuneCountInString(rest) > width {
		all := strings.Split(rest, " ")
		fitting := strings.Count(string([]rune(rest)[:width+1]), " ") // the words that end within the width
		for ; fitting > 0; fitting-- {
			before, after := all[fitting-1], all[fitting]
			if !isMove(before) && !isMove(after) && !isNumber(after) && !endsWithCommand(all[:fitting]) &&
				!opensWithCommand(strings.Join(all[fitting:], " ")) {
				break
			}
		}
		if fitting == 0 {
			return nil, false
		}
		head := strings.Join(all[:fitting], " ")
		lines, rest = append(lines, head), rest[len(head)+1:]
	}
	return append(lines, rest), true
}

// prose wraps a paragraph for plain text. The first line begins with bullet, unless all need a mark.
func prose(paragraph, bullet string, marked bool) []string {
	lines, ok := flow(paragraph, proseWidth-len(marks.Moves))
	if !ok {
		return narrow(marks.Moves, paragraph)
	}
	for i := range lines {
		switch {
		case marked:
			lines[i] = marks.Moves + lines[i]
		case i == 0:
			lines[i] = bullet + lines[i]
		default:
			lines[i] = strings.Repeat(" ", len(bullet)) + lines[i]
		}
	}
	return lines
}

// narrow wraps texts into short lines, each with a mark.
func narrow(mark string, texts ...string) []string {
	var lines []string
	for _, text := range texts {
		indent := ""
		for _, line := range describe.Wrap(text, narrowWidth) {
			lines = append(lines, mark+indent+line)
			if first, _, _ := strings.Cut(text, " "); mark == marks.Moves && isNumber(first) {
				indent = "   " // the rest of a long series
			}
		}
	}
	return lines
}
