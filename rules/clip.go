package rules

import "unicode"

// clip makes someone's text short and plain enough to quote in a message.
func clip(text string) string {
	const longest = 40
	var out []rune
	for _, r := range text {
		if len(out) == longest {
			return string(out) + "…"
		}
		if !unicode.IsPrint(r) {
			r = ' '
		}
		out = append(out, r)
	}
	return string(out)
}
