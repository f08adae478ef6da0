package intent

import (
	"slices"
	"strings"

	"chesspost/internal/english"
	"chesspost/mailer"
	"chesspost/rules"
	"chesspost/tourney"
)

// ReadLines reads a text that should hold nothing but conditional lines, from a position in which the opponent is to
// move. They are as in [tourney.Message]. If any part of the text is not understood, it returns only the reasons.
func ReadLines(text string, from *rules.Position, writer tourney.Player) (lines [][]string, faults []string) {
	var typed mailer.Paragraph
	for line := range strings.Lines(text) {
		if line = english.OneLine(line); line != "" {
			typed.Lines = append(typed.Lines, line)
		}
	}
	r := reader{
		ctx: tourney.Context{
			Position: from, Conditionals: true, Waiting: true,
			Language: writer.Language, MailLanguage: writer.MailLanguage,
		},
		readings: map[string]rules.Turn{},
	}
	words := r.answerReader()
	if !r.load([]mailer.Paragraph{typed}) {
		return nil, []string{words.Say("own.lines_too_long")}
	}
	r.findClauses()
	if at := slices.IndexFunc(r.lines, func(l *line) bool { return !l.spent }); at >= 0 {
		return nil, []string{words.Say("own.line_unread", "Line", english.Clip(r.lines[at].text, maxUnclear))}
	}
	r.readClauses()
	// What was assumed of lines without numbers is no fault, since they are shown back with them.
	m, guessed := r.message, words.Say("lines.guessed")
	if faults = slices.DeleteFunc(m.LineFaults, func(fault string) bool { return fault == guessed }); len(faults) > 0 {
		return nil, faults
	} else if m.Conditional || m.Lines == nil && typed.Lines != nil {
		return nil, []string{words.Say("lines.not_understood")}
	}
	return m.Lines, nil
}
