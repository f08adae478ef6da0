package tourney

import (
	"slices"
	"time"

	"chesspost/rules"
	"chesspost/tourney/internal/store"
)

// OwnGame is a game as one of its players may see it.
type OwnGame struct {
	Game
	Side rules.Color
	// Seen names the board as it stands, for an [OwnAct].
	Seen string
	// Untold is set, and Turns left empty, while their clock waits for the daily mail that will show the last turn.
	// An [OwnAct] of AskBoard starts it.
	Untold bool
	// Waits is set if they have a turn to send.
	Waits bool
	// Private is nil unless it was asked for.
	Private *Private
}

// Private is what only a player who has proved who they are may know of their game.
type Private struct {
	// Unplayed is their turn that is held or awaits a "yes".
	Unplayed *Unplayed
	// UndoCode is set while their opponent asks for a take-back. MayUndo is set if they may ask for one.
	UndoCode string
	MayUndo  bool
	// Conditionals is set if the event allows conditional lines. Lines are theirs, as in [Notice].
	Conditionals bool
	Lines        []string
	Chat         []Remark
}

// Unplayed is a turn that has been checked, and not yet played.
type Unplayed struct {
	// Turn is in English letters, and Draw offers a draw with it.
	Turn, Chat string
	Draw       bool
	// Code names it in an [OwnAct].
	Code string
	// Held is set if silence will play it. That is at Due, if it is known when.
	Held bool
	Due  time.Time
}

// Remark is what one player has said to the other.
type Remark struct {
	Own  bool
	At   time.Time
	Text string
}

// OwnGame returns one of a player's games. Unless private is set, it holds nothing that their opponent may not know.
// Someone else's game gives a [*NotFoundError].
func (o *Office) OwnGame(now time.Time, player PlayerID, id GameID, private bool) (OwnGame, error) {
	return query(o, now, func(t *officeTx) OwnGame {
		g, side := t.gameOf(t.member(player), id)
		own := t.ownView(g, side, private)
		if private && !own.Untold {
			own.Private.Chat = t.chatOf(g, player)
		}
		return own
	})
}

// OwnGames returns a player's games that are being played, without their chat.
func (o *Office) OwnGames(now time.Time, player PlayerID) ([]OwnGame, error) {
	return query(o, now, func(t *officeTx) (games []OwnGame) {
		for _, g := range t.runningFor(t.member(player).ID) {
			side, _ := g.sideOf(player)
			games = append(games, t.ownView(g, side, true))
		}
		return games
	})
}

// EndedGames returns up to most of a player's games that have ended, from the highest number below before, or from
// the highest of all if that is 0.
func (o *Office) EndedGames(now time.Time, player PlayerID, before GameID, most int) ([]OwnGame, error) {
	return query(o, now, func(t *officeTx) (games []OwnGame) {
		prefix := store.Text(t.member(player).ID)
		for _, key := range slices.Backward(endedIndex.Keys(t.tx, prefix)) {
			id := GameID(key[len(prefix):].Number())
			if len(games) == most {
				break
			} else if before != 0 && id >= before {
				continue
			}
			// The index is never pruned, so the game may have been reopened, handed to a substitute or deleted.
			if g := t.findGame(id); g != nil && g.ended() && !g.neverPlayed() {
				if side, plays := g.sideOf(player); plays {
					games = append(games, t.ownView(g, side, false))
				}
			}
		}
		return games
	})
}

func (t *officeTx) ownView(g *game, side rules.Color, private bool) OwnGame {
	player := g.Players[side]
	reader := t.readerFor(t.player(player))
	own := OwnGame{
		Side: side, Seen: g.boardAfter(len(g.Turns)), Untold: t.untold(g, side), Waits: g.awaits(side) && !t.frozen(g),
	}
	if private {
		own.Game, own.Private = t.amongEntrants(t.viewFor(g, player, reader)), t.privateView(g, side)
		own.Waits = t.awaitsTurnOf(g, player)
	} else {
		own.Game = t.amongEntrants(t.view(g, reader))
	}
	if own.Untold {
		own.Turns = nil
	}
	return own
}

func (t *officeTx) privateView(g *game, side rules.Color) *Private {
	view := new(Private)
	if !g.playing() {
		return view
	}
	view.MayUndo, view.Conditionals = t.checkUndo(g, side) == nil, t.settingsOf(g).Conditionals
	view.Lines = notice{}.showingOwn(g, side).linesFor(t.readerFor(t.player(g.Players[side])))
	if p := t.undoAsked(g, side); p != nil {
		view.UndoCode = string(p.Code)
	}
	if p := t.unplayedTurn(g, side); p != nil {
		view.Unplayed = &Unplayed{Turn: p.Wish.Turn, Chat: p.Wish.Chat, Draw: p.Wish.Draw, Code: string(p.Code)}
		if view.Unplayed.Held = !p.Held.IsZero(); view.Unplayed.Held {
			view.Unplayed.Due = t.windowEnd(g, p)
		}
	}
	return view
}

func (t *officeTx) chatOf(g *game, player PlayerID) (chat []Remark) {
	for _, r := range t.remarksIn(g) {
		if r.From == player || r.To == player {
			chat = append(chat, Remark{r.From == player, r.At, r.Text})
		}
	}
	return chat
}
