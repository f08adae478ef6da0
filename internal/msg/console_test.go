package msg

import (
	"slices"
	"strings"
	"testing"
)

// atTheComputer are the messages that only a command or the daemon's start can give.
var atTheComputer = []ID{
	"handover.not_a_backup", "handover.no_restore", "handover.only_a_backup", "handover.has_a_club",
	"handover.which_mailbox", "backup.damaged", "backup.go_back",
}

func TestAReaderInTheConsoleIsToldOfNoCommand(t *testing.T) {
	for id, names := range factsOf(t, "office_*.toml") {
		// A fact that is not given makes the text fall back to the bare id.
		var facts []any
		for _, name := range names {
			facts = append(facts, name, 2)
		}
		text := Reader{Console: true}.Text(New(id, facts...))
		if commandLine.MatchString(text) && !slices.Contains(atTheComputer, id) || strings.HasPrefix(text, string(id)) {
			t.Errorf("console.toml needs words for %s, which reads %q", id, text)
		}
	}
}

func TestEachEntryForTheConsoleStandsForAnother(t *testing.T) {
	all := factsOf(t, "*.toml")
	for id, names := range factsOf(t, "console.toml") {
		given, known := all[ID(strings.TrimPrefix(string(id), consolePrefix))]
		if !known || slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(given, name) }) {
			t.Errorf("%s needs %v, and the entry that it stands for has %v", id, names, given)
		}
	}
}
