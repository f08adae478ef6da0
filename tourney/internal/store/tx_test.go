package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

var (
	words     = NewTable[string]("words")
	errSample = errors.New("a sample fault")
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// put returns a change that stores each word under itself.
func put(list ...string) func(*Tx) error {
	return func(tx *Tx) error {
		for _, word := range list {
			words.Put(tx, Text(word), word)
		}
		return nil
	}
}

// sample opens a new database that holds the words a and b.
func sample(t *testing.T) (db *DB, path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "data", "db")
	check(t, Create(path, put("a", "b")))
	db, err := Open(path, nil)
	check(t, err)
	t.Cleanup(func() { db.Close() })
	return db, path
}

func expectWords(t *testing.T, db *DB, want ...string) {
	t.Helper()
	var got, faults []string
	check(t, db.View(func(tx *Tx) error { got, faults = words.List(tx, ""), tx.Faults(); return nil }))
	if !slices.Equal(got, want) || faults != nil {
		t.Errorf("the database holds %q with faults %q, want %q", got, faults, want)
	}
}

func TestKeysSortAsTheirPartsDo(t *testing.T) {
	for _, keys := range [][]Key{
		{Number(0), Number(9), Number(10), Number(255), Number(256)},
		{Text("a") + Number(300), Text("a b") + Number(2), Text("ab") + Number(1)},
		{Moment(time.Time{}), Moment(time.Unix(0, 1000)), Moment(time.Unix(1<<33, 0))},
	} {
		if !slices.IsSorted(keys) {
			t.Errorf("%q are out of order", keys)
		}
	}
	if got := (Number(300) + Text("a")).Number(); got != 300 {
		t.Errorf("a key that begins with 300 reads as %d", got)
	}
}

func TestATableIsReadAndClearedByKey(t *testing.T) {
	db, _ := sample(t)
	check(t, db.Update(func(tx *Tx) error {
		check(t, put("ab", "c", "d")(tx))
		unused := NewTable[int]("unused")
		for name, holds := range map[string]bool{
			"Get":    *words.Get(tx, Text("a")) == "a" && words.Get(tx, Text("z")) == nil,
			"Has":    words.Has(tx, Text("a")) && !words.Has(tx, "a"),
			"List":   slices.Equal(words.List(tx, Text("a")), []string{"a"}),
			"Keys":   slices.Equal(words.Keys(tx, "a"), []Key{Text("a"), Text("ab")}),
			"From":   len(maps.Collect(words.From(tx, Text("b")))) == 3,
			"Count":  words.Count(tx, "", 3) == 3 && words.Count(tx, "a", 3) == 2,
			"unused": unused.Get(tx, "a") == nil && unused.List(tx, "") == nil && unused.Next(tx) == 1,
		} {
			if !holds {
				t.Errorf("%s is wrong", name)
			}
		}
		words.DeleteBefore(tx, Text("b"))
		words.DeleteIf(tx, func(word *string) bool { return *word == "c" })
		return nil
	}))
	expectWords(t, db, "b", "d")
}

func TestADamagedRecordEndsTheTransactionAndIsListed(t *testing.T) {
	db, _ := sample(t)
	type narrow struct{ A int }
	table := NewTable[narrow](words.Name())
	err := db.Update(func(tx *Tx) error {
		NewTable[struct{ A, B int }](words.Name()).Put(tx, "wide", struct{ A, B int }{})
		if faults := table.Faults(tx); len(faults) != 3 || !strings.Contains(faults[2], `unknown field "B"`) {
			t.Errorf("faults %q, want two strings and an unknown field", faults)
		}
		table.Get(tx, Text("a"))
		return nil
	})
	if err == nil || !strings.Contains(err.Error(), "of words is damaged") {
		t.Errorf("reading a string as a struct: %v", err)
	}
	expectWords(t, db, "a", "b")
}

func TestAFailureUndoesEveryWriteAndOnlyAPanicIsLogged(t *testing.T) {
	for name, fail := range map[string]func() error{
		"error": func() error { return errSample },
		"abort": func() error { Abort(errSample); return nil },
		"panic": func() error { panic(errSample) },
	} {
		t.Run(name, func(t *testing.T) {
			db, _ := sample(t)
			var log strings.Builder
			db.Log.Store(slog.New(slog.NewTextHandler(&log, nil)))
			change := func(tx *Tx) error {
				words.Put(tx, Text("a"), "changed")
				words.Put(tx, Text("a"), "changed again")
				words.Delete(tx, Text("b"))
				words.Put(tx, Number(words.Next(tx)), "new")
				return fail()
			}
			errs := []error{db.Update(change)}
			check(t, db.Update(func(tx *Tx) error {
				check(t, put("before")(tx))
				if errs = append(errs, tx.Try(func() error { return change(tx) })); words.Next(tx) != 1 {
					t.Error("a number was used up")
				}
				return put("later")(tx)
			}))
			expectWords(t, db, "a", "b", "before", "later")
			for _, err := range errs {
				_, disk := errors.AsType[*CommitError](err)
				if disk || !errors.Is(err, errSample) && err.Error() != "internal fault: a sample fault" {
					t.Errorf("the error is %T %q", err, err)
				}
			}
			if strings.Contains(log.String(), "tx_test.go") != (name == "panic") {
				t.Errorf("the log holds %q", log.String())
			}
		})
	}
}

func TestANestedTryIsUndoneAloneOrWithItsParent(t *testing.T) {
	for _, tt := range []struct {
		inner, outer error
		want         []string
	}{
		{nil, nil, []string{"a", "b", "first", "inner", "last"}},
		{errSample, nil, []string{"a", "b", "first", "last"}},
		{nil, errSample, []string{"a", "b"}},
		{errSample, errSample, []string{"a", "b"}},
	} {
		db, _ := sample(t)
		check(t, db.Update(func(tx *Tx) error {
			_ = tx.Try(func() error {
				check(t, put("first")(tx))
				_ = tx.Try(func() error { return errors.Join(put("inner")(tx), tt.inner) })
				return errors.Join(put("last")(tx), tt.outer)
			})
			return nil
		}))
		expectWords(t, db, tt.want...)
	}
}

func TestAFaultOfTheFileIsToldFromOneOfTheChange(t *testing.T) {
	db, _ := sample(t)
	if db.View(put("c")) == nil {
		t.Error("a view could write")
	}
	check(t, db.Close())
	if err, disk := errors.AsType[*CommitError](db.Update(put("c"))); !disk {
		t.Errorf("writing to a closed file: %v", err)
	}
}

func TestAnyFlippedBitOfARecordFailsItsChecksum(t *testing.T) {
	table, key := []byte("words"), []byte("key")
	data := withChecksum(table, key, []byte(`{"move":"e4"}`))
	for _, part := range [][]byte{table, key, data} {
		for bit := range 8 * len(part) {
			part[bit/8] ^= 1 << (bit % 8)
			if intact(table, key, data) && json.Valid(data) {
				t.Errorf("%q passes as %s of %s", data, key, table)
			}
			part[bit/8] ^= 1 << (bit % 8)
		}
	}
	if !intact(table, key, data) || !json.Valid(data) || !intact(table, key, []byte(`"without a checksum"`)) {
		t.Error("a sound record does not pass, or is no longer JSON")
	}
}

func TestARecordWithTheWrongChecksumIsNeverUsed(t *testing.T) {
	db, _ := sample(t)
	check(t, db.Update(func(tx *Tx) error {
		tx.write(words.name, Text("a"), tx.read(words.name, Text("b")))
		return nil
	}))
	var faults []string
	err := db.View(func(tx *Tx) error { faults = tx.Faults(); words.Get(tx, Text("a")); return nil })
	if len(faults) != 1 || err == nil || !strings.Contains(err.Error(), "checksum") {
		t.Errorf("faults %q and error %v, want the checksum in each", faults, err)
	}
}

func TestWaitingWritesAreSeenAsIfTheyWereStored(t *testing.T) {
	db, _ := sample(t)
	random, want := rand.New(rand.NewPCG(1, 2)), map[string]bool{"a": true, "b": true}
	check(t, db.Update(func(tx *Tx) error {
		for range 5000 {
			word := fmt.Sprint(random.IntN(200))
			if words.Has(tx, Text(word)) != want[word] {
				t.Fatalf("Has(%s) is not %t", word, want[word])
			}
			switch random.IntN(7) {
			case 0, 1, 2:
				words.Put(tx, Text(word), word)
				want[word] = true
			case 3, 4:
				words.Delete(tx, Text(word))
				delete(want, word)
			case 5:
				_ = tx.Try(func() error {
					words.Put(tx, Text(word), "undone")
					words.Keys(tx, "")
					words.Put(tx, "", "no key")
					return nil
				})
			default:
				if got := words.List(tx, ""); !slices.Equal(got, slices.Sorted(maps.Keys(want))) {
					t.Fatalf("the table holds %q, want %v", got, want)
				}
			}
		}
		return nil
	}))
	expectWords(t, db, slices.Sorted(maps.Keys(want))...)
}
