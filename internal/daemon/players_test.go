package daemon

import (
	"regexp"
	"strconv"

	"chesspost/internal/mailclient"
	"chesspost/tourney"
)

// script is what the players of a simulated game mean to play. When its line runs out, the player to move resigns.
type script struct {
	id   tourney.GameID
	line []string
	// moves is the line as the game should record it.
	moves [][]string
	// addresses are the first mover's and the second's.
	addresses [2]string
	turns     []*turn
	// played is the number of turns that were on record when last looked at.
	played int
	// gap is set if the mailbox alone may not be enough to replay the game.
	gap bool
}

func (s *simulation) script(view tourney.Game) {
	g := &script{id: view.ID, addresses: [2]string{
		string(view.Seat(view.ToMove).ID) + "@example.net", string(view.Seat(view.ToMove.Other()).ID) + "@example.net",
	}}
	position, err := view.Position(0)
	s.must(err)
	for length := 2 + s.random.IntN(4); len(g.line) < length && !position.Outcome().Over(); {
		played := position.RandomTurn(s.random)
		g.line, g.moves, position = append(g.line, played.String()), append(g.moves, played.SAN()), played.After
	}
	for number := range len(g.line) + 1 {
		g.turns = append(g.turns, &turn{game: g, number: number})
	}
	s.scripts[g.id], s.order = g, append(s.order, g)
}

func (t *turn) mover() string { return t.game.addresses[t.number%2] }

var tokenForm = regexp.MustCompile(`\.(\d+)\.(\d+)\.\d+\.[a-z2-7]{5}\.[a-z2-7]{16}@`)

// turnOf returns the turn that was due when a mail about a game was queued, or nil.
func (s *simulation) turnOf(messageID string) *turn {
	parts := tokenForm.FindStringSubmatch(messageID)
	if parts == nil {
		return nil
	}
	id, _ := tourney.ParseGameID(parts[1])
	number, _ := strconv.Atoi(parts[2])
	return s.scripts[id].turns[number]
}

// plan is a reply that a player will send when their clock has counted so many ticks.
type plan struct {
	when  int
	mail  mailclient.Mail
	style style
}

type style int

const (
	plainly style = iota
	illegally
	fromElsewhere // and so needs confirming
	confirming
)

// read is a player opening one of our mails.
func (s *simulation) read(m mailclient.Mail) {
	t := s.turnOf(m.MessageID)
	if t == nil {
		return
	}
	if m.To != t.mover() {
		if m.Says("To claim the win") && s.random.IntN(4) > 0 {
			s.tally["claim"]++
			s.later(1+s.random.IntN(4), func() { s.receive(inboxFolder, m.Reply("claim")) })
		}
		return
	}
	soon, lastMoment := t.charged+1+s.random.IntN(2), s.budget(t)
	switch kind := tourney.Kind(m.Kind); {
	case (kind == tourney.KindPrompt || kind == tourney.KindReminder) && !t.seen:
		t.seen = true
		when := pick(s,
			soon, soon, soon, soon, soon+allowance/2, soon+allowance/2,
			lastMoment, lastMoment, lastMoment, lastMoment,
			lastMoment+2, lastMoment+grace+2, 2*lastTick)
		t.plan = &plan{when, m, pick(s, plainly, plainly, plainly, plainly, illegally, fromElsewhere)}
	case kind == tourney.KindRefusal && t.erred:
		t.erred, t.plan = false, &plan{pick(s, soon, lastMoment), m, plainly}
	case kind == tourney.KindConfirm && t.asked:
		t.asked, t.plan = false, &plan{pick(s, soon, lastMoment), m, confirming}
	}
}

func (s *simulation) movePlayers() {
	for _, g := range s.order {
		if t := g.turns[g.played]; t.plan != nil && t.charged >= t.plan.when {
			p := *t.plan
			t.plan = nil
			s.write(t, p)
		}
	}
}

func (s *simulation) write(t *turn, p plan) {
	text, resigning := "resign", t.number == len(t.game.line)
	switch {
	case p.style == confirming:
		text = "yes"
	case resigning:
		t.asked = true
	case p.style == illegally:
		text, t.erred = "Ka1-h8", true
	default:
		text = t.game.line[t.number]
	}
	draft := p.mail.Reply(text)
	if p.style == fromElsewhere {
		draft.From, t.asked, t.game.gap = "work."+draft.From, true, true
	}
	raw := draft.Bytes()
	arrive := func() {
		folder := inboxFolder
		if s.happens("mail misfiled", 0.2) {
			folder = pick(s, junkFolder, archiveFolder)
		}
		if m := s.arrive(folder, draft.From, draft.Subject, raw); m != nil && !resigning {
			s.noteArrival(t, p.style, m)
		}
	}
	if s.happens("mail doubled", 0.15) {
		s.later(1+s.random.IntN(allowance), arrive)
	}
	switch {
	case s.happens("their mail lost", 0.02):
	case s.happens("mail delayed", 0.08):
		s.later(1+s.random.IntN(allowance/2), arrive)
	default:
		arrive()
	}
}
