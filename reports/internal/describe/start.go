package describe

import (
	"slices"
	"strings"

	"chesspost/internal/msg"
	"chesspost/tourney"
)

// Start says how some games of an event begin, and how to castle in them.
// chosen is set if they do not simply follow the event's own start.
func Start(e tourney.Event, games []tourney.Game, r msg.Reader) (text string, chosen bool, err error) {
	s := e.Settings
	variant, err := s.Rules()
	if err != nil {
		return "", false, err
	}
	start, err := variant.Start(s.Start)
	if err != nil {
		return "", false, err
	}
	given := func(stage string) bool {
		return slices.ContainsFunc(s.Stages, func(p tourney.StagePlan) bool {
			return p.Starts != "" && (stage == "" || stage == p.Name)
		})
	}
	chosen = len(games) == 0 && given("")
	sentences := []string{r.Say("conditions.chosen_starts")}
	for _, g := range games {
		if g.Status != tourney.Playing && len(g.Turns) == 0 && !g.Hidden { // its start may not be known
			continue
		}
		chosen = chosen || given(g.Stage) || !start.Drawn() && g.Setup != start.Nth(0)
		if castling := variant.CastlingRules(g.Setup.Castling); !slices.Contains(sentences, castling) {
			sentences = append(sentences, castling)
		}
	}
	if !chosen || e.Friendly { // a match's start is drawn, though it is stored as if chosen
		return start.Rules(), chosen, nil
	}
	return strings.Join(sentences, " "), true, nil
}
