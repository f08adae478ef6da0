package describe

import (
	"cmp"
	"slices"
	"time"

	"chesspost/internal/msg"
	"chesspost/tourney"
)

// Conditions states an event's conditions, a sentence or two for each.
// The rules of its variant and start come from package rules.
func Conditions(e tourney.Event, r msg.Reader) []string {
	s := e.Settings
	scoring := msg.New("conditions.points")
	if !e.Friendly {
		scoring = msg.Join(scoring, tiebreaks(s.Tiebreaks))
	}
	if e.Archived {
		return r.Paragraphs(append(format(e), scoring)...)
	}
	all := append(format(e), TimeAllowed(s), Expiry(s.OnExpiry))
	if s.UndoWithin > 0 {
		all = append(all, msg.New("conditions.undo_within", "Time", s.UndoWithin))
	}
	all = append(all, msg.New("conditions.take_backs", "Forbidden", s.NoTakeBacks))
	if s.Conditionals {
		all = append(all, msg.New("conditions.conditionals"))
	}
	if s.Seeding == tourney.SeedByRatings && !e.Friendly {
		all = append(all, msg.New("ratings.conditions"))
	}
	if s.Leave > 0 {
		all = append(all, msg.New("conditions.leave", "Time", s.Leave))
	}
	if !s.Ends.IsZero() {
		all = append(all, msg.New("conditions.adjudication", "Day", msg.Day(s.Ends.In(cmp.Or(r.Zone, time.UTC)))))
	}
	all = append(all, scoring, msg.New(withdrawal[s.Withdrawal]), msg.New(showing[s.ShowMoves]))
	return r.Paragraphs(slices.DeleteFunc(all, msg.Message.IsZero)...)
}

// format says who plays whom, in a paragraph for each stage.
func format(e tourney.Event) []msg.Message {
	s := e.Settings
	// The director's own groups do not show in the settings.
	ownGroups := func(stage int) bool {
		if stage < len(e.Groups) {
			return e.Groups[stage] > 1
		}
		return stage == 0 && slices.ContainsFunc(e.Entries, func(p tourney.Entry) bool {
			return p.Group != e.Entries[0].Group
		})
	}
	if e.Friendly {
		return []msg.Message{msg.New("match.friendly")}
	}
	if len(s.Stages) == 0 {
		return []msg.Message{msg.New("conditions.all_play_all", "Often", HowOften(s.Cycles), "Several", ownGroups(0))}
	}
	var paragraphs []msg.Message
	for i, stage := range s.Stages {
		sentences := []msg.Message{msg.New("conditions.stage", "Stage", Line(stage.Name), "Several", ownGroups(i),
			"Divided", stage.GroupSize > 0, "Size", stage.GroupSize, "Often", HowOften(cmp.Or(stage.Cycles, s.Cycles)))}
		switch {
		case stage.Advance == 1:
			sentences = append(sentences, msg.New("conditions.winner_advances"))
		case stage.Advance > 1:
			sentences = append(sentences, msg.New("conditions.top_advance", "Count", stage.Advance))
		}
		if !stage.Ends.IsZero() {
			sentences = append(sentences, msg.New("conditions.stage_ends", "At", Moment(stage.Ends.UTC())))
		}
		if rule := stage.Withdrawal; rule != "" && rule != s.Withdrawal {
			sentences = append(sentences, msg.New("conditions.withdrawal.in_stage", "Rule", msg.New(withdrawal[rule])))
		}
		paragraphs = append(paragraphs, msg.Join(sentences...))
	}
	return paragraphs
}

// HowOften says how many times two players meet. With 0, that depends on the size of their group.
func HowOften(cycles int) msg.Message {
	switch cycles {
	case 0:
		return msg.New("conditions.often.by_size")
	case 1:
		return msg.New("conditions.often.once")
	case 2:
		return msg.New("conditions.often.twice")
	}
	return msg.New("conditions.often.times", "Count", cycles)
}

// TimeAllowed states the time for a turn, and any bank or reserve.
func TimeAllowed(s tourney.Settings) msg.Message {
	turn := msg.New("conditions.time", "Time", s.ReplyWithin)
	if bank := s.TimeBank; bank.Start > 0 {
		turn = msg.Join(turn, msg.New("bank.conditions", "Terms", bank.String(), "Least", bank.Least(s.ReplyWithin)))
	}
	if s.Reserve > 0 {
		return msg.Join(turn, msg.New("conditions.reserve", "Time", s.Reserve))
	}
	return turn
}

// Expiry says what happens when a player's time runs out.
func Expiry(policy tourney.ExpiryPolicy) msg.Message { return msg.New(expiry[policy]) }

// tiebreaks says how equal scores are ordered.
func tiebreaks(all []tourney.Tiebreak) msg.Message {
	if len(all) == 0 {
		return msg.New("conditions.ties.shared")
	}
	order := msg.New(tiebreakNames[all[0]])
	for _, next := range all[1:] {
		order = msg.New("conditions.ties.then", "Earlier", order, "Next", msg.New(tiebreakNames[next]))
	}
	return msg.New("conditions.ties.broken", "Order", order)
}

var tiebreakNames = map[tourney.Tiebreak]msg.ID{
	tourney.Wins:            "conditions.ties.wins",
	tourney.SonnebornBerger: "conditions.ties.sonneborn_berger",
	tourney.DirectEncounter: "conditions.ties.direct_encounter",
}

var expiry = map[tourney.ExpiryPolicy]msg.ID{
	tourney.ExpiryForfeits:   "conditions.expiry.forfeit",
	tourney.ExpiryByClaim:    "conditions.expiry.claim",
	tourney.ExpiryByDirector: "conditions.expiry.director",
}

var withdrawal = map[tourney.WithdrawalRule]msg.ID{
	tourney.WithdrawalVoids:    "conditions.withdrawal.void",
	tourney.WithdrawalForfeits: "conditions.withdrawal.forfeit",
	tourney.WithdrawalKeeps:    "conditions.withdrawal.keep",
	tourney.WithdrawalFIDE:     "conditions.withdrawal.fide",
}

var showing = map[tourney.Showing]msg.ID{
	tourney.ShowProtected: "conditions.moves.protected",
	tourney.ShowFinished:  "conditions.moves.finished",
	tourney.ShowLive:      "conditions.moves.live",
	tourney.ShowNever:     "conditions.moves.never",
}
