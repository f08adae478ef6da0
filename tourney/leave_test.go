package tourney_test

import (
	"strings"
	"testing"
	"time"

	"chesspost/tourney"
)

// awkwardZones change their clocks at or near midnight or by odd amounts, or lie far from UTC.
var awkwardZones = strings.Fields(`America/Santiago America/Havana Africa/Cairo America/Asuncion America/Sao_Paulo
	Asia/Beirut Asia/Amman Asia/Tehran Asia/Gaza Atlantic/Azores America/Nuuk America/Scoresbysund Pacific/Easter
	Africa/Casablanca Australia/Lord_Howe Antarctica/Troll Pacific/Chatham Pacific/Kiritimati Pacific/Pago_Pago
	Asia/Kathmandu America/St_Johns Europe/London Europe/Dublin America/New_York UTC`)

func TestADayStartsAtItsFirstSecondInEveryZone(t *testing.T) {
	for _, name := range awkwardZones {
		zone := must(time.LoadLocation(name))
		for at := time.Date(2016, 1, 1, 0, 0, 0, 0, time.UTC); at.Year() <= 2040; at = at.Add(day) {
			date := tourney.DateOf(at)
			start := must(date.Start(zone))
			if tourney.DateOf(start) != date || tourney.DateOf(start.Add(-time.Second)) >= date {
				t.Fatalf("in %s, %s starts at %v", name, date, start)
			}
		}
	}
}

func TestLeaveCoversAndCountsItsDaysExactlyInEveryZone(t *testing.T) {
	c, entrants := newClub(t), samples(len(awkwardZones))
	for i, name := range awkwardZones {
		entrants[i].TimeZone = name
	}
	c.do(tourney.CreateEvent{Settings: cup(func(s *tourney.Settings) { s.Leave = 2 * day }), Entrants: entrants})
	for i, name := range awkwardZones {
		zone, player := must(time.LoadLocation(name)), entrants[i].ID
		for noon := time.Date(2027, 2, 1, 12, 0, 0, 0, time.UTC); noon.Month() < 12; noon = noon.Add(day) {
			_, before := noon.Add(-2 * day).In(zone).Zone()
			if _, after := noon.Add(3 * day).In(zone).Zone(); before == after {
				continue
			}
			leave := tourney.GrantLeave{Player: player, From: tourney.DateOf(noon), To: tourney.DateOf(noon.Add(day))}
			want := noon.Format("from 2 January 2006") + noon.Add(day).Format(" to 2 January 2006")
			if got := must(c.office.Preview(c.now, leave)); !strings.Contains(strings.Join(got.Changes, " "), want) {
				t.Errorf("in %s: %+v, want leave %s", name, got, want)
			}
			leave.To = tourney.DateOf(noon.Add(2 * day))
			c.refuses(leave, "make 3 days")
		}
		c.do(tourney.GrantLeave{Player: player, From: "2027-12-30", To: "2028-01-02"})
		c.refuses(tourney.GrantLeave{Player: player, From: "2028-12-31", To: "2028-12-31"}, "3 days of leave in 2028")
	}
}

func TestARefusedLeaveNamesTheFlagOnlyIfThatWouldGrantIt(t *testing.T) {
	c := newClub(t)
	c.start(cup(nil), samples(2))
	for _, tt := range []struct {
		from, to tourney.Date
		want     string
	}{
		{"2027-01-01", "2027-01-02", "--exceptional"},
		{"2027-02-01", "2027-06-01", "--exceptional"},
		{"9999-12-30", "9999-12-31", "check the year"},
		{"2207-01-01", "2207-01-02", "check the year"},
		{"0000-01-01", "0001-01-01", "check the year"},
		{"2027-02-01", "9999-12-31", "longer than ten years"},
		{"9999-12-31", "10000-01-01", "first and last days"},
		{"2027-02-29", "2027-03-01", "first and last days"},
	} {
		leave := tourney.GrantLeave{Player: "p01", From: tt.from, To: tt.to}
		c.refuses(leave, tt.want)
		hinted := strings.Contains(must(c.office.Preview(c.now, leave)).Refused, "--exceptional")
		leave.Exceptional = true
		if granted := must(c.office.Preview(c.now, leave)).Refused == ""; granted != hinted {
			t.Errorf("%+v: the flag is named: %t, and grants it: %t", tt, hinted, granted)
		}
	}
}
