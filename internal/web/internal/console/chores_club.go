package console

import (
	"cmp"
	"slices"
	"strconv"

	"chesspost/internal/english"
	"chesspost/tourney"
)

// clubChores are about no one event, game or member.
var clubChores = []chore{
	{
		name: "new-event", title: "Make an event", leadsTo: eventsPath, about: aboutNewEvent, uploads: true,
		ask: func(f *form) tourney.Request {
			return f.newEvent(*cmp.Or(f.visit.Config.EventDefaults, new(tourney.DefaultSettings())))
		},
	},
	{
		name: "add-member", title: "Add a member", leadsTo: membersPath, about: "Nothing is sent to them.",
		ask: func(f *form) tourney.Request {
			return tourney.AddMembers{Members: []tourney.Entrant{f.tidy(f.newcomer(""))}}
		},
	},
	{
		name: "add-members", title: "Add a list of members", leadsTo: membersPath, uploads: true,
		about: "Someone who is a member already takes the details that are given, and keeps the rest. Nothing is sent.",
		ask:   func(f *form) tourney.Request { return tourney.AddMembers{Members: f.people("rating", "group")} },
	},
	{
		name: "announce", title: "Write to all members", leadsTo: membersPath,
		ask: func(f *form) tourney.Request { return f.announcement(tourney.Announce{AllMembers: true}) },
	},
	newBallot,
	{
		name: "sign-out", title: "Sign a deputy out", leadsTo: membersPath,
		about: "On every device. They can sign in again from their own mailbox.",
		ask: func(f *form) tourney.Request {
			address := f.text(field{Name: "deputy", Label: "Their email", Required: true}, f.visit.Config.Deputy)
			return tourney.SignOut{Official: address}
		},
	},
	{
		name: "retry", title: "Try the mail again", leadsTo: outboxPath, plain: true,
		ask: func(f *form) tourney.Request { return tourney.RetryMail{Notices: numbers[tourney.NoticeID](f, "mail")} },
	},
	{
		name: "drop", title: "Drop mail", leadsTo: outboxPath, plain: true, about: "It will never be sent.",
		ask: func(f *form) tourney.Request { return tourney.DropMail{Notices: numbers[tourney.NoticeID](f, "mail")} },
	},
	{name: "printed", title: "Mark the letters as printed", leadsTo: postPath, plain: true, ask: markPrinted},
	{
		name: "settle", title: "Mark them all as dealt with", plain: true,
		ask: func(f *form) tourney.Request { return tourney.SettleLetters{Numbers: numbers[int](f, "letter")} },
	},
}

var letterChores = []chore{
	{
		name: "answer", title: "Answer", about: "It goes to their own address, from the club's mailbox.",
		ask: func(f *form) tourney.Request {
			answer := f.lines(field{Name: "answer", Label: "Your answer", Required: true}, "")
			return tourney.SettleLetters{Numbers: []int{f.letter.Number}, Answer: answer}
		},
	},
	{
		name: "settle", title: "Mark as dealt with", plain: true,
		ask: func(f *form) tourney.Request { return tourney.SettleLetters{Numbers: []int{f.letter.Number}} },
	},
}

// numbers reads those that a page has put in its button's form.
func numbers[T ~int | ~uint64](f *form, name string) (all []T) {
	for _, text := range f.ask(hiddenField, field{Name: name}) {
		number, err := strconv.ParseUint(text, 10, 63)
		if err != nil {
			f.fault("", "that button is out of order; go back, and load its page again")
		}
		all = append(all, T(number))
	}
	return all
}

func (f *form) announcement(r tourney.Announce) tourney.Announce {
	r.Subject = f.text(field{Name: "subject", Label: "Subject"}, "")
	r.Text = f.lines(field{Name: "text", Label: "Text", Required: true}, "")
	return r
}

// markPrinted leaves alone any letter that has been written since the page with the PDF was shown.
func markPrinted(f *form) tourney.Request {
	var r tourney.MarkPrinted
	letters, err := lettersUpTo(f.visit, slices.Max(append(numbers[tourney.NoticeID](f, "last"), 0)), false)
	f.needs(err)
	for _, letter := range letters {
		r.Notices = append(r.Notices, letter.ID)
	}
	if letters == nil {
		f.Faults = []string{"No letters wait to be printed."}
	} else {
		f.About = "The next PDF will leave out what has been written to " + english.And(readersOf(letters)) + "."
	}
	return r
}
