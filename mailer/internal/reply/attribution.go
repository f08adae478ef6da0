package reply

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// mostAttributionLines allows for the narrowest wrapping.
const mostAttributionLines = 6

// attributionAt returns the length in lines of an attribution that starts at line i, or 0.
func attributionAt(lines []line, i int) int {
	text, found := "", 0
	for n, most := 1, paragraphEnd(lines, i, mostAttributionLines)-i; n <= most; n++ {
		piece, follows := lines[i+n-1].text, quoteAt(lines, i+n)
		switch {
		case n == 1:
			text = piece
		case hasAddress(text) && !hasDate(text) && len(piece) < 40 && hasMoment(piece) && !hasMove(piece) &&
			found == 0:
			text, found = text+" "+piece, n // Lotus Notes and Postbox: the sender, then the time
		case !wrapsInto(lines[i].text, text, piece):
			return found
		default:
			text += " " + piece
		}
		// An attribution may seem whole before its last words, which then lead to a colon.
		closed := endsWithAny(text, colons)
		if isAttribution(text, follows) && (found == 0 || closed && (follows || wrote.MatchString(piece))) {
			found = n
			if closed {
				break
			}
		}
	}
	return found
}

// quoteAt reports whether the first written line from i on is plainly quoted.
func quoteAt(lines []line, i int) bool {
	i = nextWritten(lines, min(i, len(lines)))
	return i < len(lines) && (lines[i].marked() || lines[i].startsOurMail())
}

// wrapsInto reports whether text, which begins with the line first, may be an attribution that goes on in piece.
func wrapsInto(first, text, piece string) bool {
	if !hasDate(first) && !hasAddress(first) && !endsWithAny(first, "<") {
		return false
	}
	if hasDate(text) && hasDate(piece) || hasMove(first) || startsWithMove(piece) || endsWithAny(first, "!?") {
		return false
	}
	word, _, _ := strings.Cut(piece, " ")
	if endsWithAny(text, "<(") || len(text)+len(word) >= 60 {
		return true
	}
	// Short lines must look like nothing else: a date with its time of day, or an address in brackets.
	return !readsAsProse(first) && (hasDate(first) && hasMoment(text+" "+piece) ||
		strings.Contains(first, "<") && hasAddress(first) || strings.HasPrefix(piece, "<") && hasDate(first))
}

// readsAsProse reports whether a line opens with more words than any program puts before a date, a name or "wrote".
func readsAsProse(text string) bool {
	if at := wrote.FindStringIndex(text); at != nil {
		text = text[:at[0]]
	}
	words := strings.Fields(text)
	if at := slices.IndexFunc(words, func(w string) bool { return countDigits(w) > 0 || hasAddress(w) }); at >= 0 {
		words = words[:at]
	}
	lower := countLowerCase(words)
	return lower > 2 || lower > 0 && firstPerson.MatchString(strings.Join(words, " ")+" ")
}

// isAttribution asks for less when a quote plainly follows.
func isAttribution(text string, quoteFollows bool) bool {
	closed := endsWithAny(text, colons) || strings.HasSuffix(text, "--")
	named, dated := hasAddress(text), hasDate(text)
	if closed == named && named == dated {
		return closed // all the signs, or none
	}
	verb, moment := wrote.MatchString(text), dated && clockTime.MatchString(text)
	switch bracketed := endsWithAny(text, ">"); {
	case !closed:
		return named && moment && (verb || quoteFollows || bracketed) ||
			quoteFollows && (verb && (named || moment) || named && dated && bracketed)
	case named && (verb || dated || quoteFollows), verb && (moment || quoteFollows):
		return true
	}
	return (verb || moment || dated && quoteFollows) && !firstPerson.MatchString(text)
}

// attributionAfterMove returns where an attribution starts on a line that begins with a turn, or 0.
func attributionAfterMove(text string) int {
	if len(text) > longestIntro || !strings.ContainsAny(text, "@"+colons) || !startsWithMove(text) {
		return 0
	}
	closed := endsWithAny(text, colons)
	if likely := hasAddress(text) && (closed || hasDate(text)) || closed && hasMoment(text); !likely {
		return 0
	}
	at := 0
	for startsWithMove(text[at:]) {
		word, _, _ := strings.Cut(text[at:], " ")
		at = min(len(text), at+len(word)+1)
	}
	return at
}

// findScraps sets aside the lines just above the quote that may be an attribution, or the start of one,
// but that might also be the sender's.
func findScraps(lines []line) {
	quote := slices.IndexFunc(lines, func(l line) bool { return l.role == intro || l.role == quoted && l.text != "" })
	if quote < 0 || !mayAct(lines) {
		return
	}
	end, pieces := quote, 0
	for quote+pieces < len(lines) && lines[quote+pieces].role == intro {
		pieces++
	}
	switch l := lines[quote]; {
	case pieces == 0:
		for end > 0 && lines[end-1].role != typed {
			end--
		}
	case l.opening != attribution, !mayLackItsStart(l.text, pieces):
		return
	}
	top := end
	for top > max(0, end-2*mostAttributionLines) && lines[top-1].role == typed &&
		mayBeInAttribution(lines[top-1].text) {
		top--
	}
	start, narrow := end, pieces > 1 || pieces == 1 && namesNobody(lines[quote].text)
	for i := end - 1; i >= top; i-- {
		if text := lines[i].text; isScrap(text) || narrow && countDigits(text) > 0 {
			start, narrow = i, true
		}
	}
	// What was wrapped so narrowly may have begun with any words.
	if narrow && top > 0 && lines[top-1].role == blank {
		start = top
	}
	for i := start; i < end; i++ {
		lines[i].doubt()
	}
}

// mayLackItsStart reports whether an attribution's first line has no date, or may have only the end of one.
func mayLackItsStart(first string, pieces int) bool {
	return !hasDate(first) || namesNobody(first) ||
		pieces > 1 && (utf8.RuneCountInString(first) < 40 || unicode.IsDigit(firstRune(first)))
}

func namesNobody(text string) bool {
	beginsName := func(r rune) bool { return unicode.In(r, unicode.Lu, unicode.Lo) }
	return !hasAddress(text) && !strings.ContainsFunc(text, beginsName)
}

func mayBeInAttribution(text string) bool {
	sentence := endsWithAny(text, "!?") || endsWithAny(text, fullStops) && readsAsProse(text) ||
		countLowerCase(strings.Fields(text)) > 3 && !hasMoment(text) && !hasAddress(text)
	turn := hasMove(text) || numberedLine.MatchString(text) && !hasDate(text) && !clockTime.MatchString(text)
	return !sentence && !turn && !mayBeCommand(text)
}

func isScrap(text string) bool {
	return hasAddress(text) || hasDate(text) || clockTime.MatchString(text) || endsWithAny(text, colons) ||
		strings.HasPrefix(text, "---") && !isRule(text) || wrote.MatchString(text) && !readsAsProse(text)
}
