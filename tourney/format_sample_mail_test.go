package tourney

import (
	"time"

	"chesspost/rules"
)

// casualEvent holds turns that come with words, and takes conditional lines.
func casualEvent(name string) Settings {
	s := sampleEvent(name)
	s.UndoWithin, s.Conditionals = 30*time.Minute, true
	return s
}

// playByMail leaves a game in each state that a player's own mail can bring about.
func (a *sampleOffice) playByMail(mails *sampleMails) {
	id := a.match(sampleEvent("prompt"))
	a.answer(id, Message{Turn: "e4", Chat: "Good luck", Commands: []Command{OfferDraw}})
	mails.Prompt, mails.Turn = new(a.mailIn(id, TopicPrompt)), "e5"

	id = a.match(sampleEvent("resignation"))
	a.answer(id, saying(Resign))
	mails.Confirm = new(a.mailIn(id, TopicConfirm))

	id = a.match(casualEvent("held"))
	a.answer(id, Message{Turn: "e4", Worded: true, Chat: "A draw?", Hint: OfferDraw, Lines: [][]string{{"e5", "Nf3"}}})
	mails.Held = new(a.mailIn(id, TopicHeld))

	id = a.match(casualEvent("lines"))
	a.answer(id, Message{Turn: "e4", Lines: [][]string{{"e5", "Nf3"}}})
	a.answer(id, Message{Try: "c5", Turn: "Qh4"})
	a.mailIn(id, TopicRefusal)
	a.answer(id, saying(AskBoard, AskGames, AskPGN, AskHelp, AskStandings))

	id = a.match(sampleEvent("guess"))
	a.answer(id, Message{Question: "Which is it?", Proposal: "e4", Rival: "d4", Words: "Perhaps e4, or else d4"})

	id = a.match(sampleEvent("undo"))
	a.do(EnterTurn{Game: id, Turn: "a3"}, Ruling{Game: id, Action: TakeBack})
	a.answer(id, Message{Turn: "e4"})
	a.reply(a.mailIn(id, TopicReceipt), saying(Undo))
	a.do(Ruling{Game: a.match(sampleEvent("paused")), Action: Pause})

	// With no deputy, a letter about the director's own game is read by an opponent.
	opponent := a.newcomers(1)[0]
	own := sampleEvent("own game")
	own.Cycles = 2
	a.start(own, opponent, Entrant{Name: "Dee Sample", Email: sampleDirector})
	a.reply(a.mailTo(opponent.Email, TopicPrompt), Message{Commands: []Command{AskDirector}, Words: "May I ask?"})
}

// unverified is a reply that a player must confirm.
func unverified(n Notice) Mail {
	m := replyTo(n)
	m.FailedDMARC = true
	return m
}

// doubtWishes leaves each kind of wish waiting for a "yes".
func (a *sampleOffice) doubtWishes() {
	for name, wishes := range map[string][2]Message{
		"doubted undo":  {saying(Undo), saying(Claim, OfferDraw)},
		"doubted lines": {{Lines: [][]string{{"e5", "Nf3"}}}, {Commands: []Command{Say}, Chat: "Hello"}},
	} {
		id := a.match(casualEvent(name))
		a.answer(id, Message{Turn: "e4"})
		a.receive(unverified(a.mailIn(id, TopicReceipt)), wishes[rules.White])
		a.receive(unverified(a.mailIn(id, TopicPrompt)), wishes[rules.Black])
	}
}

// askToConfirm returns a request to confirm each command that needs it.
func (a *sampleOffice) askToConfirm(members []Entrant) (requests []Notice) {
	ask := func(m Mail, said Message) {
		a.receive(m, said)
		requests = append(requests, a.mailTo(m.From, TopicConfirm))
	}
	open := sampleEvent("open")
	open.EntriesClose = a.now.AddDate(0, 1, 0)
	a.do(CreateEvent{Settings: open}, CommitDraw{"open", "A later lottery"})
	stranger := Mail{From: "stranger@example.net", FromName: "New Sample"}
	ask(stranger, Message{Commands: []Command{Enter}, WrittenIn: "it"})

	leaver := a.mailIn(a.match(sampleEvent("leaving")), TopicPrompt).To.Email
	ask(Mail{From: leaver}, Message{Commands: []Command{AskLeave}, From: "2027-06-01", To: "2027-06-05"})
	ask(Mail{From: leaver}, saying(AskWithdraw))
	returner := a.mailIn(a.match(sampleEvent("returning")), TopicPrompt).To
	a.do(GrantLeave{Player: returner.Person, From: "2027-06-01", To: "2027-06-05"})
	ask(Mail{From: returner.Email}, saying(AskEndOfLeave))

	ann, bea := members[0].Email, members[1].Email
	ask(unverified(a.mailTo(bea, TopicBallot)), typing("Extinction"))

	challenge := func(words string) Message {
		return Message{Commands: []Command{Challenge}, Challenges: []string{words}}
	}
	a.reply(a.mailTo(ann, TopicNote), challenge("Bea Sample chess"))
	a.reply(a.mailTo(bea, TopicConfirm), saying(Yes))
	rivals := a.newcomers(2)
	rivals[0].Name, rivals[1].Name = "Cy Sample", "Di Sample"
	a.do(AddMembers{rivals})
	a.reply(a.mailTo(ann, TopicNote), challenge("Cy Sample losing"))
	requests = append(requests, a.mailTo(rivals[0].Email, TopicConfirm))
	ask(Mail{From: bea}, challenge("Di Sample extinction"))

	played := a.match(sampleEvent("taken back"))
	a.do(EnterTurn{Game: played, Turn: "e4"}, EnterTurn{Game: played, Turn: "e5"})
	for _, r := range []Ruling{
		{Game: a.match(sampleEvent("extended")), Action: Extend, Extra: day, Reason: "A sample"},
		{Game: played, Action: TakeBack, Turns: 2, PairAgain: true},
		{Game: sure(a.Games(a.now, "archive"))[0].ID, Action: SetResult, Result: rules.WhiteWins, Quiet: true},
	} {
		ask(Mail{From: sampleDirector}, Message{Ruling: &r})
	}
	return requests
}
