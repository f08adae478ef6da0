package tourney

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"chesspost/internal/english"
	"chesspost/rules"
	"chesspost/tourney/internal/store"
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

// visit is a mail, with all that is known of who sent it and what about.
type visit struct {
	Mail
	said Message
	// player is whom the mail is taken to speak for: the holder of its token, or the owner of
	// its address. Answers go to their registered address, whatever the mail came from.
	player *Player
	// registered is set if it came from one of that player's addresses.
	registered bool
	game       *game
	side       rules.Color
	proof      proof
	token      turnToken
	// code is that of the request to confirm which it answers, and parent is our mail, if we still have it.
	code   string
	parent *sentMail
	quoted []string
	// alerted is the game of the alert that it answers.
	alerted  GameID
	answered bool
}

// trusted reports whether nothing speaks against the From address.
func (v *visit) trusted() bool { return v.registered && !v.FailedDMARC && !v.SeveralSenders }

// proven reports whether the mail answers any of ours to its player, and came from them.
func (v *visit) proven() bool {
	return v.trusted() && (v.proof != unproven || v.parent != nil && slices.Contains(v.player.addresses(), v.parent.To))
}

// origin names where a mail came from, without showing one player's address to another.
func (w *work) origin(v *visit) string {
	if owner := w.playerAt(v.From); owner != nil && !v.registered {
		return "the address of " + owner.Name
	}
	return cmp.Or(english.Clip(english.OneLine(v.From), longestName), "an address that we could not read")
}

// mostQuoted bounds how many of our earlier mails a reply is compared with.
const mostQuoted = 3

func (w *work) identify(m Mail) *visit {
	v := &visit{Mail: m, player: w.playerAt(m.From)}
	v.registered = v.player != nil
	ids := ourIDs(m.References...)
	w.recall(v, ids)

	g, side := w.taggedIn(m.Subject)
	if g == nil && len(ids) == 0 {
		g, side = w.taggedIn(m.References...)
	}
	proven := tagged
	if len(ids) > 0 && ids[0].token != nil {
		v.token = *ids[0].token
		switch holder, holderSide := w.holderOf(&v.token); {
		case holder == nil && v.player != nil && w.findGame(v.token.game) == nil && w.heldBy(v.token, v.player.ID):
			v.proof = ahead
			return v
		case holder == nil || g != nil && (g != holder || side != holderSide):
			proven = unproven // a spoilt token, or that of another game than the subject names
		default:
			g, side, proven = holder, holderSide, w.ageOf(v.token, holder, holderSide)
		}
	}
	if g == nil {
		return v
	}
	v.game, v.side, v.proof = g, side, proven
	if v.player != nil {
		if own, plays := g.sideOf(v.player.ID); plays {
			if own != side { // the opponent's mail was passed on to them
				v.side, v.proof = own, unproven
			}
			return v
		}
	}
	v.player, v.registered = w.player(g.Players[side]), false
	return v
}

// recall finds the mails of ours that a reply may quote, and the code that it answers.
func (w *work) recall(v *visit, ids []mailID) {
	if len(ids) == 0 {
		if found := codeForm.FindStringSubmatch(strings.ToLower(v.Subject + "\n" + v.Text)); found != nil {
			v.code = found[1]
		}
		return
	}
	v.code, v.alerted = ids[0].code(), ids[0].alertedGame()
	seen := map[string]bool{}
	for i, id := range ids {
		if seen[id.nonce] || len(seen) == mostQuoted {
			continue
		}
		seen[id.nonce] = true
		if sent := sentTable.Get(w.tx, store.Key(id.nonce)); sent != nil {
			v.quoted = append(v.quoted, sent.Text)
			if i == 0 {
				v.parent = sent
			}
		}
	}
}

func (w *work) ageOf(t turnToken, g *game, side rules.Color) proof {
	switch {
	case t == w.currentToken(g, side):
		return current
	case t.revision > g.Revision, t.revision == g.Revision && t.turns > len(g.Turns):
		return ahead
	}
	return stale
}

// officer reports whether a mail comes from the director's or a deputy's address.
func (w *work) officer(v *visit, g *game) bool {
	return v.From != "" && (v.From == w.options.Director || v.From == w.options.Deputy || g != nil && v.From == w.deputyOf(w.event(g.Event)))
}

// read finds what the sender asked for, in the light of a game, which may be nil.
func (w *work) read(v *visit, g *game) {
	if w.options.Read == nil {
		store.Abort(errors.New("the office was opened without a way to read mail"))
	}
	context := Context{Sent: v.quoted, Director: w.officer(v, g), Arrived: v.Arrived.In(w.zoneOf(v.player))}
	if v.player != nil {
		context.Language = v.player.Language
	}
	if v.parent != nil {
		context.Subject = v.parent.Subject
	}
	if g != nil {
		context.Position, context.Turns = g.position(), movesOf(g.Turns)
	}
	said, err := w.options.Read(v.Mail, context)
	if err != nil {
		store.Abort(err)
	}
	v.said = said
}

// doubt says, of a mail as "it", why its wishes for its game need confirming, or nothing if they do not.
func (w *work) doubt(v *visit) string {
	switch {
	case !v.registered:
		return "It came from " + w.origin(v) + ", which is not an address that we have for you. If it is yours, the director can add it, and you will not be asked again."
	case v.SeveralSenders:
		return "It named more than one sender."
	case v.FailedDMARC:
		return "Our mail provider could not verify that it really came from your address."
	case v.proof == stale:
		return "It answered an earlier mail of ours, and the board has changed since, so please look at the position below. A turn that has been played cannot be changed."
	case v.proof == current:
		return ""
	case v.proof == tagged && v.said.Numbered && !v.Arrived.Before(v.game.Clock.Begun.Truncate(arrivalPrecision)):
		return ""
	case v.proof == tagged && v.said.Turn != "" && !v.said.Numbered:
		return "It did not show which of our mails it answered. Next time, put the turn's number before your moves, and you will not be asked."
	case v.proof == tagged:
		return "It did not show which of our mails it answered."
	}
	return "It was not a reply to one of ours about this game, and anyone can put your address on a mail."
}
