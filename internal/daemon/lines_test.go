package daemon

import (
	"fmt"
	"slices"
	"strings"

	"chesspost/tourney"
)

const (
	sendsLines   style = "conditional lines"
	cancelsLines style = "cancel conditions"
)

// offer is a mail's conditional lines: the moves that its sender will play if their turns come. None cancels.
type offer struct {
	// at is the opponent's turn from which the lines begin.
	at      *turn
	answers map[*turn]*move
	// promised is set once we have told its sender that it is stored, until anything may have cleared it.
	promised bool
}

// offerFrom thinks of lines that begin with the opponent's turn, and writes them. It returns nil if there are none.
func (s *simulation) offerFrom(t *turn) (*offer, string) {
	o, text := &offer{at: t, answers: map[*turn]*move{}}, ""
	s.think(t)
	for _, first := range slices.Compact([]*move{t.meant, t.slip}) {
		if first == nil || s.random.IntN(4) == 0 {
			continue
		}
		var pairs []string
		for from, m := t, first; m != nil && (pairs == nil || s.random.IntN(2) == 0); m = from.meant {
			if s.think(m.next); m.next.meant == nil {
				break
			}
			answer := m.next.meant
			pairs = append(pairs, fmt.Sprintf("if %s %s then %s %s",
				from.position.Label(), m.typed, m.next.position.Label(), answer.typed))
			o.answers[m.next], from = answer, answer.next
			s.think(from)
		}
		if pairs != nil {
			text += "\n" + strings.Join(pairs, ", ")
		}
	}
	if text == "" {
		return nil, ""
	}
	return o, text
}

// addLines gives some mails conditional lines, and returns their text.
func (s *simulation) addLines(r *reply, text string) string {
	var lines string
	switch {
	case r.style == cancelsLines:
		r.offer = &offer{at: r.to.turn}
	case r.style == sendsLines:
		if r.offer, lines = s.offerFrom(r.to.turn); r.offer == nil {
			r.style = asksForBoard
			return string(asksForBoard)
		}
		return strings.TrimSpace(lines)
	case s.conditionals && (r.style == plainly || r.style == withWords) && s.random.IntN(3) == 0:
		r.offer, lines = s.offerFrom(r.move.next)
	}
	return strings.Replace(text+"\n", "\n", lines+"\n", 1)
}

// thinkOfLines has some of those who wait send lines, or cancel them. It reports whether this one will.
func (s *simulation) thinkOfLines(m *ourMail) bool {
	if !s.conditionals || !m.is(tourney.TopicReceipt) || s.random.IntN(3) > 0 {
		return false
	}
	style := sendsLines
	if m.notice.Lines != nil {
		style = pick(s, sendsLines, cancelsLines)
	}
	s.later(1+s.random.IntN(3), func() { s.write(reply{style: style, to: m}) })
	return true
}

// noteLines takes note of a mail that shows lines, or that tells of their end.
func (s *simulation) noteLines(m *ourMail) {
	if m.turn == nil {
		return
	}
	sentBy := func(r *reply) bool { return r.offer != nil && r.to.To == m.notice.To.Email }
	if m.notice.Lines != nil && !slices.ContainsFunc(m.turn.game.replies, sentBy) {
		s.violatef("%v shows lines that are not its reader's", m)
	}
	r := m.answers
	stored := m.notice.Lines != nil && m.is(tourney.TopicReceipt, tourney.TopicNote)
	if r != nil && r.offer != nil && stored && r.arrived > s.restoredAt && s.lastWord(r) &&
		m.turn.game.ruledAt < r.arrived {
		r.offer.promised = true
	}
}

// lastWord reports whether a mail is the last that its sender has had delivered about its game.
func (s *simulation) lastWord(r *reply) bool {
	return !slices.ContainsFunc(r.to.turn.game.replies, func(other *reply) bool {
		return other != r && other.to.To == r.to.To &&
			(other.arrived >= r.arrived || !other.readable && len(other.copies) > 0)
	})
}

// checkNotAskedInVain requires that no turn is asked for which a stored line answers.
func (s *simulation) checkNotAskedInVain(m *ourMail) {
	if !m.is(tourney.TopicPrompt) || m.turn == nil {
		return
	}
	g := m.turn.game
	for _, r := range g.replies {
		o := r.offer
		if o != nil && o.promised && o.answers[m.turn] != nil && s.lastWord(r) && !g.rewound &&
			r.arrived > max(s.restoredAt, g.ruledAt) {
			s.violatef("%v asks for a turn that a stored line answers", m)
		}
	}
}

// playableFromLine reports whether a move is in lines that its player sent, and has not been told are gone.
func (s *simulation) playableFromLine(t *turn, m *move) bool {
	g := t.game
	return slices.ContainsFunc(g.replies, func(r *reply) bool {
		if r.offer == nil || r.offer.answers[t] != m || !r.fetched {
			return false
		}
		// Lines that a later mail replaced before the opponent moved must not be played.
		return g.replaying || g.rewound || !slices.ContainsFunc(g.replies, func(later *reply) bool {
			answer := s.answers[later]
			return later.offer != nil && later.offer.answers[t] != m && later.to.To == r.to.To && later.move == nil &&
				later.arrived > r.stamped && later.offer.at == r.offer.at && answer != nil &&
				answer.turn == r.offer.at &&
				answer.is(tourney.TopicNote)
		})
	})
}

var sabotageOfLines = []sabotage{
	{"lines go to the opponent", "lines that are not its reader's",
		focus{onlyStyles: []style{plainly}, withLines: true},
		saboteur{notice: func(_ *simulation, n *tourney.Notice) bool {
			if n.Topic == tourney.TopicPrompt {
				n.Lines = []string{"if any then any"}
			}
			return true
		}}},
	{"stored lines are lost", "a stored line answers", focus{onlyStyles: []style{plainly}, withLines: true},
		saboteur{beforeTick: func(s *simulation) {
			for _, g := range s.order {
				_, err := s.office.Do(s.now(), tourney.Ruling{Game: g.id, Action: tourney.Extend, Extra: 1})
				s.must(err)
			}
		}}},
}
