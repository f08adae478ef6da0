package eventfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"chesspost/internal/span"
	"chesspost/internal/yamlfile"
	"chesspost/tourney"
)

// Conditions are the keys of a tournament file that many events can share.
type Conditions struct {
	Variant        string          `yaml:"variant"`
	Start          string          `yaml:"start"`
	Positions      string          `yaml:"positions"`
	ReplyWithin    time.Duration   `yaml:"reply_within"`
	TimeBank       timeBank        `yaml:"time_bank"`
	RemindBefore   []time.Duration `yaml:"remind_before"`
	OnExpiry       string          `yaml:"on_expiry"`
	Reserve        time.Duration   `yaml:"reserve"`
	Leave          time.Duration   `yaml:"leave"`
	UndoWithin     string          `yaml:"undo_within"` // a length of time, or "off"
	TakeBacks      bool            `yaml:"take_backs"`
	Conditionals   bool            `yaml:"conditionals"`
	Cycles         int             `yaml:"cycles"`
	Tiebreaks      []string        `yaml:"tiebreaks"`
	Seeding        string          `yaml:"seeding"`
	Withdrawal     string          `yaml:"withdrawal"`
	Stages         []stage         `yaml:"stages"`
	ShowMoves      string          `yaml:"show_moves"`
	StandingsEvery time.Duration   `yaml:"standings_every"`
	Subscribers    []string        `yaml:"subscribers"`
	Deputy         string          `yaml:"deputy"`
	Notes          string          `yaml:"notes"`
}

type stage struct {
	Name        string        `yaml:"name"`
	Format      string        `yaml:"format"`
	Rounds      int           `yaml:"rounds"`
	RoundWithin time.Duration `yaml:"round_within"`
	GroupSize   int           `yaml:"group_size"`
	Advance     int           `yaml:"advance"`
	Cycles      int           `yaml:"cycles"`
	Ends        string        `yaml:"ends"`
	Starts      []string      `yaml:"starts"`
	Withdrawal  string        `yaml:"withdrawal"`
}

// over returns s with the keys that are written in a section, even those whose value is zero.
func (c Conditions) over(s tourney.Settings, in *section) tourney.Settings {
	s.Variant = keyword(c.Variant, s.Variant)
	s.Positions = keyword(c.Positions, s.Positions)
	s.OnExpiry = keyword(c.OnExpiry, s.OnExpiry)
	s.Withdrawal = keyword(c.Withdrawal, s.Withdrawal)
	s.Seeding = keyword(c.Seeding, s.Seeding)
	s.ShowMoves = keyword(c.ShowMoves, s.ShowMoves)
	s.Cycles = cmp.Or(in.cycles("cycles", c.Cycles), s.Cycles)
	override(in, "start", &s.Start, oneLine(c.Start))
	override(in, "reply_within", &s.ReplyWithin, c.ReplyWithin)
	override(in, "time_bank", &s.TimeBank, in.timeBank(c.TimeBank))
	override(in, "remind_before", &s.RemindBefore, c.RemindBefore)
	override(in, "reserve", &s.Reserve, c.Reserve)
	override(in, "leave", &s.Leave, c.Leave)
	override(in, "undo_within", &s.UndoWithin, in.spanOrOff("undo_within", c.UndoWithin))
	override(in, "take_backs", &s.NoTakeBacks, !c.TakeBacks)
	override(in, "conditionals", &s.Conditionals, c.Conditionals)
	override(in, "standings_every", &s.StandingsEvery, c.StandingsEvery)
	override(in, "deputy", &s.Deputy, bareAddress(c.Deputy))
	override(in, "notes", &s.Notes, strings.TrimSpace(c.Notes))
	override(in, "stages", &s.Stages, in.stages(c.Stages))

	var tiebreaks []tourney.Tiebreak
	for _, tiebreak := range c.Tiebreaks {
		tiebreaks = append(tiebreaks, keyword[tourney.Tiebreak](tiebreak, ""))
	}
	override(in, "tiebreaks", &s.Tiebreaks, tiebreaks)
	var subscribers []string
	for _, subscriber := range c.Subscribers {
		subscribers = append(subscribers, bareAddress(subscriber))
	}
	override(in, "subscribers", &s.Subscribers, subscribers)
	return s
}

func override[T any](in *section, key string, setting *T, value T) {
	if in.has(key) {
		*setting = value
	}
}

var joiners = strings.NewReplacer(" ", "-", "_", "-")

// keyword reads "Per game" as "per-game".
func keyword[T ~string](text string, fallback T) T {
	return cmp.Or(T(joiners.Replace(strings.ToLower(oneLine(text)))), fallback)
}

// section is where an event's keys stand: a whole tournament file, or a part of the config.
// It gathers the faults in their values.
type section struct {
	file   *yamlfile.File
	prefix string // of every key
	zone   *time.Location
	faults []error
}

func (in *section) has(key string) bool { return in.file.Has(in.prefix + key) }

func (in *section) faultf(key, format string, args ...any) {
	in.faults = append(in.faults, in.file.Errorf(in.prefix+key, format, args...))
}

func (in *section) moment(key, text string) time.Time {
	if strings.TrimSpace(text) == "" {
		return time.Time{}
	}
	at, err := ParseMoment(text, in.zone)
	if err != nil {
		in.faultf(key, "%w", err)
	}
	return at
}

// cycles refuses 0, which to the office means "not given". That is not what someone who wrote it meant.
func (in *section) cycles(key string, count int) int {
	if count == 0 && in.has(key) {
		in.faultf(key, "each pair must play at least once; write 1 or more, or leave the key out")
	}
	return count
}

func (in *section) spanOrOff(key, text string) time.Duration {
	if !in.has(key) || slices.Contains([]string{"off", "no", "false"}, keyword(text, "")) {
		return 0
	}
	length, err := span.Parse(text)
	if err != nil {
		in.faultf(key, "%w, or write off", err)
	}
	return length.Duration()
}

func (in *section) stages(stages []stage) []tourney.StagePlan {
	var plans []tourney.StagePlan
	for i, s := range stages {
		key := fmt.Sprintf("stages[%d].", i)
		plans = append(plans, tourney.StagePlan{
			Name: oneLine(s.Name), GroupSize: s.GroupSize, Advance: s.Advance,
			Cycles: in.cycles(key+"cycles", s.Cycles), Ends: in.moment(key+"ends", s.Ends),
			Starts: in.starts(key+"starts", s.Starts), Withdrawal: keyword[tourney.WithdrawalRule](s.Withdrawal, ""),
			Format: keyword[tourney.Format](s.Format, ""), Rounds: s.Rounds, RoundWithin: s.RoundWithin,
		})
	}
	return plans
}

// starts gives each position a line, so that the office counts them as the file does.
func (in *section) starts(key string, positions []string) string {
	var tidy []string
	for i, position := range positions {
		if tidy = append(tidy, oneLine(position)); tidy[i] == "" {
			in.faultf(fmt.Sprintf("%s[%d]", key, i), "item %d is empty; give a position, or take it out", i+1)
		}
	}
	return strings.Join(tidy, "\n")
}
