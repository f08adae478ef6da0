// Release writes the files that go with a released binary, and its tests guard what a release promises.
//
//	release manpages DIR
//	release completions DIR
//	release notices FILE
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra/doc"

	"chesspost/cmd/internal/cli"
)

var jobs = map[string]func(path string) error{
	"manpages":    writeManPages,
	"completions": writeCompletions,
	"notices":     writeNotices,
}

func main() {
	if len(os.Args) != 3 || jobs[os.Args[1]] == nil {
		fmt.Fprintln(os.Stderr, "usage: release manpages DIR | completions DIR | notices FILE")
		os.Exit(2)
	}
	if err := jobs[os.Args[1]](os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func writeManPages(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	root := cli.Root()
	root.DisableAutoGenTag = true // the commands below inherit it
	return doc.GenManTree(root, &doc.GenManHeader{Section: "1", Source: "chesspost", Manual: "chesspost manual"}, dir)
}

func writeCompletions(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	root := cli.Root()
	return errors.Join(
		root.GenBashCompletionFileV2(filepath.Join(dir, "chesspost.bash"), true),
		root.GenZshCompletionFile(filepath.Join(dir, "_chesspost")),
		root.GenFishCompletionFile(filepath.Join(dir, "chesspost.fish"), true),
	)
}
