// Package marks holds the fixed strings that chesspost writes into its mails
// so that it can recognise its own words when a reply quotes them.
package marks

import (
	"sync"

	"chesspost/internal/msg"
)

const (
	// Preview starts the first line of every mail, which says what the mail is.
	Preview = "=== "
	// PreviewEnd ends that line.
	PreviewEnd = " ==="
	// Top is the second line of every English mail whose reply comes to us. In older mail it is the first.
	Top = "=== Please reply above this line ==="
	// Bottom is the last line of every English mail.
	Bottom = "=== End of chesspost message ==="
	// Moves starts each line that shows moves, a command word or an example.
	Moves = "| "
	// Chat starts each line of an opponent's chat.
	Chat = "» "
)

// TopIn returns [Top] in a language.
func TopIn(l msg.Language) string { return written(l, "top", Top)[0] }

// BottomIn returns [Bottom] in a language.
func BottomIn(l msg.Language) string { return written(l, "bottom", Bottom)[0] }

// Tops and Bottoms list those lines in every language, with any wordings that earlier mail had.
var (
	Tops    = sync.OnceValue(func() []string { return everWritten("top", Top) })
	Bottoms = sync.OnceValue(func() []string { return everWritten("bottom", Bottom) })
)

func everWritten(term msg.Term, english string) (lines []string) {
	for _, l := range msg.Languages() {
		lines = append(lines, written(l, term, english)...)
	}
	return lines
}

func written(l msg.Language, term msg.Term, english string) (lines []string) {
	for _, words := range l.Phrases(term) {
		lines = append(lines, Preview+words+PreviewEnd)
	}
	if lines == nil {
		return []string{english}
	}
	return lines
}
