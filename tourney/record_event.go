package tourney

import (
	"cmp"
	"time"

	"chesspost/tourney/internal/clock"
)

type event struct {
	Settings Settings  `json:"settings"`
	Phase    Phase     `json:"phase"`
	Created  time.Time `json:"created"`
	Started  time.Time `json:"started,omitzero"`
	// Defaults are those that the event was created with, whatever the config has said since.
	Defaults *Settings `json:"defaults,omitempty"`
	// Begun counts the stages that have been drawn.
	Begun     int       `json:"begun"`
	Concluded time.Time `json:"concluded,omitzero"` // when the last of them ended
	// Groups, Archived and Friendly are as in [Event].
	Groups     []int       `json:"groups,omitempty"`
	Archived   bool        `json:"archived,omitempty"`
	Friendly   bool        `json:"friendly,omitempty"`
	Commitment *Commitment `json:"commitment,omitempty"`
	Pauses     clock.Stops `json:"pauses,omitempty"`
	// Closed and Adjudged are the closing date and the end date that have been acted on.
	Closed        time.Time `json:"closed,omitzero"`
	Adjudged      time.Time `json:"adjudged,omitzero"`
	StandingsSent time.Time `json:"standings_sent,omitzero"`
	// Announced is the stageOutcome that everyone was last told.
	Announced string    `json:"announced,omitempty"`
	Look      time.Time `json:"look,omitzero"` // its place in timerIndex
	// Waits keep a round from beginning. RoundDue is the next date of a round that is yet to be acted on.
	Waits    []wait    `json:"waits,omitempty"`
	RoundDue time.Time `json:"round_due,omitzero"`
}

func (e *event) id() EventID { return e.Settings.ID }

// stage returns the number of the stage being played, or last played.
func (e *event) stage() int { return e.Begun - 1 }

func (e *event) plan(stage int) StagePlan { return e.Settings.plans()[stage] }

func (e *event) withdrawalRule(stage int) WithdrawalRule {
	return cmp.Or(e.plan(stage).Withdrawal, e.Settings.Withdrawal).In(e.plan(stage).Format)
}

// endDate is when the current stage's unfinished games go to the director, or zero.
func (e *event) endDate() time.Time {
	return clock.Soonest(e.Settings.plans()[e.stage()].Ends, e.Settings.Ends)
}

func (e *event) overdue(now time.Time) bool { return !e.endDate().IsZero() && !now.Before(e.endDate()) }

// timers returns when entries close, games are adjudicated, standings go out and a round is due to end.
// What is not to come is zero.
func (e *event) timers() (closing, ending, standings, round time.Time) {
	if e.Phase == Entering && !e.Closed.Equal(e.Settings.EntriesClose) {
		closing = e.Settings.EntriesClose
	}
	if e.Phase == Running && !e.Adjudged.Equal(e.endDate()) {
		ending = e.endDate()
	}
	if e.Phase == Running && e.Settings.StandingsEvery > 0 {
		standings = e.StandingsSent.Add(e.Settings.StandingsEvery)
	}
	return closing, ending, standings, e.RoundDue
}

func (e *event) activeSince(t time.Time) bool { return e.Phase != Ended || e.Concluded.After(t) }
