package tourney

import (
	"cmp"
	"slices"

	"chesspost/internal/msg"
)

const (
	mostGamesInPGN = 300
	pgnsPerDay     = 3
)

// answerPGN sends the sender their own games. They are gathered when the mail is sent.
func (t *mailTx) answerPGN() {
	games, more := t.ownGames(t.sender)
	switch {
	case len(games) == 0:
		t.decline(msg.New("pgn.none"))
	case !limits.Allow(t.tx, "pgn "+string(t.sender.ID), t.mail.Arrived, pgnsPerDay, day):
		t.decline(msg.New("pgn.too_often", "Most", pgnsPerDay))
	default:
		t.answer(note("pgn.attached", "Count", len(games), "More", more).as(TopicPGN))
	}
}

// ownGames returns a player's running games and their latest others, in order, and whether they have more.
func (t *gameTx) ownGames(p *Player) (games []*game, more bool) {
	games = t.runningFor(p.ID)
	for _, id := range slices.Backward(p.Events) {
		e := t.event(id)
		for stage := e.Begun - 1; stage >= 0 && len(games) <= mostGamesInPGN; stage-- {
			for _, gr := range t.groups(e, stage) {
				if slices.Contains(gr.Players, p.ID) {
					games = append(games, slices.DeleteFunc(t.gamesIn(gr, p.ID), func(g *game) bool {
						return g.playing() || g.neverPlayed()
					})...)
				}
			}
		}
	}
	games, more = games[:min(len(games), mostGamesInPGN)], len(games) > mostGamesInPGN
	slices.SortFunc(games, func(a, b *game) int { return cmp.Compare(a.ID, b.ID) })
	return games, more
}
