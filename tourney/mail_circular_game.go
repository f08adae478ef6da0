package tourney

import (
	"regexp"
	"slices"
	"sync"

	"chesspost/internal/msg"
	"chesspost/tourney/internal/store"
)

// What a mail says of games, beside a response to a circular.

const gameTerm msg.Term = "game"

// gameLabel finds a line that may name a game. It is looser than [msg.GameLabel], since it only keeps such a line
// from being taken for a vote or an answer.
var gameLabel = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^\W*` + gameTerm.Pattern() + `\W*(?:` + msg.Term("number").Pattern() + `\W*)?\d`)
})

// dueGames returns those in which the sender is to move.
func (t *mailTx) dueGames() []*game { return t.gamesUnder(dueIndex, store.Text(t.sender.ID)) }

func (t *mailTx) takeAsAbout(g *game) {
	if g != t.inGame {
		t.inGame, t.proof = g, unproven
		t.side, _ = g.sideOf(t.sender.ID)
	}
}

// gamesMeant returns the games in which the mail may hold a legal turn of its sender's.
// It leaves the mail read without the lines that are plainly a response.
func (t *mailTx) gamesMeant(reply circularReply) []*game {
	t.responseLines = reply.own
	t.read(t.inGame)
	due, named := t.dueGames(), t.findGame(t.said.Game)
	if named == nil {
		named = t.inGame
	}
	if named != nil {
		due = only(due, func(g *game) bool { return g == named })
	}
	games := only(due, t.holdsTurnIn)
	if len(games) == 0 && t.inGame != nil && reply.likeTurn {
		t.responseLines = nil
		if games = only(due, t.holdsTurnIn); len(games) == 0 {
			t.responseLines = reply.own
		}
	}
	t.read(t.inGame)
	return games
}

func (t *mailTx) holdsTurnIn(g *game) bool {
	t.read(g)
	if t.said.Turn == "" {
		return t.said.Proposal != ""
	}
	_, err := g.position().Play(t.said.Turn, t.sender.Language)
	return err == nil
}

// handleBeside carries out the commands that came with a response, and sees to any turn, which is legal in games.
func (t *mailTx) handleBeside(games []*game, reply circularReply) {
	if t.answered {
		t.asides = nil
	}
	inThread := t.proof != unproven
	t.mayBeAnswer = reply.likeTurn && inThread
	if len(games) > 1 {
		t.refuse(refusalOf(msg.New("answer.which_game")).adding(t.listGames()...))
	} else if len(games) == 1 || t.asksOfGame() && t.settleGame() && t.inGame != nil {
		t.read(t.inGame)
		said := &t.said
		if len(games) == 0 && said.Game == 0 && !inThread { // what looks like a turn is part of the response
			said.Turn = ""
		}
		if (!inThread || t.responseLines == nil) && !said.Has(Say) { // the words were not written to the opponent
			said.Chat, said.Withheld = "", ""
		}
		said.Worded = true
		t.handleGame()
	}
	t.answerSettings(t.chooseSettings())
	if t.inGame == nil {
		t.said.Commands = slices.DeleteFunc(t.said.Commands, func(c Command) bool { return c == AskBoard })
	}
	t.runCommands()
}

// asksOfGame reports whether the mail has a command that needs a game, or any turn for a game that it shows.
func (t *mailTx) asksOfGame() bool {
	said := t.said
	if said.Game == 0 && t.inGame == nil {
		said.Turn = ""
	}
	return (said.actsOnGame() || said.Has(AskBoard)) && len(t.runningFor(t.sender.ID)) > 0
}
