// Package weblink writes the links that hold a secret, and finds them again in what people send.
package weblink

import (
	"net/url"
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

// findSecret returns where the first secret lies, with the character before it. That is a slash, unless a scanner
// has wrapped the link in its own and written it as %2F or _. A regexp is too slow for the text of every mail.
func findSecret(text string) (start, end int, found bool) {
	for start := range len(text) {
		if c := text[start]; c == '/' || c == 'F' || c == '_' {
			if rest, found := cutSecret(text[start+1:]); found {
				return start, len(text) - len(rest), true
			}
		}
	}
	return 0, 0, false
}

var lettersInAnyCase = letters + strings.ToUpper(letters)

// cutSecret allows for a mail program that breaks a line within the secret, and quotes the next.
func cutSecret(text string) (rest string, found bool) {
	for range 2 * SecretBytes {
		if line, broken := strings.CutPrefix(strings.TrimPrefix(text, "\r"), "\n"); broken {
			text = strings.TrimLeft(line, ">| ")
		}
		if text == "" || strings.IndexByte(lettersInAnyCase, text[0]) < 0 {
			return "", false
		}
		text = text[1:]
	}
	return text, true
}

// Remove takes every such link out of a text, with any brackets around it.
func Remove(text string) string {
	outsideLink := func(r rune) bool { return r <= ' ' || r > '~' }
	var kept strings.Builder
	for {
		start, end, found := findSecret(text)
		if !found {
			return kept.String() + text
		}
		inLink := func(r rune) bool { return !outsideLink(r) }
		kept.WriteString(strings.TrimRightFunc(text[:start], inLink))
		text = strings.TrimLeftFunc(text[end:], inLink)
	}
}
