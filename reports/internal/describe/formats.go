package describe

import (
	"cmp"
	"slices"

	"chesspost/internal/msg"
	"chesspost/tourney"
)

// format says who plays whom, in a paragraph for each stage.
func format(e tourney.Event, r msg.Reader) []msg.Message {
	s := e.Settings
	switch {
	case e.Friendly:
		return []msg.Message{msg.New("match.friendly")}
	case len(s.Stages) == 0 && len(e.Entries) == 2 && s.Cycles > 2:
		return []msg.Message{msg.New("formats.match", "Count", s.Cycles)}
	case len(s.Stages) == 0:
		several := ownGroups(e, 0)
		return []msg.Message{msg.New("conditions.all_play_all", "Often", HowOften(s.Cycles), "Several", several)}
	}
	var paragraphs []msg.Message
	for i, stage := range s.Stages {
		sentences := pairing(s, stage, ownGroups(e, i))
		if !stage.Ends.IsZero() {
			sentences = append(sentences, msg.New("conditions.stage_ends", "At", r.Moment(stage.Ends)))
		}
		if rule := cmp.Or(stage.Withdrawal, s.Withdrawal).In(stage.Format); rule != usualWithdrawal(s) {
			sentences = append(sentences, msg.New("conditions.withdrawal.in_stage", "Rule", msg.New(withdrawal[rule])))
		}
		paragraphs = append(paragraphs, msg.Join(sentences...))
	}
	return paragraphs
}

// ownGroups reports whether a stage has several groups. The director's own do not show in the settings.
func ownGroups(e tourney.Event, stage int) bool {
	if stage < len(e.Groups) {
		return e.Groups[stage] > 1
	}
	return stage == 0 &&
		slices.ContainsFunc(e.Entries, func(p tourney.Entry) bool { return p.Group != e.Entries[0].Group })
}

// pairing says how one stage is paired, and who goes on from it.
func pairing(s tourney.Settings, stage tourney.StagePlan, ownGroups bool) (sentences []msg.Message) {
	name, cycles, several := Line(stage.Name), cmp.Or(stage.Cycles, s.Cycles), ownGroups || stage.GroupSize > 0
	meeting := msg.New("formats.meeting", "Count", stage.Format.Cycles(cycles, 0))
	switch stage.Format {
	case tourney.Swiss:
		sentences = append(sentences,
			msg.New("formats.swiss", "Stage", name, "Count", stage.Rounds, "Several", several, "Meeting", meeting),
			msg.New("formats.swiss_bye"))
		if stage.RoundWithin > 0 {
			sentences = append(sentences, msg.New("formats.round_within", "Time", stage.RoundWithin))
		}
		sentences = append(sentences, tiebreaks(s.TiebreaksIn(stage.Format)))
	case tourney.Knockout:
		sentences = append(sentences,
			msg.New("formats.knockout", "Stage", name, "Several", several, "Meeting", meeting))
	default:
		if cycles == 0 && stage.GroupSize > 0 && stage.GroupSize <= 5 { // no group can be large enough to play once
			cycles = 2
		}
		sentences = append(sentences, msg.New("conditions.stage", "Stage", name, "Several", ownGroups,
			"Divided", stage.GroupSize > 0, "Size", stage.GroupSize, "Often", HowOften(cycles)))
	}
	switch {
	case stage.Advance == 0:
	case stage.Advance > 1 && stage.Format == tourney.Knockout:
		return append(sentences, msg.New("formats.knockout_advance", "Count", stage.Advance, "Several", several))
	case stage.Format != "" && !several:
		return append(sentences, msg.New("formats.advance", "Count", stage.Advance))
	case stage.Advance == 1:
		return append(sentences, msg.New("conditions.winner_advances"))
	default:
		return append(sentences, msg.New("conditions.top_advance", "Count", stage.Advance))
	}
	return sentences
}

// hasAllPlayAll reports whether any stage is one.
func hasAllPlayAll(s tourney.Settings) bool {
	return len(s.Stages) == 0 || slices.ContainsFunc(s.Stages, func(p tourney.StagePlan) bool { return p.Format == "" })
}

// usualWithdrawal is the rule that is stated for the whole event. A stage with another states its own.
func usualWithdrawal(s tourney.Settings) tourney.WithdrawalRule {
	if hasAllPlayAll(s) {
		return s.Withdrawal
	}
	return s.Withdrawal.In(s.Stages[0].Format)
}
