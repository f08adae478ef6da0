// Package intent turns what the sender of a mail typed into a request: a
// turn, commands and chat. It never guesses: where a mail has two readings,
// the request is a question to send back.
package intent

import (
	"cmp"
	"reflect"
	"slices"
	"unicode/utf8"

	"chesspost/mailer"
	"chesspost/tourney"
)

const (
	maxTyped = 20_000
	maxMoves = 1000
)

// Read finds the turn, the commands and the chat in a mail.
func Read(body mailer.Body, subject string, ctx tourney.Context) tourney.Message {
	readings := map[string]string{}
	typed := body.Typed(ctx.Sent)
	r := read(typed, ctx, readings)
	if plain, ok := body.Alternative(); ok && r.turn() != "" {
		r.compare(typed, plain.Typed(ctx.Sent))
	}
	added, game := subjectLines(subject, ctx.Subject)
	if len(added) > 0 {
		r.mergeSubject(read(added, ctx, readings))
	}
	r.message.Game = cmp.Or(r.message.Game, game)
	return r.finish()
}

// reader holds what has been made of one text so far.
type reader struct {
	ctx     tourney.Context
	lines   []*line
	message tourney.Message
	// readings remembers the referee's answers: the SAN of a legal turn, else nothing.
	readings map[string]string
	// turnLine is where the turn begins.
	turnLine int
	// nearCommand is a command word that is part of a sentence or a question.
	nearCommand *line
}

func read(paragraphs []mailer.Paragraph, ctx tourney.Context, readings map[string]string) *reader {
	r := &reader{ctx: ctx, readings: readings}
	if !r.load(paragraphs) {
		r.lines = nil
		r.ask(tooLong)
		return r
	}
	r.findCommands()
	if r.message.Ruling != nil {
		r.findReason()
	}
	r.findList()
	r.findConditions()
	r.findTurn()
	if r.message.Turn == "" {
		r.findEventCommands()
	}
	if r.message.Has(tourney.Enter) {
		r.findName()
	}
	r.checkCommands()
	// The game is not known yet, so a mention of one anywhere in the mail counts.
	if ctx.Position == nil && r.message.Game == 0 && r.message.Turn != "" {
		for _, l := range r.lines {
			r.noteGame(gameIn(l.tokens))
		}
	}
	return r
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
	return moves <= maxMoves
}

// turn returns the SAN of the turn found, if it is legal.
func (r *reader) turn() string {
	if r.message.Turn == "" || r.message.Question != "" {
		return ""
	}
	return r.referee(r.message.Turn).san
}

// compare asks if the plain version of a mail holds another legal turn than the formatted one.
func (r *reader) compare(formatted, plain []mailer.Paragraph) {
	if reflect.DeepEqual(formatted, plain) {
		return
	}
	if other := read(plain, r.ctx, r.readings).turn(); other != "" && other != r.turn() {
		r.ask(twoVersions, r.turnLine)
	}
}

// mergeSubject takes from the subject what the body does not say. A subject may be
// left over from an earlier mail, so it overrules nothing.
func (r *reader) mergeSubject(subject *reader) {
	m, s := &r.message, subject.message
	m.Game = cmp.Or(m.Game, s.Game)
	for _, l := range subject.lines {
		m.Game = cmp.Or(m.Game, gameIn(l.tokens))
	}
	switch {
	case m.Turn != "" && subject.turn() != "" && subject.turn() != r.turn():
		r.ask(twoTurns, r.turnLine)
		m.Unclear = s.Turn + "\n" + m.Unclear
	case m.Turn != "", m.Question != "", m.Try != "", m.Ruling != nil:
	case len(m.Commands) > 0:
		if s.Numbered && subject.turn() != "" && slices.Equal(m.Commands, []tourney.Command{tourney.OfferDraw}) {
			m.Turn, m.Numbered = s.Turn, true
		}
		m.Event = cmp.Or(m.Event, s.Event)
	case s.Turn != "" && slices.ContainsFunc(r.lines, (*line).withdrawsTurn):
		m.Question, m.Unclear = takenBack.String(), s.Turn
	default:
		s.Game, s.Conditional = m.Game, s.Conditional || m.Conditional
		if *m = s; m.Has(tourney.Enter) {
			r.findName()
		}
	}
}

func (l *line) withdrawsTurn() bool {
	return !l.inSignature() && (l.hasReservation() || retractions.in(l.tokens))
}

// finish adds the chat. If there is a question, it drops everything that would change a game.
func (r *reader) finish() tourney.Message {
	m := r.message
	if m.Question != "" {
		m.Turn, m.Numbered, m.Try, m.Ruling, m.From, m.To = "", false, "", nil, "", ""
		m.Commands = nil
		for _, c := range r.message.Commands {
			if slices.Contains(queryCommands, c) {
				m.Commands = append(m.Commands, c)
			}
		}
	}
	if m.Ruling != nil {
		m.Ruling.Game = m.Game
	}
	// Words for the director, or about a turn that is only being tried or asked about, are not for the opponent.
	if !m.Has(tourney.AskDirector) && m.Question == "" && (m.Try == "" || m.Turn != "") {
		m.Chat = r.chat()
	}
	return m
}
