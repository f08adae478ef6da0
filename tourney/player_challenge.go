package tourney

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"chesspost/internal/msg"
	"chesspost/rules"
	"chesspost/tourney/internal/store"
)

// The limits on one member's challenges.
const (
	mostOpenChallenges = 3 // made, and as many received
	challengesPerWeek  = 5
	mostFriendlies     = 5 // being played
	challengeLasts     = 14 * day
)

// challenge is one member's wish to play another. As a request, it waits for the challenger's own "yes".
type challenge struct {
	From    PlayerID `json:"from"`
	To      PlayerID `json:"to"`
	Variant string   `json:"variant"`
}

// invitation is a challenge that has been put to its opponent. It is stored only as the request for their "yes".
type invitation struct {
	challenge
	asked *pending
}

// invitationCommand stands for an invitation in a pending request. It is no word of a mail.
const invitationCommand Command = "invitation"

const invitationSlots = "invitation "

func (c challenge) slot() string { return fmt.Sprintf("%s%s %s", invitationSlots, c.From, c.To) }

// ownSlot is that of the request for the challenger's own "yes".
func (c challenge) ownSlot() string { return fmt.Sprintf("challenge %s %s", c.From, c.To) }

// played returns settings that have the challenge's variant alone.
func (t *recordTx) played(c challenge) Settings {
	s, err := t.openToChallenge().called(c.Variant)
	if err != nil {
		store.Abort(err)
	}
	return s
}

func (t *recordTx) variantIn(c challenge) *rules.Variant {
	variant, err := t.played(c).Rules()
	if err != nil {
		store.Abort(err)
	}
	return variant
}

func invitationOf(p *pending) invitation {
	i := invitation{asked: p}
	if err := json.Unmarshal(p.Request, &i); err != nil {
		store.Abort(err)
	}
	return i
}

func (i invitation) lapses() time.Time { return i.asked.Arrived.Add(challengeLasts) }

// invitations returns all that are open.
func (t *recordTx) invitations() (open []invitation) {
	for _, code := range slotIndex.List(t.tx, invitationSlots) {
		open = append(open, invitationOf(pendingTable.Get(t.tx, store.Text(code))))
	}
	return open
}

// lapseUnanswered gives up the challenges that had had no answer in time at some moment.
func (t *noticeTx) lapseUnanswered(at time.Time) {
	for _, i := range t.invitations() {
		if at.After(i.lapses()) {
			t.forgetPending(i.asked)
			t.tellLapsed(i.challenge)
		}
	}
}

// dropChallengesOf gives up every challenge by or to a member, even one that its maker has yet to confirm.
func (t *noticeTx) dropChallengesOf(member PlayerID) {
	for _, p := range pendingTable.List(t.tx, "") {
		if p.Command != Challenge && p.Command != invitationCommand {
			continue
		}
		if c := invitationOf(&p).challenge; c.From == member || c.To == member {
			t.forgetPending(&p)
			t.tellLapsed(c)
		}
	}
}

func (t *noticeTx) tellLapsed(c challenge, why ...msg.Message) {
	t.queue(note("challenge.lapsed", "Opponent", t.player(c.To).Name).adding(why...).to(c.From))
}

// checkMatch says why two members cannot begin a match now. Both of them may be told.
func (t *eventTx) checkMatch(c challenge) error {
	if t.options.NoChallenges {
		return refused("challenge.off")
	}
	for _, p := range []*Player{t.player(c.From), t.player(c.To)} {
		if p.Email == "" {
			return refused("challenge.on_paper", "Name", p.Name)
		}
		if t.friendliesOf(p) >= mostFriendlies {
			return refused("challenge.plays_many", "Name", p.Name, "Most", mostFriendlies)
		}
	}
	return nil
}

// checkChallenge judges a challenge as of when it was made, however late its mail was read.
func (t *eventTx) checkChallenge(c challenge, made time.Time) error {
	opponent := t.player(c.To)
	if c.From == c.To {
		return refused("challenge.oneself")
	}
	if err := t.checkMatch(c); err != nil {
		return err
	}
	if opponent.Unsubscribed {
		return refused("challenge.unwanted", "Opponent", opponent.Name)
	}
	if slices.ContainsFunc(opponent.Leave, func(l Leave) bool { return !made.Before(l.From) && made.Before(l.To) }) {
		return refused("challenge.on_leave", "Opponent", opponent.Name)
	}
	t.lapseUnanswered(made)
	var sent, received int
	for _, open := range t.invitations() {
		switch {
		case open.From == c.From && open.To == c.To:
			return refused("challenge.open_already", "Opponent", opponent.Name, "Until", open.lapses())
		case open.From == c.To && open.To == c.From:
			return refused("challenge.crossed", "Opponent", opponent.Name)
		case open.From == c.From:
			sent++
		case open.To == c.To:
			received++
		}
	}
	switch {
	case sent >= mostOpenChallenges:
		return refused("challenge.made_many", "Most", mostOpenChallenges)
	case received >= mostOpenChallenges:
		return refused("challenge.received_many", "Opponent", opponent.Name, "Most", mostOpenChallenges)
	}
	return nil
}
