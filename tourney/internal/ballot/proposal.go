package ballot

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// takeProposal reads "I propose Kriegspiel", and returns what is left of its sentence.
func (r *reader) takeProposal(tokens []token) []token {
	start, end, found := proposerIn(tokens)
	if !found || r.line.Weak && r.signed {
		return tokens
	}
	name, after := cutName(tokens[end:])
	after = slices.DeleteFunc(sure(after), func(t token) bool { return !t.isLettered() || t.is(afterthoughts) })
	switch {
	case !slices.ContainsFunc(name, token.isUnknown),
		r.calledJust(ownWords(wordsOf(r.text(name)))): // it is on the ballot
		return slices.Concat(tokens[:start], []token{{kind: comma}}, name, []token{{kind: comma}}, after)
	case !r.mayName(name):
		return tokens
	}
	if and := slices.IndexFunc(name, func(t token) bool { return t.word == "and" }); and > 0 && and < len(name)-1 {
		r.Proposals, name = append(r.Proposals, r.text(name[:and])), name[and+1:]
		r.doubt(TwoOrders) // "Hand and Brain" is one
	}
	r.Proposals = append(r.Proposals, r.text(name))
	if len(after) > 0 {
		r.keepRest()
	}
	if slices.ContainsFunc(after, token.isChoice) {
		return slices.Concat(tokens[:start], []token{{kind: comma}}, after)
	}
	return tokens[:start]
}

// proposerIn finds the words that lead up to a proposal, such as "I would also suggest" or "Other:".
func proposerIn(tokens []token) (start, end int, found bool) {
	start = slices.IndexFunc(tokens, func(t token) bool { return t.is(proposers) })
	if start < 0 {
		return 0, 0, false
	}
	end = start + 1
	colon := slices.IndexFunc(tokens[end:], func(t token) bool { return t.word == ":" })
	if colon >= 0 && !slices.ContainsFunc(tokens[end:end+colon], func(t token) bool {
		return !t.is(fillers) && !t.is(proposers)
	}) {
		end += colon + 1
	}
	switch word := tokens[start].word; {
	case word == "about" && start > 0 && (tokens[start-1].word == "how" || tokens[start-1].word == "what"):
		start--
	case word == "about", strings.HasSuffix(word, "other") && end == start+1:
		return 0, 0, false
	}
	for start > 0 && (tokens[start-1].is(fillers) || tokens[start-1].is(leadIns)) {
		start--
	}
	if start == 0 {
		return start, end, true
	}
	// It is denied, or has a rank and is an item like any other.
	before := tokens[start-1]
	ranked := before.kind == label || before.kind == ordinal && !slices.ContainsFunc(tokens[:start], token.isChoice)
	return start, end, !before.isUnknown() && !ranked
}

// cutName divides a proposal's name from what follows it.
func cutName(tokens []token) (name, after []token) {
	for len(tokens) > 0 && (tokens[0].kind == dash || tokens[0].is(leadIns)) {
		tokens = tokens[1:]
	}
	end := slices.IndexFunc(tokens, func(t token) bool {
		return t.kind == comma || t.word == "?" || t.word == "(" || t.is(afterthoughts)
	})
	if end < 0 {
		return tokens, nil
	}
	return tokens[:end], tokens[end:]
}

// mayName reports whether some words are few and plain enough to be the name of a proposal.
func (r *reader) mayName(tokens []token) bool {
	text := r.text(tokens)
	return len(strings.Fields(text)) <= longestProposal && utf8.RuneCountInString(text) <= LongestName &&
		slices.ContainsFunc(tokens, func(t token) bool { return t.isUnknown() && t.isLettered() }) &&
		!strings.ContainsAny(text, "?@:") &&
		!slices.ContainsFunc(tokens, func(t token) bool { return t.is(objections) && t.word != "no" })
}

// withProposal reads "2. Kriegspiel", in which the name is not on the ballot.
func (r *reader) withProposal(tokens []token) []token {
	name := tokens[1:]
	for name[0].kind == dash || name[0].is(fillers) && name[0].word != "chess" || name[0].is(proposers) {
		if name = name[1:]; len(name) == 0 {
			return tokens
		}
	}
	if !r.mayName(name) || slices.ContainsFunc(name, func(t token) bool { return t.kind == ordinal }) {
		return tokens
	}
	if slices.ContainsFunc(name, token.isChoice) || tokens[0].kind == ordinal || looksLikeMove(name) {
		r.doubt(NotListed)
		r.keepRest()
	}
	return []token{tokens[0], {kind: choice, proposal: r.text(name)}}
}

func looksLikeMove(name []token) bool {
	return len(name[0].word) <= len("nbxd") && name[len(name)-1].kind == number
}
