package intent

import "strings"

// announces reports whether the writer speaks of their own move: "I will play"
// and "here goes", but not "I remember playing" or "Fischer played".
func announces(words []token) bool {
	if ownVerbs.in(words) {
		return true
	}
	subject := firstPersons.last(words)
	// "A good move here is" speaks of anybody's.
	if subject < 0 && len(words) > 0 && words[0].word == "a" && words[len(words)-1].word == "is" ||
		isReported(words, subject) || isOnlyContemplated(words[subject+1:]) {
		return false
	}
	for i := subject + 1; i < len(words); i++ {
		t := words[i]
		if cues.opens(words[i:]) {
			return true
		}
		if !helpers.has(t) && !fillers.has(t) && !strings.HasSuffix(t.word, "ly") {
			return false
		}
	}
	return cues.in(words) // "Heute spiele ich"
}

// isReported reports whether the subject hangs from another verb, as in "I dreamt I played".
func isReported(words []token, subject int) bool {
	if subject < 1 {
		return false
	}
	before := words[subject-1]
	if words[subject].word == "me" { // "My coach wants me to play"
		return before.word != "let" && !prepositions.has(before)
	}
	return subject > 1 && words[subject-2].word == "i" && before.kind == word && !helpers.has(before) &&
		!linkWords.has(before) && !cues.has(before)
}

// isOnlyContemplated finds a "to play" that follows from no decision.
func isOnlyContemplated(words []token) bool {
	for i := 1; i+1 < len(words); i++ {
		if words[i].word == "to" && cues.has(words[i+1]) && !decisionWords.has(words[i-1]) &&
			!turnNouns.has(words[i-1]) && !replyNouns.has(words[i-1]) {
			return true
		}
	}
	return false
}
