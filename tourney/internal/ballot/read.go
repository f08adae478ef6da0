package ballot

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line is a line that a voter typed. An empty one stands between paragraphs.
type Line struct {
	Text string
	// Weak is set if it may be a signature, or a mail program's.
	Weak bool
	// Command is set if it asks the office for something else, unless it is the name of a choice.
	Command bool
}

// Reply is a voter's mail.
type Reply struct {
	Lines []Line
	// Whole is all its text, with what it quotes.
	Whole string
	// Voter is their name, with which they may sign.
	Voter string
}

// Reading is what a reply says. It has no vote if it has a fault.
type Reading struct {
	Vote
	Abstains bool
	// Doubt is set if the vote is only the likeliest reading.
	Doubt Doubt
	Fault Fault
	// Unclear is what the fault is about.
	Unclear string
	// Named is set if the vote names a choice of the ballot, and does not just give numbers.
	Named bool
	// Rest has the lines with words that are neither a vote nor a courtesy.
	Rest []string
}

// Doubt is why a reading must be confirmed.
type Doubt int

// The doubts.
const (
	Worded    Doubt = iota + 1 // other words may change the meaning
	Misspelt                   // a name is only nearly that of a choice
	NotListed                  // some words may be a proposal, or no choice at all
	TwoOrders                  // it can be read in another order, or with another choice
	FromQuote                  // it is read from what was done to our own list
)

// Fault is why a reply has no reading.
type Fault int

// The faults.
const (
	NoSuchNumber Fault = iota + 1
	FitsSeveral        // a word is in the names of several choices
	NoOrder
	Objects // it speaks against a choice
	TooLong
)

const (
	longestReply     = 20_000 // bytes
	longestParagraph = 2000
	// longestProposal is in words. More are a sentence.
	longestProposal = 5
	// longestStray is that for words which do not say that they are a proposal.
	longestStray = 3
	// longestCourtesy is that for a closing phrase and a name.
	longestCourtesy = 5
)

// Read finds the vote in a reply.
func Read(choices []string, reply Reply) Reading {
	p, length := paperOf(choices), 0
	for _, l := range reply.Lines {
		length += len(l.Text)
	}
	if length > longestReply {
		return Reading{Fault: TooLong}
	}
	reply.Lines = p.withOpening(reply)
	typed := p.read(reply.Lines, reply.Voter)
	if typed.Named || typed.Abstains {
		return typed
	}
	return p.readList(reply, typed)
}

// reader holds what has been made of a reply so far.
type reader struct {
	paper
	Reading
	voter []string
	// items are from sentences that are wholly understood, and likely from the others.
	items, likely []item
	// strays are short lines that may name something which is not on the ballot.
	strays []string
	// rank is one that ended the last line, as in "First choice:".
	rank int
	// closed is set if the last line had a closing phrase, and signed below that or the name which ends a vote.
	closed, signed bool
	// objects is set if a sentence may speak against a choice, and reorders if it may give one another rank.
	objects, reorders bool
	// gap is set if the line begins a paragraph.
	gap  bool
	line Line
}

func (p paper) read(lines []Line, voter string) Reading {
	r := reader{paper: p, voter: wordsOf(voter)}
	for i, l := range lines {
		if r.line, r.gap = l, i > 0 && lines[i-1].Text == ""; l.Text != "" {
			r.readLine()
		}
	}
	r.settle()
	if r.Fault != 0 {
		return Reading{Fault: r.Fault, Unclear: r.Unclear, Named: r.Named, Rest: r.Rest}
	}
	r.Vote = Vote{}.With(r.Vote)
	return r.Reading
}

func (r *reader) doubt(d Doubt) { r.Doubt = cmp.Or(r.Doubt, d) }

func (r *reader) fail(f Fault, about string) {
	if r.Fault == 0 {
		r.Fault, r.Unclear = f, about
	}
}

func (r *reader) begun() bool { return len(r.items)+len(r.likely)+len(r.Proposals) > 0 }

func (r *reader) keepRest() {
	if !r.line.Weak && !slices.Contains(r.Rest, r.line.Text) {
		r.Rest = append(r.Rest, r.line.Text)
	}
}

func (r *reader) text(tokens []token) string {
	return r.line.Text[tokens[0].start:tokens[len(tokens)-1].end]
}

func (r *reader) readLine() {
	if len(r.line.Text) > longestParagraph {
		if r.keepRest(); !r.line.Weak {
			r.doubt(Worded)
		}
		return
	}
	tokens := r.tokenize(r.line.Text)
	switch {
	case len(tokens) == 0, r.isSignature(tokens):
	case r.line.Command && slices.ContainsFunc(tokens, func(t token) bool { return t.kind == word }):
		r.Rest = append(r.Rest, r.line.Text)
	default:
		for _, sentence := range split(r.withoutGreeting(tokens), stop) {
			if kept := r.withoutClosing(sentence); len(kept) > 0 {
				r.readSentence(kept)
			}
		}
		r.closed = slices.ContainsFunc(tokens, func(t token) bool { return t.is(closings) })
		r.signed = r.signed || r.closed && r.begun()
	}
}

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
	if only := sure(tokens); len(only) == 1 && only[0].kind == word && only[0].word == abstain {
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
	whole := strings.TrimRight(r.line.Text, ".") == r.text(tokens)
	for len(tokens) > 1 && tokens[0].is(fillers) && tokens[0].word != "chess" {
		tokens = tokens[1:]
	}
	if whole && r.mayName(tokens) && strings.Trim(shapeOf(tokens), "w-N") == "" && !looksLikeMove(tokens) &&
		tokens[0].word != "no" && len(tokens) <= longestStray {
		r.strays = append(r.strays, r.text(tokens))
	}
}

// settle chooses between what is sure and what is likely.
func (r *reader) settle() {
	adds := func(i item) bool { return !ranks(r.items, i.Pick) }
	switch {
	case len(r.items) == 0 && r.objects:
		r.fail(Objects, "")
		r.Named = true
	case len(r.items) == 0 && len(r.likely) > 0:
		r.items = r.likely
		r.doubt(Worded)
	case r.objects:
		r.doubt(Worded)
	case r.reorders, slices.ContainsFunc(r.likely, adds):
		r.items = append(r.items, slices.DeleteFunc(r.likely, func(i item) bool { return !adds(i) })...)
		r.doubt(Worded)
	case !r.begun() && !r.Abstains && len(r.strays) == 1 && len(r.Rest) == 1:
		r.Proposals = r.strays
		r.doubt(NotListed)
	}
	if r.order(); r.Abstains && !r.Empty() {
		r.fail(NoOrder, "")
	}
}
