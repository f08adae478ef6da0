package tourney

import (
	"cmp"
	"slices"
	"time"

	"chesspost/internal/msg"
	"chesspost/rules"
	"chesspost/tourney/internal/store"
)

func (t *officeTx) recipient(n notice) Recipient {
	if n.Player == "" {
		language := cmp.Or(n.Language, t.languageAt(n.Address))
		return Recipient{
			Email: n.Address, TimeZone: t.options.Zone.String(), Language: language, MailLanguage: language,
		}
	}
	p := t.player(n.Player)
	to := Recipient{
		Person: p.ID, Name: p.Name, Email: p.Email, Postal: p.Postal,
		TimeZone: t.zoneOf(p).String(), Language: p.Language, MailLanguage: p.MailLanguage,
		BoardInWords: p.BoardInWords, SharesAddress: len(t.idsAt(p.Email)) > 1,
	}
	if entry := t.findEntry(n.Event, p.ID); entry != nil {
		to.Name = entry.Name
	}
	return to
}

// languageAt returns the language of the members at an address, if they agree. An official's mail is in English.
func (t *noticeTx) languageAt(address string) rules.Language {
	members := t.playersAt(address)
	if len(members) == 0 || t.isOfficial(address) ||
		slices.ContainsFunc(members, func(p *Player) bool { return p.MailLanguage != members[0].MailLanguage }) {
		return ""
	}
	return members[0].MailLanguage
}

// compose gathers all that a waiting notice needs in order to be written, and words its messages for its reader.
func (t *officeTx) compose(n notice) Notice {
	to, console := t.recipient(n), t.consoleLink(n)
	reader := msg.Reader{Language: msg.Language(to.MailLanguage), Zone: t.zoneOf(t.findPlayer(n.Player))}
	if console != "" {
		t = t.wordedForConsole()
		reader = t.director()
	}
	out := Notice{
		ID: n.ID, Topic: n.Topic, To: to, At: t.now, Answer: n.Answer, Thread: n.Thread,
		Title: reader.Text(n.Title), Quote: n.Quote, Chat: n.Chat,
		OwnChat: n.OwnChat, Illegal: n.Illegal, Trial: n.Trial, Rival: n.Rival, Adjudicate: n.Adjudicate,
		Strays: n.Strays, Lines: n.Lines, Optional: n.Optional, erasures: t.state.Erasures,
		NoChallenges: t.options.NoChallenges, signIn: n.SignIn, Link: console,
	}
	for _, text := range n.Text {
		out.Text = append(out.Text, reader.Paragraphs(spelt(text, to.Spelling()))...)
	}
	if n.Code != "" {
		out.Code = n.Code.Word()
	}
	if n.Parts != nil {
		for _, part := range t.waiting(n.Parts) {
			out.Parts = append(out.Parts, t.compose(part))
		}
		return out
	}
	var e *event
	if n.Event != "" {
		e = t.event(n.Event)
		out.Event = new(e.viewFor(reader))
	}
	g := t.findGame(n.Game)
	if g != nil {
		out.Game = new(t.viewWhenSent(g, n, reader))
		if side, plays := g.sideOf(n.Player); plays {
			out.Side, out.Link = &side, t.gameLink(n.Topic, g, side)
		}
	}
	switch {
	case n.Topic == TopicWelcome:
		gr := t.group(e, n.Stage, n.Group)
		out.Standings, out.Games = t.groupStandings(gr), t.views(t.gamesIn(gr, n.Player), reader)
	case n.Topic == TopicRound:
		out.Standings = t.groupStandings(t.group(e, n.Stage, n.Group))
	case n.Topic == TopicResult && e.Friendly: // no other mail says who has won the match
		out.Standings, out.Evidence = t.standings(e), g.Evidence
	case n.Topic == TopicResult:
		out.Standings, out.Evidence = t.groupStandings(t.group(e, g.Stage, g.Group)), g.Evidence
	case n.Topic == TopicStandings, n.Tables:
		out.Standings = t.standings(e)
	case n.Topic == TopicSolving, n.Topic == TopicMarks:
		t.addSolving(&out, n)
	case n.Topic == TopicGames:
		for _, running := range t.runningFor(n.Player) {
			out.Games = append(out.Games, t.viewFor(running, n.Player, reader))
		}
	case n.Topic == TopicPGN:
		games, _ := t.ownGames(t.player(n.Player))
		out.Games = t.views(games, reader)
	case n.Topic == TopicReceipt:
		out.Games = t.othersWaiting(g, n.Player, reader)
	case n.Topic == TopicHeld:
		out.Games = t.othersWaiting(g, n.Player, reader)
		if p := t.heldTurn(g); p == nil || !t.pausedAt(g, p.Arrived) {
			out.Due = t.now.Add(n.Window)
		}
	case n.Topic == TopicBallot:
		out.Ballot = new(t.viewBallot(t.circular(n.Circular)))
	case n.Topic == TopicHelp:
		for _, open := range t.openForEntries(t.now) {
			out.Events = append(out.Events, open.view())
		}
	case n.Topic == TopicDigest:
		out.Status, out.Games = new(t.status(n.ID)), t.endedSince(n.Since)
	}
	if out.Standings != nil && reader.Language != "" {
		out.Standings = e.standingsFor(*out.Standings, reader)
	}
	return out
}

// mostOthersWaiting bounds the cost of a receipt, and its length, for a player with very many games.
const mostOthersWaiting = 12

// othersWaiting returns a player's other games in which they have yet to send a turn.
func (t *officeTx) othersWaiting(besides *game, player PlayerID, reader msg.Reader) (games []Game) {
	for _, id := range dueIndex.Under(t.tx, store.Text(player)) {
		g := t.game(*id)
		untold := g.Clock.Prompted.IsZero() && t.player(player).DailyMail
		if g.ID != besides.ID && t.awaitsTurnOf(g, player) && !untold {
			games = append(games, t.view(g, reader))
		}
		if len(games) == mostOthersWaiting {
			break
		}
	}
	return games
}

// awaitsTurnOf reports whether a player has a turn to send in a game. A substitute may have taken their place.
func (t *officeTx) awaitsTurnOf(g *game, player PlayerID) bool {
	return g.playing() && g.mover() == player && !t.frozen(g) && t.heldTurn(g) == nil
}

// viewWhenSent shows a game as a notice's reader should see it: as it stood when the notice
// was queued, and with the deadline that will hold if the notice is sent at once.
func (t *officeTx) viewWhenSent(g *game, n notice, reader msg.Reader) Game {
	then := *g
	// Its token is for that turn, so a later board would invite a reply that needs confirming.
	past := n.Turns < len(g.Turns) && n.Player != ""
	if past {
		then.Turns, then.DrawOffer, then.Clock = g.Turns[:n.Turns], nil, turnClock{}
		then.clearResult()
	} else {
		then.Clock.recordSent(n, t.now)
	}
	view := t.viewFor(&then, n.Player, reader)
	if past || then.playing() && t.whyStopped(&then).ID == stoppedUntilSent {
		view.Stopped, view.OnHold, view.ByPost = "", false, false
	}
	return view
}

// endedSince returns, without their turns, the games of current stages that have ended since a moment.
func (t *officeTx) endedSince(since time.Time) (ended []Game) {
	for _, e := range t.allEvents() {
		if !e.activeSince(since) {
			continue
		}
		for stage := max(e.stage()-1, 0); stage < e.Begun; stage++ {
			for _, gr := range t.groups(e, stage) {
				games := slices.DeleteFunc(t.gamesOf(gr), func(g *game) bool {
					return !g.Ended.After(since) || g.endedElsewhere()
				})
				ended = append(ended, t.views(games, t.director())...)
			}
		}
	}
	for i := range ended {
		ended[i].Turns = nil
	}
	return ended
}

func (t *officeTx) openForEntries(at time.Time) []*event {
	return slices.DeleteFunc(t.allEvents(), func(e *event) bool {
		return e.Phase != Entering || !at.Before(e.Settings.EntriesClose)
	})
}
