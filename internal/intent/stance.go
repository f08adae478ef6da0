package intent

import (
	"slices"
	"unicode"
	"unicode/utf8"
)

// stance is what the words around a run say about it.
type stance int

const (
	mentioned stance = iota // in a sentence, with no turn number
	stated                  // put forward as the turn
	denied                  // spoken of as not played, or as another's
	asked                   // in a question
	doubted                 // under a condition, or beside words that we cannot weigh
)

// lead returns the part of the run's sentence that comes before it, from the line above if need be.
func (r *reader) lead(run run) (lead []token, fromAbove bool) {
	tokens := r.lines[run.first].tokens
	lead = sentenceBefore(tokens, run.from)
	// What stands before a repeated score is about that score.
	for i, t := range slices.Backward(lead) {
		if t.kind == number && !hasWord(lead[i:]) {
			lead = lead[:i]
		}
	}
	if !hasWord(lead) {
		lead = nil
	}
	if hasWord(tokens[:run.from]) || run.first == 0 {
		return lead, false
	}
	if above := r.lines[run.first-1]; above.leadsOn() && !above.spent && !above.inSignature() {
		lead = sentenceBefore(above.tokens, len(above.tokens))
		return lead, len(lead) > 0
	}
	return lead, false
}

// trail returns the part of the run's sentence that comes after it.
func (r *reader) trail(run run) []token {
	tokens := r.lines[run.last].tokens
	trail := sentenceFrom(tokens, run.to)
	if run.last+1 < len(r.lines) && !hasWord(tokens[run.to:]) {
		below := r.lines[run.last+1]
		if rest := below.continuation(); afterthoughts.opens(rest) || continuations.opens(rest) {
			return sentenceFrom(rest, 0)
		}
	}
	return trail
}

// continuation returns a line's tokens if it begins as no sentence does, in lower case.
func (l *line) continuation() []token {
	at := slices.IndexFunc(l.tokens, func(t token) bool { return t.kind != stop })
	if l.spent || l.inSignature() || at < 0 || l.tokens[at].kind != word {
		return nil
	}
	if first, _ := utf8.DecodeRuneInString(l.tokens[at].text); !unicode.IsLower(first) {
		return nil
	}
	return l.tokens[at:]
}

// midSentence reports whether the run's lines break a sentence that does not announce it.
// That shows in any language that has capitals.
func (r *reader) midSentence(run run) bool {
	if run.first == 0 || run.last+1 == len(r.lines) {
		return false
	}
	above, rest := r.lines[run.first-1], r.lines[run.last+1].continuation()
	lead := sentenceBefore(above.tokens, len(above.tokens))
	if len(lead) > 0 && len(rest) > 0 && articles.has(lead[len(lead)-1]) {
		return true
	}
	if len(lead) < 3 || len(rest) < 3 || above.spent || lead[len(lead)-1].kind != word || lead[0].text == lead[0].word {
		return false
	}
	return !announces(withoutStops(lastClause(lead))) && !fillers.has(lead[0]) && !fillers.has(rest[0]) &&
		!sequels.opens(rest) && !farewells.opens(rest)
}

// standsAlone reports whether the run has its lines to itself, but for other moves.
func (r *reader) standsAlone(run run) bool {
	return !hasWord(r.lines[run.first].tokens[:run.from]) && !hasWord(r.lines[run.last].tokens[run.to:]) &&
		!r.lines[run.last].cut
}

func (r *reader) stance(run run) stance {
	alone := r.standsAlone(run)
	if !alone && run.label == "" {
		return mentioned
	}
	lead, fromAbove := r.lead(run)
	trail := r.trail(run)
	if asks(trail) && !greetingFollows(trail) {
		return asked
	}
	if fromAbove {
		last := lead[len(lead)-1]
		alone = !openEndings.has(last) && last.kind != number
	} else if len(lead) > 0 && lead[len(lead)-1].text == ":" && !hasWord(trail) {
		alone = true
	}
	s, cued := weighLead(lead, alone)
	if s != stated {
		return s
	}
	// "A4" below "Paper size:" is no move.
	first := run.moves[0].token
	if fromAbove && !cued && run.label == "" && len(run.moves) == 1 && first.isCode() ||
		r.standsAlone(run) && r.midSentence(run) {
		return doubted
	}
	// In "my knight to f3", f3 is no pawn's move.
	if isSquare(first) && (namesPiece(lastClause(lead)) || namesPiece(firstClause(trail)) && !joinWords.opens(trail)) {
		return doubted
	}
	return r.weighTrail(run, trail, cued)
}

func namesPiece(tokens []token) bool {
	at := pieceNames.last(tokens)
	return at >= 0 && tokens[at].word != "pawn" && (at == 0 || tokens[at-1].word != "your")
}

// greetingFollows reports whether a question is a clause of its own, as in "2. d4 - how are you?".
func greetingFollows(trail []token) bool {
	return trail[0].is("-—(") && len(withoutStops(trail)) > 2 && !aboutTheMove.in(trail)
}

// weighLead also reports whether the lead announces a move in so many words.
// A run that stands alone needs no announcement.
func weighLead(lead []token, alone bool) (_ stance, cued bool) {
	clause := lastClause(lead)
	words := withoutStops(clause)
	cued = announces(words)
	// An announcement begins afresh: "Sorry I couldn't write, my move is".
	scope := lead
	if cued || beginsAfresh(lead, clause) {
		scope = clause
	}
	inSentence := !alone || cues.in(clause) || len(words) <= 2
	negative := negations.in(scope) && !idioms.opens(scope[negations.last(scope):])
	switch {
	case conditions.in(lead):
		return doubted, cued
	case (denials.in(scope) || inSentence && (pastWords.in(scope) || negative)) && !isApology(scope, clause),
		isAnothers(words) && (inSentence || words[otherPersons.last(words)].word != "you"), anythingBut.in(lead):
		return denied, cued
	case doubts.in(scope) && !isPolite(clause), slices.ContainsFunc(clause, isPlainMove) && !cued,
		alternatives.opens(lead), asides.opens(words[max(len(words)-1, 0):]):
		return doubted, cued
	case cued, alone, fillers.hasAll(words):
		return stated, cued
	}
	// A label or a greeting: "Ann: 3. Nf3", "Hello Bob, 3. Nf3".
	if last := clause[len(clause)-1]; endsClause(last) && (len(words) <= 3 || last.is("-—,")) {
		return stated, false
	}
	return doubted, false
}

// beginsAfresh reports whether the last clause draws a conclusion: "…, so" or "…, but in the end:".
func beginsAfresh(lead, clause []token) bool {
	if len(clause) == len(lead) {
		return false
	}
	opener := lead[len(lead)-len(clause)-1]
	return opener.word == "so" && len(clause) == 0 ||
		clauseOpeners.has(opener) && len(clause) > 0 && clause[len(clause)-1].text == ":"
}

// isAnothers reports whether the last person named is not the writer, except as in "one for you".
func isAnothers(words []token) bool {
	other := otherPersons.last(words)
	return other >= max(firstPersons.last(words), 0) && !handovers.opens(words) && !fillers.hasAll(words) &&
		(other == 0 || !prepositions.has(words[other-1]))
}

// isApology reports whether a denial is over before the run's clause: "Sorry I was away, 3. Nf3".
func isApology(scope, clause []token) bool {
	return apologies.opens(scope) && !cues.in(scope) && len(clause) > 0 && clause[len(clause)-1].is(",:-—")
}

func isPolite(clause []token) bool {
	at := politePhrase.last(clause)
	return at >= 0 && !doubts.in(clause[:at]) && clause[len(clause)-1].word == "play"
}

func (r *reader) weighTrail(run run, trail []token, cued bool) stance {
	words := withoutStops(trail)
	if !hasWord(words) {
		if len(words) > 0 && words[0].kind != number {
			return doubted
		}
		return stated
	}
	opening := slices.IndexFunc(trail, func(t token) bool { return !t.is(`"“”»'*_`) })
	attached := firstClause(trail[opening:])
	// "2. f4, I think" hedges; "2. f4 (I think this is book)" does not.
	opinion := len(attached) == 0 && opinions.opens(words) && len(words) > 4 &&
		trail[slices.IndexFunc(trail, isWord)+2].kind == word && !doubts.in(words) && !firstPersons.in(words[1:])
	switch {
	case conditions.in(trail) && !conditions.opens(politeCondition(words)),
		afterthoughts.opens(words) && !opinion, afterthoughts.in(attached):
		return doubted
	case len(attached) == 0:
		// "2. f4, which I rejected" and "2. f4 - no!" deny; "2. f4, and I won't resign" does not.
		at := slices.IndexFunc(trail, func(t token) bool { return t.kind != stop && !endsClause(t) })
		if at < 0 {
			return doubted // "2. f4, but"
		}
		remark := firstClause(trail[at:])
		if setAside.in(remark) && !apologies.opens(remark) && !asks(trail) && !aboutPeople.opens(remark) ||
			(len(words) <= 2 || len(remark) == 1) && negations.in(remark) {
			return denied
		}
		if verdicts.opens(remark) || dismissals.opens(remark) ||
			words[0].word == "but" && (doubts.in(remark) || !otherPersons.in(remark)) || reserves(trail) {
			return doubted
		}
	case len(run.moves) == 1 && run.moves[0].isCode() &&
		(attached[0].text == "I" || !sequels.opens(attached) && len(words) > 1):
		return doubted // "B4 I forget", "A4 forms are best"
	case sequels.opens(attached):
		if attached[0].word != "and" && (denials.in(attached) || negations.in(attached) || doubts.in(attached[1:]) ||
			verdicts.last(attached) > 0 && attached[0].word != "it") {
			return doubted
		}
	case setAside.in(attached), denials.in(attached), negations.in(attached):
		return denied
	case len(words) == 1 && words[0].text != words[0].word && !doubts.in(words): // a name
	case !cued, doubts.in(attached), verdicts.opens(attached), circumstances.opens(attached), reserves(trail):
		return doubted
	}
	// A series cut short by check would stay legal without its last, garbled, move.
	if short := len(run.moves) < r.due(); short && r.legal(run) &&
		(slices.ContainsFunc(words, token.isMove) || len(words) == 1 && !fillers.has(words[0])) {
		return doubted
	}
	if slices.ContainsFunc(words, isPlainMove) &&
		(corrections.in(words) || !plans.in(words) && r.offersAnother(run, words)) {
		return doubted
	}
	return stated
}

// politeCondition returns the words from a courtesy such as "if you please" on, or nothing.
func politeCondition(words []token) []token {
	if at := courtesies.last(words); at >= 0 && !conditions.in(words[:at]) {
		return words[at:]
	}
	return nil
}
