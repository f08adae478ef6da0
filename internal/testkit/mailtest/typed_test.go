package mailtest

import (
	"slices"
	"strings"
	"testing"
	"time"

	"chesspost/internal/mailclient"
	"chesspost/tourney"
)

// holdingGame starts a game whose event holds turns for longer than any test lasts.
func holdingGame(t *testing.T, variant string, turns ...string) *testGame {
	t.Helper()
	s := settingsFor(variant)
	s.UndoWithin = time.Hour
	return shared.startGame(t, s, turns...)
}

// thirdTurn returns the turn that the samples give, without its marks.
func (tg *testGame) thirdTurn() string {
	turns := tg.game().Moves()
	if len(turns) < 3 {
		return ""
	}
	return withoutMarks(turns[2])
}

func withoutMarks(moves []string) string {
	return strings.NewReplacer("+", "", "#", "").Replace(strings.Join(moves, " "))
}

// directorHas reports whether the director has had a letter whose Reply reaches a person.
func (c *club) directorHas(p *person) bool {
	mails, _ := c.mailTo(c.director)
	return slices.ContainsFunc(mails, func(m mailclient.Mail) bool { return m.ReplyTo == p.email })
}

func TestNoEverydayReplyIsWronglyFinalAndEachMeantTurnNeedsOneYesAtMost(t *testing.T) {
	t.Parallel()
	before := map[string][]string{"extinction": {"e4", "e5"}, "progressive": {"e4", "e5, Nc6"}}
	for _, s := range samplesIn(t, "typed.jsonl") {
		t.Run(s.ID, func(t *testing.T) {
			t.Parallel()
			tg := holdingGame(t, s.Variant, before[s.Variant]...)
			tg.send(tg.prompt.Reply(s.Text))
			answers := tg.white.unread()
			if len(answers) == 0 {
				t.Fatal("the reply got no answer")
			}
			answer, kind := answers[0], tourney.Kind(answers[0].Kind)
			if kind != tourney.KindReceipt {
				tg.black.gets()
			}
			switch asked := kind == tourney.KindHeld || kind == tourney.KindConfirm; {
			case s.Expect == "play" && asked:
				tg.send(answer.Reply("yes"))
			case kind == tourney.KindHeld:
				tg.send(answer.Reply("Ei, odota!"))
				tg.white.gets("confirm").saying("Shall we play")
			case kind == tourney.KindConfirm:
				tg.send(answer.Reply("no"))
			}
			if got := tg.thirdTurn(); got != withoutMarks(s.Series) {
				t.Errorf("%q played %q, want %q; the answer was:%s", s.Text, got, s.Series, show(answers))
			}
			if s.Expect == "refuse" && s.Kind != "incomplete" && !shared.directorHas(tg.white) {
				t.Errorf("%q reached nobody; the answer was:%s", s.Text, show(answers))
			}
		})
	}
}

func TestSilencePlaysAHeldTurnWithTheChatThatItsSenderSaw(t *testing.T) {
	t.Parallel()
	s := settingsFor("chess")
	s.UndoWithin = time.Second
	c := newClub(t, "") // the shared one may have a mail set aside, which would make silence prove nothing
	tg := c.startGame(t, s)
	tg.send(tg.prompt.Reply("e4\n\nGood luck!\n\nTo the director: is there a prize?\n\nNext comes 2. Qh5."))
	c.await(t, tg.black.email, tg.black.read, func(m mailclient.Mail) bool { return m.Kind == "prompt" })
	tg.white.gets("held").saying("1. e4", "Good luck!", "passed to the director").without("prize", "Qh5")
	tg.black.gets("prompt").saying("1. e4", "Good luck!").without("prize", "Qh5")
	if !c.directorHas(tg.white) {
		t.Error("the director has had no letter")
	}
}
