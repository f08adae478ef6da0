package tourney

import (
	"slices"
	"time"

	"chesspost/tourney/internal/store"
)

// Status is [Office.Status] without the games that another rules on. A deputy's has only Matters.
func (d *Desk) Status(now time.Time) (Status, error) {
	return query(d.office, now, func(t *officeTx) Status {
		s := t.status(0)
		s.Matters = slices.DeleteFunc(s.Matters, func(m Matter) bool {
			return m.Game == 0 && t.atDeputysDesk() || m.Game != 0 && !t.deskRules(t.game(m.Game))
		})
		if t.atDeputysDesk() {
			return Status{AsOf: s.AsOf, Matters: s.Matters}
		}
		return s
	})
}

// Dossier is a game with all that a ruling on it needs.
type Dossier struct {
	Game Game
	// RuledBy is the address of whoever rules on the game, if that is not the desk's user.
	RuledBy string
	// Awaits says why the game waits for a ruling, if it does.
	Awaits string
	// Undelivered is set if that is because mail does not reach the player to move.
	Undelivered bool
	// PastEnd is set if it is because the event has reached its end date.
	PastEnd bool
	// Unplayed is set if the player to move has sent a turn that is held or awaits a "yes", unless it is Veiled.
	Unplayed bool
	// Paused is set if a ruling has paused this game, as against its event.
	Paused bool
	// Archived is that of its [Event].
	Archived bool
	// Annotated is set if it has notes, even if they are withheld because its moves have changed.
	Annotated bool
	// Veiled is set while the desk's user is playing it. The Journal then has only what both players know.
	Veiled  bool
	Journal []JournalEntry
}

// Dossier returns one game. A deputy finds only those on which they rule.
func (d *Desk) Dossier(now time.Time, id GameID) (Dossier, error) {
	return query(d.office, now, func(t *officeTx) Dossier {
		g := t.game(id)
		file := Dossier{
			Game: t.amongEntrants(t.view(g, t.director())), Paused: g.paused(), Archived: t.event(g.Event).Archived,
			Veiled: t.veiled(g), Journal: t.journalOf(g), PastEnd: g.Hold.is(holdAdjudication),
			Unplayed: g.playing() && !t.veiled(g) && t.unplayedTurn(g, g.toMove()) != nil,
		}
		file.Annotated, file.Game.Notes = t.hasNotes(g), t.notesTo(g)
		switch {
		case !t.deskRules(g) && t.atDeputysDesk():
			notFound("game", id.String(), nil)
		case !t.deskRules(g):
			file.RuledBy = t.directorOf(g)
		case g.Hold != nil:
			file.Awaits, file.Undelivered = t.director().Text(g.Hold.Text), g.Hold.is(holdUnreachable)
		case g.playing() && g.Clock.Bounce.active():
			file.Awaits, file.Undelivered = t.director().Text(t.describeBounce(g)), true
		}
		file.Journal = slices.DeleteFunc(file.Journal, func(e JournalEntry) bool {
			return file.Veiled && e.Kind != JournalTurn && e.Kind != JournalRuling && e.Kind != JournalResult
		})
		return file
	})
}

// GameSearch says which games [Desk.Games] is to list.
type GameSearch struct {
	// Event, if empty, means the games in play of Player, or else of the director.
	Event EventID
	// Player, if set, is a person who plays in them.
	Player PlayerID
	// Playing leaves out the games that have ended.
	Playing bool
	// Skip and Most choose a page of the list.
	Skip, Most int
}

// Games returns a page of games. It reads none beyond that page.
func (d *Desk) Games(now time.Time, s GameSearch) ([]Game, error) {
	return query(d.office, now, func(t *officeTx) (games []Game) {
		index, prefixes := groupIndex, []store.Key{store.Text(s.Event)}
		switch {
		case s.Event == "" && s.Player == "":
			index, prefixes = playingIndex, nil
			for _, p := range t.idsAt(t.options.Director) {
				prefixes = append(prefixes, store.Text(p))
			}
		case s.Event == "":
			index, prefixes = playingIndex, []store.Key{store.Text(s.Player)}
		case s.Playing:
			index = runningIndex
		}
		wanted := func(id GameID) bool {
			return (s.Player == "" || slices.Contains(t.game(id).Players[:], s.Player)) &&
				(!t.atDeputysDesk() || t.deskRules(t.game(id)))
		}
		for _, prefix := range prefixes {
			for _, id := range index.Under(t.tx, prefix) {
				switch {
				case len(games) == s.Most:
					return games
				case !wanted(*id):
				case s.Skip > 0:
					s.Skip--
				default:
					games = append(games, t.amongEntrants(t.view(t.game(*id), t.director())))
				}
			}
		}
		return games
	})
}

// Player returns one person's details.
func (d *Desk) Player(id PlayerID) (Player, error) {
	return query(d.office, time.Time{}, func(t *officeTx) Player { return *t.player(id) })
}

// Outbox is [Office.Outbox] without the mail to the user's opponents about the games that they are playing.
func (d *Desk) Outbox() ([]Unsent, error) { return d.office.Outbox() }

// Letters is [Office.Letters] without the unplayed turns and the conditional lines of the user's opponents.
func (d *Desk) Letters(now time.Time, printedToo bool) ([]Notice, error) {
	return d.office.Letters(now, printedToo)
}
