package demo

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"chesspost/cmd/internal/exit"
	"chesspost/internal/config"
	"chesspost/internal/daemon"
	"chesspost/internal/mailclient"
	"chesspost/rules"
	"chesspost/tourney"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func run(ctx context.Context, input string, args ...string) (stdout, stderr string, err error) {
	var out, progress bytes.Buffer
	c := Command()
	c.SilenceUsage, c.SilenceErrors = true, true
	c.SetIn(strings.NewReader(input))
	c.SetOut(&out)
	c.SetErr(&progress)
	c.SetArgs(args)
	err = c.ExecuteContext(ctx)
	return out.String(), progress.String(), err
}

// play runs --play to its end, and returns the mail that it showed.
func play(t *testing.T, dir, input string, args ...string) string {
	t.Helper()
	stdout, stderr, err := run(t.Context(), input, append(args, "--play", "--dir", dir)...)
	if err != nil {
		t.Fatalf("%v\n%s", err, stderr)
	}
	return stdout
}

func openLeft(t *testing.T, dir string) *tourney.Office {
	office := must(daemon.OpenOffice(must(config.Load(filepath.Join(dir, configName))), false))
	t.Cleanup(func() { _ = office.Close() })
	return office
}

func wantIn(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !(mailclient.Mail{Text: text}).Says(phrase) {
			t.Errorf("%q is missing from:\n%s", phrase, text)
		}
	}
}

func put(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestDemoPlaysWholeEventsByMail(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "my demo")
	stdout, stderr, err := run(t.Context(), "", "--dir", dir)
	if err != nil {
		t.Fatalf("%v\n%s", err, stderr)
	}
	wantIn(t, stdout, "Preliminaries, group A", "Preliminaries, group B", "Final (completed)", "Sample Extinction Open")
	wantIn(t, stderr, "which is illegal", "sees the slip", "lost on time", "is asked to confirm", "agreed to a draw",
		filepath.Join(dir, indexName))

	office := openLeft(t, dir)
	reasons, mailedTurns := map[string]int{}, 0
	games := must(office.Games(time.Now(), "championship"))
	games = append(games, must(office.Games(time.Now(), "extinction"))...)
	for _, g := range games {
		if g.Status != tourney.Finished {
			t.Errorf("game %s is %s", g.ID, g.Status)
		}
		reasons[g.Reason]++
		for i := range g.Turns {
			if g.Seat(rules.Color(i%2)).ID != "pat" {
				mailedTurns++
			}
		}
	}
	if reasons[tourney.ByTime] != 1 || reasons[tourney.ByAgreement] != 1 ||
		reasons[tourney.ByResignation] == 0 || reasons["mate"] == 0 {
		t.Errorf("games ended by %v; want one on time, one agreed, a resignation and a mate", reasons)
	}
	if draw := must(office.Event("championship")).Draws[0]; draw.Commitment == nil || draw.Verify() != nil {
		t.Errorf("the draw was not committed, or does not check: %+v", draw)
	}
	if check := must(office.Verify()); len(check.Damage)+len(check.Differences) > 0 {
		t.Errorf("the database does not verify: %+v", check)
	}

	kinds, chatPassedOn := map[string]int{}, false
	for _, path := range must(filepath.Glob(filepath.Join(dir, mailName, "*.eml"))) {
		m := must(mailclient.Read(must(os.ReadFile(path))))
		kinds[m.Kind]++
		chatPassedOn = chatPassedOn || m.From == clubAddress && strings.Contains(m.HTML, remarks[0])
		page := must(os.ReadFile(strings.TrimSuffix(path, ".eml") + ".html"))
		if bytes.Contains(page, []byte("cid:")) {
			t.Errorf("the page of %s lacks its picture", path)
		}
	}
	if kinds["refusal"] != 1 || kinds["confirm"] == 0 || kinds[""] < mailedTurns || !chatPassedOn {
		t.Errorf("mails by kind: %v, for %d mailed turns; chat passed on: %v", kinds, mailedTurns, chatPassedOn)
	}

	index := string(must(os.ReadFile(filepath.Join(dir, indexName))))
	wantIn(t, index, `"site/index.html"`, bulletinName, lettersName, pgnName, "Read the mail")
	for _, link := range regexp.MustCompile(`href="(.*?)"`).FindAllStringSubmatch(index, -1) {
		if _, err := os.Stat(filepath.Join(dir, link[1])); err != nil {
			t.Error(err)
		}
	}
	wantTourOfKinds(t, dir, index, len(kinds))
	records := must(rules.ReadPGN(string(must(os.ReadFile(filepath.Join(dir, pgnName))))))
	if len(records) != len(games) {
		t.Errorf("the PGN has %d games, want %d", len(records), len(games))
	}
}

func TestDemoStopsWhenInterruptedOrOverdue(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	ctx, interrupt := context.WithCancel(t.Context())
	defer time.AfterFunc(300*time.Millisecond, interrupt).Stop()
	if _, _, err := run(ctx, "", "--dir", dir); !errors.Is(err, context.Canceled) {
		t.Errorf("interrupted: got %v", err)
	}
	err := withClub(dir, "", io.Discard, func(c *club) error {
		return runAndReport(t.Context(), c, io.Discard, 300*time.Millisecond)
	})
	if err == nil || !strings.Contains(err.Error(), "had not finished after 300ms") {
		t.Errorf("overdue: got %v", err)
	}
}

func TestSecondDemoReplacesOnlyWhatTheFirstWrote(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	play(t, dir, "e4\n")
	before := must(filepath.Glob(filepath.Join(dir, mailName, "*.eml")))
	mine := []string{
		put(t, dir, "notes.txt", "mine"), put(t, dir, "mail/notes.txt", "mine"), put(t, dir, "data/copy.db", "mine"),
	}
	play(t, dir, "")
	for _, path := range mine {
		if text, err := os.ReadFile(path); string(text) != "mine" {
			t.Errorf("%s was touched: %v", path, err)
		}
	}
	if after := must(filepath.Glob(filepath.Join(dir, mailName, "*.eml"))); len(after) >= len(before) {
		t.Errorf("%d mails are left of the first demo's %d", len(after), len(before))
	}
	if g := must(openLeft(t, dir).Game(time.Now(), 1)); len(g.Turns) != 0 {
		t.Errorf("the first demo's turns are left: %v", g.Moves())
	}
}

func TestDemoRefusesADirectoryThatIsNotItsOwn(t *testing.T) {
	t.Parallel()
	refused := func(dir, kept, why string) {
		t.Helper()
		before := must(os.ReadFile(filepath.Join(dir, kept)))
		_, _, err := run(t.Context(), "", "--dir", dir)
		if exit.Code(err) != 1 || !strings.Contains(err.Error(), why) {
			t.Errorf("with %s: got %v, want a refusal saying %q", kept, err, why)
		}
		if after, _ := os.ReadFile(filepath.Join(dir, kept)); !bytes.Equal(before, after) {
			t.Errorf("%s was changed", kept)
		}
	}
	for _, name := range []string{configName, databaseName, indexName, "site/index.html", championshipName} {
		dir := t.TempDir()
		put(t, dir, name, "mine")
		refused(dir, name, "was not written by a demo")
	}

	dir := t.TempDir()
	play(t, dir, "")
	openLeft(t, dir)
	refused(dir, indexName, "another chesspost is using")
	written := string(must(os.ReadFile(filepath.Join(dir, configName))))
	put(t, dir, configName, strings.ReplaceAll(written, "Sample Postal", "Our"))
	refused(dir, configName, "is not as the demo left it")
}

// wantTourOfKinds follows the front page's first link, and then each mail's link to the next kind.
func wantTourOfKinds(t *testing.T, dir, index string, kinds int) {
	t.Helper()
	seen := map[string]bool{}
	link := regexp.MustCompile(`href="mail/(\d+-(\w+)\.html)"`).FindStringSubmatch(index)
	for link != nil && !seen[link[2]] {
		seen[link[2]] = true
		page := string(must(os.ReadFile(filepath.Join(dir, mailName, link[1]))))
		wantIn(t, index, link[1])
		wantIn(t, page, `rel="next"`)
		link = regexp.MustCompile(`class="tour" href="(\d+-(\w+)\.html)"`).FindStringSubmatch(page)
	}
	if links := strings.Count(index, "href="); len(seen) != kinds || link != nil || links > 100 {
		t.Errorf("the tour has %v, want each of %d kinds once; the front page has %d links", seen, kinds, links)
	}
}
