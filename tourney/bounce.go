package tourney

import (
	"fmt"
	"time"

	"chesspost/internal/english"
	"chesspost/tourney/internal/store"
)

// bounced is the state of a turn whose prompt has failed to arrive.
type bounced struct {
	// Resend is when the prompt goes out again. It is zero once the player has been heard from.
	Resend time.Time `json:"resend,omitzero"`
	// GiveUp is when the director takes over. It is set once a turn, since a player can forge bounces.
	GiveUp time.Time `json:"give_up"`
}

func (b *bounced) active() bool { return b != nil && !b.Resend.IsZero() }

// resendEvery is a day, or less in an event whose allowance is less than a week.
func (c turnClock) resendEvery() time.Duration { return max(min(day, c.Allowance/7), time.Second) }

// considerBounce acts on a report of failed delivery only if it names a mail of ours.
func (w *work) considerBounce(m Mail) {
	ids := ourIDs(m.Bounce.References...)
	if len(ids) == 0 {
		ids = ourIDs(m.References...)
	}
	if len(ids) == 0 {
		return
	}
	id, reason := ids[0], english.Clip(english.OneLine(m.Bounce.Reason), longestQuote/2)
	g, side := w.holderOf(id.token)
	if g != nil {
		w.journalf(g, JournalReceived, "A mail to %s came back undelivered: %s", w.name(g, side), reason)
	}
	switch sent := sentTable.Get(w.tx, store.Key(id.nonce)); {
	case g != nil && id.purpose == "p" && g.playing() && w.ageOf(*id.token, g, side) == current && side == g.toMove():
		w.promptFailed(g, reason)
	case g != nil && id.purpose == "p" && g.Reason == ByTime && side == g.toMove():
		w.alert(g, notice{Title: "A prompt bounced after the forfeit", Quote: reason, Text: []string{
			w.describe(g) + " was lost on time, but its prompt has now come back undelivered. To let the game go on, answer with the word \"reinstate\"."}})
	case sent != nil:
		w.reportUndelivered(sent.To, sent.Topic, reason)
	}
}

func (w *work) reportUndelivered(address string, topic Topic, reason string) {
	if topic.Kind() == KindDirector || address == w.options.Director || !w.allow("undelivered "+address, w.now, 1, 7*day) || !w.allow("undelivered", w.now, mostAlertsAboutMail, day) {
		return
	}
	w.alert(nil, notice{Title: "A mail could not be delivered", Quote: reason, Text: []string{
		fmt.Sprintf("A mail to %s could not be delivered. It was no prompt, so no clock depends on it. The server said:", address)}})
}

// promptFailed stops the clock of a player who cannot have seen the prompt.
func (w *work) promptFailed(g *game, reason string) {
	c := &g.Clock
	if c.Bounce.active() {
		return
	}
	from := w.now
	if c.Bounce == nil {
		from, c.Bounce = c.Begun, &bounced{GiveUp: w.now.Add(c.Allowance)}
		p := w.player(g.Players[g.toMove()])
		w.alert(g, notice{Title: "A prompt could not be delivered", Quote: reason, Text: []string{
			fmt.Sprintf("%s: the prompt for %s bounced from %s, so their clock has stopped.", w.describe(g), p.Name, p.Email),
			fmt.Sprintf("It will be sent again until they write, or until %s, when you will be asked to rule. If the address is wrong, correct it with `chesspost player edit %s`.", w.when(c.Bounce.GiveUp), p.ID),
		}})
	}
	c.Bounce.Resend, c.Claimable = w.now.Add(c.resendEvery()), false
	bouncedIndex.Put(w.tx, store.Text(g.Players[g.toMove()])+store.Number(g.ID), g.ID)
	w.journalf(g, JournalClock, "The clock stopped, since the prompt could not be delivered.")
	w.stopOrGo(g, from)
}

// chaseBounce sends the prompt again, or hands the game to the director.
func (w *work) chaseBounce(g *game) {
	switch c := &g.Clock; {
	case w.due(c.Bounce.GiveUp):
		w.holdAndAlert(g, holdUnreachable, fmt.Sprintf("the prompt for %s has bounced, and nothing has come from them for a whole allowance since.", w.name(g, g.toMove())),
			notice{Title: "A player cannot be reached"})
	case w.due(c.Bounce.Resend):
		c.Bounce.Resend = w.now.Add(c.resendEvery())
		w.prompt(g, "An earlier copy of this mail could not be delivered. Your clock stands still until we hear from you.")
	}
}

// heardFrom starts the clocks that a player's bounces had stopped, and prompts them again.
func (w *work) heardFrom(p *Player) {
	for _, g := range w.load(bouncedIndex.List(w.tx, store.Text(p.ID))) {
		bouncedIndex.Delete(w.tx, store.Text(p.ID)+store.Number(g.ID))
		if !g.playing() || !g.Clock.Bounce.active() || g.Players[g.toMove()] != p.ID {
			continue
		}
		g.Clock.Bounce.Resend = time.Time{}
		w.journalf(g, JournalClock, "Mail has come from %s, so the clock runs again.", p.Name)
		w.stopOrGo(g, w.now)
		if !w.frozen(g) {
			w.prompt(g)
		}
	}
}
