package tourney

import (
	"cmp"
	"slices"

	"chesspost/internal/english"
	"chesspost/internal/msg"
)

// An address is one person, unless the director says that it is shared. Those who share one differ in name,
// so that each mail can say whom it is for.

// mostAtAddress keeps short the answer that lists them.
const mostAtAddress = 40

// plainName is a name without its capitals, accents and punctuation.
func plainName(name string) string { return cmp.Or(slug(name), english.OneLine(name)) }

func sameName(a, b string) bool { return plainName(a) == plainName(b) }

// knownAs returns the person whom an entrant's email address stands for, if the office has met them.
func (t *eventTx) knownAs(entrant Entrant) *Player {
	if entrant.Email == "" {
		return nil
	}
	people := t.playersAt(tidyAddress(entrant.Email))
	if len(people) == 1 && !entrant.SharesAddress {
		return people[0]
	}
	return cmp.Or(
		firstOf(people, func(p *Player) bool { return sameName(p.Name, entrant.Name) }),
		firstOf(people, func(p *Player) bool { return p.ID == entrant.ID }),
		firstOf(people, func(p *Player) bool { return !entrant.SharesAddress && t.wasEnteredAs(p, entrant.Name) }))
}

// sharers holds, by address, the names of those in one list who say that they share it.
type sharers map[string][]string

func sharersAmong(entrants []Entrant) sharers {
	s := sharers{}
	for _, entrant := range entrants {
		if entrant.SharesAddress {
			s[tidyAddress(entrant.Email)] = append(s[tidyAddress(entrant.Email)], plainName(entrant.Name))
		}
	}
	return s
}

// markIfSharing lets a list say of either of two people that they share, whichever the office meets first.
func (t *eventTx) markIfSharing(s sharers, entrant Entrant) Entrant {
	address := tidyAddress(entrant.Email)
	unlisted := func(p *Player) bool { return !slices.Contains(s[address], plainName(p.Name)) }
	if len(s[address]) > 0 && !slices.ContainsFunc(t.playersAt(address), unlisted) {
		entrant.SharesAddress = true
	}
	return entrant
}

// othersAt returns whoever else has an address.
func (t *eventTx) othersAt(address string, p *Player) []*Player {
	return slices.DeleteFunc(t.playersAt(address), func(other *Player) bool { return other.ID == p.ID })
}

// checkSharing refuses to give a player, unasked, an address that someone else has.
func (t *eventTx) checkSharing(p *Player, had []string, shares bool) error {
	for _, address := range p.addresses() {
		others, added := t.othersAt(address, p), !slices.Contains(had, address)
		namesake := firstOf(others, func(other *Player) bool { return sameName(other.Name, p.Name) })
		switch {
		case len(others) == 0:
		case added && !shares && len(others) == 1:
			taken := says("player.address_taken", "Address", address, "Name", others[0].Name, "ID", others[0].ID)
			return refusal(append(taken, msg.New("sharing.how", "Name", p.Name)))
		case added && !shares:
			return refused("sharing.unknown_name", "Address", address, "People", namesWithIDs(others), "Name", p.Name)
		case namesake != nil:
			return refused("sharing.same_name", "Address", address, "Name", namesake.Name, "ID", namesake.ID)
		case len(others) >= mostAtAddress:
			return refused("sharing.too_many", "Address", address, "Most", mostAtAddress)
		case added:
			t.say("sharing.begun", "Name", p.Name, "Address", address, "Others", namesOf(others))
		}
	}
	return nil
}

// warnOfOtherName tells the director that an entrant has been taken for the person who has their address.
func (t *eventTx) warnOfOtherName(p *Player, entrant Entrant) {
	if !sameName(p.Name, entrant.Name) && p.hasAddress(tidyAddress(entrant.Email)) {
		t.warn("sharing.merged", "Address", tidyAddress(entrant.Email), "Known", p.Name, "ID", p.ID,
			"Name", english.OneLine(entrant.Name))
	}
}

// howToShare gives the remedy for an entrant who was refused because another, at their address, has an entry.
func howToShare(entry *Entry, entrant Entrant) []msg.Message {
	if entrant.Name == "" || sameName(entry.Name, entrant.Name) {
		return nil
	}
	return says("sharing.how", "Name", english.OneLine(entrant.Name))
}
