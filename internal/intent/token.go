package intent

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

type kind int

const (
	word     kind = iota
	stop          // punctuation, symbols and smileys
	number        // a turn number
	move          // a word that has the shape of a move
	nearMove      // a word that may be a misspelt move, or part of a move in words
)

type token struct {
	kind kind
	text string // as typed, but with plain punctuation
	word string // in lower case, for looking up
	// start and end are offsets in the line.
	start, end int
}

func (t token) isMove() bool { return t.kind == move || t.kind == nearMove }

func (t token) is(marks string) bool { return t.kind == stop && strings.Contains(marks, t.text) }

func (t token) number() int {
	n, _ := strconv.Atoi(t.text[:len(t.text)-len(strings.TrimLeft(t.text, digits))]) // at most three digits
	return n
}

const digits = "0123456789"

// plainPunctuation undoes what phones, word processors and East Asian keyboards do to a line.
func plainPunctuation(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r < utf8.RuneSelf:
			return r
		case '！' <= r && r <= '～':
			return r - '！' + '!'
		case r == '’', r == '‘', r == '´':
			return '\''
		case '‐' <= r && r <= '–', r == '−':
			return '-'
		case r == '、':
			return ','
		case r == '。':
			return '.'
		}
		return r
	}, strings.ReplaceAll(text, "…", "..."))
}

var (
	moveShape = regexp.MustCompile(`^(?:` +
		`(?:[\pL♔-♟]|Кр|кр)?-?(?:[a-lA-L]?\d{0,2}[-x×:X—]?){1,2}[a-lA-Lасе]\d{1,2}` + // piece and squares
		`(?:=?[\pL♔-♟]|=?\([\pL♔-♟]\)|e\.?p\.?)?` + // promotion or en passant
		`|[1-8]{4}[1-5]?` + // numeric notation
		`|[Oo0О]([-—]?[Oo0О]){1,2}` + // castling
		`)(?:\+|†|‡|#|ch)*$`)
	nearShape = regexp.MustCompile(`^(?:[\pL\pS?=:-]{1,5}\d[\pL\pN\pS=:()#-]{0,12}|` +
		`[A-Za-z][x×:][A-Za-z]|000?|[1-8]{2}-[1-8]{2}|[KQRBN][a-h]|[Oo0]-[Oo0].*)[+#]*$`)
	square    = regexp.MustCompile(`[a-l]\d{1,2}`)
	result    = regexp.MustCompile(`^(1-0|0-1|1/2-1/2|½-½)[.!)]*$`)
	smiley    = regexp.MustCompile(`^[:;]-?[)(DPp]+$`)
	turnLabel = regexp.MustCompile(`^\d{1,3}(?: ?\.[. ]*|\)|:)`)
)

func isLetterOrDigit(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || '♔' <= r && r <= '♟' || r == utf8.RuneError
}

func isSeparator(r rune) bool { return strings.ContainsRune(` ,;/"“”„«»*_&[]{}<>→`, r) }

// tokenize splits a line whose punctuation is plain. Nothing but spaces is lost.
func tokenize(line string) []token {
	var tokens []token
	for at := 0; at < len(line); {
		if line[at] == ' ' {
			at++
			continue
		}
		k, n := nextToken(line, at)
		text := line[at : at+n]
		tokens = append(tokens, token{kind: k, text: text, word: strings.ToLower(text), start: at, end: at + n})
		at += n
	}
	return refine(tokens)
}

// longestWord bounds the work done on one token.
const longestWord = 120

// nextToken returns the kind and length of the token at an offset.
func nextToken(line string, at int) (kind, int) {
	rest := line[at:min(len(line), at+longestWord)]
	chunk, _, _ := strings.Cut(rest, " ")
	first, size := utf8.DecodeRuneInString(rest)
	switch {
	case (first == ':' || first == ';') && smiley.MatchString(chunk):
		return stop, len(chunk)
	case (first == '0' || first == '1' || first == '½') && result.MatchString(chunk):
		return stop, len(chunk)
	case first == '.':
		return stop, len(rest) - len(strings.TrimLeft(rest, "."))
	case first == '?' && (at == 0 || strings.ContainsRune(" ,.", rune(line[at-1]))) && len(chunk) > 2 &&
		square.MatchString(chunk[1:min(len(chunk), 5)]):
		// A figurine that some program could not encode.
	case !isLetterOrDigit(first):
		return stop, size
	case strings.Contains(chunk, "@"), strings.Contains(chunk, "://"):
		return word, len(chunk)
	case unicode.IsDigit(first):
		if label := turnLabel.FindString(rest); label != "" && !continuesNumber(label, rest) {
			return number, len(strings.TrimRight(label, " "))
		}
	}
	if end := strings.IndexFunc(chunk, isSeparator); end > 0 {
		chunk = chunk[:end]
	}
	chunk = trimToWord(chunk)
	if k := shapeOf(chunk); k == move || strings.EqualFold(chunk, "e.p") || strings.EqualFold(chunk, "e.g") {
		return k, len(chunk)
	}
	if end := strings.IndexAny(chunk[size:], ".:—(!?"); end >= 0 {
		// The colon may be a capture by a piece whose letter is garbled.
		if head := trimToWord(chunk[:size+end]); chunk[size+end] != ':' || len(head) > 3 {
			chunk = head
		}
	}
	return shapeOf(chunk), len(chunk)
}

// continuesNumber tells 3.50 and 10:12 from the turn 3.5254.
func continuesNumber(label, rest string) bool {
	following := len(rest) - len(label) - len(strings.TrimLeft(rest[len(label):], digits))
	return !strings.HasSuffix(label, " ") && following > 0 && following < 4 &&
		!strings.HasPrefix(rest[len(label):], "0-0")
}

// trimToWord drops the punctuation at a word's end, but not a check or a promotion in brackets.
func trimToWord(chunk string) string {
	_, size := utf8.DecodeRuneInString(chunk)
	keepBracket := strings.Contains(chunk, "(")
	return chunk[:size] + strings.TrimRightFunc(chunk[size:], func(r rune) bool {
		return !isLetterOrDigit(r) && !strings.ContainsRune("+#†‡", r) && (r != ')' || !keepBracket)
	})
}

func shapeOf(text string) kind {
	switch {
	case len(text) > 24, len(text) > 5 && !strings.ContainsAny(text, digits+"-—"):
		return word
	case moveShape.MatchString(text) && strings.Trim(text, "0") != "":
		return move
	case nearShape.MatchString(text):
		return nearMove
	}
	return word
}

// refine settles the tokens whose kind depends on their neighbours.
func refine(tokens []token) []token {
	at := func(i int) token {
		if i < 0 || i >= len(tokens) {
			return token{kind: stop}
		}
		return tokens[i]
	}
	for i := len(tokens) - 1; i >= 0; i-- {
		t, before, after := &tokens[i], at(i-1), at(i+1)
		bare := len(t.text) <= 3 && strings.Trim(t.text, digits) == ""
		switch {
		case (t.kind == number || bare) && gameWords.has(before):
			t.kind = word
		case t.kind == nearMove && len(t.text) == 2 && after.kind == word && !strings.ContainsAny(t.text, digits):
			t.kind = word // "Be careful"
		case t.text == "♟" && !after.isMove(): // the emoji: no pawn is promoted to a pawn
			t.kind = stop
		case t.kind != word:
		case bare && (i <= 1 && before.kind == stop && (after.isMove() || after.is("-—") && at(i+2).isMove()) ||
			after.isMove() && before.isMove() || before.word == "turn" || before.word == "move"):
			t.kind = number
		case castlings.has(*t),
			t.text == "O" && (after.is("-") && at(i+2).text == "O" || before.is("-") && at(i-2).text == "O"),
			isShortCapture(t.text) && (before.kind == number || before.is(",") && at(i-2).isMove()) &&
				(after.text == "" || after.is(",") && at(i+2).isMove()),
			isPieceLetter(t.text) && (after.isMove() || after.word == "x" || before.kind == move || before.is("=(/")),
			(t.word == "x" || t.word == "takes" || t.word == "to") && after.kind == move &&
				(before.isMove() || isPieceLetter(before.text) || pieceNames.has(before)),
			pieceNames.has(*t) && (after.isMove() || before.kind == move || before.is("=(") && after.kind == stop):
			t.kind = nearMove
		}
	}
	return tokens
}

// isShortCapture knows a pawn's capture written as two neighbouring files, such as "ed".
func isShortCapture(text string) bool {
	return len(text) == 2 && strings.Trim(text, "abcdefgh") == "" && (text[0] == text[1]+1 || text[1] == text[0]+1)
}

func isPieceLetter(text string) bool {
	r, size := utf8.DecodeRuneInString(text)
	return size > 0 && size == len(text) &&
		('♔' <= r && r <= '♟' || unicode.IsUpper(r) && r != 'I' && r != 'A' && r != 'X' ||
			r == 'n' || r == 'q' || r == 'r')
}
