package mailtest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"chesspost/tourney"
)

func newGameWithLines(t *testing.T, variant string) *testGame {
	t.Helper()
	s := settingsFor(variant)
	s.Conditionals, s.UndoWithin = true, time.Hour
	return shared.startGame(t, s)
}

// answer has a player reply to their latest prompt.
func (tg *testGame) answer(p *person, text string) {
	tg.t.Helper()
	tg.send(p.latest("prompt").Reply(text))
}

func TestALineIsShownToItsSenderAloneAndPlayedWithoutAPrompt(t *testing.T) {
	t.Parallel()
	tg := newGameWithLines(t, "chess")
	tg.answer(tg.white, "1. d4\nif 1... d5 2. c4, if 2... e6 3. Nc3\nif 1... Nf6 2. Bg5")
	tg.white.gets("receipt").saying("if 1... d5 then 2. c4; if 2... e6 then 3. Nc3", "if 1... Nf6 then 2. Bg5")
	tg.black.gets("prompt").without("c4", "Nc3", "Bg5", "onditional")

	tg.answer(tg.black, "d5\ndraw")
	tg.white.gets("receipt").saying("Your conditional move was played", "1... d5", "2. c4", "offer",
		"if 2... e6 then 3. Nc3").without("Bg5")
	tg.black.gets("receipt", "prompt").saying("2. c4", "as a conditional move").without("Nc3")
	if g := tg.game(); g.DrawOffer == nil {
		t.Error("the line declined an offer that its sender had not seen")
	}

	tg.answer(tg.black, "c6")
	tg.white.gets("prompt").saying("None of your conditional moves")
	tg.black.gets("receipt")
	tg.play("Nf3")
	tg.play("e6")
	tg.wantMoves("d4 d5 c4 c6 Nf3 e6")
}

func TestBothPlayersLinesChainAndASeriesMatchesInAnyOrder(t *testing.T) {
	t.Parallel()
	tg := newGameWithLines(t, "progressive")
	tg.answer(tg.white, "1. e4\nif 2. e5, Nc6 3. Nf3, Bc4, d3 if 4. a6, b6, h6, Be7 5. Ng5, Qh5, a3, a4, Qxf7#")
	tg.skipMail()
	tg.answer(tg.black, "2. Nc6, e5\nif Bc4, d3, Nf3 then h6, Be7, b6, a6")
	tg.wantResult("1-0", "mate")
	for _, m := range append(tg.white.unread(), tg.black.unread()...) {
		if m.Kind == "prompt" {
			t.Errorf("a turn that was already answered was asked for:\n%s", m.Text)
		}
	}
}

func TestAWaitingPlayerSendsReplacesAndCancelsLines(t *testing.T) {
	t.Parallel()
	tg := newGameWithLines(t, "chess")
	tg.play("e4")
	tg.answer(tg.white, "if e5 then Nf3")
	tg.white.gets("info").saying("if 1... e5 then 2. Nf3")
	tg.answer(tg.white, "1. e4 if any, d4")
	stored := tg.white.gets("info").saying("in place of", "if 1... any then 2. d4", "Take care").without("Nf3")
	tg.send(stored.Reply("board"))
	tg.white.gets("info").saying("if 1... any then 2. d4")
	tg.send(stored.Reply(""))
	tg.white.gets("refusal").saying("if 1... any then 2. d4")
	tg.send(stored.Reply("cancel conditions"))
	tg.white.gets("info").saying("are cancelled")
	tg.black.gets()
	tg.play("e5")
	tg.wantMoves("e4 e5")
}

func TestAFaultyReplacementLeavesNoOldLineToBePlayed(t *testing.T) {
	t.Parallel()
	tg := newGameWithLines(t, "chess")
	tg.play("e4 if e5 then Nf3")
	tg.answer(tg.white, "if e5 then Bc5")
	tg.white.gets("info").saying("was not stored", "Bc5", "are cancelled")
	tg.play("e5")
	tg.wantMoves("e4 e5")
}

func TestATurnBesideAFaultyLineStillCountsAndItsOtherLinesWaitWithIt(t *testing.T) {
	t.Parallel()
	tg := newGameWithLines(t, "chess")
	tg.answer(tg.white, "1. e4\nif 1... c5 2. Ke3\nif 1... e5 2. f4\n\nGood luck!")
	held := tg.white.gets("held").saying("Ke3", "was not stored", "if 1... e5 then 2. f4")
	tg.send(held.Reply("yes"))
	tg.black.gets("prompt").saying("Good luck!").without("Ke3", "f4")
	tg.answer(tg.black, "e5\n\nAnd to you")
	tg.send(tg.black.gets("held").without("f4").Reply("yes"))
	tg.white.latest("receipt").saying("2. f4", "And to you")
	tg.wantMoves("e4 e5 f4")
}

func TestAnyLapsesIfItsAnswerIsIllegal(t *testing.T) {
	t.Parallel()
	tg := newGameWithLines(t, "chess")
	tg.play("e4 if any, e5")
	tg.play("e5").saying("cannot be played now")
	tg.wantMoves("e4 e5")
}

func TestALineThatCrossesWithTheOpponentsMoveIsNotPlayed(t *testing.T) {
	t.Parallel()
	tg := newGameWithLines(t, "chess")
	tg.play("e4")
	receipt := tg.white.latest("receipt")
	prompt := tg.play("c5")
	for _, to := range []receivedMail{receipt, prompt} {
		for _, text := range []string{"if 1... e5 2. Nf3", "if 1... c5\n2. Nf3"} {
			tg.send(to.Reply(text))
			tg.white.gets("refusal").saying("neither stored nor played")
		}
	}
	tg.black.gets()
	tg.wantMoves("e4 c5")
}

func TestARulingOrATakeBackClearsLines(t *testing.T) {
	t.Parallel()
	for name, clear := range map[string]func(*testGame){
		"extend": func(tg *testGame) { tg.do(tourney.Ruling{Game: tg.id, Action: tourney.Extend, Extra: time.Hour}) },
		"undo":   func(tg *testGame) { tg.answer(tg.white, "undo") },
		"takeback": func(tg *testGame) {
			tg.do(tourney.Ruling{Game: tg.id, Action: tourney.TakeBack}, tourney.EnterTurn{Game: tg.id, Turn: "e4"})
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tg := newGameWithLines(t, "chess")
			tg.play("e4 if e5 then Nf3")
			clear(tg)
			for _, m := range tg.black.unread() {
				receivedMail{t, m}.without("onditional")
			}
			if name != "takeback" {
				tg.white.gets("info").saying("conditional moves in this game are cleared")
			}
			tg.answer(tg.black, "e5")
			tg.wantMoves("e4 e5")
		})
	}
}

func TestLinesFromAnotherAddressNeedConfirming(t *testing.T) {
	t.Parallel()
	tg := newGameWithLines(t, "chess")
	tg.play("e4")
	tg.send(changed(tg.white.latest("receipt").Reply("if e5 then Qh5"), from("someone@elsewhere.example")))
	question := tg.white.gets("confirm").saying("if 1... e5 then 2. Qh5")
	tg.send(question.Reply("yes"))
	tg.answer(tg.black, "e5")
	tg.wantMoves("e4 e5 Qh5")
}

func TestWhereLinesAreNotAllowedNoneIsPlayed(t *testing.T) {
	t.Parallel()
	tg := newGame(t, "chess")
	tg.answer(tg.white, "e4\nif e5 then Nf3")
	tg.white.gets("receipt").saying("neither played nor passed on")
	tg.answer(tg.black, "e5")
	if moves := tg.game().Moves(); len(moves) != 2 || strings.Contains(tg.black.latest("prompt").Text, "Nf3") {
		t.Errorf("the game is %v", moves)
	}
}

func TestAnyWordsFromAWaitingPlayerClearTheirLines(t *testing.T) {
	t.Parallel()
	for text, clears := range map[string]bool{
		"Bitte Eventualzug streichen": true, "cancel": true, "I withdraw my conditionals": true,
		"Sorry, I meant 2. Bc4, not 2. Nf3": true, "Correction: if e5 then Bc4 instead": true,
		"say Happy new year": false, "games": false, "1. e4": false,
	} {
		t.Run(text, func(t *testing.T) {
			t.Parallel()
			tg := newGameWithLines(t, "chess")
			tg.play("e4 if e5 then Nf3")
			tg.send(tg.white.latest("receipt").Reply(text))
			answers := tg.white.unread()
			told := receivedMail{t, answers[0]}.without("withdraws from").plainText()
			tg.answer(tg.black, "e5")
			played := strings.Contains(strings.Join(slices.Concat(tg.game().Moves()...), " "), "Nf3")
			warned := regexp.MustCompile("are cleared|are cancelled|in place of").MatchString(told)
			if played == clears || warned != clears {
				t.Errorf("the line was played: %t, after the answer\n%s", played, told)
			}
		})
	}
}

func TestADirectorWhoIsTheOpponentIsShownNoLine(t *testing.T) {
	t.Parallel()
	c, s := newClub(t, ""), settingsFor("chess")
	s.Conditionals = true
	director := tourney.Entrant{ID: "director", Name: "Dee Sample", Email: c.director}
	tg := c.startGameBetween(t, s, c.person(t, "ann").entrant("Ann Sample"), director)
	sender := tg.white
	if sender.id == director.ID {
		tg.play("a3")
		sender = tg.black
	}
	rank := map[*person]string{tg.white: "1", tg.black: "8"}[sender]
	tg.answer(sender, "Ng"+rank+"-f"+map[string]string{"1": "3", "8": "6"}[rank])
	tg.send(sender.latest("receipt").Reply("if any then Rg" + rank))
	stored := sender.latest("info").saying("Rg" + rank)
	tg.send(stored.Reply("say Hello"), stored.Reply("Dear all, how are you? I think that if h6 or so then Rg1."))
	journal, err := c.office.Journal(tg.id)
	mails, _ := c.mailTo(c.director)
	seen := fmt.Sprint(journal, err, show(mails))
	if !strings.Contains(seen, "how are you?") || regexp.MustCompile("Rg[18]").MatchString(seen) {
		t.Errorf("the director has seen:\n%s", seen)
	}
}
