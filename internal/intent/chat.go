package intent

import (
	"regexp"
	"slices"
	"strings"

	"chesspost/internal/english"
	"chesspost/mailer"
)

const (
	maxChat = 4000
	blanked = "[…]"
)

var (
	// proofs would let a reader write as the sender.
	proofs  = regexp.MustCompile(gameToken.String() + `|` + confirmCode.String())
	address = regexp.MustCompile(`<?(mailto:)?[^\s<>@]+@[^\s<>@]+\.[^\s<>@,;]+>?`)
	// privateWords would let the opponent write as the sender, or to them.
	privateWords = regexp.MustCompile(proofs.String() + `|` + address.String())
)

// wordsOf returns all that was typed, for a person to read.
func wordsOf(paragraphs []mailer.Paragraph) string {
	texts := make([]string, len(paragraphs))
	for i, p := range paragraphs {
		texts[i] = strings.Join(p.Lines, "\n")
	}
	return proofs.ReplaceAllString(strings.Join(texts, "\n\n"), blanked)
}

// gather joins what part takes from each line, in the lines' paragraphs.
func (r *reader) gather(part func(n int, l *line) string) string {
	var paragraphs []mailer.Paragraph
	last := -1
	for n, l := range r.lines {
		text := part(n, l)
		if text == "" {
			continue
		}
		if l.paragraph != last {
			paragraphs, last = append(paragraphs, mailer.Paragraph{}), l.paragraph
		}
		p := &paragraphs[len(paragraphs)-1]
		p.Lines = append(p.Lines, text)
	}
	return wordsOf(paragraphs)
}

// chat returns what nothing else has claimed, and apart from it the sentences that would show the sender's plans.
func (r *reader) chat() (chat, withheld string) {
	var plans []string
	chat = r.gather(func(n int, l *line) string {
		if l.forDirector {
			return ""
		}
		passed, kept := r.withoutLaterMoves(r.unclaimed(n))
		if l.onlyMoves() && !l.said {
			passed = ""
		}
		plans = append(plans, kept...)
		if l.condition != "" {
			plans = append(plans, l.condition)
		}
		return passed
	})
	chat = strings.TrimSpace(privateWords.ReplaceAllString(chat, blanked))
	return english.Clip(chat, maxChat), proofs.ReplaceAllString(strings.Join(plans, "\n"), blanked)
}

// unplaced returns the sentences that may be meant for a person, but that chat leaves out or blanks.
func (r *reader) unplaced() string {
	return r.gather(func(_ int, l *line) string {
		tellsAddress := l.place == mailer.InText && len(l.tokens) > 1 && address.MatchString(l.text) &&
			!proofs.MatchString(l.text)
		name := count(l.tokens, r.names.has) == len(l.tokens)
		if l.spent && !l.said || l.forDirector || l.hasMove() || name || !l.prose && !tellsAddress {
			return ""
		}
		return l.typed
	})
}

// unclaimed returns what is left of line n without commands, the turn and the words that raised a question.
func (r *reader) unclaimed(n int) string {
	l := r.lines[n]
	switch {
	case l.place != mailer.InText, l.spent && !l.said, l.private, l.onlyMoves() && r.isScore(n):
		return ""
	case r.message.Proposal != "":
		return r.besideProposal(n)
	case r.message.Turn != "" && n == r.chosen.first:
		return remainder(l, r.lines[r.chosen.last], r.chosen)
	case r.message.Turn != "" && n > r.chosen.first && n <= r.chosen.last, r.announcesTurn(n, r.chosen):
		return ""
	}
	return l.typed
}

// isScore reports whether a line is part of the turn or of the score before it.
func (r *reader) isScore(n int) bool {
	return !r.lines[n].said &&
		slices.ContainsFunc(r.score, func(run run) bool { return run.first <= n && n <= run.last })
}

// announcesTurn reports whether line n only leads to the run below it: "My move:".
func (r *reader) announcesTurn(n int, run run) bool {
	if n != run.first-1 {
		return false
	}
	lead, fromAbove := r.lead(run)
	return fromAbove && len(lead) == len(r.lines[n].tokens) && len(lead) <= 6 && cues.in(lead)
}

// remainder is the chat that shares a line with the turn, less the words that announce it.
func remainder(first, last *line, run run) string {
	var before, after string
	lead := first.tokens[:run.from]
	if clause := lastClause(sentenceBefore(lead, len(lead))); cues.in(clause) {
		lead = lead[:len(lead)-len(clause)]
	}
	for len(lead) > 0 &&
		(lead[len(lead)-1].kind != word && !lead[len(lead)-1].is(".!?") || clauseOpeners.has(lead[len(lead)-1])) {
		lead = lead[:len(lead)-1]
	}
	if hasWord(lead) {
		before = first.text[:lead[len(lead)-1].end]
	}
	trail := last.tokens[run.to:]
	// "is my move" belongs to the turn, but a capital begins a sentence of its own.
	if len(trail) > 0 && trail[0].kind == word && trail[0].word != "and" && trail[0].text == trail[0].word {
		trail = trail[len(firstClause(sentenceFrom(trail, 0))):]
	}
	if at := slices.IndexFunc(trail, isWord); at >= 0 {
		after = last.text[trail[at].start:]
	}
	return strings.TrimSpace(before + " " + after)
}

// besideProposal returns the sentences of line n that neither hold a turn nor cast doubt on one.
func (r *reader) besideProposal(n int) string {
	l := r.lines[n]
	if n == r.objected || len(r.proposed) > 0 && r.announcesTurn(n, run{extent: r.proposed[0]}) {
		return ""
	}
	passed, _ := l.sift(func(from, to int) bool {
		sentence := extent{n, n, from, to}
		return slices.ContainsFunc(r.proposed, sentence.overlaps) ||
			slices.Contains(r.unclear, n) && slices.ContainsFunc(l.tokens[from:to], token.isMove) &&
				!r.namesLaterMove(l.tokens[from:to])
	})
	return passed
}

// sift returns the line without the sentences that match, and those sentences.
func (l *line) sift(matches func(from, to int) bool) (rest string, matched []string) {
	var others []string
	for from, sentence := range sentences(l.tokens) {
		if text := l.text[sentence[0].start:sentence[len(sentence)-1].end]; matches(from, from+len(sentence)) {
			matched = append(matched, text)
		} else {
			others = append(others, text)
		}
	}
	if len(matched) == 0 {
		return l.typed, nil
	}
	return strings.Join(others, " "), matched
}

// ReadChat takes words that were typed for the opponent on the web, and blanks what a mail's chat would.
// It also reports whether they turn to the director, as a paragraph of a mail can.
func ReadChat(text string) (chat string, forDirector bool) {
	var r reader
	if r.load([]mailer.Paragraph{{Lines: strings.FieldsFunc(text, func(c rune) bool { return c == '\n' })}}) {
		forDirector = slices.ContainsFunc(r.lines, func(l *line) bool { return salutation(l.tokens) > 0 })
	}
	return privateWords.ReplaceAllString(text, blanked), forDirector
}
