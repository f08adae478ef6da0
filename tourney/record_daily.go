package tourney

import (
	"time"

	"chesspost/tourney/internal/store"
)

// gathering is what waits for one player's daily mail.
type gathering struct {
	Player PlayerID `json:"player"`
	// Notices are in the outbox, unless they have been withdrawn since.
	Notices []NoticeID `json:"notices,omitempty"`
	// Due is when they go, and its place in dailyIndex. Last is when some last did.
	Due  time.Time `json:"due,omitzero"`
	Last time.Time `json:"last,omitzero"`
}

func (d *gathering) key() store.Key { return store.Moment(d.Due) + store.Text(d.Player) }

func (t *recordTx) gatheringOf(p PlayerID) *gathering {
	if d := gatheringTable.Get(t.tx, store.Text(p)); d != nil {
		return d
	}
	return &gathering{Player: p}
}

// saveGathering stores it, to be due at a moment, which may be zero.
func (t *recordTx) saveGathering(d *gathering, due time.Time) {
	dailyIndex.Delete(t.tx, d.key())
	d.Due = due
	if !due.IsZero() {
		dailyIndex.Put(t.tx, d.key(), d.Player)
	}
	gatheringTable.Put(t.tx, store.Text(d.Player), *d)
}

// nextDailyMail returns when the first daily mail after a moment is due, or zero.
func (t *recordTx) nextDailyMail(after time.Time) time.Time {
	for _, p := range dailyIndex.From(t.tx, store.Moment(after)) {
		return t.gatheringOf(*p).Due
	}
	return time.Time{}
}
