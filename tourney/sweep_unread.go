package tourney

import "slices"

// searchAgain looks for the moves of games that were held for unread mail, once some of that can be read.
// A move that is found ends the hold. If there is none, the director is told that nothing is left to wait for.
func (t *sweepTx) searchAgain() {
	t.state.SearchAgain = slices.DeleteFunc(t.state.SearchAgain, func(id GameID) bool {
		switch g := t.game(id); {
		case !g.Hold.is(holdUnread):
		case !slices.Contains(t.searched, id):
			t.askForSearch(g, g.toMove(), g.turnSince())
			return false
		case t.unreadDuring(g) == nil:
			t.release(g)
			t.holdAndAlert(g, holdExpired, "unread.none_found", "Player", t.moverName(g))
		}
		return true
	})
}
