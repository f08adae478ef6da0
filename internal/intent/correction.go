package intent

import (
	"cmp"
	"slices"
	"strings"

	"chesspost/rules"
)

// withCorrection adds the turns that result if later moves replace or complete some of a series:
// "d4, Bg5, Bxe8 - oops I mean Bxd8".
func (r *reader) withCorrection(mentions []mention) []mention {
	const mostFixes, longestSeries = 12, 30
	runs := slices.DeleteFunc(slices.Clone(r.runs), func(run run) bool {
		return run.echo || !run.hasPlainMove() || run.label != "" && !r.current(run) || r.isNoMove(run) ||
			r.isSignature(run.first) || len(run.moves) == 1 && run.moves[0].isCode()
	})
	// The series is the last whole one, or else the first of the longest.
	at := 0
	for i, run := range runs {
		if len(run.moves) >= min(r.due(), len(runs[at].moves)+1) {
			at = i
		}
	}
	if len(runs) == 0 || len(runs)-at > mostFixes || len(runs[at].moves) < 2 ||
		len(runs[at].moves) > min(r.due(), longestSeries) {
		return mentions
	}
	series, fixes := runs[at], runs[at+1:]
	for _, fix := range fixes {
		weight := r.weigh(fix.extent, []mention{{extent: series.extent}})
		if weight == setBack || len(fix.moves) == 1 && series.has(fix.moves[0]) {
			continue
		}
		// A move of the same man that mends an illegal series needs no word of correction.
		turn, likeness := r.corrected(series, fix, fixes)
		if likeness >= 0 && weight == putForward || likeness >= 2 && !r.legal(series) {
			mentions = append(mentions, mention{fix.extent, []rules.Turn{turn}, putForward})
		}
	}
	slices.SortStableFunc(mentions, func(a, b mention) int { return cmp.Or(a.first-b.first, a.from-b.from) })
	return mentions
}

func (r run) has(move step) bool {
	return slices.ContainsFunc(r.moves, func(s step) bool { return s.text == move.text })
}

// corrected puts fix in the place of the move that is named again, or that it is most like, or else of the last.
// The likeness is -1 if no place gives a legal turn.
func (r *reader) corrected(series, fix run, fixes []run) (turn rules.Turn, best int) {
	const certain = 4
	lead, _ := r.lead(fix)
	best = -1
	for i := range len(series.moves) + 1 {
		var changed run
		fix := fix
		// In "Bxd7, sorry, d8" only the square is put right.
		if i < len(series.moves) && len(fix.moves) == 1 && isSquare(fix.moves[0].token) && !r.legal(series) &&
			manOf(series.moves[i].text) != "" {
			text := strings.Replace(series.moves[i].text, destination(series.moves[i].word), fix.moves[0].word, 1)
			fix.moves = []step{{token: token{text: text, word: strings.ToLower(text)}}}
		}
		rest := series.moves[min(i+len(fix.moves), len(series.moves)):]
		for _, s := range slices.Concat(series.moves[:i], fix.moves, rest) {
			changed.moves = append(changed.moves, step{divider: ", ", token: s.token})
		}
		likeness := 0
		if i < len(series.moves) {
			old, replacement := series.moves[i], fix.moves[0]
			signs := []bool{
				manOf(old.text) == manOf(replacement.text), old.text[0] == replacement.text[0],
				destination(old.word) == destination(replacement.word),
			}
			likeness = count(signs, func(sign bool) bool { return sign })
			if slices.ContainsFunc(fixes, func(other run) bool { return len(other.moves) == 1 && other.has(old) }) ||
				i < len(ordinals) && stem(lead, ordinals[i]) >= 0 {
				likeness = certain
			}
		}
		if likeness >= best && r.legal(changed) {
			turn, best = r.reading(changed).turn, likeness
		}
	}
	return turn, best
}
