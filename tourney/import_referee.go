package tourney

import (
	"cmp"
	"regexp"
	"slices"

	"chesspost/internal/msg"
	"chesspost/rules"
)

// referee finds a row's start, plays its moves and settles how it ended.
func (im *importing) referee(row *importRow, language rules.Language) {
	decided := row.Void || cmp.Or(row.Result, rules.Unfinished) != rules.Unfinished
	if !row.isGame() && (decided || row.Record.Score != "") && row.Players != [2]string{} && !row.satOut() {
		row.fault("import.one_player")
	}
	if row.stage == nil || !row.isGame() {
		return
	}
	if decided && !row.Void && !isResult(row.Result) {
		row.fault("ruling.bad_result")
		return
	}
	start, found := row.findStart()
	if !found {
		return
	}
	_, position, err := row.stage.draw.setUp(start)
	if err != nil {
		row.fault("import.bad_start", "Why", err)
		return
	}
	verdict := row.Record.Check(position, language)
	moved := !verdict.Legal || len(verdict.Turns) > 0
	switch {
	case moved && row.start == nil && !row.UsualStart:
		row.fault("import.needs_start")
		return
	case !verdict.Legal:
		row.fault("import.illegal", "Turn", verdict.ErrorTurn, "Why", verdict.Refusal.Reason)
		return
	case moved:
		row.start = &start
	}
	for _, turn := range verdict.Turns {
		row.turns = append(row.turns, Turn{Moves: turn.SAN(), State: turn.After.State()})
	}
	row.end = endingOf(verdict.Outcome)
	if decided {
		d := row.stage.draw
		row.settle(&game{Variant: d.Variant, Definition: d.Definition, Start: position.State(), Turns: row.turns})
	}
	if words := lastWords.FindStringSubmatch(row.Record.Score); row.end == nil && words != nil &&
		words[1] != "check" && row.Withdrew == [2]bool{} {
		row.fault("import.ends_in_words", "Words", words[1])
	}
	if row.end == nil && im.overdue() && row.Withdrew == [2]bool{} && row.Faults == nil {
		row.fault("import.past_end", "When", im.endDate())
	}
}

// lastWords matches words that follow the moves, outside a comment's braces. They may tell of a resignation.
var lastWords = regexp.MustCompile(`(?:^|[\s(])(\pL{4,}(?: \pL+){0,4})[\s.!)*]*$`)

// findStart sets the row's start if the file gives it or the stage has only one, and else returns the usual start.
func (row *importRow) findStart() (start DrawnStart, found bool) {
	stage := row.stage
	position, err := row.Record.Start(stage.namer.variant)
	switch {
	case err != nil:
	case position.Variant() != stage.namer.variant:
		row.fault("import.other_variant", "Game", position.Variant().Name(), "Event", stage.namer.variant.Name())
		return start, false
	case row.Start != "":
		start, err = stage.namer.read(row.Start)
	case row.Record.Tag("FEN") != "" || stage.only == nil:
		start = stage.name(position)
		if row.Record.Tag("FEN") == "" {
			return start, true
		}
	default:
		start = *stage.only
	}
	if err != nil {
		row.fault("import.bad_start", "Why", err)
		return start, false
	}
	row.start = &start
	return start, true
}

// settle gives a row the ending that its file states. row.end is the board's so far.
func (row *importRow) settle(played *game) {
	onBoard := row.end
	row.end = row.statedEnding()
	overrules := row.Void || row.end.reason == ByRuling || row.end.reason == ByWithdrawal
	switch {
	case overrules:
	case onBoard != nil && onBoard.result != row.Result:
		row.fault("import.result_differs", "Result", row.Result, "Board", onBoard.result, "Why", onBoard.why)
	case onBoard != nil:
		row.end = onBoard
	case row.Result == rules.Draw && row.end.reason == ByRecord && row.Reason != "":
		if claimed, _ := played.claimedDraw(); claimed != nil && claimed.reason == row.Reason {
			row.end = claimed
		}
	}
}

// statedEnding returns the file's result, with its reason if that fits.
func (row *importRow) statedEnding() *ending {
	result, reason := row.Result, row.Reason
	loser := slices.Index([]rules.Result{rules.White: rules.BlackWins, rules.Black: rules.WhiteWins}, result)
	leaver := slices.Index(row.Withdrew[:], true)
	switch {
	case row.Void && reason == ByWithdrawal && leaver >= 0:
		end := lossBy(bothSides[leaver], reason)
		end.result = rules.Unfinished
		return end
	case row.Void && reason == ByRuling:
		return Ruling{Action: Void}.ending(nil)
	case row.Void:
		return unplayed()
	case reason == ByRuling:
		return Ruling{Action: SetResult, Result: result}.ending(nil)
	case loser >= 0 && slices.Contains([]string{ByResignation, ByTime, ByWithdrawal, ByDefault}, reason):
		return lossBy(bothSides[loser], reason)
	case result == rules.BothLose && (reason == ByTime || reason == ByDefault):
		return &ending{result: result, reason: ByDefault, why: msg.New("ending.both_defaulted")}
	case result == rules.Draw && reason == ByAgreement:
		return agreed()
	}
	return &ending{result: result, reason: ByRecord, why: msg.New("ending.recorded")}
}

func unplayed() *ending {
	return &ending{result: rules.Unfinished, reason: ByRecord, why: msg.New("ending.not_played")}
}
