package console

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"chesspost/internal/span"
	"chesspost/tourney"
)

const aboutNewEvent = "Only the name and the variant are needed. Players are entered afterwards, " +
	"and nothing is sent until you start it."

func (f *form) newEvent(first tourney.Settings) tourney.Request {
	s := f.settings(first)
	f.leadsTo = eventPath(s.ID)
	return tourney.CreateEvent{Settings: s, Defaults: f.visit.Config.EventDefaults}
}

// settings asks for all of an event's conditions. It has an id unless it is new.
func (f *form) settings(s tourney.Settings) tourney.Settings {
	f.askGame(&s)
	f.askTime(&s)
	f.askDefinition(&s)
	f.askDates(&s)
	f.askDelays(&s)
	f.askBank(&s.TimeBank)
	f.askStages(&s)
	f.askTable(&s)
	f.askPlay(&s)
	f.askPublishing(&s)
	return s
}

func (f *form) askGame(s *tourney.Settings) {
	s.Name = f.text(field{
		Name: "name", Label: "Name", Hint: "As it appears in mail and in print.", Required: true,
	}, s.Name)
	if s.ID == "" {
		id := f.text(field{
			Name: "id", Label: "Short name",
			Hint: "For addresses and files, such as spring-2027. Empty makes one from the name.",
		}, "")
		s.ID = tourney.EventID(cmp.Or(id, shortName(s.Name)))
	}
	f.askVariant(s)
	s.Start = f.text(field{
		Name: "start", Label: "Start position",
		Hint: "Empty is the usual one. To have it drawn, write fischer (Chess960), shuffle (no castling), " +
			"kings-and-rooks (those stay put) or full (each side differs). For a fixed one, write its back rank, " +
			"its Chess960 number or its FEN.",
	}, s.Start)
}

func shortName(name string) string {
	const longest = 40
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark)
	})
	letters := []rune(strings.Join(words, "-"))
	return strings.TrimRight(string(letters[:min(len(letters), longest)]), "-")
}

func (f *form) askTime(s *tourney.Settings) {
	s.ReplyWithin = f.span(field{
		Name: "reply_within", Label: "Time for each turn", Hint: "Such as 7d, 36h or 2 weeks.", Required: true,
	}, s.ReplyWithin)
}

func (f *form) askDates(s *tourney.Settings) {
	f.section("Dates", false)
	s.EntriesClose = f.moment(field{
		Name: "entries_close", Label: "Entries close", Hint: "If this is set, people can enter by mail until then.",
	}, s.EntriesClose)
	s.Ends = f.moment(field{Name: "ends", Label: "Play ends", Hint: "Unfinished games then come to you."}, s.Ends)
}

func (f *form) askDelays(s *tourney.Settings) {
	f.section("Reminders, leave and running out of time", false)
	var reminders []string
	for _, before := range s.RemindBefore {
		reminders = append(reminders, formatSpan(before))
	}
	typed := f.text(field{
		Name: "remind_before", Label: "Reminders", Hint: "How long before the deadline, with commas between: 3d, 1d.",
	}, strings.Join(reminders, ", "))
	s.RemindBefore = nil
	for text := range strings.FieldsFuncSeq(typed, func(r rune) bool { return r == ',' }) {
		before, err := span.Parse(strings.TrimSpace(text))
		s.RemindBefore = append(s.RemindBefore, before.Duration())
		if err != nil {
			f.fault("remind_before", err.Error())
		}
	}
	s.OnExpiry = choose(f, field{Name: "on_expiry", Label: "When time runs out"}, s.OnExpiry,
		option(tourney.ExpiryForfeits, "The player loses"), option(tourney.ExpiryByClaim, "The opponent may claim"),
		option(tourney.ExpiryByDirector, "The director decides"))
	s.Reserve = f.span(field{
		Name: "reserve", Label: "Reserve", Hint: "Extra time for each player in each game.",
	}, s.Reserve)
	s.Leave = f.span(field{
		Name: "leave", Label: "Leave", Hint: "For each player in a year. Empty allows none.",
	}, s.Leave)
}

func (f *form) askBank(b *tourney.TimeBank) {
	f.section("Time bank", false)
	b.Start = f.span(field{
		Name: "time_bank.start", Label: "Time at the start", Hint: "Such as 50d, for many turns. Empty is no bank.",
	}, b.Start)
	b.Turns = f.number(field{Name: "time_bank.turns", Label: "For this many turns", Hint: "Empty is all."}, b.Turns)
	b.Then = f.span(field{Name: "time_bank.then", Label: "Time that is then added", Hint: "Empty adds none."}, b.Then)
	b.Every = f.number(field{Name: "time_bank.every", Label: "For every so many turns"}, b.Every)
}

func withdrawalRules(inherited string) []choice {
	choices := []choice{
		option(tourney.WithdrawalFIDE, "Void if under half are finished, else forfeit"),
		option(tourney.WithdrawalVoids, "All are void"),
		option(tourney.WithdrawalForfeits, "Unfinished ones are lost"),
		option(tourney.WithdrawalKeeps, "Unfinished ones are void"),
	}
	if inherited != "" {
		return append([]choice{{Label: inherited}}, choices...)
	}
	return choices
}

// spareStages is how many empty stages a form has at its end. Each preview brings more.
const spareStages = 3

// askStages passes over the stages that are left empty, so the office's numbers for the others may differ from ours.
func (f *form) askStages(s *tourney.Settings) {
	const mostStages = 20
	prefix := func(i int) string { return fmt.Sprintf("stages[%d].", i) }
	first, last := s.Stages, len(s.Stages)-1
	for i := range mostStages {
		if f.values.Get(prefix(i)+"name") != "" {
			last = max(last, i)
		}
	}
	s.Stages = nil
	var renames []string
	for i := range min(max(last+2, spareStages), mostStages) {
		var plan tourney.StagePlan
		if i < len(first) {
			plan = first[i]
		}
		f.section(fmt.Sprintf("Stage %d", i+1)+onlyIf(plan.Name != "", ": "+plan.Name), false)
		f.askStage(&plan, prefix(i), i == 0)
		if plan != (tourney.StagePlan{}) {
			renames, s.Stages = append(renames, prefix(len(s.Stages)), prefix(i)), append(s.Stages, plan)
		}
	}
	f.locate = func(fault *tourney.FieldError) *tourney.FieldError {
		return &tourney.FieldError{Field: strings.NewReplacer(renames...).Replace(fault.Field), Problem: fault.Problem}
	}
}

func (f *form) askStage(p *tourney.StagePlan, prefix string, isFirst bool) {
	key := func(name, label, hint string) field { return field{Name: prefix + name, Label: label, Hint: hint} }
	exists := p.Name != "" || f.values.Get(prefix+"name") != ""
	p.Name = f.text(key("name", "Name", "Such as Preliminaries or Final."+
		onlyIf(isFirst, " With no stages, the event is one all-play-all.")), p.Name)
	if p.Format == tourney.AllPlayAll {
		p.Format = ""
	}
	p.Format = choose(f, key("format", "Format", ""), p.Format,
		choice{Label: "All-play-all"}, option(tourney.Swiss, "Swiss"), option(tourney.Knockout, "Knockout"))
	p.GroupSize = f.number(key("group_size", "Largest group", "Empty is one group."), p.GroupSize)
	p.Advance = f.number(key("advance", "Players who go on", "From each group. Empty in the last stage."), p.Advance)
	p.Cycles = f.number(key("cycles", "Games for each pair", "Up to 12. Empty is as for the event."), p.Cycles)
	p.Rounds = f.number(key("rounds", "Rounds", "Of a Swiss."), p.Rounds)
	p.RoundWithin = f.span(key("round_within", "Time for a round",
		"Of a Swiss, such as 90d. After it you give provisional results for pairing the next."), p.RoundWithin)
	p.Ends = f.moment(key("ends", "Stage ends", ""), p.Ends)
	starts := key("starts", "Your own start positions", "One on each line, in place of drawn ones.")
	p.Starts = strings.Join(f.list(starts, strings.Split(p.Starts, "\n")), "\n")
	p.Withdrawal = choose(f, key("withdrawal", "Games of a player who withdraws", ""), p.Withdrawal,
		withdrawalRules("As for the event")...)
	if exists && f.tick(key("remove", "Remove this stage", ""), false) {
		*p = tourney.StagePlan{}
	}
}

var tiebreaks = []choice{
	{Label: "None"}, option(tourney.Wins, "Most wins"), option(tourney.SonnebornBerger, "Sonneborn-Berger"),
	option(tourney.DirectEncounter, "Direct encounter"), option(tourney.Buchholz, "Buchholz"),
}

func (f *form) askTable(s *tourney.Settings) {
	f.section("Pairing and ranking", false)
	s.Cycles = f.number(field{
		Name: "cycles", Label: "Games for each pair", Hint: "Up to 12. Empty is 2 in groups of up to five, and else 1.",
	}, s.Cycles)
	s.Positions = choose(f, field{Name: "positions", Label: "Drawn start positions"}, s.Positions,
		option(tourney.SharedPositions, "A stage's games share a few"),
		option(tourney.PerGamePositions, "One for each game"))
	if seeding := choose(f, field{Name: "seeding", Label: "Seed by"}, cmp.Or(s.Seeding, tourney.SeedByEntries),
		option(tourney.SeedByEntries, "The ratings given with the entries"),
		option(tourney.SeedByRatings, "The club's own ratings")); seeding != cmp.Or(s.Seeding, tourney.SeedByEntries) {
		s.Seeding = seeding
	}
	first := slices.Concat(s.Tiebreaks, make([]tourney.Tiebreak, len(tiebreaks)))
	s.Tiebreaks = nil
	for i := range len(tiebreaks) - 1 {
		x := field{Name: fmt.Sprintf("tiebreak%d", i+1), Label: fmt.Sprintf("Tiebreak %d", i+1)}
		if tiebreak := choose(f, x, first[i], tiebreaks...); tiebreak != "" {
			s.Tiebreaks = append(s.Tiebreaks, tiebreak)
		}
	}
	s.Withdrawal = choose(f, field{Name: "withdrawal", Label: "Games of a player who withdraws"}, s.Withdrawal,
		withdrawalRules("")...)
}

func (f *form) askPlay(s *tourney.Settings) {
	f.section("Slips, conditional moves and your own games", false)
	s.UndoWithin = f.span(field{
		Name: "undo_within", Label: "Hold a turn that comes with other words for",
		Hint: "Such as 30m, so that its sender can stop it. Empty plays it at once.",
	}, s.UndoWithin)
	s.NoTakeBacks = !f.tick(field{
		Name: "take_backs", Label: "A player may ask the opponent for a take-back",
	}, !s.NoTakeBacks)
	s.Conditionals = f.tick(field{Name: "conditionals", Label: "Players may send conditional moves"}, s.Conditionals)
	s.Deputy = f.text(field{
		Name: "deputy", Label: "Deputy's email",
		Hint: "Who rules on your own games. Empty is " + cmp.Or(f.visit.Config.Deputy, "nobody") + ".",
	}, s.Deputy)
}

func (f *form) askPublishing(s *tourney.Settings) {
	f.section("Publishing", false)
	s.Notes = f.lines(field{
		Name: "notes", Label: "Notes", Hint: "Such as prizes and house rules. They are in the welcome and on the site.",
	}, s.Notes)
	s.ShowMoves = choose(f, field{Name: "show_moves", Label: "Show a game's moves"}, s.ShowMoves,
		option(tourney.ShowProtected, "When all games from its start have ended"),
		option(tourney.ShowFinished, "When it has ended"), option(tourney.ShowLive, "At once"),
		option(tourney.ShowNever, "Never"))
	s.StandingsEvery = f.span(field{Name: "standings_every", Label: "Mail the standings every", Hint: "Such as 30d."},
		s.StandingsEvery)
	s.Subscribers = f.list(field{
		Name: "subscribers", Label: "Subscribers", Hint: "Further addresses that get the standings, one on each line.",
	}, s.Subscribers)
}
