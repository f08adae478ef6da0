package tourney_test

import (
	"strings"
	"testing"

	"chesspost/rules"
	"chesspost/tourney"
)

const notedGame = `[Annotator "https://lichess.org/@/sample"] 1. e4 {Best by test.} e5`

func chessCup(t *testing.T, showing tourney.Showing) *club {
	c := newClub(t)
	c.start(cup(func(s *tourney.Settings) { s.Variant, s.Cycles, s.ShowMoves = "chess", 1, showing }), samples(3))
	c.enter(1, "e4", "e5")
	return c
}

func (c *club) publishedNotes(id tourney.GameID) *tourney.Notes {
	return must(c.office.Publication(c.now, "cup", false)).Games[id-1].Notes
}

func TestNotesAreShownOnlyWithTheMovesThatTheyWereWrittenFor(t *testing.T) {
	c := chessCup(t, tourney.ShowLive)
	annotate := tourney.AnnotateGame{Game: 1, PGN: notedGame}
	c.refuses(annotate, "is being played")
	c.decide(c.game(1), rules.Draw)
	edition := must(c.office.Editions())["cup"]
	c.do(annotate)
	if n := c.publishedNotes(1); n == nil || n.Annotator != "sample" || must(c.office.Editions())["cup"] == edition {
		t.Fatalf("the notes are %+v, or the site would not learn of them", n)
	}
	for _, step := range []struct {
		reply string
		shown bool
	}{{"c5", false}, {"e5", true}} {
		c.do(tourney.Ruling{Game: 1, Action: tourney.Annul})
		if c.publishedNotes(1) != nil || c.game(1).Notes != nil {
			t.Error("a game in play has notes")
		}
		c.do(tourney.Ruling{Game: 1, Action: tourney.TakeBack, Turns: 1})
		c.enter(1, step.reply)
		c.decide(c.game(1), rules.Draw)
		if shown := c.publishedNotes(1) != nil; shown != step.shown {
			t.Errorf("after 1... %s the notes are shown: %t", step.reply, shown)
		}
	}
	c.do(tourney.RemoveNotes{Game: 1})
	c.refuses(tourney.RemoveNotes{Game: 1}, "has no notes")
}

func TestNotesAreHeldBackWithTheMoves(t *testing.T) {
	c := chessCup(t, tourney.ShowNever)
	c.decide(c.game(1), rules.Draw)
	if outcome := c.do(tourney.AnnotateGame{Game: 1, PGN: notedGame}); len(outcome.Warnings) != 1 {
		t.Errorf("the editor is told %q", outcome.Warnings)
	}
	if c.publishedNotes(1) != nil || must(c.office.Publication(c.now, "cup", true)).Games[0].Notes == nil {
		t.Error("the notes are published, or are not in the director's archive")
	}
}

func TestTheAnnotatedGameIsFoundAmongOthers(t *testing.T) {
	c := chessCup(t, tourney.ShowFinished)
	c.decide(c.game(1), rules.Draw)
	const other = "[Event \"Other\"]\n\n1. d4 {No.} *\n\n"
	c.refuses(tourney.AnnotateGame{Game: 1, PGN: other + other}, "None of the PGN's 2 games")
	c.refuses(tourney.AnnotateGame{Game: 1, PGN: other + `[GameId "1"] 1. e4 c5`}, "1... c5 where the game has 1... e5")
	c.refuses(tourney.AnnotateGame{Game: 1, PGN: notedGame + notedGame}, "more than one annotated copy")
	c.refuses(tourney.AnnotateGame{Game: 1, PGN: "1. e4 e5 {" + c.game(1).Ending + "}"}, "but no comment")
	c.do(tourney.AnnotateGame{Game: 1, PGN: other + notedGame, Annotator: "The\neditor"})
	if n := c.publishedNotes(1); n.Annotator != "The editor" || n.Score[2].Text != "Best by test." {
		t.Errorf("got %+v", n)
	}
}

func TestForgettingErasesNotesByAndAboutAMember(t *testing.T) {
	for _, signed := range []bool{false, true} {
		c := chessCup(t, tourney.ShowFinished)
		c.enter(2, "e4", "e5")
		c.enter(3, "e4", "e5")
		c.decideAll()
		person := c.game(1).White
		first, last, _ := strings.Cut(person.Name, " ")
		for _, g := range c.games() {
			r := tourney.AnnotateGame{Game: g.ID, PGN: "1. e4 {As " + first + "\n" + last + " plays.} e5"}
			if signed {
				r.Annotator = last + "," + first
			}
			c.do(r)
		}
		c.do(tourney.ForgetPlayer{Player: person.Person})
		for _, g := range c.games() {
			stays := !signed && g.White.ID != "former-1" && g.Black.ID != "former-1"
			n := c.publishedNotes(g.ID)
			if (n != nil) != stays || stays && n.Score[2].Text != "As Former member 1 plays." {
				t.Errorf("signed %t: game %d has %+v", signed, g.ID, n)
			}
		}
	}
}

func TestAnAnnotatorsWordsAreLeftWholeAndAnotherResultIsPointedOut(t *testing.T) {
	c := chessCup(t, tourney.ShowFinished)
	c.decide(c.game(1), rules.Draw)
	ending := c.game(1).Ending
	outcome := c.do(tourney.AnnotateGame{Game: 1, PGN: "[Event \"Other\"]\n1. d4 *\n\nDecisive.\n" +
		"[Annotator \"Muster,Cy\"]\n1. e4 e5 {So: " + ending + " A pity.} {" + ending + "} 1-0"})
	n := c.publishedNotes(1)
	if n.Score[0].Text != "Decisive." || n.Score[len(n.Score)-1].Text != "So: "+ending+" A pity." ||
		n.Annotator != "Cy Muster" || len(outcome.Warnings) != 1 {
		t.Errorf("got %+v and %q", n, outcome.Warnings)
	}
}

func TestAGamesLabelTellsNamesakesApart(t *testing.T) {
	c, players := newClub(t), samples(3)
	players[1].Name, players[2].Name = players[0].Name, players[0].Name
	c.start(cup(func(s *tourney.Settings) { s.Cycles = 1 }), players)
	c.refuses(tourney.RemoveNotes{Game: 1}, c.game(1).White.Name+" ("+string(c.game(1).White.ID)+")")
}
