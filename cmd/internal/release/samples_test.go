package main

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"chesspost/cmd/internal/cli"
)

const (
	sampleDir      = "testdata/samples"
	sampleCommands = sampleDir + "/commands"
	// drawRecord is a file that the sample commands publish.
	drawRecord = "site/results/events/cup/draw-1.json"
)

// sample is a decoded JSON document, and the command or file that it came from.
type sample struct {
	source string
	value  any
}

// printSamples runs the sample commands, and checks that none that can print JSON is missing from them.
func printSamples(t *testing.T) (samples []sample) {
	lines := strings.Split(read(t, sampleCommands), "\n")
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS(sampleDir)))
	// t.Chdir lasts until its test ends, and the caller reads testdata afterwards.
	t.Run("samples", func(t *testing.T) {
		t.Chdir(dir)
		t.Setenv("CHESSPOST_CONFIG", "chesspost.yaml")
		for _, line := range lines {
			if line != "" && !strings.HasPrefix(line, "#") {
				samples = append(samples, runSample(t, strings.Fields(line))...)
			}
		}
		record := sample{source: "the site's draw record"}
		check(t, json.Unmarshal([]byte(read(t, drawRecord)), &record.value))
		samples = append(samples, record)
	})
	if t.Failed() {
		t.FailNow()
	}
	walk(cli.Root(), func(c *cobra.Command) {
		if printsJSON(c) && !slices.ContainsFunc(samples, func(s sample) bool { return s.source == c.CommandPath() }) {
			t.Errorf("%s can print JSON, so it needs a line in %s", c.CommandPath(), sampleCommands)
		}
	})
	return samples
}

func printsJSON(c *cobra.Command) bool {
	format := c.Flags().Lookup("format")
	return format != nil && strings.Contains(format.Value.Type(), "json")
}

// runSample runs a command, and returns what it printed if it can print JSON.
func runSample(t *testing.T, args []string) []sample {
	root := cli.Root()
	command, _, err := root.Find(args)
	check(t, err)
	var output bytes.Buffer
	root.SetOut(&output)
	root.SetErr(io.Discard)
	if !printsJSON(command) {
		root.SetArgs(args)
		check(t, root.ExecuteContext(t.Context()))
		return nil
	}
	root.SetArgs(append(args, "--format", "json"))
	refusal := root.ExecuteContext(t.Context()) // a refusal is printed as JSON too
	printed := sample{source: command.CommandPath()}
	if err := json.Unmarshal(output.Bytes(), &printed.value); err != nil {
		t.Fatalf("%q printed no JSON: %v, %v\n%s", args, refusal, err, &output)
	}
	return []sample{printed}
}
