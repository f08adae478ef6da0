package intent

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"chesspost/rules"
)

const englishLetters = "KQRBN"

// manOf returns the capital or figurine with which a move begins, or "".
func manOf(move string) string {
	first, size := utf8.DecodeRuneInString(move)
	if !unicode.IsUpper(first) && !unicode.IsSymbol(first) {
		return ""
	}
	return move[:size]
}

// writesEnglish reports whether a player whose letters clash with English has used English ones in this mail:
// a letter that their language lacks, or the score as we once wrote it.
func (r *reader) writesEnglish() bool {
	// Only letters that clash with the English ones can be misread, whatever language the player's mail is in.
	own := r.ctx.Language.Spelling()
	return own != "" && slices.ContainsFunc(r.runs, func(run run) bool {
		return slices.ContainsFunc(run.moves, func(s step) bool {
			man := manOf(s.text)
			if s.kind != move || s.isCode() || man == "" || !strings.Contains(englishLetters, man) {
				return false
			}
			played, _ := r.played(run.number)
			return !strings.Contains(own.Spell(englishLetters), man) ||
				run.echo && slices.ContainsFunc(played, func(san string) bool {
					return manOf(san) == man && destination(san) == destination(s.word)
				})
		})
	})
}

// mayBeAnotherMan reports whether a legal run may well be meant as the move of another man: the French king
// for our English R, or the pawn in "f3 (cavallo)".
func (r *reader) mayBeAnotherMan(run run) bool {
	if !r.legal(run) {
		return false
	}
	read := r.reading(run)
	isOther := func(m rules.Mention) bool {
		return slices.ContainsFunc(m.Turns, func(t rules.Turn) bool { return t.String() != read.san })
	}
	if r.writesEnglish() {
		english, err := r.ctx.Position.Play(read.text, "")
		if err != nil || english.String() != read.san ||
			slices.ContainsFunc(r.ctx.Position.Mentions(read.text, r.ctx.Language), isOther) {
			return true
		}
	}
	first, last := r.lines[run.first], r.lines[run.last]
	var before, after string
	if lead := lastClause(sentenceBefore(first.tokens, run.from)); isSquare(run.moves[0].token) && hasWord(lead) {
		before = first.text[lead[0].start:lead[len(lead)-1].end]
	} else if run.label == "" && run.first > 0 && len(r.lines[run.first-1].tokens) == 1 {
		before = r.lines[run.first-1].text
	}
	// A longer remark, or one set off by a comma or a dash, is about the position.
	trail := sentenceFrom(last.tokens, run.to)
	if words := count(trail, isWord); isSquare(run.moves[len(run.moves)-1].token) && len(trail) > 0 &&
		(words <= 1 || words <= 3 && (trail[0].kind == word || trail[0].is("(")) && !sequels.opens(trail)) {
		after = strings.TrimLeft(last.text[trail[0].start:trail[len(trail)-1].end], ",")
	}
	if before == "" && !slices.ContainsFunc(trail, func(t token) bool { return t.kind != stop }) {
		return false
	}
	moves := " " + strings.TrimPrefix(read.text, run.label)
	mentions := r.ctx.Position.Mentions(before+moves+" "+after, r.ctx.Language)
	return slices.ContainsFunc(mentions, func(m rules.Mention) bool {
		return m.Turns[0].String() != read.san && m.End > len(before) && m.Start < len(before+moves)
	})
}
