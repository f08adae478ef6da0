package tourney

import (
	"cmp"
	"slices"
)

// An optional notice is not about its reader's own games: an announcement, or standings that decide nothing.
// It is the only kind that "unsubscribe" stops, and it waits for all other mail.

func (n notice) optional() notice {
	n.Optional = true
	return n
}

// unwanted reports whether a notice is optional, and its reader has unsubscribed.
func (t *noticeTx) unwanted(n notice) bool {
	if !n.Optional {
		return false
	}
	if n.Player != "" {
		return t.player(n.Player).Unsubscribed
	}
	if people := t.playersAt(n.Address); len(people) > 0 {
		return !slices.ContainsFunc(people, func(p *Player) bool { return !p.Unsubscribed })
	}
	return unsubscribedTable.Has(t.tx, addressKey(n.Address))
}

// setUnsubscribed stops a member's optional mail, even what is waiting to be sent, or lets it go again.
func (t *noticeTx) setUnsubscribed(p *Player, unsubscribed bool) {
	if p.Unsubscribed != unsubscribed {
		p.Unsubscribed = unsubscribed
		t.savePlayer(p)
		t.unqueueIf(t.unwanted)
	}
}

// setAddressUnsubscribed is setUnsubscribed for a subscriber who is no member.
func (t *noticeTx) setAddressUnsubscribed(address string, unsubscribed bool) {
	if key := addressKey(address); !unsubscribed {
		unsubscribedTable.Delete(t.tx, key)
	} else if !unsubscribedTable.Has(t.tx, key) {
		unsubscribedTable.Put(t.tx, key, t.now)
		t.unqueueIf(t.unwanted)
	}
}

// spare notes whom an unwanted notice was for.
func (t *noticeTx) spare(n notice) {
	var name string
	if n.Player != "" {
		name = t.player(n.Player).Name
	}
	t.spared = append(t.spared, cmp.Or(name, n.Address))
}

// reportOptional tells the director who does not get a request's optional mail, and if the daily cap will slow it.
func (t *noticeTx) reportOptional() {
	if len(t.spared) > 0 {
		t.say("member.spared", "Count", len(t.spared), "People", t.spared)
	}
	if share := (t.state.ordinaryCap() + 1) / 2; share > 0 && t.optionalMails > share {
		t.say("member.paced", "Most", share, "Days", (t.optionalMails+share-1)/share)
	}
}

// goesLast reports whether a mail is paced as optional mail is. Marks are, though no "unsubscribe" withholds them.
func goesLast(optional bool, topic Topic) bool { return optional || topic == TopicMarks }
