package main

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

const repository = "../../.."

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func TestEveryLinkedModuleHasItsNotice(t *testing.T) {
	modules, err := linkedModules(runtime.GOOS)
	if err != nil || len(modules) == 0 {
		t.Fatalf("found %d modules: %v", len(modules), err)
	}
	notices := read(t, filepath.Join(repository, "NOTICES"))
	for module := range modules {
		if !strings.Contains(notices, "======== "+module+" (") {
			t.Errorf("NOTICES lacks %s: go run ./cmd/internal/release notices NOTICES", module)
		}
	}
}

func TestCommandsHaveManualPagesAndCompletions(t *testing.T) {
	dir := t.TempDir()
	for _, job := range []string{"manpages", "completions"} {
		check(t, jobs[job](dir))
	}
	for file, mentions := range map[string]string{
		"chesspost.1":           "chesspost-standings(1)",
		"chesspost-game-move.1": "--received",
		"chesspost.bash":        "complete -o default",
		"_chesspost":            "#compdef chesspost",
		"chesspost.fish":        "complete -c chesspost",
	} {
		if !strings.Contains(read(t, filepath.Join(dir, file)), mentions) {
			t.Errorf("%s does not mention %q", file, mentions)
		}
	}
}
