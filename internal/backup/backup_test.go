package backup

import (
	"errors"
	"os"
	"slices"
	"testing"
	"time"

	"chesspost/internal/config"
	"chesspost/tourney"
)

var now = time.Date(2027, 3, 1, 9, 0, 0, 0, time.UTC)

func touch(path string) error { return os.WriteFile(path, nil, 0o600) }

func TestBackupDatedInTheFutureDelaysNoOther(t *testing.T) {
	plan := config.Backup{Dir: t.TempDir(), Every: time.Hour, Keep: 1}
	for _, at := range []time.Time{now.AddDate(1, 0, 0), now} {
		if _, err := Rotate(plan, at, touch); err != nil {
			t.Fatal(err)
		}
	}
	due, err := Rotate(plan, now.Add(time.Minute), touch)
	if backups := List(plan.Dir); err != nil || due != 59*time.Minute || len(backups) != 2 {
		t.Errorf("got %v, %v and %v; want two backups, and the next in 59 minutes", due, err, backups)
	}
}

func TestFailedBackupRemovesNoOlderOne(t *testing.T) {
	plan := config.Backup{Dir: t.TempDir(), Every: time.Hour, Keep: 1}
	if _, err := Rotate(plan, now, touch); err != nil {
		t.Fatal(err)
	}
	before, full := List(plan.Dir), errors.New("the disk is full")
	_, err := Rotate(plan, now.Add(time.Hour), func(string) error { return full })
	if after := List(plan.Dir); !errors.Is(err, full) || len(after) != 1 || !slices.Equal(after, before) {
		t.Errorf("got %v and %v, want the failure and %v", err, after, before)
	}
}

func TestOnlyADatabaseOrAnEmptyFileMayBeOverwritten(t *testing.T) {
	t.Chdir(t.TempDir())
	office, err := tourney.Open("database", tourney.Options{Create: true})
	if err != nil {
		t.Fatal(err)
	}
	notes := []byte("These notes are longer than a database's header.")
	if err := errors.Join(office.Close(), touch("empty"), os.WriteFile("notes", notes, 0o600)); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]bool{"database": true, "empty": true, "missing": true, "notes": false} {
		if got := MayOverwrite(path); got != want {
			t.Errorf("MayOverwrite(%q) = %t, want %t", path, got, want)
		}
	}
}
