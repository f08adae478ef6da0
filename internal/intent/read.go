// Package intent turns what the sender of a mail typed into a request: a
// turn, commands and chat. It never guesses: where a mail has two readings,
// the request is a question to send back, with the likelier turn as a proposal.
package intent

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"chesspost/internal/msg"
	"chesspost/mailer"
	"chesspost/rules"
	"chesspost/tourney"
)

const (
	maxTyped = 20_000
	maxMoves = 1000
)

// Read finds the turn, the commands and the chat in a mail.
func Read(body mailer.Body, subject string, ctx tourney.Context) tourney.Message {
	blank := reader{ctx: ctx, readings: map[string]rules.Turn{}, names: namesOf(ctx.Name, body), objected: -1}
	typed := body.Typed(ctx.Sent)
	r := blank.read(without(typed, ctx.Without))
	if plain, ok := body.Alternative(); ok && r.turn() != "" && !reflect.DeepEqual(typed, plain.Typed(ctx.Sent)) {
		r.compare(blank.read(without(plain.Typed(ctx.Sent), ctx.Without)))
	}
	added, game := subjectLines(subject, ctx.Subject)
	if len(added) > 0 {
		r.mergeSubject(blank.read(without(added, ctx.Without)))
	}
	r.message.Game = cmp.Or(r.message.Game, game)
	r.message.Words = wordsOf(slices.Concat(added, typed))
	if r.hasClauses() { // the director may be the opponent
		rest := r.gather(func(_ int, l *line) string { return l.typed })
		r.message.Words = strings.TrimSpace(wordsOf(added) + "\n\n" + rest)
	}
	if ctx.WantsTyped {
		r.message.Typed = append(placedLines(added, true), placedLines(typed, false)...)
	}
	return r.finish()
}

func without(paragraphs []mailer.Paragraph, lines []string) (kept []mailer.Paragraph) {
	if len(lines) == 0 {
		return paragraphs
	}
	for _, p := range paragraphs {
		p.Lines = slices.DeleteFunc(slices.Clone(p.Lines),
			func(line string) bool { return slices.Contains(lines, line) })
		if len(p.Lines) > 0 {
			kept = append(kept, p)
		}
	}
	return kept
}

func placedLines(paragraphs []mailer.Paragraph, inSubject bool) (lines []tourney.TypedLine) {
	for _, p := range paragraphs {
		for _, text := range p.Lines {
			lines = append(lines, tourney.TypedLine{
				Text: text, InSubject: inSubject,
				InQuote: p.Place == mailer.InQuote, InSignature: p.Place == mailer.InSignature,
			})
		}
		lines = append(lines, tourney.TypedLine{})
	}
	return lines
}

// reader holds what has been made of one text so far.
type reader struct {
	ctx   tourney.Context
	names ownNames
	// readings remembers the referee's answers. An illegal turn is the zero Turn.
	readings map[string]rules.Turn

	lines   []*line
	message tourney.Message
	runs    []run
	// chosen is the turn. score has it too, with the runs that repeat it or the turns before it.
	chosen run
	score  []run
	// question is what message.Question will say, once the language of the answer is known.
	question msg.Message
	// unclear are the lines that the question is about. objected is one that takes the turn back, or -1.
	unclear  []int
	objected int
	// meant is the turn that is played or proposed, if there is a legal one.
	meant rules.Turn
	// proposed is where the proposed turn stands, and then its rival.
	proposed []extent
	// clauses are the conditional moves that were taken out, the last of them from line afterClauses.
	clauses      []clause
	afterClauses int
}

// read fills in a copy of a blank reader.
func (r reader) read(paragraphs []mailer.Paragraph) *reader {
	if !r.load(paragraphs) {
		r.lines = nil
		r.ask(tooLong)
		return &r
	}
	r.findDirector()
	r.findSay()
	r.findSharer()
	r.findChallenges(false)
	r.findCommands()
	if r.message.Ruling != nil {
		r.findReason()
	}
	r.findList()
	if r.ctx.Conditionals {
		r.findClauses()
	}
	r.findConditions()
	r.findTurn()
	if r.message.Turn == "" {
		r.findEventCommands()
		r.findChallenges(r.message.Question == "")
	}
	if r.message.Has(tourney.Enter) {
		r.findName()
	}
	r.checkCommands()
	r.propose()
	r.findYes()
	r.settleDirector()
	// The game is not known yet, so a mention of one anywhere in the mail counts.
	if r.ctx.Position == nil && r.message.Game == 0 && r.message.Turn != "" {
		for _, l := range r.lines {
			r.noteGame(gameIn(l.tokens))
		}
	}
	r.message.WrittenIn = r.writtenIn()
	r.message.Hint, r.message.Worded = r.hint(), r.message.Worded || r.worded()
	return &r
}

// load reports whether the text is within the limits.
func (r *reader) load(paragraphs []mailer.Paragraph) bool {
	var length, moves int
	for _, p := range paragraphs {
		for _, text := range p.Lines {
			if p.Place != mailer.InSignature {
				length += utf8.RuneCountInString(text)
			}
		}
	}
	if length > maxTyped {
		return false
	}
	r.lines = linesOf(paragraphs)
	for _, l := range r.lines {
		moves += count(l.tokens, token.isMove)
	}
	if moves > maxMoves {
		return false
	}
	for _, l := range r.lines {
		r.dropEffects(l)
	}
	return true
}

// turn returns the SAN of the turn found, if it is legal.
func (r *reader) turn() string {
	if r.message.Turn == "" || r.message.Question != "" {
		return ""
	}
	return r.referee(r.message.Turn).san
}

// askBetween asks about the mail's turn, because another part of the mail holds a different one.
func (r *reader) askBetween(rival string) {
	if r.message.Proposal = cmp.Or(r.turn(), rival); r.message.Proposal != rival {
		r.message.Rival = rival
	}
	r.proposed = []extent{r.chosen.extent}
	r.ask(twoTurns, r.chosen.first)
}

// compare holds the plain version of a mail against the formatted one, whose turn is legal.
func (r *reader) compare(plain *reader) {
	r.message.Worded = r.message.Worded || plain.message.Worded || plain.message.Question != "" ||
		!slices.Equal(plain.message.Commands, r.message.Commands)
	if other := plain.turn(); other != "" && other != r.turn() {
		r.askBetween(other)
	}
}

// mergeSubject takes from the subject what the body does not say. A subject may be
// left over from an earlier mail, so it overrules nothing.
func (r *reader) mergeSubject(subject *reader) {
	m, s := &r.message, subject.message
	m.Game, m.Hint = cmp.Or(m.Game, s.Game), cmp.Or(m.Hint, s.Hint)
	m.WrittenIn = cmp.Or(m.WrittenIn, s.WrittenIn)
	m.Conditional = m.Conditional || subject.hasClauses() // lines are read in the body only
	for _, l := range subject.lines {
		m.Game = cmp.Or(m.Game, gameIn(l.tokens))
	}
	// A command or a turn that is passed over is a word that we have not acted on.
	worded := m.Worded || s.Worded || s.Question != ""
	switch {
	case m.Turn != "" && m.Question == "" && subject.turn() != "" && subject.turn() != r.turn():
		r.askBetween(subject.turn())
		m.Unclear = s.Turn + "\n" + m.Unclear
	case m.Turn != "", m.Question != "", m.Try != "", m.Ruling != nil:
		worded = worded || len(s.Commands) > 0 || s.Try != "" ||
			s.Turn != "" && subject.turn() == "" && !subject.chosen.echo
		if m.Question != "" {
			m.Proposal = cmp.Or(m.Proposal, subject.turn())
		}
	case len(m.Commands) > 0:
		if s.Numbered && subject.turn() != "" && slices.Equal(m.Commands, []tourney.Command{tourney.OfferDraw}) {
			m.Turn, m.Numbered = s.Turn, true
		}
		m.Event = cmp.Or(m.Event, s.Event)
	case s.Turn != "" && slices.ContainsFunc(r.lines, (*line).withdrawsTurn):
		r.objected = slices.IndexFunc(r.lines, (*line).withdrawsTurn)
		r.ask(takenBack)
		m.Unclear, m.Proposal = s.Turn, subject.turn()
	default:
		s.Name = cmp.Or(m.Name, s.Name)
		s.Game, s.Hint, s.Conditional = m.Game, m.Hint, s.Conditional || m.Conditional
		s.WrittenIn, r.question = m.WrittenIn, subject.question
		*m = s
		if m.Has(tourney.Enter) {
			r.findName()
		}
	}
	m.Worded = worded
}

func (l *line) withdrawsTurn() bool {
	return !l.inSignature() && !l.said && (l.hasReservation() || retractions.in(l.tokens))
}

// finish adds the chat. If there is a question, it drops everything that would change a game,
// but for "undo" and what goes with a proposed turn.
func (r *reader) finish() tourney.Message {
	m := &r.message
	r.meant = r.referee(m.Turn).turn
	if m.Proposal != "" {
		r.meant, _ = r.ctx.Position.Play(m.Proposal, "") // the referee wrote it
	}
	r.readClauses()
	m.ForDirector, m.Unplaced = r.forDirector(), r.unplaced()
	// Words for the director, or about a turn that is only being tried or asked about, are not for the opponent.
	if m.Proposal != "" || !m.Has(tourney.AskDirector) && m.Question == "" && (m.Try == "" || m.Turn != "") {
		m.Chat, m.Withheld = r.chat()
	}
	if m.Question != "" {
		m.Question = r.answerReader().Text(r.question)
		m.Turn, m.Numbered, m.Try, m.Ruling, m.From, m.To = "", false, "", nil, "", ""
		var kept []tourney.Command
		for _, c := range m.Commands {
			goesWithTurn := c == tourney.OfferDraw || c == tourney.Claim
			if slices.Contains(queryCommands, c) || c.IsSetting() || c == tourney.Undo ||
				c == tourney.CancelConditions || c == tourney.Challenge ||
				goesWithTurn && m.Proposal != "" {
				kept = append(kept, c)
			}
		}
		m.Commands = kept
	}
	if m.Ruling != nil {
		m.Ruling.Game = m.Game
	}
	m.Worded = m.Worded && (m.Turn != "" || m.Has(tourney.Yes))
	if m.Has(m.Hint) {
		m.Hint = ""
	}
	return *m
}
