package tourney

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"maps"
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

var keepFormat = flag.Bool("keep-format", false, "write testdata/format-N for a format that has none yet")

// formatSample is what a release saw in its own database, and the mails that it had sent.
type formatSample struct {
	At    time.Time       `json:"at"`
	Views json.RawMessage `json:"views"`
	// Prompt awaits a turn that Turn would be, and Confirm a "yes" to a resignation.
	Prompt, Confirm Notice
	Turn            string `json:"turn"`
}

// sampleOffice is an office whose mail is read word for word.
type sampleOffice struct {
	*testing.T
	*Office
	now time.Time
}

func openSample(t *testing.T, path string, now time.Time) *sampleOffice {
	t.Helper()
	office, err := Open(path, Options{Create: true, Address: "chess@example.org", Director: "director@example.org",
		DigestEvery: day,
		Read: func(m Mail, _ Context) (said Message, err error) {
			err = json.Unmarshal(m.Body, &said)
			return said, err
		}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { office.Close() })
	return &sampleOffice{t, office, now}
}

func sure[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (a *sampleOffice) poll() Poll { return Poll{Began: a.now, Tolerance: 100 * day} }

func (a *sampleOffice) receive(m Mail, said Message) {
	a.Helper()
	m.Arrived, m.Body = a.now, sure(json.Marshal(said))
	m.Fingerprint = sha256.Sum256(sure(json.Marshal(m)))
	if err := a.Receive(a.now, Batch{Poll: a.poll(), Mails: []Mail{m},
		Cursors: []Cursor{{"INBOX", 7, 20, 3}}}); err != nil {
		a.Fatal(err)
	}
}

func (a *sampleOffice) reply(n Notice, said Message) {
	a.Helper()
	a.receive(Mail{From: n.To.Email, Subject: "Re: " + n.Thread.Tag, MessageID: "reply@example.org",
		References: []string{n.Thread.MessageID}}, said)
}

// views returns all that the office shows, but for the sentences that it makes up afresh.
func (a *sampleOffice) views() json.RawMessage {
	views := map[string]any{"players": sure(a.Players()), "outbox": sure(a.Outbox()),
		"cursors": sure(a.Bookmarks(a.now)).Cursors, "letters": len(sure(a.Letters(a.now, true)))}
	for _, e := range sure(a.Events()) {
		id := e.Settings.ID
		games := sure(a.Games(a.now, id))
		for i, g := range games {
			games[i].Stopped = ""
			views["journal of "+g.ID.String()] = len(sure(a.Journal(g.ID)))
		}
		views["event "+string(id)] = []any{sure(a.Event(id)), games, sure(a.Standings(a.now, id))}
	}
	return sure(json.Marshal(views))
}

// lacks returns the path of the first value in old that today does not hold. Today may hold more.
func lacks(path string, old, today any) string {
	switch old := old.(type) {
	case map[string]any:
		fields, _ := today.(map[string]any)
		for key, value := range old {
			if lack := lacks(path+"/"+key, value, fields[key]); lack != "" {
				return lack
			}
		}
	case []any:
		items, _ := today.([]any)
		if len(items) != len(old) {
			return fmt.Sprintf("%s has %d items, and had %d", path, len(items), len(old))
		}
		for i := range old {
			if lack := lacks(fmt.Sprint(path, "/", i), old[i], items[i]); lack != "" {
				return lack
			}
		}
	default:
		if !reflect.DeepEqual(old, today) {
			return fmt.Sprintf("%s is %v, and was %v", path, today, old)
		}
	}
	return ""
}

func unpack(t *testing.T, name string) []byte {
	t.Helper()
	packed, err := os.ReadFile(name)
	if err != nil {
		t.Fatalf("%v: a new format is recorded with -keep-format", err)
	}
	return sure(io.ReadAll(sure(gzip.NewReader(bytes.NewReader(packed)))))
}

func pack(t *testing.T, name string, data []byte) {
	t.Helper()
	file := sure(os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644))
	packer := gzip.NewWriter(file)
	sure(packer.Write(data))
	if packer.Close() != nil || file.Close() != nil {
		t.Fatal("cannot write", name)
	}
}

func TestEveryReleasedFormatOpensWholeAndItsMailCanStillBeAnswered(t *testing.T) {
	if *keepFormat {
		path := filepath.Join(t.TempDir(), "chesspost.db")
		a := openSample(t, path, time.Date(2027, 1, 10, 9, 0, 0, 0, time.UTC))
		kept := a.fillWithEveryRecord()
		a.Close()
		expectEveryTable(t, path)
		pack(t, fmt.Sprintf("testdata/format-%d.db.gz", store.Format), sure(os.ReadFile(path)))
		pack(t, fmt.Sprintf("testdata/format-%d.json.gz", store.Format), sure(json.Marshal(kept)))
	}
	for format := 1; format <= store.Format; format++ {
		var kept formatSample
		var old, today any
		path := filepath.Join(t.TempDir(), "chesspost.db")
		if err := os.WriteFile(path, unpack(t, fmt.Sprintf("testdata/format-%d.db.gz", format)), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := json.Unmarshal(unpack(t, fmt.Sprintf("testdata/format-%d.json.gz", format)), &kept); err != nil {
			t.Fatal(err)
		}
		expectKnownTables(t, path)
		a := openSample(t, path, kept.At)
		if v := sure(a.Verify()); len(v.Damage) > 0 || len(v.Differences) > 0 || v.Games == 0 {
			t.Errorf("format %d does not verify: %+v", format, v)
		}
		if json.Unmarshal(kept.Views, &old) != nil || json.Unmarshal(a.views(), &today) != nil {
			t.Fatal("the views are not JSON")
		}
		if lack := lacks("", old, today); lack != "" {
			t.Errorf("format %d: %s", format, lack)
		}
		if due := sure(a.Pending(a.now, 1000, 0)); len(due.Broken) > 0 || len(due.Notices) == 0 {
			t.Errorf("format %d: %d waiting mails can be sent, and these cannot: %+v", format, len(due.Notices),
				due.Broken)
		}
		a.reply(kept.Prompt, Message{Turn: kept.Turn})
		a.reply(kept.Confirm, Message{Commands: []Command{Yes}})
		moved, resigned := sure(a.Game(a.now, kept.Prompt.Game.ID)), sure(a.Game(a.now, kept.Confirm.Game.ID))
		if len(moved.Turns) != len(kept.Prompt.Game.Turns)+1 || resigned.Reason != ByResignation {
			t.Errorf("format %d: after answers to its mail, one game has %d turns and the other ended by %q", format,
				len(moved.Turns), resigned.Reason)
		}
	}
}

// filledTables returns the names of the buckets that hold a record.
func filledTables(path string) map[string]bool {
	db := sure(bbolt.Open(path, 0o600, &bbolt.Options{ReadOnly: true}))
	defer db.Close()
	tx := sure(db.Begin(false))
	defer tx.Rollback() //nolint:errcheck // it only reads
	names := map[string]bool{}
	sure(0, tx.ForEach(func(name []byte, bucket *bbolt.Bucket) error {
		if bucket.Stats().KeyN > 0 && string(name) != "meta" {
			names[string(name)] = true
		}
		return nil
	}))
	return names
}

func tableNames() []string {
	var names []string
	for _, table := range allTables {
		names = append(names, table.Name())
	}
	return names
}

func expectEveryTable(t *testing.T, path string) {
	t.Helper()
	filled := filledTables(path)
	for _, name := range tableNames() {
		if !filled[name] {
			t.Fatalf("the sample database has no record in %s", name)
		}
	}
}

func expectKnownTables(t *testing.T, path string) {
	t.Helper()
	filled := filledTables(path)
	for _, name := range tableNames() {
		delete(filled, name)
	}
	if len(filled) > 0 {
		t.Errorf("these tables are no longer read: %v", slices.Sorted(maps.Keys(filled)))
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
