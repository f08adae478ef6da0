package intent

import (
	"regexp"
	"slices"
	"strings"

	"chesspost/internal/msg"
	"chesspost/mailer"
	"chesspost/tourney"
)

var (
	// The Italian "R:" counts only at the start and before a space, as R:e5 is a capture.
	replyPrefixes = regexp.MustCompile(`(?i)^\s*(r: +)+|(^|\s)` +
		`((re|aw|sv|vs|antw|odp|ref|res|rif|fwd?|wg|tr|rv|ynt|vá|отв|ответ|回复|答复|返信)(\[\d+\]|` +
		`\^\d+)? ?[:：]\s*)+`)
	gameToken = regexp.MustCompile(`\[?#\d+-[0-9A-Za-z]{6,}\]?`)
	// cutTag is what is left of a tag when a subject is shortened.
	cutTag      = regexp.MustCompile(`^ *\[(#[\w-]*)?(\.\.\.|…)?$`)
	leadingGame = pattern(func() string {
		return `(?i)^\[` + msg.GameLabel() + `,? (?:` + msg.Term("versus").Pattern() + `\.?|[-–]) `
	})
	bracketed = regexp.MustCompile(`\[[^\]]*\]`)
)

// subjectLines returns what the sender added to the subject, and the game that it names without a token.
func subjectLines(subject, ours string) ([]mailer.Paragraph, tourney.GameID) {
	var before, after string
	var game tourney.GameID
	opening := strings.Index(subject, "[")
	token := gameToken.FindAllStringIndex(subject, -1)
	untagged := strings.TrimSpace(gameToken.ReplaceAllString(ours, ""))
	switch {
	case ours != "" && strings.Contains(subject, ours):
		before, after, _ = strings.Cut(subject, ours)
	case untagged != "" && token == nil && strings.Contains(subject, untagged):
		before, after, _ = strings.Cut(subject, untagged)
		after, game = cutTag.ReplaceAllString(after, ""), gameNamed(untagged)
	case token != nil && untagged != "" && strings.Contains(subject, untagged):
		before, after, _ = strings.Cut(gameToken.ReplaceAllString(subject, ""), untagged)
	case token != nil:
		before, after = subject[:max(opening, 0)], subject[token[len(token)-1][1]:]
	case opening >= 0:
		// Nothing shows where our subject ends, so only a numbered turn can be told from it.
		before, after = subject[:opening], plainPunctuation(bracketed.ReplaceAllString(subject[opening:], ""))
		tokens := tokenize(after)
		game = gameNamed(subject[opening:])
		if at := slices.IndexFunc(runsIn(tokens, 0, 1), func(r run) bool { return r.label != "" }); at >= 0 {
			after = after[tokens[runsIn(tokens, 0, 1)[at].from].start:]
		} else {
			after = ""
		}
	default:
		after = subject
	}
	var typed []mailer.Paragraph
	for _, text := range []string{before, after} {
		text = replyPrefixes.ReplaceAllString(bracketed.ReplaceAllString(text, ""), " ")
		if !hasStrayPrefix(text) {
			text = strings.Trim(text, " -–—:,/")
		}
		if text = strings.TrimSpace(text); text != "" {
			typed = append(typed, mailer.Paragraph{Lines: []string{text}})
		}
	}
	return typed, game
}

// gameNamed returns the game in one of our subjects: "[Game 12 v Bob] Winter Cup", or the older
// "[Winter Cup] Game 12: Ann v Bob". An event's own name may have a game in it.
func gameNamed(ours string) tourney.GameID {
	if !leadingGame().MatchString(ours) {
		ours = bracketed.ReplaceAllString(ours, "")
	}
	return gameIn(tokenize(plainPunctuation(ours)))
}
