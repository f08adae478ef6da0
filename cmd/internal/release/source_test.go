package main

import (
	"encoding/json"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

// listedPackage is what `go list` says of a package. Export is the file of its compiled types.
type listedPackage struct {
	ImportPath, Name, Dir, Export string
	GoFiles                       []string
}

var listPackages = sync.OnceValues(func() (map[string]listedPackage, error) {
	lines, err := goTool("", "list", "-export", "-deps", "-json=ImportPath,Name,Dir,Export,GoFiles", "chesspost/...")
	if err != nil {
		return nil, err
	}
	listed := map[string]listedPackage{}
	for decoder := json.NewDecoder(strings.NewReader(strings.Join(lines, "\n"))); decoder.More(); {
		var p listedPackage
		if err := decoder.Decode(&p); err != nil {
			return nil, err
		}
		listed[p.ImportPath] = p
	}
	return listed, nil
})

// sourcePackage is a package of ours, with the type of every expression in it.
type sourcePackage struct {
	*types.Package
	files []*ast.File
	info  *types.Info
}

// loadSource type-checks the packages whose paths are wanted, programs apart.
// It uses only the standard library, which can always read what its own compiler writes.
func loadSource(t *testing.T, wanted func(path string) bool) []sourcePackage {
	t.Helper()
	listed, err := listPackages()
	check(t, err)
	positions := token.NewFileSet()
	openCompiled := func(path string) (io.ReadCloser, error) { return os.Open(listed[path].Export) }
	checker := types.Config{Importer: importer.ForCompiler(positions, "gc", openCompiled)}
	var loaded []sourcePackage
	for _, path := range slices.Sorted(maps.Keys(listed)) {
		if !wanted(path) || listed[path].Name == "main" {
			continue
		}
		p := sourcePackage{info: &types.Info{
			Types:     map[ast.Expr]types.TypeAndValue{},
			Uses:      map[*ast.Ident]types.Object{},
			Instances: map[*ast.Ident]types.Instance{},
		}}
		for _, name := range listed[path].GoFiles {
			file, err := parser.ParseFile(positions, filepath.Join(listed[path].Dir, name), nil, 0)
			check(t, err)
			p.files = append(p.files, file)
		}
		p.Package, err = checker.Check(path, positions, p.files, p.info)
		check(t, err)
		loaded = append(loaded, p)
	}
	return loaded
}

func isInternal(path string) bool { return strings.Contains(path+"/", "/internal/") }

func isPublic(path string) bool { return strings.HasPrefix(path, "chesspost/") && !isInternal(path) }
