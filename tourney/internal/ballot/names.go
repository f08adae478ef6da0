package ballot

import (
	"slices"
	"strings"

	"chesspost/internal/suggest"
)

// paper is a ballot's choices, ready to be looked for.
type paper struct {
	names, keys []string
	// short are the keys without such words as "chess", where that leaves no doubt which choice is meant.
	short []string
	words [][]string
}

func paperOf(choices []string) (p paper) {
	p.names = choices
	for _, name := range choices {
		p.keys, p.words = append(p.keys, Key(name)), append(p.words, wordsOf(name))
	}
	p.short = slices.Clone(p.keys)
	for i, name := range p.words {
		if own := ownWords(name); len(p.partOf(own)) == 1 && tokenize(own[0])[0].kind == word {
			p.short[i] = strings.Join(own, "")
		}
	}
	return p
}

// tokenize makes one token of each choice that is named in full, and finds the numbers that head items.
func (p paper) tokenize(text string) (tokens []token) {
	for rest := tokenize(text); len(rest) > 0; {
		t, length := rest[0], 0
		for i, key := range p.keys {
			// "Alice, Progressive" is two choices, though the ballot may also have "Alice Progressive".
			divides := func(t token) bool {
				return (t.kind == comma || t.kind == stop) && !strings.Contains(p.names[i], t.word)
			}
			n := max(spell(rest, key), spell(rest, p.short[i]))
			if n > length && !slices.ContainsFunc(rest[:n], divides) {
				t.kind, t.word, t.value, t.end, length = choice, key, i+1, rest[n-1].end, n
			}
		}
		tokens, rest = append(tokens, t), rest[max(length, 1):]
	}
	return withLabels(tokens)
}

func withLabels(tokens []token) (labelled []token) {
	marked := func(i int) bool {
		return i+1 < len(tokens) && tokens[i].kind == number && strings.Contains(".):-–]", tokens[i+1].word)
	}
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		switch next := tokens[i+1:]; {
		case t.kind == word && t.word == "no" && strings.HasPrefix(strings.TrimPrefix(shapeOf(next[:min(len(next), 2)]),
			"."), "N"):
			i += slices.IndexFunc(next, token.isLettered) // "No. 2"
			continue
		case marked(i) && len(next) > 1 && heads(tokens[:i], next, marked(i+2)):
			t.kind = label
			i++
		}
		labelled = append(labelled, t)
	}
	return labelled
}

// heads reports whether a number with a mark after it is an item's label, and not the end of "Alice (2)" or of
// "I vote 2. Thanks", or a part of "2-1" or "2.1".
func heads(before, next []token, anotherFollows bool) bool {
	mark, item := next[0], next[1]
	switch {
	case item.kind == number:
		return item.start > mark.end && mark.word != "-" && !anotherFollows
	case item.is(closings), item.kind == comma, item.kind == stop:
		return false
	}
	shape := strings.Trim(shapeOf(before), "-")
	return !strings.HasSuffix(shape, "C") || strings.Contains(shape, "N") && !strings.HasPrefix(shape, "C")
}

// partOf returns the choices that have all of some words, as "alice" may stand for "Alice Chess".
func (p paper) partOf(words []string) (choices []int) {
	for i, own := range p.words {
		if !slices.ContainsFunc(words, func(w string) bool { return !slices.Contains(own, w) }) {
			choices = append(choices, i+1)
		}
	}
	return choices
}

// ownWords leaves out of a name such words as "chess", unless it has no others.
func ownWords(name []string) []string {
	if own := slices.DeleteFunc(slices.Clone(name), func(w string) bool { return fillers()[w] }); len(own) > 0 {
		return own
	}
	return name
}

// calledJust reports whether some words are all that matters of a choice's name.
func (p paper) calledJust(words []string) bool {
	return slices.ContainsFunc(p.words, func(name []string) bool { return slices.Equal(ownWords(name), words) })
}

// shortestMisspelt is the length from which one slip leaves a name recognisable.
const shortestMisspelt = 4

// nearTo returns the choices of whose name, or of one of whose words, some words may be a misspelling or the start.
func (p paper) nearTo(words []string) (choices []int) {
	typed := strings.Join(words, "")
	near := func(name string) bool {
		return !fillers()[name] && (strings.HasPrefix(name, typed) || suggest.OneSlipApart(typed, name))
	}
	for i, key := range p.keys {
		if len(typed) >= shortestMisspelt && (near(key) || slices.ContainsFunc(p.words[i], near)) {
			choices = append(choices, i+1)
		}
	}
	return choices
}

// Find returns the number of the one choice that a name, a part of one or a number stands for, or 0.
func Find(choices []string, name string) int {
	p := paperOf(choices)
	tokens := p.tokenize(name)
	if len(tokens) == 1 && (tokens[0].kind == choice || tokens[0].kind == number && tokens[0].value <= len(choices)) {
		return tokens[0].value
	}
	if found := p.partOf(wordsOf(name)); len(found) == 1 {
		return found[0]
	}
	return 0
}

// nameItems makes a choice of each run of unknown words that is a part of one's name, or nearly so.
// After a label it drops a remark, and takes other words for a proposal.
func (r *reader) nameItems(tokens []token, weak bool) (named []token) {
	ranked := len(tokens) > 1 && (tokens[0].kind == label || tokens[0].kind == ordinal)
	if ranked {
		tokens = r.withoutRemark(tokens)
	}
	for rest := tokens; len(rest) > 0; {
		length := unknownRun(rest)
		if length == 0 {
			named, rest = append(named, rest[0]), rest[1:]
			continue
		}
		run := rest[:length]
		words := wordsOf(r.text(run))
		found, near := r.partOf(words), r.nearTo(words)
		whole := len(sure(tokens)) <= len(sure(run))+2
		switch t := (token{kind: choice, start: run[0].start, end: run[length-1].end}); {
		case len(found) == 1:
			t.value = found[0]
			// "Circe" may be another game than "Progressive Circe".
			named = append(named, t)
			if ownWords(r.words[t.value-1])[0] != words[0] && whole {
				r.doubt(Misspelt)
			}
		case len(found) > 1 && whole && !weak:
			r.fail(FitsSeveral, r.text(run))
			r.Named = true
		case len(near) == 1 && whole && !weak:
			t.value = near[0]
			named = append(named, t)
			r.doubt(Misspelt)
		default:
			named = append(named, run...)
		}
		rest = rest[length:]
	}
	if name := named[min(len(named), 1):]; ranked && !weak && slices.ContainsFunc(name, token.isUnknown) {
		return r.withProposal(named)
	}
	return named
}

// unknownRun counts the unknown words with which some tokens begin, and any hyphens between them.
func unknownRun(tokens []token) (length int) {
	for i, t := range tokens {
		switch {
		case t.isUnknown() && t.isLettered():
			length = i + 1
		case i == 0 || t.word != "-":
			return length
		}
	}
	return length
}

// withoutRemark cuts "1. Alice (great fun)" after its choice.
func (r *reader) withoutRemark(tokens []token) []token {
	for i := 2; i < len(tokens); i++ {
		remark := tokens[i:]
		if tokens[i].kind != dash || tokens[i].start == tokens[i-1].end || len(sure(tokens[1:i])) == 0 {
			continue
		}
		bearsOnVote := func(t token) bool { return t.isLettered() && t.kind != word || t.is(objections) }
		if !slices.ContainsFunc(remark, bearsOnVote) {
			if slices.ContainsFunc(remark, token.isUnknown) {
				r.keepRest()
			}
			return tokens[:i]
		}
	}
	return tokens
}
