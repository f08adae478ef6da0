// Package yamlfile reads the YAML files that people write, strictly, with errors
// that name the file, the line and the remedy.
package yamlfile

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"chesspost/internal/textfile"
)

const sizeLimit = 1 << 20

// File is a file that has been read. It remembers where each key stood.
type File struct {
	// Warning is a doubt about the file's encoding or about a comment, if there is one.
	Warning string

	path  string
	lines map[string]int
}

// Refuser is a section that can say why it lacks a key that people may well expect in it.
type Refuser interface {
	// Refusal returns the reason and the remedy, or "" for a key that is simply unknown.
	Refusal(key string) string
}

// Switchable is a section that may be written "off", which gives it with none of its keys.
type Switchable interface{ CanBeOff() }

// Read decodes the file at path into a struct whose fields have yaml tags. A key that is
// absent or empty leaves its field as it was, so set the defaults first.
//
// A field may be a string, an int, a bool, a time.Duration, a struct, a map of structs, or a list of strings,
// durations or structs. A string takes its value as typed: 007 stays "007". A time.Duration is read as a span.
// A list of strings or durations may be written without brackets, separated by commas.
func Read[T any](path string, options textfile.Options, into *T) (*File, error) {
	data, err := textfile.ReadBytes(path, sizeLimit)
	if err != nil {
		return nil, err
	}
	return Decode(path, data, options, into)
}

// Decode is [Read] for the bytes of a file, whose size the caller has limited.
func Decode[T any](path string, data []byte, options textfile.Options, into *T) (*File, error) {
	text, err := textfile.Decode(path, data, options)
	if err != nil {
		return nil, err
	}
	file := &File{Warning: text.Warning, path: path, lines: map[string]int{}}
	root, err := file.parse(text.Content)
	if err != nil {
		return nil, err
	}
	if err := decode(file, root, into); err != nil {
		return nil, err
	}
	return file, nil
}

// Has reports whether the file gives a value for a key, such as "imap.port" or "players[2].email".
// Lists count from 0.
func (f *File) Has(key string) bool { return f.lines[key] > 0 }

// Line returns the line of a key, or of the nearest key that encloses it, or else 0.
func (f *File) Line(key string) int {
	for key != "" && f.lines[key] == 0 {
		key = key[:max(strings.LastIndexAny(key, ".["), 0)]
	}
	// An empty key's line is kept as a negative number.
	return max(f.lines[key], -f.lines[key])
}

// Errorf returns an error about a key's value: "chesspost.yaml: line 7: imap.port: ...".
// The indexes of lists are left out of it, since the line says which item is meant.
func (f *File) Errorf(key, format string, args ...any) error {
	return f.errorAt(f.Line(key), key, format, args...)
}

var index = regexp.MustCompile(`\[\d+\]`)

func (f *File) errorAt(line int, key, format string, args ...any) error {
	place := f.path
	if line > 0 {
		place += fmt.Sprintf(": line %d", line)
	}
	if name := strings.TrimPrefix(index.ReplaceAllString(key, ""), "."); name != "" {
		place += ": " + name
	}
	return fmt.Errorf("%s: %w", place, fmt.Errorf(format, args...))
}

// Resolve returns the absolute form of a path that the file names: relative to the file
// itself, or to the home directory after "~/". An empty path stays empty.
func (f *File) Resolve(path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	path = filepath.Join(filepath.Dir(f.path), path)
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}
