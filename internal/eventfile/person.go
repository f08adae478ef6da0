package eventfile

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"chesspost/rules"
	"chesspost/tourney"
)

// Person is an entrant as they were typed: in a tournament file, a row of a sheet, or flags.
type Person struct {
	ID            string   `yaml:"id"`
	Name          string   `yaml:"name"`
	Email         string   `yaml:"email"`
	OtherEmails   []string `yaml:"other_emails"`
	Postal        string   `yaml:"postal"`
	TimeZone      string   `yaml:"time_zone"`
	Language      string   `yaml:"language"`
	MailLanguage  string   `yaml:"mail_language"`
	Rating        string   `yaml:"rating"`
	Group         string   `yaml:"group"`
	SharesAddress bool     `yaml:"shares_address"`
}

// Entrant tidies what was typed. Whether an address, a time zone or the language of mail is sound
// is the office's to say.
func (p Person) Entrant() (tourney.Entrant, *tourney.FieldError) {
	entrant := tourney.Entrant{
		ID:            tourney.PlayerID(oneLine(p.ID)),
		Name:          oneLine(p.Name),
		Postal:        lines(postalValue(p.Postal)),
		TimeZone:      zoneName(oneLine(value(p.TimeZone))),
		MailLanguage:  rules.Language(oneLine(value(p.MailLanguage))),
		Group:         oneLine(p.Group),
		SharesAddress: p.SharesAddress,
	}
	var addresses []string
	listed := map[string]bool{}
	for _, cell := range append([]string{p.Email}, p.OtherEmails...) {
		for _, box := range mailboxes(value(cell)) {
			entrant.Name = cmp.Or(entrant.Name, box.name)
			if folded := strings.ToLower(box.address); !listed[folded] {
				addresses, listed[folded] = append(addresses, box.address), true
			}
		}
	}
	if len(addresses) > 0 {
		entrant.Email, entrant.OtherEmails = addresses[0], append([]string(nil), addresses[1:]...)
		if entrant.Postal == noAddress {
			entrant.Postal = ""
		}
	}
	var err error
	if entrant.Rating, err = parseRating(value(p.Rating)); err != nil {
		return entrant, &tourney.FieldError{Field: "rating", Problem: err.Error()}
	}
	if language := oneLine(value(p.Language)); language != "" {
		if entrant.Language, err = rules.ParseLanguage(language); err != nil {
			return entrant, &tourney.FieldError{Field: "language", Problem: err.Error()}
		}
		if entrant.MailLanguage != "" { // or else the letters would follow that
			entrant.Language = cmp.Or(entrant.Language, inEnglish)
		}
	}
	return entrant, nil
}

// inEnglish tells English that has been asked for from a language that has not been given.
const inEnglish rules.Language = "en"

// invisible and colourCode are what pasting from a web page, a mail program or a terminal leaves in a cell.
const invisible = "\u00ad\u200b\u2060\ufeff\u200e\u200f\u202a\u202b\u202c\u202d\u202e"

var colourCode = regexp.MustCompile(`\x1b\[[\d;]*m`)

func oneLine(text string) string {
	if strings.Contains(text, "\x1b") {
		text = colourCode.ReplaceAllString(text, "")
	}
	text = strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII && strings.ContainsRune(invisible, r) {
			return -1
		}
		return r
	}, text)
	return strings.Join(strings.Fields(norm.NFC.String(text)), " ")
}

func lines(text string) string {
	var kept []string
	for line := range strings.Lines(text) {
		if line = oneLine(line); line != "" {
			kept = append(kept, line)
		}
	}
	return strings.Join(kept, "\n")
}

var blanks = []string{"-", "--", "–", "—", "?", "n/a", "#n/a", "na", "nan", "none", "null", "unrated", "unr"}

// value returns "" for the ways in which people say that there is nothing to say.
func value(cell string) string {
	if slices.Contains(blanks, strings.ToLower(oneLine(cell))) {
		return ""
	}
	return cell
}

// noAddress is what the office takes for the postal address of someone who cannot be reached.
const noAddress = "unknown"

// postalValue keeps a word which says that there is no address, since a blank may be an oversight.
func postalValue(cell string) string {
	if word := strings.ToLower(oneLine(cell)); word == noAddress || word == "none" {
		return noAddress
	}
	return value(cell)
}

var zoneWord = regexp.MustCompile(`[a-z]{3,}`)

// zoneName restores the capitals that Mailchimp takes from America/New_York.
func zoneName(text string) string {
	if !strings.Contains(text, "/") || text != strings.ToLower(text) {
		return text
	}
	return zoneWord.ReplaceAllStringFunc(text, func(word string) string { return strings.ToUpper(word[:1]) + word[1:] })
}

// thousands matches 1,850 and 1.850 alike: a rating has no fraction.
var thousands = regexp.MustCompile(`^(\d)[,.'’ ](\d{3})([.,]0*)?$`)

func parseRating(text string) (int, error) {
	if text = oneLine(text); text == "" {
		return 0, nil
	}
	digits := thousands.ReplaceAllString(norm.NFKC.String(text), "$1$2")
	rating, err := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64)
	if err != nil || rating != float64(int16(rating)) {
		return 0, fmt.Errorf("%.40q is not a rating; write a whole number such as 1850, or nothing", text)
	}
	return int(rating), nil
}

type mailbox struct{ name, address string }

var (
	namedAddress = regexp.MustCompile(`^(?:"([^"]*)"|([^<>@]*?)) ?[<\[(] ?([^<>\[\]() ]+@[^<>\[\]() ]+) ?[>\])]`)
	plainAddress = regexp.MustCompile(`^[^ ,;<>]+@[^ ,;<>]+`)
	// Google Contacts writes ":::".
	betweenAddresses = regexp.MustCompile(`^(?:[ ,;/|]|:::|or )*`)
)

// mailboxes reads a cell of one or more addresses, each bare, "Name <address>" or "mailto:address".
// A cell that is anything else comes back whole, so that the office refuses it as it was typed.
func mailboxes(cell string) []mailbox {
	cell = oneLine(cell)
	if cell != "" && !strings.Contains(cell, "@") {
		return []mailbox{{address: cell}}
	}
	var found []mailbox
	for rest := cell; rest != ""; rest = rest[len(betweenAddresses.FindString(rest)):] {
		if match := namedAddress.FindStringSubmatch(rest); match != nil {
			found = append(found, mailbox{strings.Trim(match[1]+match[2], "' "), withoutMailto(match[3])})
			rest = rest[len(match[0]):]
		} else if address := plainAddress.FindString(rest); address != "" {
			found = append(found, mailbox{address: withoutMailto(address)})
			rest = rest[len(address):]
		} else {
			return []mailbox{{address: cell}}
		}
	}
	return found
}

// isAddress reports whether a cell holds email addresses and nothing else.
func isAddress(cell string) bool {
	if !strings.Contains(cell, "@") {
		return false
	}
	first := mailboxes(cell)[0].address
	return first != "" && plainAddress.FindString(first) == first
}

func withoutMailto(address string) string {
	const scheme = "mailto:"
	if len(address) < len(scheme) || !strings.EqualFold(address[:len(scheme)], scheme) {
		return address
	}
	address, _, _ = strings.Cut(address[len(scheme):], "?")
	if plain, err := url.PathUnescape(address); err == nil {
		return plain
	}
	return address
}

func bareAddress(text string) string {
	if found := mailboxes(text); len(found) == 1 {
		return found[0].address
	}
	return oneLine(text)
}
