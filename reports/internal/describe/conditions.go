package describe

import (
	"fmt"
	"time"

	"chesspost/internal/english"
	"chesspost/internal/span"
	"chesspost/tourney"
)

// Conditions states an event's conditions, a sentence or two for each, with dates in a zone.
// The rules of its variant and start are the referee's to state.
func Conditions(s tourney.Settings, zone *time.Location) []string {
	all := append(Format(s), TimeAllowed(s), Expiry(s.OnExpiry))
	if s.Leave > 0 {
		all = append(all, "Each player may take "+span.Words(s.Leave)+" of leave in a calendar year, during which their clocks stand still.")
	}
	if !s.Ends.IsZero() {
		all = append(all, "Games still unfinished on "+Date(s.Ends.In(zone))+" go to the director for adjudication.")
	}
	all = append(all, "A win scores 1 point and a drawn game ½. "+Tiebreaks(s.Tiebreaks), withdrawal[s.Withdrawal], showing[s.ShowMoves])
	var stated []string
	for _, condition := range all {
		if condition != "" {
			stated = append(stated, condition)
		}
	}
	return stated
}

// Format says who plays whom, in a sentence for each stage.
func Format(s tourney.Settings) []string {
	if len(s.Stages) == 0 {
		return []string{"Everyone plays everyone else " + meetings(s.Cycles) + ", with all games at the same time."}
	}
	var sentences []string
	for _, stage := range s.Stages {
		groups, cycles := "one group", s.Cycles
		if stage.GroupSize > 0 {
			groups = fmt.Sprintf("groups of up to %d", stage.GroupSize)
		}
		if stage.Cycles > 0 {
			cycles = stage.Cycles
		}
		text := fmt.Sprintf("%s: %s, in which everyone plays everyone else %s.", Line(stage.Name), groups, meetings(cycles))
		switch {
		case stage.Advance == 1:
			text += " The winner of each group goes on."
		case stage.Advance > 1:
			text += fmt.Sprintf(" The top %d of each group go on.", stage.Advance)
		}
		if !stage.Ends.IsZero() {
			text += " Play ends on " + Moment(stage.Ends.UTC()) + "."
		}
		sentences = append(sentences, text)
	}
	return sentences
}

func meetings(cycles int) string {
	switch cycles {
	case 0:
		return "once (twice in a group of five or fewer)"
	case 1:
		return "once"
	case 2:
		return "twice"
	}
	return english.Count(cycles, "time")
}

// TimeAllowed states the time for a turn, and any reserve.
func TimeAllowed(s tourney.Settings) string {
	text := "Each turn is due within " + span.Words(s.ReplyWithin) + "."
	if s.Reserve > 0 {
		text += " Beyond that, each player has a reserve of " + span.Words(s.Reserve) + " for the whole game."
	}
	return text
}

// Expiry says what happens when a player's time runs out.
func Expiry(policy tourney.ExpiryPolicy) string { return expiry[policy] }

// Tiebreaks says how equal scores are ordered.
func Tiebreaks(tiebreaks []tourney.Tiebreak) string {
	if len(tiebreaks) == 0 {
		return "Players with equal scores share the place."
	}
	text := "Ties are broken by "
	for i, tiebreak := range tiebreaks {
		if i > 0 {
			text += ", then by "
		}
		text += tiebreakNames[tiebreak]
	}
	return text + "."
}

var tiebreakNames = map[tourney.Tiebreak]string{
	tourney.Wins:            "the number of wins",
	tourney.SonnebornBerger: "the Sonneborn-Berger score",
	tourney.DirectEncounter: "the games between the tied players",
}

var expiry = map[tourney.ExpiryPolicy]string{
	tourney.ExpiryForfeits:   "A player whose time runs out loses the game, unless they play on paper.",
	tourney.ExpiryByClaim:    "When a player's time has run out, the opponent may claim the game.",
	tourney.ExpiryByDirector: "When a player's time has run out, the director decides what follows.",
}

var withdrawal = map[tourney.WithdrawalRule]string{
	tourney.WithdrawalVoids:    "If a player withdraws, all their games are cancelled.",
	tourney.WithdrawalForfeits: "If a player withdraws, their finished games stand and the rest go to their opponents.",
	tourney.WithdrawalFIDE: "If a player withdraws with fewer than half of their games finished, all are cancelled. " +
		"Otherwise the finished ones stand and the rest go to their opponents.",
}

var showing = map[tourney.Showing]string{
	tourney.ShowProtected: "A game's moves may be published once it has ended. If its start was drawn, they also wait for the other games from that position.",
	tourney.ShowFinished:  "A game's moves may be published once it has ended.",
	tourney.ShowLive:      "The moves may be published while the games are being played.",
	tourney.ShowNever:     "The moves are not published.",
}
