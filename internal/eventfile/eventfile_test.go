package eventfile

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"chesspost/internal/results"
	"chesspost/internal/textfile"
	"chesspost/tourney"
)

const (
	ownAddress = "chess@example.org"
	minimal    = "id: cup\nname: Cup\nvariant: progressive\n"
	day        = 24 * time.Hour
)

func writeFile(t *testing.T, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func readChecked(path string, zone *time.Location) (*File, error) {
	file, err := Read(path, zone, textfile.Options{})
	if err != nil {
		return nil, err
	}
	return file, file.Locate(tourney.CreateEvent{Settings: file.Settings, Entrants: file.Entrants}.Check(ownAddress))
}

func wantError(t *testing.T, err error, mentions ...string) {
	t.Helper()
	for _, mention := range mentions {
		if err == nil || !strings.Contains(err.Error(), mention) {
			t.Errorf("error = %v, want one that mentions %q", err, mention)
		}
	}
}

func TestExamplesAreSound(t *testing.T) {
	players := map[string]int{"progressive-fischer.yaml": 5, "extinction.yaml": 4, "championship.yaml": 21}
	paths, _ := filepath.Glob("../../examples/*.yaml")
	if len(paths) < len(players) {
		t.Fatalf("found only %v", paths)
	}
	for _, path := range paths {
		if text, _ := os.ReadFile(path); strings.HasPrefix(string(text), "# A variant file") {
			continue
		}
		file, err := readChecked(path, time.UTC)
		if err != nil {
			t.Fatal(err)
		}
		if want, known := players[filepath.Base(path)]; known && len(file.Entrants) != want || len(file.Warnings) > 0 {
			t.Errorf("%s has %d players and the warnings %q, want %d and none",
				path, len(file.Entrants), file.Warnings, want)
		}
	}
}

func TestKeysLeftOutHaveTheirDefaults(t *testing.T) {
	file, err := readChecked(writeFile(t, t.TempDir(), "cup.yaml", minimal), time.UTC)
	if err != nil {
		t.Fatal(err)
	}
	want := tourney.DefaultSettings()
	want.ID, want.Name, want.Variant = "cup", "Cup", "progressive"
	if !reflect.DeepEqual(file.Settings, want) {
		t.Errorf("got  %+v\nwant %+v", file.Settings, want)
	}
}

func TestEveryKeyIsRead(t *testing.T) {
	dir := t.TempDir()
	writeFile(t, dir, "more.csv", "name,email,group,shares_address\nCat Sample,cat@example.org,B,yes\n")
	file, err := Read(writeFile(t, dir, "cup.yaml", `
id: 2027
name: Cup
variant: Progressive Italian
start: 518
positions: Per game
reply_within: 36h
remind_before: []
on_expiry: Claim
reserve: 1w
leave: 0
undo_within: 45 minutes
take_backs: no
cycles: 2
tiebreaks: [Sonneborn Berger]
withdrawal: void
stages:
  - {name: Groups, group_size: 4, advance: 1, cycles: 1, ends: 30 June 2027}
  - {name: Final, starts: [NRNKBRQB, 007], withdrawal: Keep}
entries_close: 2027-01-08
ends: 2027-12-01T12:00:00Z
show_moves: never
standings_every: 4w
subscribers: ["The Editor <editor@example.org>"]
deputy: deputy@example.org
players:
  - {id: ann, name: Ann Sample, email: ann@example.org, other_emails: [a@example.net],
     rating: 1850, time_zone: Europe/Rome, language: Italian, group: 1, shares_address: true}
  - {name: Pat Sample, postal: "1 Sample Street\n Sampleton"}
players_file: more.csv
`), time.FixedZone("", 2*3600), textfile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	want := tourney.Settings{
		ID: "2027", Name: "Cup", Variant: "progressive-italian", Start: "518", Positions: tourney.PerGamePositions,
		ReplyWithin: 36 * time.Hour, RemindBefore: []time.Duration{}, OnExpiry: tourney.ExpiryByClaim,
		Reserve: 7 * day, Cycles: 2, UndoWithin: 45 * time.Minute, NoTakeBacks: true,
		Tiebreaks: []tourney.Tiebreak{tourney.SonnebornBerger}, Withdrawal: tourney.WithdrawalVoids,
		Stages: []tourney.StagePlan{
			{Name: "Groups", GroupSize: 4, Advance: 1, Cycles: 1,
				Ends: time.Date(2027, 6, 30, 21, 59, 59, 0, time.UTC)},
			{Name: "Final", Starts: "NRNKBRQB\n007", Withdrawal: tourney.WithdrawalKeeps},
		},
		EntriesClose: time.Date(2027, 1, 8, 21, 59, 59, 0, time.UTC),
		Ends:         time.Date(2027, 12, 1, 12, 0, 0, 0, time.UTC),
		ShowMoves:    tourney.ShowNever, StandingsEvery: 28 * day, Subscribers: []string{"editor@example.org"},
		Deputy: "deputy@example.org",
	}
	if !reflect.DeepEqual(file.Settings, want) {
		t.Errorf("got  %+v\nwant %+v", file.Settings, want)
	}
	entrants := []tourney.Entrant{
		{ID: "ann", Name: "Ann Sample", Email: "ann@example.org", OtherEmails: []string{"a@example.net"},
			Rating: 1850, TimeZone: "Europe/Rome", Language: "it", Group: "1", SharesAddress: true},
		{Name: "Pat Sample", Postal: "1 Sample Street\nSampleton"},
		{Name: "Cat Sample", Email: "cat@example.org", Group: "B", SharesAddress: true},
	}
	if !reflect.DeepEqual(file.Entrants, entrants) {
		t.Errorf("got  %+v\nwant %+v", file.Entrants, entrants)
	}
}

func TestFaultsNameTheirPlace(t *testing.T) {
	const ann = "players:\n  - {name: Ann, email: ann@example.org}\n"
	tests := []struct {
		name, yaml, csv string
		mentions        []string
	}{
		{"unknown key", "reply_withn: 3d\n", "", []string{"cup.yaml: line 4", `"reply_within"`}},
		{"no unit", "reply_within: 7\n", "", []string{"line 4", "7d"}},
		{"no such policy", "\non_expiry: forfit\n", "", []string{"line 5", `"forfeit"`}},
		{"negative hold", "undo_within: -5m\n", "", []string{"line 4", "negative", "off"}},
		{"long hold", "undo_within: 25h\n", "", []string{"line 4", "up to a day"}},
		{"hold of no length", "undo_within: on\n", "", []string{"line 4", "90m"}},
		{"no cycles", "cycles: 0\n", "", []string{"line 4", "1 or more"}},
		{"two readings", "ends: 01/02/2027\n", "", []string{"line 4", "2027-02-01 or 2027-01-02"}},
		{"stage", "stages:\n  - name: A\n    group_size: 3\n    advance: 4\n  - name: B\n", "",
			[]string{"line 7", "group of 3"}},
		{"empty start", "stages:\n  - name: A\n    starts:\n      - 518\n      - ''\n", "",
			[]string{"line 8", "item 2"}},
		{"rating", ann + "  - {name: Bob, email: bob@example.org, rating: high}\n", "", []string{"line 6", "1850"}},
		{"duplicate", ann + "  - {name: Bob, email: ANN@example.org}\n", "", []string{"line 6", "line 5", "duplicate"}},
		{"missing list", "players_file: gone.csv\n", "", []string{"line 4", "gone.csv"}},
		{"malformed in list", ann, "name,email\n\nBob,bob at example.org\n",
			[]string{"list.csv: row 3: email", "bob at example.org"}},
		{"the only one malformed", "", "name,email\nBob,bob\n", []string{"list.csv: row 2: email", `"bob"`}},
		{"own address", "", "name,email\nBob,chess@example.org\n", []string{"list.csv: row 2", "own mailbox"}},
		{"no address", "", "name,email\nBob,\n", []string{"list.csv: row 2", "Bob needs an email"}},
		{"duplicate in list", ann, "name,email\nB,b@example.org\nC,b@example.org\n",
			[]string{"list.csv: row 3", "list.csv: row 2"}},
		{"duplicate across", ann, "name,email\nB,ann@example.org\n", []string{"list.csv: row 2", "line 5"}},
		{"below a tall cell", "", "name,email,postal\nP,,\"1 Street\nTown\"\nB,b@,\n", []string{"row 3 (line 4)"}},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			dir, text := t.TempDir(), minimal+tt.yaml
			if tt.csv != "" {
				writeFile(t, dir, "list.csv", tt.csv)
				text += "players_file: list.csv\n"
			}
			_, err := readChecked(writeFile(t, dir, "cup.yaml", text), time.UTC)
			wantError(t, err, tt.mentions...)
		})
	}
}

func TestADoubleForfeitIsALossForBoth(t *testing.T) {
	o := newOffice(t)
	o.do(must(readChecked("../../testdata/files/double-forfeit.yaml", time.UTC)).Creation())
	o.do(tourney.StartEvent{Event: "e"})
	o.do(tourney.Ruling{Game: 1, Action: tourney.SetResult, Result: results.Parse("0-0")})
	for _, row := range must(o.Standings(testTime, "e")).Stages[0].Groups[0].Rows {
		if row.Score != 0 || row.Played != 1 {
			t.Errorf("the row is %+v, want no points from one game", row)
		}
	}
}
