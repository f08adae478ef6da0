package intent_test

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"chesspost/rules"
	"chesspost/tourney"
)

type message = tourney.Message

// asks stands for any question.
var asks = message{Question: "?"}

func proposes(turn, rival string) message {
	return message{Question: asks.Question, Proposal: turn, Rival: rival}
}

func commands(c ...tourney.Command) []tourney.Command { return c }

func checkMessage(t *testing.T, input string, got, want message) {
	t.Helper()
	if got.Question != "" {
		got.Question, got.Unclear = asks.Question, ""
	}
	got.Words = "" // it has a test of its own
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s\n\tgot  %+v\n\twant %+v", input, got, want)
	}
}

func checkTyped(t *testing.T, ctx tourney.Context, tests map[string]message) {
	t.Helper()
	for text, want := range tests {
		checkMessage(t, text, readTyped(text, ctx), want)
	}
}

func TestCommandsCountOnlyAloneOnALine(t *testing.T) {
	checkTyped(t, game(t, "extinction", "1. e4 e5"), map[string]message{
		"Resign.": {Commands: commands(tourney.Resign)},
		"I resign¶¶Well played, I missed Nf3.": {
			Commands: commands(tourney.Resign), Chat: "Well played, I missed Nf3.",
		},
		"DRAW!¶draw":  {Commands: commands(tourney.OfferDraw)},
		"2. Nf3¶draw": {Turn: "2. Nf3", Numbered: true, Commands: commands(tourney.OfferDraw)},
		"“board”¶Games, please¶standings¶Help?": {
			Commands: commands(tourney.AskBoard, tourney.AskGames, tourney.AskStandings, tourney.AskHelp),
		},
		"claim":                    {Commands: commands(tourney.Claim)},
		"Yes please.¶¶Ann":         {Commands: commands(tourney.Yes)},
		"No, thanks":               {Commands: commands(tourney.No)},
		"withdraw":                 {Commands: commands(tourney.AskWithdraw)},
		"Withdraw from Winter Cup": {Commands: commands(tourney.AskWithdraw), Event: "Winter Cup"},
		"director¶I think Bob uses an engine.": {
			Commands: commands(tourney.AskDirector), ForDirector: "I think Bob uses an engine.",
		},
		"Director: Bob is rude.¶Please stop him.": {
			Commands: commands(tourney.AskDirector), ForDirector: "Director: Bob is rude.\nPlease stop him.",
		},
		"Nf3¶¶Ann Sample¶¶Director": {Turn: "Nf3", Worded: true},
		"Nf3¶Enter the dragon":      {Turn: "Nf3", Worded: true, Chat: "Enter the dragon"},
		"I won't resign":            {Chat: "I won't resign"},
		"Thanks.¶-- ¶resign":        {Chat: "Thanks."},
		"I will never¶resign":       {Chat: "I will never\nresign"},
		"Draw?":                     {Hint: tourney.OfferDraw, Chat: "Draw?"},
		"I offer a draw":            {Hint: tourney.OfferDraw, Chat: "I offer a draw"},
		"resign¶draw":               asks,
		"yes¶no":                    asks,
		"draw¶¶On second thoughts, ignore that.": asks,
		"Nf3¶No!": proposes("Nf3", ""),
		"pause":   {Chat: "pause"},
		"The position is level, but all the same it is much too early for any¶draw": {
			Chat: "The position is level, but all the same it is much too early for any draw",
		},
	})
}

func TestATriedTurnIsNeitherPlayedNorPassedOn(t *testing.T) {
	checkTyped(t, thirdSeries(t), map[string]message{
		"try Nf3, Bc4, O-O":          {Try: "Nf3, Bc4, O-O"},
		"Try: 3. Nf3 Bc4 O-O please": {Try: "3. Nf3 Bc4 O-O"},
		"Try¶¶3. Nf3, Bc4, O-O":      {Try: "3. Nf3, Bc4, O-O"},
		"try Nf3¶Bc4¶O-O":            {Try: "Nf3 Bc4 O-O"},
		"try 3. Nf3, Bc9":            {Try: "3. Nf3, Bc9"},
		"try d4 d5 c4¶3. Nf3, Bc4, O-O¶Enjoy!": {
			Try: "d4 d5 c4", Turn: "3. Nf3, Bc4, O-O", Numbered: true, Worded: true, Chat: "Enjoy!",
		},
		"Try harder!":               {Chat: "Try harder!"},
		"try d4 d5 c4¶try a4 a5 a6": asks,
	})
}

func TestChatLeavesOutWhatMayBePrivate(t *testing.T) {
	turn := func(chat, condition string) message {
		return message{
			Turn: "2. Nf3", Numbered: true, Worded: true, Chat: chat, Conditional: condition != "", Withheld: condition,
		}
	}
	checkTyped(t, game(t, "extinction", "1. e4 e5"), map[string]message{
		"2. Nf3 - and a happy new year.":                                turn("and a happy new year.", ""),
		"Hi Bob,¶¶My move:¶2. Nf3¶¶Good luck!¶Ann¶12 High Street":       turn("Hi Bob,\n\nGood luck!\nAnn", ""),
		"2. Nf3¶if 2...Nc6 then 3. Bb5¶Have fun.":                       turn("Have fun.", "if 2...Nc6 then 3. Bb5"),
		"2. Nf3. If Nc6, Bb5.":                                          turn("", "If Nc6, Bb5."),
		"2. Nf3 Good luck! Write soon.":                                 turn("Good luck! Write soon.", ""),
		"2. Nf3¶If Nc6¶then Bb5":                                        turn("", "If Nc6\nthen Bb5"),
		"2. Nf3¶If it rains we stay in.":                                turn("If it rains we stay in.", ""),
		"2. Nf3¶Is [#12-k3j9x2m4qa] from <game+k3j9@example.org> spam?": turn("Is […] from […] spam?", ""),
		"2. Nf3¶<b>Hi</b>¶Bcc: nobody":                                  turn("<b>Hi</b>\nBcc: nobody", ""),
		"2. Nf3¶Bye!¶¶This email is confidential.¶¶Sample Ltd":          turn("Bye!", ""),
		"2. Nf3¶" + strings.Repeat("é", 5000):                           turn(strings.Repeat("é", 3999)+"…", ""),
	})
}

func TestAMailCanNameItsGame(t *testing.T) {
	checkTyped(t, tourney.Context{}, map[string]message{
		"game 7¶3. Nf3, Bc4, O-O": {Game: 7, Turn: "3. Nf3, Bc4, O-O", Numbered: true},
		"Game #7: Nf3":            {Game: 7, Turn: "Nf3"},
		"In game 7 I play 2. Nf3": {Game: 7, Turn: "2. Nf3", Numbered: true, Worded: true},
		"Hello, I would like to enter the championship please": {Commands: commands(tourney.Enter)},
		"I would like to enter into business": {
			Hint: tourney.Enter, Chat: "I would like to enter into business",
		},
		"Game 7 resign":         {Game: 7, Commands: commands(tourney.Resign)},
		"game 7¶Nf3¶game 8¶Nc3": {Game: 8, Question: "?"},
		"Enter winter-cup¶Name: Zoë Sample": {
			Commands: commands(tourney.Enter), Event: "winter-cup", Name: "Zoë Sample",
		},
	})
	checkTyped(t, game(t, "extinction", "1. e4 e5"), map[string]message{
		"Nf3¶Game 7 was fun.": {Turn: "Nf3", Worded: true, Chat: "Game 7 was fun."},
		"Game 2: Nf3":         {Game: 2, Turn: "Nf3"},
	})
}

func TestOnlyWhatTheSenderAddedToTheSubjectIsRead(t *testing.T) {
	numbered := message{Turn: "2. Nf3", Numbered: true}
	tests := []struct {
		subject, body string
		want          message
	}{
		{"Re: " + ourSubject + " 2. Nf3", "", numbered},
		{"2. Nf3 Re: " + ourSubject, "", numbered},
		{"AW: [EXT] Re: " + ourSubject + " - Nf3", "Cheers!", message{Turn: "Nf3", Worded: true, Chat: "Cheers!"}},
		{"Re: " + ourSubject + " 2. Nf3", "Nf3", message{Turn: "Nf3"}},
		{"Re: " + ourSubject + " 1. e4", "2. Nf3", numbered},
		{"Re: " + ourSubject + " 2. Nf3", "2. Nc3", proposes("Nc3", "Nf3")},
		{"Re: " + ourSubject + " 2. Nf3", "Ignore that, still thinking.", proposes("Nf3", "")},
		{"Re: [2. Nf3 Cup] Game 12: resign v 2. Nc3 [#12-k3j9x2m4qa]", "", message{}},
		{"Re: [Winter Cup] Standings", "", message{}},
		{"Re: [Winter Cup] Game 12: your move (turn 2) 2. Nf3", "", message{Game: 12, Turn: "2. Nf3", Numbered: true}},
		{"Game 12", "Nf3", message{Game: 12, Turn: "Nf3"}},
		{"game 12: 2. Nf3", "", message{Game: 12, Turn: "2. Nf3", Numbered: true}},
		{strings.Repeat("a3 ", 1300), "", asks},
		{"R:e5", "", message{Turn: "R:e5"}},
		{"Help", "", message{Commands: commands(tourney.AskHelp)}},
		{"resign", "2. Nf3", message{Turn: "2. Nf3", Numbered: true, Worded: true}},
		{"enter winter-cup", "name Ann Sample",
			message{Commands: commands(tourney.Enter), Event: "winter-cup", Name: "Ann Sample"}},
	}
	ctx := game(t, "extinction", "1. e4 e5")
	for _, tt := range tests {
		checkMessage(t, tt.subject+" / "+tt.body, readMail(mailOf(tt.subject, "text/plain", tt.body), ctx), tt.want)
	}
}

func TestLeaveTakesDatesAsPeopleWriteThem(t *testing.T) {
	leave := func(from, to tourney.Date) message {
		return message{Commands: commands(tourney.AskLeave), From: from, To: to}
	}
	february := leave("2027-02-01", "2027-02-14")
	checkTyped(t, thirdSeries(t), map[string]message{
		"leave 2027-02-01 2027-02-14":                             february,
		"Leave from 1 Feb to 14 Feb.":                             february,
		"leave 1st February 2027 until Sunday 14th February 2027": february,
		"leave February 1 – February 14, 2027":                    february,
		"leave Feb 1-14":                                          february,
		"leave 1-14 February please":                              february,
		"leave 1.2.2027 - 14.2.2027":                              february,
		"leave 1.2. bis 14.2.":                                    february,
		"leave 1. Februar 14. Februar":                            february,
		"leave 1/2/27 14/2/27":                                    february,
		"leave 2/1/2027 2/14/2027":                                february,
		"leave 20 Dec 5 Jan":                                      leave("2027-12-20", "2028-01-05"),
		"leave 2 Jan 5 Jan":                                       leave("2028-01-02", "2028-01-05"),
		"leave tomorrow to 20 January":                            leave("2027-01-15", "2027-01-20"),
		"leave 02/03/2027 04/03/2027":                             asks,
		"leave 2027-02-30 2027-03-04":                             asks,
		"leave 2027-02-14 2027-02-01":                             asks,
		"leave 1 February":                                        asks,
		"leave":                                                   asks,
		"Leave h2 alone":                                          {Chat: "Leave h2 alone"},
	})
}

func TestADirectorRulesInOneLine(t *testing.T) {
	rule := func(r tourney.Ruling) message { return message{Game: r.Game, Ruling: &r} }
	ctx := thirdSeries(t)
	ctx.Director = true
	checkTyped(t, ctx, map[string]message{
		"result 1-0¶reason: Black has left¶the club": rule(tourney.Ruling{
			Action: tourney.SetResult, Result: rules.WhiteWins, Reason: "Black has left the club",
		}),
		"Game 7¶Result ½–½.": rule(tourney.Ruling{
			Game: 7, Action: tourney.SetResult, Result: rules.Draw,
		}),
		"game 7 result void": rule(tourney.Ruling{Game: 7, Action: tourney.Void}),
		"annul game 7":       rule(tourney.Ruling{Game: 7, Action: tourney.Annul}),
		"Take back":          rule(tourney.Ruling{Action: tourney.TakeBack}),
		"takeback 2¶Reason 3. Nf3 was a slip": rule(tourney.Ruling{
			Action: tourney.TakeBack, Turns: 2, Reason: "3. Nf3 was a slip",
		}),
		"extend game 7 by 3 days": rule(tourney.Ruling{
			Game: 7, Action: tourney.Extend, Extra: 72 * time.Hour,
		}),
		"Pause.":            rule(tourney.Ruling{Action: tourney.Pause}),
		"resume":            rule(tourney.Ruling{Action: tourney.Resume}),
		"reinstate":         rule(tourney.Ruling{Action: tourney.Reinstate}),
		"Pause for thought": {Chat: "Pause for thought"},
		"result 2-0":        asks,
		"pause¶resume":      asks,
	})
}

func TestTooMuchTypingIsRefusedWithTheLimit(t *testing.T) {
	for _, text := range []string{strings.Repeat("word ", 5000), strings.Repeat("a3 ", 1001)} {
		m := readTyped("3. Nf3, Bc4, O-O¶"+text, thirdSeries(t))
		if m.Turn != "" || !strings.Contains(m.Question, "limit") {
			t.Errorf("%.20s…: got %+v, want a refusal that names the limit", text, m)
		}
	}
}

func FuzzRead(f *testing.F) {
	for line := range strings.Lines(readFile(f, "testdata/typed.txt")) {
		if _, text, ok := strings.Cut(strings.TrimSpace(line), "\t"); ok {
			f.Add("Re: "+ourSubject, text, uint8(len(text)))
		}
	}
	for _, c := range typedCases(f, "testdata/meant.txt") {
		f.Add("Re: "+ourSubject, c.text, uint8(len(c.text)))
	}
	f.Add("", "Конь на f3Bc4, d2-d4-c1-g5", uint8(2))
	f.Add("game 7: try e4", "leave 1/2 to 3 March¶result 1-0¶reason none", uint8(3))
	contexts := []tourney.Context{
		{}, thirdSeries(f), game(f, "extinction", "1. e4 e5 2. Nf3"), game(f, "avalanche", ""),
	}
	f.Add("challenge bob", "3. Bc4, Qh5, Qxf7¶Challenge: Bob Sample chess", uint8(1))
	contexts[1].NamesInChallenge = bobAndChess
	contexts[2].Language, contexts[3].Director = "fr", true
	f.Fuzz(func(t *testing.T, subject, text string, which uint8) {
		m := readMail(mailOf(subject, "text/plain", strings.ReplaceAll(text, "¶", "\n")),
			contexts[int(which)%len(contexts)])
		if m.Question != "" && (m.Turn != "" || m.Ruling != nil || m.Has(tourney.Resign) ||
			m.Has(tourney.OfferDraw) && m.Proposal == "") {
			t.Errorf("a question stands beside an action: %+v", m)
		}
		if strings.Contains(m.Chat+m.Withheld+m.ForDirector+m.Words, "#12-k3j9x2m4qa") {
			t.Errorf("a token is passed on: %+v", m)
		}
	})
}

func TestACommandBelowALongSeriesIsNotTakenForItsWrappedEnd(t *testing.T) {
	ctx := game(t, "progressive", "1. e4 2. e5, Nc6 3. Nf3, Bc4, d3 4. a6, b6, h6, Be7 5. a3, b3, c3, g3, h3 "+
		"6. a5, b5, h5, g6, d6, Rb8")
	m := readTyped("7. Nb1-d2 ; Bc1-b2 ; Qd1-e2 ; Ra1-b1 ; Rh1-g1 ; Bc4-d5 ; Ke1-f1¶draw", ctx)
	if got := outcome(t, m, ctx); got != "Nbd2 Bb2 Qe2 Rb1 Rg1 Bd5 Kf1" || !m.Has(tourney.OfferDraw) || m.Worded {
		t.Errorf("it is read as %+v", m)
	}
}
