package intent

import (
	"slices"
	"strings"
)

// These are the grammar of a conditional line. One with any other word is not understood, and so is not stored.
var (
	ifWords      = spoken("if")
	consequences = spoken("then")
	anyWords     = spoken("any")
	// elseWords and otherWords show that a line stands beside the one before, and does not go on from it.
	elseWords   = spoken("otherwise")
	otherWords  = spoken("or")
	lineFillers = spoken("around_moves")
)

// clause is what follows one "if": a turn of the opponent's, the answer, and perhaps more of each.
// One without tokens stands for a conditional line that is not understood.
type clause struct {
	tokens []token
	// ownLine is set if it begins a line or a sentence. beside and goesOn are set if its words
	// say that it is an alternative to the clause before, or follows from it.
	ownLine, beside, goesOn bool
}

// findClauses takes the conditional lines out of the mail, as far as they have only words that we know.
func (r *reader) findClauses() {
	for n := 0; n < len(r.lines); n++ {
		l := r.lines[n]
		if l.spent || l.inSignature() {
			continue
		}
		from, to := r.clausesIn(l)
		tokens, last := slices.Clone(l.tokens[from:to]), n
		for from < to && to == len(l.tokens) && last+1 < len(r.lines) && r.continuesClause(tokens, last) {
			last++
			tokens = append(tokens, r.lines[last].tokens...)
		}
		clauses := splitClauses(tokens, from == 0)
		isHeading := to-from == len(l.tokens) && !l.hasMove() && last == n && n+1 < len(r.lines) &&
			ifWords.opens(r.lines[n+1].tokens)
		if from == to || !isHeading && slices.ContainsFunc(clauses, clause.isTooShort) {
			if r.conditionIn(l, false) >= 0 {
				r.clauses = append(r.clauses, clause{})
			}
			// In "Nc3 if e6, Nf3 if c6" the answers come first, and the first of them is no turn.
			if len(clauses) > 1 && from > 0 && !slices.ContainsFunc(l.tokens[:from], r.isCurrentNumber) {
				l.spent, l.condition, r.message.Conditional = true, l.text, true
			}
			continue
		}
		if !isHeading {
			r.clauses = append(r.clauses, clauses...)
		}
		for _, below := range r.lines[n+1 : last+1] {
			below.replace("")
			below.spent = true
		}
		before, after := l.text[:l.tokens[from].start], l.text[l.tokens[to-1].end:]
		l.replace(strings.TrimSpace(strings.TrimRight(before, " ([,;-—") + " " + after))
		l.spent, r.afterClauses = len(l.tokens) == 0, n
		n = last
		if after != "" && r.conditionIn(l, false) >= 0 {
			r.clauses = append(r.clauses, clause{})
		}
	}
}

func (r *reader) hasClauses() bool {
	return slices.ContainsFunc(r.clauses, func(c clause) bool { return c.tokens != nil })
}

func isClauseToken(t token) bool {
	if t.kind != word {
		return !t.is("?")
	}
	return isBareNumber(t) || t.word == "en" || slices.ContainsFunc(
		[]lexicon{ifWords, anyWords, elseWords, otherWords, lineFillers, consequences, joinWords, checkWords},
		func(lex lexicon) bool { return lex.has(t) })
}

func allClauseTokens(tokens []token) bool {
	return !slices.ContainsFunc(tokens, func(t token) bool { return !isClauseToken(t) })
}

func isBareNumber(t token) bool { return len(t.text) <= 3 && isDigits(t.text) }

// meansAny reports whether a token stands for any turn of the opponent's, as "otherwise" does before an answer.
func meansAny(t token) bool { return anyWords.has(t) || elseWords.has(t) }

// clausesIn returns the tokens of a line that are conditional: from an "if" that follows no prose,
// to the end of the last sentence that goes on in the same way.
func (r *reader) clausesIn(l *line) (from, to int) {
	for at, sentence := range sentences(l.tokens) {
		opener := slices.IndexFunc(sentence, ifWords.has)
		if opener < 0 && (from < to || r.clauses != nil) && meansAny(sentence[0]) {
			opener = 0
		}
		start := opener
		for start > 0 && !sentence[start-1].isMove() && !checkWords.has(sentence[start-1]) &&
			isClauseToken(sentence[start-1]) {
			start--
		}
		switch {
		case from < to && (start != 0 && sentence[0].kind != number || !allClauseTokens(sentence)):
			return from, to
		case from < to:
			to = at + len(sentence)
		case opener >= 0 && (start == 0 || !isProse(sentence[start-1]) || sentence[start].is(":")) &&
			allClauseTokens(sentence[start:]):
			for start < opener && (sentence[start].is("+#†!") || sentence[start].text == ".") {
				start++
			}
			from, to = at+start, at+len(sentence)
		}
	}
	return from, to
}

// continuesClause reports whether the line below line n goes on with a clause.
func (r *reader) continuesClause(tokens []token, n int) bool {
	above, below := r.lines[n], r.lines[n+1]
	if below.spent || below.inSignature() || !below.hasMove() || !allClauseTokens(below.tokens) ||
		ifWords.in(below.tokens[:slices.IndexFunc(below.tokens, isPlainMove)]) || meansAny(below.tokens[0]) {
		return false
	}
	var last token
	for _, t := range tokens {
		if t.kind == number {
			last = t
		}
	}
	first := below.tokens[0]
	switch {
	case first.kind == number && last.kind == number:
		// Even the turn that is due, since the opponent may have moved first.
		return first.number() > last.number() || first.number() == last.number() && len(first.text) > len(last.text)
	case first.kind != number && above.tokens[len(above.tokens)-1].is(",/"):
		return true
	case consequences.has(first), above.leadsOn() && !r.statesCurrentTurn(below):
		return true
	}
	return above.paragraph == below.paragraph && (first.kind == number && !r.statesCurrentTurn(below) ||
		!consequences.in(tokens) && r.lacksAnswer(tokens))
}

// lacksAnswer reports whether some tokens have too few moves for two turns.
func (r *reader) lacksAnswer(tokens []token) bool {
	return count(tokens, token.isMove)+r.due()*count(tokens, meansAny) < 2*r.due()-1 ||
		clause{tokens: tokens}.isTooShort()
}

func (c clause) isTooShort() bool {
	return count(c.tokens, token.isMove)+count(c.tokens, anyWords.has) < 2
}

// splitClauses divides tokens at each "if". A number, or a word such as "or", just before it belongs to it.
func splitClauses(tokens []token, ownLine bool) (clauses []clause) {
	c := clause{ownLine: ownLine}
	for _, t := range tokens {
		lastMove := len(c.tokens)
		for lastMove > 0 && !c.tokens[lastMove-1].isMove() {
			lastMove--
		}
		otherwise := meansAny(t) && !anyWords.has(t) && !anyWords.in(c.tokens[lastMove:])
		if lastMove > 0 && (ifWords.has(t) || otherwise) {
			lead := slices.Clone(c.tokens[lastMove:])
			c.tokens = c.tokens[:lastMove]
			clauses, c = append(clauses, c), clause{tokens: lead, ownLine: len(lead) > 0 && lead[0].text == "."}
		}
		switch {
		case otherwise && !ifWords.in(c.tokens) && (lastMove > 0 || !slices.ContainsFunc(c.tokens, token.isMove)):
			c.beside, t.word = true, "any"
		case ifWords.has(t): // as in "otherwise, if": the word stood for no turn
			c.tokens = slices.DeleteFunc(c.tokens, anyWords.has)
			c.goesOn = consequences.in(c.tokens)
		case consequences.has(t) && len(c.tokens) > 0 && ifWords.has(c.tokens[len(c.tokens)-1]): // "if then"
			c.goesOn = true
		case isBareNumber(t) && t.kind == word:
			t.kind = number
		}
		c.tokens = append(c.tokens, t)
	}
	return append(clauses, c)
}
