package daemon

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"chesspost/internal/mailclient"
	"chesspost/mailer"
	"chesspost/reports"
	"chesspost/rules"
	"chesspost/tourney"
)

// world is an office with one game. It keeps all that anyone but the player who sends lines could see.
type world struct {
	*testing.T
	office *tourney.Office
	now    time.Time
	sender string
	last   map[string]mailclient.Mail
	seen   []string
	shown  int // how many of the sender's own mails showed lines
}

func sure[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func openWorld(t *testing.T, path string) *world {
	office := sure(tourney.Open(path, tourney.Options{
		Create: true, Address: "chess@example.org", Director: directorAddress, Read: readMail,
	}))
	t.Cleanup(func() { _ = office.Close() })
	return &world{T: t, office: office, now: firstMoment, last: map[string]mailclient.Mail{}}
}

func (w *world) post() {
	var sent []tourney.Delivery
	for _, n := range sure(w.office.Pending(w.now, 1000, 0)).Notices {
		n.To.BoardInWords = true
		m := sure(reports.Mail(n, reports.Club{Address: "chess@example.org"}))
		sent = append(sent, tourney.Delivery{Notice: n, At: w.now, Subject: m.Subject, Text: m.Text})
		if n.Game != nil && n.Side != nil {
			w.last[n.To.Email] = mailclient.Mail{
				From: "chess@example.org", To: n.To.Email, Subject: m.Subject, Text: m.Text,
				MessageID: n.Thread.MessageID, References: n.Thread.References,
			}
		}
		switch {
		case n.To.Email == directorAddress: // a line that is not understood is words, which reach the director
		case n.To.Email != w.sender:
			w.seen = append(w.seen, fmt.Sprint(n.To.Email, n.Topic, m.Subject, m.Text, m.HTML, string(m.PGN)))
		case n.Lines != nil:
			w.shown++
		}
	}
	sure(w.office.Delivered(w.now, sent))
	w.seen = append(w.seen, string(sure(json.Marshal(sure(w.office.Publication(w.now, eventID, true))))))
}

// reply answers a player's last mail about the game. Its number gives it the same fingerprint in each world.
func (w *world) reply(number int, from, text string) {
	in := mailer.Parse(w.last[from].Reply(text).Bytes(), mailer.ParseOptions{})
	m := sure(ToMail(in, mailer.Entry{Arrived: w.now}))
	m.Fingerprint = [32]byte{byte(number), byte(number >> 8)}
	poll := tourney.Poll{Began: w.now, Tolerance: day}
	if err := w.office.Receive(w.now, tourney.Batch{Poll: poll, Mails: []tourney.Mail{m}}); err != nil {
		w.Fatal(err)
	}
	w.post()
}

// linesThatMiss writes a line for a turn other than the one that will be played.
func linesThatMiss(r *rand.Rand, from *rules.Position, played rules.Turn) string {
	other := from.RandomTurn(r)
	if other.After.SameAs(played.After) || other.After.Outcome().Over() {
		return ""
	}
	return fmt.Sprintf("if %s %s then %s %s", from.Label(), other, other.After.Label(), other.After.RandomTurn(r))
}

func TestNothingSentToAPlayerDependsOnTheOpponentsUnfiredLines(t *testing.T) {
	t.Parallel()
	shown := 0
	for seed, variant := range rules.Variants() {
		r, dir := rand.New(rand.NewPCG(uint64(seed), 16)), t.TempDir()
		with, s := openWorld(t, filepath.Join(dir, "with")), chessEvent()
		s.Variant, s.Conditionals, s.ShowMoves = variant.Key(), true, tourney.ShowLive
		sure(with.office.Do(with.now, tourney.CreateEvent{Settings: s, Entrants: []tourney.Entrant{
			{ID: "ann", Name: "Ann Sample", Email: "ann@example.net"},
			{ID: "bob", Name: "Bob Sample", Email: "bob@example.net"},
		}}))
		sure(with.office.Do(with.now, tourney.StartEvent{Event: eventID}))
		if err := with.office.Backup(filepath.Join(dir, "without")); err != nil {
			t.Fatal(err)
		}
		without := openWorld(t, filepath.Join(dir, "without"))
		g := sure(with.office.Game(with.now, 1))
		sender, opponent := string(g.White.ID)+"@example.net", string(g.Black.ID)+"@example.net"
		mails := 0
		both := func(from, plain, lines string) {
			for w, text := range map[*world]string{with: plain + "\n" + lines, without: plain} {
				if w.now = w.now.Add(time.Minute); w == with || plain != "" {
					w.reply(mails, from, text)
				} else {
					w.post()
				}
			}
			mails++
		}
		for _, w := range []*world{with, without} {
			w.sender = sender
			w.post()
		}
		for position, round := sure(g.Position(0)), 0; round < 3 && !position.Outcome().Over(); round++ {
			own := position.RandomTurn(r)
			if own.After.Outcome().Over() {
				break
			}
			answer := own.After.RandomTurn(r)
			both(sender, position.Label()+" "+own.String()+[]string{"", "\n\nGood luck."}[r.IntN(2)],
				linesThatMiss(r, own.After, answer))
			for range 3 {
				if lines := linesThatMiss(r, own.After, answer); lines != "" && r.IntN(2) == 0 {
					both(sender, "", []string{lines, lines, lines + " or so", "cancel conditions"}[r.IntN(4)])
				}
				guess := own.After.RandomTurn(r).String()
				both(opponent, []string{"board", "games", "pgn", "standings", "try " + guess, "Ka1-h8"}[r.IntN(6)], "")
			}
			both(opponent, own.After.Label()+" "+answer.String(), "")
			position = answer.After
		}
		if got, want := with.seen, without.seen; !slices.Equal(got, want) {
			at := 0
			for at < min(len(got), len(want))-1 && got[at] == want[at] {
				at++
			}
			t.Errorf("%s: with lines the opponent sees\n%.2000s\nand without them\n%.2000s", variant.Key(), got[at],
				want[at])
		}
		shown += with.shown
	}
	if shown < len(rules.Variants()) {
		t.Errorf("lines were stored only %d times", shown)
	}
}
