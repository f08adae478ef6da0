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

func keywordOf(word string) msg.Keyword { return msg.KeywordOf(strings.ToLower(bare(word))) }

func isCommand(word string) bool { return keywordOf(word) != msg.Keyword{} }

// firstPair looks up the first two words, for a command such as "time zone" of which neither is one alone.
func firstPair(words []string) msg.Keyword {
	return keywordOf(strings.Join(words[:min(len(words), 2)], " "))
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
		if isMove(word) || isCommand(word) || isNumber(word) || firstPair(words[i:]) != (msg.Keyword{}) {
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
	all := strings.Split(paragraph, " ")
	if len(all) > 1 && (strings.EqualFold(all[0], "please") || all[0] == "I") {
		all = all[1:] // a command is understood after these too
	}
	return keywordOf(all[0]).TakesArgument || firstPair(all).TakesArgument ||
		len(all) <= 2 && (isCommand(all[0]) || firstPair(all) != msg.Keyword{})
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
	last := strings.LastIndexByte(paragraph, ' ')
	if last < narrowWidth/2 || !isCommand(paragraph[last+1:]) && !isMove(paragraph[last+1:]) {
		return paragraph
	}
	return bindClosingWords(paragraph[:last]) + "\u00a0" + paragraph[last+1:]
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
			if !isCommand(before) && !isMove(before) && !isCommand(after) && !isMove(after) && !isNumber(after) &&
				firstPair(all[fitting:]) == (msg.Keyword{}) {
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
