package tourney

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"chesspost/tourney/internal/store"
)

// startedSample returns an office in which each of some events has one game, whose prompt has been sent.
func startedSample(t *testing.T, events ...EventID) *sampleOffice {
	t.Helper()
	a := openSample(t, filepath.Join(t.TempDir(), "chesspost.db"), time.Date(2027, 1, 10, 9, 0, 0, 0, time.UTC))
	for _, id := range events {
		s := DefaultSettings()
		s.ID, s.Name, s.Variant, s.Cycles = id, "Sample "+string(id), "progressive", 1
		var players []Entrant
		for i := range 2 {
			name := fmt.Sprint(id, i)
			players = append(players, Entrant{Name: "Sample " + name, Email: name + "@example.org"})
		}
		a.do(CreateEvent{Settings: s, Entrants: players}, StartEvent{Event: id})
	}
	a.post(TopicPrompt)
	return a
}

func (a *sampleOffice) waiting(topic Topic) []Notice {
	return slices.DeleteFunc(sure(a.Pending(a.now, 1000, 0)).Notices, func(n Notice) bool { return n.Topic != topic })
}

func (a *sampleOffice) expectAlert(title string) {
	a.Helper()
	if alerts := a.waiting(TopicAlert); !slices.ContainsFunc(alerts, func(n Notice) bool { return n.Title == title }) {
		a.Errorf("none of %d alerts is headed %q", len(alerts), title)
	}
}

func TestAForfeitThatFailsPartwayLeavesNothingBehind(t *testing.T) {
	a := startedSample(t, "a", "b")
	// The winner's record is first read after the result has been set and the indexes changed.
	winner, rawPlayers := store.Text(sure(a.Game(a.now, 1)).Black.Person), store.NewTable[json.RawMessage]("players")
	swap := func(record json.RawMessage) (old json.RawMessage) {
		sure(0, a.db.Update(func(tx *store.Tx) error {
			old = *rawPlayers.Get(tx, winner)
			rawPlayers.Put(tx, winner, record)
			return nil
		}))
		return old
	}
	journal, sound := sure(a.Journal(1)), swap(json.RawMessage(`"damaged"`))
	a.now = a.now.Add(60 * day)
	a.receive(Mail{From: "list@example.net", Robot: "list mail"}, Message{})
	a.sweep(0)
	swap(sound)

	if g := sure(a.Game(a.now, 1)); g.Status != Playing || len(sure(a.Journal(1))) != len(journal) {
		t.Errorf("the game is %s, with the journal %+v", g.Status, sure(a.Journal(1))[len(journal):])
	}
	if s := sure(a.Status(a.now)); s.Playing != 1 || sure(a.Game(a.now, 2)).Reason != ByTime {
		t.Errorf("%d games are listed as being played, want only the one whose forfeit failed", s.Playing)
	}
	for _, n := range a.waiting(TopicResult) {
		if n.Game.ID == 1 {
			t.Errorf("%s is told a result", n.To.Email)
		}
	}
	a.expectAlert("A clock has failed")
}

func TestKeptMailThatBreaksTheReaderGoesToTheDirectorAndStopsNoSweep(t *testing.T) {
	lost := startedSample(t, "a", "b")
	backup := filepath.Join(t.TempDir(), "backup.db")
	sure(0, lost.Backup(backup))
	lost.do(EnterTurn{Game: 1, Turn: "e4"})
	prompt := lost.post(TopicPrompt)[1]

	a := openSample(t, backup, lost.now)
	var log bytes.Buffer
	a.SetLogger(slog.New(slog.NewTextHandler(&log, nil)))
	a.reply(prompt, Message{Turn: "e5, Nc6"})
	a.options.Read = func(Mail, Context) (Message, error) { panic("a sample fault") }
	a.do(EnterTurn{Game: 1, Turn: "e4"})
	a.sweep(time.Minute)

	a.expectAlert("A mail could not be handled")
	if !strings.Contains(log.String(), "office_faults_test.go") {
		t.Errorf("the log lacks the panic's stack: %s", &log)
	}
	a.post(TopicPrompt)
	a.now = a.now.Add(60 * day)
	a.receive(Mail{From: "list@example.net", Robot: "list mail"}, Message{})
	a.sweep(0)
	unread, other := sure(a.Game(a.now, 1)), sure(a.Game(a.now, 2))
	if unread.Status != Playing || other.Reason != ByTime {
		t.Errorf("the game with the unread mail is %s, and the other ended by %q", unread.Status, other.Reason)
	}
}

func TestAReceiptThatIsQueuedAgainShowsThePlayersOwnTurn(t *testing.T) {
	a := startedSample(t, "a")
	white := sure(a.Game(a.now, 1)).White.Person
	a.do(EnterTurn{Game: 1, Turn: "e4"}, EnterTurn{Game: 1, Turn: "e5, Nc6"})
	a.do(EditPlayer{Player: white, Email: new("corrected@example.org")})
	receipts := slices.DeleteFunc(a.waiting(TopicReceipt), func(n Notice) bool { return n.To.Person != white })
	if len(receipts) != 1 || receipts[0].To.Email != "corrected@example.org" {
		t.Fatalf("White's receipts are %+v", receipts)
	}
	if moves := fmt.Sprint(receipts[0].Game.Moves()); moves != "[[e4]]" {
		t.Errorf("the receipt shows %s, want White's turn alone", moves)
	}
}

func TestAnEnteredTurnIsCheckedForWhoMovesWhatTheySawAndTheTime(t *testing.T) {
	a := startedSample(t, "a")
	g := sure(a.Game(a.now, 1))
	for mentions, r := range map[string]EnterTurn{
		"waits for":             {Game: 1, Turn: "e4", Player: g.Black.ID},
		"has been played since": {Game: 1, Turn: "e4", Seen: new(2)},
	} {
		if refused := sure(a.Do(a.now, r)).Refused; !strings.Contains(refused, mentions) {
			t.Errorf("%+v is refused with %q, want %q", r, refused, mentions)
		}
	}
	late := sure(a.Do(a.now.Add(60*day), EnterTurn{Game: 1, Turn: "e4", Player: g.White.ID, Seen: new(0)}))
	if late.Refused != "" || !strings.Contains(strings.Join(late.Warnings, " "), "had run out") {
		t.Errorf("a turn entered after its time gives %+v, want it played with a warning", late)
	}
}

func TestAFileOfFormat1IsCopiedBeforeItIsMigrated(t *testing.T) {
	path := filepath.Join(t.TempDir(), "chesspost.db")
	sure(0, os.WriteFile(path, unpack(t, "testdata/format-1.db.gz"), 0o600))
	sure(0, openSample(t, path, time.Time{}).Close())
	for name, want := range map[string]int{path + ".format-1": 1, path: store.Format} {
		db := sure(store.OpenReadOnly(name))
		sure(0, db.View(func(tx *store.Tx) error {
			if faults := fileFaults(tx); tx.Format() != want || len(faults) > 0 {
				t.Errorf("%s has format %d and the faults %v, want format %d", name, tx.Format(), faults, want)
			}
			return nil
		}))
		sure(0, db.Close())
	}
	// The copy is a backup like any other.
	sure(Restore(path+".format-1", path))
	if v := sure(openSample(t, path, time.Time{}).Verify()); len(v.Damage) > 0 || v.Games == 0 {
		t.Errorf("the restored copy does not verify: %+v", v)
	}
}
