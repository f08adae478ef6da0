package tourney

import (
	"fmt"
	"time"

	"chesspost/rules"
)

// timedEvent allows some days for a turn, with a reminder on the last.
func timedEvent(name string, days time.Duration, policy ExpiryPolicy) Settings {
	s := sampleEvent(name)
	s.ReplyWithin, s.RemindBefore, s.OnExpiry = days*day, []time.Duration{day}, policy
	return s
}

func bankEvent(name string, start time.Duration) Settings {
	s := timedEvent(name, 30, ExpiryForfeits)
	s.TimeBank = TimeBank{Start: start, Turns: 10, Then: day, Every: 2}
	return s
}

// pass lets some days go by. On each, a mail from an address shows that the mailbox receives.
func (a *sampleOffice) pass(days int, writer string) {
	for range days {
		a.post("")
		a.now = a.now.Add(day)
		a.receive(Mail{From: writer, Subject: "A sample"}, saying(Subscribe))
		a.sweep(0)
	}
}

func (a *sampleOffice) bounce(n Notice, b Bounce) {
	b.References, b.Reason = []string{n.Thread.MessageID}, "5.1.1 no such user"
	a.receive(Mail{Robot: "a bounce", Bounce: &b}, Message{})
}

// runClocks is sixteen days in which hardly anyone moves, so that time runs out in every way.
func (a *sampleOffice) runClocks() sampleMails {
	member := a.newcomers(1)[0]
	a.do(AddMembers{[]Entrant{member}})
	a.setDates()

	a.match(bankEvent("forfeit", 4*day))
	league := a.start(bankEvent("overruled", 4*day), a.newcomers(3)...)
	a.do(Ruling{Game: league[1].ID, Action: Extend, Extra: 30 * day},
		Ruling{Game: league[2].ID, Action: Extend, Extra: 30 * day})
	reserve := timedEvent("reserve", 2, ExpiryForfeits)
	reserve.Reserve = 30 * day
	onReserve, onBank := a.match(reserve), a.match(bankEvent("bank", 25*day))
	claimed := a.match(timedEvent("claim", 14, ExpiryByClaim))
	late, ruled := a.match(timedEvent("late", 14, ExpiryByDirector)), a.match(timedEvent("ruled", 14, ExpiryByDirector))
	a.bounce(a.mailIn(a.match(timedEvent("unreachable", 3, ExpiryForfeits)), TopicPrompt), Bounce{})
	a.start(timedEvent("paper", 1, ExpiryForfeits), onPaper, Entrant{Name: "Pam Sample", Postal: onPaper.Postal})
	for _, letter := range sure(a.Letters(a.now, false)) {
		a.do(MarkPrinted{[]NoticeID{letter.ID}})
	}

	a.post("")
	a.now = a.now.Add(time.Hour)
	sure(a.Sweep(a.now, Poll{Began: a.now, Interrupted: true}, nil))
	a.pass(3, member.Email)
	a.answer(onReserve, Message{Turn: "e4"})
	a.answer(onBank, Message{Turn: "e4"})
	a.pass(12, member.Email)
	returned := a.match(sampleEvent("returned"))
	a.bounce(a.mailIn(returned, TopicPrompt), Bounce{Unexplained: true})
	a.receive(Mail{From: "stranger@example.net", Subject: "A sample offer"}, Message{})
	a.pass(1, member.Email)

	a.answer(late, Message{Turn: "Qh8"})
	a.do(Ruling{Game: ruled, Action: SetResult, Result: rules.BlackWins},
		Withdraw{Event: "overruled", Player: league[0].White.ID, Rule: WithdrawalVoids},
		EnterCommand{claimed, sure(a.Game(a.now, claimed)).Black.ID, Claim})
	a.answer(returned, saying(AskBoard))
	a.bounce(a.mailIn(returned, TopicBoard), Bounce{Unexplained: true})
	a.loseMail()
	return sampleMails{}
}

// setDates makes events whose entries close, whose play ends and whose rounds are due, mostly within some days.
func (a *sampleOffice) setDates() {
	open, ending := sampleEvent("closing"), sampleEvent("ending")
	open.EntriesClose, ending.Ends, ending.StandingsEvery = a.now.Add(2*day), a.now.Add(3*day), 7*day
	a.do(CreateEvent{Settings: open})
	a.match(ending)
	for i, within := range []time.Duration{5 * day, 50 * day} {
		swiss := timedEvent(fmt.Sprint("swiss ", i), 60, ExpiryForfeits)
		swiss.Stages = []StagePlan{{Name: "Swiss", Format: Swiss, Rounds: 2, RoundWithin: within}}
		a.start(swiss, a.newcomers(3)...)
	}
}

// loseMail leaves games whose mail has been dropped, delayed or not understood, and a stricter policy to come.
func (a *sampleOffice) loseMail() {
	dropped := a.match(sampleEvent("dropped"))
	for _, unsent := range sure(a.Outbox()) {
		if unsent.Game == dropped {
			a.do(DropMail{[]NoticeID{unsent.ID}})
		}
	}
	a.deliver(replyTo(a.mailIn(a.match(sampleEvent("unhandled")), TopicPrompt)), "a body that cannot be read")

	stricter := timedEvent("stricter", 7, ExpiryByDirector)
	delayed := a.mailIn(a.match(stricter), TopicPrompt)
	stricter.OnExpiry = ExpiryForfeits
	a.do(AmendEvent{Settings: stricter})
	a.receive(Mail{Bounce: &Bounce{Recipient: delayed.To.Email, Delayed: true, Reason: "4.4.1"}}, Message{})
	a.receive(Mail{Bounce: &Bounce{Reason: "A mail was returned."}}, Message{})
	a.receive(Mail{From: "stranger@example.net", Subject: "Another offer"}, Message{})
}
