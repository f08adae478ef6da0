package tourney

import (
	"slices"

	"chesspost/internal/msg"
	"chesspost/rules"
	"chesspost/tourney/internal/format"
)

// roundMail is the one notice that each player of a group gets about all that a result has led to.
type roundMail map[PlayerID]notice

func (t *eventTx) sendRoundMail(gr group, mail roundMail) {
	for _, p := range gr.Players {
		if n, has := mail[p]; has && !t.findEntry(gr.event.id(), p).Withdrawn {
			n.Topic, n.Stage, n.Group = TopicRound, gr.stage, gr.index
			t.queue(n.inEvent(gr.event).to(p))
		}
	}
}

// roundCalled names a round within a sentence.
func (gr group) roundCalled(round int) msg.Message {
	left := 0 // the players in the round, if it leads to a final
	if plan := gr.plan(); plan.Format == Knockout && plan.Advance <= 1 {
		left = format.Seats(len(gr.Players)) >> (round - 1)
	}
	return msg.New("round.called", "Round", round, "Final", left == 2, "Semi", left == 4, "Quarter", left == 8)
}

// roundNews says, for each player whom they concern, what some new games mean.
func (t *eventTx) roundNews(gr group, games []*game) map[PlayerID][]msg.Message {
	own, news, round := map[PlayerID][]*game{}, map[PlayerID][]msg.Message{}, games[0].Round
	for _, g := range games {
		for _, p := range g.Players {
			own[p] = append(own[p], g)
		}
	}
	for p, games := range own {
		first := games[0]
		side, _ := first.sideOf(p)
		news[p] = says("round.yours", "Round", gr.roundCalled(first.Round), "Opponent", t.name(first, side.Other()),
			"Count", len(games), "Games", numbersOf(games), "White", side == rules.White)
		if ends := gr.roundEnds(round); !ends.IsZero() {
			news[p] = append(news[p], msg.New("round.date", "When", ends))
		}
	}
	for _, bye := range gr.Byes {
		if bye.Round == round {
			news[gr.Players[bye.Player]] = says("round.bye", "Round", round, "Count", gr.cycles())
		}
	}
	return news
}

// announceRound adds to the mail of those who have new games, or a bye.
func (t *eventTx) announceRound(gr group, pairs []format.Pairing, games []*game, mail roundMail) {
	replay := false
	for _, pair := range pairs {
		if pair.Cycle >= gr.cycles() {
			replay = true
			mail[gr.Players[pair.White]], mail[gr.Players[pair.Black]] = note("round.replay"), note("round.replay")
		}
	}
	for p, text := range t.roundNews(gr, games) {
		n, has := mail[p]
		if !has {
			n.Title = msg.New("round.title", "Round", gr.roundCalled(games[len(games)-1].Round))
		}
		mail[p] = n.adding(text...)
	}
	t.say("round.begins", "Round", games[0].Round, "Stage", gr.plan().Name, "Count", len(games),
		"First", games[0].ID, "Last", games[len(games)-1].ID, "Replay", replay)
}

// verdicts tells the players of each match of a knockout who goes on, whenever that is new.
func (t *eventTx) verdicts(gr *group, results format.Group) roundMail {
	mail := roundMail{}
	knockout, is := gr.format().(format.Knockout)
	if !is {
		return mail
	}
	var through []format.InRound
	bracket := knockout.Bracket(results)
	for i, matches := range bracket {
		for _, m := range matches {
			if m.Winner < 0 || slices.Min(m.Players[:]) < 0 {
				continue
			}
			verdict, last := format.InRound{Player: m.Winner, Round: i + 1}, i == len(bracket)-1
			through = append(through, verdict)
			// The stage's own standings say who has won its last round.
			if !slices.Contains(gr.Through, verdict) && (!last || m.State == format.Chosen) {
				t.tellVerdict(*gr, m, verdict.Round, last, mail)
			}
		}
	}
	if !slices.Equal(through, gr.Through) {
		gr.Through = through
		groupTable.Put(t.tx, gr.key(), *gr)
	}
	return mail
}

func (t *eventTx) tellVerdict(gr group, m format.Match, round int, last bool, mail roundMail) {
	beaten := m.Players[1-slices.Index(m.Players[:], m.Winner)]
	winner, loser := t.seat(gr.event.id(), gr.Players[m.Winner]), t.seat(gr.event.id(), gr.Players[beaten])
	verdict := msg.New("bracket.verdict", "Winner", winner.Name, "Loser", loser.Name, "Round", gr.roundCalled(round),
		"Event", gr.event.Settings.Name, "Chosen", m.State == format.Chosen, "Walkover", m.State == format.Walkover)
	t.changes = append(t.changes, verdict)
	if slices.Contains(gr.Through, format.InRound{Player: beaten, Round: round}) && m.State == format.Walkover {
		t.alert(nil, noteOf(verdict).inEvent(gr.event)) // a withdrawal by mail has brought a beaten player back
	}
	mail[winner.Person] = notice{
		Title: msg.New("bracket.through", "Next", gr.roundCalled(round+1), "Last", last),
	}.adding(verdict)
	mail[loser.Person] = notice{Title: msg.New("bracket.out", "Stage", gr.plan().Name)}.adding(verdict)
}
