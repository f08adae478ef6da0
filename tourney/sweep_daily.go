package tourney

import (
	"slices"

	"chesspost/tourney/internal/store"
)

// sendDailyMail bundles what has been gathered for each player whose time has come.
func (t *sweepTx) sendDailyMail() {
	if len(t.state.Restored) > 0 { // the games have yet to catch up
		return
	}
	var due []PlayerID
	for key, p := range dailyIndex.Under(t.tx, "") {
		if key >= store.Moment(t.now)+"\xff" {
			break
		}
		due = append(due, *p)
	}
	for _, p := range due {
		if err := t.attempt(func() { t.bundleGathered(p) }); err != nil {
			// A damaged game must not keep back the mail of the others.
			_ = t.attempt(func() {
				for _, n := range t.takeGathered(p) {
					t.sendAlone(n)
				}
			})
		}
	}
}

func (t *sweepTx) bundleGathered(p PlayerID) {
	mails := inMails(t.takeGathered(p))
	for i, parts := range mails {
		if i == len(mails)-1 {
			parts = t.addStillWaiting(parts, slices.Concat(mails...))
		}
		t.bundle(notice{Topic: TopicDaily, Player: p}, parts)
	}
}

// addStillWaiting fills a daily mail with the games of which there is no news, so that one reply can answer all.
func (t *sweepTx) addStillWaiting(parts, told []notice) []notice {
	p := parts[0].Player
	for _, g := range t.gamesUnder(dueIndex, store.Text(p)) {
		n, c := notice{Topic: TopicBoard, Gathered: true}, &g.Clock
		if len(inMails(append(parts, n))) > 1 {
			break
		}
		// A board that waits to be sent would hold up a loss on time.
		if t.awaitsTurnOf(g, p) && !c.Prompted.IsZero() && g.Hold == nil && !t.timing(g).ExpiredAt(t.now) &&
			!slices.ContainsFunc(told, func(n notice) bool { return n.Game == g.ID }) {
			id := t.tell(g, g.toMove(), n)
			c.Queued, parts = append(c.Queued, id), append(parts, *mailQueue.Get(t.tx, id))
		}
	}
	t.takeGathered(p) // they go now, and not with the next
	return parts
}
