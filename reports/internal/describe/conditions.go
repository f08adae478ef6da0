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
	if !e.Friendly && hasAllPlayAll(s) {
		scoring = msg.Join(scoring, tiebreaks(s.Tiebreaks))
	}
	if e.Archived {
		return r.Paragraphs(append(format(e, r), scoring)...)
	}
	all := append(format(e, r), TimeAllowed(s), Expiry(s.OnExpiry))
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
	all = append(all, scoring, msg.New(withdrawal[usualWithdrawal(s)]), msg.New(showing[s.ShowMoves]))
	return r.Paragraphs(slices.DeleteFunc(all, msg.Message.IsZero)...)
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
		turn = msg.Join(turn, msg.New("bank.conditions", "Terms", bank.Terms(), "Least", bank.Least(s.ReplyWithin)))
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
	tourney.Buchholz:        "formats.buchholz",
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
