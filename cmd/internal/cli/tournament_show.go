package cli

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"chesspost/internal/control"
	"chesspost/internal/english"
	"chesspost/internal/span"
	"chesspost/tourney"
)

type eventSummary struct {
	ID      tourney.EventID `json:"id"`
	Name    string          `json:"name"`
	Variant string          `json:"variant"`
	Status  tourney.Phase   `json:"status"`
	Paused  bool            `json:"paused"`
	Stage   string          `json:"stage"`
	Started *time.Time      `json:"started"`
}

func summarize(e tourney.Event) eventSummary {
	return eventSummary{
		ID: e.Settings.ID, Name: e.Settings.Name, Variant: e.Settings.Variant,
		Status: e.Phase, Paused: e.Paused, Stage: e.Stage, Started: stamp(e.Started),
	}
}

func (e eventSummary) state() string { return string(e.Status) + onlyIf(e.Paused, " (paused)") }

func writeEvents(_ *office, p *page, events []eventSummary) {
	if len(events) == 0 {
		p.line(`There are no events; make one with "chesspost tournament create FILE".`)
		return
	}
	headings := []string{"ID", "VARIANT", "STATUS", "STAGE", "NAME"}
	tabulate(p, headings, events, func(e eventSummary) []string {
		return []string{string(e.ID), e.Variant, e.state(), e.Stage, e.Name}
	})
}

func (a *app) eventListCommand() *cobra.Command {
	c := &cobra.Command{
		Use:     "list",
		Short:   "List the events",
		Example: `  chesspost tournament list --format json`,
	}
	return view(a, c, func(o *office, _ []string) ([]eventSummary, error) {
		events, err := control.Events(o.Client)
		return each(events, summarize), err
	}, writeEvents)
}

// eventJSON has the tournament file's keys, with their defaults filled in.
type eventJSON struct {
	eventSummary
	Start          string                 `json:"start"`
	Positions      tourney.Positions      `json:"positions"`
	ReplyWithin    span.Span              `json:"reply_within"`
	TimeBank       *timeBankJSON          `json:"time_bank"`
	RemindBefore   []span.Span            `json:"remind_before"`
	OnExpiry       tourney.ExpiryPolicy   `json:"on_expiry"`
	Reserve        span.Span              `json:"reserve"`
	Leave          span.Span              `json:"leave"`
	UndoWithin     span.Span              `json:"undo_within"`
	TakeBacks      bool                   `json:"take_backs"`
	Conditionals   bool                   `json:"conditionals"`
	Cycles         int                    `json:"cycles"`
	Tiebreaks      []tourney.Tiebreak     `json:"tiebreaks"`
	Seeding        tourney.Seeding        `json:"seeding"`
	Withdrawal     tourney.WithdrawalRule `json:"withdrawal"`
	Stages         []stageJSON            `json:"stages"`
	EntriesClose   *time.Time             `json:"entries_close"`
	Ends           *time.Time             `json:"ends"`
	ShowMoves      tourney.Showing        `json:"show_moves"`
	StandingsEvery span.Span              `json:"standings_every"`
	Subscribers    []string               `json:"subscribers"`
	Deputy         string                 `json:"deputy"`
	Notes          string                 `json:"notes"`
	Commitment     *tourney.Commitment    `json:"commitment"`
	Players        []entryJSON            `json:"players"`
}

type stageJSON struct {
	Name        string         `json:"name"`
	GroupSize   int            `json:"group_size"`
	Advance     int            `json:"advance"`
	Cycles      int            `json:"cycles"`
	Ends        *time.Time     `json:"ends"`
	Format      tourney.Format `json:"format"`
	Rounds      int            `json:"rounds"`
	RoundWithin span.Span      `json:"round_within"`
}

type entryJSON struct {
	ID        tourney.PlayerID `json:"id"`
	Name      string           `json:"name"`
	Rating    int              `json:"rating"`
	Withdrawn bool             `json:"withdrawn"`
	Replaces  string           `json:"replaces"`
}

func describeEvent(e tourney.Event) eventJSON {
	s := e.Settings
	return eventJSON{
		eventSummary: summarize(e), Start: s.Start, Positions: s.Positions, ReplyWithin: span.Span(s.ReplyWithin),
		OnExpiry: s.OnExpiry, Reserve: span.Span(s.Reserve), Leave: span.Span(s.Leave), Cycles: s.Cycles,
		UndoWithin: span.Span(s.UndoWithin), TakeBacks: !s.NoTakeBacks, Conditionals: s.Conditionals,
		TimeBank:  describeBank(s.TimeBank),
		Tiebreaks: list(s.Tiebreaks), Withdrawal: s.Withdrawal,
		EntriesClose: stamp(s.EntriesClose), Ends: stamp(s.Ends),
		ShowMoves: s.ShowMoves, StandingsEvery: span.Span(s.StandingsEvery),
		Subscribers: list(s.Subscribers), Deputy: s.Deputy, Notes: s.Notes, Commitment: e.Commitment,
		Seeding:      cmp.Or(s.Seeding, tourney.SeedByEntries),
		RemindBefore: each(s.RemindBefore, func(before time.Duration) span.Span { return span.Span(before) }),
		Stages: each(s.Stages, func(stage tourney.StagePlan) stageJSON {
			return stageJSON{
				stage.Name, stage.GroupSize, stage.Advance, stage.Cycles, stamp(stage.Ends),
				cmp.Or(stage.Format, tourney.AllPlayAll), stage.Rounds, span.Span(stage.RoundWithin),
			}
		}),
		Players: each(e.Entries, func(entry tourney.Entry) entryJSON {
			return entryJSON{entry.ID, entry.Name, entry.Rating, entry.Withdrawn, entry.Replaces}
		}),
	}
}

func (a *app) eventShowCommand() *cobra.Command {
	c := &cobra.Command{
		Use:     "show ID",
		Short:   "Show an event's settings, stages and players",
		Example: `  chesspost tournament show pfr-2027`,
	}
	return view(a, c, func(o *office, args []string) (eventJSON, error) {
		event, err := control.Event(o.Client, tourney.EventID(args[0]))
		return describeEvent(event), err
	}, writeEvent)
}

func writeEvent(o *office, p *page, e eventJSON) {
	p.line("%s (%s)\n", e.Name, e.ID)
	p.facts(
		"Status", e.state(), "Stage", e.Stage, "Started", o.when(e.Started),
		"Variant", e.Variant, "Start", e.Start, "Positions", onlyIf(e.Start != "", string(e.Positions)),
		"Reply within", e.ReplyWithin.String(), "Time bank", e.TimeBank.terms(),
		"Remind before", joined(e.RemindBefore),
		"On expiry", string(e.OnExpiry), "Reserve", onlyIf(e.Reserve > 0, e.Reserve.String()),
		"Leave", e.Leave.String()+" a year", "Cycles", number(e.Cycles),
		"Undo within", cmp.Or(onlyIf(e.UndoWithin > 0, e.UndoWithin.String()), "off"),
		"Take-backs", cmp.Or(onlyIf(e.TakeBacks, "if the opponent agrees"), "not allowed"),
		"Conditional moves", cmp.Or(onlyIf(e.Conditionals, "allowed"), "not allowed"),
		"Tiebreaks", joined(e.Tiebreaks), "Withdrawal", string(e.Withdrawal),
		"Seeding", onlyIf(e.Seeding == tourney.SeedByRatings, "by the club's ratings"),
		"Entries close", o.when(e.EntriesClose), "Ends", o.when(e.Ends), "Show moves", string(e.ShowMoves),
		"Standings every", onlyIf(e.StandingsEvery > 0, e.StandingsEvery.String()),
		"Subscribers", joined(e.Subscribers), "Deputy", e.Deputy, "Notes", english.OneLine(e.Notes),
	)
	if len(e.Stages) > 0 {
		p.line("")
		headings := []string{"STAGE", "GROUP SIZE", "ADVANCE", "CYCLES", "ENDS"}
		if slices.ContainsFunc(e.Stages, func(s stageJSON) bool { return s.Format != tourney.AllPlayAll }) {
			headings = append(headings, "FORMAT", "ROUNDS", "ROUND WITHIN")
		}
		tabulate(p, headings, e.Stages, func(s stageJSON) []string {
			return []string{
				s.Name, number(s.GroupSize), number(s.Advance), number(s.Cycles), o.when(s.Ends),
				string(s.Format), number(s.Rounds), onlyIf(s.RoundWithin > 0, s.RoundWithin.String()),
			}[:len(headings)]
		})
	}
	p.heading("%s", english.Count(len(e.Players), "player"))
	p.table(each(e.Players, func(entry entryJSON) []string {
		remark := onlyIf(entry.Replaces != "", "replaces "+entry.Replaces+" ") + onlyIf(entry.Withdrawn, "withdrawn")
		return []string{"", string(entry.ID), entry.Name, number(entry.Rating), remark}
	}))
}

// number writes a setting for which 0 means none.
func number(n int) string { return onlyIf(n != 0, strconv.Itoa(n)) }
