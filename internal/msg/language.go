package msg

import (
	"cmp"
	"embed"
	"io/fs"
	"path"
	"slices"
	"sync"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"
)

//go:embed catalog
var catalogFiles embed.FS

const (
	// directorFolder has the entries that no player reads. They are in English only.
	directorFolder = "director"
	// wordsFile has what is needed to read a language. Every mail needs all of those, so it is loaded apart.
	wordsFile = "words.toml"
)

// Language is the code of a catalogue, such as "it". English is "".
type Language string

// Code returns the language's tag, as Content-Language has it.
func (l Language) Code() string { return cmp.Or(string(l), "en") }

// Languages lists those that have a catalogue, English first.
var Languages = sync.OnceValue(func() []Language { return languagesIn(catalogFiles) })

// Known reports whether the language has a catalogue.
func (l Language) Known() bool { return slices.Contains(Languages(), l) }

func languagesIn(files fs.FS) []Language {
	all := []Language{""}
	folders, _ := fs.ReadDir(files, "catalog") // it is embedded
	for _, folder := range folders {
		if name := folder.Name(); name != Language("").Code() && name != directorFolder {
			all = append(all, Language(name))
		}
	}
	return all
}

type library struct {
	// Each catalogue is loaded when it is first needed, which spares time and memory.
	catalogs map[Language]func() *i18n.Localizer
	// fixed keeps the words of each fixedEntry, since a mail has dozens.
	fixed sync.Map
}

var builtIn = sync.OnceValue(func() *library { return libraryOf(catalogFiles) })

func libraryOf(files fs.FS) *library {
	all := &library{catalogs: map[Language]func() *i18n.Localizer{}}
	for _, l := range languagesIn(files) {
		all.catalogs[l] = sync.OnceValue(func() *i18n.Localizer { return l.load(files) })
	}
	return all
}

// messageFiles names the files that hold the language's messages.
func (l Language) messageFiles(files fs.FS) []string {
	names, _ := fs.Glob(files, "catalog/"+l.Code()+"/*.toml") // the patterns are sound
	if l == "" {
		directors, _ := fs.Glob(files, "catalog/"+directorFolder+"/*.toml")
		names = append(names, directors...)
	}
	return slices.DeleteFunc(names, func(name string) bool { return path.Base(name) == wordsFile })
}

// load panics on a bad file, since the files are part of the program.
func (l Language) load(files fs.FS) *i18n.Localizer {
	tag := language.Make(l.Code())
	bundle := i18n.NewBundle(tag)
	for _, name := range l.messageFiles(files) {
		data, err := fs.ReadFile(files, name)
		if err != nil {
			panic(err)
		}
		bundle.MustParseMessageBytes(tag, data, toml.Unmarshal)
	}
	return i18n.NewLocalizer(bundle)
}
