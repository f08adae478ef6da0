package intent

import (
	"slices"
	"strings"
)

// run is an unbroken row of moves, with the turn number before it if there is one.
type run struct {
	label string // the number as typed
	// number is 0 if there is no label.
	number int
	moves  []step
	extent
	// echo is set if the run only repeats turns already played.
	echo bool
}

// step is a move and what divides it from the one before.
type step struct {
	divider string
	line    int
	token
}

// dash divides moves for some writers and squares for others.
const dash = " - "

// text writes the run for the referee, reading a spaced dash as given.
func (r run) text(forDash string) string {
	var text strings.Builder
	text.WriteString(r.label)
	for i, s := range r.moves {
		switch {
		case i == 0 && r.label != "":
			text.WriteByte(' ')
		case i > 0 && s.divider == dash:
			text.WriteString(forDash)
		case i > 0:
			text.WriteString(s.divider)
		}
		text.WriteString(s.text)
	}
	return text.String()
}

func (r run) hasPlainMove() bool {
	return slices.ContainsFunc(r.moves, func(s step) bool { return s.kind == move })
}

func isSquare(t token) bool { return t.word != "" && square.FindString(t.word) == t.word }

// isCode reports whether a pawn's move is written as a paper size or a room is: "A4".
func (t token) isCode() bool { return isSquare(t) && t.text != t.word }

func isDigits(text string) bool { return strings.Trim(text, digits) == "" }

// mayBeAddress reports whether the run is as likely a telephone or flat number.
func (r run) mayBeAddress() bool {
	return r.label == "" && !slices.ContainsFunc(r.moves, func(s step) bool {
		return s.kind == move && !isDigits(s.text)
	})
}

// runsIn finds the runs in line n. due is the number of moves that a turn should have.
func runsIn(tokens []token, n, due int) []run {
	var runs []run
	for i := 0; i < len(tokens); i++ {
		r := run{extent: extent{first: n, last: n, from: i}}
		if tokens[i].kind == number {
			r.label, r.number = cleanLabel(tokens[i].text), tokens[i].number()
			for i+1 < len(tokens) && (tokens[i+1].is(`.:-—"“„«'*_`) || tokens[i+1].word == "is") {
				i++
			}
			if i++; i == len(tokens) && r.from == 0 {
				r.to = i
				return append(runs, r) // its moves may be on the next line
			}
		}
		if i >= len(tokens) || !tokens[i].isMove() {
			i = r.from
			continue
		}
		r.extend(tokens, i, due)
		runs = append(runs, r)
		i = r.to - 1
	}
	return runs
}

func cleanLabel(text string) string {
	label := strings.TrimRight(text, ". ):")
	if strings.Count(text, ".") > 1 {
		return label + "..."
	}
	return label + "."
}

// extend takes moves from token i on.
func (r *run) extend(tokens []token, i, due int) {
	for divider := " "; ; {
		r.add(divider, tokens[i])
		r.to = i + 1
		for r.to < len(tokens) && opensWithMark(tokens[r.to:]) {
			r.to++
		}
		var sure bool
		if i, divider, sure = nextMove(tokens, r.to); i < 0 {
			return
		}
		// In "2. d4, and e5 hangs", e5 begins a remark.
		remark := i+1 < len(tokens) && isProse(tokens[i+1])
		if !sure && remark && len(r.moves) >= due {
			return
		}
	}
}

// opensWithMark reports whether the tokens begin with a check, a mate or "en passant".
func opensWithMark(tokens []token) bool {
	return checkWords.has(tokens[0]) || tokens[0].is("+#†") || tokens[0].word == "en" && checkWords.opens(tokens[1:])
}

// nextMove finds the move that follows token i with only dividers between, or returns -1.
// It is not sure of a divider that could as well begin a remark.
func nextMove(tokens []token, i int) (at int, divider string, sure bool) {
	divider, sure = " ", true
	for ; i < len(tokens); i++ {
		switch t := tokens[i]; {
		case t.isMove():
			return i, divider, sure
		case t.is("/"):
			divider = "/"
		case t.is("="):
			divider = "="
		case t.is(",;|"):
			divider = ", "
		case t.is("-—>→"):
			divider, sure = dash, false
		case joinWords.has(t), t.is(".!?&"):
			divider, sure = ", ", false
		case t.is("("):
			if i+2 >= len(tokens) || !isPieceLetter(tokens[i+1].text) && !pieceNames.has(tokens[i+1]) {
				return -1, "", false
			}
			divider = "="
		case !t.is(`"“”„«»'*_×)`):
			return -1, "", false
		}
	}
	return -1, "", false
}

// add closes the gaps in "N x e5" and "e8 = Q", where leaving out a part would give another move.
func (r *run) add(divider string, t token) {
	if len(r.moves) > 0 {
		last := &r.moves[len(r.moves)-1]
		capture := t.word == "x" || last.kind == nearMove && strings.HasSuffix(last.text, "x")
		if divider == "=" && isPieceLetter(t.text) {
			last.text += "=" + t.text
			return
		}
		if n := len(r.moves); n > 1 && last.word == "to" && isSquare(t) && isSquare(r.moves[n-2].token) {
			r.moves = r.moves[:n-1]
			r.moves[n-2].text += "-" + t.text
			r.moves[n-2].word += "-" + t.word
			return
		}
		if divider == " " && (capture || isPieceLetter(last.text) && t.kind == move && t.text == t.word) {
			last.text, last.kind = last.text+t.text, t.kind
			return
		}
	}
	r.moves = append(r.moves, step{divider, r.last, t})
}
