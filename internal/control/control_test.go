package control

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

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
		return tourney.Open(filepath.Join(dir, "chesspost.db"), tourney.Options{Create: true, Address: "chess@example.org"})
	}
}

// serve stands in for a daemon, until the test ends or stop is called.
func serve(t *testing.T, dir string, wake func()) (stop func()) {
	t.Helper()
	office := must(Claim(t.Context(), dir, opener(dir)))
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
		{ID: "ann", Name: "Ann Sample", Email: "ann@example.org"}, {ID: "pat", Name: "Pat Sample", Postal: "1 Sample Street"},
	}}
}

func TestDaemonAnswersAsTheOfficeItselfDoes(t *testing.T) {
	dir := t.TempDir()
	client := NewClient(t.Context(), dir, opener(dir))
	var wakes atomic.Int32
	stop := serve(t, dir, func() { wakes.Add(1) })
	for _, r := range []tourney.Request{cup("cup"), tourney.StartEvent{Event: "cup"}, tourney.EnterTurn{Game: 1, Turn: "e4"}} {
		if outcome := must(client.Do(now, r)); outcome.Refused != "" {
			t.Fatalf("%T: %s", r, outcome.Refused)
		}
	}
	views := func(door Door) string {
		return string(must(json.Marshal([]any{
			must(door.Events()), must(door.Event("cup")), must(door.Players()), must(door.Games(now, "cup")), must(door.Game(now, 1)),
			must(door.Journal(1)), must(door.Standings(now, "cup")), must(door.Publication(now, "cup", true)), must(door.Status(now)),
			must(door.Outbox()), must(door.Letters(now, true)), must(door.Verify()),
			must(door.Preview(now, tourney.EnterTurn{Game: 1, Turn: "e5, Ke3"})),
			must(door.Preview(now, tourney.Withdraw{Event: "cup", Player: "ann"})),
		})))
	}
	remote := views(client)
	if !client.ViaDaemon() || wakes.Load() != 3 {
		t.Errorf("via daemon = %t after %d wakes, want true after one for each of 3 requests", client.ViaDaemon(), wakes.Load())
	}
	stop()
	local := views(client)
	office := must(opener(dir)())
	defer office.Close()
	if direct := views(office); remote != direct || local != direct || client.ViaDaemon() {
		t.Errorf("the three ways differ:\nsocket %s\nlocal  %s\noffice %s", remote, local, direct)
	}
}

func TestErrorsKeepTheirTypes(t *testing.T) {
	dir := t.TempDir()
	serve(t, dir, func() {})
	client := NewClient(t.Context(), dir, opener(dir))
	_, err := client.Event("gone")
	if missing, ok := errors.AsType[*tourney.NotFoundError](err); !ok || missing.Name != "gone" {
		t.Errorf("got %#v, want a NotFoundError", err)
	}
	_, err = client.Do(now, cup("not an id"))
	if field, ok := errors.AsType[*tourney.FieldError](err); !ok || field.Field != "id" {
		t.Errorf("got %#v, want a FieldError", err)
	}
}

func TestEveryRequestCanCrossTheSocket(t *testing.T) {
	var declared, carried []string
	for _, path := range must(filepath.Glob("../../tourney/*.go")) {
		for _, match := range regexp.MustCompile(`(?m)^func \((?:\w+ )?([A-Z]\w*)\) apply\(`).FindAllSubmatch(must(os.ReadFile(path)), -1) {
			declared = append(declared, string(match[1]))
		}
	}
	for _, kind := range requestKinds {
		var back request
		if err := json.Unmarshal(must(json.Marshal(request{kind})), &back); err != nil || !reflect.DeepEqual(back.Request, kind) {
			t.Errorf("%T came back as %#v, %v", kind, back.Request, err)
		}
		carried = append(carried, reflect.TypeOf(kind).Name())
	}
	slices.Sort(declared)
	if slices.Sort(carried); !slices.Equal(declared, carried) {
		t.Errorf("tourney has %v\nrequestKinds %v", declared, carried)
	}
}

func TestSocketIsPrivateHoweverLongItsPathAndWhateverWasLeftThere(t *testing.T) {
	for _, dir := range []string{t.TempDir(), filepath.Join(t.TempDir(), strings.Repeat("long", 40))} {
		if err := must(opener(dir)()).Close(); err != nil {
			t.Fatal(err)
		}
		must(listen(dir)).Close() // as a killed daemon leaves it
		client := NewClient(t.Context(), dir, opener(dir))
		if must(client.Events()); client.ViaDaemon() {
			t.Error("a stale socket was taken for a daemon")
		}
		stop := serve(t, dir, func() {})
		if must(client.Events()); !client.ViaDaemon() {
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
	if _, err := Claim(t.Context(), dir, opener(dir)); !errors.Is(err, ErrRunning) {
		t.Errorf("got %v, want ErrRunning", err)
	}
	client := NewClient(t.Context(), dir, opener(dir))
	if must(client.Events()); !client.ViaDaemon() {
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
				outcome, err := NewClient(t.Context(), dir, opener(dir)).Do(now, cup(fmt.Sprintf("cup-%d-%d", c, i)))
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
	if events := must(NewClient(t.Context(), dir, opener(dir)).Events()); len(events) != commands*each {
		t.Errorf("%d events were stored, want %d", len(events), commands*each)
	}
}

// mute greets, and then hangs up on whatever it is asked, as a daemon does that is killed at that moment.
func mute(t *testing.T, dir string, speaks int) *atomic.Int32 {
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
	mute(t, dir, protocol)
	if _, err := client.Do(now, cup("cup")); err == nil || !strings.Contains(err.Error(), "may or may not") {
		t.Errorf("got %v, want to be told that the outcome is unknown", err)
	}
	asked := mute(t, dir, protocol)
	if events, err := client.Events(); err != nil || len(events) != 0 || asked.Load() != 1 {
		t.Errorf("got %v, %v after %d calls; want no events, from the database itself", events, err, asked.Load())
	}
}

func TestDaemonOfAnotherVersionIsAskedNothing(t *testing.T) {
	dir := t.TempDir()
	asked := mute(t, dir, protocol+1)
	_, err := NewClient(t.Context(), dir, opener(dir)).Do(now, cup("cup"))
	if err == nil || !strings.Contains(err.Error(), restart) || asked.Load() != 0 {
		t.Errorf("got %v after %d calls, want advice to restart and no call", err, asked.Load())
	}
}

func TestCallThatIsNotUnderstoodChangesNothing(t *testing.T) {
	dir := t.TempDir()
	serve(t, dir, func() {})
	for _, line := range []string{
		`{"method": "do"}`, `{"method": "dance"}`, `[]`,
		`{"method": "do", "request": {"kind": "Dance", "fields": {}}}`,
		`{"method": "do", "request": {"kind": "RetryMail", "fields": {"OnlyPrompts": true}}}`,
	} {
		l := must(dial(t.Context(), dir))
		must(fmt.Fprintln(l, line))
		var answer reply
		if err := l.decoder.Decode(&answer); err != nil || answer.Fault == nil || !strings.Contains(answer.Fault.Text, restart) {
			t.Errorf("%s got %+v, %v", line, answer, err)
		}
		l.Close()
	}
}
