package tourney

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/tourney/internal/store"
	"chesspost/tourney/internal/token"
)

// handleBounce acts on a report of failed or delayed delivery, unless it shows that the mail was not ours.
func (t *mailTx) handleBounce() {
	quoted, recipient := slices.Concat(t.mail.Bounce.References, t.mail.References), t.mail.Bounce.Recipient
	switch ids, tagged := token.MailIDs(quoted...), t.taggedAddress(); {
	case len(ids) > 0:
		for _, id := range t.partsSent(ids[0]) {
			t.mailFailed(id)
		}
	case tagged != "" && (recipient == "" || strings.EqualFold(recipient, tagged)):
		t.recentMailFailed(tagged)
	case len(quoted) > 0: // a person who shares the mailbox wrote it
	case recipient != "":
		t.recentMailFailed(recipient)
	default:
		t.someMailFailed()
	}
}

// partsSent returns the id of each notice in one of our mails. Without our record of a bundle, its own id tells.
func (t *mailTx) partsSent(id token.MailID) []token.MailID {
	if id.Bundle == "" {
		return []token.MailID{id}
	}
	if sent := sentTable.Get(t.tx, store.Key(id.Nonce)); sent != nil && sent.Parts != nil {
		return token.MailIDs(sent.Parts...)
	} else if sent != nil {
		return []token.MailID{id}
	}
	_, games := t.holderOfBundle(id)
	return games
}

// taggedAddress returns the address of the player whose tag is in the subject, if there is one.
func (t *mailTx) taggedAddress() string {
	if g, side := t.taggedIn(t.mail.Subject); g != nil {
		return t.player(g.Players[side]).Email
	}
	if p := t.bundleTaggedIn(t.mail.Subject); p != nil {
		return p.Email
	}
	return ""
}

func (b *Bounce) shortReason() string { return english.Clip(english.OneLine(b.Reason), longestQuote/2) }

// mailFailed takes the report to be about one mail of ours.
func (t *mailTx) mailFailed(id token.MailID) {
	cause, reason := t.mail.Bounce.cause(), t.mail.Bounce.shortReason()
	g, side := t.holderOf(id.Turn)
	if g != nil && cause == causeDelay {
		t.journal(g, JournalReceived, "delivery.delay_journal", "Player", t.name(g, side), "Why", reason)
	} else if g != nil {
		t.journal(g, JournalReceived, "bounce.journal", "Player", t.name(g, side), "Why", reason)
	}
	if g != nil {
		t.heldMailFailed(g, id.Code)
	}
	toMover := g != nil && side == g.toMove() && id.Turn.Turns == len(g.Turns)
	if toMover && g.Reason == ByTime {
		t.alert(g, alertAfterForfeit(t.label(g), id.Prompt && cause != causeDelay).quoting(reason))
		return
	}
	ofTurn := toMover && g.playing() && t.proofOf(*id.Turn, g, side) == current
	if ofTurn && cause == causeDelay {
		t.doubtMail(g, msg.New("delivery.doubt_delayed", "Why", reason))
	} else if ofTurn {
		t.doubtMail(g, msg.New("delivery.doubt_returned", "Why", reason))
	}
	stopsClock := ofTurn && id.Prompt
	if stopsClock {
		t.promptFailed(g, cause, reason)
	}
	switch sent := sentTable.Get(t.tx, store.Key(id.Nonce)); {
	case sent == nil, cause == causeDelay:
	case cause == causeUnknown && (stopsClock || t.sendAgain(sent.Notice, reason)):
		// A limit returns mail to many addresses at once, and must not use itself up in alerts.
		if sent.Topic.Kind() != KindDirector && t.allowDaily("returned", 1) {
			t.alert(nil, note("delivery.returned", "Address", sent.To).quoting(reason))
		}
	case !stopsClock:
		t.reportUndelivered(sent.To, sent.Topic, undeliveredAlert(sent.To, ofTurn), reason)
	}
}

func alertAfterForfeit(game msg.Message, promptFailed bool) notice {
	if promptFailed {
		return note("bounce.after_forfeit", "Game", game)
	}
	return note("delivery.after_forfeit", "Game", game)
}

// sendAgain puts a returned mail back in the outbox, if it is still true. It reports false once it gives up.
func (t *mailTx) sendAgain(n *notice, reason string) bool {
	if n == nil || !n.Returned(t.now, cmp.Or(t.state.Tolerance, time.Minute), reason) {
		return false
	}
	n.Carrier = 0
	if t.stillTrue(*n) {
		t.saveMail(*n)
		t.listUnsent(*n)
	}
	return true
}

func (t *mailTx) stillTrue(n notice) bool {
	g := t.findGame(n.Game)
	switch {
	case n.Topic == TopicProbe, n.Topic == TopicPrompt: // these are sent again by their own timers
		return false
	case n.Code != "":
		return pendingTable.Has(t.tx, store.Text(n.Code)) && !t.unwanted(n)
	case n.Circular.ID != "" && n.asks(t.circular(n.Circular)):
		return !t.circular(n.Circular).late(t.now) && !t.unwanted(n)
	case n.Optional:
		return !t.unwanted(n)
	case g == nil, n.Thread.ReplyTo != "":
		return true
	case n.Topic == TopicReminder, n.Topic == TopicBoard && !n.Answer && n.Title.IsZero():
		return slices.Contains(g.Clock.Queued, n.ID)
	case n.Topic == TopicRefusal, n.Topic == TopicHeld:
		return g.playing() && n.Turns == len(g.Turns)
	case n.Topic == TopicResult:
		return !g.playing()
	default:
		return n.Turns <= len(g.Turns)
	}
}
