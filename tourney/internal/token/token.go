// Package token signs and checks what lets a reply prove which of our mails it answers.
// Mail already sent must stay answerable, so every form here is fixed for good.
package token

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base32"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Tokens are lower-case letters and digits, which no mail program alters or folds.
var alphabet = base32.NewEncoding("abcdefghijklmnopqrstuvwxyz234567").WithPadding(base32.NoPadding)

const (
	turnLength   = 16
	shortLength  = 10 // of a subject's tag, and of a confirmation code
	digestLength = 5
	fullLength   = 52
)

// Signer is a database's secret.
type Signer []byte

func (s Signer) mac(parts ...string) []byte {
	mac := hmac.New(sha256.New, s)
	mac.Write([]byte(strings.Join(parts, "\x00")))
	return mac.Sum(nil)
}

func (s Signer) sign(length int, parts ...string) string {
	return alphabet.EncodeToString(s.mac(parts...))[:length]
}

func decimal(n uint64) string { return strconv.FormatUint(n, 10) }

// Turn proves that its holder was sent a mail about one turn of one game.
type Turn struct {
	Game     uint64
	Turns    int // played before it
	Revision int
	// digest stands for the position and the players. After a restore, the same turn of
	// the same game number may be another position, and an old reply must not be played in it.
	digest string
	mac    string
}

// Issue signs a turn for a player. position is whatever tells this state of the game from others.
func (s Signer) Issue(t Turn, player string, position ...string) Turn {
	t.digest = s.sign(digestLength, append([]string{"position"}, position...)...)
	t.mac = s.signTurn(t, player)
	return t
}

// IssuedTo reports whether a turn was signed for a player.
func (s Signer) IssuedTo(t Turn, player string) bool {
	return hmac.Equal([]byte(t.mac), []byte(s.signTurn(t, player)))
}

func (s Signer) signTurn(t Turn, player string) string {
	turns, revision := strconv.Itoa(t.Turns), strconv.Itoa(t.Revision)
	return s.sign(turnLength, "turn", decimal(t.Game), player, turns, revision, t.digest)
}

// Tag names a game and proves one of its players. It stays the same throughout the game.
type Tag struct {
	Game uint64
	mac  string
}

// Tag returns a player's tag for a game.
func (s Signer) Tag(game uint64, player string) Tag {
	return Tag{game, s.sign(shortLength, "game", decimal(game), player)}
}

// CircularTag returns a member's tag for a question that is put to many. It names no game.
func (s Signer) CircularTag(circular, player string) Tag {
	return Tag{mac: s.sign(shortLength, "circular", circular, player)}
}

// Tagged reports whether a tag was made for a player.
func (s Signer) Tagged(t Tag, player string) bool {
	return hmac.Equal([]byte(t.mac), []byte(s.Tag(t.Game, player).mac))
}

// String returns the tag as a search of subjects should look for it.
func (t Tag) String() string { return decimal(t.Game) + "-" + t.mac }

// Subject returns the tag as it ends a subject.
func (t Tag) Subject() string { return "[#" + t.String() + "]" }

// Reference returns a first entry for References. It names no mail, and holds a thread together when one is lost.
func (t Tag) Reference(domain string) string { return "ct." + t.String() + "@" + domain }

var tagForm = regexp.MustCompile(`(?:#|^ct\.)(\d{1,18})-([a-z2-7]{10})`)

// Tags finds what looks like a tag in subjects or references. Within a text the last comes first,
// since ours ends the subject, after names that may look like one.
func Tags(texts ...string) []Tag {
	var tags []Tag
	for _, text := range texts {
		for _, parts := range slices.Backward(tagForm.FindAllStringSubmatch(strings.ToLower(text), -1)) {
			game, _ := strconv.ParseUint(parts[1], 10, 64) // the form admits only digits
			tags = append(tags, Tag{game, parts[2]})
		}
	}
	return tags
}

// Code names a request to confirm.
type Code string

// Code returns the code for one request of one mail. It is the same when the mail is read again after a restore.
func (s Signer) Code(fingerprint [32]byte, request string) Code {
	return Code(s.sign(shortLength, "confirm", string(fingerprint[:]), request))
}

// Word returns the code as a mail shows it, or nothing for the empty code.
func (c Code) Word() string {
	if c == "" {
		return ""
	}
	return "confirm-" + string(c)
}

var codeForm = regexp.MustCompile(`confirm-([a-z2-7]{10})`)

// FindCode returns the first code in a text, or the empty code.
func FindCode(text string) Code {
	if found := codeForm.FindStringSubmatch(strings.ToLower(text)); found != nil {
		return Code(found[1])
	}
	return ""
}

// DrawSeed returns the secret behind one stage's draw. It never changes, so that neither
// a dry run nor a restored backup can throw the dice again.
func (s Signer) DrawSeed(event string, stage int) string {
	return s.sign(fullLength, "draw", event, strconv.Itoa(stage))
}

// GameKey returns the secret of a link that only shows a game. A player's new address gives a new one.
func (s Signer) GameKey(game uint64, player, address string) []byte {
	return s.mac("look", decimal(game), player, address)
}
