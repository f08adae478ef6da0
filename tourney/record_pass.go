package tourney

import (
	"crypto/rand"
	"slices"
	"time"

	"chesspost/internal/weblink"
	"chesspost/tourney/internal/store"
)

const (
	linkLife    = 30 * time.Minute
	sessionLife = 180 * day
)

// pass is a sign-in link or a session. It is stored under the hash of its secret.
// It proves only an address: whether that is still a member's or an official's is seen at each visit.
type pass struct {
	Address string `json:"address"`
	// Player and Official say whom a session is for, among those at the address.
	Player   PlayerID  `json:"player,omitempty"`
	Official bool      `json:"official,omitempty"`
	Expires  time.Time `json:"expires"`
}

func passKey(secret string) store.Key { return store.Text(hashOf(secret)) }

func (t *recordTx) issueLink(address string) (secret string) {
	random := make([]byte, weblink.SecretBytes)
	rand.Read(random)
	secret = weblink.Secret(random)
	linkTable.DeleteIf(t.tx, t.lapsed)
	linkTable.Put(t.tx, passKey(secret), pass{Address: address, Expires: t.now.Add(linkLife)})
	return secret
}

func (t *recordTx) lapsed(p *pass) bool { return t.due(p.Expires) }

func (t *recordTx) findPass(table store.Table[pass], secret string) *pass {
	if p := table.Get(t.tx, passKey(secret)); p != nil && !t.lapsed(p) {
		return p
	}
	return nil
}

// signOut ends a player's sessions, and the links that were sent to some addresses.
func (t *recordTx) signOut(id PlayerID, addresses []string) (sessions int) {
	return t.endPasses(func(p *pass) bool {
		return p.Player == id || p.Player == "" && !p.Official && slices.Contains(addresses, p.Address)
	})
}

func (t *recordTx) endPasses(ends func(*pass) bool) (sessions int) {
	linkTable.DeleteIf(t.tx, ends)
	sessionTable.DeleteIf(t.tx, func(p *pass) bool {
		if ends(p) && !t.lapsed(p) {
			sessions++
		}
		return ends(p)
	})
	return sessions
}

// endAllPasses is for a restored backup, which knows nothing of what was used or revoked after it.
func endAllPasses(tx *store.Tx) {
	for _, table := range []store.Table[pass]{linkTable, sessionTable} {
		table.DeleteIf(tx, func(*pass) bool { return true })
	}
}
