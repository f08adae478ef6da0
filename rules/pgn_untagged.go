package rules

import (
	"regexp"
	"strings"
)

var (
	bracketed  = regexp.MustCompile(`\{[^{}]*\}|\([^()\n]*\)|(?m:^[%;].*)`)
	laterTurn  = regexp.MustCompile(`^[\s\pZ]*(?:[2-9]|\d\d\d?)[.) ]|^[\s\pZ]*1\. ?\.`)
	wxfHeading = regexp.MustCompile(`(?m)^FORMAT[ \t].*\n(?:[A-Z]+(?:[ \t].*)?\n|[ \t]*\n)*START ?\{`)
	wxfField   = regexp.MustCompile(`(?m)^([A-Z])([A-Z]+)(?:[ \t]+([^;\n"]*).*)?$`)
	wxfEnd     = regexp.MustCompile(`(?m)\} ?END[ \t]*$`)
)

// withoutBrackets blanks the comments and side lines of a text, and keeps its length.
func withoutBrackets(text string) string {
	return bracketed.ReplaceAllStringFunc(text, func(s string) string { return strings.Repeat(" ", len(s)) })
}

func holdsMoves(line string) bool {
	return beginsWithMove.MatchString(line) || firstTurn.MatchString(line)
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
	at, ended := 0, -1 // ended is where the game's result ends
	for rest := range strings.Lines(withoutBrackets(text)) {
		if at += len(rest); len(rest) > maxScoreText && !results.MatchString(rest[:maxScoreText]) {
			hasMoves = true
			break // too long for one game, which Check will say
		}
		for len(records) <= maxPGNGames {
			moves := holdsMoves(rest[:min(len(rest), longestTag)])
			if moves && ended >= 0 {
				if !laterTurn.MatchString(rest) {
					add(ended)
				}
				ended = -1
			}
			if hasMoves = hasMoves || moves; !hasMoves || ended >= 0 {
				break
			}
			m := results.FindStringSubmatchIndex(rest)
			if m == nil {
				break
			}
			if rest = rest[m[4]:]; !holdsMoves(rest[:min(len(rest), longestTag)]) {
				ended = at
				break
			}
			ended = at - len(rest)
		}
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
