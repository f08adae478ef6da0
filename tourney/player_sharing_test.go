package tourney_test

import (
	"slices"
	"strings"
	"testing"

	"chesspost/tourney"
)

const home = "home@example.org"

var (
	john = tourney.Entrant{ID: "john", Name: "John Sample", Email: home}
	mary = tourney.Entrant{ID: "mary", Name: "Mary Sample", Email: home}
)

func sharing(e tourney.Entrant) tourney.Entrant {
	e.SharesAddress = true
	return e
}

func adding(members ...tourney.Entrant) tourney.AddMembers {
	return tourney.AddMembers{Members: members}
}

func event(id tourney.EventID, entrants ...tourney.Entrant) tourney.CreateEvent {
	return tourney.CreateEvent{Settings: cup(func(s *tourney.Settings) { s.ID = id }), Entrants: entrants}
}

func (c *club) expectPeople(want ...tourney.PlayerID) {
	c.Helper()
	var got []tourney.PlayerID
	for _, p := range must(c.office.Players()) {
		got = append(got, p.ID)
	}
	if !slices.Equal(got, want) {
		c.Errorf("the people are %v, want %v", got, want)
	}
}

func (c *club) person(id tourney.PlayerID) tourney.Player {
	players := must(c.office.Players())
	return players[slices.IndexFunc(players, func(p tourney.Player) bool { return p.ID == id })]
}

func TestAKnownAddressUnderAnotherNameIsOnePersonWithAWarning(t *testing.T) {
	c := newClub(t)
	c.do(event("cup", john))
	if got := c.do(event("same", tourney.Entrant{Name: "JOHN  Sämple.", Email: home})).Warnings; len(got) > 0 {
		t.Errorf("another spelling gets the warning %q", got)
	}
	for _, r := range []tourney.Request{adding(mary), event("open", mary)} {
		if got := strings.Join(c.do(r).Warnings, " "); !strings.Contains(got, `--name "Mary Sample" --email `+home) {
			t.Errorf("%T warns %q, which lacks the remedy", r, got)
		}
	}
	c.refuses(tourney.AddEntrants{Event: "cup", Entrants: []tourney.Entrant{mary}}, "--shares-address")
	c.expectPeople("john")
}

func TestEitherOfTwoMaySayThatTheyShareWhoeverIsKnown(t *testing.T) {
	for _, known := range [][]tourney.Entrant{nil, {john}, {mary}, {john, sharing(mary)}} {
		for _, list := range [][]tourney.Entrant{
			{john, sharing(mary)}, {sharing(mary), john}, {sharing(john), sharing(mary)},
		} {
			c := newClub(t)
			c.do(adding(known...))
			if warnings := c.do(event("cup", list...)).Warnings; len(warnings) > 0 {
				t.Errorf("%v after %v warns %q", list, known, warnings)
			}
			c.expectPeople("john", "mary")
		}
	}
}

func TestASharedAddressNamesNobodyByItself(t *testing.T) {
	c := newClub(t)
	if _, err := c.office.Do(c.now, event("cup", john, mary)); err == nil || !strings.Contains(err.Error(), "shares_") {
		t.Errorf("two at one address: %v", err)
	}
	c.do(event("cup", john, sharing(mary), samples(1)[0]))
	c.refuses(adding(tourney.Entrant{Name: "M. Sample", Email: home}), "not one of those names")
	c.refuses(tourney.Withdraw{Event: "cup", Player: home}, "Give the id")
	c.refuses(tourney.ForgetPlayer{Player: home}, "Give the id")
	c.refuses(tourney.EditPlayer{Player: "mary", Name: &john.Name}, "different names")
	c.refuses(tourney.EditPlayer{Player: "p01", Email: new(home)}, "--shares-address")
	c.refuses(tourney.EditPlayer{Player: "p01", Name: new("Pat"), SharesAddress: true}, "nothing to share")
	c.do(tourney.EditPlayer{Player: "p01", Email: new(home), SharesAddress: true})
	c.do(tourney.EditPlayer{Player: "john", Email: new("john@example.org")})
	c.do(tourney.Withdraw{Event: "cup", Player: "mary"})
	c.do(tourney.ForgetPlayer{Player: "mary"})
	c.do(tourney.EditPlayer{Player: home, Unsubscribed: new(true)})
	if !c.person("p01").Unsubscribed {
		t.Error("the address is not left to the last who has it")
	}
}

func TestTheDirectorsHouseholdCountsAsTheDirectorPlaying(t *testing.T) {
	c := newClub(t)
	director, spouse := john, sharing(mary)
	director.Email, spouse.Email = "director@example.org", "director@example.org"
	c.do(adding(director))
	if got := strings.Join(c.do(event("cup", spouse)).Warnings, " "); !strings.Contains(got, "deputy") {
		t.Errorf("the warning is %q", got)
	}
}

// household is a club in which the two players of game 1 share an address.
type household struct {
	*mailClub
	latest map[tourney.PlayerID]tourney.Notice
}

func newHousehold(t *testing.T, changes ...func(*tourney.Settings)) household {
	c := household{newMailClub(t, 2, changes...), map[tourney.PlayerID]tourney.Notice{}}
	c.do(tourney.EditPlayer{Player: c.id("black"), Email: new(home)})
	c.do(tourney.EditPlayer{Player: c.id("white"), Email: new(home), SharesAddress: true})
	c.gets("white prompt")
	return c
}

// gets is like expect, but knows a reader by their id.
func (c household) gets(want ...string) {
	c.Helper()
	var got []string
	for _, n := range c.post() {
		who, _, _ := strings.Cut(n.To.Email, "@")
		for role, id := range c.roles {
			if n.To.Person == tourney.PlayerID(id) {
				who, c.latest[n.To.Person] = role, n
			}
		}
		got = append(got, who+" "+string(n.Topic))
		if n.To.Person != "" && !n.To.SharesAddress {
			c.Errorf("the %s does not know that its address is shared", n.Topic)
		}
	}
	slices.Sort(got)
	if !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		c.Fatalf("sent %q, want %q", got, want)
	}
}

func (c household) answer(who string) tourney.Mail {
	c.last[who] = c.latest[c.id(who)]
	return c.reply(who)
}

func (c household) naming(who string, said tourney.Message) tourney.Message {
	said.Name = "Sample " + string(c.id(who))
	return said
}

func TestTwoAtOneAddressPlayEachOther(t *testing.T) {
	c := newHousehold(t)
	c.arrive(c.answer("white"), turnOf("e4"))
	c.gets("white receipt", "black prompt")
	c.arrive(c.answer("white"), turnOf("e5"))
	c.gets("white refusal")
	tagged := c.answer("black")
	tagged.References = nil
	c.arrive(tagged, turnOf("1... e5"))
	c.gets("black receipt", "white prompt")

	// A name that contradicts the token makes it the other's mail, and proves nothing.
	c.arrive(c.answer("white"), c.naming("black", sayResign))
	c.gets("black confirm")
	c.arrive(c.answer("black"), c.naming("white", sayYes))
	c.gets("white refusal")
	c.arrive(tourney.Mail{From: home, Text: c.latest[c.id("black")].Code}, sayYes)
	c.expectGame("e4 e5 1-0 resignation")
}

func TestNothingIsDoneForAMailThatCouldBeEithers(t *testing.T) {
	leave := tourney.Message{Commands: []tourney.Command{tourney.AskLeave}, From: "2027-02-01", To: "2027-02-03"}
	c := newHousehold(t)
	for _, said := range []tourney.Message{turnOf("e4"), leave, sayResign, saying(tourney.AskWithdraw)} {
		said.Words = "typed"
		c.arrive(tourney.Mail{From: home}, said)
		c.gets("home refusal", "director alert")
	}
	c.arrive(tourney.Mail{From: home}, saying(tourney.Unsubscribe))
	c.gets("home refusal")
	c.arrive(tourney.Mail{From: home}, saying(tourney.AskHelp))
	c.gets("home help")
	c.arrive(tourney.Mail{From: home}, c.naming("black", leave))
	c.gets("black confirm")
	c.arrive(c.answer("black"), sayYes)
	c.gets("black note", "white note")
	white, black := c.person(c.id("white")), c.person(c.id("black"))
	if len(white.Leave) != 0 || len(black.Leave) != 1 || white.Unsubscribed || black.Unsubscribed {
		t.Errorf("White is %+v, and Black %+v", white, black)
	}
	c.wait(8*day, "director alert: wrote", "home reminder")
	c.expectGame("")
}

func TestAMailThatCouldBeEithersStopsAHeldTurn(t *testing.T) {
	c := newHousehold(t, func(s *tourney.Settings) { s.UndoWithin = day })
	c.arrive(c.answer("white"), tourney.Message{Turn: "e4", Worded: true})
	c.gets("white held")
	c.arrive(tourney.Mail{From: home}, tourney.Message{Words: "Stop, that was wrong"})
	c.gets("home refusal", "director alert", "white confirm")
	c.wait(2 * day)
	c.expectGame("")
}

func TestABounceStopsOnlyTheClockWhoseMailItReturns(t *testing.T) {
	c := newHousehold(t)
	c.do(tourney.Announce{Event: "cup", Text: "News"})
	prompt := c.latest[c.id("white")]
	c.gets("white note", "black note")
	for _, n := range []tourney.Notice{c.latest[c.id("black")], prompt} {
		c.arrive(tourney.Mail{Bounce: &tourney.Bounce{References: []string{n.Thread.MessageID}}}, tourney.Message{})
		if stopped := c.game(1).Stopped != ""; stopped != (n.Topic == tourney.TopicPrompt) {
			t.Errorf("after a bounce of the %s, the clock is stopped: %v", n.Topic, stopped)
		}
	}
}

func TestAnEntryByMailUnderAnotherNameIsPutToTheDirector(t *testing.T) {
	c := newMailClub(t, 2)
	open := event("open")
	open.Settings.EntriesClose = c.now.Add(day)
	c.do(open)
	said := naming("open", tourney.Enter)
	said.Name = "Mary Sample"
	c.send(c.fresh("white"), said, "white confirm: do not answer yes", "director alert: Mary Sample")
}

func TestTwoWhoWereTakenForOneArePartedInMidGame(t *testing.T) {
	c := newMailClub(t, 2, func(s *tourney.Settings) { s.UndoWithin = day })
	merged := mary
	merged.Email = c.address("white")
	c.do(event("open", merged, tourney.Entrant{Name: "Sample", Email: "sample@example.org"}))
	c.do(tourney.StartEvent{Event: "open"})
	c.post()
	if c.game(2).White.ID != "mary" {
		c.enter(2, "e4")
	}
	c.do(tourney.PromptAgain{Game: 2})
	c.note(c.post())
	old := c.reply("white")

	c.do(adding(sharing(merged)))
	if got := c.person("mary").Events; !slices.Equal(got, []tourney.EventID{"open"}) {
		t.Errorf("Mary is in %v", got)
	}
	if got := c.person(c.id("white")); !slices.Equal(got.Events, []tourney.EventID{"cup"}) || len(got.OtherIDs) > 0 {
		t.Errorf("the other is %+v", got)
	}
	c.expect("white prompt: put right")
	fresh, turn, played := c.reply("white"), c.anyTurn(2).Turn, len(c.game(2).Turns)
	c.send(old, turnOf(turn), "white confirm")
	if asked := c.last["white"]; asked.To.Person != "mary" || asked.Game.ID != 2 {
		t.Errorf("a reply to the old prompt is put to %s, about game %d", asked.To.Person, asked.Game.ID)
	}
	c.send(fresh, turnOf(turn), "white receipt", "sample prompt")
	if got := len(c.game(2).Turns); got != played+1 {
		t.Errorf("game 2 has %d turns, want %d", got, played+1)
	}
	c.expectGame("")
}

func TestACorrectedFilePartsTwoWhoWereTakenForOne(t *testing.T) {
	c := newClub(t)
	unnamed := tourney.Entrant{Name: mary.Name, Email: home}
	c.do(adding(john))
	c.do(event("cup", unnamed))
	c.do(tourney.AmendEvent{Settings: cup(nil), Entrants: []tourney.Entrant{john, sharing(unnamed)}})
	c.do(tourney.StartEvent{Event: "cup"})
	c.expectPeople("john", "mary-sample")
	if got := c.gamesOf("mary-sample"); len(got) != 1 || len(c.gamesOf("john")) != 1 {
		t.Errorf("the games are %+v", c.games())
	}
}

func TestANamedGameSettlesWhomAnUnsignedMailConcerns(t *testing.T) {
	c := newHousehold(t, func(s *tourney.Settings) { s.UndoWithin = day })
	c.do(event("open", tourney.Entrant{ID: c.id("black")}, tourney.Entrant{Name: "Pat", Postal: "1 Sample Street"}))
	c.do(tourney.StartEvent{Event: "open"})
	if c.game(2).White.ID != c.id("black") {
		c.enter(2, "e4")
	}
	c.post()
	c.arrive(c.answer("white"), tourney.Message{Turn: "e4", Worded: true})
	c.gets("white held")
	c.arrive(tourney.Mail{From: home}, tourney.Message{Game: 2, Turn: c.anyTurn(2).Turn})
	c.gets("black confirm")
	c.wait(2*day, "home prompt")
	c.expectGame("e4")
}

func TestANameAloneIsToldWhatToSend(t *testing.T) {
	c := newHousehold(t)
	c.arrive(tourney.Mail{From: home}, c.naming("white", tourney.Message{Words: "name White"}))
	c.gets("white refusal")
	if got := c.latest[c.id("white")].Title; !strings.Contains(got, "send your move or request again") {
		t.Errorf("the answer is %q", got)
	}
	c.arrive(c.answer("white"), turnOf("e4"))
	c.gets("white confirm")
}
