package tourney

import (
	"slices"
	"strings"

	"chesspost/tourney/internal/outbox"
	"chesspost/tourney/internal/token"
)

// A bundle is one mail that carries several notices to one player. Each part stays in the outbox under its own id
// and shares the bundle's state, so that a game can withdraw it, or ask how it fares, as if it went by itself.

const (
	// mostInBundle is the most that a bundle's parts may weigh. Gmail clips a mail whose HTML is over 102 KB.
	mostInBundle = 84_000
	gameWeight   = 4200
)

// weight is about how many bytes of HTML a part takes. One with a code counts double, as it does in the Message-ID.
func (n notice) weight() int {
	words := n.Chat + n.OwnChat + n.Quote + strings.Join(n.Lines, "\n")
	weight := gameWeight + 3*len(words) + 64*strings.Count(words, "\n")
	if n.Code != "" {
		weight += gameWeight
	}
	if n.Topic == TopicResult { // it may list the evidence for a loss on time
		weight += gameWeight / 3
	}
	return weight
}

// waiting returns those of some notices that have not been sent or withdrawn.
func (t *noticeTx) waiting(ids []NoticeID) (notices []notice) {
	for _, id := range ids {
		if n := mailQueue.Get(t.tx, id); n != nil {
			notices = append(notices, *n)
		}
	}
	return notices
}

// inMails divides notices, in their order, among as few bundles as will hold them.
func inMails(notices []notice) (mails [][]notice) {
	room := 0
	for _, n := range notices {
		if n.weight() > room {
			mails, room = append(mails, nil), mostInBundle
		}
		mails[len(mails)-1], room = append(mails[len(mails)-1], n), room-n.weight()
	}
	return mails
}

// bundle makes some waiting notices the parts of one mail.
func (t *noticeTx) bundle(carrier notice, parts []notice) {
	carrier.ID, carrier.State = mailQueue.NextID(t.tx), outbox.State{Queued: t.now}
	var turns []token.MailID
	for _, n := range parts {
		mailQueue.Remove(t.tx, n.ID)
		n.Gathered, n.Carrier, carrier.Parts = false, carrier.ID, append(carrier.Parts, n.ID)
		t.saveMail(n)
		carrier.Prompts = carrier.Prompts || n.Topic == TopicPrompt
		// The latest word on a game stands for it. One that has ended takes no turn.
		if id := token.MailIDs(n.Thread.MessageID)[0]; t.game(n.Game).playing() {
			if at := slices.IndexFunc(turns, isAbout(n.Game)); at >= 0 {
				id.Prompt = id.Prompt || turns[at].Prompt
				turns = slices.Delete(turns, at, at+1)
			}
			turns = append(turns, id)
		}
	}
	t.saveWithTokens(carrier, turns)
}

func isAbout(g GameID) func(token.MailID) bool {
	return func(id token.MailID) bool { return GameID(id.Turn.Game) == g }
}

// saveWithTokens stores a player's mail under an id by which a reply can prove each of some turns.
func (t *noticeTx) saveWithTokens(n notice, turns []token.MailID) {
	id := token.NewMailID(t.now)
	id.Bundle = t.state.Secret.Bundle(string(n.Player), turns)
	n.Thread = Thread{InReplyTo: n.Thread.InReplyTo, Tag: t.bundleTag(n.Player).Subject()}.of(id, t.domain())
	for _, turn := range turns {
		if g := t.findGame(GameID(turn.Turn.Game)); g != nil {
			t.noteWritten(g, id)
		}
	}
	t.saveMail(n)
}

// bundleTag stands in a bundle's subject for the player's tags in all their games.
func (t *noticeTx) bundleTag(p PlayerID) token.Tag { return t.state.Secret.Tag(0, string(p)) }

// dropIfEmpty removes a bundle whose parts have all been withdrawn.
func (t *noticeTx) dropIfEmpty(carrier NoticeID) {
	waits := func(id NoticeID) bool { return mailQueue.GetCarried(t.tx, id) != nil }
	if n := mailQueue.Get(t.tx, carrier); n != nil && !slices.ContainsFunc(n.Parts, waits) {
		mailQueue.Remove(t.tx, carrier)
	}
}

// sendAlone makes a mail of its own of a notice that was gathered or bundled.
func (t *noticeTx) sendAlone(n notice) {
	t.unqueue(n.ID)
	if n.Gathered {
		n.Queued = t.now // it was not late until now
	}
	n.Gathered, n.Carrier = false, 0
	t.saveMail(n)
}

// unbundle has each of a player's notices go by itself, so that it can be given to another address or person.
func (t *noticeTx) unbundle(p PlayerID) {
	for _, n := range mailQueue.Mails.List(t.tx, "") {
		if n.Player == p && n.rank() == outbox.Carried {
			t.sendAlone(n)
		}
	}
}
