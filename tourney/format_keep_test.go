package tourney

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"go.etcd.io/bbolt"

	"chesspost/internal/msg"
	"chesspost/tourney/internal/store"
)

// A released sample is never written again. A release that stores something new teaches the scripts in
// format_sample_*_test.go to store it, and keeps a sample of its own beside the others:
//
//	go test ./tourney -run TestKeepSample -keep-sample format-2-v1.3
var keepSample = flag.String("keep-sample", "",
	"write a new sample as testdata/`NAME`.*: format-N for a new format, or format-N-RELEASE for new fields")

// sampleScripts each fill one database of a sample. There are several because the office has one record of
// itself, which cannot be in every state at once.
var sampleScripts = []struct {
	suffix string
	setup  sampleSetup
	fill   func(*sampleOffice) sampleMails
}{
	{"", sampleSetup{Account: "chess at mail.example.org", WebURL: "https://example.org"}, (*sampleOffice).runClub},
	{".clocks", sampleSetup{}, (*sampleOffice).runClocks},
	{".restored", sampleSetup{}, (*sampleOffice).runRestore},
	{".handed-over", sampleSetup{Deputy: "deputy@example.org"}, (*sampleOffice).runFaultsAndHandOver},
	{".overtaken", sampleSetup{}, (*sampleOffice).runRivalCopies},
}

// neverStored are the fields of stored types to which no use of the office gives a value.
var neverStored = []string{
	// Only views have it.
	"Seat.Namesake",
	// Only format 1 wrote it, and the migration keeps it.
	"wish.Conditional",
	// Only a person's mail is kept.
	"Mail.Bounce", "Mail.Robot",
	// The director can give these, but a mail that awaits its "yes" cannot.
	"Entrant.ID", "Entrant.OtherEmails", "Entrant.Postal", "Entrant.TimeZone", "Entrant.Language", "Entrant.Rating",
	"Entrant.Group", "Entrant.SharesAddress", "GrantLeave.Exceptional", "Withdraw.Reason", "Withdraw.Rule",
}

func TestKeepSample(t *testing.T) {
	if *keepSample == "" {
		t.Skip("it writes a sample, if -keep-sample names one")
	}
	if !strings.HasPrefix(*keepSample+"-", fmt.Sprintf("format-%d-", store.Format)) {
		t.Fatalf("the name must begin with format-%d", store.Format)
	}
	found, files := newCensus(), map[string][]byte{}
	for _, script := range sampleScripts {
		t.Run(*keepSample+script.suffix, func(t *testing.T) {
			a := script.setup.open(t, filepath.Join(t.TempDir(), "chesspost.db"),
				time.Date(2027, 1, 10, 9, 0, 0, 0, time.UTC))
			mails := script.fill(a)
			seen := sure(json.Marshal(formatSample{a.now, a.setup, a.views(), mails}))
			sure(0, a.Close())
			eachStored(t, store.Format, a.path, found.count)
			name, database := filepath.Join("testdata", *keepSample+script.suffix), compacted(t, a.path)
			expectSampleWhole(t, store.Format, database, seen)
			files[name+".db.gz"], files[name+".json.gz"] = database, seen
		})
	}
	found.expectEveryField(t)
	for name := range files {
		if _, err := os.Stat(name); err == nil {
			t.Errorf("%s is there already", name)
		}
	}
	if t.Failed() {
		t.Fatal("nothing was written")
	}
	for name, data := range files {
		var packed bytes.Buffer
		packer := sure(gzip.NewWriterLevel(&packed, gzip.BestCompression))
		sure(packer.Write(data))
		sure(0, cmp.Or(packer.Close(), os.WriteFile(name, packed.Bytes(), 0o644)))
	}
}

// compacted returns a database without its free pages, which hold old copies of records.
func compacted(t *testing.T, path string) []byte {
	t.Helper()
	from := sure(bbolt.Open(path, 0o600, &bbolt.Options{ReadOnly: true}))
	to := sure(bbolt.Open(path+".compact", 0o600, nil))
	sure(0, cmp.Or(bbolt.Compact(to, from, 0), to.Close(), from.Close()))
	return sure(os.ReadFile(path + ".compact"))
}

// census finds which stored fields have a value. One Go type can be stored in several places, as a notice is
// among mails and among letters, so a field such as "notice.Code" needs a value in only one of them.
type census struct {
	// needs has, for each path of testdata/format-N.txt, its table and the fields that lead to it.
	needs map[string][]string
	held  map[string]bool
}

func newCensus() census {
	c := census{map[string][]string{}, map[string]bool{}}
	for _, table := range allTables {
		c.walk(table.Name(), []string{table.Name()}, reflect.ValueOf(blankRecord(table)))
	}
	for name, command := range mailCommands {
		if command.request != nil {
			c.walk(requestName(name), []string{requestName(name)}, reflect.ValueOf(command.request()))
		}
	}
	return c
}

func (c census) count(name string, _ []byte, record any) {
	c.held[name] = true
	c.walk(name, []string{name}, reflect.ValueOf(record))
	if g, is := record.(*game); is && g.Hold != nil {
		c.needs["games.hold.kind = "+string(g.Hold.Kind)] = nil // such a line is known only once it is met
	}
}

// walk also goes through a blank element of each pointer, list and map, to find the paths that have no value.
func (c census) walk(path string, via []string, v reflect.Value) {
	c.needs[path] = via
	if v.Type() == reflect.TypeFor[msg.Message]() && v.IsZero() { // its facts nest without end
		return
	}
	switch t := v.Type(); t.Kind() {
	case reflect.Pointer:
		if v.IsNil() {
			v = reflect.New(t.Elem())
		}
		c.walk(path, via, v.Elem())
	case reflect.Slice, reflect.Array, reflect.Map:
		if t.Kind() == reflect.Map {
			path += "{}"
		} else {
			path += "[]"
		}
		c.walk(path, via, reflect.Zero(t.Elem()))
		for _, element := range v.Seq2() {
			c.walk(path, via, element)
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			switch name, _, _ := strings.Cut(field.Tag.Get("json"), ","); {
			case field.Anonymous && name == "":
				c.walk(path, via, value)
			case field.IsExported():
				declared := t.Name() + "." + field.Name
				c.held[declared] = c.held[declared] || hasValue(value)
				c.walk(path+"."+cmp.Or(name, field.Name), append(slices.Clip(via), declared), value)
			}
		}
	default:
	}
}

func hasValue(v reflect.Value) bool {
	return !v.IsZero() && (v.Kind() != reflect.Slice && v.Kind() != reflect.Map || v.Len() > 0)
}

func (c census) expectEveryField(t *testing.T) {
	t.Helper()
	var missing []string
	for _, line := range storedFields(store.Format) {
		path := line
		if !strings.Contains(line, " = ") {
			path = line[:strings.LastIndex(line, " ")]
		}
		via, known := c.needs[path]
		if at := slices.IndexFunc(via, func(field string) bool { return !c.held[field] }); !known {
			missing = append(missing, line)
		} else if at >= 0 && !slices.Contains(neverStored, via[at]) {
			missing = append(missing, via[at])
		}
	}
	slices.Sort(missing)
	if len(missing) > 0 {
		t.Errorf("the scripts store nothing in:\n%s", strings.Join(slices.Compact(missing), "\n"))
	}
	for _, field := range neverStored {
		if held, known := c.held[field]; held || !known {
			t.Errorf("%s does not belong in neverStored", field)
		}
	}
}
