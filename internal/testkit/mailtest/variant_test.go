package mailtest

import (
	"testing"
	"time"

	"chesspost/internal/mailclient"
	"chesspost/rules"
)

func TestAVariantFromAFileIsExplainedAndCanBeTheGameOfAChallenge(t *testing.T) {
	t.Parallel()
	c, s := newClub(t, "event_defaults: {start: fischer}"), settingsFor("")
	s.Definition = &rules.Definition{
		Key: "camels", Name: "Camel Chess", Men: map[string]rules.ManDefinition{"L": {Name: "camel", Moves: "C"}},
		FEN:   "rlbqkblr/pppppppp/8/8/8/8/PPPPPPPP/RLBQKBLR w KQkq - 0 1",
		Rules: "resign\n\n1. e4\n\nLc4\n\n<b>draw</b>",
	}
	tg := c.startGame(t, s)
	welcome := tg.white.latest("info").saying("The move of the camel", "It moves or captures: b4 b6 d2 d8", "resign")
	if len(welcome.Pictures) != 2 {
		t.Errorf("the welcome has %d pictures", len(welcome.Pictures))
	}
	// A mail program that marks no quote sends all of the file's text back.
	quoting := tg.prompt.Reply("")
	quoting.Text = welcome.Text
	tg.send(quoting)
	tg.wantMoves("")

	tg.send(tg.prompt.Reply("Lc4\nchallenge " + string(tg.black.id) + " Camel Chess"))
	tg.wantMoves("Lc4")
	c.await(t, tg.black.email, 0, func(m mailclient.Mail) bool { return m.Kind == "confirm" })
	tg.send(tg.black.latest("confirm").saying("challenges you", "Camel Chess").Reply("yes"))
	games, err := c.office.Games(time.Now(), "friendly-1")
	if err != nil || len(games) != 2 || games[0].Variant != "camels" || games[0].Start != tg.game().Start {
		t.Errorf("the match is %+v: %v", games, err)
	}
}

func TestALetterThatMeansTwoMenCanBeSettledEitherWay(t *testing.T) {
	t.Parallel()
	c, s := newClub(t, ""), settingsFor("")
	s.Definition = &rules.Definition{
		Key: "lions", Men: map[string]rules.ManDefinition{"L": {Name: "lion", Moves: "KNAD"}},
		FEN: "4k3/p7/8/8/8/4L3/P7/4KB2 w",
	}
	tg := c.startGame(t, s)
	tg.send(tg.prompt.Reply("letters de"))
	tg.send(tg.prompt.Reply("Lg2"))
	c.await(t, tg.white.email, 0, func(m mailclient.Mail) bool { return m.Kind == "confirm" })
	tg.send(tg.white.latest("confirm").saying("Shall we play 1. Bg2?", "bishop f1-g2", "1. e3-g2").Reply("1. e3-g2"))
	tg.wantMoves("Lg2")
}
