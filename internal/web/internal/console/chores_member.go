package console

import (
	"cmp"
	"slices"
	"strings"

	"chesspost/tourney"
)

func isRemembered(s subject) bool { return !s.member.Forgotten }

var memberChores = []chore{
	{
		name: "edit", title: "Change details", group: "Chores", suits: isRemembered, ask: editMember,
		about: "The change holds in every event. After a new email, each turn of theirs begins afresh.",
	},
	{
		name: "leave", title: "Grant leave", group: "Chores", suits: isRemembered,
		about: "Their clocks stop on these days, in all their events, and their opponents are told.",
		ask: func(f *form) tourney.Request {
			return tourney.GrantLeave{
				Player: f.member.ID,
				From:   f.date(field{Name: "from", Label: "First day", Required: true}, ""),
				To:     f.date(field{Name: "to", Label: "Last day", Required: true}, ""),
				Exceptional: f.tick(field{
					Name: "exceptional", Label: "It is exceptional",
					Hint: "Allows days that are past, or beyond the year's limit.",
				}, false),
			}
		},
	},
	{
		name: "cancel-leave", title: "Cancel leave", group: "Chores", plain: true,
		suits: func(s subject) bool { return len(s.member.Leave) > 0 },
		ask:   func(f *form) tourney.Request { return tourney.CancelLeave{Player: f.member.ID} },
	},
	{
		name: "sign-out", title: "Sign out everywhere", group: "Chores", plain: true, suits: isRemembered,
		about: "For a lost phone or a forwarded link. They can sign in again from their own mailbox.",
		ask:   func(f *form) tourney.Request { return tourney.SignOut{Player: f.member.ID} },
	},
	{
		name: "forget", title: "Forget for good", group: "Chores", plain: true, suits: isRemembered,
		leadsTo: membersPath,
		about: "This erases their name, addresses and words, keeps their results, and cannot be undone. " +
			"It does not reach the mailbox, earlier backups, or a copy of the site on another host.",
		ask: func(f *form) tourney.Request { return tourney.ForgetPlayer{Player: f.member.ID} },
	},
}

func editMember(f *form) tourney.Request {
	was := f.member
	now := f.tidy(f.details(was, ""))
	f.section("Their mail", true)
	tick := func(name, label string, first bool) *bool {
		return ifChanged(first, f.tick(field{Name: name, Label: label}, first))
	}
	r := tourney.EditPlayer{
		Player: was.ID, Name: ifChanged(was.Name, now.Name), Email: ifChanged(was.Email, now.Email),
		Postal: ifChanged(was.Postal, now.Postal), TimeZone: ifChanged(was.TimeZone, now.TimeZone),
		Language: ifChanged(was.Language, now.Language), MailLanguage: ifChanged(was.MailLanguage, now.MailLanguage),
		SharesAddress: now.SharesAddress,
		AddEmails:     without(now.OtherEmails, was.OtherEmails),
		RemoveEmails:  without(was.OtherEmails, now.OtherEmails),
		Unsubscribed:  tick("unsubscribed", "Only mail about their own games", was.Unsubscribed),
		NoReceipts:    tick("no_receipts", "No receipt for a plain turn", was.NoReceipts),
		DailyMail:     tick("daily_mail", "One mail a day", was.DailyMail),
	}
	if r.Name == nil && r.Email == nil && r.Postal == nil && r.TimeZone == nil &&
		cmp.Or(r.Language, r.MailLanguage) == nil && cmp.Or(r.Unsubscribed, r.NoReceipts, r.DailyMail) == nil &&
		len(r.AddEmails)+len(r.RemoveEmails) == 0 {
		f.fault("", "you have changed nothing")
	}
	return r
}

func ifChanged[T comparable](was, now T) *T {
	if now == was {
		return nil
	}
	return &now
}

// without returns the addresses that are not among some others, in whatever case those are written.
func without(addresses, others []string) []string {
	return slices.DeleteFunc(slices.Clone(addresses), func(address string) bool {
		return slices.ContainsFunc(others, func(other string) bool { return strings.EqualFold(address, other) })
	})
}
