package body

import (
	"strings"
	"testing"

	"chesspost/internal/marks"
)

func TestACommandInAnyLanguageNeverStandsAloneOnALine(t *testing.T) {
	for _, word := range strings.Fields("resign Yes void ja Oui sí sì Да nein non нет") {
		var b Body
		b.Add(Paragraph, word, strings.Repeat("word ", proseWidth/len("word "))+word)
		text := b.Text(Opening{})
		if !strings.Contains(text, marks.Moves+word+"\n") || strings.Contains(text, "\n"+word+"\n") {
			t.Errorf("%q could be read as a command in:\n%s", word, text)
		}
	}
}
