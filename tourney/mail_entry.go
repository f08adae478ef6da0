package tourney

import (
	"cmp"
	"strings"

	"chesspost/internal/english"
	"chesspost/internal/msg"
)

// longestEventGuess is how many words after "enter" may still be a stranger's try at an event's name.
const longestEventGuess = 3

func (t *mailTx) askToEnter() {
	if !t.registered { // an entry is for the address that asks, whoever's mail it quotes
		t.sender, t.inGame = nil, nil
		if len(t.owners) == 1 {
			t.takeAsFrom(t.owners[0])
		}
	}
	if t.anonymous() {
		t.handleAnonymous()
		return
	}
	name, open := t.said.Event, t.openForEntries(t.mail.Arrived)
	events, named := t.eventsAmong(nil, open), t.eventsAmong(nil, t.allEvents())
	switch {
	case t.sender == nil && len(named) == 0 && name != "" &&
		(len(open) == 0 || len(strings.Fields(name)) > longestEventGuess):
		// "Enter this code to sign in", meant for the person who shares the mailbox.
		t.keepStray(t.stray())
	case len(events) == 0 && len(named) == 1 && name != "":
		t.decline(whyClosed(named[0]))
	case len(open) == 0:
		t.decline(msg.New("entry.none_open"))
	case len(events) != 1:
		t.askWhichEvent(msg.New("entry.which_event"), Enter, open)
	case t.sender != nil && t.findEntry(events[0].id(), t.sender.ID) != nil:
		t.decline(append(says("entry.twice", "Event", events[0].Settings.Name), t.otherName()...)...)
	default:
		t.askToConfirmEntry(events[0])
	}
}

func whyClosed(e *event) msg.Message {
	if closed := e.Settings.EntriesClose; e.Phase == Entering && !closed.IsZero() {
		return msg.New("entry.closed", "Event", e.Settings.Name, "Closed", closed)
	}
	return msg.New("entry.not_open", "Event", e.Settings.Name)
}

func (t *mailTx) askToConfirmEntry(e *event) {
	from := t.mail.From
	local, _, _ := strings.Cut(from, "@")
	name := english.Clip(cmp.Or(english.OneLine(t.said.Name), english.OneLine(t.mail.FromName), local), longestName/2)
	entrant := Entrant{Name: name, Email: from, MailLanguage: t.strangersLanguage()}
	if t.sender != nil {
		entrant = Entrant{Name: t.sender.Name, Email: from}
	}
	n := note("entry.confirm", "Event", e.Settings.Name, "New", t.sender == nil)
	n.Text = append(t.otherName(), n.Text...)
	p := pending{Slot: t.entrySlot(e, from, t.sender), Event: e.id()}
	t.askToConfirm(Enter, entrant, p, n.inEvent(e).quoting(entrant.Name))
}

// confirmed makes the entry. One that was asked for before entries closed counts until the start.
func (e Entrant) confirmed(t *mailTx, p *pending) error {
	event := t.event(p.Event)
	if event.Phase != Entering {
		return refused("entry.started", "Event", event.Settings.Name)
	}
	if p.Player != "" { // at a shared address the name tells who enters, and it may have been corrected
		e.Name = t.sender.Name
	}
	// The refusal of enrol would be in a director's terms.
	if known := t.knownAs(e); known != nil && t.findEntry(p.Event, known.ID) != nil {
		return refused("entry.twice", "Event", event.Settings.Name)
	}
	entry, err := t.enrol(t.newIntake(event, nil), candidate{Entrant: e})
	if err != nil {
		return err
	}
	n := note("entry.done", "Name", entry.Name, "Event", event.Settings.Name)
	if event.Commitment != nil {
		n = n.adding(event.announcement())
	}
	t.sender, t.registered = t.player(entry.Person), true
	t.queue(t.asReply(n.inEvent(event)))
	return nil
}
