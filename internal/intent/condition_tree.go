package intent

import (
	"errors"
	"slices"
	"strings"

	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/rules"
	"chesspost/tourney"
)

const (
	mostLines      = 30
	mostLineTurns  = 30
	mostLineFaults = 10
	// mostTrials bounds the turns that are refereed for one mail's lines.
	mostTrials = 5000
)

// ply is one turn of a conditional line. After "any", its position is only one that might arise.
type ply struct {
	text  string
	after *rules.Position
}

func (p ply) isAny() bool { return p.text == tourney.AnyTurn }

func (p ply) same(q ply) bool {
	return p.text == q.text || !p.isAny() && !q.isAny() && p.after.SameAs(q.after)
}

// tree referees clauses, and finds where each branches from the one before.
type tree struct {
	root     *rules.Position
	language rules.Language
	lines    [][]ply
	// path is the last clause's whole line, and fork the depth at which that clause began.
	path   []ply
	fork   int
	broken bool
	// guessed is set once a clause that could have gone on from the last has been put beside it.
	guessed bool
	trials  int
	faults  []msg.Message
}

// readClauses makes lines of the clauses, from the position in which the opponent will be to move.
func (r *reader) readClauses() {
	m := &r.message
	if !r.hasClauses() {
		return
	}
	t := tree{root: r.ctx.Position, language: r.ctx.Language}
	if !r.ctx.Waiting {
		t.root = r.meant.After
	}
	if t.root == nil || t.root.Outcome().Over() {
		m.Conditional = true
		return
	}
	if r.qualifiesClauses() {
		m.LineFaults, m.Worded = []string{r.answerReader().Say("lines.qualified")}, true
		return
	}
	for _, c := range r.clauses {
		t.add(c)
	}
	// "If any" would answer a move for which the sender meant something else.
	if m.Conditional || t.faults != nil {
		t.dropWildcards()
	}
	for _, line := range t.lines {
		texts := make([]string, len(line))
		for i, p := range line {
			texts[i] = p.text
		}
		m.Lines = append(m.Lines, texts)
	}
	m.Worded = m.Worded || t.faults != nil
	t.faults = t.faults[:min(len(t.faults), mostLineFaults)]
	if t.guessed && m.Lines != nil {
		t.faults = append(t.faults, msg.New("lines.guessed"))
	}
	letters := tourney.Player{Language: r.ctx.Language, MailLanguage: r.ctx.MailLanguage}.Spelling()
	for _, fault := range t.faults {
		spelt := msg.Message(rules.Text(fault).Spelt(letters))
		m.LineFaults = append(m.LineFaults, r.answerReader().Paragraphs(spelt)...)
	}
}

// qualifiesClauses reports whether words after the lines may take them back.
func (r *reader) qualifiesClauses() bool {
	for n, l := range r.lines {
		namesMove := l.hasMove() && !r.isScore(n) && !l.inSignature() && r.namesLaterMove(l.tokens)
		if n >= r.afterClauses && !l.spent && (l.withdrawsTurn() || namesMove) {
			return true
		}
	}
	return false
}

func (t *tree) dropWildcards() {
	before := len(t.lines)
	t.lines = slices.DeleteFunc(t.lines, func(line []ply) bool { return slices.ContainsFunc(line, ply.isAny) })
	if len(t.lines) < before {
		t.faults = slices.Insert(t.faults, 0, msg.New("lines.any_dropped"))
	}
}

func (t *tree) add(c clause) {
	if c.tokens == nil {
		t.path, t.fork, t.broken = nil, 0, true
		return
	}
	depth, endings, err := t.place(c)
	t.path, t.fork, t.broken = t.path[:depth], depth, err != nil
	if err != nil {
		t.fault(c, err)
		return
	}
	for _, ending := range endings {
		t.path = slices.Concat(t.path[:depth], ending)
		if err := t.keep(t.path); err != nil {
			t.path, t.broken = t.path[:depth], true
			t.fault(c, err)
		}
	}
}

func (t *tree) fault(c clause, why error) {
	var typed strings.Builder
	for _, token := range c.tokens {
		if token.kind != stop {
			typed.WriteByte(' ')
		}
		typed.WriteString(token.text)
	}
	quote := english.Clip(strings.Trim(typed.String(), " ,.;()"), maxUnclear)
	t.faults = append(t.faults, msg.New("lines.not_stored", "Line", quote, "Why", reasonOf(why)))
}

// lineError says why a line is not stored, in words that are yet to be chosen.
type lineError struct{ why msg.Message }

func (e *lineError) Error() string { return e.why.String() }

func because(id msg.ID, facts ...any) error { return &lineError{msg.New(id, facts...)} }

func reasonOf(err error) msg.Message {
	if known, ok := errors.AsType[*lineError](err); ok {
		return known.why
	}
	return msg.Message(rules.ErrorText(err))
}

// place finds the depth of the last line at which a clause begins. Its numbers settle that, or else only
// one depth is legal, or else its words or its place say which.
func (t *tree) place(c clause) (depth int, endings [][]ply, err error) {
	stretches := stretchesOf(c.tokens)
	numbered := slices.ContainsFunc(stretches, func(s stretch) bool { return s.number > 0 })
	readings, depth := map[int][][]ply{}, t.fork
	for at := 0; at <= len(t.path); at += 2 {
		from := t.root
		if at > 0 {
			from = t.path[at-1].after
		}
		switch endings, why := t.readAll(from, stretches); {
		case why == nil:
			readings[at] = endings
		case err == nil || errors.Is(err, errNumber) || at == t.fork && !errors.Is(why, errNumber):
			err, depth = why, at
		}
	}
	switch {
	case len(readings) == 0:
		return depth, nil, err
	case !numbered && t.broken && !c.ownLine:
	case !numbered && t.guessed && !c.goesOn && readings[t.fork] == nil:
		// So the guess was probably wrong, and the sender means one long line.
		t.lines = slices.DeleteFunc(t.lines, func(line []ply) bool { return slices.EqualFunc(line, t.path, ply.same) })
		t.guessed = false
		return t.fork, nil, because("lines.which_depth_of_two")
	case len(readings) == 1:
		for depth := range readings {
			return depth, readings[depth], nil
		}
	case c.goesOn && readings[len(t.path)] != nil:
		return len(t.path), readings[len(t.path)], nil
	case (c.beside || otherWords.in(c.tokens) || elseWords.in(c.tokens)) && readings[t.fork] != nil:
		return t.fork, readings[t.fork], nil
	case c.ownLine && readings[t.fork] != nil:
		t.guessed = true
		return t.fork, readings[t.fork], nil
	}
	return t.fork, nil, because("lines.which_depth")
}

// keep adds a line, unless another gives a different answer to the same turn. Then neither is kept.
func (t *tree) keep(line []ply) error {
	if len(line) > mostLineTurns {
		return because("lines.too_long", "Most", mostLineTurns)
	}
	shared := func(other []ply) (n int) {
		for n < min(len(line), len(other)) && line[n].same(other[n]) {
			n++
		}
		return n
	}
	before := len(t.lines)
	t.lines = slices.DeleteFunc(t.lines, func(other []ply) bool { return shared(other)%2 == 1 })
	if len(t.lines) < before {
		return because("lines.two_answers")
	}
	if slices.ContainsFunc(t.lines, func(other []ply) bool { return shared(other) == len(line) }) {
		return nil
	}
	t.lines = slices.DeleteFunc(t.lines, func(other []ply) bool { return shared(other) == len(other) })
	if len(t.lines) == mostLines {
		return because("lines.too_many", "Most", mostLines)
	}
	t.lines = append(t.lines, line)
	return nil
}
