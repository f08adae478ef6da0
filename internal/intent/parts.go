package intent

import (
	"slices"
	"strings"

	"chesspost/internal/msg"
	"chesspost/mailer"
	"chesspost/tourney"
)

// mostParts bounds the work that one mail can cause. What stands under further games belongs to none.
const mostParts = 100

// dressedLabel is a game's line with a bullet or emphasis, or with the opponent's name: "- Game 12 v Bob: Nf3".
var dressedLabel = pattern(func() string {
	return `(?i)^[-*•_ ]*(` + msg.GameLabel() + `)[*_]*(?:,? +(?:` + msg.Term("versus").Pattern() +
		`\.? [\pL .'-]{1,60}|\([\pL .'-]{1,60}\))(?:[*_]* ?:[*_]*|[*_]*$)|:[*_]+|$)`
})

// Split divides a mail at each line such as "game 12" or "game 12: Nf3". The first part is for no game.
func Split(body mailer.Body, ctx tourney.Context) []mailer.Part {
	var games []tourney.GameID
	return body.Split(ctx.Sent, func(text, above string, current uint64) (uint64, string) {
		if !gameMention().MatchString(plainPunctuation(text)) {
			return current, text
		}
		game, label := gameOfLine(text)
		if game == 0 || current != 0 && runsOn(above, text) {
			game, label = tourney.GameID(current), text
		}
		known := slices.Contains(games, game)
		// Once another game has been spoken of, what follows may be meant for either.
		if namesOtherGame(text, game) || !known && len(games) == mostParts {
			return 0, text
		}
		if !known {
			games = append(games, game)
		}
		return uint64(game), label
	})
}

// runsOn reports whether a line may only go on with the sentence above it.
func runsOn(above, text string) bool {
	l := newLine(above)
	if len(l.tokens) == 0 || !isProse(l.tokens[len(l.tokens)-1]) {
		return false
	}
	return wrapped(above, text) || openEndings.has(l.tokens[len(l.tokens)-1])
}

// gameOfLine returns the game whose part a line begins, or 0, and the line as the reader knows it, if it says any more.
func gameOfLine(text string) (tourney.GameID, string) {
	if found := dressedLabel().FindStringSubmatch(text); found != nil {
		text = strings.TrimSpace(found[1] + ": " + strings.TrimSpace(text[len(found[0]):]))
	} else if bare := strings.TrimLeft(text, "-*• "); bare != "" {
		text = bare
	}
	r := reader{lines: []*line{newLine(text)}}
	r.readGameLabel(0)
	if r.lines[0].spent {
		text = ""
	}
	return r.message.Game, text
}

var gameMention = pattern(func() string {
	games := `(?:` + msg.Term("game").Pattern() + `|` + msg.Term("games").Pattern() + `)`
	return `(?i)\b` + games + `:? ?(?:` + msg.Term("number").Pattern() + `\.? ?)?#? ?(\d{1,18})\b`
})

func namesOtherGame(text string, than tourney.GameID) bool {
	return slices.ContainsFunc(gameMention().FindAllStringSubmatch(plainPunctuation(text), -1), func(m []string) bool {
		id, _ := tourney.ParseGameID(m[1])
		return id != than
	})
}
