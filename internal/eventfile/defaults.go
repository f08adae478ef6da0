package eventfile

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"chesspost/internal/yamlfile"
	"chesspost/rules"
	"chesspost/tourney"
)

// Defaults is the section of the config whose keys new events inherit.
type Defaults struct {
	Conditions `yaml:",inline"`
}

const datesPass = "a date would pass, and later events would still inherit it; give it in the tournament file"

// Refusal implements [yamlfile.Refuser], for the keys that only a tournament file may have.
func (Defaults) Refusal(key string) string {
	switch key {
	case "id", "name":
		return "each event needs its own " + key + "; give it in the tournament file"
	case "players", "players_file", "players_file_encoding", "players_file_columns":
		return "nobody is entered in an event by default; name the players in the tournament file"
	case "variant_file", definitionKey:
		return "each event keeps its own copy of a variant; name the file in the tournament file"
	case "entries_close", "ends":
		return datesPass
	}
	return ""
}

// Settings checks the section, which stands at key in the config, and returns what it gives to [File.Inherit].
// That is nil if the config has no such section. ownAddress is the mailbox that players write to.
func (d Defaults) Settings(config *yamlfile.File, key, ownAddress string) (*tourney.Settings, error) {
	if !config.Has(key) {
		return nil, nil
	}
	in := section{file: config, prefix: key + ".", zone: time.UTC}
	for i := range d.Stages {
		if ends := fmt.Sprintf("stages[%d].ends", i); in.has(ends) {
			in.faultf(ends, datesPass)
		}
	}
	s := d.over(tourney.DefaultSettings(), &in)
	if fault, ok := errors.AsType[*tourney.FieldError](checkDefaults(s, ownAddress)); ok {
		in.faultf(fault.Field, "%s", fault.Problem)
	}
	return &s, cmp.Or(in.faults...)
}

// checkDefaults has the office judge an event that has these settings. If they name no variant, any will do.
func checkDefaults(s tourney.Settings, ownAddress string) error {
	s.ID, s.Name = "sample", "Sample"
	if s.Variant == "" {
		s.Variant = "chess"
		for _, variant := range rules.Variants() {
			if _, err := variant.Start(s.Start); err == nil {
				s.Variant = variant.Key()
				break
			}
		}
	}
	return tourney.CreateEvent{Settings: s}.Check(ownAddress)
}

// inherits reports whether a field that the office found fault with came from the defaults. They were
// checked with the config, so only a start or stages can be at fault: they may not suit this event.
func (l *List) inherits(field string) bool {
	return l.defaults != nil && (field == "start" && l.defaults.Start != "" && !l.source.Has("start") ||
		strings.HasPrefix(field, "stages") && l.defaults.Stages != nil && !l.source.Has("stages"))
}
