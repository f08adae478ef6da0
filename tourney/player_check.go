package tourney

import (
	"cmp"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"chesspost/internal/english"
	"chesspost/rules"
)

func checkEntrants(entrants []Entrant, own string) error {
	if len(entrants) > mostEntrants {
		return faultf("players", "there are %d players, and the limit is %d", len(entrants), mostEntrants)
	}
	taken := map[string]string{}
	claim := func(field, kind, value, remedy string) error {
		key := kind + strings.ToLower(strings.TrimSpace(value))
		if other, ok := taken[key]; ok && value != "" {
			return &FieldError{Field: field, Other: other,
				Problem: fmt.Sprintf("duplicate %s %s: %s", kind, value, remedy)}
		}
		taken[key] = field
		return nil
	}
	const ownAddresses = "each player needs an address of their own"
	for i, entrant := range entrants {
		field := fmt.Sprintf("players[%d].", i)
		faults := []error{
			entrant.check(field, own),
			claim(field+"id", "id", string(entrant.ID), "each player needs an id of their own"),
			claim(field+"email", "address", entrant.Email, ownAddresses),
		}
		if entrant.Email == "" && entrant.ID == "" {
			faults = append(faults, claim(field+"name", "paper player",
				english.OneLine(entrant.Name+", "+entrant.Postal), "if they are two people, give each an id"))
		}
		for j, address := range entrant.OtherEmails {
			faults = append(faults,
				claim(fmt.Sprintf("%sother_emails[%d]", field, j), "address", address, ownAddresses))
		}
		if err := cmp.Or(faults...); err != nil {
			return err
		}
	}
	return nil
}

// check names its fields with a prefix.
func (e Entrant) check(prefix, own string) error {
	if len(e.OtherEmails) > mostOtherEmails {
		return faultf(prefix+"other_emails", "there are %d, and the limit is %d", len(e.OtherEmails), mostOtherEmails)
	}
	faults := []error{checkName(prefix+"name", e.Name)}
	if e.ID != "" {
		faults = append(faults, checkID(prefix+"id", string(e.ID)))
	}
	switch {
	case e.Email != "":
		faults = append(faults, checkAddress(prefix+"email", e.Email, own))
	case strings.TrimSpace(e.Postal) == "" || len(e.OtherEmails) > 0:
		faults = append(faults,
			faultf(prefix+"email", "%s needs an email address, or only a postal one to play on paper",
				english.OneLine(english.Clip(e.Name, 80))))
	}
	for i, address := range e.OtherEmails {
		faults = append(faults, checkAddress(fmt.Sprintf("%sother_emails[%d]", prefix, i), address, own))
	}
	if utf8.RuneCountInString(e.Postal) > longestPostal {
		faults = append(faults, faultf(prefix+"postal", "a postal address may have up to %d characters", longestPostal))
	}
	if _, err := time.LoadLocation(e.TimeZone); err != nil || e.TimeZone == "Local" {
		faults = append(faults, faultf(prefix+"time_zone", "%q is not a time zone: write it like Europe/London",
			english.Clip(e.TimeZone, 60)))
	}
	if _, err := rules.ParseLanguage(string(e.Language)); err != nil && e.Language != "" {
		faults = append(faults, faultf(prefix+"language", "%v", err))
	}
	if e.Rating < 0 || e.Rating > 9999 {
		faults = append(faults, faultf(prefix+"rating", "a rating is a number up to 9999"))
	}
	return cmp.Or(faults...)
}
