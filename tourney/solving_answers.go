package tourney

import (
	"strings"
	"time"
	"unicode/utf8"

	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/rules"
	"chesspost/tourney/internal/clock"
	"chesspost/tourney/internal/solving"
)

// solvingKind is the solving competition as a [circularKind].
type solvingKind struct{}

func (solvingKind) noun() string    { return "set of problems" }
func (solvingKind) blank() response { return new(answers) }

// answers is what a solver sends at one time. The problems that it leaves out keep their earlier answers.
type answers struct {
	Parts []solving.Part `json:"parts"`
	// byEditor is set if the editor has entered them, and so needs no alert.
	byEditor bool
}

func (a answers) shown(_ *officeTx, _ *circular) (lines []msg.Message) {
	for _, p := range a.Parts {
		lines = append(lines, msg.New("solving.given", "Number", p.Problem, "Answer", quotedLine(p.Text)))
	}
	return lines
}

func (a answers) record(t *officeTx, c *circular, from respondent) (notice, error) {
	is := t.issueOf(c)
	sheet := t.sheet(is, from.player.ID)
	// Once the solutions may be known, a "yes" could choose among several answers. Mail is stamped in whole seconds.
	afterwards := !is.late(from.arrived) &&
		(is.late(from.confirmed) || is.Closed && !from.confirmed.Before(is.Closes.Truncate(time.Second)))
	if afterwards {
		from.arrived = clock.Later(from.confirmed, is.Closes.Add(time.Second))
	}
	for _, p := range a.Parts {
		if length := utf8.RuneCountInString(p.Text); length > longestAnswer {
			return notice{}, refused("solving.long_answer", "Number", p.Problem, "Limit", longestAnswer)
		}
		entry, reading := sheet.Entries[p.Problem], is.Problems[p.Problem-1].task().Judge(p.Text, from.player.Language)
		entry.Add(solving.Answer{Text: p.Text, Arrived: from.arrived.UTC(), Reading: reading}, is.Closes)
		sheet.Entries[p.Problem] = entry
	}
	t.saveSheet(is, sheet)
	late, shown := is.late(from.arrived), a.shown(t, c)
	if afterwards {
		shown = append(says("solving.late_yes"), shown...)
	}
	switch {
	case late && !a.byEditor && t.allowDaily("late "+string(from.player.ID), 3):
		n := note("solving.late_alert", "Player", from.player.Name, "Title", is.Title, "Arrived", from.arrived,
			"Closes", is.Closes).adding(shown...)
		t.alert(nil, n.adding(msg.New("solving.how_to_credit", "ID", is.Ref.ID, "Player", from.player.ID)))
	case !late && is.Closed:
		t.sendMarks(is, sheet)
		if !a.byEditor && is.awaitsEditor(sheet) {
			t.alert(nil, note("solving.read_late", "Player", from.player.Name, "Title", is.Title).adding(
				msg.New("solving.how_to_mark", "ID", is.Ref.ID)))
		}
	}
	if late {
		return note("solving.late", "Title", is.title(), "Closes", is.Closes).adding(shown...), nil
	}
	n := note("solving.receipt", "Title", is.title()).adding(is.showBack(sheet, from.player.Spelling())...)
	if !t.over(is) {
		n = n.adding(msg.New("solving.may_change", "Closes", is.Closes))
	}
	return n, nil
}

// showBack says how each answer on a sheet was read, and never whether it is right.
func (is issue) showBack(s solverSheet, spelling rules.Language) (lines []msg.Message) {
	for i, mark := range is.marks(s) {
		lines = append(lines, msg.New("solving.given", "Number", i+1, "Answer", is.asRead(i, mark.Answer, spelling)))
	}
	return lines
}

func (is issue) asRead(index int, a solving.Answer, spelling rules.Language) msg.Message {
	switch {
	case a.Text == "":
		return msg.New("solving.no_answer")
	case is.Problems[index].Findings == nil:
		return msg.New("solving.as_typed", "Text", english.OneLine(a.Text))
	case a.Moves == "":
		return msg.New("solving.not_read", "Text", english.OneLine(a.Text), "Fault", a.Fault)
	}
	return msg.New("solving.as_read", "Moves", spelling.Spell(a.Moves), "Short", a.Short, "Fault", a.Fault)
}

// EnterAnswers records a member's answers for them, as from a letter.
type EnterAnswers struct {
	Solving SolvingID
	Player  PlayerID
	// Text is as in a reply by mail: each answer follows its problem's number.
	Text string
	// Answers, in place of Text, are in the order of the problems. An empty one changes nothing.
	Answers []string
	// Received is the day on which they came, if that was not today.
	Received Date
}

func (r EnterAnswers) apply(t *officeTx) error {
	is, p := t.issue(r.Solving), t.member(t.player(r.Player).ID)
	if err := checkReplyLength(r.Text); err != nil {
		return err
	}
	parts, rest := solving.Split(r.Text, is.tasks(), p.Language)
	if parts = append(parts, is.partsOf(r.Answers)...); len(parts) == 0 || rest != "" {
		return refused("solving.unplaced", "Text", quotedLine(rest), "Count", len(is.Problems))
	}
	from, past := respondent{player: p, arrived: t.now}, true
	if r.Received != "" {
		from.arrived, past = t.receivedOn(r.Received, is.circular)
	}
	if !past {
		return refused("solving.day_to_come", "Day", r.Received)
	}
	receipt, err := answers{parts, true}.record(t, is.circular, from)
	if err != nil {
		return err
	}
	t.say("solving.entered", "Player", p.Name, "Title", is.Title)
	if is.late(from.arrived) {
		t.changes = append(t.changes, receipt.Text[1:]...)
		t.warn("solving.entered_late", "Closes", is.Closes)
		t.warn("solving.how_to_credit", "ID", is.Ref.ID, "Player", p.ID)
		return nil
	}
	t.changes = append(t.changes, is.showBack(t.sheet(is, p.ID), "")...)
	if p.Email != "" {
		t.queue(receipt.concerning(is.circular).to(p.ID))
	}
	return nil
}

func (is issue) partsOf(texts []string) (parts []solving.Part) {
	for i, text := range texts[:min(len(texts), len(is.Problems))] {
		if text = strings.TrimSpace(text); text != "" {
			parts = append(parts, solving.Part{Problem: i + 1, Text: text})
		}
	}
	return parts
}

// OwnAnswers is what a solver sends on the web. Its [Outcome] is worded for them.
type OwnAnswers struct {
	Player  PlayerID
	Solving SolvingID
	// Answers are in the order of the problems. An empty one changes nothing.
	Answers []string
}

func (r OwnAnswers) apply(t *officeTx) error {
	return t.asPlayer(r.Player, func(t webTx) error {
		is := t.issue(r.Solving)
		sent := answers{Parts: is.partsOf(r.Answers)}
		if sent.Parts == nil {
			t.say("solving.nothing_new")
			return nil
		}
		receipt, err := sent.record(t.officeTx, is.circular, respondent{player: t.asker, arrived: t.now})
		t.report(receipt.Text...)
		return err
	})
}
