package tourney

import (
	"encoding/binary"
	"fmt"
	"slices"
	"time"

	"chesspost/internal/english"
	"chesspost/tourney/internal/store"
)

// After a restore, the mailbox holds replies to prompts that the database has forgotten.
// Each is played as the game catches up with it. One that lies beyond a gap, such as a turn
// that the director entered, is kept until the director has filled that gap.

// restoredGame was being played when a backup was made, and may lack any mail since a moment.
type restoredGame struct {
	Game  GameID    `json:"game"`
	Since time.Time `json:"since"`
}

func markRestored(tx *store.Tx) error {
	d := deskTable.Get(tx, deskKey)
	marked := map[GameID]bool{}
	for _, r := range d.Restored {
		marked[r.Game] = true
	}
	for _, id := range runningIndex.List(tx, "") {
		if !marked[id] {
			d.Restored = append(d.Restored, restoredGame{id, gameTable.Get(tx, store.Number(id)).turnSince()})
		}
	}
	deskTable.Put(tx, deskKey, *d)
	return nil
}

// catchUp has every folder searched for the restored games' mail, which a person may have filed since.
func (w *work) catchUp(s *sweep) {
	w.desk.Restored = slices.DeleteFunc(w.desk.Restored, func(r restoredGame) bool {
		g := w.game(r.Game)
		if slices.Contains(s.searched, g.ID) {
			w.restartClock(g)
			return true
		}
		for _, side := range bothSides {
			s.Searches = append(s.Searches, w.searchFor(g, side, r.Since))
		}
		return false
	})
}

// restartClock protects a player whose extension, or turn entered by hand, the backup lacks.
func (w *work) restartClock(g *game) {
	c := g.Clock
	if !g.playing() || g.Hold != nil || c.Prompted.IsZero() || c.Bounce.active() || w.onPaper(g) {
		return
	}
	w.journalf(g, JournalClock, "The database was restored from a backup, so the turn begins afresh.")
	w.beginTurn(g, c.Begun, c.Chat, "Our records have been restored from a backup, so your time for this turn starts again. If the board lacks a turn or a ruling, please tell the director.")
	g.Clock.Extra = c.Extra
}

// mostEarly bounds the mails kept for one game.
const mostEarly = 1000

func (w *work) keepEarly(v *visit) {
	prefix := store.Number(v.token.game)
	if earlyTable.Count(w.tx, prefix, mostEarly) < mostEarly {
		earlyTable.Put(w.tx, prefix+store.Number(earlyTable.Next(w.tx)), v.Mail)
	}
	g := v.game
	if g == nil {
		if w.allow("unknown game", w.now, 1, day) {
			w.alert(nil, notice{Title: "Mail for a game that is not in the database", Text: []string{fmt.Sprintf(
				"%s has answered a prompt for game %s, which this database does not have. If it was restored from a backup, start or advance the event again, with the same players and public number. The draw will be the same, and the mail that has been kept will then be played.",
				v.player.Name, v.token.game)}})
		}
		return
	}
	w.journalf(g, JournalReceived, "Mail from %s, which arrived on %s, answers a turn that this record has not reached. It is kept.", english.Clip(english.OneLine(v.From), longestName), w.when(v.Arrived))
	if g.Hold.is(holdAhead) {
		return
	}
	w.dropQueued(g)
	w.holdAndAlert(g, holdAhead, "its mail runs ahead of its record, as happens after a restore if a turn was entered by hand or a ruling was made. The game is paused. "+
		"Enter that turn or repeat that ruling, and the mail that has been kept will be played. To go on from the board as it stands instead, resume the game.",
		notice{Title: "A game's mail runs ahead of its record"})
	for _, side := range bothSides {
		g.Hold.Notices = append(g.Hold.Notices, w.tell(g, side, note("The game is paused",
			"Part of our record of this game is missing, and the director has been asked to mend it. Your moves are kept and no clock runs. You need do nothing until you are prompted.")))
	}
}

// retryEarly handles those kept mails of a game that it has caught up with.
func (w *work) retryEarly(id GameID) {
	for w.retryOneEarly(id) {
	}
	g := w.findGame(id)
	if g == nil || !g.Hold.is(holdAhead) || earlyTable.Count(w.tx, store.Number(id), 1) > 0 {
		return
	}
	if w.release(g); g.playing() {
		w.beginTurn(g, g.Clock.Begun, g.Clock.Chat)
	}
}

func (w *work) retryOneEarly(id GameID) bool {
	var ready *visit
	var readyKey store.Key
	for key, m := range earlyTable.Under(w.tx, store.Number(id)) {
		if v := w.identify(*m); v.proof != ahead {
			ready, readyKey = v, key
			break
		}
	}
	if ready == nil {
		return false
	}
	earlyTable.Delete(w.tx, readyKey)
	w.attend(ready)
	return true
}

// retryAllEarly picks up what the director's requests have made playable.
func (w *work) retryAllEarly() {
	var games []GameID
	for from := store.Key(""); ; {
		var id GameID
		for key := range earlyTable.From(w.tx, from) {
			id = GameID(binary.BigEndian.Uint64([]byte(key)))
			break
		}
		if id == 0 {
			break
		}
		games, from = append(games, id), store.Number(id+1)
	}
	for _, id := range games {
		w.retryEarly(id)
	}
}

// dropEarly forgets the kept mails of a game that the director has decided another way.
func (w *work) dropEarly(g *game) {
	var keys []store.Key
	for key := range earlyTable.Under(w.tx, store.Number(g.ID)) {
		keys = append(keys, key)
	}
	for _, key := range keys {
		earlyTable.Delete(w.tx, key)
	}
	if g.Hold.is(holdAhead) {
		w.release(g)
		w.journalf(g, JournalNote, "The mail that ran ahead of the record (%s) is set aside.", english.Count(len(keys), "mail"))
	}
}
