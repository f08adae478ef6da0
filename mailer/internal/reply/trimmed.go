package reply

import "slices"

// releaseBelowIndent gives back what stands at the margin below a quote that is shown by its indent.
func releaseBelowIndent(lines []line) bool {
	start := nextWritten(lines, 0)
	end := start + slices.IndexFunc(lines[start:], func(l line) bool { return l.role != blank && !l.indented })
	if end <= start || lines[end-1].role != blank || slices.ContainsFunc(lines[end:], func(l line) bool {
		return l.role != blank && (l.role != unclaimed || l.indented || isDiagramRow(l.text))
	}) {
		return false
	}
	release(lines[end:], InQuote)
	return true
}

// releaseLastTurn looks in an unmarked quote that the sender has trimmed, so that nothing shows where it ends.
// Our mails begin no line with a move, so the last one that does may be the sender's. It is trusted no more
// than a signature.
func releaseLastTurn(lines []line) {
	at := len(lines) - 1
	for ; at >= 0 && (lines[at].role != unclaimed || !startsWithMove(lines[at].text)); at-- {
		if lines[at].role != blank && lines[at].role != unclaimed {
			return
		}
	}
	// A turn without a number may take a line for each move.
	for at > 0 && !numberedLine.MatchString(lines[at].text) && lines[at-1].role == unclaimed &&
		startsWithMove(lines[at-1].text) {
		at--
	}
	if at < 0 || slices.ContainsFunc(lines[:at], func(l line) bool { return l.text == "--" || isDiagramRow(l.text) }) {
		return
	}
	if !beginsAnswer(lines, at) {
		return
	}
	release(lines[at:], InSignature)
}

// beginsAnswer reports whether the quote may have ended above line i, and does not lead up to it as to an example.
func beginsAnswer(lines []line, i int) bool {
	above := i - 1
	for above >= 0 && lines[above].role == blank {
		above--
	}
	if above < 0 {
		return true
	}
	text := lines[above].text
	_, _, headerField := cutLabel(text)
	switch {
	case hasChatMark(text), endsWithAny(text, colons):
		return false
	case above == i-1:
		return hasMove(text) && numberedLine.MatchString(lines[i].text)
	}
	return hasMove(text) || headerField || lines[above].ours || endsWithAny(text, fullStops+commas+"]=")
}
