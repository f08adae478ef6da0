package ballot

import (
	"slices"
	"strings"
)

func (r *reader) isOwnName(tokens []token) bool {
	words := wordsOf(r.text(tokens))
	return len(words) > 0 && !slices.ContainsFunc(words, func(w string) bool { return !slices.Contains(r.voter, w) })
}

// isSignature reports whether a line is the voter's name. Someone called Alice may also be voting for Alice.
func (r *reader) isSignature(tokens []token) bool {
	if !r.isOwnName(tokens) {
		return false
	}
	if only := sure(tokens); len(only) == 1 && only[0].isChoice() {
		switch {
		case !r.begun() && r.Rest == nil && !r.closed:
			return false
		case !r.begun():
			r.signed = true
			return true
		case !r.signed && !r.gap && !ranks(r.items, Pick{Choice: only[0].value}):
			r.doubt(TwoOrders)
		}
	}
	r.signed = r.begun()
	return true
}

// withoutGreeting takes "Dear Tom," off the start of a line.
func (r *reader) withoutGreeting(tokens []token) []token {
	if len(tokens) > 1 && tokens[0].word == "good" {
		tokens = tokens[1:]
	}
	if !tokens[0].is(greetings) {
		return tokens
	}
	end := 1
	for end < len(tokens) && (tokens[end].isUnknown() || tokens[end].isChoice()) {
		end++
	}
	if end > 3 || slices.ContainsFunc(tokens[1:end], token.isChoice) && end+1 < len(tokens) {
		r.doubt(Worded)
		return tokens[1:]
	}
	return tokens[end:]
}

// withoutClosing takes "thanks, Ann" or "Best wishes" off the end of a sentence.
func (r *reader) withoutClosing(tokens []token) []token {
	if r.begun() && r.isOwnName(tokens) && len(tokens) < len(r.tokenize(r.line.Text)) {
		return nil
	}
	at := slices.IndexFunc(tokens, func(t token) bool { return t.is(closings) })
	if at < 0 || len(tokens)-at > longestCourtesy || strings.Contains(r.text(tokens), "?") {
		return tokens
	}
	after := slices.DeleteFunc(slices.Clone(tokens[at:]), func(t token) bool {
		return t.is(closings) || !t.isLettered()
	})
	votes := slices.ContainsFunc(after, func(t token) bool { return t.kind != word || t.is(objections) })
	if votes && (!r.isOwnName(after) || at == 0 && !r.begun()) {
		return tokens
	}
	return tokens[:at]
}
