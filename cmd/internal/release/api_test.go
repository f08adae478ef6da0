package main

import (
	"bytes"
	"flag"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/gcexportdata"
)

var recordAPI = flag.Bool("record-api", false, "store today's Go API as the last release's, if it is compatible")

// apiDir holds the last release's API as export data, in a file for each package.
// gcexportdata both writes and reads it, so it does not depend on the version of Go.
const apiDir = "testdata/api"

func TestTheGoAPIIsCompatibleWithTheLastRelease(t *testing.T) {
	today := &apidiff.Module{Path: "chesspost"}
	for _, p := range loadSource(t, isPublic) {
		adoptAliasedTypes(p.Package)
		today.Packages = append(today.Packages, p.Package)
	}
	for _, change := range apidiff.ModuleChanges(readReleasedAPI(t), today).Changes {
		if !change.Compatible {
			t.Errorf("a released promise is broken: %s", change.Message)
		}
	}
	if *recordAPI && !t.Failed() {
		writeReleasedAPI(t, today)
	}
}

// adoptAliasedTypes makes each internal type that a package exports by an alias count as that package's own.
// Otherwise apidiff calls it a break to move a type there, and never compares its fields and methods.
func adoptAliasedTypes(p *types.Package) {
	for _, name := range p.Scope().Names() {
		alias, ok := p.Scope().Lookup(name).(*types.TypeName)
		if !ok || !alias.Exported() {
			continue
		}
		target, ok := types.Unalias(alias.Type()).(*types.Named)
		if ok && target.Obj().Pkg() != nil && isInternal(target.Obj().Pkg().Path()) {
			*target.Obj() = *types.NewTypeName(token.NoPos, p, name, target.Origin())
		}
	}
}

func readReleasedAPI(t *testing.T) *apidiff.Module {
	files, err := os.ReadDir(apiDir)
	check(t, err)
	released := &apidiff.Module{Path: "chesspost"}
	for _, file := range files {
		data, err := os.ReadFile(filepath.Join(apiDir, file.Name()))
		check(t, err)
		path := "chesspost/" + strings.ReplaceAll(strings.TrimSuffix(file.Name(), ".export"), "-", "/")
		p, err := gcexportdata.Read(bytes.NewReader(data), token.NewFileSet(), map[string]*types.Package{}, path)
		check(t, err)
		released.Packages = append(released.Packages, p)
	}
	return released
}

func writeReleasedAPI(t *testing.T, api *apidiff.Module) {
	for _, p := range api.Packages {
		var data bytes.Buffer
		// An empty file set keeps this machine's paths out of the data.
		check(t, gcexportdata.Write(&data, token.NewFileSet(), p))
		name := strings.ReplaceAll(strings.TrimPrefix(p.Path(), "chesspost/"), "/", "-") + ".export"
		check(t, os.WriteFile(filepath.Join(apiDir, name), data.Bytes(), 0o644))
	}
}
