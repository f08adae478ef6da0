package tourney

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"chesspost/internal/weblink"
)

// Desk is the office as the director or a deputy sees it in a browser. Its messages name no shell command.
// It keeps from its user all that an opponent has not yet played, and lets them decide only the games
// on which they rule. A deputy can do nothing else.
type Desk struct{ office *Office }

// Desk returns the desk of the deputy who has an address, or the director's if that is empty.
func (o *Office) Desk(deputy string) *Desk {
	office := *o
	office.options.atDesk, office.options.consoleWords = cmp.Or(tidyAddress(deputy), o.options.Director), true
	return &Desk{&office}
}

// ErrChanged says that a request would no longer do what its preview showed.
var ErrChanged = errors.New("things have changed since the preview")

// Preview returns the outcome that Confirm would, and changes nothing.
func (d *Desk) Preview(now time.Time, r Request) (Outcome, error) { return d.office.Preview(now, r) }

// Confirm carries out a request if it does just what its preview showed. Otherwise it returns [ErrChanged].
func (d *Desk) Confirm(now time.Time, r Request, preview Outcome) (Outcome, error) {
	return d.office.request(now, r, &preview, nil)
}

func (o Outcome) sameAs(other Outcome) bool {
	return o.basis == other.basis && o.Refused == other.Refused && slices.Equal(o.Told, other.Told) &&
		slices.Equal(o.Changes, other.Changes) && slices.Equal(o.Warnings, other.Warnings)
}

// consoleLink returns the page on which an alert or a digest can be dealt with, if mail has links.
func (t *recordTx) consoleLink(n notice) string {
	switch {
	case t.options.WebURL == "", n.Topic != TopicAlert && n.Topic != TopicDigest:
		return ""
	case n.Game != 0:
		return weblink.ConsoleGame(t.options.WebURL, n.Game.String())
	}
	return weblink.Console(t.options.WebURL)
}

// wordedForConsole returns a view of the transaction, for reading only.
func (t officeTx) wordedForConsole() *officeTx {
	t.options = new(*t.options)
	t.options.consoleWords = true
	return &t
}

// atDeputysDesk reports whether the transaction is for someone who may only see to the director's own games.
func (t *noticeTx) atDeputysDesk() bool {
	return t.options.atDesk != "" && t.options.atDesk != t.options.Director
}

// deskRules reports whether the desk's user is the one who rules on a game.
func (t *noticeTx) deskRules(g *game) bool { return t.directorOf(g) == t.options.atDesk }

// veiled reports whether the desk's user is playing a game, and so must not learn what the opponent has in hand.
// g may be nil.
func (t *noticeTx) veiled(g *game) bool {
	return t.options.atDesk != "" && g != nil && g.playing() && t.plays(t.options.atDesk, g)
}

// veiledNotice reports whether a notice is for the opponent in a veiled game. Its mere kind can betray a held turn.
func (t *noticeTx) veiledNotice(n notice) bool {
	return slices.ContainsFunc(append(t.waiting(n.Parts), n), func(n notice) bool {
		return t.veiled(t.findGame(n.Game)) && n.Player != "" && !t.player(n.Player).hasAddress(t.options.atDesk)
	})
}

// decides returns the games that a request decides something in, if it is of that kind.
func (t *officeTx) decides(r Request) []*game {
	switch r := r.(type) {
	case Ruling:
		return []*game{t.game(r.Game)}
	case EnterTurn:
		return []*game{t.game(r.Game)}
	case EnterCommand:
		return []*game{t.game(r.Game)}
	case PromptAgain:
		return []*game{t.game(r.Game)}
	case AdvanceEvent:
		return t.tiedGames(t.event(r.Event), r.Choose)
	}
	return nil
}

// tiedGames returns the last game of each tied match of a knockout that one of some players is in.
func (t *officeTx) tiedGames(e *event, names []PlayerID) (games []*game) {
	for _, name := range names {
		person := t.entry(e, name).Person
		if gr, plays := t.groupOf(e, person); plays && e.Phase == Running {
			for _, tie := range t.ties(gr) {
				if slices.Contains(tie.last.Players[:], person) {
					games = append(games, tie.last)
				}
			}
		}
	}
	return games
}

// checkDesk refuses a request that is not its user's to make. It returns what the request's games stand on,
// since "the last turn is taken back" reads the same whichever turn that is.
func (t *officeTx) checkDesk(r Request) (basis string, err error) {
	if t.options.atDesk == "" {
		return "", nil
	}
	games := t.decides(r)
	if _, ofLetters := r.(SettleLetters); t.atDeputysDesk() && games == nil && !ofLetters {
		return "", refused("desk.only_director")
	}
	_, isTurn := r.(EnterTurn)
	for _, g := range games {
		switch {
		case !t.deskRules(g) && t.atDeputysDesk():
			return "", refused("desk.only_director")
		case !t.deskRules(g):
			return "", refused("desk.deputy_rules", "Game", t.label(g), "Deputy", t.directorOf(g))
		// Previews of one turn after another would show which of them a conditional line answers.
		case isTurn && t.veiled(g) && t.player(g.mover()).hasAddress(t.options.atDesk):
			return "", refused("desk.own_turn")
		}
		basis += fmt.Sprintln(g.ID, len(g.Turns), g.Revision, g.Status, g.Result, g.Clock.Extra, g.DrawOffer != nil)
	}
	return basis, nil
}
