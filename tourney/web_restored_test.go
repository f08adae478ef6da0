package tourney_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"chesspost/rules"
	"chesspost/tourney"
)

func (h *history) serveWeb() *history {
	h.options.WebURL = "https://chess.example.org"
	h.reopen()
	return h
}

func (h *history) backUpAgain() {
	h.backup = h.path + ".later"
	must(0, h.office.Backup(h.backup))
}

func TestARestorePlaysNothingInSilenceThatMayHaveBeenWithdrawnOnTheWeb(t *testing.T) {
	both := func(s *tourney.Settings) { s.UndoWithin, s.Conditionals = 30*time.Minute, true }
	h := newHistory(t, both).serveWeb()
	h.do(h.onPage("black", tourney.OwnAct{Command: tourney.CancelConditions, Lines: [][]string{{"e4", "f6"}}}))
	h.backUpAgain()
	h.do(h.onPage("black", tourney.OwnAct{Command: tourney.CancelConditions}))
	h.write(h.reply("white"), turnOf("e4"))
	h.expectRestored("e4 f6", 1)

	h = newHistory(t, both).serveWeb()
	h.write(h.reply("white"), heldE4)
	h.do(h.answerOnPage(tourney.No))
	h.post()
	h.now = h.now.Add(3 * time.Hour)
	h.restore()
	h.expectReaders(h.pass(time.Hour), tourney.TopicConfirm, "", string(h.id("white")))
	h.expectGame("")
}

// secondRound has a Swiss whose second round began, by mail, after the backup.
func secondRound(t *testing.T, players int) *history {
	h := &history{mailClub: newMailClub(t, players, playedAs(swiss(3)))}
	for _, g := range h.playing()[1:] {
		h.decide(g, rules.Draw)
	}
	h.note(h.post())
	h.backUpAgain()
	h.write(h.reply("white"), sayResign)
	h.write(h.reply("white"), sayYes)
	return h
}

func TestARestoreForfeitsNobodyWhoTookLeaveOnTheWebInALaterRound(t *testing.T) {
	h := secondRound(t, 4).serveWeb()
	g := h.playing()[0]
	h.do(tourney.OwnLeave{Player: g.White.Person, From: "2027-01-11", To: "2027-01-31"})
	h.post()
	h.restore()
	h.pass(6 * day)
	h.arrive(h.fresh(string(h.playing()[1].White.ID)), saying(tourney.AskGames))
	h.expectReaders(h.pass(8*day), tourney.TopicAlert, "has been restored since", "director", "director")
	if g = h.game(g.ID); g.Status != tourney.Playing {
		t.Errorf("the game has ended: %s", g.Ending)
	}
}

func TestARoundIsPairedAlikeWhenItsMailIsReadInOneBatch(t *testing.T) {
	h := secondRound(t, 6)
	leaver := string(h.playing()[0].Black.ID)
	for _, g := range h.playing()[1:] {
		h.write(h.reply(string(g.White.ID)), turnOf("e4"))
	}
	h.write(h.fresh(leaver), naming("cup", tourney.AskWithdraw))
	h.write(h.reply(leaver), sayYes)
	boards := func() (all []string) {
		for _, g := range h.playing() {
			all = append(all, fmt.Sprint(g.ID, g.White.ID, g.Black.ID, g.Moves()))
		}
		return all
	}
	before := boards()
	h.restore()
	if len(before) != 2 || !slices.Equal(boards(), before) {
		t.Errorf("the games were %q, and are %q", before, boards())
	}
}
