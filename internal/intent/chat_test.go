package intent_test

import (
	"testing"

	"chesspost/tourney"
)

// passed is where a mail's words go.
type passed struct{ chat, withheld, director string }

func TestPrivateWordsAreKeptFromTheOpponent(t *testing.T) {
	ctx := game(t, "extinction", "1. e4 e5")
	for text, want := range map[string]passed{
		"2. Nf3¶Ha 2...Nc6, akkor 3. Bb5": {withheld: "Ha 2...Nc6, akkor 3. Bb5"},
		"2. Nf3¶Lovely day. Ensi kerralla pelaan kai Lc4. Bye": {
			chat: "Lovely day. Bye", withheld: "Ensi kerralla pelaan kai Lc4.",
		},
		"2. Nf3¶Soon Nxe5! Or dxe5.":             {withheld: "Soon Nxe5!\nOr dxe5."},
		"2. Nf3¶My bishop is bound for c4.":      {withheld: "My bishop is bound for c4."},
		"2. Nf3¶I plan KtxP.":                    {withheld: "I plan KtxP."},
		"2. Nf3¶On move 5 I take your queen.":    {withheld: "On move 5 I take your queen."},
		"2. Nf3¶Nf3 hits e5, and f7 is weak.":    {chat: "Nf3 hits e5, and f7 is weak."},
		"2. Nf3¶Next my knight takes on e5.":     {withheld: "Next my knight takes on e5."},
		"2. Nf3¶Then I grab the e5 pawn.":        {withheld: "Then I grab the e5 pawn."},
		"2. Nf3¶I did not expect e5.":            {chat: "I did not expect e5."},
		"2. Nf3¶Dann Läufer auf f7.":             {withheld: "Dann Läufer auf f7."},
		"2. Nf3¶Your pawn on e5 is loose.":       {chat: "Your pawn on e5 is loose."},
		"2. Nf3¶My bishop on f1 sleeps.":         {chat: "My bishop on f1 sleeps."},
		"2. Nf3¶I am 78. My house is from 1848.": {chat: "I am 78. My house is from 1848."},

		"2. Nf3¶Hi Bob!¶¶To the director: he is slow.¶Very.¶¶Bye": {
			chat: "Hi Bob!\n\nBye", director: "To the director: he is slow.\nVery.",
		},
		"2. Nf3. Good luck. PS for the TD: is he a computer?": {
			chat: "Good luck.", director: "PS for the TD: is he a computer?",
		},
		"2. Nf3¶¶An den Turnierleiter¶¶Er ist langsam.¶¶Sehr.": {
			director: "An den Turnierleiter\n\nEr ist langsam.\n\nSehr.",
		},
		"Per il direttore: è lento.¶¶2. Nf3":           {director: "Per il direttore: è lento."},
		"2. Nf3¶¶Ann¶¶P.S. To the arbiter - he cheats": {director: "P.S. To the arbiter - he cheats"},
		"2. Nf3¶Director, he is rude.":                 {director: "Director, he is rude."},
		"2. Nf3¶Director: he is rude.":                 {director: "Director: he is rude."},
		"2. Nf3¶¶Monsieur le directeur du tournoi,¶il triche.": {
			director: "Monsieur le directeur du tournoi,\nil triche.",
		},
		"2. Nf3¶¶PS to controller please look at game 7":     {director: "PS to controller please look at game 7"},
		"2. Nf3¶For the controller's eyes only: he is slow.": {director: "For the controller's eyes only: he is slow."},
		"2. Nf3¶Private, for the organiser only: he is slow.": {
			director: "Private, for the organiser only: he is slow.",
		},
		"2. Nf3¶The director's wife says hello.":        {chat: "The director's wife says hello."},
		"Dear director,¶2. Nf3":                         {},
		"2. Nf3¶The director says hello.":               {chat: "The director says hello."},
		"2. Nf3¶I wrote to the director, as you asked.": {chat: "I wrote to the director, as you asked."},
		"2. Nf3¶Thanks to the director, we can play.":   {chat: "Thanks to the director, we can play."},
		"2. Nf3¶¶Ann Sample¶Director, Sample Ltd":       {},
	} {
		m := readTyped(text, ctx)
		if got := (passed{m.Chat, m.Withheld, m.ForDirector}); got != want || m.Turn != "2. Nf3" || m.Commands != nil {
			t.Errorf("%s\n\tgot  %q (%+v)\n\twant %q", text, got, m, want)
		}
	}
}

func TestAProposalKeepsTheOtherSentencesAndADrawOffer(t *testing.T) {
	with := func(turn, rival, chat string, c ...tourney.Command) message {
		m := proposes(turn, rival)
		m.Chat, m.Commands = chat, c
		return m
	}
	checkTyped(t, game(t, "extinction", "1. e4 e5"), map[string]message{
		"Hello. I play Nf3. Have a nice day!":           with("Nf3", "", "Hello. Have a nice day!"),
		"Knight to f3¶draw":                             with("Nf3", "", "", tourney.OfferDraw),
		"My move:¶2. Nf3¶¶No, ignore that.¶¶Lovely day": with("Nf3", "", "Lovely day"),
		"2. Bc4¶Sorry, make that Nc3.¶¶Bye":             with("Nc3", "Bc4", "Bye"),
		"Bishop to c4. No, knight to c3.":               with("Nc3", "Bc4", ""),
		"2. Pf3":                                        with("Nf3", "f3", ""),
		"2. Hf3":                                        with("Nf3", "Qf3", ""),
		"2. Nf3¶undo":                                   with("Nf3", "", "", tourney.Undo),
		"2. Nf3¶resign":                                 asks,
		"I play Nf3. Later Bc4 follows.": {
			Question: "?", Proposal: "Nf3", Withheld: "Later Bc4 follows.",
		},
	})
}

func TestAClashingLetterIsNeverReadByGuess(t *testing.T) {
	const score = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5"
	ctx := game(t, "chess", score)
	ctx.Language = "fr"
	checkTyped(t, ctx, map[string]message{
		"4. Rf1":            {Turn: "4. Rf1", Numbered: true},
		"3. Fc4 Fc5 4. Rf1": {Turn: "4. Rf1", Numbered: true},
		"3. Bc4 Bc5 4. Ng5": {Turn: "4. Ng5", Numbered: true},
		"3. Bc4 Bc5 4. Cg5": {Turn: "4. Cg5", Numbered: true},
		score + " 4. Rf1":   proposes("Rf1", "Kf1"),
		"3. Bc4 Bc5¶4. Re2": proposes("Ke2", ""),
		"3... Bc5¶4. Rg1":   proposes("Rg1", ""),
	})
	ctx = thirdSeries(t)
	ctx.Language = "it"
	checkTyped(t, ctx, map[string]message{
		"Nf3, Bc4, Rf1": proposes("Nf3, Bc4, Rf1", "Nf3, Bc4, Kf1"),
		"Nf3, Bc4, Rg1": {Turn: "Nf3, Bc4, Rg1"},
		"Cf3, Ac4, Rf1": {Turn: "Cf3, Ac4, Rf1"},
	})
}

func TestSayPassesOnWordsThatAreNeverPlayed(t *testing.T) {
	say := commands(tourney.Say)
	checkTyped(t, game(t, "extinction", "1. e4 e5"), map[string]message{
		"say Happy new year!¶resign":   {Commands: say, Chat: "Happy new year!\nresign"},
		"Say thanks for the card":      {Commands: say, Chat: "thanks for the card"},
		"Say: I resign myself to rain": {Commands: say, Chat: "I resign myself to rain"},
		"say hello¶2. Nf3":             {Commands: say, Chat: "hello", Withheld: "2. Nf3"},
		"Nf3¶say hello":                {Turn: "Nf3", Worded: true, Commands: say, Chat: "hello"},
		"Say, is it cold there?¶Nf3":   {Turn: "Nf3", Worded: true, Chat: "Say, is it cold there?"},
		"Say hello to Mary¶Nf3":        {Turn: "Nf3", Worded: true, Chat: "Say hello to Mary"},
		"undo¶Board words":             {Commands: commands(tourney.Undo, tourney.BoardInWords)},
		"board picture":                {Commands: commands(tourney.BoardAsPicture)},
	})
}

func TestAYesMayComeWithOtherWords(t *testing.T) {
	ctx := game(t, "extinction", "1. e4 e5")
	for text, worded := range map[string]bool{
		"Yes please, thanks. Ann": false, "Igen¶Ann": false, "Sim, Ann": false, "yes¶> Shall we?": false,
		"Tak. Jan": true, "Oui, merci": false, "Ja, Wim": true, "Yes. That is what I meant": true, "yes¶Odota": true,
		"Yes that is right, thank you": true, "Ja, das ist richtig": true, "Yes, go ahead": true,
		"Oui, c'est bien ça": true, "SÌ": false, "Si\u0300": false,
	} {
		if m := readTyped(text, ctx); !m.Has(tourney.Yes) || m.Worded != worded {
			t.Errorf("%q: got %+v, want yes with Worded %v", text, m, worded)
		}
	}
	for _, text := range []string{
		"Yes?", "Yes, but not today", "Yes I was away", "Yes. No wait, ignore that.", "Si puedo jugar", "Yes if legal",
		"Yes that is right. But wait, I want another look first.",
		"Yes, I play on", "Ja, ich spiele weiter", "Ja, von wegen!", "Oui, je me suis trompé", "Sì, continuo",
		"Sí, sigo jugando", "Sim, enganei-me", "Ja, foutje", "Já", "Já!",
	} {
		if m := readTyped(text, ctx); m.Has(tourney.Yes) {
			t.Errorf("%q: got %+v, want no yes", text, m)
		}
	}
}

func TestWordsHoldAllThatWasTypedButOurProofs(t *testing.T) {
	text := "Hi,\n2. Nf3\n\nWrite to new@example.org, not [#12-k3j9x2m4qa] or confirm-abcdefg234.\n\nAnn\n\n> Quoted"
	m := readMail(mailOf("Re: "+ourSubject+" urgent", "text/plain", text), game(t, "extinction", "1. e4 e5"))
	if want := "urgent\n\nHi,\n2. Nf3\n\nWrite to new@example.org, not […] or […].\n\nAnn"; m.Words != want {
		t.Errorf("got %q, want %q", m.Words, want)
	}
}

func TestSentencesThatChatLeavesOutAreKeptForAPerson(t *testing.T) {
	const illness = "I am going into hospital on Monday."
	for text, want := range map[string]string{
		"Nf3¶¶Ann¶¶" + illness:                 illness,
		"Nf3¶¶Sent from my iPhone¶¶" + illness: illness,
		"Nf3¶--¶" + illness:                    illness,
		"Nf3¶-- ¶" + illness:                   illness,
		"Nf3¶--¶Ann¶" + illness:                illness,
		"Nf3¶-- ¶Please disregard the above":   "Please disregard the above",
		"Nf3¶¶Ann¶Am in hospital":              "Am in hospital",
		"Nf3¶Write to new@example.org now":     "Write to new@example.org now",

		"Nf3¶¶Ann¶Sample Chess Club¶ann@example.org":                                   "",
		"Nf3¶-- ¶Ann Sample¶I am the club's secretary":                                 "",
		"Nf3¶¶Ann¶¶This message is confidential, and is meant for the addressee only.": "",
		"Nf3¶¶Ann¶“The threat is stronger than the execution”":                         "",
		"Nf3¶¶Anfonwyd o fy iPhone":                                                    "",
	} {
		if m := readTyped(text, game(t, "extinction", "1. e4 e5")); m.Unplaced != want || m.Turn != "Nf3" {
			t.Errorf("%q: got %+v, want %q", text, m, want)
		}
	}
}
