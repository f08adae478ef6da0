package intent

import (
	"regexp"
	"strings"

	"chesspost/internal/zones"
	"chesspost/rules"
	"chesspost/tourney"
)

var settingLine = regexp.MustCompile(`(?i)^["“'*]?(?:please,? )?(?:set )?(?:my )?(language|letters|time[ _-]?zone)` +
	`(?: ?[:=] ?| to | is | |\b)(.{0,60}?)(?:,? please)?["”'*]?[.!]?$`)

// readSetting reads a line such as "language it" or "time zone Europe/Rome". A value that we do not know is
// passed on for the office to explain, if it is short. Such a line still counts as words beside a turn.
func (r *reader) readSetting(n int) {
	l := r.lines[n]
	text, o := l.text, openerOf(l.text)
	if o.name != "" {
		text = o.name + " " + o.argument
	}
	m := settingLine.FindStringSubmatch(text)
	if m == nil || strings.Contains(l.text, "?") || r.endsSentenceAbove(n) {
		return
	}
	value := strings.TrimSpace(m[2])
	command, field := tourney.Command(strings.ToLower(m[1])), &r.message.TimeZone
	var known bool
	switch command {
	case tourney.SetLanguage:
		field, known = &r.message.Language, isLanguage(value) && !l.hasMove()
	case tourney.SetLetters:
		field, known = &r.message.Letters, isLanguage(value) && !l.hasMove()
	default:
		command, known = tourney.SetTimeZone, len(zones.Find(value)) > 0
	}
	// "Lingua difficile!" and "Letters are slow" are chat.
	if !known && (o.name != "" || command == tourney.SetLetters) &&
		(strings.Contains(value, " ") && !strings.Contains(l.text, ":") || strings.HasSuffix(l.text, "!")) {
		return
	}
	const longestName = 3 // words
	if !known && (len(strings.Fields(value)) > longestName || l.hasMove() && !strings.Contains(value, "+")) {
		return
	}
	if r.message.Has(command) && !strings.EqualFold(*field, value) {
		value = *field + ", " + value // which names none
	}
	r.add(command)
	*field, l.spent, l.command = value, true, known
}

func isLanguage(name string) bool {
	_, err := rules.ParseLanguage(name)
	return err == nil && name != ""
}
