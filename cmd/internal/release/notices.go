package main

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var licenceFile = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)([-.].*)?$`)

// goTool runs the go command for one operating system, and returns the lines that it prints.
func goTool(system string, args ...string) ([]string, error) {
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), "GOOS="+system), os.Stderr
	out, err := command.Output()
	return slices.DeleteFunc(strings.Split(string(out), "\n"), func(line string) bool { return line == "" }), err
}

// linkedModules returns the directory of each module that is in the binary for some systems.
func linkedModules(systems ...string) (map[string]string, error) {
	const pathAndDir = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}"
	modules := map[string]string{}
	for _, system := range systems {
		lines, err := goTool(system, "list", "-deps", "-f", pathAndDir, "chesspost/cmd/chesspost")
		if err != nil {
			return nil, err
		}
		for _, line := range lines {
			path, dir, _ := strings.Cut(line, " ")
			modules[path] = dir
		}
	}
	return modules, nil
}

func writeNotices(path string) error {
	modules, err := linkedModules("linux", "darwin", "windows")
	if err != nil {
		return err
	}
	goRoot, err := goTool("", "env", "GOROOT")
	if err != nil {
		return err
	}
	modules["The Go standard library"] = goRoot[0]
	var text strings.Builder
	text.WriteString("The chesspost binary contains the following works, the DejaVu fonts among them.\n")
	text.WriteString("Their licences and notices are given as their authors wrote them.\n")
	for _, module := range slices.Sorted(maps.Keys(modules)) {
		files, err := os.ReadDir(modules[module])
		if err != nil {
			return err
		}
		files = slices.DeleteFunc(files, func(f os.DirEntry) bool {
			return f.IsDir() || !licenceFile.MatchString(f.Name())
		})
		if len(files) == 0 {
			return fmt.Errorf("%s has no licence file", module)
		}
		for _, file := range files {
			licence, err := os.ReadFile(filepath.Join(modules[module], file.Name()))
			if err != nil {
				return err
			}
			wording := strings.Trim(strings.ReplaceAll(string(licence), "\r\n", "\n"), "\n")
			fmt.Fprintf(&text, "\n\n======== %s (%s)\n\n%s\n", module, file.Name(), wording)
		}
	}
	return os.WriteFile(path, []byte(text.String()), 0o644)
}
