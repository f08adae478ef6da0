// Package eventfile reads what a director writes: tournament and variant files, entry lists, games to import,
// ballots, problems and dates. It also writes tournament and variant files.
// Every fault names its file, its line or row, and the remedy.
package eventfile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"syscall"
	"time"

	"chesspost/internal/textfile"
	"chesspost/internal/yamlfile"
	"chesspost/tourney"
)

// File is a tournament file that has been read, with the entry list that it names.
type File struct {
	Settings tourney.Settings
	List

	doc  document
	zone *time.Location
}

type document struct {
	ID              string `yaml:"id"`
	Name            string `yaml:"name"`
	Conditions      `yaml:",inline"`
	VariantFile     string      `yaml:"variant_file"`
	Definition      variantKeys `yaml:"variant_definition"`
	UseDefaults     bool        `yaml:"use_event_defaults"`
	EntriesClose    string      `yaml:"entries_close"`
	Ends            string      `yaml:"ends"`
	Players         []Person    `yaml:"players"`
	PlayersFile     string      `yaml:"players_file"`
	PlayersEncoding string      `yaml:"players_file_encoding"`
	PlayersColumns  Columns     `yaml:"players_file_columns"`
}

// Read reads a tournament file. A date in it means the end of that day in zone.
// What the office alone can judge is left to it: pass its errors through [List.Locate].
func Read(path string, zone *time.Location, decoding textfile.Options) (*File, error) {
	doc := document{UseDefaults: true}
	source, err := yamlfile.Read(path, decoding, &doc)
	if err != nil {
		return nil, err
	}
	file := &File{List: List{source: source}, doc: doc, zone: zone}
	file.warn(source.Warning)
	if err := cmp.Or(file.readVariant(), file.Inherit(nil)); err != nil {
		return nil, err
	}
	for i, person := range doc.Players {
		entrant, err := person.Entrant()
		if err != nil {
			return nil, source.Errorf(fmt.Sprintf("players[%d].%s", i, err.Field), "%s", err.Problem)
		}
		file.Entrants = append(file.Entrants, entrant)
	}
	if err := file.readPlayersFile(); err != nil {
		return nil, err
	}
	return file, nil
}

// readVariant reads the event's own variant, if it has one.
func (f *File) readVariant() (err error) {
	given := slices.DeleteFunc([]string{"variant", "variant_file", definitionKey}, func(key string) bool {
		return !f.source.Has(key)
	})
	switch {
	case len(given) > 1:
		return f.source.Errorf(given[1], "%s is given too, on line %d; keep only one", given[0],
			f.source.Line(given[0]))
	case f.source.Has(definitionKey):
		f.variant, err = f.doc.Definition.define(section{file: f.source, prefix: definitionKey + "."})
	case f.source.Has("variant_file"):
		f.variant, err = ReadVariant(f.source.Resolve(f.doc.VariantFile), textfile.Options{})
		if _, unreadable := errors.AsType[syscall.Errno](err); unreadable {
			return f.source.Errorf("variant_file", "%w; give its path from the tournament file's folder", err)
		} else if err == nil {
			f.warn(f.variant.Warning)
		}
	}
	return err
}

func (f *File) readPlayersFile() error {
	doc := f.doc
	decoding := textfile.Options{Setting: "players_file_encoding:"}
	if err := decoding.Encoding.Set(doc.PlayersEncoding); err != nil {
		return f.source.Errorf("players_file_encoding", "%w", err)
	}
	if doc.PlayersFile == "" {
		return nil
	}
	doc.PlayersColumns.namedIn = inFile
	err := f.addFrom(f.source.Resolve(doc.PlayersFile), doc.PlayersFile, decoding, doc.PlayersColumns)
	if errors.Is(err, fs.ErrNotExist) {
		return f.source.Errorf("players_file", "%w; give its path from the tournament file's folder", err)
	}
	return err
}

// Inherit works out the settings again, taking from defaults the keys that the file leaves out.
// If defaults is nil, or the file declines them, they are [tourney.DefaultSettings].
func (f *File) Inherit(defaults *tourney.Settings) error {
	if !f.doc.UseDefaults {
		defaults = nil
	}
	f.defaults = defaults
	in := section{file: f.source, zone: f.zone}
	s := f.doc.over(*cmp.Or(defaults, new(tourney.DefaultSettings())), &in)
	s.ID, s.Name = tourney.EventID(oneLine(f.doc.ID)), oneLine(f.doc.Name)
	s.EntriesClose, s.Ends = in.moment("entries_close", f.doc.EntriesClose), in.moment("ends", f.doc.Ends)
	if f.variant != nil {
		s.Variant, s.Definition = f.variant.Variant.Key(), &f.variant.Definition
	}
	f.Settings = s
	return errors.Join(in.faults...)
}

// Creation returns the request that stores the event, with the defaults that it has inherited.
func (f *File) Creation() tourney.CreateEvent {
	return tourney.CreateEvent{Settings: f.Settings, Entrants: f.Entrants, Defaults: f.defaults}
}
