// Package rewrap does to a quote what a mail program may.
package rewrap

import "strings"

// Lines breaks a text's lines at a width.
func Lines(text string, width int) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		column := 0
		for i, word := range strings.Fields(line) {
			if column += len(word) + 1; i > 0 && column > width {
				out.WriteByte('\n')
				column = len(word)
			} else if i > 0 {
				out.WriteByte(' ')
			}
			out.WriteString(word)
		}
		out.WriteByte('\n')
	}
	return out.String()
}
