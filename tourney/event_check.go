package tourney

import (
	"cmp"
	"errors"
	"fmt"
	"net/mail"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/internal/suggest"
)

// The limits on one event.
const (
	mostEntrants    = 5000
	mostCycles      = 12
	mostRounds      = 50
	mostStages      = 20
	mostSubscribers = 5000
	mostOtherEmails = 20 // of one player
	longestName     = 200
	longestPostal   = 500
	longestText     = 20000 // of an announcement or a reason
	longestChat     = 4000
	longestQuote    = 1000 // of a mail, in the journal
	longestTime     = 3660 * day
)

// FieldError is a fault in one field of an event's settings or entrants.
type FieldError struct {
	// Field is the key as a tournament file writes it, such as "stages[0].advance" or "players[3].email".
	Field   string `json:"field"`
	Problem string `json:"problem"`
	// Other is the field that it clashes with, if any.
	Other string `json:"other,omitempty"`
}

// Error names the field and its fault.
func (e *FieldError) Error() string { return e.Field + ": " + e.Problem }

func faultf(field, format string, args ...any) error {
	return &FieldError{Field: field, Problem: fmt.Sprintf(format, args...)}
}

// Check finds, as a [*FieldError], the faults that an office with no members would.
// ownAddress is the mailbox that players write to.
func (r CreateEvent) Check(ownAddress string) error {
	if err := cmp.Or(r.Settings.check(ownAddress), checkEntrants(r.Entrants, ownAddress)); err != nil {
		return err
	}
	if len(r.Entrants) < 2 {
		return nil
	}
	field, names := make([]DrawEntry, len(r.Entrants)), groupNames{}
	for i, entrant := range r.Entrants {
		field[i] = DrawEntry{ID: cmp.Or(entrant.ID, idFromName(entrant.Name)), Group: names.of(entrant.Group)}
	}
	err := r.Settings.checkField(field, 0)
	if fault, ok := errors.AsType[*FieldError](err); ok && fault.Field != "start" && !r.Settings.EntriesClose.IsZero() {
		return nil // more may enter
	}
	return err
}

// Check finds faults without a database, as [CreateEvent.Check] does.
func (r AmendEvent) Check(ownAddress string) error {
	return cmp.Or(r.Settings.check(ownAddress), checkEntrants(r.Entrants, ownAddress))
}

// Check finds faults without a database, as [CreateEvent.Check] does.
func (r AddEntrants) Check(ownAddress string) error { return checkEntrants(r.Entrants, ownAddress) }

// idForm leaves out the length: a counted class of letters takes milliseconds to compile.
var idForm = regexp.MustCompile(`^[\pL\pN][\pL\pN\pM._-]*$`)

func checkID(field, id string) error {
	if !idForm.MatchString(id) || utf8.RuneCountInString(id) > 64 {
		return faultf(field,
			"%q cannot be an id: use up to 64 letters, digits, dots, dashes and underscores, with no spaces",
			english.Clip(id, 70))
	}
	return nil
}

func checkName(field, name string) error {
	switch length := utf8.RuneCountInString(english.OneLine(name)); {
	case length == 0:
		return faultf(field, "a name is needed")
	case length > longestName:
		return faultf(field, "the name has %d characters, and the limit is %d", length, longestName)
	}
	return nil
}

func checkAddress(field, address, own string) error {
	address = strings.TrimSpace(address)
	parsed, err := mail.ParseAddress(address)
	domain := address[strings.LastIndex(address, "@")+1:]
	switch {
	case err != nil || parsed.Address != address || len(address) > 254 ||
		!strings.Contains(domain, ".") && domain != "localhost":
		return faultf(field, "%q is not an email address: write it like ann@example.org", english.Clip(address, 80))
	case strings.EqualFold(address, own):
		return faultf(field, "%s is chesspost's own mailbox: give the person's own address", address)
	}
	return nil
}

func checkChoice[T ~string](field string, value T, choices ...T) error {
	if slices.Contains(choices, value) {
		return nil
	}
	words := make([]string, len(choices))
	for i, choice := range choices {
		words[i] = string(choice)
	}
	return faultf(field, "%q is not one of %s%s",
		english.Clip(string(value), 40), strings.Join(words, ", "), suggest.Hint(string(value), words))
}

func checkSpan(field string, d, least time.Duration) error {
	if d < least || d > longestTime {
		return faultf(field, "give a length of time from %s to ten years, such as 7d or 36h", least)
	}
	return nil
}

func checkUndoWithin(d time.Duration) error {
	if d < 0 || d > day {
		return faultf("undo_within", "a turn can be held for up to a day: write a time such as 30m, or off")
	}
	return nil
}

func checkCycles(field string, cycles int) error {
	if cycles < 0 || cycles > mostCycles {
		return faultf(field, "each pair can play from 1 to %d games", mostCycles)
	}
	return nil
}

func checkNotes(notes string) error {
	if count := utf8.RuneCountInString(notes); count > longestText/2 {
		return faultf("notes", "they have %d characters, and the limit is %d", count, longestText/2)
	}
	return nil
}

func (s Settings) check(own string) error {
	if s.ID == "" {
		return faultf("id", "the event needs an id, such as spring-2027")
	}
	faults := []error{
		checkID("id", string(s.ID)), checkName("name", s.Name), s.checkStart(),
		checkChoice("positions", s.Positions, SharedPositions, PerGamePositions),
		checkSpan("reply_within", s.ReplyWithin, time.Second),
		checkChoice("on_expiry", s.OnExpiry, ExpiryForfeits, ExpiryByClaim, ExpiryByDirector),
		checkSpan("reserve", s.Reserve, 0), checkSpan("leave", s.Leave, 0), checkSpan("standings_every",
			s.StandingsEvery, 0),
		checkUndoWithin(s.UndoWithin), checkCycles("cycles", s.Cycles),
		checkWithdrawalRule("withdrawal", s.Withdrawal),
		checkChoice("show_moves", s.ShowMoves, ShowProtected, ShowFinished, ShowLive, ShowNever),
		checkChoice("seeding", cmp.Or(s.Seeding, SeedByEntries), SeedByEntries, SeedByRatings),
		s.checkStages(), s.TimeBank.check(), checkNotes(s.Notes),
	}
	for i, before := range s.RemindBefore {
		faults = append(faults, checkSpan(fmt.Sprintf("remind_before[%d]", i), before, time.Second))
	}
	for i, tiebreak := range s.Tiebreaks {
		faults = append(faults,
			checkChoice(fmt.Sprintf("tiebreaks[%d]", i), tiebreak, Wins, SonnebornBerger, DirectEncounter, Buchholz))
	}
	if len(s.Subscribers) > mostSubscribers {
		return faultf("subscribers", "there are %d, and the limit is %d", len(s.Subscribers), mostSubscribers)
	}
	for i, address := range s.Subscribers {
		faults = append(faults, checkAddress(fmt.Sprintf("subscribers[%d]", i), address, own))
	}
	if s.Deputy != "" {
		faults = append(faults, checkAddress("deputy", s.Deputy, own))
	}
	if !s.Ends.IsZero() && s.Ends.Before(s.EntriesClose) {
		faults = append(faults, faultf("ends", "the event would end before its entries close"))
	}
	return cmp.Or(faults...)
}

func (s Settings) checkStart() error {
	variant, err := s.checkedRules()
	if err != nil {
		return err
	}
	start, err := variant.Start(s.Start)
	if err != nil {
		return faultf("start", "%v", err)
	}
	if _, err := playable(variant, start.Nth(0)); err != nil {
		return faultf("start", "%v", err)
	}
	return nil
}

func (s Settings) checkStages() error {
	if len(s.Stages) > mostStages {
		return faultf("stages", "there are %d, and the limit is %d", len(s.Stages), mostStages)
	}
	for i, plan := range s.Stages {
		field := fmt.Sprintf("stages[%d].", i)
		last := i == len(s.Stages)-1
		err := cmp.Or(checkName(field+"name", plan.Name), checkCycles(field+"cycles", plan.Cycles),
			checkWithdrawalRule(field+"withdrawal", cmp.Or(plan.Withdrawal, WithdrawalFIDE)), s.checkOwnStarts(i),
			plan.checkFormat(field))
		if err != nil {
			return err
		}
		switch {
		case slices.ContainsFunc(s.Stages[:i], func(p StagePlan) bool { return strings.EqualFold(p.Name, plan.Name) }):
			return faultf(field+"name", "two stages are called %q: give each its own name", plan.Name)
		case plan.GroupSize < 0 || plan.GroupSize == 1 || plan.GroupSize > plan.Format.largestGroup():
			return faultf(field+"group_size", "a group has from 2 to %d players", plan.Format.largestGroup())
		case last && plan.Advance != 0:
			return faultf(field+"advance",
				"nobody can advance from the last stage: add a stage after it, or leave out advance")
		case !last && plan.Advance < 1:
			return faultf(field+"advance", "say how many of each group go on to the next stage, such as 2")
		case plan.GroupSize > 0 && plan.Advance > plan.GroupSize:
			return faultf(field+"advance", "%d cannot advance from a group of %d", plan.Advance, plan.GroupSize)
		}
	}
	return nil
}

// checkFormat takes the beginning of the stage's keys.
func (p StagePlan) checkFormat(field string) error {
	if err := checkChoice(field+"format", cmp.Or(p.Format, AllPlayAll), AllPlayAll, Swiss, Knockout); err != nil {
		return err
	}
	switch swiss := p.Format == Swiss; {
	case swiss && (p.Rounds < 1 || p.Rounds > mostRounds):
		return faultf(field+"rounds", "say how many rounds the Swiss has, from 1 to %d, such as rounds: 5", mostRounds)
	case !swiss && p.Rounds != 0:
		return faultf(field+"rounds", "only a Swiss is given a number of rounds: add format: swiss, or leave this out")
	case !swiss && p.RoundWithin != 0:
		return faultf(field+"round_within", "only a round of a Swiss has a date: add format: swiss, or leave this out")
	case p.Format == Knockout && p.Advance&(p.Advance-1) != 0:
		return faultf(field+"advance", "a knockout halves its field, so 1, 2, 4, 8 or 16 can advance, but not %d",
			p.Advance)
	}
	return checkSpan(field+"round_within", p.RoundWithin, 0)
}

// checkLength refuses a text that is too long with a message that takes its Length and the Limit.
func checkLength(text string, tooLong msg.ID) error {
	if length := utf8.RuneCountInString(text); length > longestText {
		return refused(tooLong, "Length", length, "Limit", longestText)
	}
	return nil
}

func checkReason(reason string) error {
	return checkLength(reason, "event.reason_too_long")
}
