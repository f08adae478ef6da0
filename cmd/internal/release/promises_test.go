package main

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"chesspost/cmd/internal/cli"
)

var promise = flag.Bool("promise", false, "add what is new to the lists in testdata; nothing is ever taken out")

// checkOnlyGrows checks that every line of a list in testdata is still true today, and that none is missing from it.
func checkOnlyGrows(t *testing.T, list string, today []string) {
	t.Helper()
	path := filepath.Join("testdata", list)
	promised := strings.FieldsFunc(read(t, path), func(r rune) bool { return r == '\n' })
	slices.Sort(today)
	for _, line := range promised {
		if _, kept := slices.BinarySearch(today, line); !kept {
			t.Errorf("a released promise is broken: %s", line)
		}
	}
	recorded := func(line string) bool { return slices.Contains(promised, line) }
	fresh := slices.DeleteFunc(slices.Compact(today), recorded)
	if *promise {
		all := slices.Sorted(slices.Values(append(promised, fresh...)))
		check(t, os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o644))
	} else if len(fresh) > 0 {
		t.Errorf("these are new, and will be promised for good by `go test ./cmd/internal/release -promise`:\n%s",
			strings.Join(fresh, "\n"))
	}
}

func TestCommandsAndFlagsOnlyGrow(t *testing.T) {
	var today []string
	walk(cli.Root(), func(c *cobra.Command) {
		today = append(today, c.CommandPath())
		for _, alias := range c.Aliases {
			today = append(today, c.Parent().CommandPath()+" "+alias)
		}
		c.LocalFlags().VisitAll(func(f *pflag.Flag) {
			today = append(today, c.CommandPath()+" --"+f.Name)
			if f.Shorthand != "" {
				today = append(today, c.CommandPath()+" -"+f.Shorthand)
			}
		})
	})
	checkOnlyGrows(t, "commands.txt", today)
}

// walk visits a command and all below it.
func walk(c *cobra.Command, visit func(*cobra.Command)) {
	visit(c)
	for _, below := range c.Commands() {
		walk(below, visit)
	}
}
