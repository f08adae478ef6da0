package tourney

import (
	"context"
	"time"

	"chesspost/rules"
)

// runClub is a day or two of a busy club. It sends only the mail that is answered, so mail of most topics waits.
func (a *sampleOffice) runClub() (mails sampleMails) {
	// Circulars go to every member, so they come while there are few.
	members := a.addMembers()
	mails.Ballot = a.holdBallot(members)
	mails.Problems = a.setProblems(members)
	mails.Bundle = a.sendDailyMail()

	a.playCup()
	a.playSwiss()
	a.playKnockout()
	a.playEveryVariant()
	a.annotateAndForget()
	a.importEvents()

	a.playByMail(&mails)
	a.doubtWishes()
	mails.Requests = a.askToConfirm(members)
	a.useTheWeb()
	a.failToSend()
	return mails
}

// addMembers returns four people who have email. The last two share it.
func (a *sampleOffice) addMembers() []Entrant {
	members := a.newcomers(4)
	members[0].Name, members[0].TimeZone = "Ann Sample", "Europe/Rome"
	members[0].OtherEmails = []string{"ann@example.net"}
	members[1].Name, members[1].Language, members[1].MailLanguage = "Bea Sample", "de", "it"
	members[3].Email, members[3].SharesAddress = members[2].Email, true
	quiet := a.newcomers(1)[0]
	a.do(AddMembers{append([]Entrant{quiet, onPaper}, members...)},
		OwnSettings{Player: quiet.ID, BoardInWords: true, NoReceipts: true, Unsubscribed: true},
		Announce{AllMembers: true, Subject: "Sample news", Text: "The club is open."})
	a.mailTo(members[0].Email, TopicNote)
	return members
}

var onPaper = Entrant{ID: "pat", Name: "Pat Sample", Postal: "1 Sample Street\nSampleton"}

func (a *sampleOffice) holdBallot(members []Entrant) *Notice {
	ballot := CreateBallot{
		ID: "next", Question: "What shall we play?", Choices: []string{"Losing", "Extinction"}, Event: "autumn",
		Notes: "Or propose another.", Closes: a.now.Add(30 * day),
	}
	a.do(CreateEvent{Settings: sampleEvent("autumn"), Entrants: append([]Entrant{onPaper}, members...)}, ballot,
		EnterVote{Ballot: "next", Player: onPaper.ID, Vote: "1. Extinction\n2. Marseillais"},
		EnterVote{Ballot: "next", Player: members[2].ID, Vote: "Losing\nI propose Alice"})
	return new(a.mailTo(members[0].Email, TopicBallot))
}

// setProblems closes and marks one issue, and leaves another open.
func (a *sampleOffice) setProblems(members []Entrant) *Notice {
	issue := SetProblems{ID: "winter", Name: "Winter problems", Notes: "Send the keys.", Closes: a.now.Add(30 * day)}
	issue.Problems = []Problem{
		{FEN: "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", Stipulation: "#2", Points: 2, Author: "Morphy", Solution: "1.Ra6"},
		{FEN: "7k/8/5K2/8/8/8/8/QR6 b - - 0 1", Stipulation: "h#3", Points: 3, Conditions: []string{"circe"}},
		{FEN: "7K/8/k1P5/7p/8/8/8/8 w - - 0 1", Stipulation: "Draw", Points: 5, ByEditor: true},
		{FEN: "6k1/5ppp/8/8/8/8/8/RR4K1 w - - 0 1", Stipulation: "#2", Points: 1},
	}
	sure(0, issue.Test(context.Background(), time.Minute))
	a.do(issue, EnterAnswers{Solving: "winter", Player: onPaper.ID, Answers: []string{"Ra6", "Kh7", "Kg7", "Qh8"}},
		EnterAnswers{Solving: "winter", Player: members[2].ID, Answers: []string{"Ra5", "", "", "Ra8"}},
		CloseSolving{"winter"})
	a.sweep(time.Minute)
	a.do(EnterAnswers{Solving: "winter", Player: members[3].ID, Answers: []string{"Ra6"}},
		MarkAnswers{Solving: "winter", Player: members[3].ID, CreditLate: true},
		MarkAnswers{Solving: "winter", Player: onPaper.ID, Points: map[int]float64{3: 2.5}})

	issue.ID, issue.Name, issue.Problems = "spring", "Spring problems", issue.Problems[:1]
	a.do(issue)
	return new(a.mailTo(members[0].Email, TopicSolving))
}

// sendDailyMail returns one player's bundle. Another's waits, and more has been gathered for the first.
func (a *sampleOffice) sendDailyMail() *Notice {
	daily, players := sampleEvent("daily"), a.newcomers(3)
	daily.Cycles = 2
	a.do(AddMembers{players}, EditPlayer{Player: players[0].ID, DailyMail: new(true)},
		EditPlayer{Player: players[1].ID, DailyMail: new(true)})
	games := a.start(daily, players...)
	a.sweep(day)
	bundle := a.mailTo(players[0].Email, TopicDaily)
	for _, g := range games {
		if g.Black.Person == players[0].ID && g.White.Person == players[2].ID {
			a.answer(g.ID, Message{Turn: "d4"})
		}
	}
	return &bundle
}

// annotateAndForget plays two rated games to their ends. One gets notes, and the other loses a player.
func (a *sampleOffice) annotateAndForget() {
	annotated, forgotten := a.match(sampleEvent("annotated")), a.match(sampleEvent("forgotten"))
	for _, turn := range []string{"f3", "e5", "g4", "Qh4"} {
		a.do(EnterTurn{Game: annotated, Turn: turn}, EnterTurn{Game: forgotten, Turn: turn})
	}
	a.do(AnnotateGame{Game: annotated, Annotator: "Ann Sample", PGN: "1. f3 e5 2. g4?? {Alas. [#]} (2. e4) Qh4# 0-1"},
		ForgetPlayer{sure(a.Game(a.now, forgotten)).Seat(rules.White).Person})
}

func (a *sampleOffice) useTheWeb() {
	id := a.match(sampleEvent("web"))
	player := a.mailIn(id, TopicPrompt).To
	for _, address := range []string{player.Email, sampleDirector} {
		_, _, err := a.SignIn(a.now, sure(a.SignInLink(a.now, address)), "")
		sure(0, err)
	}
	sure(a.SignInLink(a.now, sampleDirector))
	sure(0, a.MailSignInLink(a.now, player.Email))
	a.do(EnterTurn{Game: id, Turn: "e4"}, EnterTurn{Game: id, Turn: "e5"})
	seen := sure(a.OwnGame(a.now, player.Person, id, false)).Seen
	a.do(OwnAct{Player: player.Person, Game: id, Seen: seen, Turn: "d4"},
		OwnLeave{Player: player.Person, From: "2027-03-01", To: "2027-03-10"})
}

// failToSend has the server refuse three mails, each in its own way, under a daily cap.
func (a *sampleOffice) failToSend() {
	due := sure(a.Pending(a.now, 3, 500)).Notices
	sure(a.Delivered(a.now, []Delivery{
		{Notice: due[0], Fate: Rejected, Error: "550"}, {Notice: due[1], Fate: Deferred, Error: "451"},
		{Notice: due[2], Fate: Refused, Error: "452"},
	}))
}
