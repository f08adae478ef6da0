package rules

import (
	"fmt"
	"slices"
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
}

// Check referees a score from a start position, up to its first fault. It reads printed scores and PGN
// movetext, and passes over tags, comments, side lines, NAGs and the result. Turn numbers, where given, must be right.
func Check(start *Position, score string, lang Language) Verdict {
	verdict := Verdict{Outcome: start.outcome, Final: start}
	if len(score) > maxScoreText {
		return verdict.refused(start.Number(), start.refuse(Unreadable, "the score is longer than 256 KB"))
	}
	v := start.board.v
	mainLine, unclosed := v.mainLine(score)
	words := splitWords(mainLine)
	if len(words) > maxScoreWords {
		why := fmt.Sprintf("the score has more than %d moves and numbers", maxScoreWords)
		return verdict.refused(start.Number(), start.refuse(Unreadable, why))
	}
	for len(words) > 0 && verdict.Refusal == nil {
		number, numbered := verdict.Final.Number(), words[0].isNumber
		if numbered {
			number, words = words[0].number, words[1:]
			if refusal := verdict.Final.checkNumber(number); refusal != nil && len(words) > 0 {
				return verdict.refused(number, refusal)
			}
		}
		end := slices.IndexFunc(words, func(w word) bool { return w.isNumber })
		if end < 0 {
			end = len(words)
		}
		verdict, words = verdict.afterStretch(words[:end], number, numbered, lang.alphabet()), words[end:]
	}
	if verdict.Refusal == nil && unclosed != 0 {
		why := fmt.Sprintf("a %q in the score is never closed", unclosed)
		return verdict.refused(verdict.Final.Number(), verdict.Final.refuse(Unreadable, why))
	}
	verdict.Legal = verdict.Refusal == nil
	return verdict
}

func (v Verdict) refused(number int, refusal *Refusal) Verdict {
	v.ErrorTurn, v.Refusal = number, refusal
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
	if joined.Refusal != nil {
		if loose := v.afterTurns(words, number, language, never); loose.Refusal == nil {
			return loose
		}
		return v.afterTurns(words, number, language, byComma) // repeated, since the second try overwrote v.Turns
	}
	return joined
}

func (v Verdict) afterTurns(words []word, number int, language *alphabet, joiner divider) Verdict {
	for len(words) > 0 {
		a := v.Final.read(words, language, joiner)
		if a.refusal != nil {
			return v.refused(number, a.refusal)
		}
		v.Turns, v.Final, v.Outcome = append(v.Turns, a.turn), a.turn.After, a.turn.After.outcome
		words, number = words[a.used:], v.Final.Number()
	}
	return v
}
