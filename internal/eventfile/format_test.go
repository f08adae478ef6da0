package eventfile

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"chesspost/internal/textfile"
	"chesspost/internal/zones"
	"chesspost/tourney"
)

var awkward = []string{
	"Zoë", "O'Sample", `"Rook"`, "no", "null", "~", "007", "1.50", "1e3", "#1", "a: b", "a #b", "- x", "-", "?",
	"[a]", "{b}",
	"a,b", "*star", "&and", "!tag", "|", ">", "%", "@", "`", `\n`, `\`, "''", "<<", "---", "...", "名前", "שם", "♞", "😀",
	"2027-01-21", "12:30", "=1+1", "N/A", "(x)", "Sample.", "a - b",
}

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func some[T any](r *rand.Rand, from ...T) []T {
	return slices.DeleteFunc(from, func(T) bool { return r.IntN(2) == 0 })
}

func awkwardText(r *rand.Rand) string {
	return strings.TrimSpace(pick(r, awkward...) + pick(r, "", " ") + pick(r, "", pick(r, awkward...)))
}

func randomZone(r *rand.Rand) *time.Location {
	name := pick(r,
		"UTC", "Europe/London", "America/Sao_Paulo", "Asia/Kathmandu", "Pacific/Auckland", "Etc/GMT+5", "CET", "")
	return zones.Named(name, time.FixedZone("", -3600))
}

func randomEvent(r *rand.Rand, zone *time.Location) tourney.CreateEvent {
	moment := func(year int) time.Time {
		dayEnd := time.Date(year, 1, 1+r.IntN(365), 23, 59, 59, 0, zone).UTC()
		repeatedHour := time.Date(year, 10, 31, 0, 30, 0, 0, time.UTC)
		return pick(r, time.Time{}, dayEnd, dayEnd.Add(time.Second), dayEnd.Add(-time.Millisecond), repeatedHour)
	}
	s := tourney.Settings{
		ID: pick[tourney.EventID](r, "cup", "007", "no", "1.50", "é_"), Name: awkwardText(r), Variant: "progressive",
		Start:       pick(r, "", "fischer", "018", "NRNKBRQB", "4k3/8/8/8/8/8/PPPP4/4K3 w - - 0 1"),
		Positions:   pick(r, tourney.SharedPositions, tourney.PerGamePositions),
		ReplyWithin: pick(r, 7*day, 36*time.Hour, 1500*time.Millisecond), RemindBefore: some(r, 3*day, time.Hour),
		OnExpiry: pick(r, tourney.ExpiryForfeits, tourney.ExpiryByClaim), Reserve: pick(r, 0, day),
		Leave: pick(r, 0, 30*day), UndoWithin: pick(r, 0, time.Minute), NoTakeBacks: pick(r, true, false),
		Cycles: r.IntN(3), Tiebreaks: some(r, tourney.DirectEncounter, tourney.Wins),
		Withdrawal:   pick(r, tourney.WithdrawalFIDE, tourney.WithdrawalVoids),
		EntriesClose: moment(2027), Ends: moment(2032),
		ShowMoves: pick(r, tourney.ShowProtected, tourney.ShowNever), StandingsEvery: pick(r, 0, 28*day),
		Subscribers: some(r, "editor@example.org", "#1&'@example.org"), Deputy: pick(r, "", "*@example.org"),
	}
	s.TimeBank = pick(r, tourney.TimeBank{}, tourney.TimeBank{Start: 90 * day},
		tourney.TimeBank{Start: 50 * day, Turns: 10, Then: 36 * time.Hour, Every: 5})
	if r.IntN(2) == 0 {
		s.Stages = []tourney.StagePlan{
			{Name: awkwardText(r), GroupSize: pick(r, 0, 3), Advance: 2, Cycles: r.IntN(3), Ends: moment(2028)},
			{Name: "Final " + awkwardText(r), Starts: strings.Join(some(r, "NRNKBRQB", "007"), "\n"),
				Withdrawal: pick(r, "", tourney.WithdrawalForfeits)},
		}
	}
	event, grouped := tourney.CreateEvent{Settings: s}, s.Stages != nil && r.IntN(2) == 0
	couple := r.IntN(2) == 0
	for i := range 6 {
		e := tourney.Entrant{
			ID: tourney.PlayerID(pick(r, "", fmt.Sprint("00", i))), Name: awkwardText(r), Rating: pick(r, 0, 1850),
			Postal: fmt.Sprintf("%s %d\n%s", awkwardText(r), i, awkwardText(r)), TimeZone: pick(r, "", "Etc/GMT+5"),
		}
		if r.IntN(4) > 0 {
			e.Email = fmt.Sprintf("%s%d@example.org", pick(r, "p", "o'", "{a}", "|", "!", "a+b/"), i)
			e.OtherEmails = some(r, fmt.Sprintf("%d@example.net", i), fmt.Sprintf("/%d@example.com", i))
			e.Postal, e.Language = pick(r, "", e.Postal), "de"
		}
		if i < 2 && couple {
			e.Name, e.Email, e.SharesAddress = e.Name+[]string{" John", " Mary"}[i], "home@example.org", true
		}
		if grouped {
			e.Group = []string{"1", "no"}[i%2]
		}
		event.Entrants = append(event.Entrants, e)
	}
	return event
}

type testOffice struct {
	*testing.T
	*tourney.Office
}

var testTime = time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)

func newOffice(t *testing.T) testOffice {
	t.Helper()
	office, err := tourney.Open(filepath.Join(t.TempDir(), "db"), tourney.Options{Create: true, Address: ownAddress})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = office.Close() })
	return testOffice{t, office}
}

func (o testOffice) do(r tourney.Request) tourney.Outcome {
	o.Helper()
	outcome, err := o.Do(testTime, r)
	if err != nil || outcome.Refused != "" {
		o.Fatalf("%+v: %v %s", r, err, outcome.Refused)
	}
	return outcome
}

func (o testOffice) event(id tourney.EventID) tourney.CreateEvent {
	o.Helper()
	event, eventErr := o.Event(id)
	standings, standingsErr := o.Standings(testTime, id)
	players, playersErr := o.Players()
	if eventErr != nil || standingsErr != nil || playersErr != nil {
		o.Fatal(eventErr, standingsErr, playersErr)
	}
	return tourney.CreateEvent{Settings: event.Settings, Entrants: Entrants(event, standings, players)}
}

func asJSON(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

func TestAnExportedFileMeansTheSameAnywhere(t *testing.T) {
	for seed := range uint64(30) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 0))
			zone, here, there := randomZone(r), newOffice(t), newOffice(t)
			made := randomEvent(r, zone)
			if made.Settings.Positions == tourney.PerGamePositions {
				made.Settings.Start = "fischer"
			}
			id := made.Settings.ID
			here.do(made)
			if seed%2 == 1 {
				here.do(tourney.StartEvent{Event: id})
			}
			want := here.event(id)
			text := Format(want.Settings, want.Entrants, zone)
			file, err := Read(writeFile(t, t.TempDir(), "cup.yaml", text), randomZone(r), textfile.Options{})
			if err != nil || file.Inherit(new(randomEvent(r, zone).Settings)) != nil || len(file.Warnings) > 0 {
				t.Fatalf("%v in\n%s", err, text)
			}
			there.do(file.Creation())
			if got := there.event(id); asJSON(got) != asJSON(want) || len(got.Entrants) != len(made.Entrants) {
				t.Errorf("got  %s\nwant %s\nfrom\n%s", asJSON(got), asJSON(want), text)
			}
			outcome := here.do(tourney.AmendEvent{Settings: file.Settings, Entrants: file.Entrants})
			if len(outcome.Changes) != 1 || !strings.Contains(outcome.Changes[0], "othing") ||
				len(outcome.Warnings) > 0 || asJSON(here.event(id)) != asJSON(want) {
				t.Errorf("the update gave %+v from\n%s", outcome, text)
			}
		})
	}
}

func TestAnyTextIsWrittenAsItIsRead(t *testing.T) {
	var entrants []tourney.Entrant
	for _, first := range awkward {
		for _, second := range append([]string{""}, awkward...) {
			entrants = append(entrants, tourney.Entrant{Name: first + second, Group: oneLine(first + " " + second)},
				tourney.Entrant{Name: first + second, Postal: strings.Repeat("x", 120)})
		}
	}
	file, err := Read(writeFile(t, t.TempDir(), "cup.yaml", Format(tourney.DefaultSettings(), entrants, time.UTC)),
		time.UTC, textfile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range entrants {
		if asJSON(file.Entrants[i]) != asJSON(want) {
			t.Errorf("got %+v, want %+v", file.Entrants[i], want)
		}
	}
}

func TestABegunEventListsThoseWhoHaveAPlaceInIt(t *testing.T) {
	seat := func(id tourney.PlayerID) tourney.Seat { return tourney.Seat{ID: id, Person: id, Name: string(id)} }
	group := func(name string, ids ...tourney.PlayerID) tourney.Group {
		g := tourney.Group{Name: name}
		for _, id := range ids {
			g.Rows = append(g.Rows, tourney.Row{Player: seat(id)})
		}
		return g
	}
	players := []tourney.Player{
		{ID: "ann", Name: "ann", Email: "home@example.org"},
		{ID: "bob", Name: "bob", Email: "bob@example.org", OtherEmails: []string{"home@example.org"}},
		{ID: "gone", Forgotten: true}, {ID: "replaced", Email: "r@example.org"},
		{ID: "late", Email: "late@example.org"},
	}
	var event tourney.Event
	for _, p := range players {
		event.Entries = append(event.Entries, tourney.Entry{Seat: seat(p.ID)})
	}
	got := Format(tourney.Settings{}, Entrants(event, tourney.Standings{Stages: []tourney.Stage{
		{Groups: []tourney.Group{group("A", "ann"), group("B", "bob", "gone")}},
		{Groups: []tourney.Group{group("A", "bob", "late")}},
	}}, players), time.UTC)
	const want = `players:
  - {id: ann, name: ann, email: home@example.org, shares_address: true, group: A}
  - {id: bob, name: bob, email: bob@example.org, other_emails: [home@example.org], shares_address: true, group: B}
  - {id: gone, name: gone, postal: unknown, group: B}
  - {id: late, name: late, email: late@example.org, group: A}
`
	if !strings.HasSuffix(got, want) {
		t.Errorf("got\n%s\nwant it to end with\n%s", got, want)
	}
}
