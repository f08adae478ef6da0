package tourney

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"slices"
	"strings"
	"time"

	"chesspost/rules"
	"chesspost/tourney/internal/store"
)

const (
	linkLife    = 30 * time.Minute
	sessionLife = 180 * day
)

// ErrBadLink says that a link was never made, has been used or has lapsed.
var ErrBadLink = errors.New("this link has been used, or has lapsed")

// pass is a sign-in link or a session. It is stored under the hash of its secret.
// It proves only an address: what that allows is worked out at each visit.
type pass struct {
	Address string `json:"address"`
	// Player is whom a session is for, among those at the address.
	Player  PlayerID  `json:"player,omitempty"`
	Expires time.Time `json:"expires"`
}

func passKey(secret string) store.Key {
	sum := sha256.Sum256([]byte(secret))
	return store.Text(hex.EncodeToString(sum[:]))
}

func (t *recordTx) issuePass(table store.Table[pass], p pass) (secret string) {
	secret = strings.ToLower(rand.Text())
	table.Put(t.tx, passKey(secret), p)
	return secret
}

func (t *recordTx) findPass(table store.Table[pass], secret string) *pass {
	if p := table.Get(t.tx, passKey(secret)); p != nil && !t.due(p.Expires) {
		return p
	}
	return nil
}

// Visitor is who has signed in on the web. The zero Visitor is nobody.
type Visitor struct {
	// Player is nil unless a member has signed in.
	Player *Player
	// Official is the director's or a deputy's address, if one of them has signed in.
	Official string
	// Director is set if Official is the director's.
	Director bool
}

func (t *noticeTx) isOfficial(address string) bool {
	return address != "" && (address == t.options.Director || address == t.options.Deputy ||
		slices.ContainsFunc(t.allEvents(), func(e *event) bool { return e.Settings.Deputy == address }))
}

func (t *noticeTx) visitor(p pass) (v Visitor) {
	if t.isOfficial(p.Address) {
		v.Official, v.Director = p.Address, p.Address == t.options.Director
	}
	v.Player = firstOf(t.playersAt(p.Address), func(one *Player) bool { return one.ID == p.Player })
	return v
}

// SignInLink returns the secret of a new link that signs in the owner of an address, once.
func (o *Office) SignInLink(now time.Time, address string) (secret string, err error) {
	err = o.update(now, func(t *officeTx) {
		secret = t.issuePass(linkTable, pass{Address: tidyAddress(address), Expires: t.now.Add(linkLife)})
	})
	return secret, err
}

// LinkOwners returns whom a link can sign in: one visitor, or several who share an address. It changes nothing.
func (o *Office) LinkOwners(now time.Time, link string) ([]Visitor, error) {
	return query(o, now, func(t *officeTx) []Visitor { return t.linkOwners(link) })
}

func (t *officeTx) linkOwners(link string) (owners []Visitor) {
	p := t.findPass(linkTable, link)
	if p == nil {
		store.Abort(ErrBadLink)
	}
	for _, id := range t.idsAt(p.Address) {
		owners = append(owners, t.visitor(pass{Address: p.Address, Player: id}))
	}
	if owners != nil {
		return owners
	}
	if !t.isOfficial(p.Address) {
		store.Abort(ErrBadLink)
	}
	return []Visitor{t.visitor(*p)}
}

// SignIn uses up a link, and returns the secret of a new session. as chooses among several [Office.LinkOwners].
func (o *Office) SignIn(now time.Time, link string, as PlayerID) (session string, who Visitor, err error) {
	err = o.update(now, func(t *officeTx) {
		owners := t.linkOwners(link)
		at := slices.IndexFunc(owners, func(v Visitor) bool { return len(owners) == 1 || v.Player.ID == as })
		if at < 0 {
			store.Abort(ErrBadLink)
		}
		p := pass{Address: t.findPass(linkTable, link).Address, Expires: t.now.Add(sessionLife)}
		if who = owners[at]; who.Player != nil {
			p.Player = who.Player.ID
		}
		linkTable.Delete(t.tx, passKey(link))
		session = t.issuePass(sessionTable, p)
	})
	return session, who, err
}

// Visitor returns whom a session signs in, which is nobody once it has ended.
func (o *Office) Visitor(now time.Time, session string) (Visitor, error) {
	return query(o, now, func(t *officeTx) Visitor {
		if p := t.findPass(sessionTable, session); p != nil {
			return t.visitor(*p)
		}
		return Visitor{}
	})
}

// SignOut ends sessions on the web. Set one field.
type SignOut struct {
	// Session is the secret of one session.
	Session string
	// Player is signed out on every device, and so is the Official with that address. Their unused links lapse.
	Player   PlayerID
	Official string
}

func (r SignOut) apply(t *officeTx) error {
	switch address := tidyAddress(r.Official); {
	case r.Player != "":
		p := t.player(r.Player)
		t.say("signin.ended", "Name", p.Name, "Count", t.signOut(p.ID, p.addresses()))
	case address != "":
		t.say("signin.ended", "Name", address, "Count", t.endPasses(func(p *pass) bool { return p.Address == address }))
	default:
		sessionTable.Delete(t.tx, passKey(r.Session))
	}
	return nil
}

// signOut ends a player's sessions, and the links that were sent to some addresses.
func (t *recordTx) signOut(id PlayerID, addresses []string) (sessions int) {
	return t.endPasses(func(p *pass) bool {
		return p.Player == id || p.Player == "" && slices.Contains(addresses, p.Address)
	})
}

func (t *recordTx) endPasses(ends func(*pass) bool) (sessions int) {
	linkTable.DeleteIf(t.tx, ends)
	sessionTable.DeleteIf(t.tx, func(p *pass) bool {
		if ends(p) && !t.due(p.Expires) {
			sessions++
		}
		return ends(p)
	})
	return sessions
}

// DirectorOf returns the address that rules on a game: the deputy's if there is one and the director plays in it.
func (o *Office) DirectorOf(id GameID) (string, error) {
	return query(o, time.Time{}, func(t *officeTx) string { return t.directorOf(t.game(id)) })
}

// GameKeys returns, for each side, the secret in the link that shows its player a game. It allows no act.
func (o *Office) GameKeys(id GameID) ([2]string, error) {
	return query(o, time.Time{}, func(t *officeTx) [2]string {
		g := t.game(id)
		return [2]string{t.gameKey(g, rules.White), t.gameKey(g, rules.Black)}
	})
}

func (t *recordTx) gameKey(g *game, side rules.Color) string {
	p := t.player(g.Players[side])
	return t.state.Secret.GameKey(uint64(g.ID), string(p.ID), p.Email)
}
