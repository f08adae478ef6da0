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
	tb := newTable(t, "chess", "e4")
	tb.send(tb.white.latest("receipt").Reply("resign\n\nWell played"))
	asked := tb.white.gets("confirm").saying("resign this game")
	tb.stands("e4")
	tb.black.gets()
	tb.play("e5") // the opponent's move does not undo the request
	code := regexp.MustCompile(`confirm-\w+`).FindString(asked.Text)
	tb.send(changed(asked.Reply("Yes "+code), withoutReferences, withoutQuote))
	tb.ended("0-1", "resignation")
	tb.white.gets("result", "standings")
	tb.black.gets("result", "standings")
	tb.black.latest("result").saying("You won", "Well played")

	for _, text := range []string{"Nf3", "Thanks for the game"} {
		tb.send(tb.white.latest("result").Reply(text))
		tb.white.gets("refusal").saying("has ended", "White resigned")
	}
}

func TestADrawIsOfferedLapsesAndIsAgreed(t *testing.T) {
	t.Parallel()
	tb := newTable(t, "chess")
	tb.play("e4\ndraw").saying("offers a draw")
	tb.play("e5\nI will offer a draw soon").without("offers a draw")
	tb.black.latest("receipt").saying("did not count")
	tb.stands("e4 e5")

	tb.send(tb.white.latest("prompt").Reply("draw\n\nIt looks level to me"))
	tb.white.gets("info").saying("still your turn", "deadline")
	offer := tb.black.gets("info").saying("offers a draw", "It looks level to me")
	tb.send(offer.Reply("yes"))
	tb.black.gets("refusal").saying(`the word "draw"`)
	tb.send(offer.Reply("no"))
	tb.black.gets("refusal").saying("just play on")
	tb.send(changed(offer.Reply("draw"), headed(failedDMARC)))
	tb.black.gets("confirm").saying("accept the offer")
	tb.send(offer.Reply("Draw."))
	tb.ended("1/2-1/2", "agreement")
	tb.white.gets("result", "standings")
	tb.black.gets("result", "standings")
}

func TestAClaimIsCheckedAgainstTheGame(t *testing.T) {
	t.Parallel()
	tb := newTable(t, "chess", "Nf3", "Nf6", "Ng1", "Ng8", "Nf3", "Nf6")
	tb.send(tb.prompt.Reply("claim"), tb.black.latest("receipt").Reply("claim"))
	tb.white.gets("refusal")
	tb.black.gets("refusal").saying("time has not run out")
	tb.play("Ng1\nclaim")
	tb.white.latest("receipt").saying("not upheld")
	tb.send(tb.black.latest("prompt").Reply("Ng8\nclaim"))
	tb.ended("1/2-1/2", "repetition")
}

func TestATrialIsShownToItsSenderAlone(t *testing.T) {
	t.Parallel()
	tb := newTable(t, "progressive", "e4", "e5, Nc6")
	tb.send(tb.prompt.Reply("try Bc4, Qh5, Qxf7\nIs this mate?"))
	tb.white.gets("info").saying("3. Bc4, Qh5, Qxf7#", "would end the game")
	tb.send(tb.prompt.Reply("try Nf3, Bg5, d3"))
	trial := tb.white.gets("info").saying("Nf3, Bg5, d3", "would be refused", "pawn on d2", "before move 2").without("moved on")
	tb.send(tb.black.latest("receipt").Reply("try d5, d4, d3, dxc2"))
	tb.black.gets("info").saying("only while it is your move")
	tb.stands("e4 e5 Nc6")

	tb.send(trial.Reply("try Bc4, Qh5, Qxf7\nHe would never see it\n\n3. d4, Nf3, Bd3\nYour go"))
	tb.white.gets("info", "receipt")
	tb.black.gets("prompt").saying("Your go").without("Qh5", "never see")
	tb.stands("e4 e5 Nc6 d4 Nf3 Bd3")
}

func TestQuestionsAreAnsweredInAReplyAndInAFreshMail(t *testing.T) {
	t.Parallel()
	tb := newTable(t, "chess", "e4", "e5")
	for command, want := range map[string]struct{ kind, phrase string }{
		"board": {"info", "1. e4 e5"}, "games": {"info", "YOUR MOVE"}, "standings": {"standings", "Bob Sample"}, "help": {"info", "resign - "},
	} {
		for _, mail := range []mailclient.Draft{tb.prompt.Reply(command), tb.white.writes(command), {From: tb.white.email, Subject: command}} {
			tb.send(mail)
			tb.white.gets(want.kind).saying(want.phrase).without(tb.black.email)
		}
	}
	tb.black.gets()
	tb.stands("e4 e5")
}

func TestChatIsPassedOnAndNothingPrivateWithIt(t *testing.T) {
	t.Parallel()
	tb := newTable(t, "chess", "e4", "e5")
	tb.play("2. Nf3\nif 2...Nc6 then 3. Bb5\n\nI won't resign yet.\nconfirm-abcdefghij\nWrite to "+tb.white.email+" about "+tb.prompt.Subject+"\n\n-- \n12 Secret Lane").
		saying("I won't resign yet.").
		without("Nc6", "Bb5", "Secret Lane", "abcdefghij", tb.white.email, tb.prompt.Subject[strings.LastIndex(tb.prompt.Subject, "#"):], tb.prompt.MessageID, "director entered")
	tb.white.latest("receipt").saying("were passed on", "neither played nor passed on")

	for text, why := range map[string]string{"Nice weather here": "were not passed on", "if Bb5 then a6": "conditional", "Nc6 or d6?": "Nc6 or d6?", "Ke3\nMy secret plan": "Ke3"} {
		tb.send(tb.black.latest("prompt").Reply(text))
		tb.black.gets("refusal").saying(why)
	}
	tb.play("Nc6").without("weather", "secret plan", "wrote to you")
}

func daysAhead(days int) string { return time.Now().UTC().AddDate(0, 0, days).Format(time.DateOnly) }

func TestLeaveMovesTheDeadlineAndIsToldToTheOpponent(t *testing.T) {
	t.Parallel()
	tb := newTable(t, "chess")
	deadline := tb.deadline()
	moved := func(days int) {
		t.Helper()
		if got := tb.deadline().Sub(deadline).Round(time.Hour); got != time.Duration(days)*24*time.Hour {
			t.Fatalf("the deadline moved by %v, want %d days", got, days)
		}
	}
	tb.send(tb.prompt.Reply("leave "+daysAhead(-5)+" "+daysAhead(2)), tb.prompt.Reply("leave "+daysAhead(2)+" "+daysAhead(200)))
	tb.white.gets("refusal", "refusal").saying("the limit is 30")
	tb.send(tb.prompt.Reply("leave " + daysAhead(2) + " " + daysAhead(3)))
	tb.white.gets("info").saying("on leave")
	tb.black.gets("info").saying("on leave")
	moved(2)

	tb.send(tb.white.writes("leave " + daysAhead(5) + " " + daysAhead(5)))
	moved(2)
	tb.send(tb.white.gets("confirm").Reply("yes"))
	tb.white.gets("info")
	moved(3)
}

func TestAWithdrawalCountsOnceConfirmed(t *testing.T) {
	t.Parallel()
	tb := newTable(t, "chess", "e4")
	tb.send(tb.prompt.Reply("withdraw"))
	asked := tb.black.gets("confirm").saying("Winter Cup", "cancels 1 game")
	tb.stands("e4")
	tb.send(changed(asked.Reply("yes"), withoutReferences, withoutQuote)) // the subject holds the code
	tb.ended("*", "withdrawal")
	tb.black.latest("info").saying("withdraws")
	tb.white.latest("result").saying("Black withdrew")
	tb.skipMail()
	tb.send(tb.black.writes("withdraw"))
	tb.black.gets("refusal").saying("nothing to withdraw from")
}

func TestPeopleEnterByMailUntilTheClosingDate(t *testing.T) {
	t.Parallel()
	c := ownClub(t, "")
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
	tb := newTable(t, "progressive", "e4", "e5, Nc6")
	for text, why := range map[string]string{
		"Nf3, Bg5, d3": "pawn on d2", "Bc4, Bxf7+, Nf3": "check", "Nc3, Ne2, d4": "Nce2", "d4, Nc3": "3 moves", "": "no move",
		"d4, Nf3, Bd3\nresign": "only the one",
	} {
		tb.send(tb.prompt.Reply(text))
		tb.white.gets("refusal").saying(why, "deadline", "Press Reply")
	}
	tb.stands("e4 e5 Nc6")
}
