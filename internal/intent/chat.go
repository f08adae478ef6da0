package intent

import (
	"regexp"
	"strings"

	"chesspost/internal/english"
	"chesspost/mailer"
)

const maxChat = 4000

// privateWords would let the opponent write as the sender, or to them.
var privateWords = regexp.MustCompile(gameToken.String() + `|` + confirmCode.String() +
	`|<?(mailto:)?[^\s<>@]+@[^\s<>@]+\.[^\s<>@,;]+>?`)

// chat returns the lines that nothing else has claimed, in their paragraphs.
func (r *reader) chat() string {
	var chat strings.Builder
	paragraph := -1
	for _, l := range r.lines {
		if l.spent || l.withheld || l.place != mailer.InText {
			continue
		}
		text := l.typed
		if strings.ContainsAny(text, "#@-") {
			text = strings.TrimSpace(privateWords.ReplaceAllString(text, "[…]"))
		}
		if chat.Len() > 0 {
			chat.WriteByte('\n')
			if l.paragraph != paragraph {
				chat.WriteByte('\n')
			}
		}
		chat.WriteString(text)
		paragraph = l.paragraph
	}
	return english.Clip(chat.String(), maxChat)
}
