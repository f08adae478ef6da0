package tourney

import (
	"reflect"
	"slices"
	"time"

	"chesspost/internal/english"
	"chesspost/internal/msg"
)

// AmendEvent replaces an event's settings and, before its start, adds the entrants that
// it lacks. What has already shaped games (the variant, the start, stages begun) cannot change.
type AmendEvent struct {
	Settings Settings
	Entrants []Entrant
}

func (r AmendEvent) apply(t *officeTx) error {
	if err := r.Settings.check(t.options.Address); err != nil {
		return err
	}
	e := t.event(r.Settings.ID)
	in, err := t.receive(e, r.Entrants, t.checkEntrants)
	if err != nil {
		return err
	}
	old := e.Settings
	next, err := t.accepted(r.Settings)
	if err != nil {
		return err
	}
	if err := e.checkAmendment(next); err != nil {
		return err
	}
	if err := t.checkRounds(e, next); err != nil {
		return err
	}
	t.changeSettings(e, next)
	t.changedEvent(e)
	if e.Begun > 0 && (!slices.Equal(old.Tiebreaks, next.Tiebreaks) || len(old.plans()) != len(next.plans()) ||
		old.plans()[e.stage()].Advance != e.plan(e.stage()).Advance || e.plan(e.stage()).Format.inRounds()) {
		t.rescored[e.id()] = e
	}
	for _, g := range t.runningIn(e) {
		if g.Hold.is(holdAdjudication) && !e.overdue(t.now) {
			t.release(g)
			t.tellBoth(g, note("event.end_moved"))
			t.restartTurn(g)
		}
		t.changed(g)
	}
	t.changes = append(t.changes, differences(old, next)...)
	if old.Variant == next.Variant && !old.keepsRules(next) {
		t.say("variant.redefined", "Key", next.Variant)
	}
	if old.ReplyWithin != next.ReplyWithin && e.Begun > 0 {
		t.warn("event.new_time")
	}
	if old.TimeBank != next.TimeBank && next.TimeBank != (TimeBank{}) && e.Begun > 0 {
		t.warn("bank.amended")
	}
	if public := differences(old.public(), next.public()); len(public) > 0 && e.Phase == Running {
		t.tellEntrants(e, note("event.amended").adding(public...))
	}
	if err := t.addMissing(in); err != nil {
		return err
	}
	if len(t.changes) == 0 {
		t.say("event.unchanged")
	}
	return nil
}

// checkAmendment refuses settings that contradict the games already made.
func (e *event) checkAmendment(next Settings) error {
	if len(next.plans()) < e.Begun {
		return refused("event.stage_begun")
	}
	if e.Begun > 0 && e.Settings.Definition != nil && !e.Settings.keepsRules(next) {
		return refused("variant.fixed")
	}
	for stage := range e.Begun {
		was, now := e.Settings.newDraw(stage), next.newDraw(stage)
		if was.Variant != now.Variant || was.Start != now.Start || was.Positions != now.Positions ||
			!slices.Equal(was.Starts, now.Starts) {
			return refused("event.start_fixed")
		}
		advanced := stage < e.stage() && e.plan(stage).Advance != next.plans()[stage].Advance
		if was.GroupSize != now.GroupSize || was.Cycles != now.Cycles || advanced {
			return refused("event.stage_fixed", "Stage", was.StageName)
		}
		if was.Format != now.Format || was.Advance != now.Advance || stage < e.stage() && was.Rounds != now.Rounds {
			return refused("round.format_fixed", "Stage", was.StageName)
		}
	}
	return nil
}

// checkRounds refuses to make the present Swiss shorter than it has been, or longer than it can be.
func (t *eventTx) checkRounds(e *event, next Settings) error {
	if e.Begun == 0 || e.plan(e.stage()).Format != Swiss {
		return nil
	}
	for _, gr := range t.groups(e, e.stage()) {
		if round := t.results(gr).Round(); round > next.plans()[e.stage()].Rounds {
			return refused("round.begun", "Stage", gr.plan().Name, "Round", round)
		}
		if err := next.newDraw(e.stage()).checkRoundsFor(len(gr.Players)); err != nil {
			return err
		}
	}
	return nil
}

// public returns the settings without the addresses in them.
func (s Settings) public() Settings {
	s.Subscribers, s.Deputy = nil, ""
	return s
}

// differences returns a line for each setting that has changed.
func differences(old, next Settings) []msg.Message {
	var changes []msg.Message
	was := old.conditions()
	for i, now := range next.conditions() {
		if !reflect.DeepEqual(now, was[i]) {
			changes = append(changes,
				msg.New("setting.changed", "Name", now.name, "Now", now.value, "Was", was[i].value))
		}
	}
	return changes
}

// condition is one setting, as a player can follow it.
type condition struct{ name, value msg.Message }

// The words for the settings that have a few values.
var (
	expiryWords = map[ExpiryPolicy]msg.ID{
		ExpiryForfeits: "setting.expiry.forfeit", ExpiryByClaim: "setting.expiry.claim",
		ExpiryByDirector: "setting.expiry.director",
	}
	withdrawalWords = map[WithdrawalRule]msg.ID{
		WithdrawalVoids: "setting.rule.void", WithdrawalForfeits: "setting.rule.forfeit",
		WithdrawalFIDE: "setting.rule.fide", WithdrawalKeeps: "setting.rule.keep",
	}
	showingWords = map[Showing]msg.ID{
		ShowProtected: "setting.shown.protected", ShowFinished: "setting.shown.finished",
		ShowLive: "setting.shown.live", ShowNever: "setting.shown.never",
	}
	tiebreakWords = map[Tiebreak]msg.ID{
		Wins: "setting.tiebreak.wins", SonnebornBerger: "setting.tiebreak.sonneborn_berger",
		DirectEncounter: "setting.tiebreak.direct_encounter", Buchholz: "setting.tiebreak.buchholz",
	}
	formatWords = map[Format]msg.ID{Swiss: "setting.format.swiss", Knockout: "setting.format.knockout"}
)

func (s Settings) conditions() []condition {
	var reminders, tiebreaks, stages []msg.Message
	for _, tiebreak := range s.Tiebreaks {
		tiebreaks = append(tiebreaks, msg.New(tiebreakWords[tiebreak]))
	}
	for _, before := range s.RemindBefore {
		reminders = append(reminders, orNone(before, true))
	}
	date := func(t time.Time) msg.Message { return orNone(t.UTC().Truncate(time.Second), !t.IsZero()) }
	for _, plan := range s.plans() {
		stage := msg.New("setting.stage", "Name", plan.title(), "Size", plan.GroupSize,
			"Advance", plan.Advance, "Cycles", plan.Cycles, "Ends", date(plan.Ends))
		if plan.Starts != "" || plan.Withdrawal != "" {
			stage = msg.New("setting.stage_with", "Stage", stage, "Starts", plan.ownStarts(),
				"Rule", msg.New(withdrawalWords[plan.Withdrawal]))
		}
		if plan.Format.inRounds() {
			stage = msg.New("round.setting", "Stage", stage, "Format", msg.New(formatWords[plan.Format]),
				"Swiss", plan.Format == Swiss, "Rounds", plan.Rounds,
				"Dated", plan.RoundWithin > 0, "Within", plan.RoundWithin)
		}
		stages = append(stages, stage)
	}
	return []condition{
		{msg.New("setting.name"), msg.Verbatim(s.Name)},
		{msg.New("setting.variant"), msg.Verbatim(s.Variant)},
		{msg.New("variant.setting"), orNone(s.ownWords(), s.ownWords() != "")},
		{msg.New("setting.start"), msg.New("setting.start_is", "Start", s.Start)},
		{msg.New("setting.positions"), orNone(s.Positions, true)},
		{msg.New("setting.reply_within"), orNone(s.ReplyWithin, true)},
		{msg.New("bank.setting"), orNone(s.TimeBank.Terms(), s.TimeBank != TimeBank{})},
		{msg.New("setting.remind_before"), orNone(reminders, reminders != nil)},
		{msg.New("setting.on_expiry"), msg.New(expiryWords[s.OnExpiry])},
		{msg.New("setting.reserve"), orNone(s.Reserve, s.Reserve > 0)},
		{msg.New("setting.leave"), orNone(s.Leave, s.Leave > 0)},
		{msg.New("setting.undo_within"), orNone(s.UndoWithin, s.UndoWithin > 0)},
		{msg.New("setting.take_backs"), msg.New("setting.take_backs_are", "Allowed", !s.NoTakeBacks)},
		{msg.New("setting.conditionals"), msg.New("setting.conditionals_are", "Allowed", s.Conditionals)},
		{msg.New("setting.cycles"), orNone(s.Cycles, true)},
		{msg.New("setting.tiebreaks"), orNone(tiebreaks, tiebreaks != nil)},
		{msg.New("ratings.setting"), msg.New("ratings.setting_is", "Rated", s.Seeding == SeedByRatings)},
		{msg.New("setting.withdrawal"), msg.New(withdrawalWords[s.Withdrawal])},
		{msg.New("setting.stages"), orNone(stages, true)},
		{msg.New("setting.notes"), orNone(english.OneLine(s.Notes), s.Notes != "")},
		{msg.New("setting.entries_close"), date(s.EntriesClose)},
		{msg.New("setting.ends"), date(s.Ends)},
		{msg.New("setting.show_moves"), msg.New(showingWords[s.ShowMoves])},
		{msg.New("setting.standings_every"), orNone(s.StandingsEvery, s.StandingsEvery > 0)},
		{msg.New("setting.subscribers"), orNone(s.Subscribers, len(s.Subscribers) > 0)},
		{msg.New("setting.deputy"), orNone(s.Deputy, s.Deputy != "")},
	}
}

func orNone[T any](value T, isSet bool) msg.Message {
	if !isSet {
		return msg.New("setting.none")
	}
	return msg.New("setting.value", "Value", value)
}
