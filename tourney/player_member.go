package tourney

import "chesspost/internal/english"

// AddMembers stores people without entering them in any event, and sends nothing.
// Someone whom the office knows takes the details that are given, and keeps the rest.
type AddMembers struct{ Members []Entrant }

// Check finds faults without a database, as [CreateEvent.Check] does.
func (r AddMembers) Check(ownAddress string) error { return checkEntrants(r.Members, ownAddress) }

func (r AddMembers) apply(t *officeTx) error {
	in, err := t.receive(nil, r.Members, t.checkEntrants)
	if err != nil {
		return err
	}
	for _, member := range in.listed {
		member.Entrant = t.markIfSharing(in.sharers, member.Entrant)
		if err := t.addMember(in, member); err != nil {
			return err
		}
	}
	return nil
}

func (t *eventTx) addMember(in *intake, member candidate) error {
	p, holder := t.personFor(member), t.findPlayer(member.ID)
	switch name := english.OneLine(member.Name); {
	case p != nil && member.member == nil && !sameName(p.Name, name):
		t.warnOfOtherName(p, member.Entrant)
		return nil
	case p != nil:
		t.say("member.known", "Name", p.Name, "ID", p.ID)
		t.warnOfGuess(member)
		p.Vouched = true
		return t.takeDetails(p, member.Entrant, true)
	case holder != nil:
		return refused("member.id_taken", "ID", holder.ID, "Holder", holder.Name, "Name", name)
	}
	p, err := t.addPerson(in, t.idFor(in, member.Entrant, nil), member.Entrant)
	if err == nil {
		p.Vouched = true
		t.savePlayer(p)
		t.say("member.added", "Name", p.Name, "ID", p.ID)
	}
	return err
}
