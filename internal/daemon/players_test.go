package daemon

import (
	"fmt"
	"regexp"
	"time"

	"chesspost/tourney"
)

// style is the way in which a player answers a mail.
type style string

const (
	plainly       style = "the turn alone"
	withWords     style = "the turn with other words"
	fromElsewhere style = "the turn from another address"
	illegally     style = "an illegal turn"
	saysYes       style = "yes"
	saysNo        style = "no"
	saysUndo      style = "undo"
	objects       style = "second thoughts in words of no list"
	writesLetter  style = "a letter"
	resigns       style = "resign"
	claims        style = "claim"
	asksForBoard  style = "board"

	// These are sent in one of the styles above.
	slips          style = "a slip alone"
	slipsWithWords style = "a slip with other words"
	stalls         style = "one turn with words after another"
	staysSilent    style = "nothing"
)

// reply is a mail that a player writes.
type reply struct {
	style style
	move  *move
	// to is the mail that it answers.
	to *ourMail
	// mark is a word in it that no other mail has.
	mark  string
	offer *offer
	// with are the mail's parts about further games.
	with []*reply
	delivery
}

// player is the state of mind of the player to move.
type player struct {
	// prompt is the last mail that has asked them for the turn.
	prompt   *ourMail
	plan     *plan
	stalling bool
}

// plan is a reply that a player will send at a moment.
type plan struct {
	moment
	reply
}

// moment is reached once the simulation has come to a tick, and the player's clock has counted so many.
type moment struct{ tick, charged int }

func (s *simulation) soon() moment { return moment{tick: s.tick + 1 + s.random.IntN(2)} }

func (s *simulation) lastMoment(t *turn) moment { return moment{charged: s.budget(t)} }

func (t *turn) intend(when moment, to *ourMail, style style, m *move) {
	t.plan = &plan{when, reply{style: style, move: m, to: to}}
}

// read is a player opening one of our mails.
func (s *simulation) read(m *ourMail) {
	t := m.turn
	if t == nil || m.opened || m.outdated() {
		return
	}
	m.opened = true
	s.think(t)
	switch topic := m.notice.Topic; {
	case !m.forMover():
		s.readWhileWaiting(m)
	case topic == tourney.TopicPrompt, topic == tourney.TopicReminder:
		s.readPrompt(m)
	case t.stalling && m.notice.Trial != nil:
		t.intend(moment{tick: s.tick + s.window - 1}, m, withWords, pick(s, t.meant, t.slip))
	case topic == tourney.TopicHeld:
		s.readHeld(m)
	case topic == tourney.TopicConfirm:
		s.readQuestion(m)
	case m.notice.Answer && t.plan == nil && t.meant != nil && s.random.IntN(6) > 0: // it is still their move
		t.intend(pick(s, s.soon(), s.lastMoment(t)), m, pick(s, plainly, plainly, withWords), t.meant)
	}
}

// readWhileWaiting is for a mail to the player who has just moved.
func (s *simulation) readWhileWaiting(m *ourMail) {
	t := m.turn
	regrets := m.notice.Topic == tourney.TopicReceipt && t.before.moveTowards(t) == t.before.slip
	switch {
	case offersClaim(m.notice) && s.random.IntN(4) > 0:
		s.later(1+s.random.IntN(4), func() { s.write(reply{style: claims, to: m}) })
	case regrets && s.random.IntN(4) > 0:
		s.later(1, func() { s.write(reply{style: saysUndo, to: m}) })
	case s.thinkOfLines(m):
	case m.notice.Topic == tourney.TopicReceipt && s.random.IntN(5) == 0:
		s.later(2+s.random.IntN(3), func() { s.write(reply{style: asksForBoard, to: m}) })
	}
}

var usualStyles = []style{
	plainly, plainly, plainly, plainly, plainly, plainly, withWords, withWords, withWords, withWords,
	slipsWithWords, slipsWithWords, slipsWithWords, slips, slips, illegally, illegally, fromElsewhere, fromElsewhere,
	writesLetter, stalls, staysSilent,
}

func (s *simulation) readPrompt(m *ourMail) {
	t := m.turn
	first := t.prompt == nil
	if t.prompt = m; !first && (t.plan != nil || s.random.IntN(2) == 0) {
		return
	}
	soon, last := s.soon(), s.lastMoment(t)
	midway := moment{tick: s.tick + allowance/2}
	when := pick(s, soon, soon, soon, soon, soon, soon, soon, midway, last, last, last, last,
		moment{charged: last.charged + 2}, moment{charged: last.charged + grace + 2})
	styles := usualStyles
	if s.onlyStyles != nil {
		styles = s.onlyStyles
	}
	switch style := pick(s, styles...); {
	case style == staysSilent:
		t.intend(moment{tick: 2 * lastTick}, m, staysSilent, nil)
	case t.meant == nil:
		t.intend(when, m, resigns, nil)
	case style == slips:
		t.intend(when, m, plainly, t.slip)
	case style == slipsWithWords, style == stalls:
		t.stalling = style == stalls && s.window > 0
		t.intend(when, m, withWords, t.slip)
	case style == illegally, style == writesLetter:
		t.intend(when, m, style, nil)
	default:
		t.intend(when, m, style, t.meant)
	}
}

// readHeld has the player check their held turn. They may write at once, as the window closes, or too late.
func (s *simulation) readHeld(m *ourMail) {
	t, last := m.turn, max(s.window-1, 1)
	when := moment{tick: s.tick + pick(s, 1, 1, last, last, last, s.window, s.window+2)}
	to := m
	if t.prompt != nil && s.random.IntN(4) == 0 {
		to = t.prompt
	}
	switch {
	case m.trial == t.meant && s.random.IntN(2) == 0:
		t.intend(when, m, saysYes, nil)
	case m.trial == t.meant || s.random.IntN(8) == 0:
		t.plan = nil
	case s.random.IntN(2) == 0:
		t.intend(when, to, pick(s, plainly, withWords), t.meant)
	default:
		t.intend(when, to, pick(s, saysUndo, objects), nil)
	}
}

func (s *simulation) readQuestion(m *ourMail) {
	t := m.turn
	when := pick(s, s.soon(), s.soon(), s.lastMoment(t))
	switch {
	case m.asksTakeBack():
		if answer := pick(s, saysYes, saysYes, saysNo, staysSilent); answer != staysSilent {
			s.later(1, func() { s.write(reply{style: answer, to: m}) })
		}
		if t.plan != nil {
			t.plan.tick += 2
		}
	case s.random.IntN(8) == 0:
		t.plan = nil
	case m.notice.Trial == nil && t.meant == nil, m.trial != nil && m.trial == t.meant:
		t.intend(when, m, saysYes, nil)
	case t.meant == nil || s.random.IntN(2) == 0:
		t.intend(when, m, saysNo, nil)
	default:
		t.intend(when, m, plainly, t.meant)
	}
}

// hearOfPause has some players use the pause to send their turn.
func (s *simulation) hearOfPause(g *script) {
	if t := g.due; t.prompt != nil && t.meant != nil && t.plan != nil && s.random.IntN(3) > 0 {
		t.intend(s.soon(), t.prompt, pick(s, plainly, plainly, withWords), pick(s, t.meant, t.slip))
	}
}

// bounceBack tells a player that our mailbox has turned their mail away. Some try again, and some have done their part.
func (s *simulation) bounceBack(r *reply) {
	s.tally["their mail bounced"]++
	s.tellf("their mail bounced")
	if s.random.IntN(2) == 0 {
		s.later(1+s.random.IntN(allowance), func() { s.write(reply{style: r.style, move: r.move, to: r.to}) })
	}
}

func (s *simulation) movePlayers() {
	for _, g := range s.order {
		for _, t := range g.turns {
			if p := t.plan; p != nil && s.tick >= p.tick && len(t.charged) >= p.charged {
				t.plan = nil
				s.write(p.reply)
			}
		}
	}
}

var (
	objections = []string{
		"Oje, das war ein Versehen, Grüße aus %s", "Quelle étourderie, pardon, amitiés de %s",
		"Butterfingers here in %s, what was I thinking",
	}
	letters = []string{
		"My husband is in hospital in %s and I cannot play for a while.", "Kan iemand mij bellen over de reis naar %s?",
	}
	dateField      = regexp.MustCompile(`(?m)^Date: [^\r]*`)
	messageIDField = regexp.MustCompile(`(?mi)^Message-ID:\s*<([^>]*)>`)
)

// textOf writes what a player says about one game.
func (s *simulation) textOf(r *reply) string {
	n := s.written
	s.written++
	text, mark := string(r.style), fmt.Sprintf("Sample%c%c%cton", 'a'+n/676%26, 'a'+n/26%26, 'a'+n%26)
	switch r.style {
	case plainly, fromElsewhere:
		text = r.move.typed
	case withWords:
		text, r.mark = r.move.typed+"\n\nThe weather is lovely here in "+mark+".", mark
	case illegally:
		text = "Ka1-h8"
	case objects:
		text, r.mark = fmt.Sprintf(pick(s, objections...), mark), mark
	case writesLetter:
		text, r.mark = fmt.Sprintf(pick(s, letters...), mark), mark
	}
	return s.addLines(r, text)
}

func (s *simulation) write(r reply) {
	text := s.addOtherGames(&r, s.textOf(&r))
	draft := r.to.Reply(text)
	if r.style == fromElsewhere {
		draft.From = "work." + draft.From
	}
	// The real date would give the mail another fingerprint in each run.
	raw := dateField.ReplaceAll(draft.Bytes(), []byte("Date: "+s.time.Format(time.RFC1123Z)))
	s.theirs[string(messageIDField.FindSubmatch(raw)[1])] = &r
	s.tally["sent: "+string(r.style)]++
	s.tellf("%s answers %v: %q", r.to.To, r.to, text)
	s.post(&r, draft, raw)
}
