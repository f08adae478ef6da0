package rules

import (
	"regexp"
	"strings"
)

var (
	// attached matches the brackets that are part of a move: e8(Q), (e.p.).
	attached = regexp.MustCompile(`^\((?:\pL|[♔-♟]|Кр)\)`)
	nags     = regexp.MustCompile(`\$\d+`)
	results  = regexp.MustCompile(`(^|[\s\pZ,;.+#†!?])` +
		`(?:1 ?[-–—:] ?0|0 ?[-–—:] ?1|(?:1/2|½|0[.,]5) ?[-–—:] ?(?:1/2|½|0[.,]5)|1/2|½|=-=|\*)\.?($|[\s\pZ,;])`)
	bracketedResult = regexp.MustCompile(`^\((?:1-0|0-1|1/2-1/2|½-½)\)`)
	// closingWords is what a printed score says after its last move.
	closingWords = regexp.MustCompile(`(?i)(?:[\s\pZ,;.:!-]|\b(?:white|black|red|and|is|by|game|resigns?|resigned|` +
		`wins?|won|loses|lost|on|time|drawn?|agreed|agreement|repetition|perpetual|check|mates?|mated|` +
		`(?:check|stale)mated?|forfeits?|forfeited|here|now|next|move|etc)\b)+$`)
	plainWord = regexp.MustCompile(`^\pL{2,}[.,:!?]*$`)
)

// mainLine drops a score's tags, comments, side lines and NAGs, and writes a wide gap as a tab. It also returns
// the bracket that was left open, if one was.
func (v *Variant) mainLine(score string) (text string, unclosed rune) {
	if v.hasWXF {
		score = inLatinWXF(score)
	}
	score = unixLines.Replace(typography.Replace(invisible.Replace(score)))
	var out strings.Builder
	depth := 0
	for i := 0; i < len(score) && unclosed == 0; {
		c, rest := score[i], score[i:]
		length := 1
		switch {
		case c == '{' || c == '[':
			if length = bracketLength(rest, i == 0 || score[i-1] == '\n'); length == 0 {
				unclosed = rune(c)
			}
		case c == '%' && (i == 0 || score[i-1] == '\n'), c == ';' && v.opensComment(score, i):
			length = lineLength(rest)
		case c == '(' && attached.MatchString(rest) && endsInDigit(strings.TrimRight(score[max(0, i-2):i], " =")):
			length = strings.IndexByte(rest, ')') + 1
			if depth == 0 {
				out.WriteString(rest[:length])
			}
		case c == '(' && depth == 0 && bracketedResult.MatchString(rest):
			length = strings.IndexByte(rest, ')') + 1
			out.WriteString(" " + rest[1:length-1])
		case c == '(':
			depth++
		case c == ')' && depth > 0:
			depth--
		case depth == 0 && strings.HasPrefix(rest, "  "):
			out.WriteByte('\t')
			i += len(rest) - len(strings.TrimLeft(rest, " "))
			continue
		case depth == 0 && c != ' ':
			out.WriteByte(c)
			i++
			continue
		}
		// One space stands for any number of comments, since the patterns that read the text are slow.
		if depth == 0 && !strings.HasSuffix(out.String(), " ") {
			out.WriteByte(' ')
		}
		i += length
	}
	if depth > 0 && unclosed == 0 {
		unclosed = '('
	}
	return nags.ReplaceAllString(out.String(), " "), unclosed
}

func withoutClosingWords(text string) string {
	closing := closingWords.FindString(text)
	if strings.ContainsFunc(closing, func(r rune) bool { return r >= 'A' && r <= 'z' }) {
		return strings.TrimSuffix(text, closing)
	}
	return text
}

func withoutResult(text string) string { return results.ReplaceAllString(text, "$1 $2") }

func lineLength(text string) int {
	line, _, _ := strings.Cut(text, "\n")
	return len(line)
}

// bracketLength measures the {comment} or [tag] that text begins with, or gives 0 if it is never closed.
func bracketLength(text string, startsLine bool) int {
	if text[0] == '{' {
		return strings.IndexByte(text, '}') + 1
	}
	if startsLine {
		if tag := tagPattern.FindString(text[:lineLength(text)]); tag != "" {
			return len(tag)
		}
	}
	return strings.IndexByte(text, ']') + 1
}

// opensComment tells PGN's semicolon, which hides the rest of its line, from one that divides moves.
// A comment's semicolon stands apart or is followed by a word, and its line holds something other than moves.
func (v *Variant) opensComment(score string, i int) bool {
	if i == 0 || score[i-1] == '\n' {
		return true
	}
	const enough = 200
	line := score[i+1 : min(len(score), i+enough)]
	line, _, _ = strings.Cut(line[:lineLength(line)], ";")
	if end := strings.IndexAny(line, "{(["); end >= 0 {
		line = line[:end]
	}
	apart := score[i-1] == ' ' || score[i-1] == '\t'
	for n, w := range splitWords(line) {
		if (apart || n == 0) && plainWord.MatchString(w.text) && !v.isReadable(w.text, englishLetters) {
			return true
		}
	}
	return false
}
