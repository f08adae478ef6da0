package pgn

import (
	"strings"

	"chesspost/rules"
)

var withoutBraces = strings.NewReplacer("{", "(", "}", ")").Replace

// annotated writes a score with its notes as movetext on one line. A diagram is marked as ChessBase does it.
func annotated(score []rules.Token) string {
	var out strings.Builder
	for i, token := range score {
		text, space := token.Text, " "
		switch token.Kind {
		case rules.CommentToken:
			text = "{" + withoutBraces(text) + "}"
		case rules.DiagramToken:
			text = "{[#]}"
		case rules.OpenToken:
			text = "("
		case rules.CloseToken:
			text, space = ")", ""
		case rules.DividerToken:
			space = ""
		}
		if i == 0 || score[i-1].Kind == rules.OpenToken || score[i-1].Kind == rules.DividerToken {
			space = ""
		}
		out.WriteString(space + text)
	}
	return out.String()
}
