package tourney

import (
	"slices"

	"chesspost/internal/msg"
)

// mostPairsNamed keeps the summary of a group to a few lines.
const mostPairsNamed = 30

// describeGroup sums up a group, and names the games that the file lacked, so that a rehearsal can be checked.
func (im *importing) describeGroup(gr group, added map[*game]bool) {
	var ended, void, running int
	var players, fresh, unplayed []string
	for _, p := range gr.Players {
		players = append(players, im.distinctName(gr.event.id(), p))
	}
	for _, g := range im.gamesOf(gr) {
		pair := im.distinctName(g.Event, g.Players[0]) + " v " + im.distinctName(g.Event, g.Players[1])
		switch {
		case g.Status == Finished:
			ended++
		case g.Status == Cancelled:
			void++
			if added[g] && g.neverPlayed() {
				unplayed = append(unplayed, pair)
			}
		case added[g]:
			fresh = append(fresh, pair)
		default:
			running++
		}
	}
	im.say("import.group", "Stage", gr.event.plan(gr.stage).Name, "Group", gr.Name, "Players", players,
		"Ended", ended, "Void", void, "Running", running, "New", len(fresh))
	if len(fresh) > 0 && len(fresh) <= mostPairsNamed {
		im.say("import.new_games", "Games", fresh)
	}
	if len(unplayed) > 0 && len(unplayed) <= mostPairsNamed {
		im.say("import.unplayed_games", "Games", unplayed)
	}
}

// warnOfEmptyGames guards against moves that were left out of the file.
func (im *importing) warnOfEmptyGames() {
	var places []string
	for _, row := range im.rows {
		if row.isGame() && row.end == nil && row.turns == nil && !row.entries[0].Withdrawn &&
			!row.entries[1].Withdrawn {
			places = append(places, row.Place)
		}
	}
	if places != nil {
		im.warn("import.no_moves", "Count", len(places), "First", places[0])
	}
}

// tellPlayers sends each player who has not withdrawn one mail: a welcome, or a note if they have nothing to play.
func (im *importing) tellPlayers(games []*game) {
	e, running := im.event, map[PlayerID][]*game{}
	for _, g := range slices.DeleteFunc(games, (*game).ended) {
		for _, p := range g.Players {
			running[p] = append(running[p], g)
		}
	}
	for _, entry := range im.entries(e) {
		n, own := note("import.continues", "Event", e.Settings.Name), running[entry.Person]
		if entry.Withdrawn {
			continue
		} else if own == nil {
			im.queue(n.adding(msg.New("import.nothing_to_play")).inEvent(e).to(entry.Person))
			continue
		}
		latest := own[len(own)-1]
		n.Topic, n.Stage, n.Group = TopicWelcome, latest.Stage, latest.Group
		n = n.adding(msg.New("import.please_check"))
		for _, g := range own {
			if g.Stage != latest.Stage {
				n = n.adding(msg.New("import.earlier_game", "Game", im.label(g), "Stage", e.plan(g.Stage).Name))
			}
		}
		im.queue(n.inEvent(e).to(entry.Person))
	}
}
