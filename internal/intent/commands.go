package intent

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"chesspost/internal/msg"
	"chesspost/tourney"
)

var (
	// queryCommands only ask for a mail, so a question mark does not matter.
	queryCommands = []tourney.Command{
		tourney.AskBoard, tourney.AskGames, tourney.AskStandings, tourney.AskHelp, tourney.AskDirector, tourney.AskPGN,
		tourney.AskSignIn,
	}

	confirmCode  = regexp.MustCompile(`(?i:confirm-[a-z2-7]{10})`)
	gameLabel    = pattern(func() string { return `(?i)^` + msg.GameLabel() + `(?:$|\s*[:,.-](?:\s+|$)|\s+)` })
	eventCommand = regexp.MustCompile(`(?i)^(?:please )?([a-z]+):? +(?:me +)?(?:(?:from|for|in|` +
		`of) +)?(.{1,100}?)(?:,? please)?[.!]?$`)
	entryWish = regexp.MustCompile(`(?i)(?:^|[.,!] )I(?:'d like| would like| should like| wish|` +
		` want) to (?:enter|take part|join)(?:[.,!]|$| please| (?:in )?(?:the|your|this) )`)
	nameLine = regexp.MustCompile(`(?i)^` + msg.KeywordName + `(?: ?: ?| )(.{1,200})$`)
	tryLine  = regexp.MustCompile(`(?i)^["“'*]?(?:please )?` + msg.KeywordTry + `\b[:,.]? *`)
)

// findCommands reads the lines that are commands whatever else the mail holds.
func (r *reader) findCommands() {
	for n, l := range r.lines {
		if l.spent || l.inSignature() && !l.alone {
			continue
		}
		r.readGameLabel(n)
		l.command = l.spent || r.readWord(n) || r.readLeave(n)
		l.spent = l.command || r.readTry(n) || r.ctx.Director && r.readRuling(n) ||
			directorLabel.MatchString(l.text) && l.forDirector
		if !l.spent {
			r.readSetting(n)
		}
	}
}

func (r *reader) add(c tourney.Command) {
	if !r.message.Has(c) {
		r.message.Commands = append(r.message.Commands, c)
	}
}

func (r *reader) readWord(n int) bool {
	l := r.lines[n]
	if len(l.tokens) > msg.MostKeywordWords {
		return false
	}
	var words []string
	for _, t := range withoutStops(l.tokens) {
		if !confirmCode.MatchString(t.text) {
			words = append(words, t.word)
		}
	}
	keyword := msg.KeywordOf(strings.Join(words, " "))
	if !keyword.In.HasEnglish() && len(l.tokens) == 1 && r.names.has(l.tokens[0]) {
		return false
	}
	c := tourney.Command(keyword.Command)
	if c == "" || c == tourney.AskDirector && l.inSignature() {
		return false
	}
	if r.endsSentenceAbove(n) || !slices.Contains(queryCommands, c) && strings.Contains(l.text, "?") {
		return false
	}
	r.add(c)
	return true
}

// endsSentenceAbove reports whether line n only finishes a sentence: "I will never", then "resign".
func (r *reader) endsSentenceAbove(n int) bool {
	if n == 0 || r.lines[n-1].spent || !r.lines[n-1].leadsOn() {
		return false
	}
	above := r.lines[n-1].tokens
	lead := sentenceBefore(above, len(above))
	if last := above[len(above)-1]; last.kind == word && r.lines[n-1].paragraph == r.lines[n].paragraph {
		return true
	}
	return denials.in(lead) || negations.in(lastClause(lead)) || doubts.in(lead) || conditions.in(lead)
}

// readGameLabel takes "game 12" from the front of a line, unless a sentence goes on from it.
func (r *reader) readGameLabel(n int) {
	l := r.lines[n]
	m := gameLabel().FindStringSubmatch(l.text)
	if m == nil {
		return
	}
	rest := newLine(l.text[len(m[0]):])
	punctuated := strings.ContainsAny(m[0][strings.Index(m[0], m[1]):], ":,-")
	if len(rest.tokens) > 0 && !punctuated && !rest.onlyMoves() && !opensCommand(rest.text) {
		return
	}
	id, _ := tourney.ParseGameID(m[1])
	r.noteGame(id)
	l.replace(rest.text)
	l.spent = len(rest.tokens) == 0
}

func opensCommand(text string) bool {
	keyword, rest := msg.CutKeyword(text)
	if !keyword.In.HasEnglish() && !keyword.TakesArgument && hasWord(tokenize(rest)) {
		return msg.KeywordOf(text) == keyword && keyword.Command != "" // not "Partita 12 si mette male"
	}
	return keyword.Command != "" || keyword.Action != "" || keyword.Name == msg.KeywordTry
}

func (r *reader) noteGame(id tourney.GameID) {
	if id == 0 {
		return
	}
	if r.message.Game != 0 && r.message.Game != id {
		r.ask(twoGames)
	}
	r.message.Game = id
}

var gameNumber = pattern(func() string {
	return `\b` + msg.Term("game").Pattern() + ` (?:` + msg.Term("number").Pattern() +
		` (?:[.°] )?)?(?:# )?(\d{1,18})\b`
})

// gameIn returns the first game that the tokens name, or 0.
func gameIn(tokens []token) tourney.GameID {
	at := slices.IndexFunc(tokens, gameWords.has)
	if at < 0 {
		return 0
	}
	var words []string
	for _, t := range tokens[at:] {
		words = append(words, t.word)
	}
	m := gameNumber().FindStringSubmatch(strings.Join(words, " "))
	if m == nil {
		return 0
	}
	id, _ := tourney.ParseGameID(m[1])
	return id
}

func (r *reader) readTry(n int) bool {
	l := r.lines[n]
	// "Prova a giocare Cf3" is advice.
	typed := inEnglish(l.text, msg.KeywordTry, func(o opener) bool {
		return o.argument == "" || newLine(o.argument).onlyMoves()
	})
	prefix := tryLine.FindString(typed)
	if prefix == "" {
		return false
	}
	own := newLine(typed[len(prefix):])
	text := own.text
	for _, below := range r.movesBelow(n, !own.hasMove()) {
		if own.hasMove() && (below.tokens[0].kind == number || r.referee(r.tried(text)).san != "") {
			break
		}
		text, below.spent = text+" "+below.text, true
	}
	if text = r.tried(text); text == "" {
		return false // "Try harder"
	}
	if r.message.Try != "" && r.message.Try != text {
		r.ask(twoTries, n)
	}
	r.message.Try = text
	// What follows in its paragraph, up to a turn, is likely to be about the trial, and as private.
	for _, below := range r.lines[n+1:] {
		if below.paragraph != l.paragraph || !below.spent && below.onlyMoves() {
			break
		}
		below.private = true
	}
	return true
}

// tried returns the moves in what follows "try".
func (r *reader) tried(text string) string {
	l := newLine(text)
	runs := runsIn(l.tokens, 0, len(l.tokens))
	if len(runs) == 0 || !l.hasMove() && runs[0].from > 0 {
		return ""
	}
	if len(runs) == 1 {
		return r.reading(runs[0]).text
	}
	return l.text[l.tokens[runs[0].from].start:l.tokens[runs[len(runs)-1].to-1].end]
}

// findEventCommands reads the commands that name an event. Beside a turn,
// "Enter the dragon" and "Withdraw that knight" are chat.
func (r *reader) findEventCommands() {
	for _, l := range r.lines {
		if c, event := eventCommandIn(l.text); c != "" && !l.spent && !l.inSignature() && !asks(l.tokens) &&
			(r.ctx.Position == nil || !l.hasMove()) {
			r.add(c)
			if !strings.EqualFold(event, "please") && !strings.EqualFold(event, "me") {
				r.message.Event = event
			}
			l.spent = true
		} else if r.ctx.Position == nil && !l.inSignature() && entryWish.MatchString(l.text) {
			r.add(tourney.Enter) // an entry is always confirmed, so a sentence will do
			l.spent = true
		}
	}
}

func eventCommandIn(text string) (c tourney.Command, event string) {
	if o := openerOf(text); o.name != "" {
		return o.eventCommand()
	}
	if m := eventCommand.FindStringSubmatch(text); m != nil {
		if keyword := msg.KeywordOf(strings.ToLower(m[1])); keyword.TakesArgument && keyword.In.HasEnglish() {
			return tourney.Command(keyword.Command), strings.Trim(m[2], `"“”'[]`)
		}
	}
	return "", ""
}

func (o opener) eventCommand() (c tourney.Command, event string) {
	const longestName = 100 // bytes
	tokens := tokenize(o.argument)
	first := slices.IndexFunc(tokens, func(t token) bool { return !eventFillers.has(t) || t.text != t.word })
	if first < 0 || len(o.argument) > longestName {
		return "", ""
	}
	c, o.argument = tourney.Command(msg.KeywordOf(o.name).Command), o.argument[tokens[first].start:]
	words := withoutStops(tokens[first:])
	switch {
	case len(words) == 1 && eventNouns.has(words[0]): // "Mi ritiro dal torneo"
		return c, ""
	case !o.givesName(), first > 0 && len(words) == 1 && strings.TrimFunc(words[0].text, unicode.IsLower) == "":
		return "", "" // "Me retiro a dormir"
	}
	return c, strings.Trim(o.argument, `"“”«»„'[].! `)
}

// nameIn returns what follows "name" on a line, or "".
func nameIn(l *line) string {
	if m := nameLine.FindStringSubmatch(inEnglish(l.typed, msg.KeywordName, opener.givesName)); m != nil {
		return strings.TrimSpace(m[1])
	}
	return ""
}

func (r *reader) findName() {
	for _, l := range r.lines {
		if name := nameIn(l); name != "" && r.message.Name == "" {
			r.message.Name, l.spent = name, true
		}
	}
}

// checkCommands asks about commands that contradict each other or were only nearly given.
func (r *reader) checkCommands() {
	m := &r.message
	moved := m.Turn != ""
	switch {
	case m.Has(tourney.No) && (m.Has(tourney.Yes) || m.Has(tourney.OfferDraw) && !moved),
		m.Has(tourney.Enter) && m.Has(tourney.AskWithdraw),
		m.Has(tourney.Subscribe) && m.Has(tourney.Unsubscribe),
		m.Has(tourney.Resign) && (moved || m.Has(tourney.OfferDraw) || m.Has(tourney.Claim) || m.Has(tourney.No)):
		r.ask(contradiction)
	case moved && slices.ContainsFunc(r.lines[r.chosen.first:], func(l *line) bool {
		c := tourney.Command(msg.KeywordOf(l.text).Command)
		return l.command && (hesitations.opens(l.tokens) ||
			c == tourney.No || c == tourney.Undo || stem(l.tokens, string(tourney.Undo)) >= 0)
	}):
		r.ask(takenBack, r.chosen.first)
	case !moved && (m.Has(tourney.OfferDraw) || m.Has(tourney.Claim) || m.Has(tourney.Yes)) &&
		slices.ContainsFunc(r.lines, (*line).withdrawsTurn):
		r.ask(contradiction)
	case moved, len(m.Commands) > 0, m.Try != "", m.Ruling != nil:
	case m.Conditional && !r.ctx.Conditionals:
		r.ask(onlyCondition)
	}
}
