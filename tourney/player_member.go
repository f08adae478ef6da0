package tourney

import "chesspost/internal/english"

// AddMembers stores people without entering them in any event, and sends nothing.
// Someone whom the office knows takes the details that are given, and keeps the rest.
type AddMembers struct{ Members []Entrant }

// Check finds the faults that need no database to see, as [CreateEvent.Check] does.
func (r AddMembers) Check(ownAddress string) error { return checkEntrants(r.Members, ownAddress) }

func (r AddMembers) apply(t *officeTx) error {
	if err := r.Check(t.options.Address); err != nil {
		return err
	}
	in := newIntakeOf(r.Members)
	for _, member := range r.Members {
		if err := t.addMember(in, t.markIfSharing(in.sharers, member)); err != nil {
			return err
		}
	}
	return nil
}

func (t *eventTx) addMember(in *intake, member Entrant) error {
	p, holder := t.knownAs(member), t.findPlayer(member.ID)
	switch name := english.OneLine(member.Name); {
	case p != nil && !sameName(p.Name, name):
		t.warnOfOtherName(p, member)
		return nil
	case p != nil:
		t.say("member.known", "Name", p.Name, "ID", p.ID)
		return t.takeDetails(p, member)
	case holder != nil:
		return refused("member.id_taken", "ID", holder.ID, "Holder", holder.Name, "Name", name)
	}
	p, err := t.addPerson(t.idFor(in, member, nil), member)
	if err != nil {
		return err
	}
	t.say("member.added", "Name", p.Name, "ID", p.ID)
	if other := t.findPlayer(idFromName(p.Name)); other != nil && other != p && sameName(other.Name, p.Name) {
		t.warn("member.namesake", "Name", p.Name, "ID", p.ID, "Other", other.ID)
	}
	return nil
}
