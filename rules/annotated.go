package rules

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// TokenKind says what a [Token] is.
type TokenKind string

// The kinds of token. A side line lies between an OpenToken and a CloseToken, and replaces the turn before it.
const (
	NumberToken  TokenKind = "number"  // "3." or "3..."
	MoveToken    TokenKind = "move"    // in SAN
	DividerToken TokenKind = "divider" // between two moves of a turn: ", " or "/"
	GlyphToken   TokenKind = "glyph"   // PGN's name for a mark, such as "$1" for "!"
	CommentToken TokenKind = "comment" // one paragraph
	DiagramToken TokenKind = "diagram" // its Text is the turn so far, as in "3. Bc4, Qh5"
	OpenToken    TokenKind = "open"
	CloseToken   TokenKind = "close"
)

// Token is one piece of an annotated score.
type Token struct {
	Kind    TokenKind `json:"kind"`
	Text    string    `json:"text,omitempty"`
	Diagram Diagram   `json:"diagram,omitzero"`
}

// Annotated reads the score as notes to a game that is known: one that began at start and had these turns in SAN.
// It returns the game's moves with the notes among them, or an error that names the first difference.
// A side line that the referee cannot play is kept as a comment, and the warnings name those that seem mistaken.
func (r Record) Annotated(
	start *Position, turns [][]string, lang Language,
) (score []Token, warnings []string, _ error) {
	if len(r.preface)+len(r.Score) > maxScoreText {
		return nil, nil, errors.New("the game with its notes is longer than 256 KB")
	}
	if err := r.checkStart(start); err != nil {
		return nil, nil, err
	}
	v := start.board.v
	game, err := v.scanAnnotated(unixLines.Replace(r.Score), lang.alphabet(), 0)
	if err != nil {
		return nil, nil, err
	}
	game.remarks = append(scanPreface(r.preface), game.remarks...)
	a := annotator{record: r, language: lang.alphabet()}
	verdict := r.checkWords(start, game.words, a.language)
	verdict.Refusal = verdict.fault.refusal(lang)
	if err := firstDifference(start, verdict, turns); err != nil {
		return nil, nil, err
	}
	a.addLine(start, game, verdict.Turns)
	return a.score, a.warnings, nil
}

func (r Record) checkStart(start *Position) error {
	placement, _, _ := strings.Cut(r.Tag("FEN"), " ")
	if placement == "" || r.Tag("SetUp") == "0" {
		return r.fault
	}
	if p, err := start.board.v.ParseFEN(r.Tag("FEN")); err == nil {
		placement = p.Placement()
	}
	if placement != start.Placement() {
		return fmt.Errorf("its FEN tag has another start position; the game began from %s", start.FEN())
	}
	return r.fault
}

func firstDifference(start *Position, verdict Verdict, turns [][]string) error {
	written := func(i int, moves []string) string { return start.LabelAfter(i) + " " + start.board.v.join(moves) }
	read := len(verdict.Turns)
	for i, turn := range verdict.Turns[:min(read, len(turns))] {
		if !slices.Equal(turn.SAN(), turns[i]) {
			return fmt.Errorf("it has %s where the game has %s", written(i, turn.SAN()), written(i, turns[i]))
		}
	}
	const braces = "If that is part of a note, put the note in {braces}"
	switch {
	case read > len(turns):
		return fmt.Errorf("it goes on with %s after the game's last turn; put what might have followed in (brackets)",
			written(len(turns), verdict.Turns[len(turns)].SAN()))
	case verdict.Refusal != nil && read == len(turns):
		return fmt.Errorf("it goes on after the game's last turn. %s %s", verdict.Refusal.Reason, braces)
	case verdict.Refusal != nil:
		return fmt.Errorf("it cannot be played where the game has %s. %s %s",
			written(read, turns[read]), verdict.Refusal.Reason, braces)
	case read == 0 && len(turns) > 0:
		return errors.New("it has no moves")
	case read < len(turns):
		return fmt.Errorf("it ends where the game goes on with %s", written(read, turns[read]))
	}
	return nil
}

// annotator sets the remarks of a score among the moves that the referee has read.
type annotator struct {
	record   Record
	language *alphabet
	score    []Token
	warnings []string
}

// moment is where a line stands after one of its moves.
type moment struct {
	// before and after are the positions on either side of the turn. after is nil until the turn is complete.
	before, after *Position
	board         Diagram
	turnSoFar     string
	// words are the moves of the turn so far, as they were written.
	words []word
}

func (a *annotator) add(kind TokenKind, text string) {
	a.score = append(a.score, Token{Kind: kind, Text: text})
}

func (a *annotator) addLine(p *Position, line *scannedLine, turns []Turn) {
	v, remarks := p.board.v, line.remarks
	words := slices.DeleteFunc(slices.Clone(line.words), func(w word) bool { return w.isNumber })
	// addRemarks adds those that stand after so many words, and reports whether they interrupt the moves.
	addRemarks := func(words int, at moment) bool {
		n := 0
		for n < len(remarks) && remarks[n].after <= words {
			n++
		}
		due := remarks[:n]
		remarks = remarks[n:]
		return a.addRemarks(due, at)
	}
	addRemarks(0, moment{after: p, board: p.Diagram()})
	interrupted, done := true, 0
	for _, turn := range turns {
		// A move may be left unsaid, or written as two words, so the words are counted from the turn's end.
		used := len(turn.Moves)
		if read := p.readInScore(words[done:], a.language, never); read.turn.String() == turn.String() {
			used = read.used
		}
		first := done
		done = min(done+used, len(words))
		if interrupted || v.progressive || p.ToMove() == White {
			a.add(NumberToken, p.Label())
		}
		dividers := strings.Split(v.join(slices.Repeat([]string{"\n"}, len(turn.Moves))), "\n")
		at := moment{before: p, turnSoFar: p.Label() + " "}
		for i, move := range turn.Moves {
			if i > 0 {
				a.add(DividerToken, dividers[i])
			}
			a.add(MoveToken, move.SAN)
			at.board, at.turnSoFar = move.Board, at.turnSoFar+dividers[i]+move.SAN
			toCome := len(turn.Moves) - 1 - i
			at.words = words[first:max(first, done-toCome)]
			if toCome == 0 {
				at.after = turn.After
			}
			interrupted = addRemarks(done-toCome, at)
		}
		p = turn.After
	}
}

// addRemarks puts a move's marks straight after it, and gives it one diagram however many marks ask for it.
func (a *annotator) addRemarks(remarks []remark, at moment) (interrupted bool) {
	addMarks := func() {
		for _, r := range remarks {
			if r.kind == GlyphToken {
				a.add(GlyphToken, r.text)
			}
		}
	}
	if at.before == nil { // those that open a line stand next to its first move
		defer addMarks()
	} else {
		addMarks()
	}
	drawn, from := false, len(a.score)
	for _, r := range remarks {
		switch {
		case r.kind == DiagramToken && !drawn:
			a.score, drawn = append(a.score, Token{DiagramToken, at.turnSoFar, at.board}), true
		case r.kind == CommentToken:
			a.addComment(r.text, r.runsOn)
		case r.kind == OpenToken:
			a.addSideLine(r.line, at)
		}
	}
	return len(a.score) > from
}

func (a *annotator) addComment(text string, runsOn bool) {
	if last := len(a.score) - 1; runsOn && last >= 0 && a.score[last].Kind == CommentToken {
		a.score[last].Text += " " + text
	} else {
		a.add(CommentToken, text)
	}
}

func (a *annotator) addSideLine(line *scannedLine, at moment) {
	if at.before != nil && !line.hasLooseWords && line.moves > 0 {
		verdict := a.record.checkWords(at.before, line.words, a.language)
		if verdict.fault == nil {
			a.add(OpenToken, "")
			a.addLine(at.before, line, verdict.Turns)
			a.add(CloseToken, "")
			return
		}
	}
	if verdict := a.mistakeIn(line, at); verdict.fault != nil {
		a.warnings = append(a.warnings, fmt.Sprintf("A side line to %s is kept as it was written, "+
			"but cannot be played at turn %d. %s",
			cmp.Or(at.turnSoFar, "the start"), verdict.ErrorTurn, verdict.fault.refusal(a.language.code)))
	}
	if line.diagrams > 0 {
		a.warnings = append(a.warnings, fmt.Sprintf("The diagram in %q is left out, "+
			"since only a side line of whole turns can have one.", clip(line.asWords)))
	}
	if line.asWords != "" {
		a.addComment("("+line.asWords+")", true)
	}
}
