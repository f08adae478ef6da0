// Package weblink writes the links that hold a secret, and finds them again in what people send.
package weblink

import (
	"net/url"
	"regexp"
	"strings"
)

// Secrets are written in consonants, so that no piece of one is a word or a move.
const (
	letters = "bcdfghjkmnpqrstv"
	// SecretBytes is the size of a secret.
	SecretBytes = 12
)

// Secret spells the first [SecretBytes] of some random bytes.
func Secret(random []byte) string {
	var spelt []byte
	for _, b := range random[:SecretBytes] {
		spelt = append(spelt, letters[b>>4], letters[b&15])
	}
	return string(spelt)
}

// SignIn returns the link that signs a person in. base is the web's address.
func SignIn(base, secret string) string { return base + "/signin/" + secret }

// Game returns the link that only shows a game.
func Game(base, game, secret string) string { return base + "/look/" + game + "/" + secret }

// Console returns the link to the console's first page. It holds no secret.
func Console(base string) string { return base + "/console" }

// ConsoleGame returns the link to a game's page in the console.
func ConsoleGame(base, game string) string { return Console(base) + "/games/" + game }

// Problems returns the link to a solver's page for an issue. It holds no secret.
func Problems(base, issue string) string { return base + "/my/problems/" + url.PathEscape(issue) }

// secretForm allows for a mail program that breaks a line within the secret,
// and for a scanner that wraps the link in its own and writes the slash as %2F or _.
var secretForm = regexp.MustCompile(`[/F_](?:(?:\r?\n[>| ]*)?(?i:[` + letters + `])){24}`)

// Remove takes every such link out of a text, with any brackets around it.
func Remove(text string) string {
	outsideLink := func(r rune) bool { return r <= ' ' || r > '~' }
	var kept strings.Builder
	for {
		at := secretForm.FindStringIndex(text)
		if at == nil {
			return kept.String() + text
		}
		inLink := func(r rune) bool { return !outsideLink(r) }
		kept.WriteString(strings.TrimRightFunc(text[:at[0]], inLink))
		text = strings.TrimLeftFunc(text[at[1]:], inLink)
	}
}
