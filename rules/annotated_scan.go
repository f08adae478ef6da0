package rules

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"chesspost/internal/english"
	"chesspost/internal/glyph"
)

// Limits on notes, far above any real game's.
const (
	deepestSideLine = 20
	maxRemarks      = 5000
	maxDiagrams     = 200
)

// scannedLine is a game or a side line as it was written, before any board is looked at.
type scannedLine struct {
	words   []word
	moves   int
	remarks []remark
	// asWords is all of it, as it reads if it cannot be played.
	asWords string
	// hasLooseWords is set if it has prose outside braces.
	hasLooseWords bool
	// allRemarks and diagrams count those of the lines within it too.
	allRemarks, diagrams int
}

// remark is anything that stands among the moves. Its kind is OpenToken for a whole side line.
type remark struct {
	after int // moves of its line
	kind  TokenKind
	text  string
	// runsOn is set on a comment that continues any before it.
	runsOn bool
	line   *scannedLine
}

const diagramWord = `(?i:diagram(?:m|ma|me|a)?|диаграмма)`

var (
	// programCommand holds a clock, an evaluation or an arrow.
	programCommand = regexp.MustCompile(`\[%[^\]]*\]`)
	// ChessBase has written a diagram as "[#]", as "#" and as characters of its own font, with or without the word.
	diagramInComment = regexp.MustCompile(`(?:` + diagramWord + `\s*)?(?:\[#\]|[\x04\x{e005}])|` + diagramWord +
		`\s+#(?:\s|$)|[(\[](?:D|` + diagramWord + `)[)\]]|^\s*` + diagramWord + `[.:](?:\s|$)`)
	diagramAlone   = regexp.MustCompile(`^\s*(?:#|D|` + diagramWord + `)\.?\s*$`)
	paragraphBreak = regexp.MustCompile(`\n\s*\n`)
	// chessBaseMen are the figurines of that font.
	chessBaseMen = strings.NewReplacer("\ue024", "K", "\ue025", "Q", "\ue026", "R", "\ue027", "B", "\ue028", "N",
		"\ue029", "P")
	// annotatorsMark is a NAG or a sign. One that could be part of a move must end its word.
	annotatorsMark = regexp.MustCompile(`(\$\d+|[!?]{1,2}|[<>]=|[‼⁇⁈⁉±∓⩱⩲∞□⌓≥≤∆])|` +
		`(?:(\+/?[-=]|[-=]/?\+|=)|(?:^|\s)([DN~]))(?:[\s,;]|$)`)
	// unpromoted ends in a pawn's move that a piece's letter may follow.
	unpromoted = regexp.MustCompile(`(?:^|[^\pL])[a-l](?:\d?[-x:]?[a-l])?(?:10|[189])[ =]*$`)
)

// lineScanner divides one line's text into moves and remarks.
type lineScanner struct {
	scannedLine
	v        *Variant
	language *alphabet
	depth    int
	// divider is what followed the last move, which a remark may have parted from the next.
	divider string
	number  int // the last that was written
	written bytes.Buffer
}

func (v *Variant) scanAnnotated(text string, language *alphabet, depth int) (*scannedLine, error) {
	if depth > deepestSideLine {
		return nil, fmt.Errorf("it has side lines more than %d deep", deepestSideLine)
	}
	s := lineScanner{v: v, language: language, depth: depth}
	plainFrom := 0
	for i := 0; i < len(text); {
		c, rest, plain := text[i], text[i:], text[plainFrom:i]
		var length int
		switch {
		case c == '{' || c == '[' || c == '(' && !isPartOfMove(plain, rest):
			if length = enclosedLength(rest); length == 0 {
				return nil, fmt.Errorf("the %q that begins %q is never closed", c, clip(english.OneLine(rest)))
			}
		case c == '}':
			line := text[max(plainFrom, strings.LastIndexByte(text[:i], '\n')+1) : i+1]
			return nil, fmt.Errorf(`the "}" that ends %q closes nothing, since a comment ends at its first "}"; `+
				"take out the brace that is too many", clip(english.OneLine(line)))
		case c == '%' && (i == 0 || text[i-1] == '\n'), c == ';' && v.opensComment(text, i):
			length = lineLength(rest)
		default:
			i++
			continue
		}
		s.addPlain(plain)
		if err := s.addAside(rest[:length]); err != nil {
			return nil, err
		}
		i += length
		plainFrom = i
	}
	s.addPlain(text[plainFrom:])
	if len(s.words) > maxScoreWords || s.allRemarks > maxRemarks || s.diagrams > maxDiagrams {
		return nil, fmt.Errorf("it has more than %d moves and numbers, %d notes and marks, or %d diagrams",
			maxScoreWords, maxRemarks, maxDiagrams)
	}
	s.asWords = strings.ReplaceAll(english.OneLine(s.written.String()), " ,", ",")
	return &s.scannedLine, nil
}

// scanPreface takes all that stands above a game's tags for prose, with or without braces.
func scanPreface(text string) []remark {
	var prose strings.Builder
	for line := range strings.Lines(text) {
		if line[0] != '%' && !ruledLine.MatchString(line) {
			prose.WriteString(strings.TrimPrefix(line, ";"))
		}
	}
	var s lineScanner
	for _, part := range strings.FieldsFunc(prose.String(), func(c rune) bool { return c == '{' || c == '}' }) {
		s.addComment(part, false)
	}
	return s.remarks
}

// isPartOfMove tells the brackets of e8(Q) from those of a side line, and of the diagram in "Kg8 (D)".
func isPartOfMove(before, rest string) bool {
	return attached.MatchString(rest) && (endsInDigit(before) || awaitsPromotion(before))
}

func awaitsPromotion(text string) bool {
	const longestMove = 16
	return unpromoted.MatchString(text[max(0, len(text)-longestMove):])
}

// enclosedLength measures the brackets that text begins with, or gives 0 if they are never closed.
func enclosedLength(text string) int {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '{':
			length := bracketLength(text[i:], false)
			if length == 0 {
				return 0
			}
			i += length - 1
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		}
		if depth == 0 {
			return i + 1
		}
	}
	return 0
}

func (s *lineScanner) addRemark(r remark) {
	r.after = s.moves
	s.remarks = append(s.remarks, r)
	s.allRemarks++
	if r.kind == DiagramToken {
		s.diagrams++
	} else if r.line != nil {
		s.allRemarks, s.diagrams = s.allRemarks+r.line.allRemarks, s.diagrams+r.line.diagrams
	}
}

// addAside takes something in brackets, or a line that begins with a sign.
func (s *lineScanner) addAside(text string) error {
	inner := text[1:max(1, len(text)-1)]
	switch {
	case text[0] == '%', strings.HasPrefix(text, "[%"), bracketedResult.MatchString(text):
	case text[0] == ';':
		s.addComment(text[1:], true)
	case text[0] == '{':
		s.addComment(inner, false)
	case diagramAlone.MatchString(inner):
		s.addRemark(remark{kind: DiagramToken})
	case remarks.MatchString(inner): // "(e.p.)", "(!)"
		s.addMoves(" " + inner)
	default:
		line, err := s.v.scanAnnotated(inner, s.language, s.depth+1)
		if err != nil {
			return err
		}
		s.addRemark(remark{kind: OpenToken, line: line})
		s.written.WriteString(" (" + line.asWords + ") ")
	}
	return nil
}

func (s *lineScanner) addComment(text string, runsOn bool) {
	text = chessBaseMen.Replace(programCommand.ReplaceAllString(text, " "))
	if diagramAlone.MatchString(text) {
		text = "[#]"
	}
	for i, part := range diagramInComment.Split(text, -1) {
		if i > 0 {
			s.addRemark(remark{kind: DiagramToken})
		}
		for _, paragraph := range paragraphBreak.Split(part, -1) {
			if paragraph = english.OneLine(norm.NFC.String(paragraph)); paragraph != "" {
				s.addRemark(remark{kind: CommentToken, text: paragraph, runsOn: runsOn})
				s.written.WriteString(" " + paragraph + " ")
			}
		}
	}
}

// addPlain takes text with no brackets. People write notes without braces too, which last until the line ends.
func (s *lineScanner) addPlain(text string) {
	for line := range strings.Lines(text) {
		if ruledLine.MatchString(line) {
			continue
		}
		at := s.noteBegins(line)
		s.addMoves(line[:at])
		if at < len(line) {
			s.hasLooseWords = true
			s.addComment(withoutResult(line[at:]), true)
		}
	}
}

func (s *lineScanner) noteBegins(line string) int {
	if isHeading := s.depth == 0 && len(s.words) == 0 && !holdsMoves(line); isHeading && twoLetters.MatchString(line) {
		return 0
	}
	// The referee finds a note that opens with a doubtful word. Here any sure word will do too, since
	// moves that a note swallowed would be missed when the game is compared.
	if moves, note, _ := s.v.cutNote(line, s.language); note != "" {
		line = moves
	}
	found := spacedWord.FindAllStringSubmatchIndex(line, -1)
	for i, m := range found {
		word := line[m[2]:m[3]]
		joinsMoves := isConjunction(word) && i+1 < len(found) && beginsWithMove.MatchString(line[m[3]:])
		if !joinsMoves && s.v.isProse(word, s.language) {
			return m[0]
		}
	}
	return len(line)
}

func (s *lineScanner) addMoves(text string) {
	if s.v.hasWXF {
		text = inLatinWXF(text)
	}
	text = withoutResult(typography.Replace(invisible.Replace(text)))
	from := 0
	for _, m := range annotatorsMark.FindAllStringSubmatchIndex(text, -1) {
		begin, end := max(m[2], m[4], m[6]), max(m[3], m[5], m[7])
		mark := text[begin:end]
		if (mark == "=" || m[6] >= 0) && awaitsPromotion(text[:begin]) {
			continue
		}
		s.addWords(text[from:begin])
		from = end
		switch name := glyph.Named(mark); {
		case glyph.IsDiagram(name):
			s.addRemark(remark{kind: DiagramToken})
		case name == "":
		case s.moves == 0:
			s.addRemark(remark{kind: GlyphToken, text: name})
			s.written.WriteString(" " + glyph.Opening(name) + " ")
		case mark != name && glyph.Leads(name): // it speaks of the next move, and a mark would cling to the last
			s.addComment(glyph.Opening(name), true)
		default:
			s.addRemark(remark{kind: GlyphToken, text: name})
			s.written.Truncate(len(bytes.TrimRight(s.written.Bytes(), " \n")))
			s.written.WriteString(glyph.Printed(name))
		}
	}
	s.addWords(text[from:])
}

func (s *lineScanner) addWords(text string) {
	s.written.WriteString(text)
	text = strings.TrimSpace(s.divider + text)
	for _, w := range splitWords(text) {
		switch {
		case isConjunction(w.text):
		case !w.isNumber:
			s.words, s.moves = append(s.words, w), s.moves+1
		case !s.v.progressive || w.number != s.number: // a series may take up its number again after a note
			s.words, s.number = append(s.words, w), w.number
		}
	}
	s.divider = ""
	if last := len(text) - 1; last >= 0 && strings.Contains(",;/", text[last:]) {
		s.divider = text[last:]
	}
}
