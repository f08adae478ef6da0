package describe

import (
	"reflect"
	"slices"

	"chesspost/internal/msg"
	"chesspost/tourney"
)

// Start says how some games of an event begin, and how to castle in them.
// chosen is set if they do not simply follow the event's own start.
func Start(e tourney.Event, games []tourney.Game) (text msg.Message, chosen bool, err error) {
	s := e.Settings
	variant, err := s.Rules()
	if err != nil {
		return text, false, err
	}
	start, err := variant.Start(s.Start)
	if err != nil {
		return text, false, err
	}
	given := func(stage string) bool {
		return slices.ContainsFunc(s.Stages, func(p tourney.StagePlan) bool {
			return p.Starts != "" && (stage == "" || stage == p.Name)
		})
	}
	chosen = len(games) == 0 && given("")
	sentences := []msg.Message{msg.New("conditions.chosen_starts")}
	for _, g := range games {
		if g.Status != tourney.Playing && len(g.Turns) == 0 && !g.Hidden { // its start may not be known
			continue
		}
		chosen = chosen || given(g.Stage) || !start.Drawn() && g.Setup != start.Nth(0)
		castling := msg.Message(variant.CastlingText(g.Setup.Castling))
		same := func(m msg.Message) bool { return reflect.DeepEqual(m, castling) }
		if !castling.IsZero() && !slices.ContainsFunc(sentences, same) {
			sentences = append(sentences, castling)
		}
	}
	if !chosen || e.Friendly { // a match's start is drawn, though it is stored as if chosen
		return msg.Message(start.RulesText()), chosen, nil
	}
	return msg.Join(sentences...), true, nil
}
