package tourney

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"chesspost/internal/english"
)

// attendRequests handles those commands of a player's mail that change no game by themselves.
func (w *work) attendRequests(v *visit) {
	for _, command := range v.said.Commands {
		switch command {
		case AskBoard:
			w.answerInGame(v, notice{Topic: TopicBoard})
		case AskGames:
			w.answer(v, notice{Topic: TopicGames})
		case AskHelp:
			w.answerInGame(v, notice{Topic: TopicHelp})
		case AskStandings:
			w.answerStandings(v, w.eventsAmong(v, v.game, w.eventsOf(v.player)))
		case AskLeave:
			w.askForLeave(v)
		case AskWithdraw:
			w.askToWithdraw(v)
		case Enter:
			w.askToEnter(v)
		}
	}
}

func (w *work) eventsOf(p *Player) []*event {
	var events []*event
	for _, id := range p.Events {
		events = append(events, w.event(id))
	}
	return events
}

// eventsAmong narrows some events to those that a mail names or answers, or else to those that have not ended.
func (w *work) eventsAmong(v *visit, g *game, events []*event) []*event {
	keep := func(wanted func(*event) bool) []*event {
		return slices.DeleteFunc(slices.Clone(events), func(e *event) bool { return !wanted(e) })
	}
	if name := strings.ToLower(english.OneLine(v.said.Event)); name != "" {
		if exact := keep(func(e *event) bool {
			return strings.EqualFold(string(e.id()), name) || strings.EqualFold(e.Settings.Name, name)
		}); len(exact) > 0 {
			return exact
		}
		return keep(func(e *event) bool { return strings.Contains(strings.ToLower(e.Settings.Name), name) })
	}
	var about EventID
	if g != nil {
		about = g.Event
	} else if v.parent != nil {
		about = v.parent.Event
	}
	if answered := keep(func(e *event) bool { return e.id() == about }); len(answered) > 0 {
		return answered
	}
	if live := keep(func(e *event) bool { return e.Phase != Ended }); len(live) > 0 {
		return live
	}
	return events[max(len(events)-1, 0):]
}

func (w *work) decline(v *visit, text ...string) {
	w.answer(v, notice{Topic: TopicRefusal, Text: text})
}

func (w *work) answerStandings(v *visit, events []*event) {
	events = slices.DeleteFunc(events, func(e *event) bool { return e.Begun == 0 })
	if len(events) == 0 {
		w.decline(v, "We found no event of yours by that name that has started, so there are no standings to send.")
	}
	for _, e := range events {
		w.answer(v, notice{Topic: TopicStandings, Event: e.id()})
	}
}

// naming tells a sender how to choose among events.
func naming(command Command, events []*event) []string {
	var text []string
	for _, e := range events {
		text = append(text, fmt.Sprintf("For %s, send the line \"%s %s\".", e.Settings.Name, command, e.id()))
	}
	return text
}

func (w *work) askForLeave(v *visit) {
	leave := GrantLeave{Player: v.player.ID, From: v.said.From, To: v.said.To}
	if err := leave.check(w, v.Arrived); err != nil {
		w.decline(v, err.Error())
		return
	}
	// Any mail of ours to this player will do as proof, since leave concerns no one turn.
	if !v.proven() {
		w.askOutsideGame(v, pending{Slot: "leave " + string(v.player.ID), Leave: &leave},
			notice{Title: "Please confirm your leave", Text: []string{"Shall we record that " + leave.describe(w) + "?"}})
	} else if w.mayAnswer(v) {
		leave.carryOut(w, v.Arrived)
	}
}

func (w *work) askToWithdraw(v *visit) {
	mine := slices.DeleteFunc(w.eventsOf(v.player), func(e *event) bool { return e.Phase == Ended })
	events := w.eventsAmong(v, v.game, mine)
	if len(mine) == 0 {
		w.decline(v, "You are in no event that has yet to end, so there is nothing to withdraw from.")
		return
	}
	if len(events) != 1 {
		w.decline(v, append([]string{"We could not tell which event you wish to withdraw from."}, naming(AskWithdraw, mine)...)...)
		return
	}
	e := events[0]
	request := Withdraw{Event: e.id(), Player: w.seat(e.id(), v.player.ID).ID}
	if err := request.check(w); err != nil {
		w.decline(v, err.Error())
		return
	}
	w.askOutsideGame(v, pending{Slot: fmt.Sprintf("withdraw %s %s", e.id(), v.player.ID), Withdraw: &request},
		notice{Event: e.id(), Title: "Please confirm your withdrawal", Text: []string{"Shall we record that " + request.describe(w) + "? This cannot be undone."}})
}

func (w *work) openForEntries(at time.Time) []*event {
	return slices.DeleteFunc(w.allEvents(), func(e *event) bool { return e.Phase != Entering || !at.Before(e.Settings.EntriesClose) })
}

// longestMisnomer is how many words after "enter" may still be a stranger's try at an event's name.
const longestMisnomer = 3

func closedText(e *event, zone *time.Location) string {
	if closed := e.Settings.EntriesClose; e.Phase == Entering && !closed.IsZero() {
		return fmt.Sprintf("Entries for %s closed on %s. The director may still be able to help.", e.Settings.Name, moment(closed, zone))
	}
	return e.Settings.Name + " is not open for entries by mail. The director may still be able to help."
}

func (w *work) askToEnter(v *visit) {
	if !v.registered { // an entry is for the address that asks, whoever's mail it quotes
		v.player, v.game = w.playerAt(v.From), nil
		v.registered = v.player != nil
	}
	open := w.openForEntries(v.Arrived)
	events := w.eventsAmong(v, nil, open)
	named := w.eventsAmong(v, nil, w.allEvents())
	switch {
	case v.player == nil && len(named) == 0 && v.said.Event != "" && (len(open) == 0 || len(strings.Fields(v.said.Event)) > longestMisnomer):
		return // "Enter this code to sign in", meant for the person who shares the mailbox
	case len(events) == 0 && len(named) == 1 && v.said.Event != "":
		w.decline(v, closedText(named[0], w.zoneOf(v.player)))
		return
	case len(open) == 0:
		w.decline(v, "No event is open for entries by mail. If entries have only just closed, the director may still be able to help.")
		return
	case len(events) != 1:
		w.decline(v, append([]string{"We could not tell which event you wish to enter. These are open."}, naming(Enter, open)...)...)
		return
	}
	e := events[0]
	local, _, _ := strings.Cut(v.From, "@")
	entrant := Entrant{Name: english.Clip(cmp.Or(english.OneLine(v.said.Name), english.OneLine(v.FromName), local), longestName/2), Email: v.From}
	if v.player != nil {
		entrant.Name = v.player.Name
		if w.findEntry(e.id(), v.player.ID) != nil {
			w.decline(v, "You are already entered in "+e.Settings.Name+".")
			return
		}
	}
	n := notice{Event: e.id(), Title: "Please confirm your entry", Quote: entrant.Name,
		Text: []string{"Do you wish to enter " + e.Settings.Name + "? Your name will be published as it stands below."}}
	if v.player == nil {
		n.Text[0] += " To change it, send your entry again with a line that begins \"name\"."
	}
	w.askOutsideGame(v, pending{Slot: fmt.Sprintf("enter %s %s", e.id(), v.From), Event: e.id(), Entrant: &entrant}, n)
}

// enter makes a confirmed entry. One that was asked for before entries closed counts until the start.
func (w *work) enter(v *visit, e *event, entrant Entrant) error {
	if e.Phase != Entering {
		return refusef("%s started before your answer came. The director may be able to take you as a substitute.", e.Settings.Name)
	}
	entry, err := w.enrol(e, entrant, nil)
	if err != nil {
		return err
	}
	n := note("You are entered", fmt.Sprintf("%s is entered in %s. You will get the rules and your games when it starts.", entry.Name, e.Settings.Name))
	if n.Event = e.id(); e.Commitment != nil {
		n.Text = append(n.Text, commitmentText(e.Commitment)...)
	}
	v.player, v.registered = w.player(entry.Person), true
	w.queue(v.reply(n))
	return nil
}
