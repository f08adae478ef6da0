package rules

import (
	"cmp"
	"slices"
	"strings"
)

// Mention is a stretch of free text that describes a legal turn.
type Mention struct {
	// Start and End are byte offsets in the text.
	Start, End int
	// Turns are its readings, the likeliest first. There are one or two.
	Turns []Turn
}

// Mentions finds the legal turns that a text describes, in its order. It reads far more loosely than
// [Position.Play], so what it finds is to be asked about and not played: "knight to f3", "BxQ", "Kt-KB3",
// "first d4, then Bg5-d8". Its work is bounded, so it may miss a turn in a text full of moves.
func (p *Position) Mentions(text string, lang Language) []Mention {
	if p.outcome.Over() {
		return nil
	}
	own := lang.alphabet()
	s := mentionSearch{
		terms: p.board.v.terms(text, own), own: own, work: mentionWork, readings: map[string][][]looseReading{},
	}
	var found []foundTurn
	first := newTurnMaker(p.scratch())
	for i, t := range s.terms {
		s.found = nil
		if t.class != prose && !followsMan(s.terms, i) {
			s.extend(foundTurn{maker: first, start: i, end: i, languages: everyLanguage})
			found = append(found, s.likeliest()...)
		}
	}
	// Where readings overlap, the fuller is meant, or else the one whose moves stand closer together.
	slices.SortStableFunc(found, func(a, b foundTurn) int {
		return cmp.Or(cmp.Compare(len(b.maker.turn.Moves), len(a.maker.turn.Moves)), cmp.Compare(a.spread, b.spread))
	})
	var mentions []Mention
	for _, f := range found {
		m := Mention{Start: s.terms[f.start].start, End: s.terms[f.end-1].end, Turns: []Turn{f.maker.turn}}
		at := slices.IndexFunc(mentions, func(other Mention) bool { return other.Start < m.End && m.Start < other.End })
		if at < 0 {
			mentions = append(mentions, m)
		} else if mentions[at].Start == m.Start {
			mentions[at].Turns = append(mentions[at].Turns, f.maker.turn)
		}
	}
	slices.SortFunc(mentions, func(a, b Mention) int { return cmp.Compare(a.Start, b.Start) })
	return mentions
}

const (
	// mentionWork is how many times a search may hold some words against the legal moves.
	mentionWork = 3000
	// longestMove, in terms, has room for "knight from g1 goes over to f3".
	longestMove = 8
)

// languageSet has a bit for each of alphabets.
type languageSet uint32

const everyLanguage = ^languageSet(0)

// foundTurn is a turn, or its first moves, read from the terms from start to just before end.
type foundTurn struct {
	maker      *turnMaker
	start, end int
	// spread counts the words and full stops between its moves.
	spread int
	// languages are those in whose letters all of it can be read.
	languages languageSet
	// arrival is where the last move went. named is set if its man was named apart from the square.
	arrival square
	named   bool
}

type mentionSearch struct {
	terms []term
	own   *alphabet
	work  int
	// readings remembers each spelling's readings in each of alphabets.
	readings map[string][][]looseReading
	found    []foundTurn
}

// extend finds every way to complete a turn. Words may stand between its moves, but no other move may.
func (s *mentionSearch) extend(f foundTurn) {
	if f.maker.done() {
		s.found = append(s.found, f)
		return
	}
	for i := f.end; i < len(s.terms) && s.work > 0; i++ {
		t := s.terms[i]
		if f.arrival != nowhere && strings.ContainsAny(t.before, ".!?\n") {
			f.spread++
		}
		if t.class != prose && t.before != "=" && (i == f.end || !followsMan(s.terms, i)) {
			s.extendAt(f, i)
		}
		if t.class == notation || f.arrival == nowhere {
			return
		}
		f.spread++
	}
}

// extendAt tries each move that begins with term i.
func (s *mentionSearch) extendAt(f foundTurn, i int) {
	for end := i + 1; end <= min(i+longestMove, len(s.terms)); end++ {
		closes := end == len(s.terms) || s.terms[end].opensClause()
		words := spellings(s.terms[i:end], closes && s.terms[i].opensClause())
		if last := s.terms[end-1]; s.terms[i].class == notation && last.class == manName && last.standsFree() &&
			!closes {
			words = nil // in "f3 knight c3" the knight belongs to the next move
		}
		if end < len(s.terms) && s.terms[end].before == "=" && s.terms[end].class == manName {
			continue // "a8=Q" is not just any promotion on a8
		}
		// One man moves on in "Nh3-g5xf7", and in "knight to h3 and on to g5".
		to := bareSquare.FindStringSubmatch(s.terms[i].text)
		if to != nil && end == i+1 && f.arrival != nowhere &&
			(i == f.end && s.terms[i].tied() || i > f.end && f.named || to[0] != to[1]) {
			words = append(words, f.arrival.String()+strings.ToLower(to[1]))
		}
		for _, word := range words {
			for _, option := range s.options(f.maker, word, end == i+1) {
				next := f
				next.maker, next.end, next.arrival = f.maker.with(option.move), end, option.move.to
				next.languages &= option.languages
				next.named = s.terms[i].class == manName || f.named && to != nil
				s.extend(next)
			}
		}
		if closes {
			return
		}
	}
}

// with returns the turn that a move would make of this one.
func (t *turnMaker) with(m move) *turnMaker {
	b := *t.b
	next := &turnMaker{b: &b, legal: slices.Clone(t.legal), turn: Turn{Moves: slices.Clone(t.turn.Moves)}}
	next.add(m)
	return next
}

// option is a move that a word can mean, and the languages in which it does.
type option struct {
	move      move
	languages languageSet
}

// options lists the moves that a word can mean. The writer's own letters come first, as they do for the referee.
func (s *mentionSearch) options(t *turnMaker, word string, unbroken bool) []option {
	if s.work--; s.work < 0 || len(word) > longestWord {
		return nil
	}
	described := t.b.described(word, t.legal)
	readings := s.readingsOf(t.b.v, word)
	if len(described) > 0 && !unbroken { // "P-B4" is not b4
		readings = make([][]looseReading, len(alphabets))
	}
	own := slices.IndexFunc(alphabets, func(a alphabet) bool { return a.code == s.own.code })
	// A small letter that stands apart is more likely a word than a foreign man.
	foreign := (unbroken || !startsSmall(word)) &&
		!slices.ContainsFunc(readings[own], func(r looseReading) bool { return r.exact })
	ownMoves := t.b.looselyMatching(readings[own], t.legal)
	foreign = foreign && (len(ownMoves) == 0 || !startsSmall(word))
	var options []option
	add := func(m move, languages languageSet, isNew bool) {
		if at := slices.IndexFunc(options, func(o option) bool { return o.move == m }); at >= 0 {
			options[at].languages |= languages
		} else if isNew || slices.Contains(ownMoves, m) {
			options = append(options, option{m, languages})
		}
	}
	for n := range alphabets {
		i := (n + 1) % len(alphabets) // English comes last: to those who write "Pf3", P is seldom the pawn
		for _, m := range t.b.looselyMatching(readings[i], t.legal) {
			add(m, 1<<i, foreign || i == 0 && s.own.code.Spelling() != "")
		}
	}
	for _, m := range described {
		add(m, everyLanguage, true)
	}
	return options
}

func (s *mentionSearch) readingsOf(v *Variant, word string) [][]looseReading {
	readings, known := s.readings[word]
	if !known {
		for i := range alphabets {
			a := &alphabets[i]
			if a.code == s.own.code {
				a = s.own
			}
			readings = append(readings, v.looseReadings(word, a))
		}
		s.readings[word] = readings
	}
	return readings
}

// likeliest returns the readings found from one term, or none if there are more than two.
// They all get the extent of the first.
func (s *mentionSearch) likeliest() []foundTurn {
	own := languageSet(1) << slices.IndexFunc(alphabets, func(a alphabet) bool { return a.code == s.own.code })
	clashes := s.own.code.Spelling() != ""
	unlikelihood := func(f foundTurn) int {
		switch {
		case clashes && f.languages&own != 0:
			return 0
		case f.languages != 0:
			return 1
		}
		return 2 // it mixes two languages' letters
	}
	slices.SortStableFunc(s.found, func(a, b foundTurn) int {
		return cmp.Or(cmp.Compare(a.spread, b.spread), cmp.Compare(b.end, a.end),
			cmp.Compare(unlikelihood(a), unlikelihood(b)))
	})
	var distinct []foundTurn
	for _, f := range s.found {
		best := s.found[0]
		repeats := slices.ContainsFunc(distinct, func(d foundTurn) bool {
			return d.maker.turn.String() == f.maker.turn.String()
		})
		// "c3 to stop the knight" may be the pawn's move after all.
		rivals := f.end == best.end || s.terms[best.end-1].class == manName && f.arrival == best.arrival &&
			!strings.Contains(f.maker.turn.String(), "=")
		if !repeats && rivals && f.spread == best.spread && (clashes || f.languages != 0 || best.languages == 0) {
			f.end = best.end
			distinct = append(distinct, f)
		}
	}
	if len(distinct) > 2 && !clashes || s.work < 0 {
		return nil
	}
	return distinct[:min(len(distinct), 2)]
}
