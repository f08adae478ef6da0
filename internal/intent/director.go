package intent

import (
	"regexp"
	"slices"
	"strings"

	"chesspost/tourney"
)

var directorLabel = regexp.MustCompile(`(?i)^director ?: *\S`)

// postscript knows the tokens with which a sentence may open before its first real word.
var postscript = regexp.MustCompile(`^(?:p?p?\.?s|p|\PL+)$`)

// salutation returns how many tokens at the start of a line address the director, or 0. They are a few words
// that name the office and are no sentence: "To the director:", "Sehr geehrter Herr Turnierleiter,".
func salutation(tokens []token) int {
	const mostBefore, mostAfter, enough = 5, 2, 24
	tokens = tokens[:min(len(tokens), enough)]
	start := slices.IndexFunc(tokens, func(t token) bool {
		return t.kind == number || t.isMove() && len(t.text) > 1 ||
			!postscript.MatchString(t.word)
	})
	if start < 0 {
		return 0
	}
	office := start
	for office < min(len(tokens), start+mostBefore) && (tokens[office].kind == word || tokens[office].is(",-—")) &&
		!namesDirector(tokens[office]) {
		office++
	}
	if office == len(tokens) || !namesDirector(tokens[office]) {
		return 0
	}
	end := office + 1
	for end < len(tokens) && (tokens[end].kind == word || tokens[end].is("/")) {
		end++
	}
	lead, after := tokens[start:office], count(tokens[office+1:end], isWord)
	if at := slices.IndexFunc(lead, func(t token) bool { return t.kind == stop }); at >= 0 {
		// "Private, for the organiser only:"
		if !addressWords.opens(lead[at+1:]) || end == len(tokens) || !tokens[end].is(":") {
			return 0
		}
		lead = lead[at+1:]
	}
	opensAddress := addressWords.opens(lead)
	addressed := opensAddress || addressWords.in(lead) && !fillers.opens(lead) && !firstPersons.in(lead)
	whole := after == 0 && len(lead) <= 1 || after <= mostAfter && addressed
	switch {
	case end == len(tokens) && whole:
		return end
	case end < len(tokens) && (whole && tokens[end].is(",-—!.)]") || tokens[end].is(":") && after <= mostAfter):
		return end + 1
	case opensAddress:
		return office + 1 // "To the director my opponent is slow"
	}
	return 0
}

// namesDirector also finds the word in "all'arbitro" and "controller's".
func namesDirector(t token) bool {
	return slices.ContainsFunc(strings.Split(t.word, "'"), directors.hasWord)
}

// splitAtSalutations begins a new line wherever a sentence turns to the director.
func splitAtSalutations(l *line) []*line {
	if salutation(l.tokens) > 0 {
		return []*line{l}
	}
	for at, sentence := range sentences(l.tokens) {
		if at > 0 && salutation(l.tokens[at:]) > 0 {
			rest := *l
			rest.replace(l.text[sentence[0].start:])
			l.replace(strings.TrimSpace(l.text[:sentence[0].start]))
			l.cut = true
			return []*line{l, &rest}
		}
	}
	return []*line{l}
}

// findDirector marks the words that are addressed to the director: from a salutation to the end of its
// paragraph, or of the mail if it is a paragraph by itself.
func (r *reader) findDirector() {
	for n, l := range r.lines {
		length := salutation(l.tokens)
		// "Managing Director" is part of many a signature.
		title := l.inSignature() && n > 0 && r.lines[n-1].inSignature() &&
			(r.lines[n-1].paragraph == l.paragraph || length == len(l.tokens) && l.tokens[length-1].kind == word &&
				!slices.ContainsFunc(l.tokens, addressWords.has))
		if length == 0 || title || l.forDirector {
			continue
		}
		l.salutation = length
		toTheEnd := l.alone && length == len(l.tokens)
		for _, below := range r.lines[n:] {
			below.forDirector = below.paragraph == l.paragraph || toTheEnd
		}
	}
}

// settleDirector makes "Director: …" a command if the mail holds no turn for it to go with.
func (r *reader) settleDirector() {
	labelled := slices.ContainsFunc(r.lines, func(l *line) bool { return l.spent && directorLabel.MatchString(l.text) })
	if labelled && r.message.Turn == "" && r.message.Proposal == "" {
		r.add(tourney.AskDirector)
	}
}

// forDirector returns the words addressed to the director, unless they are only a turn between courtesies.
func (r *reader) forDirector() string {
	says := false
	text := r.gather(func(n int, l *line) string {
		if !l.forDirector || l.command || l.onlyMoves() && r.isScore(n) {
			return ""
		}
		body := l.tokens[min(l.salutation, len(l.tokens)):]
		says = says || l.condition != "" || slices.ContainsFunc(body, func(t token) bool {
			return t.kind != stop && !fillers.has(t) && !r.names.has(t)
		})
		if l.spent && l.condition != "" {
			return l.typed
		}
		return strings.TrimSpace(l.typed + " " + l.condition)
	})
	if !says {
		return ""
	}
	return text
}
