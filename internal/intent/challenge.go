package intent

import (
	"regexp"
	"slices"
	"strings"

	"chesspost/internal/msg"
	"chesspost/tourney"
)

var challengeLine = regexp.MustCompile(`(?i)^["“'*]?(?:please,? |I )?` + msg.KeywordChallenge +
	`(?:(?: ?: ?| )(.{1,150}?))?(?:,? please)?["”'*]?[.!]?$`)

// mostChallengeLines bounds how often one mail is compared with the names of all members.
const mostChallengeLines = 5

// findChallenges reads lines such as "challenge Bob Sample progressive". One that names both a member and a variant is
// a command anywhere. If partly is set, one that lacks either or both is passed on too, for the office to explain.
// Any other, such as "Challenge accepted!", is chat.
func (r *reader) findChallenges(partly bool) {
	tried := 0
	for n, l := range r.lines {
		m := challengeLine.FindStringSubmatch(inEnglish(l.text, msg.KeywordChallenge, always))
		if m == nil || l.spent || l.forDirector || l.inSignature() && !l.alone || strings.Contains(l.text, "?") ||
			r.endsSentenceAbove(n) {
			continue
		}
		if typed := withoutStops(l.tokens); count(typed, r.names.has) == len(typed) {
			continue // "Reto" is a Swiss name, as well as the Spanish word
		}
		if tried++; tried > mostChallengeLines || r.ctx.NamesInChallenge == nil {
			return
		}
		words := m[1]
		member, variant := r.ctx.NamesInChallenge(words)
		if member && variant || partly && (member || variant || words == "") {
			r.add(tourney.Challenge)
			l.spent, l.command = true, true
			if !slices.Contains(r.message.Challenges, words) {
				r.message.Challenges = append(r.message.Challenges, words)
			}
		}
	}
}
