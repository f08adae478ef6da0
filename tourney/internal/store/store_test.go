package store

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func contents(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return data
}

func stamp(format int) func(*Tx) error {
	return func(tx *Tx) error { tx.write(metaBucket, Key(formatKey), []byte(strconv.Itoa(format))); return nil }
}

// closedSample returns the path of the sample database after a change.
func closedSample(t *testing.T, change func(*Tx) error) string {
	t.Helper()
	db, path := sample(t)
	check(t, errors.Join(db.Update(change), db.Close()))
	return path
}

func expectFile(t *testing.T, path string, format int, want ...string) {
	t.Helper()
	db, err := OpenReadOnly(path)
	check(t, err)
	defer db.Close()
	expectWords(t, db, want...)
	var got int
	if check(t, db.View(func(tx *Tx) error { got = tx.Format(); return nil })); got != format {
		t.Errorf("%s has format %d, want %d", path, got, format)
	}
}

func TestAnUnfitFileIsRefusedAndLeftAlone(t *testing.T) {
	sound, page := contents(t, closedSample(t, put())), os.Getpagesize()
	foreign := closedSample(t, func(tx *Tx) error { return tx.bolt.DeleteBucket(metaBucket) })
	for why, data := range map[string][]byte{
		"it is empty":              {},
		"is not a database":        bytes.Repeat([]byte("text "), page),
		"it is truncated":          sound[:3*page],
		"its pages cannot be read": append(sound[:2*page:2*page], make([]byte, len(sound)-2*page)...),
		"not a chesspost database": contents(t, foreign),
		"no format version":        contents(t, closedSample(t, stamp(0))),
		"upgrade chesspost":        contents(t, closedSample(t, stamp(Format+1))),
	} {
		path := filepath.Join(t.TempDir(), "db")
		check(t, os.WriteFile(path, data, 0o600))
		check(t, Create(path, put("new")))
		_, err := Open(path, nil)
		damage := why != "upgrade chesspost"
		if err == nil || !strings.Contains(err.Error(), why) || errors.Is(err, ErrDamaged) != damage {
			t.Errorf("Open = %v, want %q", err, why)
		}
		if !bytes.Equal(contents(t, path), data) {
			t.Errorf("%s: the file was changed", why)
		}
	}
}

func TestAFileInUseOrNeverFinishedIsNotCalledDamaged(t *testing.T) {
	_, path := sample(t)
	if err := Create(path+"2", func(*Tx) error { return errSample }); !errors.Is(err, errSample) {
		t.Errorf("Create = %v, want its filler's error", err)
	}
	for path, want := range map[string]error{path: ErrInUse, path + "2": ErrMissing} {
		if _, err := Open(path, nil); !errors.Is(err, want) {
			t.Errorf("Open = %v, want %v", err, want)
		}
	}
}

func TestMigrationRunsOnceAndAfterItsBackup(t *testing.T) {
	path := closedSample(t, stamp(1))
	for _, word := range []string{"migrated", "migrated again"} {
		db, err := Open(path, func(tx *Tx) {
			expectFile(t, path+".format-1", 1, "a", "b")
			words.Put(tx, Text(word), word)
		})
		check(t, err)
		check(t, db.Close())
	}
	expectFile(t, path, Format, "a", "b", "migrated")
}

func TestAMigrationKeepsEarlierCopiesAndNamesItsOwn(t *testing.T) {
	path := closedSample(t, stamp(1))
	check(t, os.WriteFile(path+".format-1", []byte("earlier"), 0o600))
	db, err := Open(path, func(*Tx) {})
	check(t, err)
	defer db.Close()
	if db.BeforeUpgrade != path+".format-1-2" || string(contents(t, path+".format-1")) != "earlier" {
		t.Errorf("the copy is %q, or the earlier one was changed", db.BeforeUpgrade)
	}
	expectFile(t, db.BeforeUpgrade, 1, "a", "b")
}

func TestAMigrationThatFailsOrHasNoBackupLeavesTheFileAsItWas(t *testing.T) {
	for _, backupFails := range []bool{false, true} {
		path := closedSample(t, stamp(1))
		before := contents(t, path)
		if backupFails {
			tooLongToExtend := path + strings.Repeat("x", 250)
			check(t, os.Rename(path, tooLongToExtend))
			path = tooLongToExtend
		}
		_, err := Open(path, func(tx *Tx) { words.Delete(tx, Text("a")); Abort(errSample) })
		if err == nil || errors.Is(err, errSample) == backupFails || !bytes.Equal(contents(t, path), before) {
			t.Errorf("backup fails %v: Open = %v, or the file was changed", backupFails, err)
		}
		expectFile(t, path, 1, "a", "b")
		if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 1 {
			t.Errorf("backup fails %v: the directory holds %v", backupFails, files)
		}
	}
}

func TestAnUnwritableFileIsReadInTodaysFormatAndNeverChanged(t *testing.T) {
	for format, want := range map[int][]string{1: {"a", "b", "migrated"}, Format: {"a", "b"}} {
		path, scratch := closedSample(t, stamp(format)), t.TempDir()
		t.Setenv("TMPDIR", scratch)
		before := contents(t, path)
		db, err := OpenUnwritable(path, func(tx *Tx) { words.Put(tx, Text("migrated"), "migrated") }, errSample)
		check(t, err)
		expectWords(t, db, want...)
		check(t, db.ViewAlone(put()))
		if err := db.Update(put("c")); !errors.Is(err, errSample) {
			t.Errorf("Update = %v, want the reason why it cannot be written", err)
		}
		check(t, db.Close())
		if left, _ := os.ReadDir(scratch); len(left) > 0 || !bytes.Equal(contents(t, path), before) {
			t.Errorf("format %d: the file was changed, or %v was left", format, left)
		}
	}
}

func TestBackupSparesTheDatabaseAndKeepsOnlyAnAcceptedCopy(t *testing.T) {
	db, path := sample(t)
	accept := func(string) error { return nil }
	check(t, errors.Join(db.Backup(path+".copy", accept), db.Update(put("c"))))
	if err := db.Backup(path+".copy", func(string) error { return errSample }); !errors.Is(err, errSample) {
		t.Errorf("Backup = %v, want the check's error", err)
	}
	expectFile(t, path+".copy", Format, "a", "b")
	if db.Backup(path, accept) == nil || db.Backup(filepath.Join(path+".missing", "copy"), accept) == nil {
		t.Error("a backup over the database, or into no directory, succeeded")
	}
}

func TestReplaceKeepsEveryFileThatItDisplaces(t *testing.T) {
	backup, own := sample(t)
	live, path := sample(t)
	refused := func(path string, amend func(*Tx) error, why string) {
		if _, err := backup.Replace(path, amend); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("Replace = %v, want %q", err, why)
		}
	}
	refused(own, put(), "the database itself")
	refused(path, put(), "in use")
	check(t, errors.Join(live.Update(put("live")), live.Close()))
	refused(path, func(*Tx) error { return errSample }, "sample fault")
	for _, n := range []string{"1", "2"} {
		if aside, err := backup.Replace(path, put(n)); err != nil || aside != path+".replaced-"+n {
			t.Errorf("Replace %s = %q, %v", n, aside, err)
		}
	}
	expectFile(t, path+".replaced-1", Format, "a", "b", "live")
	expectFile(t, path, Format, "2", "a", "b")
	expectWords(t, backup, "a", "b")
}

// FuzzAChangedByteIsFoundOrHarmless has a seed for each byte of the header and first element of every page.
func FuzzAChangedByteIsFoundOrHarmless(f *testing.F) {
	var want []string
	for i := range 200 {
		want = append(want, strconv.Itoa(1000+i))
	}
	path := filepath.Join(f.TempDir(), "db")
	err := Create(path, func(tx *Tx) error { NewTable[int]("small").Put(tx, "k", 1); return put(want...)(tx) })
	sound, errRead := os.ReadFile(path)
	if err := errors.Join(err, errRead); err != nil {
		f.Fatal(err)
	}
	for page := 2; page < 14; page++ {
		for at := range pageHeaderSize + elementSize {
			f.Add(uint(page*os.Getpagesize()+at), byte(page)) // one makes a branch point to itself
		}
	}
	f.Fuzz(func(t *testing.T, at uint, value byte) {
		data := bytes.Clone(sound)
		data[at%uint(len(data))] = value
		path := filepath.Join(t.TempDir(), "db")
		check(t, os.WriteFile(path, data, 0o600))
		db, err := OpenReadOnly(path)
		if err != nil {
			return
		}
		defer db.Close()
		_ = db.View(func(tx *Tx) error { // an error is damage found
			if tx.Faults() == nil && words.Faults(tx) == nil && !slices.Equal(words.List(tx, ""), want) {
				t.Error("the words have changed, and no fault was found")
			}
			return nil
		})
	})
}

func TestARewriteLeavesNoTraceOrElseNoChange(t *testing.T) {
	path, words := filepath.Join(t.TempDir(), "test.db"), NewTable[string]("words")
	must(Create(path, func(tx *Tx) error {
		words.Put(tx, Number(words.Next(tx)), "marmalade")
		words.Put(tx, Number(words.Next(tx)), "toast")
		return nil
	}))
	db, err := Open(path, nil)
	must(err)
	defer db.Close()
	for _, failure := range []error{errors.New("no"), nil} {
		err := db.Rewrite(func(tx *Tx) error { words.Delete(tx, Number(1)); return failure })
		file, _ := os.ReadFile(path)
		if held := strings.Contains(string(file), "marmalade"); !errors.Is(err, failure) || held != (failure != nil) {
			t.Errorf("a rewrite that returns %v gave %v, and the file holds the record: %t", failure, err, held)
		}
	}
	must(db.Update(func(tx *Tx) error {
		if left, next := words.List(tx, ""), words.Next(tx); len(left) != 1 || left[0] != "toast" || next != 3 {
			t.Errorf("%q is left, and the next number is %d", left, next)
		}
		return nil
	}))
}
