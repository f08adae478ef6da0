package tourney

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"

	"chesspost/internal/msg"
	"chesspost/rules"
	"chesspost/tourney/internal/format"
	"chesspost/tourney/internal/store"
)

// GameStatus says whether a game is being played and whether it counts.
type GameStatus string

// The statuses of a game.
const (
	Playing   GameStatus = "playing"
	Finished  GameStatus = "finished"
	Cancelled GameStatus = "void"
)

// The reasons for a result that the office adds to the referee's.
const (
	ByResignation = "resignation"
	ByAgreement   = "agreement"
	ByTime        = "time"
	ByWithdrawal  = "withdrawal"
	ByRuling      = "ruling"
	// Only an imported game ends by default, or by record: as its file says, for no reason that is known.
	ByDefault = "default"
	ByRecord  = "record"
)

// Turn is a turn as it was played.
type Turn struct {
	Moves []string  `json:"moves"` // in SAN
	State string    `json:"state"` // the position after it, for rules.Variant.Restore
	At    time.Time `json:"at"`
}

// Game is a game as it stands. It holds no address, token or chat.
type Game struct {
	ID        GameID      `json:"id"`
	Event     EventID     `json:"event"`
	EventName string      `json:"event_name"`
	Stage     string      `json:"stage"`
	Group     string      `json:"group"`
	Round     int         `json:"round,omitempty"` // of a Swiss or a knockout, from 1
	Format    Format      `json:"format,omitempty"`
	White     Seat        `json:"white"`
	Black     Seat        `json:"black"`
	Variant   string      `json:"variant"`
	Setup     rules.Setup `json:"setup"`
	Start     string      `json:"start"` // the first position, for rules.Variant.Restore
	Turns     []Turn      `json:"turns"`
	// Definition is set for a variant from a file. [Game.Rules] gives the variant in either case.
	Definition *rules.Definition `json:"definition,omitempty"`
	// Hidden is set, and Turns left empty, if the moves may not be published yet.
	Hidden bool `json:"hidden,omitempty"`
	// Digest is set if it is Hidden and being played. It is for [Game.IsPlayedFrom], and not to be published.
	Digest string       `json:"digest,omitempty"`
	Status GameStatus   `json:"status"`
	Result rules.Result `json:"result"`
	Reason string       `json:"reason,omitempty"`
	// Ending says how the game ended, in a sentence that names nobody and may be published.
	Ending  string    `json:"ending,omitempty"`
	Started time.Time `json:"started"`
	Ended   time.Time `json:"ended,omitzero"`
	// Imported is set if it was begun elsewhere. If it ended there, its moves and Setup may be empty because not known.
	Imported bool `json:"imported,omitempty"`
	// RatedIn is the month, in the director's zone, in which it counts for ratings. It is zero if it does not.
	RatedIn Month `json:"rated_in,omitempty"`
	// Withdrawn lists the sides whose players withdrew in this stage, whether or not that ended this game.
	Withdrawn []rules.Color `json:"withdrawn,omitempty"`
	// Notes are filled only by [Office.Game], [Desk.Dossier] and, unless the game is Hidden, [Office.Publication].
	Notes *Notes `json:"notes,omitempty"`

	// The rest holds while the game is being played.

	ToMove rules.Color `json:"to_move"`
	// Deadline is zero while no clock runs, and Stopped then says why, such as "the game is paused".
	Deadline time.Time `json:"deadline,omitzero"`
	Stopped  string    `json:"stopped,omitempty"`
	// OnHold is set if no move is played for now, as against a clock that merely stands still.
	OnHold bool `json:"on_hold,omitempty"`
	// ByPost is set if the only reason why no clock runs is that the turn is played by post.
	ByPost bool `json:"by_post,omitempty"`
	// Reserve is what the player to move may draw on after the Deadline, until Expires.
	Reserve time.Duration `json:"reserve,omitempty"`
	Expires time.Time     `json:"expires,omitzero"`
	// Banks is set if the event has a time bank.
	Banks *Banks `json:"banks,omitempty"`
	// Provisional is the result that stands in when a Swiss is paired, if the director has given one.
	Provisional rules.Result `json:"provisional,omitempty"`
	// DrawOffer is the side whose offer of a draw is open, if any.
	DrawOffer *rules.Color `json:"draw_offer,omitempty"`
}

// Seat returns the player of one side.
func (g Game) Seat(side rules.Color) Seat {
	if side == rules.White {
		return g.White
	}
	return g.Black
}

// Moves returns the turns in SAN.
func (g Game) Moves() [][]string { return movesOf(g.Turns) }

func movesOf(turns []Turn) [][]string {
	moves := make([][]string, len(turns))
	for i, turn := range turns {
		moves[i] = turn.Moves
	}
	return moves
}

// Position returns the stored position after a number of turns, from 0 to len(g.Turns).
func (g Game) Position(turns int) (*rules.Position, error) {
	if turns < 0 || turns > len(g.Turns) {
		return nil, fmt.Errorf("no position after turn %d of %d", turns, len(g.Turns))
	}
	v, err := g.Rules()
	if err != nil {
		return nil, err
	}
	if turns == 0 {
		return v.Restore(g.Start)
	}
	return v.Restore(g.Turns[turns-1].State)
}

// Replay plays g.Turns[i] again, for its squares and the board after each move. It fails
// if the rules have since been corrected so that the turn is illegal; Position still works then.
func (g Game) Replay(i int) (rules.Turn, error) {
	if i < 0 || i >= len(g.Turns) {
		return rules.Turn{}, fmt.Errorf("no turn %d of %d", i+1, len(g.Turns))
	}
	before, err := g.Position(i)
	if err != nil {
		return rules.Turn{}, err
	}
	return before.Play(before.Variant().Join(g.Turns[i].Moves), "")
}

// Games returns all the games of an event, with their moves, in order of number.
func (o *Office) Games(now time.Time, id EventID) ([]Game, error) {
	return query(o, now, func(t *officeTx) []Game { return t.views(t.allGames(t.event(id)), t.director()) })
}

// Game returns one game, with its moves.
func (o *Office) Game(now time.Time, id GameID) (Game, error) {
	return query(o, now, func(t *officeTx) Game {
		view := t.amongEntrants(t.view(t.game(id), t.director()))
		view.Notes = t.notesTo(t.game(id))
		return view
	})
}

func (t *gameTx) allGames(e *event) []*game {
	games := t.gamesUnder(groupIndex, store.Text(e.id()))
	slices.SortFunc(games, func(a, b *game) int { return cmp.Compare(a.ID, b.ID) })
	return games
}

func (t *gameTx) view(g *game, reader msg.Reader) Game {
	e := t.event(g.Event)
	view := Game{
		ID: g.ID, Event: g.Event, EventName: reader.Text(e.title()),
		Stage: e.stageName(e.plan(g.Stage).Name, reader), Group: cmp.Or(g.GroupName, format.GroupName(g.Group)),
		White:   t.seat(g.Event, g.Players[rules.White]).namedFor(reader),
		Black:   t.seat(g.Event, g.Players[rules.Black]).namedFor(reader),
		Variant: g.Variant, Definition: e.Settings.Definition, Setup: g.Setup, Start: g.Start, Turns: g.Turns,
		Status: g.Status, Result: g.Result, Reason: g.Reason, Ending: reader.Text(g.Ending),
		Imported: !g.Imported.IsZero(), RatedIn: g.ratedIn(t.options.Zone),
		Round: g.Round, Format: e.plan(g.Stage).Format, Provisional: g.Provisional,
		Started: g.Started, Ended: g.Ended, ToMove: g.toMove(), DrawOffer: g.DrawOffer,
	}
	if sameName(view.White.Name, view.Black.Name) {
		view.White.Namesake, view.Black.Namesake = true, true
	}
	for _, side := range bothSides {
		if t.findEntry(g.Event, g.Players[side]).withdrewIn(g.Stage) {
			view.Withdrawn = append(view.Withdrawn, side)
		}
	}
	if !g.playing() {
		return view
	}
	stopped := t.whyStopped(g)
	if stopped.IsZero() {
		timing := t.timing(g)
		view.Deadline, view.Expires = timing.Deadline, timing.Expires
	}
	view.Reserve, view.Banks, view.Stopped = t.reserveOf(g), t.banksAt(g, t.now), reader.Text(stopped)
	view.OnHold, view.ByPost = t.frozen(g) || g.Hold.doubtsRecord(), stopped.ID == stoppedByPost
	return view
}

func (t *gameTx) views(games []*game, reader msg.Reader) []Game {
	views := make([]Game, len(games))
	for i, g := range games {
		views[i] = t.amongEntrants(t.view(g, reader))
	}
	return views
}

// IsPlayedFrom reports whether the game is being played and has reached a position, given as a State.
// That can be asked of a Hidden game too.
func (g Game) IsPlayedFrom(state string) bool {
	return g.Status == Playing && cmp.Or(g.Digest, g.digest()) == digestOf(g.Variant, state)
}

func (g Game) digest() string {
	if n := len(g.Turns); n > 0 {
		return digestOf(g.Variant, g.Turns[n-1].State)
	}
	return digestOf(g.Variant, g.Start)
}

// digestOf stands for the men and the side to move, however they were reached.
func digestOf(variant, state string) string {
	fields := strings.SplitN(state, " ", 3)
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, variant, fields[:min(2, len(fields))])))
}
