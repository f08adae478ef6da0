package tourney

import (
	"slices"

	"chesspost/internal/msg"
)

// mailbox is where players write, and the account in which that mail is read.
type mailbox struct {
	Address string `json:"address"`
	Account string `json:"account,omitempty"`
}

func (t *officeTx) mailbox() mailbox { return mailbox{t.options.Address, t.options.Account} }

// moved reports whether the mailbox is another than at the last poll.
func (t *officeTx) moved() bool {
	return t.state.Mailbox != mailbox{} && t.state.Mailbox != t.mailbox()
}

// noticeMove starts every turn afresh after a move, since replies to the old mailbox will never be read.
func (t *officeTx) noticeMove() {
	old, moved := t.state.Mailbox, t.moved()
	t.state.Mailbox = t.mailbox()
	if !moved {
		return
	}
	cursorTable.DeleteIf(t.tx, func(*Cursor) bool { return true })
	t.state.Unread = nil
	t.forgetProbes()
	news := msg.New("move.news", "Address", t.options.Address, "Changed", old.Address != t.options.Address)
	if old.Address != t.options.Address {
		for _, p := range playerTable.List(t.tx, "") {
			live := slices.ContainsFunc(p.Events, func(id EventID) bool {
				return t.event(id).Phase != Ended && !t.findEntry(id, p.ID).Withdrawn
			})
			if live && p.Email != "" {
				t.queue(noteOf(news).to(p.ID))
			}
		}
	}
	games := slices.DeleteFunc(t.gamesUnder(runningIndex, ""),
		func(g *game) bool { return t.onPaper(g) || g.Hold.doubtsRecord() })
	for _, g := range games {
		t.journal(g, JournalClock, "move.journal")
		if p := t.heldTurn(g); p != nil { // the mail that stops it may have gone to the old mailbox
			t.stopHolding(g, p)
		}
		extra := g.Clock.Extra
		t.beginTurn(g, g.Clock.Begun, g.Clock.Chat, news, msg.New("move.send_again"))
		g.Clock.Extra = extra
	}
	t.alert(nil, note("move.alert", "Address", t.options.Address, "Old", old.Address, "Count", len(games)))
}
