package wholefile

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAFileIsReplacedWholeOrNotAtAll(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	for _, failure := range []error{nil, errors.New("a sample fault")} {
		err := Write(path, 0o600, func(draft *os.File) error {
			_, err := fmt.Fprint(draft, failure)
			return errors.Join(err, failure)
		})
		content, _ := os.ReadFile(path)
		files, _ := os.ReadDir(filepath.Dir(path))
		if !errors.Is(err, failure) || string(content) != "<nil>" || len(files) != 1 {
			t.Errorf("with %v: got %v, the content %q and the files %v", failure, err, content, files)
		}
	}
}

func TestOnlyAbandonedDraftsAreRemoved(t *testing.T) {
	ended := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^$")
	check(t, ended.Run())
	dir := t.TempDir()
	files := []struct {
		name string
		age  time.Duration
		kept bool
	}{
		{fmt.Sprintf("%s%d-1", draftPrefix, ended.Process.Pid), 0, false},
		{draftStem() + "1", 0, true},
		{draftStem() + "2", 2 * time.Hour, false},
		{draftPrefix + "123456789", 0, true},
		{draftPrefix + "987654321", 2 * time.Hour, false},
		{"chesspost.db", 2 * time.Hour, true},
	}
	for _, file := range files {
		path := filepath.Join(dir, file.name)
		check(t, errors.Join(os.WriteFile(path, nil, 0o600), os.Chtimes(path, time.Time{}, time.Now().Add(-file.age))))
	}
	check(t, Write(filepath.Join(dir, "new"), 0o600, func(*os.File) error { return nil }))
	for _, file := range files {
		if _, err := os.Stat(filepath.Join(dir, file.name)); (err == nil) != file.kept {
			t.Errorf("%+v: %v", file, err)
		}
	}
}
