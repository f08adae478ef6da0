package tourney

import (
	"fmt"
	"slices"
	"strings"

	"chesspost/internal/english"
	"chesspost/internal/msg"
)

// mailCommand is how the office handles a command that changes no game by itself.
type mailCommand struct {
	// run answers a player's mail that holds the command.
	run func(*mailTx)
	// request makes the empty request of a command that needs a "yes".
	request func() confirmable
}

// rulingCommand stands for every ruling in a pending request. It is no word of a mail.
const rulingCommand Command = "ruling"

var mailCommands = map[Command]mailCommand{
	AskBoard:      {run: func(t *mailTx) { t.answerInGame(notice{Topic: TopicBoard}.showingOwn(t.inGame, t.side)) }},
	AskGames:      {run: func(t *mailTx) { t.answer(notice{Topic: TopicGames}) }},
	AskPGN:        {run: (*mailTx).answerPGN},
	AskSignIn:     {run: (*mailTx).answerSignIn},
	AskHelp:       {run: func(t *mailTx) { t.answerInGame(notice{Topic: TopicHelp}) }},
	Unsubscribe:   {run: func(t *mailTx) { t.chooseSubscription(true) }},
	Subscribe:     {run: func(t *mailTx) { t.chooseSubscription(false) }},
	AskStandings:  {run: func(t *mailTx) { t.answerStandings(t.eventsAmong(t.inGame, t.sendersEvents())) }},
	AskLeave:      {run: (*mailTx).askForLeave, request: func() confirmable { return new(GrantLeave) }},
	AskEndOfLeave: {run: (*mailTx).askToEndLeave, request: func() confirmable { return new(CancelLeave) }},
	AskWithdraw:   {run: (*mailTx).askToWithdraw, request: func() confirmable { return new(Withdraw) }},
	Enter:         {run: (*mailTx).askToEnter, request: func() confirmable { return new(Entrant) }},
	rulingCommand: {request: func() confirmable { return new(Ruling) }},

	Challenge:         {run: (*mailTx).askToChallenge, request: func() confirmable { return new(challenge) }},
	invitationCommand: {request: func() confirmable { return new(invitation) }},
	responseCommand:   {request: func() confirmable { return new(unconfirmedResponse) }},
}

// standsAlone reports whether a command can be carried out without a turn or a request to which it belongs.
func (c Command) standsAlone() bool { return mailCommands[c].run != nil || c.IsSetting() }

func (t *mailTx) sendersEvents() (events []*event) {
	for _, id := range t.sender.Events {
		events = append(events, t.event(id))
	}
	return events
}

// eventsAmong narrows some events to those that the mail names or answers, or else to those that have not ended.
func (t *mailTx) eventsAmong(g *game, events []*event) []*event {
	keep := func(wanted func(*event) bool) []*event {
		return slices.DeleteFunc(slices.Clone(events), func(e *event) bool { return !wanted(e) })
	}
	if name := strings.ToLower(english.OneLine(t.said.Event)); name != "" {
		exact := keep(func(e *event) bool {
			return sameID(e.id(), EventID(name)) || sameID(e.Settings.Name, name) ||
				sameID(t.readerFor(t.sender).Text(e.title()), name)
		})
		if len(exact) > 0 {
			return exact
		}
		return keep(func(e *event) bool { return strings.Contains(strings.ToLower(e.Settings.Name), name) })
	}
	var about EventID
	if g != nil {
		about = g.Event
	} else if t.parent != nil {
		about = t.parent.Event
	}
	if answered := keep(func(e *event) bool { return e.id() == about }); len(answered) > 0 {
		return answered
	}
	if live := keep(func(e *event) bool { return e.Phase != Ended }); len(live) > 0 {
		return live
	}
	return events[max(len(events)-1, 0):]
}

// askWhichEvent tells the sender how to choose among events.
func (t *mailTx) askWhichEvent(why msg.Message, command Command, events []*event) {
	text := []msg.Message{why}
	for _, e := range events {
		text = append(text,
			msg.New("answer.name_event", "Event", e.title(), "Command", t.wordFor(command), "ID", e.id()))
	}
	t.decline(text...)
}

func (t *mailTx) answerStandings(events []*event) {
	events = slices.DeleteFunc(events, func(e *event) bool { return e.Begun == 0 })
	if len(events) == 0 {
		t.decline(msg.New("answer.no_standings"))
	}
	for _, e := range events {
		t.answer(notice{Topic: TopicStandings}.inEvent(e))
	}
}

func (t *mailTx) askForLeave() {
	r := GrantLeave{Player: t.sender.ID, From: t.said.From, To: t.said.To}
	leave, err := t.checkLeave(r, t.mail.Arrived)
	switch {
	case err != nil:
	case !t.proven(): // any mail of ours to this player will do as proof, since leave concerns no one turn
		n := note("leave.confirm", "What", t.describeLeave(t.sender, leave))
		t.askToConfirm(AskLeave, r, pending{Slot: leaveSlot(r.Player)}, n)
	case t.mayAnswer():
		err = t.grantLeave(r, t.mail.Arrived)
	}
	if err != nil {
		t.decline(reasons(err)...)
	}
}

func (r GrantLeave) confirmed(t *mailTx, p *pending) error { return t.grantLeave(r, p.Arrived) }

// askToEndLeave needs the same proof as leave does, since it starts the player's clocks.
func (t *mailTx) askToEndLeave() {
	r := CancelLeave{Player: t.sender.ID}
	err := t.checkHasLeave(t.sender)
	switch {
	case err != nil:
	case !t.proven():
		t.askToConfirm(AskEndOfLeave, r, pending{Slot: leaveSlot(r.Player)}, note("leave.confirm_end"))
	case t.mayAnswer():
		err = t.endOwnLeave(t.sender)
	}
	if err != nil {
		t.decline(reasons(err)...)
	}
}

func (r CancelLeave) confirmed(t *mailTx, _ *pending) error { return t.endOwnLeave(t.player(r.Player)) }

func (t *mailTx) askToWithdraw() {
	mine := slices.DeleteFunc(t.sendersEvents(), func(e *event) bool { return e.Phase == Ended })
	events := t.eventsAmong(t.inGame, mine)
	if len(mine) == 0 {
		t.decline(msg.New("withdrawal.no_event"))
		return
	}
	if len(events) != 1 {
		t.askWhichEvent(msg.New("withdrawal.which_event"), AskWithdraw, mine)
		return
	}
	e := events[0]
	r := Withdraw{Event: e.id(), Player: t.seat(e.id(), t.sender.ID).ID}
	plan, err := t.planWithdrawal(r)
	if err != nil {
		t.decline(reasons(err)...)
		return
	}
	n := note("withdrawal.confirm", "What", plan.what)
	p := pending{Slot: fmt.Sprintf("withdraw %s %s", e.id(), t.sender.ID), Event: e.id()}
	t.askToConfirm(AskWithdraw, r, p, n.inEvent(e))
}

func (r Withdraw) confirmed(t *mailTx, _ *pending) error {
	plan, err := t.planWithdrawal(r)
	if err != nil {
		return err
	}
	if e := t.event(r.Event); !e.Friendly {
		t.alert(nil, note("withdrawal.alert", "What", plan.what).inEvent(e))
	}
	return t.withdraw(r)
}
