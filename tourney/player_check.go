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

func (t *eventTx) checkEntrants(entrants []Entrant) error {
	return checkEntrants(entrants, t.options.Address)
}

func needsAddress(name string) string {
	return english.OneLine(english.Clip(name, 80)) +
		" needs an email address, or only a postal one to play on paper; " +
		`for someone who is lost or has died, give "` + noAddress + `" as the postal one`
}

func checkEntrants(entrants []Entrant, own string) error {
	if len(entrants) > mostEntrants {
		return faultf("players", "there are %d players, and the limit is %d", len(entrants), mostEntrants)
	}
	ids, addresses := claims{}, addressClaims{}
	for i, entrant := range entrants {
		field := fmt.Sprintf("players[%d].", i)
		faults := []error{
			entrant.check(field, own),
			ids.claim(field+"id", "id", string(entrant.ID), "each player needs an id of their own"),
			addresses.claim(field+"email", entrant.Email, entrant),
		}
		if entrant.Email == "" && entrant.ID == "" {
			faults = append(faults, ids.claim(field+"name", "paper player",
				english.OneLine(entrant.Name+", "+entrant.Postal), "if they are two people, give each an id"))
		}
		for j, address := range entrant.OtherEmails {
			faults = append(faults, addresses.claim(fmt.Sprintf("%sother_emails[%d]", field, j), address, entrant))
		}
		if err := cmp.Or(faults...); err != nil {
			return err
		}
	}
	return nil
}

// claims holds the field that first gave each value of a kind.
type claims map[string]string

func (c claims) claim(field, kind, value, remedy string) error {
	key := kind + strings.ToLower(strings.TrimSpace(value))
	if other, ok := c[key]; ok && value != "" {
		return duplicate(field, other, kind, value, remedy)
	}
	c[key] = field
	return nil
}

func duplicate(field, other, kind, value, remedy string) error {
	return &FieldError{Field: field, Other: other, Problem: fmt.Sprintf("duplicate %s %s: %s", kind, value, remedy)}
}

// addressClaims holds those who have given each address.
type addressClaims map[string][]addressClaim

type addressClaim struct {
	field, name string
	shares      bool
}

// claim allows an address again under another name, if all but one of its people say that they share it.
func (c addressClaims) claim(field, address string, entrant Entrant) error {
	if address == "" {
		return nil
	}
	key, name := tidyAddress(address), plainName(entrant.Name)
	for _, other := range c[key] {
		switch {
		case other.name == name && (other.shares || entrant.SharesAddress):
			return duplicate(field, other.field, "address", address, "people who share one need different names")
		case other.name == name:
			return duplicate(field, other.field, "address", address, "each player needs an address of their own")
		case !other.shares && !entrant.SharesAddress:
			return duplicate(field, other.field, "address", address,
				"each player needs an address of their own, or else shares_address to say that they are two people")
		}
	}
	if len(c[key]) == mostAtAddress {
		return faultf(field, "at most %d people can share the address %s", mostAtAddress, address)
	}
	c[key] = append(c[key], addressClaim{field, name, entrant.SharesAddress})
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
		faults = append(faults, faultf(prefix+"email", "%s", needsAddress(e.Name)))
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
	faults = append(faults, checkMailLanguage(prefix+"mail_language", e.MailLanguage))
	if e.Rating < 0 || e.Rating > 9999 {
		faults = append(faults, faultf(prefix+"rating", "a rating is a number up to 9999"))
	}
	return cmp.Or(faults...)
}
