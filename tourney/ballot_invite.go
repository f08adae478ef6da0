package tourney

import (
	"cmp"
	"slices"

	"chesspost/internal/msg"
	"chesspost/tourney/internal/ballot"
)

// InviteSupporters asks those who voted for a choice whether they will enter an event that has not started.
// A "yes" enters them.
type InviteSupporters struct {
	Ballot BallotID
	// Choice is the name or number of one of the ballot's, or the name of a proposal.
	Choice string
	Event  EventID
	// Top is the lowest rank that counts as support, or 0 for first and second. To propose a choice is to support it.
	Top int
}

func (r InviteSupporters) apply(t *officeTx) error {
	c, e := t.circular(ballotRef(r.Ballot)), t.event(r.Event)
	if e.Phase != Entering || t.due(e.Settings.EntriesClose) {
		return refused("ballot.invite_closed", "Event", e.Settings.Name)
	}
	count, pick := t.countBallot(c), ballot.Pick{Proposal: r.Choice}
	if !slices.ContainsFunc(count.Proposals, func(p Tally) bool { return ballot.Key(p.Name) == ballot.Key(r.Choice) }) {
		if pick = (ballot.Pick{Choice: ballot.Find(count.Choices, r.Choice)}); pick.Choice == 0 {
			notFound("choice", r.Choice, count.Choices)
		}
	}
	choice := pick.Name(count.Choices)
	var invited []string
	for _, v := range t.votesIn(c) {
		p, place := t.findPlayer(v.Player), v.Place(pick)
		if place >= 0 && place <= cmp.Or(r.Top, 2) && p != nil && t.findEntry(e.id(), p.ID) == nil &&
			t.inviteToEnter(e, p, choice) {
			invited = append(invited, p.Name)
		}
	}
	if invited == nil {
		t.say("ballot.nobody_invited", "Choice", choice, "Event", e.Settings.Name)
	} else {
		t.say("ballot.invited", "Event", e.Settings.Name, "Names", invited)
	}
	t.reportOptional()
	return nil
}

// inviteToEnter reports whether an invitation goes out. None does while another awaits its answer.
func (t *officeTx) inviteToEnter(e *event, p *Player, choice string) bool {
	closes := e.Settings.EntriesClose
	n := note("ballot.invitation", "Choice", choice, "Event", e.Settings.Name, "OnPaper", p.Email == "")
	if variant, err := e.Settings.Rules(); err == nil {
		n = n.adding(msg.New("ballot.terms", "Variant", variant.NameText(), "Time", e.Settings.ReplyWithin))
	}
	if !closes.IsZero() {
		n.Text = append(n.Text, says("ballot.entries_close", "Closes", closes)...)
	}
	n = n.inEvent(e).optional().to(p.ID)
	if p.Email == "" {
		return t.queue(n) != 0
	}
	asked := pending{Slot: t.entrySlot(e, p.Email, p), Player: p.ID, Event: e.id(), Arrived: t.now}
	if t.pendingIn(asked.Slot) != nil {
		return false
	}
	asked.setRequest(Enter, Entrant{Name: p.Name, Email: p.Email})
	asked.Code = t.state.Secret.Code([32]byte{}, asked.Slot) // the same if it is sent again after a restore
	n.Topic, n.Code = TopicConfirm, asked.Code
	if asked.Notice = t.queue(n); asked.Notice != 0 {
		t.savePending(asked)
	}
	return asked.Notice != 0
}

// entrySlot holds the request to confirm an entry from an address. p is whose it is, if they are a member.
func (t *recordTx) entrySlot(e *event, address string, p *Player) string {
	slot := "enter " + string(e.id()) + " " + address
	if len(t.idsAt(address)) > 1 {
		slot += " " + string(p.ID)
	}
	return slot
}
