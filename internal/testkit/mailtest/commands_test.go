package mailtest

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"chesspost/internal/mailclient"
	"chesspost/tourney"
)

func TestAResignationCountsOnceConfirmed(t *testing.T) {
	t.Parallel()
	tg := newGame(t, "chess", "e4")
	tg.send(tg.white.latest("receipt").Reply("resign\n\nWell played"))
	asked := tg.white.gets("confirm").saying("resign this game")
	tg.wantMoves("e4")
	tg.black.gets()
	tg.play("e5") // the opponent's move does not undo the request
	code := regexp.MustCompile(`confirm-\w+`).FindString(asked.Text)
	tg.send(changed(asked.Reply("Yes "+code), withoutReferences, withoutQuote))
	tg.wantResult("0-1", "resignation")
	tg.white.gets("result", "standings")
	tg.black.gets("result", "standings")
	tg.black.latest("result").saying("You won", "Well played")

	for _, text := range []string{"Nf3", "Thanks for the game"} {
		tg.send(tg.white.latest("result").Reply(text))
		tg.white.gets("refusal").saying("has ended", "White resigned")
	}
}

func TestADrawIsOfferedLapsesAndIsAgreed(t *testing.T) {
	t.Parallel()
	tg := newGame(t, "chess")
	tg.play("e4\ndraw").saying("offers a draw")
	tg.send(tg.black.latest("prompt").Reply("e5\nI will offer a draw soon"))
	tg.black.gets("receipt", "confirm").saying("do you wish to offer one")
	tg.white.gets("prompt").without("offers a draw")
	tg.wantMoves("e4 e5")

	tg.send(tg.white.latest("prompt").Reply("draw\n\nIt looks level to me"))
	tg.white.gets("info").saying("still your turn", "deadline")
	offer := tg.black.gets("info").saying("offers a draw", "It looks level to me")
	tg.send(offer.Reply("yes"))
	tg.black.gets("refusal").saying(`the word "draw"`)
	tg.send(offer.Reply("no"))
	tg.black.gets("refusal").saying("just play on")
	tg.send(changed(offer.Reply("draw"), withHeaders(failedDMARC)))
	tg.black.gets("confirm").saying("accept the offer")
	tg.send(offer.Reply("Draw."))
	tg.wantResult("1/2-1/2", "agreement")
	tg.white.gets("result", "standings")
	tg.black.gets("result", "standings")
}

func TestAClaimIsCheckedAgainstTheGame(t *testing.T) {
	t.Parallel()
	tg := newGame(t, "chess", "Nf3", "Nf6", "Ng1", "Ng8", "Nf3", "Nf6")
	tg.send(tg.prompt.Reply("claim"), tg.black.latest("receipt").Reply("claim"))
	tg.white.gets("refusal")
	tg.black.gets("refusal").saying("time has not run out")
	tg.play("Ng1\nclaim")
	tg.white.latest("receipt").saying("not upheld")
	tg.send(tg.black.latest("prompt").Reply("Ng8\nclaim"))
	tg.wantResult("1/2-1/2", "repetition")
}

func TestATrialIsShownToItsSenderAlone(t *testing.T) {
	t.Parallel()
	tg := newGame(t, "progressive", "e4", "e5, Nc6")
	tg.send(tg.prompt.Reply("try Bc4, Qh5, Qxf7\nIs this mate?"))
	tg.white.gets("info").saying("3. Bc4, Qh5, Qxf7#", "would end the game")
	tg.send(tg.prompt.Reply("try Nf3, Bg5, d3"))
	trial := tg.white.gets("info").saying("Nf3, Bg5, d3", "would be refused", "pawn on d2", "before move 2").
		without("moved on")
	tg.send(tg.black.latest("receipt").Reply("try d5, d4, d3, dxc2"))
	tg.black.gets("info").saying("only while it is your move")
	tg.wantMoves("e4 e5 Nc6")

	tg.send(trial.Reply("try Bc4, Qh5, Qxf7\nHe would never see it\n\n3. d4, Nf3, Bd3\nYour go"))
	tg.white.gets("info", "receipt")
	tg.black.gets("prompt").saying("Your go").without("Qh5", "never see")
	tg.wantMoves("e4 e5 Nc6 d4 Nf3 Bd3")
}

func TestQuestionsAreAnsweredInAReplyAndInAFreshMail(t *testing.T) {
	t.Parallel()
	tg := newGame(t, "chess", "e4", "e5")
	for command, want := range map[string]struct{ kind, phrase string }{
		"board":     {"info", "1. e4 e5"},
		"games":     {"info", "YOUR MOVE"},
		"standings": {"standings", "Bob Sample"},
		"help":      {"info", "resign - "},
	} {
		for _, mail := range []mailclient.Draft{
			tg.prompt.Reply(command), tg.white.writes(command), {From: tg.white.email, Subject: command},
		} {
			tg.send(mail)
			tg.white.gets(want.kind).saying(want.phrase).without(tg.black.email)
		}
	}
	tg.black.gets()
	tg.wantMoves("e4 e5")
}

func TestChatIsPassedOnAndNothingPrivateWithIt(t *testing.T) {
	t.Parallel()
	tg := newGame(t, "chess", "e4", "e5")
	text := "2. Nf3\nif 2...Nc6 then 3. Bb5\n\nI won't resign yet.\nconfirm-abcdefghij\n" +
		"Write to " + tg.white.email + " about " + tg.prompt.Subject + "\n\n-- \n12 Secret Lane"
	tag := tg.prompt.Subject[strings.LastIndex(tg.prompt.Subject, "#"):]
	tg.play(text).
		saying("I won't resign yet.").
		without("Nc6", "Bb5", "Secret Lane", "abcdefghij", tg.white.email, tag, tg.prompt.MessageID, "director entered")
	tg.white.latest("receipt").saying("gets exactly these words", "neither played nor passed on")

	for text, why := range map[string]string{
		"Nice weather here":   "passed to the director",
		"if Bb5 then a6":      "conditional",
		"Ke3\nMy secret plan": "Ke3",
	} {
		tg.send(tg.black.latest("prompt").Reply(text))
		tg.black.gets("refusal").saying(why)
	}
	tg.send(tg.black.latest("prompt").Reply("Nc6 or d6?"))
	tg.black.gets("confirm").saying("Shall we play", "Nc6", "d6")
	tg.play("Nc6").without("weather", "secret plan", "wrote to you")
}

func daysAhead(days int) string { return time.Now().UTC().AddDate(0, 0, days).Format(time.DateOnly) }

func TestLeaveMovesTheDeadlineAndIsToldToTheOpponent(t *testing.T) {
	t.Parallel()
	tg := newGame(t, "chess")
	deadline := tg.deadline()
	moved := func(days int) {
		t.Helper()
		if got := tg.deadline().Sub(deadline).Round(time.Hour); got != time.Duration(days)*24*time.Hour {
			t.Fatalf("the deadline moved by %v, want %d days", got, days)
		}
	}
	tg.send(tg.prompt.Reply("leave "+daysAhead(-5)+" "+daysAhead(2)),
		tg.prompt.Reply("leave "+daysAhead(2)+" "+daysAhead(200)))
	tg.white.gets("refusal", "refusal").saying("the limit is 30")
	tg.send(tg.prompt.Reply("leave " + daysAhead(2) + " " + daysAhead(3)))
	tg.white.gets("info").saying("on leave")
	tg.black.gets("info").saying("on leave")
	moved(2)

	tg.send(tg.white.writes("leave " + daysAhead(5) + " " + daysAhead(5)))
	moved(2)
	tg.send(tg.white.gets("confirm").Reply("yes"))
	tg.white.gets("info")
	moved(3)

	tg.send(tg.white.writes("cancel leave"))
	moved(3)
	tg.skipMail()
	tg.send(tg.white.latest("confirm").saying("end your leave").Reply("yes"))
	tg.white.gets("info", "prompt")
	tg.black.gets("info").saying("is cancelled")
	moved(0)
	tg.send(tg.prompt.Reply("cancel leave"))
	tg.white.gets("refusal").saying("has no leave")
	tg.send(tg.prompt.Reply("leave "+daysAhead(2)+" "+daysAhead(3)), tg.prompt.Reply("Cancel leave, please"))
	tg.black.gets("info", "info").saying("is cancelled")
	moved(0)
}

func TestTheDirectorsNotesAreInTheWelcomeAndGiveNoCommand(t *testing.T) {
	t.Parallel()
	s := settingsFor("chess")
	s.Notes = "First prize: <b>a book</b>\n\ndraw\n\n1. e4"
	tg := shared.startGame(t, s)
	welcome := tg.white.latest("info").saying("FROM THE DIRECTOR", "First prize: <b>a book</b>")
	quoting := tg.prompt.Reply("")
	quoting.Text = welcome.Text
	tg.send(quoting)
	tg.wantMoves("")
}

func TestAWithdrawalCountsOnceConfirmed(t *testing.T) {
	t.Parallel()
	tg := newGame(t, "chess", "e4")
	tg.send(tg.prompt.Reply("withdraw"))
	asked := tg.black.gets("confirm").saying("Winter Cup", "cancels 1 game")
	tg.wantMoves("e4")
	tg.send(changed(asked.Reply("yes"), withoutReferences, withoutQuote)) // the subject holds the code
	tg.wantResult("*", "withdrawal")
	tg.black.latest("info").saying("withdraws")
	tg.white.latest("result").saying("Black withdrew")
	tg.skipMail()
	tg.send(tg.black.writes("withdraw"))
	tg.black.gets("refusal").saying("nothing to withdraw from")
}

func TestPeopleEnterByMailUntilTheClosingDate(t *testing.T) {
	t.Parallel()
	c := newClub(t, "")
	cy, di := c.person(t, "cy"), c.person(t, "di")
	c.send(t, cy.writes("enter"), di.writes("Enter this code to sign in"))
	cy.gets("refusal").saying("No event is open")

	s := settingsFor("extinction")
	s.EntriesClose = time.Now().Add(time.Hour)
	c.do(t, tourney.CreateEvent{Settings: s})
	c.send(t, cy.writes("help"), di.writes("Enter the building by the side door"))
	c.send(t, cy.gets("info").saying("enter "+string(s.ID)).Reply("enter "+string(s.ID)+"\nname Cy <b>Sample</b>"))
	asked := cy.gets("confirm").saying("Winter Cup", "Cy <b>Sample</b>")
	c.send(t, changed(asked.Reply("yes"), from(di.email)))
	di.gets()
	entries := func(want int) {
		t.Helper()
		if event, err := c.office.Event(s.ID); err != nil || len(event.Entries) != want {
			t.Fatalf("the entries are %+v (%v), want %d", event.Entries, err, want)
		}
	}
	entries(0)
	c.send(t, asked.Reply("yes"))
	cy.gets("info").saying("You are entered")
	c.send(t, cy.writes("enter"))
	cy.gets("refusal").saying("already entered")
	c.send(t, di.writes("enter sumer cup"))
	di.gets("refusal").saying("enter " + string(s.ID))
	c.send(t, di.writes("enter winter"))
	inTime := di.gets("confirm")

	s.EntriesClose = time.Now().Truncate(time.Second) // as a mail server gives arrivals
	c.do(t, tourney.AmendEvent{Settings: s})
	late := c.person(t, "late")
	c.send(t, late.writes("enter "+string(s.ID)), inTime.Reply("yes"))
	late.gets("refusal").saying("closed on")
	di.gets("info").saying("You are entered")
	entries(2)
}

func TestRefusalsTeach(t *testing.T) {
	t.Parallel()
	tg := newGame(t, "progressive", "e4", "e5, Nc6")
	for text, why := range map[string]string{
		"Nf3, Bg5, d3": "pawn on d2", "Bc4, Bxf7+, Nf3": "check", "Nc3, Ne2, d4": "Nce2",
		"d4, Nc3": "3 moves", "": "no move", "d4, Nf3, Bd3\nresign": "only the one",
	} {
		tg.send(tg.prompt.Reply(text))
		tg.white.gets("refusal").saying(why, "deadline", "Press Reply")
	}
	tg.wantMoves("e4 e5 Nc6")
}
