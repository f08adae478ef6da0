package intent

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"chesspost/internal/msg"
	"chesspost/mailer"
)

// line is one line as the sender meant it, with any wrapping undone.
type line struct {
	typed  string // for passing on
	text   string // with plain punctuation
	tokens []token
	place  mailer.Place
	// paragraph numbers the line's paragraph; alone is set if it has no other line.
	paragraph int
	alone     bool
	// prose is set if the line's paragraph stands where a signature would, but has a sentence.
	prose bool
	// full is set if the line below may have been wrapped from this one.
	full bool
	// spent is set once the line has been read as a command or a condition.
	spent bool
	// command is set if the whole line is a command, and said if it follows "say".
	command, said bool
	// condition is the conditional move that was taken out of the line.
	condition string
	// private keeps a line about a tried turn from the opponent.
	private bool
	// forDirector is set if the line is addressed to the director. salutation counts any tokens that say so.
	forDirector bool
	salutation  int
	// cut is set if the rest of the line, being for the director, has been made a line of its own.
	cut bool
	// strayPrefix is set if a symbol stands where a move's piece letter would.
	strayPrefix bool
}

func newLine(text string) *line {
	plain := text
	if strings.Contains(text, "!") { // without its partner, the Spanish mark may be a garbled letter
		plain = strings.TrimPrefix(text, "¡")
	}
	l := &line{typed: text, text: plainPunctuation(plain), strayPrefix: hasStrayPrefix(plain)}
	l.tokens = tokenize(l.text)
	return l
}

// replace keeps only a part of the line's plain text.
func (l *line) replace(text string) {
	l.typed, l.text, l.tokens = text, text, tokenize(text)
}

func (l *line) inSignature() bool { return l.place == mailer.InSignature }

func (l *line) hasMove() bool { return slices.ContainsFunc(l.tokens, isPlainMove) }

func isPlainMove(t token) bool { return t.kind == move }

func isWord(t token) bool { return t.kind == word }

func hasWord(tokens []token) bool { return slices.ContainsFunc(tokens, isWord) }

func count[T any](items []T, counts func(T) bool) (n int) {
	for _, item := range items {
		if counts(item) {
			n++
		}
	}
	return n
}

func countMoves(tokens []token) int { return count(tokens, isPlainMove) }

// isProse is true of a word that has no place in a row of moves.
func isProse(t token) bool { return t.kind == word && !checkWords.has(t) && !joinWords.has(t) }

// onlyMoves reports whether a line has moves and no prose.
func (l *line) onlyMoves() bool {
	return slices.ContainsFunc(l.tokens, token.isMove) && !slices.ContainsFunc(l.tokens, isProse)
}

// leadsOn reports whether the line's last sentence goes on in the line below.
func (l *line) leadsOn() bool {
	if len(l.tokens) == 0 {
		return false
	}
	last := l.tokens[len(l.tokens)-1]
	return l.full || last.text == ":" || last.text == "..." || openEndings.has(last) ||
		last.kind == number && len(l.tokens) > 1 || last.kind == word && conditions.opens(l.tokens)
}

// maxSignature is how many bytes of a signature are searched for a misplaced move.
const maxSignature = 2000

func linesOf(paragraphs []mailer.Paragraph) []*line {
	var lines []*line
	signature := 0
	for i, p := range paragraphs {
		texts, full := unwrap(p.Lines)
		for n, text := range texts {
			if p.Place == mailer.InSignature {
				if signature > maxSignature {
					continue
				}
				if signature += len(text); signature > maxSignature {
					text = "…" // so that a turn is not taken to have come without words
				}
			}
			l := newLine(text)
			l.place, l.paragraph, l.alone, l.full = p.Place, i, len(texts) == 1, full[n] && !l.onlyMoves()
			l.prose = p.Prose
			lines = append(lines, splitAtSalutations(l)...)
		}
	}
	return lines
}

// wrapWidth is the narrowest at which mail programs break lines.
const wrapWidth = 64

// unwrap joins a line to the one above if it would not have fitted there, so
// that the last word of a sentence does not seem to stand alone. A line that
// looks like a turn is left apart, and the one above is reported as full.
func unwrap(lines []string) (joined []string, full []bool) {
	for i, text := range lines {
		if i > 0 && wrapped(lines[i-1], text) {
			last := len(joined) - 1
			if full[last] = turnLabel.MatchString(text) || isSeriesBelowProse(lines[i-1], text); !full[last] &&
				!isCommandBelowSeries(lines[i-1], text) {
				joined[last] += " " + text
				continue
			}
		}
		joined, full = append(joined, text), append(full, false)
	}
	return joined, full
}

// isSeriesBelowProse reports whether a line of several moves follows prose. The writer made that line break.
func isSeriesBelowProse(above, text string) bool {
	if !strings.ContainsAny(text[:min(len(text), 8)], digits) {
		return false
	}
	l := newLine(text)
	return l.onlyMoves() && countMoves(l.tokens) > 1 && !newLine(above).hasMove()
}

// isCommandBelowSeries reports whether a command's word follows a line of moves, which no sentence does.
func isCommandBelowSeries(above, text string) bool {
	return msg.KeywordOf(strings.ToLower(text)).Command != "" && newLine(above).onlyMoves()
}

func wrapped(above, text string) bool {
	const narrowest, widest = 40, 80
	first, _, _ := strings.Cut(text, " ")
	width := utf8.RuneCountInString(above)
	last, _ := utf8.DecodeLastRuneInString(above)
	ended := strings.ContainsRune(".!?:)。", last) && !turnLabel.MatchString(above[strings.LastIndexByte(above, ' ')+1:])
	return width+1+utf8.RuneCountInString(first) > wrapWidth && narrowest <= width && width <= widest && !ended
}

// endsSentence reports whether the token at i is a full stop, or the like.
func endsSentence(tokens []token, i int) bool {
	return tokens[i].is("!?") || tokens[i].text == "." && (i == 0 || tokens[i-1].word != "e.g")
}

// longestSentence, in tokens, keeps the work on a text without full stops in proportion to its length.
const longestSentence = 150

// sentenceBefore returns the tokens from the start of a sentence up to i.
func sentenceBefore(tokens []token, i int) []token {
	start := i
	for start > max(0, i-longestSentence) && !endsSentence(tokens, start-1) {
		start--
	}
	return tokens[start:i]
}

// sentenceFrom returns the tokens from i to the end of the sentence, with its stops.
func sentenceFrom(tokens []token, i int) []token {
	end := i
	for end < min(len(tokens), i+longestSentence) && !endsSentence(tokens, end) {
		end++
	}
	for end < len(tokens) && endsSentence(tokens, end) {
		end++
	}
	return tokens[i:end]
}

// sentences ranges over the sentences of a line, each with the index of its first token.
func sentences(tokens []token) iter.Seq2[int, []token] {
	return func(yield func(int, []token) bool) {
		for at := 0; at < len(tokens); {
			sentence := sentenceFrom(tokens, at)
			if !yield(at, sentence) {
				return
			}
			at += len(sentence)
		}
	}
}

func endsClause(t token) bool { return t.is(",;:-—()") || t.text == "..." || clauseOpeners.has(t) }

// lastClause ignores the stops with which the tokens end.
func lastClause(tokens []token) []token {
	end := len(tokens)
	for end > 0 && tokens[end-1].kind == stop {
		end--
	}
	start := end
	for start > 0 && !endsClause(tokens[start-1]) {
		start--
	}
	return tokens[start:]
}

func firstClause(tokens []token) []token {
	if end := slices.IndexFunc(tokens, endsClause); end >= 0 {
		return tokens[:end]
	}
	return tokens
}

func withoutStops(tokens []token) []token {
	return slices.DeleteFunc(slices.Clone(tokens), func(t token) bool { return t.kind == stop })
}

// asks reports whether a sentence ends as a question. "!?" and "?!" are comments on a move.
func asks(sentence []token) bool {
	var question, exclamation bool
	for i := len(sentence) - 1; i >= 0 && sentence[i].kind == stop; i-- {
		question, exclamation = question || sentence[i].is("?"), exclamation || sentence[i].is("!")
	}
	return question && (!exclamation || hasWord(sentence))
}
