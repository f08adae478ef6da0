package rules

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// Result is the result in the Result tag, or else the one that ends the movetext, or else [Unfinished].
// A last 0-0 counts only where [Record.Check] takes it for the result.
func (r Record) Result() Result {
	if result := resultNamed(r.Tag("Result")); result != Unfinished {
		return result
	}
	start, err := r.Start(nil)
	if err != nil {
		start, _ = Record{}.Start(nil)
	}
	v := start.board.v
	mainLine, _ := v.mainLine(r.Score[:min(len(r.Score), maxScoreText)])
	words, result := v.scoreWords(mainLine, englishLetters)
	if result == "" && lastZeros(words) >= 0 && r.check(start, "").bothLose {
		return BothLose
	}
	return cmp.Or(result, Unfinished)
}

var zeros = regexp.MustCompile(`^0[-:]0\.?$`)

// resultNamed reads a result as people write it. Any other text is Unfinished.
func resultNamed(text string) Result {
	text = strings.ReplaceAll(typography.Replace(text), " ", "")
	switch {
	case zeros.MatchString(text):
		return BothLose
	case text == "" || results.FindString(text) != text || text[0] == '*':
		return Unfinished
	case strings.HasPrefix(text, "1-"), strings.HasPrefix(text, "1:"):
		return WhiteWins
	case strings.HasPrefix(text, "0-"), strings.HasPrefix(text, "0:"):
		return BlackWins
	}
	return Draw
}

// cutResult divides a main line at its result. The result is "" if there is none.
func cutResult(text string) (before string, result Result, after string) {
	m := results.FindStringSubmatchIndex(text)
	if m == nil {
		return text, "", ""
	}
	return text[:m[3]], resultNamed(text[m[3]:m[4]]), withoutResult(text[m[4]:])
}

// lastZeros finds the 0-0 that has nothing but notes after it, or gives -1.
func lastZeros(words []word) int {
	for i, w := range slices.Backward(words) {
		if w.isMove() && zeros.MatchString(w.text) {
			return i
		} else if w.aside == 0 || w.aside == aPass {
			break
		}
	}
	return -1
}

// checkEndingInZeros referees a score whose last word, 0-0, is castling or a loss for both.
func (r Record) checkEndingInZeros(start *Position, words []word, language *alphabet) Verdict {
	at := lastZeros(words)
	before := words[:at]
	castled := r.checkWords(start, words, language)
	forfeited := r.checkWords(start, slices.Concat(before, words[at+1:]), language)
	forfeited.bothLose = forfeited.fault == nil
	tag := r.Tag("Result")
	tagged, afterNumber := resultNamed(tag) == BothLose, len(before) > 0 && before[len(before)-1].isNumber
	castlesWith := func(letter string) bool {
		return slices.ContainsFunc(before, func(w word) bool { return strings.HasPrefix(w.text, letter+"-"+letter) })
	}
	switch {
	case forfeited.fault != nil: // the turn is short without it, or the fault is an earlier one
		return castled
	case tagged && (!afterNumber || castled.fault != nil):
		return forfeited
	case afterNumber, tag != "":
		return castled
	case forfeited.Outcome.Over(), forfeited.numberIsDue(), len(before) == 0 && castled.fault != nil:
		return forfeited
	case castled.fault != nil:
		castled.fault.advise(`If 0-0 is the result, give it as the tag [Result "0-0"].`)
		return castled
	case castlesWith("0"), forfeited.numbered && forfeited.lastNumber == forfeited.number() && !castlesWith("O"):
		return castled
	}
	forfeited.bothLose = false
	return forfeited.refusedAs(Ambiguous, `the last "0-0" could be castling or a loss for both; `+
		`write O-O for castling, or add the tag [Result "0-0"]`)
}
