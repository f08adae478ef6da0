package eventfile

import (
	"cmp"
	"slices"

	"chesspost/tourney"
)

// Entrants returns an event's players as its file would list them. players are all whom the office knows.
func Entrants(event tourney.Event, standings tourney.Standings, players []tourney.Player) []tourney.Entrant {
	people, users := map[tourney.PlayerID]tourney.Player{}, map[string]int{}
	for _, p := range players {
		people[p.ID] = p
		for _, address := range addressesOf(p) {
			users[address]++
		}
	}
	groups := firstGroups(event, standings)
	var entrants []tourney.Entrant
	for _, entry := range event.Entries {
		group, played := groups[entry.Person]
		if len(standings.Stages) == 0 {
			group = entry.Group
		} else if !played {
			continue // a substitute took their place
		}
		p := people[entry.Person]
		if p.Email == "" {
			p.Postal = cmp.Or(p.Postal, noAddress)
		}
		if p.MailLanguage != "" {
			p.Language = cmp.Or(p.Language, inEnglish)
		}
		entrants = append(entrants, tourney.Entrant{
			ID: entry.ID, Name: entry.Name, Email: p.Email, OtherEmails: p.OtherEmails, Postal: p.Postal,
			TimeZone: p.TimeZone, Language: p.Language, MailLanguage: p.MailLanguage,
			Rating: entry.Rating, Group: group,
			// Under another name than their own, it would say that they are another person.
			SharesAddress: entry.Name == p.Name &&
				slices.ContainsFunc(addressesOf(p), func(address string) bool { return users[address] > 1 }),
		})
	}
	return entrants
}

func addressesOf(p tourney.Player) []string {
	if p.Email == "" {
		return nil
	}
	return append([]string{p.Email}, p.OtherEmails...)
}

// firstGroups gives everyone who is in a group of any stage their group in the first, or "" if that needs no saying.
func firstGroups(event tourney.Event, standings tourney.Standings) map[tourney.PlayerID]string {
	chosen := slices.ContainsFunc(event.Entries, func(entry tourney.Entry) bool { return entry.Group != "" })
	groups := map[tourney.PlayerID]string{}
	for i, stage := range slices.Backward(standings.Stages) {
		first := standings.Stages[0].Groups
		for _, group := range stage.Groups {
			name := group.Name
			if i > 0 {
				name = first[0].Name // for one who joined later, since in a file all have a group or none has
			}
			if len(first) == 1 && !chosen {
				name = ""
			}
			for _, row := range group.Rows {
				groups[row.Player.Person] = name
			}
		}
	}
	return groups
}
