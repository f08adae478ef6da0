package intent

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"chesspost/internal/suggest"
	"chesspost/tourney"
)

// hint returns a command that was not given, but was misspelt or spoken of.
func (r *reader) hint() tourney.Command {
	var hints []tourney.Command
	for n, l := range r.lines {
		if l.command && r.message.Proposal != "" && givesLeave(l) {
			hints = append(hints, tourney.AskLeave) // the question about the turn sets it aside
		}
		if l.spent && !l.forDirector || l.inSignature() && !l.alone {
			continue
		}
		tokens := l.tokens
		if r.endsSentenceAbove(n) {
			tokens = slices.Concat(r.lines[n-1].tokens, tokens)
		} else if n+1 < len(r.lines) && r.endsSentenceAbove(n+1) {
			continue // it is read with the line below
		} else {
			hints = append(hints, r.misspelt(n))
		}
		for at, sentence := range sentences(tokens) {
			// "Resign? Never!"
			if next := withoutStops(sentenceFrom(tokens, at+len(sentence))); len(next) > 2 || !negations.in(next) {
				hints = append(hints, r.spokenOf(sentence))
			}
		}
		if r.message.Turn == "" && r.message.Proposal == "" && namesTwoDays(l.text) {
			hints = append(hints, tourney.AskLeave)
		}
	}
	// The gravest comes first: "I am ill and must withdraw" does not ask for leave.
	for _, c := range slices.Concat(hintOrder, queryCommands) {
		if slices.Contains(hints, c) && (!r.message.Has(c) || r.message.Proposal != "" && c == tourney.AskLeave) {
			return c
		}
	}
	return ""
}

func givesLeave(l *line) bool {
	_, found := leaveIn(l)
	return found
}

var hintOrder = []tourney.Command{
	tourney.AskWithdraw, tourney.Resign, tourney.OfferDraw, tourney.Claim, tourney.Enter, tourney.AskLeave,
	tourney.Undo, tourney.Unsubscribe,
}

// misspelt returns the command nearest to a word that has line n to itself.
func (r *reader) misspelt(n int) tourney.Command {
	words := slices.DeleteFunc(withoutStops(r.lines[n].tokens), politeWords.has)
	// Below the first line a capital begins a name, and James does not ask for games.
	if len(words) != 1 || r.names.has(words[0]) || n > 0 && words[0].text != words[0].word {
		return ""
	}
	word := words[0].word
	if word == "status" {
		return tourney.AskGames
	}
	var known []string
	for _, c := range slices.Concat(hintOrder, queryCommands) {
		// To suggest, a word's start or end is near it, but "sign" and "standing-room" are no slips.
		if extra := utf8.RuneCountInString(word) - len(c); -1 <= extra && extra <= 2 {
			known = append(known, string(c))
		}
	}
	return tourney.Command(suggest.Nearest(word, known))
}

// spokenOf returns the command that a sentence asks for in other words.
func (r *reader) spokenOf(sentence []token) tourney.Command {
	words := withoutStops(sentence)
	// object returns what follows a word that the writer wishes, and whether they do.
	object := func(at int) ([]token, bool) {
		if at < 0 || !wishes(sentence, at) {
			return nil, false
		}
		return firstClause(sentence[at+1 : min(at+6, len(sentence))]), true
	}
	withdrawn, withdraws := object(stem(sentence, "withdr"))
	given, quits := object(max(stem(sentence, "resign"), quitting.last(sentence)))
	left, leaves := object(stem(sentence, "leav"))
	_, claims := object(stem(sentence, "claim"))
	draw := slices.IndexFunc(sentence, func(t token) bool { return t.word == "draw" || drawWords.has(t) })
	entry := max(entering.last(sentence), eventNouns.last(sentence))
	switch {
	case withdraws && !turnNouns.in(withdrawn) && !pointers.opens(withdrawn) && draw < 0 &&
		!slices.ContainsFunc(withdrawn, token.isMove),
		quits && eventNouns.in(given), leaves && eventNouns.in(left[:min(len(left), 2)]):
		return tourney.AskWithdraw
	case quits && !pieceNames.in(given):
		return tourney.Resign
	case stem(sentence, "unsubscrib") >= 0 && !negations.in(words):
		return tourney.Unsubscribe
	case claims:
		return tourney.Claim
	case draw >= 0 && !negations.in(lastClause(sentence[:draw+1])) && !negations.opens(sentence[draw+1:]) &&
		!refusals.in(words) && (nearCommands.in(words) || asks(sentence) || len(words) <= 3 || drawOffers.in(words)):
		return tourney.OfferDraw
	case r.ctx.Position == nil && entry >= 0 && !negations.in(lastClause(sentence[:entry+1])) &&
		(entering.in(words) || r.ctx.Name == "") &&
		(firstPersons.in(words) || politeWords.in(words) || asks(sentence) || len(words) <= 5):
		return tourney.Enter
	case leaves && !objects.opens(left) && !slices.ContainsFunc(left, token.isMove) && firstPersons.in(words),
		absences.in(words) && !pastWords.in(words) && !possessors.in(words) && !returns.in(words) &&
			(!asks(sentence) || firstPersons.in(words)):
		return tourney.AskLeave
	}
	return ""
}

// wishes reports whether the writer says the word at an index of themselves, and does not deny it.
func wishes(sentence []token, at int) bool {
	lead := lastClause(sentence[:at+1])
	if and := joinWords.last(lead); and >= 0 { // "I cannot go on and must withdraw"
		lead = lead[and:]
	}
	ownClause := lead[max(firstPersons.last(lead), 0):] // "I regret that I must withdraw"
	denied := negations.in(lead) && !idioms.in(lead) || negations.opens(sentence[at+1:]) || denials.in(ownClause) ||
		pastWords.in(lead) || conditions.in(sentence[:at]) && !courtesies.in(sentence)
	own := firstPersons.in(sentence[:at]) || politeWords.in(sentence) || len(withoutStops(sentence)) <= 5
	return own && !denied && !isAnothers(withoutStops(lead))
}

// stem returns where a word that begins so stands, or -1.
func stem(tokens []token, start string) int {
	return slices.IndexFunc(tokens, func(t token) bool { return strings.HasPrefix(t.word, start) })
}

var numericDate = regexp.MustCompile(`\b\d\d?(?:\.\d\d?\.|/\d\d?\b)|\b\d{4}-\d\d-\d\d\b`)

// namesTwoDays knows a span of days by its shape, in any language that leave is read in.
func namesTwoDays(text string) bool {
	pieces := datePiece.FindAllString(strings.ToLower(text), -1)
	days := count(pieces, func(piece string) bool {
		numbers := numbersIn(piece)
		return len(numbers) == 1 && numbers[0] <= 31
	})
	month := slices.ContainsFunc(pieces, func(piece string) bool { return monthOf(piece) > 0 })
	return len(numericDate.FindAllString(text, 2)) == 2 || month && days >= 2 && !newLine(text).hasMove()
}
