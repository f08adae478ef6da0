package rules

import (
	"regexp"
	"strings"
)

var (
	laterTurn  = regexp.MustCompile(`^[\s\pZ]*(?:(?:[2-9]|\d\d\d?)[.) ]|1\. ?\.)`)
	wxfHeading = regexp.MustCompile(`(?m)^FORMAT[ \t].*\n(?:[A-Z]+(?:[ \t].*)?\n|[ \t]*\n)*START ?\{`)
	wxfField   = regexp.MustCompile(`(?m)^([A-Z])([A-Z]+)(?:[ \t]+([^;\n"]*).*)?$`)
	wxfEnd     = regexp.MustCompile(`(?m)\} ?END[ \t]*$`)
)

// withoutBrackets blanks the comments and side lines of a text, and keeps its length.
func withoutBrackets(text string) string {
	blank := []byte(text)
	for i := 0; i < len(text); i++ {
		length := 0
		switch c := text[i]; {
		case c == '{':
			length = commentLength(text[i:])
		case c == '(':
			if n := strings.IndexAny(text[i+1:], "()\n") + 1; text[i+n] == ')' {
				length = n + 1
			}
		case (c == '%' || c == ';') && (i == 0 || text[i-1] == '\n'):
			length = lineLength(text[i:])
		}
		copy(blank[i:], strings.Repeat(" ", length))
		i += max(0, length-1)
	}
	return string(blank)
}

func holdsMoves(line string) bool {
	const longestHeading = 120
	line = line[:min(len(line), longestHeading)]
	return beginsWithMove.MatchString(line) || strings.Contains(line, "1") && firstTurn.MatchString(line)
}

// untaggedGames divides text without tags wherever a result is followed by another game's moves.
// It also reports whether the text has any moves.
func untaggedGames(text string) (records []Record, hasMoves bool) {
	from, line := 0, 1
	add := func(to int) {
		score := strings.TrimLeft(text[from:to], " \t\n")
		line += strings.Count(text[from:to-len(score)], "\n")
		records = append(records, Record{Score: strings.TrimSpace(score), line: line})
		from, line = to, line+strings.Count(score, "\n")
	}
	plain, ended := withoutBrackets(text), -1 // ended is where the game's result ends
	for at, lineEnd := 0, 0; at < len(plain) && len(records) <= maxPGNGames; {
		if at-from > maxScoreText {
			hasMoves = true
			break // too long for one game, which Check will say
		}
		if at >= lineEnd {
			lineEnd = min(len(plain), at+lineLength(plain[at:])+1)
		}
		rest := plain[at:min(lineEnd, from+maxScoreText+1)]
		if (!hasMoves || ended >= 0) && holdsMoves(rest) {
			if ended >= 0 && !laterTurn.MatchString(rest) {
				add(ended)
			}
			hasMoves, ended = true, -1
		}
		length := len(rest)
		if hasMoves && ended < 0 {
			if m := results.FindStringSubmatchIndex(rest); m != nil {
				// Words after the result stay with its game, up to the end of their line.
				if holdsMoves(rest[m[4]:]) {
					length = m[4]
				}
				ended = at + length
			}
		}
		at += length
	}
	add(len(text))
	return records, hasMoves
}

// wxfAsPGN rewrites the WXF file format, which PlayOK uses, as PGN with the same lines.
func wxfAsPGN(text string) string {
	if !strings.Contains(text, "START") || !wxfHeading.MatchString(text) {
		return text
	}
	text = wxfHeading.ReplaceAllStringFunc(text, func(heading string) string {
		heading = heading[:strings.LastIndexByte(heading, '\n')+1]
		return `[Variant "Xiangqi"] ` + wxfField.ReplaceAllStringFunc(heading, func(field string) string {
			m := wxfField.FindStringSubmatch(field)
			return "[" + m[1] + strings.ToLower(m[2]) + ` "` + strings.Trim(m[3], " \t\\") + `"]`
		})
	})
	return wxfEnd.ReplaceAllString(text, "")
}
