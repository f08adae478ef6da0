package cli

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"chesspost/internal/config"
)

func TestUsersTextCannotDriveTheTerminal(t *testing.T) {
	if got, want := printable("Ann\x1b[2J\u009b1m\r\a \u202eZoë\n"), "Ann[2J1m Zoë\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTablesLineUpByWidthOnTheScreen(t *testing.T) {
	var p page
	p.table([][]string{{"Zoe\u0308", "1"}, {"王小明", "2"}, {"two\nlines", "3"}})
	if want := "Zoe\u0308        1\n王小明     2\ntwo lines  3\n"; p.String() != want {
		t.Errorf("got\n%swant\n%s", p.String(), want)
	}
}

func TestFailedWriteLeavesTheOldFile(t *testing.T) {
	dir := t.TempDir()
	path, o := filepath.Join(dir, "letters.pdf"), office{cfg: &config.Config{DataDir: dir}}
	if err := os.WriteFile(path, []byte("old"), privateFile); err != nil {
		t.Fatal(err)
	}
	full := errors.New("disk full")
	err := o.save(path, privateFile, func(w io.Writer) error {
		_, err := w.Write(make([]byte, 1<<16))
		return errors.Join(err, full)
	})
	content, _ := os.ReadFile(path)
	if files, _ := os.ReadDir(dir); !errors.Is(err, full) || string(content) != "old" || len(files) != 1 {
		t.Errorf("got %v, with %d bytes in %v; want the error, and the old file alone", err, len(content), files)
	}
}
