package tourney

import (
	"cmp"
	"slices"
	"strings"

	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/rules"
)

// A list of members is the director's latest word on them, so it replaces their details. An event's file may be
// years old, so it replaces only what other such files gave. Either way the director is told of each difference.

// noAddress is the postal address of someone who has none of either kind.
const noAddress = "unknown"

// knownPostal tidies a postal address, and gives "" for a word that says that there is none.
func knownPostal(postal string) string {
	if postal = tidyPostal(postal); strings.EqualFold(postal, noAddress) || strings.EqualFold(postal, "none") {
		return ""
	}
	return postal
}

// postalKey is the same for addresses that differ only in spaces, punctuation, capitals and accents.
func postalKey(postal string) string { return strings.ReplaceAll(slug(knownPostal(postal)), "-", "") }

func (p *Player) reachable() bool { return p.Email != "" || p.Postal != "" }

// detail is something that an entrant gives otherwise than it is stored.
type detail struct {
	// key is as a tournament file writes it.
	key, stored, given string
	// gap is set if to take it overrules nothing.
	gap  bool
	take func()
}

func (t *eventTx) differingDetails(p *Player, entrant Entrant) (details []detail) {
	email, postal := tidyAddress(entrant.Email), knownPostal(entrant.Postal)
	if email != "" && p.Email == "" {
		details = append(details, detail{"email", "", email, !p.reachable(), func() { p.Email = email }})
	}
	if postal != "" && postalKey(postal) != postalKey(p.Postal) {
		oneLine := strings.NewReplacer("\n", "; ").Replace
		gap := knownPostal(p.Postal) == ""
		details = append(details, detail{"postal", oneLine(p.Postal), oneLine(postal), gap,
			func() { p.Postal = postal }})
	}
	if zone := entrant.TimeZone; zone != "" && zone != p.TimeZone {
		details = append(details, detail{"time_zone", p.TimeZone, zone, p.TimeZone == "", func() { p.TimeZone = zone }})
	}
	return append(details, t.differingLanguages(p, entrant)...)
}

func (t *eventTx) differingLanguages(p *Player, entrant Entrant) (details []detail) {
	// English is stored as no language, and other letters would change how the moves of their games are read.
	isGap := func(stored rules.Language) bool { return stored == "" && len(t.runningFor(p.ID)) == 0 }
	mail, letters := tidyLanguage(entrant.MailLanguage), tidyLanguage(entrant.Language)
	if entrant.MailLanguage != "" && mail != p.MailLanguage {
		take := func() { p.setMailLanguage(mail) }
		if entrant.Language != "" {
			take = func() { p.MailLanguage = mail }
		}
		details = append(details,
			detail{"mail_language", p.MailLanguage.Name(), mail.Name(), isGap(p.MailLanguage), take})
	}
	if entrant.Language != "" && letters != p.Language {
		details = append(details,
			detail{"language", p.Language.Name(), letters.Name(), isGap(p.Language), func() { p.Language = letters }})
	}
	return details
}

// takeDetails gives a member the details of an entrant: all of them, or else those that fill a gap.
func (t *eventTx) takeDetails(p *Player, entrant Entrant, all bool) error {
	had := p.addresses()
	for _, d := range t.differingDetails(p, entrant) {
		if !all && !d.gap {
			t.warn("details.kept", "Name", p.Name, "ID", p.ID, "Key", d.key, "Stored", d.stored, "Given", d.given,
				"Flag", strings.ReplaceAll(d.key, "_", "-"))
			continue
		}
		d.take()
		t.say("details.taken", "Name", p.Name, "ID", p.ID, "Key", d.key, "Stored", d.stored, "Given", d.given)
	}
	for _, address := range tidyAddresses(entrant.OtherEmails) {
		if p.Email != "" && !p.hasAddress(address) {
			p.OtherEmails = tidyAddresses(append(p.OtherEmails, address))
			t.say("details.other_email", "Name", p.Name, "ID", p.ID, "Address", address)
		}
	}
	if err := t.checkSharing(p, had, entrant.SharesAddress); err != nil {
		return err
	}
	t.register(p, had)
	if had == nil && p.Email != "" {
		t.readdress(p)
	}
	return nil
}

// addPerson stores an entrant whom the office has not met. If they had been taken for someone else
// at their address, they get back the entries that were made in their name.
func (t *eventTx) addPerson(in *intake, id PlayerID, entrant Entrant) (*Player, error) {
	p := &Player{
		ID: id, Name: english.OneLine(entrant.Name), Email: tidyAddress(entrant.Email),
		Postal: knownPostal(entrant.Postal), TimeZone: entrant.TimeZone,
	}
	letters, mail := cmp.Or(entrant.Language, entrant.MailLanguage), entrant.MailLanguage
	p.OtherEmails = slices.DeleteFunc(tidyAddresses(entrant.OtherEmails), func(a string) bool { return a == p.Email })
	merged := firstOf(t.playersAt(p.Email), func(other *Player) bool { return t.wasEnteredAs(other, p.Name) })
	if merged != nil { // either of the two may have asked for these, and their games depend on them
		p.TimeZone, p.Leave = cmp.Or(p.TimeZone, merged.TimeZone), slices.Clone(merged.Leave)
		letters, mail = cmp.Or(letters, merged.Language), cmp.Or(mail, merged.MailLanguage)
	}
	p.Language, p.MailLanguage = tidyLanguage(letters), tidyLanguage(mail)
	if err := t.checkSharing(p, nil, entrant.SharesAddress); err != nil {
		return nil, err
	}
	t.register(p, nil)
	if merged != nil {
		t.separate(merged, p)
	}
	if in.members != nil {
		t.warnOfNamesake(in, p)
		in.members.add(p)
	}
	return p, nil
}

func (t *eventTx) warnOfNamesake(in *intake, p *Player) {
	switch others := in.members.byName[plainName(p.Name)]; {
	case len(others) == 0:
	case in.event == nil:
		t.warn("member.namesake", "Name", p.Name, "ID", p.ID, "Other", others[0].ID)
	case t.findEntry(in.event.id(), others[0].ID) == nil: // one event's file would not list a person twice
		t.warn("details.namesake", "Name", p.Name, "ID", p.ID, "Other", others[0].ID, "EventID", in.event.id())
	}
}

// warnOfGuess tells the director that an entrant has been taken for a member on the strength of the name alone.
func (t *eventTx) warnOfGuess(c candidate) {
	if p := c.member; c.guessed && (p.reachable() || c.Email+knownPostal(c.Postal) != "") {
		t.warn("details.guessed", "Name", p.Name, "ID", p.ID)
	}
}

// checkAllReachable refuses a request, of whatever kind, that has given a game to someone who has no address.
func (t *officeTx) checkAllReachable() error {
	var why refusal
	told := map[PlayerID]bool{}
	for _, g := range t.reindexed {
		for _, id := range g.Players {
			if !g.playing() || told[id] || t.player(id).reachable() {
				continue
			}
			p := t.player(id)
			text := msg.New("details.cannot_play", "Name", p.Name, "ID", p.ID, "EventID", g.Event)
			if p.Forgotten {
				text = msg.New("forget.cannot_play", "Name", p.Name, "ID", p.ID, "EventID", g.Event)
			}
			why, told[id] = append(why, text), true
		}
	}
	if why != nil {
		return why
	}
	return nil
}
