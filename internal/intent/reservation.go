package intent

import "slices"

// A turn on a line of its own may be held back by a sentence anywhere in the mail.
// No list could hold all such sentences, so each is known by two kinds of word, such as "this" and "draft".

// hasReservation reports whether a line says that no turn is meant yet.
func (l *line) hasReservation() bool {
	for _, sentence := range sentences(l.tokens) {
		if reserves(sentence) {
			return true
		}
	}
	return false
}

func reserves(sentence []token) bool {
	words := withoutStops(sentence)
	if reservations.in(words) && !elsewhere.in(words) {
		return true
	}
	// A sentence that names a move is weighed with that move.
	if slices.ContainsFunc(words, isPlainMove) || possessors.in(words) {
		return false
	}
	short := len(words) <= 4
	named := turnNouns.in(words) && !houseMoves.in(words)
	points := named || pointers.in(words)
	switch {
	case notYet.in(words) && (named || short),
		unsettled.in(words) && (points || short),
		holdPhrases.in(words) && (points || short),
		negated(words, finalWords) && (points || short),
		points && asks(sentence) && lawfulness.in(words) && (named || recordVerbs.in(words) || len(words) <= 6 ||
			words[1].word == "this" || words[len(words)-1].word == "this"):
		return true
	case elsewhere.in(words):
		return false
	}
	if at := recordVerbs.last(words); at >= 0 && negated(words, recordVerbs) && !pastWords.in(words) &&
		!pastNegations.in(words) {
		// "Don't count it" and "not playing this yet", but not "I don't play this variant".
		object := words[at+1 : min(at+3, len(words))]
		if turnNouns.in(object) ||
			pointers.in(object) && (len(object) == 1 || pointers.has(object[1]) || adverbs.has(object[1])) {
			return true
		}
	}
	if at := turnNouns.last(words); at >= 0 && pointers.opens(words) && negations.in(words[at:]) &&
		playingVerbs.in(words[at:]) {
		return true // "That's the move I am not making"
	}
	postpones := laterTimes.in(words) && (named && futures.in(words) || deciding.in(words) && len(words) <= 6)
	return postpones && !slices.ContainsFunc(sentence, func(t token) bool { return t.text == ":" }) ||
		needs.in(words) && delays.in(words) && !negations.in(words) && !otherPersons.in(words)
}

// negated reports whether a negation stands just before the last of some words.
func negated(words []token, lex lexicon) bool {
	at := lex.last(words)
	return at >= 0 && negations.in(words[max(at-3, 0):at])
}
