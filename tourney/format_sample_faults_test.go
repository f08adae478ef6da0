package tourney

import (
	"fmt"
	"path/filepath"
	"time"
)

// runRestore stops while a restored backup is catching up with its mail.
func (a *sampleOffice) runRestore() sampleMails {
	var games [4]GameID
	for i := range games {
		games[i] = a.match(casualEvent(fmt.Sprint("match ", i)))
		a.answer(games[i], Message{Turn: "e4"})
	}
	ahead, forked, uncertain, searched := games[0], games[1], games[2], games[3]
	a.post("")
	a.sweep(time.Minute)
	backup := filepath.Join(a.TempDir(), "backup.db")
	sure(0, a.Backup(backup))
	a.do(EnterTurn{Game: ahead, Turn: "e5"})
	lost := replyTo(a.mailIn(ahead, TopicPrompt))
	sure(0, a.Close())
	sure(Restore(backup, a.path))
	a.Office = a.setup.open(a.T, a.path, a.now).Office

	a.now = a.now.Add(time.Minute)
	lost.Text = "Game 1\nNf3\nGame 99\nd4"
	a.deliver(lost, sampleBody{Message{Chat: "Hello"}, []Message{{Game: ahead, Turn: "Nf3"}, {Game: 99, Turn: "d4"}}})
	lost.FromName, lost.Problem = "A Sample", "it has no text"
	lost.Old, lost.FailedDMARC, lost.SeveralSenders = true, true, true
	a.receive(lost, Message{})

	prompt := a.mailIn(forked, TopicPrompt)
	a.reply(prompt, Message{Turn: "e5"})
	a.reply(prompt, Message{Turn: "c5"})

	a.answer(uncertain, Message{Turn: "e5", Worded: true, Chat: "I think"})
	a.now = a.now.Add(time.Hour)
	a.answer(uncertain, Message{Words: "Wait"})

	sure(0, a.SetAside(a.now, []Unread{{Folder: "Archive", Why: "it cannot be opened"}}))
	sure(a.Sweep(a.now, a.poll(), []GameID{searched}))
	return sampleMails{}
}

// runFaultsAndHandOver has the mailbox fail in every way, until the director hands the club over.
func (a *sampleOffice) runFaultsAndHandOver() sampleMails {
	const stranger = "stranger@example.net"
	a.sweep(time.Hour)
	a.sweep(-time.Minute) // the system clock jumps back

	for i := range suspiciousExpiries {
		a.match(timedEvent(fmt.Sprint("silence ", i), 2, ExpiryForfeits))
	}
	a.pass(3, stranger)

	a.mailIn(a.match(timedEvent("unread", 2, ExpiryForfeits)), TopicPrompt)
	unread := []Unread{
		{Folder: "INBOX", UIDValidity: 7, UID: 9, Arrived: a.now, Undated: true, Why: "the server withholds it"},
		{Folder: "Calendar", Why: "it holds no mail", PassedOver: true},
		{Folder: "Archive", Why: "it cannot be opened"},
	}
	sure(0, a.SetAside(a.now, unread))
	for range 2 { // for longer than a poll may take
		a.now = a.now.Add(a.poll().Tolerance * 3 / 5)
		a.pass(1, stranger)
	}

	// Other mail overtakes two probes, the second of which could not be sent at first.
	a.sweep(day)
	for range 2 {
		a.post("")
		a.now = a.now.Add(2 * time.Hour)
		a.receive(Mail{From: stranger}, Message{})
		sure(0, a.Report(a.now, Sending, "the server does not answer"))
	}
	a.receive(Mail{From: stranger, Arrived: a.now.Add(time.Minute)}, Message{}) // the server's clock is ahead
	sure(0, a.Report(a.now, Checking, "a sample fault"))
	sure(0, a.SetAside(a.now, unread[:2]))
	sure(0, a.HandOver(a.now, filepath.Join(a.TempDir(), "club.db")))
	return sampleMails{}
}

// runRivalCopies undoes a handover, and then finds that the successor has taken it up first.
func (a *sampleOffice) runRivalCopies() sampleMails {
	a.match(sampleEvent("match"))
	file, elsewhere := filepath.Join(a.TempDir(), "club.db"), filepath.Join(a.TempDir(), "chesspost.db")
	sure(0, a.HandOver(a.now, file))
	sure(TakeOver(a.now, file, elsewhere, a.setup.options(), SameMailbox))
	successor := a.setup.open(a.T, elsewhere, a.now)
	successor.sweep(time.Minute)
	first := successor.latest(TopicProbe, func(Notice) bool { return true })

	sure(0, a.UndoHandOver(a.now))
	a.sweep(2 * time.Minute)
	a.receive(Mail{From: first.To.Email, MessageID: first.Thread.MessageID}, Message{})
	return sampleMails{}
}
