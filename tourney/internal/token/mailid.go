package token

import (
	"crypto/rand"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// MailID is what the Message-ID of one of our mails says. It has room for one of Code, Prompt, Alert and Circular.
type MailID struct {
	// Nonce is unique, and sorts by age.
	Nonce  string
	Code   Code
	Prompt bool
	// Alert is the game of a mail to the director.
	Alert uint64
	// Circular is a [Signer.CircularTag].
	Circular *Tag
	Turn     *Turn
	// Bundle takes the place of all of those in a mail about several games.
	Bundle Bundle
}

// NonceAt begins every nonce made in one second.
func NonceAt(t time.Time) string { return fmt.Sprintf("%07s", strconv.FormatInt(max(t.Unix(), 0), 36)) }

// NewMailID returns an id with a fresh nonce.
func NewMailID(now time.Time) MailID {
	return MailID{Nonce: NonceAt(now) + strings.ToLower(rand.Text()[:12])}
}

// MessageID writes the id for the Message-ID header.
func (id MailID) MessageID(domain string) string { return "cp." + id.text() + "@" + domain }

// Reference writes the id again for the end of References, since Outlook rewrites Message-IDs.
func (id MailID) Reference(domain string) string { return "cr." + id.text() + "@" + domain }

func (id MailID) text() string {
	purpose := "m"
	switch {
	case id.Bundle != "":
		purpose = "b." + string(id.Bundle)
	case id.Code != "":
		purpose = "c" + string(id.Code)
	case id.Prompt:
		purpose = "p"
	case id.Alert != 0:
		purpose = "g" + decimal(id.Alert)
	case id.Circular != nil:
		purpose = "q" + id.Circular.mac
	}
	text := id.Nonce + "." + purpose
	if t := id.Turn; t != nil {
		text += fmt.Sprintf(".%d.%d.%d.%s.%s", t.Game, t.Turns, t.Revision, t.digest, t.mac)
	}
	return text
}

// longestBundle is not counted in mailIDForm, which would then be slow to compile and to match.
const longestBundle = 900

var mailIDForm = regexp.MustCompile(`^c[pr]\.([a-z0-9]{19})\.([a-z0-9]{1,11})` +
	`(?:\.(\d{1,18})\.(\d{1,9})\.(\d{1,9})\.([a-z2-7]{5})\.([a-z2-7]{16})|\.([-a-z0-9_.]{16,}))?@`)

// MailIDs picks our own mails out of a list of references, keeping their order.
func MailIDs(references ...string) []MailID {
	var ids []MailID
	for _, reference := range references {
		parts := mailIDForm.FindStringSubmatch(strings.ToLower(reference))
		if parts == nil || len(parts[8]) > longestBundle {
			continue
		}
		id := MailID{Nonce: parts[1], Prompt: parts[2] == "p", Bundle: Bundle(parts[8])}
		switch purpose, rest := parts[2][0], parts[2][1:]; purpose {
		case 'c':
			id.Code = Code(rest)
		case 'q':
			id.Circular = &Tag{mac: rest}
		case 'g':
			id.Alert, _ = strconv.ParseUint(rest, 10, 64) // 0 if it is spoilt
		}
		if game, _ := strconv.ParseUint(parts[3], 10, 64); game > 0 {
			turns, _ := strconv.Atoi(parts[4]) // the form admits only digits
			revision, _ := strconv.Atoi(parts[5])
			id.Turn = &Turn{game, turns, revision, parts[6], parts[7]}
		}
		ids = append(ids, id)
	}
	return ids
}
