package rules

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// We number xiangqi's ranks from 1 to 10. ICCS and WinBoard number them from 0 to 9, and few files say which they do.
const (
	// ranksTag is our own, and settles it.
	ranksTag    = "Ranks"
	fromOne     = "1-10"
	fromZero    = "0-9"
	enoughTurns = 4 // turns that slips cannot make legal in the other numbering
)

var (
	coordinates = regexp.MustCompile(`^(?:[a-i]\d+[-x:]?[a-i]|[A-I]\d+[-xX:]?[A-I])\d`)
	twoSquares  = regexp.MustCompile(`(?i)[a-i]\d+[-x:]?[a-i]\d`)
	rankNumber  = regexp.MustCompile(`\d+`)
)

// checkEitherRanks referees a score in the numbering that its tags give, or else in the one that fits.
func (r Record) checkEitherRanks(start *Position, words []word, language *alphabet) Verdict {
	v := start.board.v
	oursWords, theirWords := slices.Clone(words), slices.Clone(words)
	allCoordinates := true
	for i, w := range words {
		if _, isWXF := v.readWXF(w.text); !w.isMove() || isWXF || numericPattern.MatchString(withoutMarks(w.text)) {
			continue
		}
		if coordinates.MatchString(w.text) {
			oursWords[i].text = strings.ToLower(w.text) // C3-C4 is no cannon's move
		}
		allCoordinates = allCoordinates && twoSquares.MatchString(w.text)
		if raised := rankNumber.ReplaceAllStringFunc(oursWords[i].text, nextRank); raised != oursWords[i].text {
			theirWords[i].text, theirWords[i].written = raised, w.text
		}
	}
	switch ranks := r.Tag(ranksTag); {
	case ranks == fromOne:
		return referee(start, oursWords, language)
	case ranks == fromZero, ranks == "" && namedBy(r.Tag("Format"), "ICCS", "UCCI"):
		return referee(start, theirWords, language)
	case ranks != "":
		return Verdict{Outcome: start.outcome, Final: start}.refusedAs(Unreadable,
			fmt.Sprintf("the %s tag is %q, not %q or %q", ranksTag, clip(ranks), fromOne, fromZero))
	}
	ours, theirs := referee(start, oursWords, language), referee(start, theirWords, language)
	// A few bare moves with the men's letters were typed by hand, and are in the notation of our manual.
	fromProgram := slices.ContainsFunc(r.Tags, func(t Tag) bool { return !strings.EqualFold(t.Name, "Result") })
	switch {
	case !fromProgram && !allCoordinates && len(theirs.Turns) < enoughTurns:
		if ours.fault != nil && theirs.fault == nil {
			ours.fault.advise(fmt.Sprintf("If the ranks are 0 to 9, add the tag [%s %q].", ranksTag, fromZero))
		}
		return ours
	case ours.fault == nil && theirs.fault == nil:
		return eitherFits(start, ours, theirs)
	case theirs.fault == nil, len(theirs.Turns) > len(ours.Turns):
		return theirs
	}
	return ours
}

func nextRank(rank string) string {
	n, _ := strconv.Atoi(rank)
	return strconv.Itoa(n + 1)
}

// eitherFits refuses the first turn in which two legal readings of a score differ.
func eitherFits(start *Position, ours, theirs Verdict) Verdict {
	agreed := Verdict{Outcome: start.outcome, Final: start, shift: ours.shift}
	for i, turn := range ours.Turns[:min(len(ours.Turns), len(theirs.Turns))] {
		if other := theirs.Turns[i]; other.String() != turn.String() {
			return agreed.refusedAs(Ambiguous, fmt.Sprintf("the score is legal with ranks 1 to 10, "+
				"and also with ranks 0 to 9, where our %s would be %s; add the tag [%s %q] or [%[3]s %[5]q]",
				turn, other, ranksTag, fromOne, fromZero))
		}
		agreed.Turns, agreed.Final, agreed.Outcome = ours.Turns[:i+1], turn.After, turn.After.outcome
	}
	return ours
}
