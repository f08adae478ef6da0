package console

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"chesspost/internal/web/internal/page"
	"chesspost/tourney"
)

const ballotsPath = page.Console + "/ballots"

func ballotPath(id tourney.BallotID) string { return ballotsPath + "/" + string(id) }

func ballotSubject(b tourney.BallotCount) subject {
	return subject{link: link{b.Question, ballotPath(b.ID)}, base: ballotPath(b.ID), tab: membersPath, ballot: b}
}

func listBallots(v *page.Visit) error {
	ballots, err := v.Office.Ballots()
	if err != nil {
		return err
	}
	return render(v, membersPath, "ballots.html", search(v, ballots, func(b tourney.BallotCount) string {
		return string(b.ID) + " " + b.Question
	}))
}

type ballotPage struct {
	tourney.BallotCount
	Offers []offer
}

func showBallot(v *page.Visit) error {
	s, err := subjectOf(v)
	if err != nil {
		return err
	}
	return render(v, membersPath, "ballot.html", ballotPage{s.ballot, s.offers(ballotChores)})
}

var newBallot = chore{
	name: "new-ballot", title: "Send a ballot", leadsTo: ballotsPath,
	about: "Members rank the choices by reply, or on paper, and may propose others.",
	ask: func(f *form) tourney.Request {
		return tourney.CreateBallot{
			Question: f.text(field{Name: "question", Label: "Question", Required: true}, ""),
			ID: tourney.BallotID(f.text(field{
				Name: "id", Label: "Short name", Hint: "Such as next-variant, with no spaces.", Required: true,
			}, "")),
			Choices: f.list(field{Name: "choices", Label: "Choices", Hint: "One on each line.", Required: true}, nil),
			Notes:   f.lines(field{Name: "notes", Label: "Notes", Hint: "They are shown below the question."}, ""),
			Closes:  f.moment(field{Name: "closes", Label: "Closes", Required: true}, time.Time{}),
			Event: choose[tourney.EventID](f, field{Name: "event", Label: "Who votes"}, "",
				append([]choice{{"", "All members"}}, f.eventsWhere("The players of ", func(e tourney.Event) bool {
					return !e.Friendly
				})...)...),
		}
	},
}

func ballotIsOpen(s subject) bool { return !s.ballot.Closed }

var ballotChores = []chore{
	{name: "vote", title: "Enter a vote", about: "The member is told what you have entered.", ask: enterVote},
	{
		name: "invite", title: "Invite supporters", ask: inviteSupporters,
		about: "Make the event first. Answering yes enters them. Those on paper are asked to write to you.",
	},
	{
		name: "remind", title: "Remind those who have not voted", suits: ballotIsOpen, plain: true,
		ask: func(f *form) tourney.Request { return tourney.RemindVoters{Ballot: f.ballot.ID} },
	},
	{
		name: "close", title: "Close it, or move the close", suits: ballotIsOpen, about: "The members are not told.",
		ask: func(f *form) tourney.Request {
			at := f.moment(field{Name: "at", Label: "Closes", Hint: "Empty closes it now."}, time.Time{})
			return tourney.CloseBallot{Ballot: f.ballot.ID, At: at}
		},
	},
}

func enterVote(f *form) tourney.Request {
	var numbered []string
	for i, name := range f.ballot.Choices {
		numbered = append(numbered, strconv.Itoa(i+1)+". "+name)
	}
	return tourney.EnterVote{
		Ballot: f.ballot.ID,
		Player: f.chooseMember(field{Name: "player", Label: "Member", Required: true}, f.ballot.Event),
		Vote: f.lines(field{
			Name: "vote", Label: "Their choices, the favourite first", Required: true,
			Hint: "By name or number: " + strings.Join(numbered, ", ") + `. Put "propose" before any other.`,
		}, ""),
		Received: f.date(field{
			Name: "received", Label: "Came on", Hint: onlyIf(!f.ballot.Closed, "Empty is today."),
			Required: f.ballot.Closed,
		}, ""),
	}
}

func inviteSupporters(f *form) tourney.Request {
	var names []choice
	for _, tally := range slices.Concat(f.ballot.Ranked(), f.ballot.Proposals) {
		names = append(names, choice{tally.Name, tally.Name})
	}
	events := f.eventsWhere("", func(e tourney.Event) bool { return e.Phase == tourney.Entering })
	r := tourney.InviteSupporters{
		Ballot: f.ballot.ID,
		Choice: choose(f, field{Name: "choice", Label: "Supporters of", Required: true}, names[0].Value, names...),
		Top:    f.number(field{Name: "top", Label: "Who have it among their first"}, 2),
	}
	if events == nil {
		f.Faults = append(f.Faults, "No event is taking entries.")
		return r
	}
	r.Event = pick[tourney.EventID](f, field{Name: "event", Label: "Event"}, events...)
	return r
}

// eventsWhere offers some events, each with some words before its name.
func (f *form) eventsWhere(before string, wanted func(tourney.Event) bool) (choices []choice) {
	events, err := eventsByInterest(f.visit)
	f.needs(err)
	for _, e := range events {
		if wanted(e) {
			choices = append(choices, option(e.Settings.ID, before+e.Settings.Name))
		}
	}
	return choices
}
