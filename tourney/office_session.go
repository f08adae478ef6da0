package tourney

import (
	"crypto/rand"
	"errors"
	"slices"
	"time"

	"chesspost/tourney/internal/store"
)

// ErrBadLink says that a link was never made, has been used or has lapsed.
var ErrBadLink = errors.New("this link has been used, or has lapsed")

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
	if p.Official && t.isOfficial(p.Address) {
		v.Official, v.Director = p.Address, p.Address == t.options.Director
	}
	v.Player = firstOf(t.playersAt(p.Address), func(one *Player) bool { return one.ID == p.Player })
	return v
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
		owners = append(owners, t.visitor(pass{Address: p.Address, Player: id, Official: true}))
	}
	if owners != nil {
		return owners
	}
	if !t.isOfficial(p.Address) {
		store.Abort(ErrBadLink)
	}
	return []Visitor{t.visitor(pass{Address: p.Address, Official: true})}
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
		who, session = owners[at], rand.Text()
		p.Official = who.Official != ""
		if who.Player != nil {
			p.Player = who.Player.ID
		}
		linkTable.Delete(t.tx, passKey(link))
		limits.Delete(t.tx, store.Text(linkLimit(p.Address))) // it was their own asking
		sessionTable.Put(t.tx, passKey(session), p)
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
	// Player is signed out on every device, and their unused links lapse.
	Player PlayerID
	// Official is the address of the director or a deputy, for whom the same is done.
	Official string
}

func (r SignOut) apply(t *officeTx) error {
	switch address := tidyAddress(r.Official); {
	case r.Player != "":
		p := t.player(r.Player)
		t.say("signin.ended", "Name", p.Name, "Count", t.signOut(p.ID, p.addresses()))
	case address != "":
		ended := t.endPasses(func(p *pass) bool { return p.Address == address && (p.Official || p.Player == "") })
		if ended == 0 && !t.isOfficial(address) {
			return refused("signin.no_official", "Address", address)
		}
		t.say("signin.ended", "Name", address, "Count", ended)
	default:
		sessionTable.Delete(t.tx, passKey(r.Session))
	}
	return nil
}

// DirectorOf returns the address that rules on a game: the deputy's if there is one and the director plays in it.
func (o *Office) DirectorOf(id GameID) (string, error) {
	return query(o, time.Time{}, func(t *officeTx) string { return t.directorOf(t.game(id)) })
}
