package control

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"chesspost/internal/publish"
	"chesspost/tourney"
)

var now = time.Date(2027, 1, 21, 9, 0, 0, 0, time.UTC)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func opener(dir string) Opener {
	return func() (*tourney.Office, error) {
		options := tourney.Options{Create: true, Address: "chess@example.org"}
		return tourney.Open(filepath.Join(dir, "chesspost.db"), options)
	}
}

// serve stands in for a daemon, until the test ends or stop is called.
func serve(t *testing.T, dir string, wake func()) (stop func()) {
	t.Helper()
	office := must(OpenForDaemon(t.Context(), dir, opener(dir)))
	server := must(Serve(dir, office, wake, slog.New(slog.DiscardHandler)))
	stop = sync.OnceFunc(func() {
		if err := errors.Join(server.Close(), office.Close()); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(stop)
	return stop
}

func cup(id string) tourney.CreateEvent {
	settings := tourney.DefaultSettings()
	settings.ID, settings.Name, settings.Variant = tourney.EventID(id), "Cup", "progressive"
	return tourney.CreateEvent{Settings: settings, Entrants: []tourney.Entrant{
		{ID: "ann", Name: "Ann Sample", Email: "ann@example.org"},
		{ID: "pat", Name: "Pat Sample", Postal: "1 Sample Street"},
	}}
}

func TestDaemonAnswersAsTheOfficeItselfDoes(t *testing.T) {
	dir := t.TempDir()
	client := NewClient(t.Context(), dir, opener(dir))
	var wakes atomic.Int32
	stop := serve(t, dir, func() { wakes.Add(1) })
	closes := now.AddDate(0, 1, 0)
	problems := tourney.SetProblems{ID: "spring", Closes: closes, Problems: []tourney.Problem{
		{FEN: "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", Stipulation: "#2", Points: 2},
	}}
	must(0, problems.Test(t.Context(), time.Minute))
	requests := []tourney.Request{
		cup("cup"), tourney.StartEvent{Event: "cup"}, tourney.EnterTurn{Game: 1, Turn: "e4"},
		tourney.CreateBallot{ID: "next", Question: "What next?", Choices: []string{"Alice", "Sting"}, Closes: closes},
		tourney.EnterVote{Ballot: "next", Player: "pat", Vote: "Sting"},
		problems, tourney.EnterAnswers{Solving: "spring", Player: "pat", Text: "1: Ra6"},
		tourney.CloseSolving{ID: "spring"},
	}
	for _, r := range requests {
		if outcome := must(client.Do(now, r)); outcome.Refused != "" {
			t.Fatalf("%T: %s", r, outcome.Refused)
		}
	}
	views := func(values ...any) string { return string(must(json.Marshal(values))) }
	illegal, withdraw := tourney.EnterTurn{Game: 1, Turn: "e5, Ke3"}, tourney.Withdraw{Event: "cup", Player: "ann"}
	viaClient := func(c *Client) string {
		return views(
			must(Events(c)), must(Event(c, "cup")), must(Players(c)), must(Games(c, now, "cup")),
			must(Game(c, now, 1)), must(Journal(c, 1)), must(Standings(c, now, "cup")),
			must(Publication(c, now, "cup", true)), must(Publications(c, now, nil)), must(Status(c, now)),
			must(Outbox(c)), must(Letters(c, now, true)), must(Verify(c)),
			must(Ballots(c)), must(Ballot(c, "next")), must(Ratings(c, now, "progressive")),
			must(Solvings(c, now)), must(Solving(c, now, "spring")), must(Ladder(c, now)),
			must(c.Preview(now, illegal)), must(c.Preview(now, withdraw)),
		)
	}
	remote := viaClient(client)
	if !client.ViaDaemon() || int(wakes.Load()) != len(requests) {
		t.Errorf("via daemon = %t after %d wakes, want one for each request", client.ViaDaemon(), wakes.Load())
	}
	stop()
	local := viaClient(client)
	o := must(opener(dir)())
	defer o.Close()
	direct := views(
		must(o.Events()), must(o.Event("cup")), must(o.Players()), must(o.Games(now, "cup")),
		must(o.Game(now, 1)), must(o.Journal(1)), must(o.Standings(now, "cup")),
		must(o.Publication(now, "cup", true)), must(publish.Events(o, now, nil)), must(o.Status(now)),
		must(o.Outbox()), must(o.Letters(now, true)), must(o.Verify()),
		must(o.Ballots()), must(o.Ballot("next")), must(o.Ratings(now, "progressive")),
		must(o.Solvings(now)), must(o.Solving(now, "spring")), must(o.Ladder(now)),
		must(o.Preview(now, illegal)), must(o.Preview(now, withdraw)),
	)
	if remote != direct || local != direct || client.ViaDaemon() {
		t.Errorf("the three ways differ:\nsocket %s\nlocal  %s\noffice %s", remote, local, direct)
	}
}

func TestErrorsKeepTheirTypes(t *testing.T) {
	dir := t.TempDir()
	serve(t, dir, func() {})
	client := NewClient(t.Context(), dir, opener(dir))
	_, err := Event(client, "gone")
	if missing, ok := errors.AsType[*tourney.NotFoundError](err); !ok || missing.Name != "gone" {
		t.Errorf("got %#v, want a NotFoundError", err)
	}
	_, err = client.Do(now, cup("not an id"))
	if field, ok := errors.AsType[*tourney.FieldError](err); !ok || field.Field != "id" {
		t.Errorf("got %#v, want a FieldError", err)
	}
}

func TestSocketIsPrivateHoweverLongItsPathAndWhateverWasLeftThere(t *testing.T) {
	for _, dir := range []string{t.TempDir(), filepath.Join(t.TempDir(), strings.Repeat("long", 40))} {
		if err := must(opener(dir)()).Close(); err != nil {
			t.Fatal(err)
		}
		must(listen(dir)).Close() // as a killed daemon leaves it
		client := NewClient(t.Context(), dir, opener(dir))
		if must(Events(client)); client.ViaDaemon() {
			t.Error("a stale socket was taken for a daemon")
		}
		stop := serve(t, dir, func() {})
		if must(Events(client)); !client.ViaDaemon() {
			t.Error("the daemon was not reached")
		}
		if mode := must(os.Stat(socketPath(dir))).Mode().Perm(); mode != 0o600 && runtime.GOOS != "windows" {
			t.Errorf("the socket's mode is %v", mode)
		}
		stop()
		if left := must(os.ReadDir(dir)); len(left) != 1 {
			t.Errorf("left behind: %v", left)
		}
	}
}

func TestSecondDaemonIsRefusedAndTheFirstGoesOn(t *testing.T) {
	dir := t.TempDir()
	serve(t, dir, func() {})
	_, err := OpenForDaemon(t.Context(), dir, opener(dir))
	if !errors.Is(err, ErrRunning) || !strings.Contains(err.Error(), fmt.Sprint("process ", os.Getpid())) {
		t.Errorf("got %v, want ErrRunning with our process", err)
	}
	client := NewClient(t.Context(), dir, opener(dir))
	if must(Events(client)); !client.ViaDaemon() {
		t.Error("the first daemon no longer answers")
	}
}

func TestRequestsAreDoneOnceWhileDaemonsComeAndGo(t *testing.T) {
	const commands, each = 3, 10
	dir := t.TempDir()
	var running sync.WaitGroup
	done := make(chan struct{}, commands*each)
	for c := range commands {
		running.Go(func() {
			for i := range each {
				// A repeat would be refused, as the id is then taken.
				event := cup(fmt.Sprintf("cup-%d-%d", c, i))
				outcome, err := NewClient(t.Context(), dir, opener(dir)).Do(now, event)
				if err != nil || outcome.Refused != "" {
					t.Errorf("got %+v, %v", outcome, err)
				}
				done <- struct{}{}
			}
		})
	}
	for range each {
		stop := serve(t, dir, func() {})
		<-done
		stop()
		<-done
	}
	running.Wait()
	if events := must(Events(NewClient(t.Context(), dir, opener(dir)))); len(events) != commands*each {
		t.Errorf("%d events were stored, want %d", len(events), commands*each)
	}
}

// dyingDaemon greets and then drops the call, like a daemon that is killed. It returns a count of the calls.
func dyingDaemon(t *testing.T, dir string, speaks int) *atomic.Int32 {
	listener := must(listen(dir))
	t.Cleanup(func() { listener.Close() })
	var asked atomic.Int32
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			fmt.Fprintf(conn, `{"protocol": %d}`+"\n", speaks)
			if bufio.NewScanner(conn).Scan() {
				asked.Add(1)
				listener.Close()
			}
			conn.Close()
		}
	}()
	return &asked
}

func TestOnlyQuestionsAreRepeatedAfterADaemonDies(t *testing.T) {
	dir := t.TempDir()
	client := NewClient(t.Context(), dir, opener(dir))
	dyingDaemon(t, dir, protocol)
	if _, err := client.Do(now, cup("cup")); err == nil || !strings.Contains(err.Error(), "may or may not") {
		t.Errorf("got %v, want to be told that the outcome is unknown", err)
	}
	asked := dyingDaemon(t, dir, protocol)
	if events, err := Events(client); err != nil || len(events) != 0 || asked.Load() != 1 {
		t.Errorf("got %v, %v after %d calls; want no events, from the database itself", events, err, asked.Load())
	}
}

func TestDaemonOfAnotherVersionIsAskedNothing(t *testing.T) {
	for _, theirs := range []int{protocol - 1, protocol + 1} {
		dir := t.TempDir()
		asked := dyingDaemon(t, dir, theirs)
		_, err := NewClient(t.Context(), dir, opener(dir)).Do(now, cup("cup"))
		if err == nil || !strings.Contains(err.Error(), restartAdvice) || asked.Load() != 0 {
			t.Errorf("protocol %d: got %v after %d calls, want advice to restart", theirs, err, asked.Load())
		}
	}
}

func TestCallThatIsNotUnderstoodChangesNothing(t *testing.T) {
	dir := t.TempDir()
	serve(t, dir, func() {})
	for _, tt := range []struct{ name, arguments string }{
		{"do", `{}`}, {"dance", `{}`}, {"do", `[]`},
		{"do", `{"Second": {"kind": "Dance", "fields": {}}}`},
		{"do", `{"Second": {"kind": "RetryMail", "fields": {"OnlyPrompts": true}}}`},
		{"do", `{"Second": {"kind": "RetryMail", "fields": {}}, "Third": true}`},
	} {
		conn := must(dial(t.Context(), dir))
		err := conn.call(t.Context(), tt.name, json.RawMessage(tt.arguments), new(tourney.Outcome))
		if err == nil || !strings.Contains(err.Error(), restartAdvice) {
			t.Errorf("%+v got %v", tt, err)
		}
		conn.Close()
	}
}

func TestStoppingDaemonAnswersACommandThatItHasGreeted(t *testing.T) {
	dir := t.TempDir()
	stop := serve(t, dir, func() {})
	conn := must(dial(t.Context(), dir))
	defer conn.Close()
	go stop()
	for err := error(nil); err == nil; runtime.Gosched() {
		_, err = os.Stat(socketPath(dir))
	}
	var outcome tourney.Outcome
	err := conn.call(t.Context(), doName, pair[time.Time, request]{now, request{cup("cup")}}, &outcome)
	if err != nil || len(outcome.Changes) == 0 {
		t.Errorf("got %+v, %v; want the event created", outcome, err)
	}
}

func TestPanicIsAnsweredAndLoggedWithItsStack(t *testing.T) {
	dir := t.TempDir()
	var log strings.Builder
	var missing *tourney.Office
	server := must(Serve(dir, missing, func() {}, slog.New(slog.NewTextHandler(&log, nil))))
	_, err := Events(NewClient(t.Context(), dir, opener(dir)))
	server.Close()
	if err == nil || !strings.Contains(err.Error(), "see its log") || !strings.Contains(log.String(), "tourney.") {
		t.Errorf("got %v, and this log:\n%s", err, &log)
	}
}

func TestACopyIsTheSameWithOrWithoutTheDaemonAndNeedsNoRoomBesideTheDatabase(t *testing.T) {
	dir := t.TempDir()
	client := NewClient(t.Context(), dir, opener(dir))
	must(client.Do(now, cup("cup")))
	var local, remote bytes.Buffer
	must(0, client.Copy(&local))
	serve(t, dir, func() {})
	untouched := must(os.Stat(dir)).ModTime()
	must(0, client.Copy(&remote))
	if !client.ViaDaemon() || local.Len() == 0 || !bytes.Equal(local.Bytes(), remote.Bytes()) {
		t.Errorf("the copies have %d and %d bytes, and differ", local.Len(), remote.Len())
	}
	if !must(os.Stat(dir)).ModTime().Equal(untouched) {
		t.Error("a file was made in the data directory")
	}
}

func TestACopyThatTheDaemonCannotFinishIsAnError(t *testing.T) {
	dir := t.TempDir()
	office := must(opener(dir)())
	defer must(Serve(dir, office, func() {}, slog.New(slog.DiscardHandler))).Close()
	must(0, office.Close())
	if err := NewClient(t.Context(), dir, opener(dir)).Copy(new(bytes.Buffer)); err == nil {
		t.Error("a copy of a closed database succeeded")
	}
}
