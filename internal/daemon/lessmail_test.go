package daemon

import (
	"fmt"
	"slices"
	"strings"

	"chesspost/tourney"
)

// choices are the addresses of the simulated players who have asked for less mail.
type choices struct{ daily, noReceipts []string }

// chooseLessMail has some players of every other seed ask for it, before their event.
func (s *simulation) chooseLessMail() {
	if !s.withLessMail && (s.onlyStyles != nil || s.seed%2 == 0) {
		return
	}
	s.do(tourney.AddMembers{Members: entrants(3)})
	for _, p := range entrants(3) {
		daily, noReceipts := s.withLessMail || s.random.IntN(4) > 0, s.random.IntN(2) == 0
		s.do(tourney.EditPlayer{Player: p.ID, DailyMail: &daily, NoReceipts: &noReceipts})
		if daily {
			s.daily = append(s.daily, p.Email)
		}
		if noReceipts {
			s.noReceipts = append(s.noReceipts, p.Email)
		}
	}
}

// each returns the mails that a mail stands for: its parts, or else itself.
func (m *ourMail) each() []*ourMail {
	if m.parts != nil {
		return m.parts
	}
	return []*ourMail{m}
}

// noteBundle takes note of each part of a mail about several games as of a mail by itself.
func (s *simulation) noteBundle(n tourney.Notice) {
	m := s.ours[n.Thread.MessageID]
	m.parts = nil
	for _, part := range n.Parts {
		s.noteOffered(part)
		m.parts = append(m.parts, s.ours[part.Thread.MessageID])
	}
}

// checkWanted requires that nobody gets the mail that they have asked to be spared.
func (s *simulation) checkWanted(n tourney.Notice) {
	routine := n.Topic == tourney.TopicPrompt || n.Topic == tourney.TopicReminder
	if sent := s.ours[n.Thread.MessageID]; routine && slices.Contains(s.daily, n.To.Email) && sent.reports == 0 {
		s.violatef("%v went by itself to a player who takes one mail a day", sent)
	}
	for _, m := range s.ours[n.Thread.MessageID].each() {
		plain := m.is(tourney.TopicReceipt) && m.notice.Text == nil && m.notice.OwnChat == ""
		if plain && slices.Contains(s.noReceipts, n.To.Email) {
			s.violatef("%v has no news, and is not wanted", m)
		}
	}
}

// checkNotKeptWaiting bounds the time that a player gains by waiting for their daily mail.
func (s *simulation) checkNotKeptWaiting(t *turn) {
	unasked := !slices.ContainsFunc(t.mails, func(m *ourMail) bool { return m.is(tourney.TopicPrompt) })
	if slices.Contains(s.daily, t.mover()) && unasked && !t.heard && t.heldTicks > s.mildest.allowance/7+1 {
		s.violatef("%v has waited too long for a daily mail", t)
	}
}

// checkReminded requires that a silent player had the reminder no later than it would have gone by itself.
func (s *simulation) checkReminded(t *turn) {
	usual := s.bank == bank{} // a bank may leave less time than the reminder gives
	if usual && slices.Contains(s.daily, t.mover()) && !slices.ContainsFunc(t.mails, func(m *ourMail) bool {
		return m.is(tourney.TopicReminder) && m.firstAccepted > 0 && m.firstAccepted <= s.tick-grace
	}) {
		s.violatef("%v was lost on time with no reminder early enough to be of use", t)
	}
}

// all returns what a mail says about each of its games.
func (r *reply) all() []*reply {
	if r == nil {
		return nil
	}
	return append([]*reply{r}, r.with...)
}

// about returns the part of a mail that a notice answers.
func (r *reply) about(n tourney.Notice) *reply {
	for _, part := range r.all() {
		if n.Game != nil && part.to.turn.game.id == n.Game.ID {
			return part
		}
	}
	if n.Parts != nil {
		return nil
	}
	return r
}

// addOtherGames puts a reply to a mail about several games under its game's line.
// What the player means to send in the mail's other games often goes with it.
func (s *simulation) addOtherGames(r *reply, text string) string {
	if !strings.Contains(r.to.MessageID, ".b.") {
		return text
	}
	text = fmt.Sprintf("game %s\n%s", r.to.turn.game.id, text)
	for _, g := range s.order {
		p := g.due.plan
		if g == r.to.turn.game || p == nil || p.to.MessageID != r.to.MessageID || p.style == staysSilent ||
			(p.style == fromElsewhere) != (r.style == fromElsewhere) || s.random.IntN(4) == 0 {
			continue
		}
		g.due.plan, r.with = nil, append(r.with, &p.reply)
		text += fmt.Sprintf("\n\ngame %s\n%s", g.id, s.textOf(&p.reply))
		s.tally["replies about several games"]++
	}
	return text
}

func lessMail(styles ...style) focus { return focus{onlyStyles: styles, withLessMail: true} }

var sabotageOfDailyMail = []sabotage{
	{"a daily mail's bounce is ignored", "lost on time", lessMail(staysSilent).with(oursBounced),
		ignoringReports(func(_ *tourney.Bounce, about *ourMail) bool { return about.is(tourney.TopicDaily) })},
	{"a reply's second game is passed over", notPlayed, lessMail(plainly), saboteur{
		mail: func(_ *simulation, m *tourney.Mail, _ bool) bool {
			m.Body = []byte(strings.Replace(string(m.Body), `\n\ngame `, `\n\n> game `, 1))
			return true
		},
	}},
	{"receipts go though they are off", "is not wanted", lessMail(plainly), saboteur{
		beforeTick: func(s *simulation) { s.do(tourney.EditPlayer{Player: "ann", NoReceipts: new(false)}) },
	}},
}
