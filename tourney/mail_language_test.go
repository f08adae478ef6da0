package tourney_test

import (
	"slices"
	"strings"
	"testing"

	"chesspost/internal/msg"
	"chesspost/rules"
	"chesspost/tourney"
)

// eachLanguage runs a test for every language that has a catalogue.
func eachLanguage(t *testing.T, run func(*testing.T, rules.Language)) {
	for _, l := range msg.Languages() {
		t.Run(l.Code(), func(t *testing.T) { run(t, rules.Language(l)) })
	}
}

// inLanguage words a message, which must not fall back to English.
func (c *mailClub) inLanguage(l rules.Language, id msg.ID, facts ...any) string {
	c.Helper()
	m := rules.Text(msg.New(id, facts...))
	if l != "" && m.In(l) == m.String() {
		c.Errorf("%s is in English", id)
	}
	return m.In(l)
}

func (c *mailClub) setLanguage(who string, l rules.Language) {
	c.Helper()
	c.do(tourney.EditPlayer{Player: c.id(who), MailLanguage: &l})
}

func TestEachPersonReadsTheirOwnLanguage(t *testing.T) {
	eachLanguage(t, func(t *testing.T, l rules.Language) {
		c := webClub(t)
		c.setLanguage("white", l)

		c.do(tourney.Ruling{Game: 1, Action: tourney.Pause})
		c.expect("white board: "+c.inLanguage(l, "ruling.news", "What", msg.New("ruling.pause")),
			"black board: The director has ruled that the game is paused")
		paused := c.inLanguage(l, "clock.game_paused")
		got := []string{c.last["white"].Game.Stopped, c.page("white").Stopped, c.page("black").Stopped}
		if !slices.Equal(got, []string{paused, paused, "the game is paused"}) {
			t.Errorf("White's mail and page, and Black's page, give the clock as %q", got)
		}
		c.do(tourney.Ruling{Game: 1, Action: tourney.Resume})
		c.expect("white board", "black board", "white prompt")

		outcome := must(c.office.Do(c.now, c.webTurn("white", "e5")))
		if outcome.Illegal == nil || outcome.Refused != outcome.Illegal.Text().Spelt(l).In(l) {
			t.Errorf("an illegal turn on the web gives %+v", outcome)
		}
		c.move("white", "e4")
		c.refuses(c.webTurn("white", "d4"), c.inLanguage(l, "act.not_your_turn"))
		c.send(c.reply("white"), tourney.Message{Lines: [][]string{{"e5", "d4"}}},
			"white note: "+c.inLanguage(l, "lines.stored", "Had", false))
		line := c.inLanguage(l, "lines.pair", "Number", "1...", "Any", false, "Turn", "e5",
			"Next", "2.", "Answer", "d4")
		if got := slices.Concat(c.last["white"].Lines, c.page("white").Private.Lines); !slices.Equal(
			got, []string{line, line}) {
			t.Errorf("the mail and the page show the lines %q, want %q", got, line)
		}

		// The answer on the page has nothing of what the director is told of the event's end.
		resigned := c.inLanguage(l, "ending.resigned", "White", true)
		outcome = c.do(c.onPage("white", tourney.OwnAct{Command: tourney.Resign}))
		if !slices.Equal(outcome.Changes, []string{resigned}) {
			t.Errorf("resigning on the web is answered with %q", outcome.Changes)
		}
		c.expect("white result", "black result", "director alert: Every game has ended",
			"white standings", "black standings")
		if got := []string{c.page("white").Ending, c.page("black").Ending, c.game(1).Ending}; !slices.Equal(
			got, []string{resigned, "White resigned.", "White resigned."}) {
			t.Errorf("White, Black and the director read the ending as %q", got)
		}
	})
}

func TestAConditionalMoveIsToldInItsPlayersLetters(t *testing.T) {
	eachLanguage(t, func(t *testing.T, l rules.Language) {
		c := webClub(t)
		c.setLanguage("white", l)
		c.move("white", "e4")
		c.send(c.reply("white"), tourney.Message{Lines: [][]string{{"Nf6", "e5"}}}, "white note")
		c.send(c.reply("black"), turnOf("Nf6"), "black receipt", "white receipt: "+l.Spell("Nf6"), "black prompt")
	})
}

func TestTheNamesThatTheOfficeMakesUpAreTranslated(t *testing.T) {
	eachLanguage(t, func(t *testing.T, l rules.Language) {
		c := challengeClub(t)
		c.challenge("p01", "p02")
		c.setLanguage("p01", l)
		c.send(c.reply("p02"), sayYes, begun("p02")...)
		for _, g := range must(c.office.Games(c.now, "friendly-1")) {
			c.decide(g, rules.Draw)
			c.expect("p01 result", "p02 result")
		}
		for who, want := range map[string]string{
			"p01": c.inLanguage(l, "challenge.event_name", "Number", 1), "p02": "Friendly match 1",
		} {
			n := c.last[who]
			if n.Game.EventName != want || n.Event.Settings.Name != want || n.Standings.Name != want ||
				n.Game.Stage != n.Standings.Stages[0].Name {
				t.Errorf("%s is not told of %q throughout: %+v, %+v", who, want, n.Game, n.Standings)
			}
		}
	})
}

func TestAStrangerIsAnsweredAndEnteredInTheirLanguage(t *testing.T) {
	eachLanguage(t, func(t *testing.T, l rules.Language) {
		c := newMailClub(t, 2)
		c.do(tourney.CreateEvent{Settings: cup(func(s *tourney.Settings) {
			s.ID, s.Name, s.EntriesClose = "open", "Sample Open", c.now.Add(day)
		})})
		help := tourney.Message{Commands: []tourney.Command{tourney.AskHelp}, WrittenIn: l}
		c.send(c.fresh("new"), help, "new help")
		c.send(c.fresh("director"), help, "director help")
		if got := c.last["new"].To.MailLanguage; got != l || c.last["director"].To.MailLanguage != "" {
			t.Errorf("help goes in %q to the stranger, and to %+v", got, c.last["director"].To)
		}
		c.send(c.reply("new"), saying(tourney.Enter),
			"new confirm: "+c.inLanguage(l, "entry.confirm", "Event", "Sample Open", "New", true))
		c.send(c.reply("new"), sayYes,
			"new note: "+c.inLanguage(l, "entry.done", "Name", "new", "Event", "Sample Open"))
	})
}

func TestChangedConditionsAreToldInWords(t *testing.T) {
	eachLanguage(t, func(t *testing.T, l rules.Language) {
		c := newMailClub(t, 2)
		c.setLanguage("white", l)
		s := must(c.office.Event("cup")).Settings
		s.OnExpiry = tourney.ExpiryByClaim
		c.do(tourney.AmendEvent{Settings: s})
		change := c.inLanguage(l, "setting.changed", "Name", msg.New("setting.on_expiry"),
			"Now", msg.New("setting.expiry.claim"), "Was", msg.New("setting.expiry.forfeit"))
		c.expect("white note: "+change, "black note: When time runs out: claim, instead of forfeit.")
	})
}

func TestAMailThatCannotBeReadIsRefusedInItsSendersLanguage(t *testing.T) {
	eachLanguage(t, func(t *testing.T, l rules.Language) {
		c := newMailClub(t, 2)
		c.setLanguage("white", l)
		m := c.reply("white")
		m.Problem = "Your mail is encrypted."
		c.send(m, tourney.Message{}, "white refusal", "director alert: "+m.Problem)
		if got := strings.Join(c.last["white"].Text, " "); (got == m.Problem) != (l == "") {
			t.Errorf("the refusal is %q", got)
		}
	})
}

func TestACommandIsTaughtInItsReadersLanguage(t *testing.T) {
	eachLanguage(t, func(t *testing.T, l rules.Language) {
		c := newMailClub(t, 2)
		c.setLanguage("white", l)
		c.send(c.reply("white"), saying(tourney.MailDaily, tourney.MailEach),
			"white note: "+msg.Language(l).Phrases("mail daily")[0])
	})
}
