package intent_test

import (
	"testing"

	"chesspost/tourney"
)

func checkHints(t *testing.T, ctx tourney.Context, tests map[tourney.Command][]string) {
	t.Helper()
	for want, texts := range tests {
		for _, text := range texts {
			if m := readTyped(text, ctx); m.Hint != want {
				t.Errorf("%q: got %q, want %q (%+v)", text, m.Hint, want, m)
			}
		}
	}
}

func TestACommandInASentenceOrMisspeltIsHinted(t *testing.T) {
	checkHints(t, game(t, "extinction", "1. e4 e5"), map[tourney.Command][]string{
		tourney.OfferDraw: {
			"I offer a draw", "2. Nf3 and I offer a draw.", "Maybe 2. Nf3. Shall we call it a draw?", "Nf3¶darw",
			"Ich biete dir Remis an.", "I am happy to accept your draw offer.", "Would you like a draw?",
			"I can't see a way through, so I propose a draw.",
		},
		tourney.Resign: {
			"resgin", "Resing.", "I think it is time for me to resign.", "Well played, I resign. Thanks for the game.",
			"I can't save this, so I give up.", "Resign?", "I have had enough and resign", "White resigns, well done",
			"Please accept my resignation.", "There is no hope, I must resign this game.",
		},
		tourney.AskWithdraw: {
			"I must withdraw", "For health reasons I must give up the tournament.", "withdarw",
			"I cannot go on and must withdraw.", "I am ill and have to leave the tournament.",
			"I resign from the tournament.", "I would like to withdraw, with regret", "I have to drop out of the event",
			"My father has died, so I am withdrawing him.", "I regret that I must withdraw",
		},
		tourney.Claim: {"I claim a draw by repetition.", "I would like to claim the win on time", "cliam"},
		tourney.AskLeave: {
			"My husband is in hospital and cannot play for a while", "I will be away next week.",
			"Bin vom 20.1. bis 2.2. zur Kur.", "Je pars du 1er au 15 février.", "2. Nf3¶I am on holiday from Monday.",
			"Can I take leave in March?", "leave 1 February¶2. Nf3",
		},
		tourney.AskGames: {"status", "Status?"},
		"": {
			"I won't resign", "I don't think I will resign just yet!", "Resign? Never!", "I will never¶resign",
			"How does one resign in this system, should I ever need to?", "You should resign.", "I nearly resigned.",
			"No draw, thanks.", "I decline your draw offer.", "I do not want to withdraw.", "I withdraw that remark.",
			"I give up a pawn for the attack.", "How was your holiday?", "Sorry, I was away.", "Nf3¶James",
			"The draw for round two is out.", "I would like to join you for dinner.", "Happy holidays!", "resign",
			"2. Nf3¶Received 12/1, sent 14/1", "Thanks", "Hello", "Regards", "If I lose the queen I will resign.",
		},
	})
	checkHints(t, tourney.Context{}, map[tourney.Command][]string{
		tourney.Enter: {
			"May I join the Winter Cup?", "How do I sign up?", "Please put me down for the next tournament.",
			"Ich möchte gern teilnehmen.", "I'm interested in taking part", "Can my son enter?", "entre",
			"I would love to play in your next event", "Is there still a place for me in the championship?",
			"I have never played by email but would like to join.",
		},
		"": {"I do not wish to enter.", "Cheap watches, register today at our wonderful shop"},
	})
}
