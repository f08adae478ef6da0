package tourney

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"go.etcd.io/bbolt"

	"chesspost/tourney/internal/store"
)

// formatSample is what a release saw in one of its own databases, and some mails that it had sent.
// It is testdata/NAME.json.gz, beside NAME.db.gz. Neither changes once released: see format_keep_test.go.
type formatSample struct {
	At    time.Time       `json:"at"`
	Setup sampleSetup     `json:"setup"`
	Views json.RawMessage `json:"views"`
	sampleMails
}

// sampleMails are those that await an answer. A database may have none.
type sampleMails struct {
	// Prompt awaits a turn that Turn would be, and Confirm a "yes" to a resignation.
	Prompt, Confirm *Notice `json:",omitempty"`
	Turn            string  `json:"turn,omitempty"`
	// Bundle asks for the first turn of some games of chess.
	Bundle, Held, Ballot, Problems *Notice `json:",omitempty"`
	// Requests each await a "yes" to a command.
	Requests []Notice `json:",omitempty"`
}

func unpack(t *testing.T, name string) []byte {
	t.Helper()
	packed, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return sure(io.ReadAll(sure(gzip.NewReader(bytes.NewReader(packed)))))
}

func TestEveryReleasedFormatOpensWholeAndItsMailCanStillBeAnswered(t *testing.T) {
	for format := 1; format <= store.Format; format++ {
		files := sure(filepath.Glob(fmt.Sprintf(`testdata/format-%d[.\-]*db.gz`, format)))
		if len(files) == 0 {
			t.Errorf("format %d has no sample: write one with -keep-sample", format)
		}
		for _, file := range files {
			name := strings.TrimSuffix(file, ".db.gz")
			t.Run(filepath.Base(name), func(t *testing.T) {
				expectSampleWhole(t, format, unpack(t, file), unpack(t, name+".json.gz"))
			})
		}
	}
}

func expectSampleWhole(t *testing.T, format int, database, seen []byte) {
	t.Helper()
	var kept formatSample
	sure(0, json.Unmarshal(seen, &kept))
	path := filepath.Join(t.TempDir(), "chesspost.db")
	sure(0, os.WriteFile(path, database, 0o600))
	expectNoValueLost(t, format, path)

	a := kept.Setup.open(t, path, kept.At)
	if v := sure(a.Verify()); len(v.Damage) > 0 || len(v.Differences) > 0 || v.Games == 0 {
		t.Errorf("it does not verify: %+v", v)
	}
	if lack := lacks(kept.Views, a.views(), wordedKeys); lack != "" {
		t.Errorf("in its views, %s", lack)
	}
	a.expectNoticesComposed()
	a.expectAnswersTaken(kept.sampleMails)
}

// storedRecords returns the JSON of each record in a file, by its table.
func storedRecords(path string) map[string][][]byte {
	db := sure(bbolt.Open(path, 0o600, &bbolt.Options{ReadOnly: true}))
	defer db.Close()
	records := map[string][][]byte{}
	sure(0, db.View(func(tx *bbolt.Tx) error {
		return tx.ForEach(func(name []byte, bucket *bbolt.Bucket) error {
			return bucket.ForEach(func(_, data []byte) error {
				records[string(name)] = append(records[string(name)], bytes.Clone(data))
				return nil
			})
		})
	}))
	delete(records, "meta")
	return records
}

// eachStored reads every record of a file with today's types, and then the request of each that is pending.
// It names them as testdata/format-N.txt does.
func eachStored(t *testing.T, format int, path string, visit func(name string, data []byte, record any)) {
	t.Helper()
	read := func(name string, data []byte, record any) {
		if err := json.Unmarshal(data, record); err != nil {
			t.Errorf("a record of %s: %v", name, err)
		}
		visit(name, data, record)
	}
	records := storedRecords(path)
	for _, table := range tablesOf(format) {
		for _, data := range records[table.Name()] {
			record := blankRecord(table)
			read(table.Name(), data, record)
			if p, is := record.(*pending); is && p.Command != "" {
				read(requestName(p.Command), p.Request, mailCommands[p.Command].request())
			}
		}
		delete(records, table.Name())
	}
	for name := range records {
		t.Errorf("the table %s is no longer read", name)
	}
}

func blankRecord(of table) any {
	get, _ := reflect.TypeOf(of).MethodByName("Get")
	return reflect.New(get.Type.Out(0).Elem()).Interface()
}

func requestName(of Command) string { return "pending.request of " + string(of) }

func expectNoValueLost(t *testing.T, format int, path string) {
	t.Helper()
	eachStored(t, format, path, func(name string, data []byte, record any) {
		if lack := lacks(data, sure(json.Marshal(record)), nil); lack != "" {
			t.Errorf("when a record of %s is written again, %s", name, lack)
		}
	})
}

// views returns what the office shows. Add to it, but keep each key and its shape.
func (a *sampleOffice) views() json.RawMessage {
	views := map[string]any{
		"players": sure(a.Players()), "outbox": sure(a.Outbox()), "cursors": sure(a.Bookmarks(a.now)).Cursors,
		"unread": sure(a.Bookmarks(a.now)).Unread, "letters": len(sure(a.Letters(a.now, true))),
		"ballots": sure(a.Ballots()), "solvings": sure(a.Solvings(a.now)), "ladder": sure(a.Ladder(a.now)),
		"inbox": sure(a.Desk("").Inbox()), "ratings": sure(a.Ratings(a.now, "chess")),
		"in charge": a.CheckInCharge() == nil,
	}
	for _, e := range sure(a.Events()) {
		id := e.Settings.ID
		games := sure(a.Games(a.now, id))
		views["event "+string(id)] = []any{sure(a.Event(id)), games, sure(a.Standings(a.now, id))}
		for _, g := range games {
			views["journal of "+g.ID.String()] = len(sure(a.Journal(g.ID)))
			views["notes to "+g.ID.String()] = sure(a.Game(a.now, g.ID)).Notes
			for _, side := range bothSides {
				if g.Status == Playing {
					own := sure(a.OwnGame(a.now, g.Seat(side).Person, g.ID, true))
					views[fmt.Sprintf("game %s for %s", g.ID, side)] = own.Private
				}
			}
		}
	}
	return sure(json.Marshal(views))
}

// wordedKeys are those under which a view has words that the office makes up afresh.
var wordedKeys = []string{"ending", "stopped", "title", "task", "read", "Remarks", "Lines"}

// lacks describes the first value in some old JSON that today's does not hold. Today's may hold more,
// and under the keys in worded it may have other words.
func lacks(old, today []byte, worded []string) string {
	var was, is any
	sure(0, json.Unmarshal(old, &was))
	sure(0, json.Unmarshal(today, &is))
	return lacksAt("", was, is, worded)
}

func lacksAt(path string, old, today any, worded []string) string {
	switch old := old.(type) {
	case nil:
		return ""
	case map[string]any:
		fields, _ := today.(map[string]any)
		for key, value := range old {
			if slices.Contains(worded, key) && fields[key] != nil && fields[key] != "" {
				continue
			}
			if lack := lacksAt(path+"/"+key, value, fields[key], worded); lack != "" {
				return lack
			}
		}
		return ""
	case []any:
		items, _ := today.([]any)
		if len(items) != len(old) {
			return fmt.Sprintf("%s has %d items, and had %d", path, len(items), len(old))
		}
		for i := range old {
			if lack := lacksAt(fmt.Sprint(path, "/", i), old[i], items[i], worded); lack != "" {
				return lack
			}
		}
		return ""
	case float64:
		// Processors differ in the last digits of a rating.
		if number, is := today.(float64); is && math.Abs(number-old) < 1e-6 {
			return ""
		}
	}
	if old == today {
		return ""
	}
	return fmt.Sprintf("%s is %v, and was %v", path, today, old)
}

// expectNoticesComposed also takes those that are not due: letters, parts of bundles and mail that has failed.
func (a *sampleOffice) expectNoticesComposed() {
	a.Helper()
	for _, n := range sure(query(a.Office, a.now, (*officeTx).waitingNotices)) {
		composed, err := query(a.Office, a.now, func(t *officeTx) Notice { return t.compose(n) })
		if err != nil || composed.To.Email+composed.To.Postal == "" || (composed.Title == "") != n.Title.IsZero() {
			a.Errorf("notice %d, a %s, is composed as %+v: %v", n.ID, n.Topic, composed, err)
		}
	}
}

func (a *sampleOffice) expectAnswersTaken(sent sampleMails) {
	a.Helper()
	expectTurn := func(n Notice) {
		if g := sure(a.Game(a.now, n.Game.ID)); len(g.Turns) != len(n.Game.Turns)+1 {
			a.Errorf("after an answer to a %s, game %s has %d turns", n.Topic, g.ID, len(g.Turns))
		}
	}
	if n := sent.Prompt; n != nil {
		a.reply(*n, Message{Turn: sent.Turn})
		expectTurn(*n)
	}
	if n := sent.Confirm; n != nil {
		a.reply(*n, saying(Yes))
		if sure(a.Game(a.now, n.Game.ID)).Reason != ByResignation {
			a.Errorf("a yes has not resigned game %s", n.Game.ID)
		}
	}
	if n := sent.Held; n != nil {
		a.reply(*n, saying(Yes))
		expectTurn(*n)
	}
	if n := sent.Bundle; n != nil {
		var body sampleBody
		for _, part := range n.Parts {
			body.Parts = append(body.Parts, Message{Game: part.Game.ID, Turn: "e4"})
		}
		a.deliver(replyTo(*n), body)
		for _, part := range n.Parts {
			expectTurn(part)
		}
	}
	if n := sent.Ballot; n != nil {
		a.reply(*n, typing(n.Ballot.Choices[0]))
		counted := func(v Vote) bool { return v.Player == n.To.Person && slices.Equal(v.Ranking, n.Ballot.Choices[:1]) }
		if votes := sure(a.Ballot(n.Ballot.ID)).Votes; !slices.ContainsFunc(votes, counted) {
			a.Errorf("after %s has voted, the votes are %+v", n.To.Person, votes)
		}
	}
	if n := sent.Problems; n != nil {
		issue := sure(a.Solving(a.now, n.Solving.ID))
		a.reply(*n, typing("Problem 1: "+issue.Problems[0].Findings.Keys[0]))
		scored := func(s Sheet) bool { return s.Player == n.To.Person && s.Points == issue.Problems[0].Points }
		if sheets := sure(a.Solving(a.now, issue.ID)).Sheets; !slices.ContainsFunc(sheets, scored) {
			a.Errorf("after %s has sent a key, the sheets are %+v", n.To.Person, sheets)
		}
	}
	for _, n := range sent.Requests {
		a.expectConfirmed(n)
	}
}

// expectConfirmed answers "yes", which must end the request without a refusal.
func (a *sampleOffice) expectConfirmed(request Notice) {
	a.Helper()
	waits := func() bool {
		return slices.ContainsFunc(sure(query(a.Office, a.now, func(t *officeTx) []pending {
			return pendingTable.List(t.tx, "")
		})), func(p pending) bool { return p.Code.Word() == request.Code })
	}
	refusals := func() int {
		return len(slices.DeleteFunc(sure(a.Outbox()), func(u Unsent) bool { return u.Kind != KindRefusal }))
	}
	waited, before := waits(), refusals()
	a.reply(request, saying(Yes))
	if !waited || waits() || refusals() > before {
		a.Errorf("a yes has not confirmed %q", request.Title)
	}
}

func TestAnOldDatabaseThatCannotBeUpgradedIsStillReadAndBackedUp(t *testing.T) {
	// No copy can be made beside a name so long, as none can on a full disk.
	dir := t.TempDir()
	path := filepath.Join(dir, strings.Repeat("x", 250))
	sure(0, os.WriteFile(path, unpack(t, "testdata/format-1.db.gz"), 0o600))
	if _, err := Open(path, Options{Create: true}); err == nil {
		t.Fatal("it was opened for writing")
	}
	office := sure(Open(path, Options{}))
	defer office.Close()
	if v := sure(office.Verify()); v.Games == 0 || len(v.Damage) > 0 {
		t.Errorf("it verifies as %+v", v)
	}
	sure(0, office.Backup(filepath.Join(dir, "backup")))
	if _, err := office.Do(time.Now(), RetryMail{}); err == nil || !strings.Contains(err.Error(), "cannot write") {
		t.Errorf("a change: %v", err)
	}
}
