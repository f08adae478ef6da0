package outdir

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"
)

type files map[string]string

func cannotExchange(_, _ string) error { return errors.ErrUnsupported }

func eachWay(t *testing.T, test func(t *testing.T, dir string, publish func(files) error)) {
	for name, swap := range map[string]func(a, b string) error{"native": exchange, "portable": cannotExchange} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			test(t, dir, func(pages files) error { return publishWith(swap, dir, pages) })
		})
	}
}

func publishWith(swap func(a, b string) error, dir string, pages files) error {
	u, err := Begin(context.Background(), dir)
	if err != nil {
		return err
	}
	defer u.Close()
	u.exchange = swap
	for name, content := range pages {
		if err := u.Write(name, []byte(content)); err != nil {
			return err
		}
	}
	return u.Commit([]byte(Signature))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, dir string, all files) {
	t.Helper()
	for name, content := range all {
		must(t, os.MkdirAll(filepath.Dir(within(dir, name)), 0o755))
		must(t, os.WriteFile(within(dir, name), []byte(content), 0o644))
	}
}

func expect(t *testing.T, dir string, want files) {
	t.Helper()
	got := files{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || entry.Name() == listName {
			return err
		}
		content, err := os.ReadFile(within(dir, name))
		if string(content) != Signature {
			got[name] = string(content)
		}
		return err
	}))
	if !maps.Equal(got, want) {
		t.Errorf("the directory holds %v, want %v", got, want)
	}
}

func TestOldPagesGoAndOtherPeoplesFilesStay(t *testing.T) {
	eachWay(t, func(t *testing.T, dir string, publish func(files) error) {
		put(t, dir, files{"CNAME": "host", ".git/HEAD": "ref"})
		must(t, publish(files{"a.html": "1", "gone/b.html": "1"}))
		must(t, publish(files{"a.html": "2", "new/c.html": "2", "new/d.html": "2"}))
		expect(t, dir, files{
			"CNAME": "host", ".git/HEAD": "ref",
			"results/a.html": "2", "results/new/c.html": "2", "results/new/d.html": "2",
		})
		if _, err := os.Stat(within(dir, "results/gone")); err == nil {
			t.Error("an emptied folder was left")
		}
		put(t, dir, files{"results/new/photo.jpg": "mine"})
		must(t, publish(files{"a.html": "3"}))
		expect(t, dir, files{
			"CNAME": "host", ".git/HEAD": "ref", "results/a.html": "3", "results/new/photo.jpg": "mine",
		})
	})
}

func TestAFileInTheWayIsNamedAndNothingChanges(t *testing.T) {
	for _, name := range []string{"index.html", "results", "results/games", "results/games/1.html"} {
		eachWay(t, func(t *testing.T, dir string, publish func(files) error) {
			put(t, dir, files{name: "mine"})
			err := publish(files{"a.html": "1", "games/1.html": "1"})
			if err == nil || !strings.Contains(err.Error(), within(dir, name)+" was not written by chesspost") {
				t.Errorf("publishing over %s: %v, want a refusal that names it", name, err)
			}
			expect(t, dir, files{name: "mine"})
		})
	}
}

func TestACrashChangesNothingAndIsClearedAway(t *testing.T) {
	eachWay(t, func(t *testing.T, dir string, publish func(files) error) {
		must(t, publish(files{"a.html": "1"}))
		crashed, err := Begin(t.Context(), dir)
		must(t, err)
		must(t, crashed.Write("a.html", []byte("half")))
		crashed.unlock()
		expect(t, within(dir, Folder), files{"a.html": "1"})
		must(t, publish(files{"a.html": "2"}))
		expect(t, dir, files{"results/a.html": "2"})
	})
}

func TestAnUnchangedPageKeepsItsDate(t *testing.T) {
	eachWay(t, func(t *testing.T, dir string, publish func(files) error) {
		must(t, publish(files{"a.html": "1"}))
		page, then := within(dir, "results/a.html"), time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
		must(t, os.Chtimes(page, then, then))
		must(t, publish(files{"a.html": "1", "b.html": "2"}))
		info, err := os.Stat(page)
		must(t, err)
		if !info.ModTime().Equal(then) {
			t.Errorf("its date is %v, want %v", info.ModTime(), then)
		}
	})
}

func TestASecondUpdateWaitsForTheFirst(t *testing.T) {
	dir := t.TempDir()
	first, err := Begin(t.Context(), dir)
	must(t, err)
	defer first.Close()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Begin(ctx, dir); !errors.Is(err, context.Canceled) {
		t.Errorf("a second Begin = %v, want it to wait until cancelled", err)
	}
}

func TestANameCannotLeaveTheFolder(t *testing.T) {
	dir := t.TempDir()
	if err := publishWith(exchange, dir, files{"../../a.html": "1"}); err == nil {
		t.Error("it was accepted")
	}
	expect(t, dir, files{})
}

func TestAVisitorNeverSeesAnOldPageAfterANewOne(t *testing.T) {
	if runtime.GOOS != "linux" && runtime.GOOS != "darwin" {
		t.Skip("this system cannot exchange folders")
	}
	dir, names := t.TempDir(), []string{"a.html", "m/b.html", "z.html"}
	version := func(n int) error {
		pages := files{}
		for _, name := range names {
			pages[name] = strconv.Itoa(n)
		}
		return publishWith(exchange, dir, pages)
	}
	must(t, version(0))
	done := make(chan error, 1)
	go func() {
		var err error
		for n := 1; n <= 20 && err == nil; n++ {
			err = version(n)
		}
		done <- err
	}()
	for i, newest := 0, 0; len(done) == 0; i++ {
		page := within(dir, Folder+"/"+names[i%len(names)])
		content, err := os.ReadFile(page)
		if errors.Is(err, fs.ErrNotExist) { // the old folder can be cleared away in the middle of one look-up
			content, err = os.ReadFile(page)
		}
		n, _ := strconv.Atoi(string(content))
		if err != nil || n < newest {
			t.Errorf("%s is %q (%v) after version %d was seen", page, content, err, newest)
			break
		}
		newest = n
	}
	must(t, <-done)
}
