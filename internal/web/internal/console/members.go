package console

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"chesspost/internal/web/internal/page"
	"chesspost/internal/zones"
	"chesspost/tourney"
)

func listMembers(v *page.Visit) error {
	members, err := v.Office.Players()
	if err != nil {
		return err
	}
	members = slices.DeleteFunc(members, func(p tourney.Player) bool { return p.Forgotten })
	slices.SortStableFunc(members, func(a, b tourney.Player) int { return cmp.Compare(a.Name, b.Name) })
	return render(v, membersPath, "members.html", search(v, members, func(p tourney.Player) string {
		return strings.Join(append([]string{string(p.ID), p.Name, p.Email, p.Postal}, p.OtherEmails...), " ")
	}))
}

type memberPage struct {
	tourney.Player
	// Away are the spans of their leave, by their own calendar.
	Away  []string
	Menus []menu
	Games []tourney.Game
	// Entered are their latest events.
	Entered []tourney.Event
}

func showMember(v *page.Visit) error {
	s, err := subjectOf(v)
	if err != nil {
		return err
	}
	p := memberPage{Player: s.member, Menus: s.menus(memberChores)}
	day := func(at time.Time) string {
		return at.In(zones.Named(p.TimeZone, v.Config.TimeZone)).Format("2 Jan 2006")
	}
	for _, leave := range p.Leave {
		p.Away = append(p.Away, day(leave.From)+" to "+day(leave.To.Add(-time.Nanosecond)))
	}
	if p.Entered, err = eventsByInterest(v); err != nil {
		return err
	}
	p.Entered = slices.DeleteFunc(p.Entered, func(e tourney.Event) bool {
		return !slices.Contains(p.Events, e.Settings.ID)
	})
	p.Entered = p.Entered[:min(len(p.Entered), longestList)]
	if p.Games, err = deskOf(v).Games(v.Now, tourney.GameSearch{Player: p.ID, Most: longestList}); err != nil {
		return err
	}
	return render(v, membersPath, "member.html", p)
}
