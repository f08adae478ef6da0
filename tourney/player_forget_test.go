package tourney_test

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"chesspost/rules"
	"chesspost/tourney"
)

// expectNoTrace searches the bytes of the database's file.
func (c *mailClub) expectNoTrace(traces ...string) {
	c.Helper()
	file := bytes.ToLower(must(os.ReadFile(c.path)))
	for _, trace := range traces {
		if at := bytes.Index(file, []byte(strings.ToLower(trace))); at >= 0 {
			c.Errorf("the file still holds %q: %q", trace, file[max(at-200, 0):at+100])
		}
	}
}

// postInFull is post with each mail's words kept, as the daemon has them kept.
func (c *mailClub) postInFull() {
	c.Helper()
	c.deliver(must(c.office.Pending(c.now, 1000, 0)).Notices)
}

func (c *mailClub) deliver(notices []tourney.Notice) {
	c.Helper()
	var deliveries []tourney.Delivery
	for i, text := range c.note(notices) {
		n := notices[i]
		for _, g := range n.Games {
			text += " " + g.White.Name + " " + g.Black.Name
		}
		if n.Game != nil {
			text += " " + n.Game.White.Name + " " + n.Game.Black.Name
		}
		deliveries = append(deliveries, tourney.Delivery{Notice: n, At: c.now, Text: text})
	}
	must(c.office.Delivered(c.now, deliveries))
}

var zebedee = tourney.Entrant{
	Name: "Zebedee Quillfeather", Email: "zq1@quill.example", OtherEmails: []string{"zq2@quill.example"},
	Postal: "9 Inkwell Row\nNibton",
}

const zebedeeID = "zebedee-quillfeather"

var tracesOfZebedee = []string{"zebedee", "quill", "inkwell", "nibton", "zq1@", "zq2@", "marmalade"}

// withZebedee starts the event "open", in which he plays p01 and p02, beside their own game in the cup.
func withZebedee(t *testing.T) (c *mailClub, his tourney.Game) {
	t.Helper()
	c = newMailClub(t, 2)
	c.do(tourney.CreateEvent{
		Settings: cup(func(s *tourney.Settings) {
			s.ID, s.Variant, s.Withdrawal = "open", "chess", tourney.WithdrawalForfeits
			s.Subscribers, s.Deputy = []string{"ZQ2@quill.example", "reader@example.org"}, zebedee.Email
		}),
		Entrants: append(samples(2), zebedee),
	})
	c.do(tourney.StartEvent{Event: "open"})
	cup := c.last["white"]
	c.postInFull()
	c.last["cup"] = cup
	games := must(c.office.Games(c.now, "open"))
	return c, games[slices.IndexFunc(games, func(g tourney.Game) bool { return g.White.ID == zebedeeID })]
}

func TestForgettingLeavesNoTraceInTheFileAndKeepsTheResults(t *testing.T) {
	c, his := withZebedee(t)
	opponent := string(his.Black.ID)
	c.do(tourney.PromptAgain{Game: his.ID})
	c.postInFull()
	turn := c.reply(zebedee.Email)
	turn.Text = "e4 marmalade"
	c.arrive(turn, tourney.Message{Turn: "e4", Chat: "marmalade"})
	c.postInFull()
	opponentsReply := c.reply(opponent)
	c.do(tourney.EditPlayer{Player: zebedeeID, Name: new("Z. Newname"), Email: new("newname@quill.example")})
	c.do(tourney.GrantLeave{Player: zebedeeID, From: "2027-02-01", To: "2027-02-03"})
	c.postInFull()
	letter := tourney.Message{Words: "marmalade for the director", Commands: []tourney.Command{tourney.AskDirector}}
	c.arrive(tourney.Mail{From: "zq2@quill.example"}, letter)
	c.postInFull()
	c.arrive(tourney.Mail{From: "zq2@quill.example"}, letter)
	c.arrive(tourney.Mail{From: "zq2@quill.example"}, naming("open", tourney.AskWithdraw))

	forget := tourney.ForgetPlayer{Player: zebedeeID}
	c.refuses(forget, "chesspost withdraw open "+zebedeeID)
	c.do(tourney.Withdraw{Event: "open", Player: zebedeeID, Reason: "marmalade"})
	before := must(c.office.Games(c.now, "open"))
	file := must(os.ReadFile(c.path))
	must(c.office.Preview(c.now, forget))
	if !bytes.Equal(file, must(os.ReadFile(c.path))) {
		t.Error("a preview changed the file")
	}
	onTheirWay := must(c.office.Pending(c.now, 1000, 0)).Notices
	unread := tourney.Mail{From: "newname@quill.example", Arrived: c.now}
	c.do(forget)
	c.expectNoTrace(append(tracesOfZebedee, "newname")...)
	c.deliver(onTheirWay)
	c.arrive(unread, tourney.Message{Turn: "e4"})
	c.expect()
	c.expectNoTrace(append(tracesOfZebedee, "newname")...)

	for i, g := range must(c.office.Games(c.now, "open")) {
		if was := before[i]; g.Result != was.Result || !reflect.DeepEqual(g.Moves(), was.Moves()) {
			t.Errorf("game %s was %+v, and is %+v", g.ID, was, g)
		}
	}
	standIn := tourney.Seat{ID: "former-1", Person: "former-1", Name: "Former member 1"}
	if seat := c.game(his.ID).White; seat != standIn {
		t.Errorf("he is now %+v", seat)
	}
	open := must(c.office.Publication(c.now, "open", true))
	if err := open.Event.Draws[0].Verify(); err != nil {
		t.Error(err)
	}
	if got := must(c.office.Event("open")).Settings.Subscribers; !slices.Equal(got, []string{"reader@example.org"}) {
		t.Errorf("the subscribers are %q", got)
	}
	c.send(c.reply("cup"), turnOf("d4"), "white receipt", "black prompt")
	c.arrive(opponentsReply, turnOf("e5"))
	if s := must(c.office.Status(c.now)); len(s.Matters) > 0 {
		t.Errorf("a late reply in his game awaits the director: %+v", s.Matters)
	}
	if outcome := c.do(tourney.Ruling{Game: his.ID, Action: tourney.SetResult,
		Result: rules.Draw}); outcome.Letters > 0 {
		t.Errorf("he is written a letter: %+v", outcome)
	}
	c.refuses(tourney.ForgetPlayer{Player: "former-1"}, "already")
	c.refuses(tourney.EditPlayer{Player: "former-1", Email: new("back@example.org")}, "already")
	c.refuses(tourney.Readmit{Event: "open", Player: "former-1"}, "cannot be reached")
}

func TestForgettingSomeoneWhoseSubstitutePlaysOn(t *testing.T) {
	c, his := withZebedee(t)
	c.do(tourney.PromptAgain{Game: his.ID})
	c.postInFull()
	c.arrive(c.reply(zebedee.Email), tourney.Message{Chat: "marmalade", Commands: []tourney.Command{tourney.Say}})
	c.postInFull()
	c.do(tourney.Substitute{Event: "open", Out: zebedeeID, In: samples(3)[2], Reason: "marmalade"})
	c.postInFull()
	c.do(tourney.PromptAgain{Game: his.ID})
	c.postInFull()
	c.do(tourney.EditPlayer{Player: zebedeeID, Name: new("Newname")})
	c.do(tourney.ForgetPlayer{Player: "zq2@quill.example"})
	c.expectNoTrace(append(tracesOfZebedee, "newname")...)
	c.arrive(c.reply("p03"), turnOf("e4"))
	if got := c.game(his.ID).Moves(); len(got) != 1 {
		t.Errorf("the substitute's turn was not played: %v", got)
	}
}

func TestForgettingSparesWhatOnlyLooksLikeThePerson(t *testing.T) {
	for _, gone := range []tourney.Entrant{
		{ID: "namesake", Name: "Sample p01"}, {ID: "cup", Name: "Sample"}, {ID: "e4", Name: "Mark"},
		{ID: "white", Name: "Al"}, {ID: "1", Name: "Sample Cup"}, {ID: "p01", Name: "Another p01"},
	} {
		c := newMailClub(t, 2)
		turn := tourney.Message{Turn: "e4", Chat: "Mark my words, Al"}
		c.send(c.reply("white"), turn, "white receipt", "black prompt")
		c.send(c.reply("black"), sayResign, "black confirm")
		gone.Email = "gone@example.org"
		c.start(cup(func(s *tourney.Settings) { s.ID = "old" }), []tourney.Entrant{gone, samples(3)[2]})
		c.decide(c.game(2), rules.Draw)
		c.post()
		view := func() []any {
			players := slices.DeleteFunc(must(c.office.Players()), func(p tourney.Player) bool {
				return p.Forgotten || p.Email == gone.Email
			})
			return []any{players, must(c.office.Publication(c.now, "cup", true)), must(c.office.Journal(1))}
		}
		before := view()
		c.do(tourney.ForgetPlayer{Player: "gone@example.org"})
		if after := view(); !reflect.DeepEqual(before, after) {
			t.Errorf("forgetting %+v changed\n%+v to\n%+v", gone, before, after)
		}
		c.expectNoTrace("gone@")
		c.send(c.reply("black"), sayYes, lostOnTime...)
	}
}

func TestARestoredLaterBackupDoesNotReadTheirMailAgain(t *testing.T) {
	c, _ := withZebedee(t)
	mail := tourney.Mail{From: zebedee.Email, Arrived: c.now, Fingerprint: [32]byte{1}, Body: []byte(`{"Turn":"e4"}`)}
	c.receive(tourney.Batch{Mails: []tourney.Mail{mail}})
	c.do(tourney.Withdraw{Event: "open", Player: zebedeeID})
	c.do(tourney.ForgetPlayer{Player: zebedeeID})
	backup := filepath.Join(t.TempDir(), "backup.db")
	must(0, c.office.Backup(backup))
	must(0, c.office.Close())
	must(tourney.Restore(backup, c.path))
	c.office = must(tourney.Open(c.path, c.options))
	c.receive(tourney.Batch{Mails: []tourney.Mail{mail}, Searched: true})
	c.expectNoTrace(tracesOfZebedee...)
}

func TestNothingIsLostThatIsDoneWhileSomeoneIsForgotten(t *testing.T) {
	c, _ := withZebedee(t)
	c.do(tourney.Withdraw{Event: "open", Player: zebedeeID})
	turns := []string{"e4", "e5", "Nf3", "Nc6", "Bb5", "a6"}
	var meanwhile sync.WaitGroup
	meanwhile.Go(func() {
		for _, turn := range turns {
			must(c.office.Do(c.now, tourney.EnterTurn{Game: 1, Turn: turn}))
		}
	})
	c.do(tourney.ForgetPlayer{Player: zebedeeID})
	meanwhile.Wait()
	if _, err := tourney.Open(c.path, c.options); err == nil {
		t.Error("the new file is not locked")
	}
	must(0, c.office.Close())
	c.office = must(tourney.Open(c.path, c.options))
	c.expectGame(strings.Join(turns, " "))
	c.expectNoTrace(tracesOfZebedee...)
}

func TestWhoeverSharesTheAddressKeepsIt(t *testing.T) {
	for _, sharerFirst := range []bool{true, false} {
		c := newMailClub(t, 2)
		sharer := tourney.Entrant{Name: zebedee.Name, Email: c.address("white"), SharesAddress: true}
		if sharerFirst {
			sharer.Email = "both@example.org"
		}
		c.do(tourney.AddMembers{Members: []tourney.Entrant{sharer}})
		if sharerFirst {
			c.do(tourney.EditPlayer{Player: c.id("white"), AddEmails: []string{sharer.Email}, SharesAddress: true})
		}
		c.do(tourney.ForgetPlayer{Player: zebedeeID})
		c.expectNoTrace("zebedee")
		if players := must(c.office.Players()); len(players) != 2 {
			t.Errorf("the players are %+v", players)
		}
		reply := c.reply("white")
		reply.From = sharer.Email
		c.send(reply, turnOf("e4"), "white receipt", "black prompt")
	}
}

func TestForgettingReachesWhatTheRefereeQuotes(t *testing.T) {
	c, _ := withZebedee(t)
	c.do(tourney.Withdraw{Event: "open", Player: zebedeeID})
	c.arrive(c.reply("cup"), turnOf(zebedeeID))
	c.do(tourney.ForgetPlayer{Player: zebedeeID})
	c.expectNoTrace(tracesOfZebedee...)
}
