package ballot

import (
	"cmp"
	"slices"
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
	// Skips counts the ranks above its first, as in "Second choice: Alice".
	Skips int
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
		r.line, r.gap = l, i > 0 && lines[i-1].Text == ""
		if l.Text != "" {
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
		r.keepRest()
		if !r.line.Weak {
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
	r.order()
	if r.Abstains && !r.Empty() {
		r.fail(NoOrder, "")
	}
}
