package intent

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"chesspost/internal/msg"
	"chesspost/internal/results"
	"chesspost/internal/span"
	"chesspost/tourney"
)

var (
	reasonLine = regexp.MustCompile(`(?i)^` + msg.KeywordReason + `(?: ?: ?| )(.+)$`)
	rulingLine = regexp.MustCompile(`^(take[ -]?back|[a-z]+):?` +
		`(?: +(?:(?:in |for |of )?game #?(\d{1,18}):?)? *(.*?) *(?:(?:in |for |of )?game #?(\d{1,18}))?)?[.!]?$`)
)

func (r *reader) readRuling(n int) bool {
	l := r.lines[n]
	m := rulingLine.FindStringSubmatch(strings.ToLower(l.text))
	if m == nil {
		return false
	}
	action := tourney.Action(msg.KeywordOf(strings.NewReplacer(" ", "", "-", "").Replace(m[1])).Action)
	if action == "" {
		return false
	}
	ruling, ok := parseRuling(action, m[3])
	switch {
	case !ok && !strings.ContainsAny(m[3], digits) && m[3] != "":
		return false // "Pause for thought"
	case !ok:
		r.ask(badRuling, n)
	case r.message.Ruling != nil:
		r.ask(twoRulings, n)
	default:
		id, _ := tourney.ParseGameID(m[2] + m[4])
		r.noteGame(id)
		r.message.Ruling = &ruling
	}
	return true
}

func parseRuling(action tourney.Action, argument string) (tourney.Ruling, bool) {
	ruling := tourney.Ruling{Action: action}
	switch action {
	case tourney.SetResult:
		if argument == "void" {
			return tourney.Ruling{Action: tourney.Void}, true
		}
		ruling.Result = results.Parse(argument)
		return ruling, ruling.Result != ""
	case tourney.Provisional:
		ruling.Result = results.Parse(strings.TrimPrefix(argument, "result "))
		return ruling, ruling.Result != ""
	case tourney.Extend:
		extra, err := span.Parse(strings.TrimPrefix(argument, "by "))
		ruling.Extra = time.Duration(extra)
		return ruling, err == nil && extra > 0
	case tourney.TakeBack:
		if argument != "" {
			turns, err := strconv.Atoi(strings.TrimSuffix(strings.TrimSuffix(argument, "s"), " turn"))
			ruling.Turns = turns
			return ruling, err == nil && turns > 0
		}
	}
	return ruling, argument == ""
}

// findReason takes the line that begins "reason", with the rest of its paragraph.
func (r *reader) findReason() {
	var reason []string
	paragraph := -1
	for _, l := range r.lines {
		if m := reasonLine.FindStringSubmatch(l.typed); m != nil && paragraph < 0 {
			reason, paragraph, l.spent = []string{m[1]}, l.paragraph, true
		} else if l.paragraph == paragraph && !l.spent {
			reason, l.spent = append(reason, l.typed), true
		}
	}
	r.message.Ruling.Reason = strings.Join(reason, " ")
}
