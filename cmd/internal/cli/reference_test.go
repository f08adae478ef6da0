package cli

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/spf13/cobra"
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

func TestReferenceIsInStepWithTheCommands(t *testing.T) {
	page, err := os.ReadFile(referencePath)
	if err != nil {
		t.Fatal(err)
	}
	head, _, _ := strings.Cut(string(page), referenceMark)
	want := head + referenceMark
	for _, c := range runnable(Root()) {
		usage := strings.TrimSuffix(c.UseLine(), " [flags]")
		name := strings.TrimPrefix(c.CommandPath(), "chesspost ")
		want += fmt.Sprintf("\n### %s\n\n%s\n\n```text\n%s\n", name, cmp.Or(c.Long, c.Short+"."), usage)
		want += strings.ReplaceAll("\n"+c.NonInheritedFlags().FlagUsagesWrapped(110), "\n  ", "\n")[1:] + "```\n"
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
