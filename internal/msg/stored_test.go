package msg

import (
	"flag"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var promise = flag.Bool("promise", false, "add the office's new messages to testdata/stored.txt")

// The office stores a message as its id and facts, so an entry must stay, and may never need another fact.
func TestEveryMessageThatMayBeStoredCanStillBeWorded(t *testing.T) {
	const list = "testdata/stored.txt"
	recorded, err := os.ReadFile(list)
	if err != nil {
		t.Fatal(err)
	}
	needs := factsOf(t, "office_*.toml")
	maps.Copy(needs, factsOf(t, "rules_stored_*.toml"))
	lines := strings.FieldsFunc(string(recorded), func(r rune) bool { return r == '\n' })
	for _, line := range lines {
		words := strings.Fields(line)
		facts, known := needs[ID(words[0])]
		if !known || slices.ContainsFunc(facts, func(name string) bool { return !slices.Contains(words[1:], name) }) {
			t.Errorf("%q may be stored, but its entry is gone or needs %v", line, facts)
		}
		delete(needs, ID(words[0]))
	}
	if !*promise && len(needs) > 0 {
		t.Errorf("`go test ./internal/msg -promise` records these new ones: %v", slices.Sorted(maps.Keys(needs)))
	} else if *promise {
		for id, facts := range needs {
			lines = append(lines, strings.Join(append([]string{string(id)}, facts...), " "))
		}
		slices.Sort(lines)
		if err := os.WriteFile(list, []byte(strings.Join(lines, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

var commandLine = regexp.MustCompile("(`|: )chesspost\\s|--[a-z]")

// The console then needs other words for that one file.
func TestOnlyOneFileOfTheOfficeNamesTheCommandLine(t *testing.T) {
	names, _ := fs.Glob(catalogFiles, "catalog/*/office_*.toml")
	for _, name := range names {
		data, _ := catalogFiles.ReadFile(name)
		if commandLine.Match(data) != strings.HasSuffix(name, "office_command_line.toml") {
			t.Errorf("%s names %q", name, commandLine.FindAll(data, -1))
		}
	}
}
