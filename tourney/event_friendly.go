package tourney

import (
	"fmt"
	"slices"

	"chesspost/internal/msg"
	"chesspost/rules"
	"chesspost/tourney/internal/dice"
)

// beginFriendly makes and starts a match of two games. After an error, the transaction must be given up.
func (t *officeTx) beginFriendly(c challenge, players ...*Player) error {
	create := CreateEvent{Settings: t.friendlySettings(c)}
	for _, p := range players {
		create.Entrants = append(create.Entrants, Entrant{ID: p.ID, Name: p.Name})
	}
	if err := create.apply(t); err != nil {
		return err
	}
	t.event(create.Settings.ID).Friendly = true
	return StartEvent{Event: create.Settings.ID}.apply(t)
}

// friendlySettings are the club's defaults, less those that only suit a tournament. All follows from the record,
// so a challenge that is read again after a restore gives the same games, and the replies to them still fit.
func (t *officeTx) friendlySettings(c challenge) Settings {
	s, variant, definition := *t.options.EventDefaults, t.variantIn(c), t.played(c).Definition
	s.ID = friendlyID(t.nextFriendly())
	// The name holds no person's, since an event's name outlives forgetting.
	s.Name = friendlyName(s.ID).String()
	s.Cycles, s.Positions, s.Tiebreaks, s.Subscribers, s.StandingsEvery = 2, SharedPositions, nil, nil, 0
	s.Notes = ""
	s.Withdrawal = WithdrawalForfeits // or a player who stood worse could undo the games

	start, err := variant.Start(s.Start)
	if meant, _ := s.Rules(); err != nil || meant != variant && (meant != nil || definition != nil) {
		s.Start, start = "", rules.Start{}
	}
	s.Variant, s.Definition = c.Variant, definition
	s.Stages = []StagePlan{{Name: msg.English.Say("challenge.stage_name")}}
	if start.Drawn() { // the stage's own draw would give each game another position
		throws := dice.New(t.state.Secret.DrawSeed(string(s.ID), 0))
		s.Stages[0].Starts = start.Nth(throws.Below(start.Count())).Rank
	}
	return s
}

const friendlyPrefix = "friendly-"

func friendlyID(number int) EventID { return EventID(fmt.Sprint(friendlyPrefix, number)) }

// nextFriendly returns the lowest number that gives a free id.
func (t *recordTx) nextFriendly() int {
	taken := map[string]bool{}
	for _, e := range t.allEvents() {
		taken[lowerID(PlayerID(e.id()))] = true
	}
	number := 1
	for taken[string(friendlyID(number))] {
		number++
	}
	return number
}

// friendliesOf counts the matches that a member is playing.
func (t *recordTx) friendliesOf(p *Player) int {
	return len(slices.DeleteFunc(slices.Clone(p.Events), func(id EventID) bool {
		return !t.event(id).Friendly || t.event(id).Phase == Ended
	}))
}
