package tourney

import (
	"fmt"
	"math/rand/v2"
	"time"

	"chesspost/rules"
	"chesspost/tourney/internal/token"
)

func (a *sampleOffice) do(requests ...Request) {
	a.Helper()
	for _, r := range requests {
		if outcome := sure(a.Do(a.now, r)); outcome.Refused != "" {
			a.Fatalf("%T: %s", r, outcome.Refused)
		}
	}
}

// post sends the outbox, and returns the latest mail of one topic for each game.
func (a *sampleOffice) post(topic Topic) map[GameID]Notice {
	latest := map[GameID]Notice{}
	var deliveries []Delivery
	for _, n := range sure(a.Pending(a.now, 10000, 0)).Notices {
		deliveries = append(deliveries,
			Delivery{Notice: n, At: a.now, Subject: "Sample " + n.Thread.Tag, Text: "Sample text"})
		if n.Topic == topic && n.Game != nil {
			latest[n.Game.ID] = n
		}
	}
	sure(a.Delivered(a.now, deliveries))
	return latest
}

func (a *sampleOffice) sweep(later time.Duration) {
	a.now = a.now.Add(later)
	var searched []GameID
	for _, s := range sure(a.Sweep(a.now, a.poll(), nil)).Searches {
		searched = append(searched, s.Game)
	}
	sure(a.Sweep(a.now, a.poll(), searched))
}

func (a *sampleOffice) anyTurn(id GameID) string {
	g := sure(a.Game(a.now, id))
	return sure(g.Position(len(g.Turns))).RandomTurn(rand.New(rand.NewPCG(uint64(id), uint64(len(g.Turns))))).String()
}

// fillWithEveryRecord leaves a record in every table, and games in every state and variant.
func (a *sampleOffice) fillWithEveryRecord() formatSample {
	var players []Entrant
	for i := range 8 {
		players = append(players,
			Entrant{Name: fmt.Sprint("Sample ", i), Email: fmt.Sprintf("p%d@example.org", i), Rating: 1500 + i})
	}
	players[0].OtherEmails = []string{"other@example.org"}
	players[0].TimeZone, players[0].Language = "Europe/Berlin", "de"
	event := func(id, variant, start string) Settings {
		s := DefaultSettings()
		s.ID, s.Name, s.Variant, s.Start, s.Cycles = EventID(id), "Sample "+id, variant, start, 1
		return s
	}

	// Games 1 to 12 are played by mail.
	cup := event("cup", "progressive", "fischer")
	cup.Reserve, cup.Ends, cup.StandingsEvery, cup.Deputy, cup.Subscribers = day, a.now.AddDate(2, 0,
		0), 30*day, "deputy@example.org", []string{"editor@example.org"}
	cup.Stages = []StagePlan{{Name: "Groups", GroupSize: 4, Advance: 2, Cycles: 1, Ends: a.now.AddDate(1, 0, 0)},
		{Name: "Final"}}
	a.do(CreateEvent{Settings: cup, Entrants: players},
		CommitDraw{"cup", "A sample lottery"}, StartEvent{"cup", "1 2 3"},
		CommitDraw{"cup", "A later lottery"})
	a.sweep(0)
	prompts := a.post(TopicPrompt)
	a.do(Ruling{Game: 2, Action: Extend, Extra: 30 * day})
	a.do(Ruling{Game: 3, Action: Pause}, Ruling{Game: 4, Action: Void, Reason: "A sample"},
		Ruling{Game: 5, Action: SetResult, Result: rules.Draw})
	for id := GameID(6); id <= 12; id++ {
		a.do(Ruling{Game: id, Action: Extend, Extra: 30 * day})
	}
	a.sweep(5 * day)
	a.post("")
	a.sweep(4 * day) // game 1 has run out, and waits for a probe
	a.post("")
	a.now = a.now.Add(time.Minute)
	a.reply(prompts[6], Message{Turn: a.anyTurn(6), Chat: "Good luck", Commands: []Command{OfferDraw}})
	a.sweep(time.Minute)
	a.reply(prompts[7], Message{Turn: "Qh8"})
	a.reply(prompts[8], Message{Commands: []Command{Resign}})
	confirm := a.post(TopicConfirm)[8]
	a.do(EnterTurn{Game: 9, Turn: a.anyTurn(9)}, Ruling{Game: 9, Action: TakeBack})
	a.receive(Mail{From: "director@example.org"},
		Message{Game: 9, Ruling: &Ruling{Action: Extend, Extra: day, Reason: "A sample"}})
	a.receive(Mail{From: "p1@example.org"},
		Message{Commands: []Command{AskLeave, AskWithdraw}, From: "2027-06-01", To: "2027-06-05"})
	a.do(GrantLeave{Player: "sample-2", From: "2027-03-01", To: "2027-03-10"})
	early := prompts[10]
	early.Thread.MessageID = sure(query(a.Office, a.now, func(t *officeTx) string {
		g, id := *t.game(10), token.NewMailID(a.now)
		g.Revision++
		id.Prompt, id.Turn = true, new(t.turnToken(&g, g.toMove(), len(g.Turns)))
		return id.MessageID("example.org")
	}))
	a.reply(early, Message{Turn: a.anyTurn(10)})
	sure(a.Sweep(a.now.Add(time.Hour), Poll{Began: a.now.Add(time.Hour), Interrupted: true}, nil))
	a.now = a.now.Add(time.Hour)
	sure(0, a.Report(a.now, BackingUp, "A sample fault"))

	open := event("open", "extinction", "")
	open.EntriesClose = a.now.AddDate(0, 1, 0)
	a.do(CreateEvent{Settings: open})
	a.receive(Mail{From: "stranger@example.net", FromName: "New Sample"}, Message{Commands: []Command{Enter}})

	// Every variant, and every way of castling, has a game against a player on paper.
	pair := []Entrant{players[3], {Name: "Pat Sample", Postal: "1 Sample Street\nSampleton"}}
	var matches []Settings
	for _, v := range rules.Variants() {
		matches = append(matches, event(v.Key(), v.Key(), ""))
	}
	for i, start := range []string{"kings-and-rooks", "shuffle", "full", "4k3/8/8/8/8/8/PPPP4/R3K3 b Q - 0 9"} {
		matches = append(matches, event(fmt.Sprint("start-", i), "chess", start))
	}
	for _, match := range matches {
		a.do(CreateEvent{Settings: match, Entrants: pair}, StartEvent{Event: match.ID})
		id := sure(a.Games(a.now, match.ID))[0].ID
		for turn := 0; turn < 6 && sure(a.Game(a.now, id)).Status == Playing; turn++ {
			a.do(EnterTurn{Game: id, Turn: a.anyTurn(id)})
		}
	}
	a.do(MarkPrinted{[]NoticeID{sure(a.Letters(a.now, false))[0].ID}})
	a.post("")
	a.do(Withdraw{Event: "sting", Player: "sample-3"}, PauseEvent{Event: "losing"}, PromptAgain{11})
	a.do(CreateEvent{Settings: event("plate", "chess", ""), Entrants: players[:2]}, StartEvent{Event: "plate"},
		Substitute{Event: "plate", Out: "sample-0", In: Entrant{Name: "Late Sample", Email: "late@example.org"}})
	a.reply(prompts[12], Message{Try: a.anyTurn(12), Turn: "Qh8"})
	a.receive(Mail{Robot: "a bounce", Bounce: &Bounce{
		References: []string{prompts[2].Thread.MessageID}, Reason: "5.1.1 no such user",
	}},
		Message{})
	due := sure(a.Pending(a.now, 2, 0)).Notices
	sure(a.Delivered(a.now, []Delivery{{Notice: due[0], Fate: Rejected, Error: "550"},
		{Notice: due[1], Fate: Deferred, Error: "451"}}))
	return formatSample{At: a.now, Views: a.views(), Prompt: prompts[11], Confirm: confirm, Turn: a.anyTurn(11)}
}
