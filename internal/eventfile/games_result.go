package eventfile

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"chesspost/internal/results"
	"chesspost/rules"
	"chesspost/tourney"
)

const withdrawal = `(?:withdrew|withdrawn|withdraws)`

var (
	nameOfLeaver = regexp.MustCompile(`(?i)^(.+?) *\(` + withdrawal + `\)$`)
	whoWithdrew  = regexp.MustCompile(`^(.*?) ?` + withdrawal + `$`)
	// scoreAndWords divides "1-0 (default)", but not "1f-0f".
	scoreAndWords = regexp.MustCompile(`^([^\pL]*?(?:f-0f|f-1f)?)[ ,(]*(?:by |on )?(\pL[\pL /.]*)?\)?$`)
	signs         = strings.NewReplacer(" ", "", "–", "-", "—", "-", "−", "-", ":", "/")

	inPlay = []string{"", "*", "?", "in play", "playing", "in progress", "ongoing", "running", "unfinished"}
	voided = []string{"void", "v", "cancelled", "canceled", "annulled", "not played", "unplayed"}
	// points are results that give only White's score.
	points = map[string]rules.Result{
		"1": rules.WhiteWins, "0": rules.BlackWins, "=": rules.Draw, "=-=": rules.Draw, "=/=": rules.Draw,
	}
	defaults = map[string]rules.Result{
		"+/-": rules.WhiteWins, "+--": rules.WhiteWins, "+-": rules.WhiteWins, "1f-0f": rules.WhiteWins,
		"-/+": rules.BlackWins, "--+": rules.BlackWins, "-+": rules.BlackWins, "0f-1f": rules.BlackWins,
		"-/-": rules.BothLose, "0f-0f": rules.BothLose,
	}
	// reasons are what may follow a result. Each can be cut short, as in "1-0 def."
	reasons = [][2]string{
		{"defaulted", tourney.ByDefault}, {"forfeited", tourney.ByDefault}, {"ff", tourney.ByDefault},
		{"walkover", tourney.ByDefault}, {"w/o", tourney.ByDefault}, {"time", tourney.ByTime},
		{"resigned", tourney.ByResignation}, {"resigns", tourney.ByResignation}, {"resignation", tourney.ByResignation},
		{"agreed", tourney.ByAgreement}, {"agreement", tourney.ByAgreement},
		{"adjudicated", tourney.ByRuling}, {"adjudication", tourney.ByRuling}, {"ruling", tourney.ByRuling},
		{"mate", ""},
	}
)

// setPlayers takes two names, either of which may end in "(withdrew)".
func (g *game) setPlayers(white, black string) {
	for side, name := range [2]string{oneLine(white), oneLine(black)} {
		if m := nameOfLeaver.FindStringSubmatch(name); m != nil {
			name, g.Withdrew[side] = m[1], true
		}
		g.Players[side] = name
	}
}

// setResult takes a result as a society's records have it. It must agree with any that ends the moves.
func (g *game) setResult(written string) {
	text := strings.ToLower(oneLine(written))
	switch leaver := whoWithdrew.FindStringSubmatch(text); {
	case slices.Contains(inPlay, text):
	case slices.Contains(voided, text):
		g.Void = true
		return
	case leaver != nil:
		g.setLeaver(leaver[1])
	default:
		if g.Result, g.Reason = scored(text); g.Result == "" {
			g.faultf("%.40q is not a result. Write 1-0, 0-1, 1/2-1/2, 0-0, void, or * for a game in play. "+
				"If a spreadsheet has made a date of it, format the column as text and type it again", written)
			return
		}
	}
	switch final := (rules.Record{Score: g.Record.Score}).Result(); {
	case final == rules.Unfinished, final == rules.BothLose: // which may be castling
	case g.Result == "":
		g.Result = final
	case g.Result != final:
		g.faultf("the result is given as %s, but %s follows the moves", g.Result, final)
	}
	// The tag tells the referee whether a last 0-0 is castling.
	g.Record.Tags = append(g.Record.Tags, rules.Tag{Name: "Result", Value: string(cmp.Or(g.Result, rules.Unfinished))})
}

func (g *game) setLeaver(who string) {
	for side, colour := range [2]string{"white", "black"} {
		alone := who == "" && g.Players[1-side] == ""
		if g.Players[side] != "" && (alone || who == colour || who == "both" ||
			strings.EqualFold(who, g.Players[side])) {
			g.Withdrew[side] = true
		}
	}
	if g.Withdrew == [2]bool{} {
		g.faultf(`the result does not say who withdrew. Write "white withdrew" or "black withdrew"`)
	}
}

// scored reads a result and any reason after it. The result is "" if either is not understood.
func scored(text string) (result rules.Result, reason string) {
	if result = results.Parse(text); result != "" {
		return result, ""
	}
	m := scoreAndWords.FindStringSubmatch(text)
	if m == nil {
		return "", ""
	}
	score, words := signs.Replace(m[1]), strings.Trim(m[2], " .")
	if result = results.Parse(m[1]); result == "" {
		result = points[score]
		if defaults[score] != "" {
			result, reason = defaults[score], tourney.ByDefault
		}
	}
	if words == "" {
		return result, reason
	}
	for _, known := range reasons {
		if strings.HasPrefix(known[0], words) && len(words) >= min(len(known[0]), 3) {
			return result, known[1]
		}
	}
	return "", ""
}
