// Package eventfile reads what a director writes: tournament files, entry lists and dates.
// Every fault names its file, its line or row, and the remedy.
package eventfile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"chesspost/internal/textfile"
	"chesspost/internal/yamlfile"
	"chesspost/tourney"
)

// File is a tournament file that has been read, with the entry list that it names.
type File struct {
	Settings tourney.Settings
	List
}

type document struct {
	ID              string          `yaml:"id"`
	Name            string          `yaml:"name"`
	Variant         string          `yaml:"variant"`
	Start           string          `yaml:"start"`
	Positions       string          `yaml:"positions"`
	ReplyWithin     time.Duration   `yaml:"reply_within"`
	RemindBefore    []time.Duration `yaml:"remind_before"`
	OnExpiry        string          `yaml:"on_expiry"`
	Reserve         time.Duration   `yaml:"reserve"`
	Leave           time.Duration   `yaml:"leave"`
	Cycles          int             `yaml:"cycles"`
	Tiebreaks       []string        `yaml:"tiebreaks"`
	Withdrawal      string          `yaml:"withdrawal"`
	Stages          []stage         `yaml:"stages"`
	EntriesClose    string          `yaml:"entries_close"`
	Ends            string          `yaml:"ends"`
	ShowMoves       string          `yaml:"show_moves"`
	StandingsEvery  time.Duration   `yaml:"standings_every"`
	Subscribers     []string        `yaml:"subscribers"`
	Deputy          string          `yaml:"deputy"`
	Players         []Person        `yaml:"players"`
	PlayersFile     string          `yaml:"players_file"`
	PlayersEncoding string          `yaml:"players_file_encoding"`
}

type stage struct {
	Name      string `yaml:"name"`
	GroupSize int    `yaml:"group_size"`
	Advance   int    `yaml:"advance"`
	Cycles    int    `yaml:"cycles"`
	Ends      string `yaml:"ends"`
}

// Read reads a tournament file. A date in it means the end of that day in zone.
// What the office alone can judge is left to it: pass its errors through [List.Locate].
func Read(path string, zone *time.Location, decoding textfile.Options) (*File, error) {
	defaults := tourney.DefaultSettings()
	doc := document{ReplyWithin: defaults.ReplyWithin, RemindBefore: defaults.RemindBefore, Leave: defaults.Leave}
	source, err := yamlfile.Read(path, decoding, &doc)
	if err != nil {
		return nil, err
	}
	file := &File{Settings: doc.settings(defaults), List: List{source: source}}
	file.warn(source.Warning)
	if err := file.readSchedule(doc, zone); err != nil {
		return nil, err
	}
	for i, person := range doc.Players {
		entrant, err := person.Entrant()
		if err != nil {
			return nil, source.Errorf(fmt.Sprintf("players[%d].%s", i, err.Field), "%s", err.Problem)
		}
		file.Entrants = append(file.Entrants, entrant)
	}
	if err := file.readPlayersFile(doc); err != nil {
		return nil, err
	}
	return file, nil
}

func (f *File) readPlayersFile(doc document) error {
	decoding := textfile.Options{Setting: "players_file_encoding:"}
	if err := decoding.Encoding.Set(doc.PlayersEncoding); err != nil {
		return f.source.Errorf("players_file_encoding", "%w", err)
	}
	if doc.PlayersFile == "" {
		return nil
	}
	err := f.addFrom(f.source.Resolve(doc.PlayersFile), doc.PlayersFile, decoding)
	if errors.Is(err, fs.ErrNotExist) {
		return f.source.Errorf("players_file", "%w; give its path from the tournament file's folder", err)
	}
	return err
}

func (doc document) settings(s tourney.Settings) tourney.Settings {
	s.ID = tourney.EventID(oneLine(doc.ID))
	s.Name = oneLine(doc.Name)
	s.Variant = keyword(doc.Variant, "")
	s.Start = oneLine(doc.Start)
	s.Positions = keyword(doc.Positions, s.Positions)
	s.ReplyWithin, s.RemindBefore = doc.ReplyWithin, doc.RemindBefore
	s.OnExpiry = keyword(doc.OnExpiry, s.OnExpiry)
	s.Reserve, s.Leave, s.Cycles = doc.Reserve, doc.Leave, doc.Cycles
	s.Withdrawal = keyword(doc.Withdrawal, s.Withdrawal)
	s.ShowMoves = keyword(doc.ShowMoves, s.ShowMoves)
	s.StandingsEvery = doc.StandingsEvery
	s.Deputy = bareAddress(doc.Deputy)
	if doc.Tiebreaks != nil {
		s.Tiebreaks = nil
	}
	for _, tiebreak := range doc.Tiebreaks {
		s.Tiebreaks = append(s.Tiebreaks, keyword[tourney.Tiebreak](tiebreak, ""))
	}
	for _, subscriber := range doc.Subscribers {
		s.Subscribers = append(s.Subscribers, bareAddress(subscriber))
	}
	return s
}

// readSchedule adds the dates and the stages.
func (f *File) readSchedule(doc document, zone *time.Location) error {
	var faults []error
	moment := func(key, text string) time.Time {
		if strings.TrimSpace(text) == "" {
			return time.Time{}
		}
		at, err := ParseMoment(text, zone)
		if err != nil {
			faults = append(faults, f.source.Errorf(key, "%w", err))
		}
		return at
	}
	// To the office 0 means "not given", which is not what someone who wrote it meant.
	cycles := func(key string, count int) {
		if count == 0 && f.source.Has(key) {
			faults = append(faults, f.source.Errorf(key,
				"each pair must play at least once; write 1 or 2, or leave the key out"))
		}
	}
	cycles("cycles", doc.Cycles)
	f.Settings.EntriesClose = moment("entries_close", doc.EntriesClose)
	f.Settings.Ends = moment("ends", doc.Ends)
	for i, s := range doc.Stages {
		key := fmt.Sprintf("stages[%d].", i)
		cycles(key+"cycles", s.Cycles)
		f.Settings.Stages = append(f.Settings.Stages, tourney.StagePlan{
			Name: oneLine(s.Name), GroupSize: s.GroupSize, Advance: s.Advance, Cycles: s.Cycles,
			Ends: moment(key+"ends", s.Ends),
		})
	}
	return errors.Join(faults...)
}

var joiners = strings.NewReplacer(" ", "-", "_", "-")

// keyword reads "Per game" as "per-game".
func keyword[T ~string](text string, fallback T) T {
	return cmp.Or(T(joiners.Replace(strings.ToLower(oneLine(text)))), fallback)
}
