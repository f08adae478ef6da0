package tourney

import (
	"chesspost/internal/msg"
	"chesspost/rules"
	"chesspost/tourney/internal/clock"
	"chesspost/tourney/internal/store"
	"chesspost/tourney/internal/token"
)

// proof is how well a mail shows that it answers one of ours.
type proof int

const (
	unproven proof = iota
	tagged         // it has the tag of a game and player, but no turn's token
	stale          // it has the token of an earlier turn
	current        // it has the token of the turn now due
	ahead          // it has a token that the record has not reached, as after a restore
)

// mailTx is the layer that handles one mail. It holds all that is known of who sent it and what about.
type mailTx struct {
	*officeTx
	mail Mail
	said Message
	// owners are the people who have the address that it came from.
	owners []*Player
	// sender is whom the mail is taken to speak for: the holder of its token, or the owner of
	// its address. Answers go to their registered address, whatever the mail came from.
	sender *Player
	// registered is set if it came from one of that player's addresses.
	registered bool
	// inGame is the sender's game that the mail is about, in which they play side.
	inGame *game
	side   rules.Color
	proof  proof
	token  token.Turn
	// code is that of the request to confirm which it answers, and parent is our mail, if we still have it.
	code   token.Code
	parent *sentMail
	quoted []string
	// alerted is the game of the alert that it answers.
	alerted  GameID
	answered bool
	// asides say what became of parts of the mail, in every answer.
	asides []msg.Message
	// passed heads the answer, once all of the mail has been given over to the director.
	passed msg.Message
	// guessed is set if the sender has been asked whether the mail meant a turn or a command.
	guessed bool
	// takesLines is set once its conditional lines are to be stored, or put to its sender.
	takesLines bool
	// stopped are the held turns that it has kept from being played.
	stopped []*pending
	// members is the register, and ownVariants the club's, once a challenge has needed them.
	members     *register
	ownVariants ownVariants
	// answersBundle is set if it answers a mail to the sender about several games. bundled are their ids, if known.
	answersBundle bool
	bundled       []token.MailID
	// circularCopy is the copy of a circular that it answers. wantsTyped is set while it is read as a response.
	circularCopy *circularCopy
	wantsTyped   bool
	// circularLost is set if it answers a circular that the record lacks, as after a restore.
	circularLost bool
	// responseLines are left out when it is read. mayBeAnswer is set if its turn may be an answer to a problem.
	responseLines []string
	mayBeAnswer   bool
}

// identify works out who sent a mail and which game it is about. It changes nothing.
func identify(office *officeTx, m Mail) *mailTx {
	t := &mailTx{officeTx: office, mail: m, owners: office.playersAt(m.From)}
	ids := token.MailIDs(m.answeredMails()...)
	t.findParents(ids)
	switch n := t.answeredOptional(); {
	case len(t.owners) == 1:
		t.takeAsFrom(t.owners[0])
	case t.shared():
		t.takeAsFrom(t.ownerAsked(ids))
	case n != nil && !t.fromDirector(nil): // a member answers an announcement from another address
		t.sender = t.findPlayer(n.Player)
	}
	if t.findBundle(ids) {
		return t
	}

	g, side := t.taggedIn(m.Subject)
	if g == nil && len(ids) == 0 {
		g, side = t.taggedIn(m.References...)
	}
	shown := tagged
	if len(ids) > 0 && ids[0].Turn != nil {
		t.token = *ids[0].Turn
		switch holder, holderSide := t.holderOf(&t.token); {
		case t.findGame(GameID(t.token.Game)) == nil && t.ownerHolding(t.token) != nil:
			t.takeAsFrom(t.ownerHolding(t.token))
			t.proof = ahead
			return t
		case holder == nil || g != nil && (g != holder || side != holderSide):
			shown = unproven // a spoilt token, or that of another game than the subject names
		default:
			g, side, shown = holder, holderSide, t.proofOf(t.token, holder, holderSide)
		}
	}
	if g == nil {
		t.findCircularCopy(ids)
		return t
	}
	t.inGame, t.side, t.proof = g, side, shown
	if holder := t.ownerOf(g.Players[side]); holder != nil {
		t.takeAsFrom(holder)
	} else if opponent := t.ownerOf(g.Players[side.Other()]); opponent != nil { // the mail was passed on to them
		t.takeAsFrom(opponent)
		t.side, t.proof = side.Other(), unproven
	} else {
		t.sender, t.registered = t.player(g.Players[side]), false
	}
	return t
}

// mostQuoted bounds how many of our earlier mails a reply is compared with.
const mostQuoted = 3

// findParents finds the mails of ours that a reply may quote, and the code that it answers.
func (t *mailTx) findParents(ids []token.MailID) {
	if len(ids) == 0 {
		t.code = token.FindCode(t.mail.Subject + "\n" + t.mail.Text)
		return
	}
	t.code, t.alerted = ids[0].Code, GameID(ids[0].Alert)
	seen := map[string]bool{}
	for i, id := range ids {
		if seen[id.Nonce] || len(seen) == mostQuoted {
			continue
		}
		seen[id.Nonce] = true
		if sent := sentTable.Get(t.tx, store.Key(id.Nonce)); sent != nil {
			t.quoted = append(t.quoted, sent.Text)
			if i == 0 {
				t.parent = sent
			}
		}
	}
}

// holderOf returns the game and side that a token was made for, or nil.
func (t *mailTx) holderOf(turn *token.Turn) (*game, rules.Color) {
	if turn == nil {
		return nil, rules.White
	}
	return t.sideWhere(turn.Game, func(player string) bool { return t.state.Secret.IssuedTo(*turn, player) })
}

// taggedIn returns the game and side of a valid tag in some texts, or nil.
func (t *mailTx) taggedIn(texts ...string) (*game, rules.Color) {
	for _, tag := range token.Tags(texts...) {
		g, side := t.sideWhere(tag.Game, func(player string) bool { return t.state.Secret.Tagged(tag, player) })
		if g != nil {
			return g, side
		}
	}
	return nil, rules.White
}

func (t *mailTx) sideWhere(id uint64, holds func(player string) bool) (*game, rules.Color) {
	g := t.findGame(GameID(id))
	for _, side := range bothSides {
		if g != nil && holds(string(g.Players[side])) {
			return g, side
		}
	}
	return nil, rules.White
}

func (t *mailTx) proofOf(turn token.Turn, g *game, side rules.Color) proof {
	switch {
	case turn == t.turnToken(g, side, len(g.Turns)):
		return current
	case turn.Revision > g.Revision, turn.Revision == g.Revision && turn.Turns > len(g.Turns):
		return ahead
	case turn.Revision == g.Revision && turn != t.turnToken(g, side, turn.Turns): // for a position that it lacks
		return ahead
	}
	return stale
}

// proven reports whether the mail answers any of ours to its sender, and nothing speaks against its From address.
// At a shared address it must be a mail about a game, since both get the others, and either may be answered.
func (t *mailTx) proven() bool {
	return t.registered && !t.mail.FailedDMARC && !t.mail.SeveralSenders &&
		(t.proof != unproven || t.bundled != nil || t.hasOwnCircularCopy() ||
			t.parent != nil && t.sender.hasAddress(t.parent.To) && !t.shared())
}

// fromDirector reports whether the mail comes from the director's or a deputy's address. g may be nil.
func (t *mailTx) fromDirector(g *game) bool {
	from := t.mail.From
	return from != "" &&
		(from == t.options.Director || from == t.options.Deputy || g != nil && from == t.deputyOf(t.event(g.Event)))
}

// asDirector makes the mail the director's own, though they may be a player as well.
func (t *mailTx) asDirector(g *game) {
	t.sender, t.registered, t.inGame = nil, false, nil
	if g != nil {
		t.alerted = g.ID
	}
}

// origin names where the mail came from, without showing one player's address to another.
func (t *mailTx) origin() msg.Message {
	if len(t.owners) > 0 && !t.registered {
		return msg.New("doubt.address_of", "Player", namesOf(t.owners))
	}
	if from := shortLine(t.mail.From); from != "" {
		return msg.Verbatim(from)
	}
	return msg.New("doubt.no_address")
}

// doubtAboutSender says, of the mail as "it", what speaks against its From address, if anything does.
func (t *mailTx) doubtAboutSender() msg.Message {
	switch {
	case !t.registered:
		return msg.New("doubt.other_address", "Origin", t.origin())
	case t.mail.SeveralSenders:
		return msg.New("doubt.several_senders")
	case t.mail.FailedDMARC:
		return msg.New("doubt.unverified")
	}
	return msg.Message{}
}

// doubt says, of the mail as "it", why its wishes for its game need confirming, or nothing if they do not.
func (t *mailTx) doubt() msg.Message {
	switch sender := t.doubtAboutSender(); {
	case !sender.IsZero():
		return sender
	case t.mayBeAnswer:
		return msg.New("circular.doubt_answer")
	case t.proof == stale && t.sawOwnLastTurn():
		return msg.Message{}
	case t.proof == stale:
		return msg.New("doubt.stale")
	case t.proof == current,
		t.proof == tagged && t.said.Numbered && !t.mail.Arrived.Before(t.inGame.Clock.Begun.Truncate(clock.Precision)):
		return msg.Message{}
	case t.proof == tagged && t.said.Turn != "" && !t.said.Numbered:
		return msg.New("doubt.unnumbered")
	case t.proof == tagged:
		return msg.New("doubt.no_token")
	}
	return msg.New("doubt.no_reply")
}

// sawOwnLastTurn reports whether a stale token lacks only the sender's own turn, and the mail shows that they
// know of it: it asks to undo the turn, gives lines to follow it, or answers the mail that showed it held.
func (t *mailTx) sawOwnLastTurn() bool {
	g := t.inGame
	return t.token.Revision == g.Revision && t.token.Turns == len(g.Turns)-1 && g.toMove() != t.side &&
		(t.said.Has(Undo) || t.said.Turn == "" && (t.answersHeld() || t.said.hasLines() && len(t.said.Commands) == 0))
}

func (t *mailTx) answersHeld() bool { return t.parent != nil && t.parent.Topic == TopicHeld }
