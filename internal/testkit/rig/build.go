package rig

import (
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
	"strings"
)

// ModuleDir returns the directory of the source that is being tested.
func ModuleDir() (string, error) {
	output, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}").Output()
	if err != nil {
		return "", fmt.Errorf("find the module: %w", err)
	}
	return strings.TrimSpace(string(output)), nil
}

// Build compiles today's chesspost into dir, and returns the program's path.
func Build(dir string) (string, error) {
	source, err := ModuleDir()
	if err != nil {
		return "", err
	}
	// go test reuses a result unless a file or directory that the test itself read has changed.
	// It does not see what the compiler reads, so the source is listed here.
	err = filepath.WalkDir(source, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && entry.Name() == ".git" {
			return fs.SkipDir
		}
		return err
	})
	if err != nil {
		return "", err
	}
	return BuildFrom(source, dir)
}

// BuildFrom is [Build] for another copy of the source.
func BuildFrom(source, dir string) (string, error) {
	binary, err := filepath.Abs(filepath.Join(dir, "chesspost"))
	if err != nil {
		return "", err
	}
	build := exec.Command("go", "build", "-C", source, "-buildvcs=false", "-o", binary, "./cmd/chesspost")
	if output, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("build chesspost in %s: %w\n%s", source, err, output)
	}
	return binary, nil
}
