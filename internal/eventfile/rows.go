package eventfile

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"chesspost/internal/english"
	"chesspost/tourney"
)

// entry is an entrant and the place of their row.
type entry struct {
	tourney.Entrant
	place string
}

func (e entry) String() string {
	return fmt.Sprintf("%s (%s)", e.place, english.Clip(cmp.Or(e.Name, e.Email), 60))
}

// addRows adds the entrants of a table whose columns have been chosen.
func (l *List) addRows(t *table) error {
	entries, faults := t.entries()
	if t.isAddressBook() {
		entries = l.leaveOut(entries, "for want of a name or an address", func(e entry) bool {
			return e.Name == "" || e.Email+e.Postal == ""
		})
	}
	if t.isForm() || t.isAddressBook() {
		entries = l.withoutRepeats(entries)
		// The headings of a list that needs no guess may have been put there by someone who has checked its rows.
		if doubts := namesakes(entries); t.guessed {
			faults = append(faults, doubts...)
		} else if len(doubts) > 0 {
			l.warn(l.sheet + ": " + doubts[0] + ".")
		}
	}
	if len(faults) > faultLimit {
		faults = append(faults[:faultLimit], fmt.Sprintf("and %d more", len(faults)-faultLimit))
	}
	if len(faults) > 0 {
		return errors.New(l.sheet + ": " + strings.Join(faults, "\n"+l.sheet+": "))
	}
	if len(entries) == 0 {
		l.warn(l.sheet + " has its headings but no entries.")
	}
	for _, e := range entries {
		l.Entrants, l.rows = append(l.Entrants, e.Entrant), append(l.rows, e.place)
	}
	return nil
}

func (t *table) entries() (entries []entry, faults []string) {
	for _, r := range t.rows {
		person, found := t.person(r)
		if !found && r.fault == "" {
			continue
		}
		shares := t.cell(r, sharesColumn)
		_, isTick := parseTick(shares)
		switch entrant, err := person.Entrant(); {
		case r.fault != "":
			faults = append(faults, r.place+": "+r.fault)
		case err != nil:
			faults = append(faults, r.place+": "+err.Error())
		case !isTick:
			faults = append(faults, fmt.Sprintf("%s: shares_address: write yes or no, not %.40q", r.place, shares))
		default:
			entries = append(entries, entry{entrant, r.place})
		}
	}
	return entries, faults
}

// manyEmptyColumns is more than people leave in a sheet that they made themselves.
const manyEmptyColumns = 10

// bookHeading is one that only Google's, Outlook's and Mailchimp's exports have.
var bookHeading = regexp.MustCompile(`^(email\d(value|label)|emaildisplayname|email3address|optintime)$`)

// isAddressBook reports whether the rows are a program's contacts, of which some are usually incomplete.
func (t *table) isAddressBook() bool {
	return len(t.headings.where(func(heading string) bool { return bookHeading.MatchString(fold(heading)) })) > 0
}

// leaveOut drops some entries, and says which.
func (l *List) leaveOut(entries []entry, why string, drop func(entry) bool) []entry {
	var dropped []string
	entries = slices.DeleteFunc(entries, func(e entry) bool {
		if drop(e) {
			dropped = append(dropped, e.String())
		}
		return drop(e)
	})
	if len(dropped) > labelLimit {
		dropped = append(dropped[:labelLimit], fmt.Sprintf("%d more", len(dropped)-labelLimit))
	}
	if len(dropped) > 0 {
		l.warn(fmt.Sprintf("%s: left out %s, %s.", l.sheet, english.And(dropped), why))
	}
	return entries
}

// withoutRepeats keeps the last row of someone who sent a form twice, as it may correct the first.
func (l *List) withoutRepeats(entries []entry) []entry {
	who := func(e entry) [3]string {
		return [3]string{string(e.ID), strings.ToLower(e.Name), strings.ToLower(cmp.Or(e.Email, e.Postal))}
	}
	last := map[[3]string]string{}
	for _, e := range entries {
		last[who(e)] = e.place
	}
	return l.leaveOut(entries, "as a later row has the same name and address", func(e entry) bool {
		return last[who(e)] != e.place
	})
}

// namesakes finds rows with one name and two addresses. The later may correct the earlier, or be somebody else's.
func namesakes(entries []entry) []string {
	var doubts []string
	first := map[string]entry{}
	for _, e := range entries {
		name := strings.ToLower(e.Name)
		if other, seen := first[name]; !seen {
			first[name] = e
		} else if name != "" && !strings.EqualFold(e.Email+e.Postal, other.Email+other.Postal) {
			doubts = append(doubts, fmt.Sprintf("%s has the name of %s but another address; "+
				"if they are one person delete the wrong row, and otherwise make the names differ", e, other.place))
		}
	}
	return doubts
}
