package cli

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

var update = flag.Bool("update", false, "write the reference in docs/commands.md afresh")

const (
	referencePath = "../../../docs/commands.md"
	referenceMark = "<!-- The rest is the commands' own help. " +
		"To write it afresh: go test ./cmd/internal/cli -run Reference -update -->\n"
)

// runnable lists the commands that do something, in the order of the help.
func runnable(c *cobra.Command) []*cobra.Command {
	var found []*cobra.Command
	if c.Args != nil {
		found = append(found, c)
	}
	for _, below := range c.Commands() {
		found = append(found, runnable(below)...)
	}
	return found
}

// sharedFlags are explained once, at the top of the page. Each is known by the way that it is written.
var sharedFlags = []string{"--dry-run", "--encoding NAME", "--format text|json", "--reason TEXT"}

// synopsis returns a command's usage line with its shared flags, and below it the help of the others.
func synopsis(c *cobra.Command) string {
	usage := strings.TrimSuffix(c.UseLine(), " [flags]")
	own := pflag.NewFlagSet(c.Name(), pflag.ContinueOnError)
	c.NonInheritedFlags().VisitAll(func(f *pflag.Flag) {
		value, _ := pflag.UnquoteUsage(f)
		if written := strings.TrimSpace("--" + f.Name + " " + value); slices.Contains(sharedFlags, written) {
			usage += " [" + written + "]"
		} else {
			own.AddFlag(f)
		}
	})
	return usage + strings.ReplaceAll("\n"+own.FlagUsagesWrapped(110), "\n  ", "\n")
}

func TestReferenceIsInStepWithTheCommands(t *testing.T) {
	page, err := os.ReadFile(referencePath)
	if err != nil {
		t.Fatal(err)
	}
	head, _, _ := strings.Cut(string(page), referenceMark)
	want := head + referenceMark
	for _, c := range runnable(Root()) {
		name := strings.TrimPrefix(c.CommandPath(), "chesspost ")
		want += fmt.Sprintf("\n### %s\n\n%s\n\n```text\n%s```\n", name, cmp.Or(c.Long, c.Short+"."), synopsis(c))
		if c.Example != "" {
			want += "\n```sh" + strings.ReplaceAll("\n"+c.Example, "\n  ", "\n") + "\n```\n"
		}
	}
	if *update {
		err = os.WriteFile(referencePath, []byte(want), publicFile)
	} else if strings.ReplaceAll(string(page), "\r\n", "\n") != want {
		t.Error("docs/commands.md is out of step; run: go test ./cmd/internal/cli -run Reference -update")
	}
	if err != nil {
		t.Fatal(err)
	}
}
