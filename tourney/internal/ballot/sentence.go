package ballot

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var square = regexp.MustCompile(`\b[A-Z]?x?[a-h][1-8]\b`)

// sure returns the tokens that bear on a vote.
func sure(tokens []token) []token {
	return slices.DeleteFunc(slices.Clone(tokens), func(t token) bool {
		return t.kind == dash || t.kind == stop || t.kind == word && !t.isUnknown()
	})
}

func (r *reader) readSentence(tokens []token) {
	weak := r.line.Weak || r.signed
	if tokens = r.takeProposal(tokens); len(tokens) == 0 {
		return
	}
	if only := sure(tokens); len(only) == 1 && only[0].is(abstentions) {
		r.Abstains = true
		return
	}
	var parts [][]token
	clean, named := true, false
	for _, part := range split(tokens, comma) {
		for _, piece := range byLabel(part) {
			piece = sure(r.nameItems(piece, weak))
			clean = clean && !slices.ContainsFunc(piece, token.isUnknown)
			named = named || slices.ContainsFunc(piece, token.isChoice)
			parts = append(parts, piece)
		}
	}
	switch {
	case clean && (named || !weak || !r.begun() && !r.signed):
		before := len(r.items)
		for _, part := range parts {
			r.items = append(r.items, r.itemsOf(part)...)
		}
		r.doubtIfAdded(before)
	case named:
		r.readProse(parts)
	case !weak || len(tokens) > longestCourtesy || strings.Contains(r.text(tokens), "?"):
		r.readOtherWords(tokens)
	case square.MatchString(r.text(tokens)): // "PS e4"
		r.Rest = append(r.Rest, r.line.Text)
	}
}

// doubtIfAdded weighs the items from some place on against what stood above them.
func (r *reader) doubtIfAdded(from int) {
	if len(r.items) == from {
		return
	}
	if r.signed {
		r.doubt(Worded)
	}
	if !r.gap && r.items[from].rank == 0 {
		for _, name := range r.strays {
			r.items = slices.Insert(r.items, from, item{Pick: Pick{Proposal: name}})
			from++
			r.doubt(NotListed)
		}
	}
	r.strays = nil
}

// byLabel divides "1. Alice 2. Sting" into its items.
func byLabel(tokens []token) (pieces [][]token) {
	start := 0
	for i, t := range tokens {
		if t.kind == label && slices.ContainsFunc(tokens[start:i], func(t token) bool { return t.kind == label }) {
			pieces, start = append(pieces, tokens[start:i]), i
		}
	}
	return append(pieces, tokens[start:])
}

// readProse keeps the choices of a sentence that has other words too.
func (r *reader) readProse(parts [][]token) {
	r.keepRest()
	for _, part := range parts {
		if r.line.Weak && r.signed {
			return // an address in Alice Springs
		}
		r.objects = r.objects || slices.ContainsFunc(part, func(t token) bool { return t.is(objections) })
		r.reorders = r.reorders || strings.ContainsAny(shapeOf(part), "OLN")
		known := slices.DeleteFunc(slices.Clone(part), token.isUnknown)
		if len(known) == 0 && len(part) > 0 && r.mayName(part) &&
			startsWithCapital(r.text(part)) && !r.isOwnName(part) {
			r.likely = append(r.likely, item{Pick: Pick{Proposal: r.text(part)}})
		} else if items, ok := r.parse(known); ok {
			r.likely = append(r.likely, items...)
		} else {
			r.objects = true
		}
	}
}

func startsWithCapital(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsUpper(first)
}

// readOtherWords keeps a sentence that names no choice.
func (r *reader) readOtherWords(tokens []token) {
	r.keepRest()
	if r.begun() && strings.Contains(shapeOf(tokens), string(ordinal)) { // "make the second my first"
		r.doubt(Worded)
	}
	whole := strings.TrimRight(r.line.Text, ".") == r.text(tokens)
	for len(tokens) > 1 && tokens[0].is(fillers) && tokens[0].word != "chess" {
		tokens = tokens[1:]
	}
	if whole && r.mayName(tokens) && strings.Trim(shapeOf(tokens), "w-N") == "" && !looksLikeMove(tokens) &&
		tokens[0].word != "no" && len(tokens) <= longestStray {
		r.strays = append(r.strays, r.text(tokens))
	}
}
