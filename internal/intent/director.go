package intent

import (
	"regexp"
	"slices"
	"strings"

	"chesspost/tourney"
)

var directorLabel = regexp.MustCompile(`(?i)^director ?: *\S`)

// salutation returns how many tokens at the start of a sentence address the director, or 0. They are a few words
// that name the office and are no sentence: "To the director:", "Sehr geehrter Herr Turnierleiter,".
func salutation(tokens []token) int {
	const longest = 8
	office := slices.IndexFunc(tokens[:min(len(tokens), longest)], func(t token) bool {
		// "all'arbitro", "TD/controller"
		return directors.hasWord(t.word[strings.LastIndexByte(t.word, '\'')+1:])
	})
	if office < 0 {
		return 0
	}
	lead := lastClause(tokens[:office])
	inSentence := func(t token) bool { return t.isMove() || t.word == "i" || t.word == "you" }
	if len(lead) < len(withoutStops(tokens[:office])) && len(withoutStops(tokens[:office-len(lead)])) > 2 ||
		slices.ContainsFunc(tokens[:office], inSentence) {
		return 0
	}
	end := office + 1
	for end < len(tokens) && (tokens[end].kind == word || tokens[end].is("/")) {
		end++
	}
	before, after := count(lead, isWord), count(tokens[office+1:end], isWord)
	addressed := slices.ContainsFunc(lead, addressWords.has)
	switch {
	case before > 4:
		return 0
	case end == len(tokens) && (after == 0 && before <= 1 || after <= 2 && addressed):
		return end
	case end < len(tokens) && tokens[end].is(":") && after <= 3 && (after == 0 || addressed || before == 0),
		end < len(tokens) && tokens[end].is(",-—!)]") && (after == 0 && before <= 1 || after <= 2 && addressed):
		return end + 1
	case addressed && after > 2 && before <= 3 && (addressWords.has(lead[0]) || lead[0].word == "ps") &&
		!fillers.has(lead[0]):
		return office + 1 // "To the director my opponent is slow"
	}
	return 0
}

// splitAtSalutations begins a new line wherever a sentence turns to the director.
func splitAtSalutations(l *line) []*line {
	for at, sentence := range sentences(l.tokens) {
		// The stops of "P.S." end no sentence.
		if at > 0 && sentence[0].start > len("P.P.S. ") && salutation(l.tokens[at:]) > 0 {
			rest := *l
			rest.replace(l.text[sentence[0].start:])
			l.replace(strings.TrimSpace(l.text[:sentence[0].start]))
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
