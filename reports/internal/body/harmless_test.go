package body

import (
	"strings"
	"testing"

	"chesspost/internal/marks"
	"chesspost/internal/msg"
)

func TestACommandInAnyLanguageNeverStandsAloneOnALine(t *testing.T) {
	commands := strings.Fields("void Yes Да нет")
	for _, l := range msg.Languages() {
		for _, term := range []msg.Term{"resign", "draw", "yes", "no", "undo", "cancel conditions", "withdraw"} {
			commands = append(commands, l.Phrases(term)...)
		}
		commands = append(commands, l.Phrases("polite")[0]+" "+l.Phrases("resign")[0])
	}
	for _, command := range commands {
		var b Body
		b.Add(Paragraph, command)
		for words := 8; words <= proseWidth/len("word "); words++ {
			lead := strings.Repeat("word ", words)
			b.Add(Paragraph, lead+command, lead+command+" "+strings.Repeat("x", proseWidth-10))
			bound := bindLastWord(lead + command)
			for at := range bound {
				if bound[at] == ' ' && isCommand(bound[at:]) {
					t.Errorf("rewrapping may leave %q by itself", bound[at:])
				}
			}
		}
		text := b.Text(Opening{})
		for line := range strings.Lines(text) {
			if !strings.HasPrefix(line, marks.Moves) && isCommand(line) {
				t.Errorf("%q could be read as a command in:\n%s", line, text)
			}
		}
	}
}
