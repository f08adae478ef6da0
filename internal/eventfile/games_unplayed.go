package eventfile

import (
	"fmt"
	"regexp"
	"strings"

	"chesspost/rules"
	"chesspost/tourney"
)

// unplayedMark begins a line that PGN has other programs pass over.
const unplayedMark = "%chesspost "

var markedLine = regexp.MustCompile(`(?m)^` + unplayedMark)

// MarkUnplayed makes a game of PGN one that only [ReadGames] reads.
func MarkUnplayed(pgn string) string {
	lines := strings.FieldsFunc(pgn, func(r rune) bool { return r == '\n' })
	return unplayedMark + strings.Join(lines, "\n"+unplayedMark) + "\n\n"
}

// Unpaired writes, for [ReadGames] alone, each round of a Swiss in which a player had no game.
// A bye is a win against nobody, and any other such round a loss.
func Unpaired(s tourney.Standings) string {
	var out strings.Builder
	for i, stage := range s.Stages {
		for _, group := range stage.Groups {
			for _, row := range group.Rows {
				for round, meeting := range row.Rounds {
					if stage.Format == tourney.Swiss && meeting.Opponent == 0 {
						out.WriteString(MarkUnplayed(unpaired(s.Name, i+1, group.Name, row, round)))
					}
				}
			}
		}
	}
	return out.String()
}

var tagValue = strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace

func unpaired(event string, stage int, group string, row tourney.Row, round int) string {
	result, withdrew := rules.BlackWins, ""
	if row.Rounds[round].Bye {
		result = rules.WhiteWins
	}
	if row.Withdrawn {
		withdrew = `[WhiteWithdrew "1"]`
	}
	return fmt.Sprintf(`[Event "%s"]
[Round "%d"]
[White "%s"]
[Black "bye"]
[Result "%s"]
[Stage "%d"]
[Section "%s"]
%s
%[4]s
`, tagValue(event), round+1, row.Player.ID, result, stage, tagValue(group), withdrew)
}
