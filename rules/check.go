package rules

import (
	"fmt"
	"slices"

	"chesspost/internal/english"
	"chesspost/internal/msg"
)

// Limits on a score, far above any real game's.
const (
	maxScoreText  = 256 << 10
	maxScoreWords = 30_000
)

// Verdict is a referee's finding on a score.
type Verdict struct {
	Legal bool
	// Outcome is by the rules alone: a resignation or a result written in the score does not count.
	Outcome Outcome
	// Final is the position after the last accepted turn.
	Final *Position
	// Turns are the accepted turns.
	Turns []Turn
	// ErrorTurn is the refused turn's number as written, and Refusal says what is wrong with it.
	ErrorTurn int
	Refusal   *Refusal

	fault      *fault // the Refusal, until the verdict is given
	bothLose   bool   // a last 0-0 was read as the result
	shift      int    // from the position's numbers to the score's
	numbered   bool   // a turn number has been read
	lastNumber int
}

// Check referees a score from a start position, up to its first fault. It reads printed scores and PGN movetext,
// and passes over tags, comments, side lines, NAGs, a heading, notes and the result. Turn numbers, where given,
// must be right. For a game of a PGN file, use [Record.Check].
func Check(start *Position, score string, lang Language) Verdict {
	return Record{Score: score}.Check(start, lang)
}

// Check referees the score from start, with whatever the tags say about reading it.
func (r Record) Check(start *Position, lang Language) Verdict {
	verdict := r.check(start, lang)
	verdict.Legal, verdict.Refusal, verdict.fault = verdict.fault == nil, verdict.fault.refusal(lang), nil
	return verdict
}

func (r Record) check(start *Position, lang Language) Verdict {
	verdict := Verdict{Outcome: start.outcome, Final: start}
	if len(r.Score) > maxScoreText {
		return verdict.refusedAs(Unreadable, "the score is longer than 256 KB")
	}
	v, language := start.board.v, lang.alphabet()
	mainLine, unclosed := v.mainLine(r.Score)
	words, result := v.scoreWords(mainLine, language)
	switch {
	case len(words) > maxScoreWords:
		return verdict.refusedAs(Unreadable, fmt.Sprintf("the score has more than %d moves and numbers", maxScoreWords))
	case result == "" && lastZeros(words) >= 0:
		verdict = r.checkEndingInZeros(start, words, language)
	default:
		verdict = r.checkWords(start, words, language)
	}
	if verdict.fault == nil && unclosed != 0 {
		return verdict.refusedAs(Unreadable, fmt.Sprintf("a %q in the score is never closed", unclosed))
	}
	return verdict
}

func (r Record) checkWords(start *Position, words []word, language *alphabet) Verdict {
	if start.board.v.hasWXF {
		return r.checkEitherRanks(start, words, language)
	}
	return referee(start, words, language)
}

// referee plays a score's words.
func referee(start *Position, words []word, language *alphabet) Verdict {
	v := Verdict{Outcome: start.outcome, Final: start, shift: start.shiftOfNumbers(words)}
	last := len(words) - 1
	for last >= 0 && words[last].isNumber {
		last--
	}
	var next *word // after a run of asides
	for i := 0; i < len(words) && v.fault == nil; i++ {
		switch w := words[i]; {
		case i > last && w.number == v.lastNumber+1 && (i == 0 || words[i-1].aside == 0):
			v.lastNumber++ // the unused lines of a score sheet
		case w.isNumber:
			v = v.afterNumber(w.number)
		case w.aside != 0:
			if i == 0 || words[i-1].aside == 0 {
				next = nil
				if n := slices.IndexFunc(words[i:], func(w word) bool { return w.aside == 0 }); n >= 0 {
					next = &words[i+n]
				}
			}
			v = v.afterAside(w, i == 0 || words[i-1].isNumber, next)
		default:
			end := i + 1
			for end < len(words) && words[end].isMove() {
				end++
			}
			number := v.number()
			if i > 0 && words[i-1].isNumber {
				number = words[i-1].number
			}
			v, i = v.afterStretch(words[i:end], number, v.numbered, language), end-1
			if v.fault != nil && v.fault.move == 0 && end < len(words) && words[end].aside == aPass {
				v.fault.advise(english.Sentence(whyNoPass(words[end])))
			}
		}
	}
	return v
}

// shiftOfNumbers is how far a score's numbers are from the position's. A score from a set position may keep
// those of the game that it is taken from, or count from 1, whatever the FEN says.
func (p *Position) shiftOfNumbers(words []word) int {
	if len(words) == 0 || !words[0].isNumber || words[0].number == p.Number() || words[0].number < 1 {
		return 0
	}
	b := p.scratch()
	usual, err := b.v.Position(Setup{})
	if err != nil || b.men == usual.board.men && b.firstTurn() {
		return 0
	}
	// Where the number gives the length of the turn, the two must agree about that.
	if b.number = words[0].number; b.number > 1 && b.v.movesDue(b) != p.MovesDue() {
		return 0
	}
	return words[0].number - p.Number()
}

// number is that of the turn to be played, as the score counts.
func (v Verdict) number() int { return v.Final.Number() + v.shift }

func (v Verdict) afterNumber(written int) Verdict {
	refusal := v.Final.checkNumber(written, v.number())
	if refusal == nil {
		v.lastNumber, v.numbered = written, true
		return v
	}
	if written == 1 && len(v.Turns) > 0 {
		refusal.advise("If another game begins here, end this one with its result or *.")
	}
	return v.refused(written, refusal)
}

// numberIsDue reports whether the turns under the last number are complete, so that a move would need a new one.
func (v Verdict) numberIsDue() bool {
	return v.numbered && v.number() == v.lastNumber+1 && (v.Final.board.v.progressive || v.Final.ToMove() == White)
}

func (v Verdict) refusedAs(kind RefusalKind, clause string) Verdict {
	return v.refused(v.number(), v.Final.refuse(kind, msg.Verbatim(clause)))
}

func (v Verdict) refused(number int, refusal *fault) Verdict {
	v.ErrorTurn, v.fault = number, refusal
	return v
}

// never is stronger than any divider. As a joiner it joins no words, so only the rules say where a turn ends.
const never = bySlash + 1

// afterStretch plays the words between two turn numbers.
func (v Verdict) afterStretch(words []word, number int, numbered bool, language *alphabet) Verdict {
	game := v.Final.board.v
	switch {
	case game.progressive && numbered:
		return v.afterTurns(words, number, language, bySpace)
	case game.progressive || !game.multiMove:
		return v.afterTurns(words, number, language, never)
	case slices.ContainsFunc(words, func(w word) bool { return w.before == bySlash }):
		return v.afterTurns(words, number, language, bySlash)
	}
	// Commas may join the moves of a turn, or stand between all the moves.
	joined := v.afterTurns(words, number, language, byComma)
	if joined.fault != nil {
		if loose := v.afterTurns(words, number, language, never); loose.fault == nil {
			return loose
		}
		return v.afterTurns(words, number, language, byComma) // repeated, since the second try overwrote v.Turns
	}
	return joined
}

func (v Verdict) afterTurns(words []word, number int, language *alphabet, joiner divider) Verdict {
	for len(words) > 0 {
		a := v.Final.readInScore(words, language, joiner)
		if a.fault != nil {
			return v.refused(number, a.fault)
		}
		v.Turns, v.Final, v.Outcome = append(v.Turns, a.turn), a.turn.After, a.turn.After.outcome
		words, number = words[a.used:], v.number()
	}
	return v
}
