package tourney_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"chesspost/tourney"
)

type entrant = tourney.Entrant

const (
	patsHome  = "1 Sample Street\nSampleton AB1 2CD"
	elsewhere = "9 Other Road"
)

var (
	pat  = entrant{ID: "pat", Name: "Pat Sample", Postal: patsHome, TimeZone: "Europe/Rome", Language: "de"}
	ian  = entrant{ID: "ian", Name: "Ian Sample", Email: "ian@example.org", Postal: "7 Sample Lane"}
	lost = entrant{ID: "lost", Name: "Lost Sample", Postal: "Unknown"}
)

func told(o tourney.Outcome) string { return strings.Join(slices.Concat(o.Changes, o.Warnings), " ") }

func TestAnEventsFileFindsMembersAndChangesNoneOfTheirDetails(t *testing.T) {
	for _, test := range []struct {
		listed  entrant
		person  tourney.PlayerID
		warning string
	}{
		{entrant{ID: "ian"}, "ian", ""},
		{entrant{ID: "pat", Name: pat.Name}, "pat", ""},
		{entrant{ID: "own", Name: "ian sample"}, "ian", ""},
		{entrant{Email: ian.Email}, "ian", ""},
		{entrant{Name: lost.Name, Postal: "none"}, "lost", ""},
		{entrant{Name: pat.Name, Postal: "1, sample street, Sampleton, AB12CD"}, "pat", ""},
		{entrant{Name: ian.Name, Postal: ian.Postal}, "ian", ""},
		{entrant{ID: "pat", Name: pat.Name, Postal: "unknown"}, "pat", ""},
		{entrant{Name: pat.Name, Postal: "unknown"}, "pat", "by the name alone"},
		{entrant{Name: pat.Name, Postal: "1 Sample Street"}, "pat", "keeps postal"},
		{entrant{Name: ian.Name, Email: ian.Email, Postal: elsewhere}, "ian", "player edit ian --postal"},
		{entrant{ID: "pat", Email: "old@example.org"}, "pat", "still plays on paper"},
		{entrant{ID: "pat", TimeZone: "Asia/Tokyo"}, "pat", "--time-zone"},
		{entrant{ID: "pat", Language: "en"}, "pat", "--language"},
		{entrant{Name: pat.Name, Postal: elsewhere}, "pat-sample", "is a new member"},
		{entrant{Name: ian.Name, Email: "other@example.org"}, "ian-sample", "is a new member"},
	} {
		c := newClub(t)
		c.do(adding(pat, ian, lost))
		before := must(c.office.Players())
		warnings := strings.Join(c.do(event("cup", test.listed)).Warnings, " ")
		got := must(c.office.Event("cup")).Entries[0]
		if got.Person != test.person || got.Name == "" ||
			!strings.Contains(warnings, test.warning) || test.warning == "" && warnings != "" {
			t.Errorf("%+v is %+v, with the warnings %q", test.listed, got, warnings)
		}
		for _, was := range before {
			now := c.person(was.ID)
			now.Events, now.OtherIDs = nil, nil
			if !reflect.DeepEqual(now, was) {
				t.Errorf("%+v made %+v of %+v", test.listed, now, was)
			}
		}
	}
}

func TestAListThatCouldMeanAnotherPersonIsRefused(t *testing.T) {
	c := newClub(t)
	c.do(adding(pat, ian, entrant{ID: "junior", Name: pat.Name, Postal: patsHome}))
	for want, list := range map[string][]entrant{
		`did you mean "Ian Sample"`: {{Name: "Ian Sampel"}},
		"no member has the id":      {{ID: "nobody"}},
		"is the id of Ian Sample":   {{ID: "ian", Name: "Ann Sample"}},
		"give the id":               {{Name: pat.Name}},
		"list each member once":     {{Name: ian.Name}, {ID: "ian"}},
	} {
		if _, err := c.office.Do(c.now, event("cup", list...)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", list, err, want)
		}
	}
}

func TestANamesakeAboveAMemberDoesNotTakeTheirPlace(t *testing.T) {
	c := newClub(t)
	c.do(adding(pat))
	c.do(adding(entrant{Name: pat.Name, Postal: elsewhere}, entrant{Name: pat.Name, Postal: patsHome}))
	c.expectPeople("pat", "pat-sample")
	if c.person("pat").Postal != patsHome {
		t.Errorf("Pat is %+v", c.person("pat"))
	}
}

func TestAKnownCoupleNeedNotSayAgainThatTheyShare(t *testing.T) {
	c := newClub(t)
	c.do(adding(john, sharing(mary)))
	c.do(event("cup", john, mary))
	c.refuses(event("open", john, mary, entrant{Name: "M. Sample", Email: home}), "not one of those names")
	c.expectPeople("john", "mary")
}

func TestAListOfMembersMovesSomeoneOnPaperAndSaysSo(t *testing.T) {
	c := newClub(t)
	c.do(event("cup", pat, ian))
	c.do(tourney.StartEvent{Event: "cup"})
	if c.game(1).White.ID != "pat" {
		c.enter(1, "e4")
	}
	if got := told(c.do(adding(entrant{Name: pat.Name, Postal: elsewhere}))); !strings.Contains(got, "in place of") {
		t.Errorf("the director is told %q", got)
	}
	c.post()
	c.do(adding(entrant{Name: pat.Name, Email: "pat@example.org"}))
	c.expectPeople("ian", "pat")
	prompted := func(n tourney.Notice) bool { return n.Topic == tourney.TopicPrompt && n.To.Email == "pat@example.org" }
	if !slices.ContainsFunc(c.post(), prompted) || c.person("pat").Postal != elsewhere {
		t.Errorf("Pat is %+v, or has no prompt by mail", c.person("pat"))
	}
}

func TestAnEntryByMailCannotClaimAMemberByName(t *testing.T) {
	c := newMailClub(t, 2)
	c.do(adding(lost))
	open := event("open")
	open.Settings.EntriesClose = c.now.Add(day)
	c.do(open)
	said := naming("open", tourney.Enter)
	said.Name = lost.Name
	c.send(c.fresh("stranger"), said, "stranger confirm")
	c.send(c.reply("stranger"), sayYes, "stranger note")
	if got := c.person("lost"); got.Email != "" || len(got.Events) > 0 {
		t.Errorf("the member is now %+v", got)
	}
}

func TestSomeoneWithNoAddressGetsNothingAndNoGame(t *testing.T) {
	c := newClub(t)
	c.do(event("cup", lost, ian))
	for _, r := range []tourney.Request{toAll, tourney.Announce{Event: "cup", Text: "News", Essential: true}} {
		if outcome := c.do(r); outcome.Letters != 0 || outcome.Mails != 1 {
			t.Errorf("the outcome is %+v", outcome)
		}
	}
	c.refuses(tourney.StartEvent{Event: "cup"}, "Lost Sample, who has no address")
	c.do(tourney.EditPlayer{Player: "lost", Name: new("Found Sample")})
	c.do(tourney.EditPlayer{Player: "lost", Postal: new(elsewhere)})
	outcome := c.do(tourney.StartEvent{Event: "cup"})
	c.do(toAll)
	if status := must(c.office.Status(c.now)); outcome.Letters != 1 || status.Letters != 1 {
		t.Errorf("one envelope is counted as %d, and then as %d", outcome.Letters, status.Letters)
	}
	gone := tourney.EditPlayer{Player: "lost", Postal: new("unknown")}
	c.refuses(gone, "has games in play")
	c.do(tourney.Withdraw{Event: "cup", Player: "lost"})
	c.do(gone)
	if letters := must(c.office.Letters(c.now, true)); len(letters) > 0 {
		t.Errorf("%d letters still wait", len(letters))
	}
}

func TestALaterEventsFileUpdatesSomeoneKnownOnlyFromEvents(t *testing.T) {
	c, entrants := newClub(t), samples(2)
	for _, step := range []struct {
		id         tourney.EventID
		ends       time.Time
		zone, want string
	}{
		{"first", time.Time{}, "Europe/Rome", "Europe/Rome"},
		{"next", time.Time{}, "Asia/Tokyo", "Asia/Tokyo"},
		{"past", c.now.AddDate(-30, 0, 0), "Europe/Oslo", "Asia/Tokyo"},
	} {
		entrants[0].TimeZone = step.zone
		c.create(func(s *tourney.Settings) { s.ID, s.Ends = step.id, step.ends }, entrants)
		if got := must(c.office.Players())[0].TimeZone; got != step.want {
			t.Errorf("after the %s event the zone is %s, want %s", step.id, got, step.want)
		}
	}
}
