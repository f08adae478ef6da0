package main

import (
	"flag"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"chesspost/cmd/internal/cli"
)

var promise = flag.Bool("promise", false, "add what is new to the lists in testdata; nothing is ever taken out")

// keeps checks that everything in a recorded list still exists, and that everything that exists is recorded.
func keeps(t *testing.T, list string, today []string) {
	t.Helper()
	path := filepath.Join("testdata", list)
	promised := strings.FieldsFunc(read(t, path), func(r rune) bool { return r == '\n' })
	slices.Sort(today)
	for _, line := range promised {
		if _, kept := slices.BinarySearch(today, line); !kept {
			t.Errorf("a released promise is broken: %s", line)
		}
	}
	fresh := slices.DeleteFunc(slices.Compact(today), func(line string) bool { return slices.Contains(promised, line) })
	if *promise {
		all := slices.Sorted(slices.Values(append(promised, fresh...)))
		if err := os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if len(fresh) > 0 {
		t.Errorf("these are new, and will be promised for good by `go test ./cmd/internal/release -promise`:\n%s", strings.Join(fresh, "\n"))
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
	keeps(t, "commands.txt", today)
}

var fieldTag = regexp.MustCompile(`\b(json|yaml):"([a-z_0-9]+)`)

func TestFileKeysAndJSONFieldsOnlyGrow(t *testing.T) {
	var today []string
	for what, pattern := range map[string]string{
		"config": "internal/config/*.go", "tournament file": "internal/eventfile/*.go",
		"output": "cmd/internal/cli/*.go", "standings": "reports/standings*.go",
	} {
		paths, _ := filepath.Glob(filepath.Join(top, pattern)) // the pattern is sound
		for _, path := range slices.DeleteFunc(paths, func(p string) bool { return strings.HasSuffix(p, "_test.go") }) {
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			for node := range ast.Preorder(file) {
				if field, ok := node.(*ast.Field); ok && field.Tag != nil {
					for _, tag := range fieldTag.FindAllStringSubmatch(field.Tag.Value, -1) {
						today = append(today, fmt.Sprintf("%s: %s %s", what, tag[1], tag[2]))
					}
				}
			}
		}
	}
	keeps(t, "keys.txt", today)
}

func TestTheGoAPIOnlyGrows(t *testing.T) {
	lines, err := goTool("", "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Name}} {{.Export}}", "chesspost/...")
	if err != nil {
		t.Fatal(err)
	}
	compiled := map[string]string{}
	var public []string
	for _, line := range lines {
		parts := strings.SplitN(line, " ", 3)
		compiled[parts[0]] = parts[2]
		if strings.HasPrefix(parts[0], "chesspost/") && !strings.Contains(parts[0]+"/", "/internal/") && parts[1] != "main" {
			public = append(public, parts[0])
		}
	}
	packages := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(compiled[path]) })
	var today []string
	for _, path := range public {
		pkg, err := packages.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				today = append(today, features(object)...)
			}
		}
	}
	keeps(t, "api.txt", today)
}

func spell(t types.Type) string { return types.TypeString(t, (*types.Package).Name) }

// signature leaves out the names of parameters, which a caller cannot depend on.
func signature(f *types.Func) string {
	unnamed := func(tuple *types.Tuple) *types.Tuple {
		var vars []*types.Var
		for v := range tuple.Variables() {
			vars = append(vars, types.NewParam(token.NoPos, nil, "", v.Type()))
		}
		return types.NewTuple(vars...)
	}
	s := f.Signature()
	return spell(types.NewSignatureType(nil, nil, nil, unnamed(s.Params()), unnamed(s.Results()), s.Variadic()))
}

// features lists, a line each, all that a caller can rely on in an exported name.
func features(object types.Object) []string {
	name := object.Pkg().Name() + "." + object.Name()
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("%s const %s = %s", name, spell(object.Type()), object.Val().ExactString())}
	case *types.Func:
		return []string{name + " " + signature(object)}
	case *types.Var:
		return []string{name + " var " + spell(object.Type())}
	}
	var lines []string
	switch shape := object.Type().Underlying().(type) {
	case *types.Struct:
		lines = append(lines, name+" type struct")
		for i := range shape.NumFields() {
			if field := shape.Field(i); field.Exported() {
				lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s.%s field %s %s", name, field.Name(), spell(field.Type()), strings.Replace(fieldTag.FindString(shape.Tag(i)), `"`, "", 1))))
			}
		}
	case *types.Interface:
		lines = append(lines, name+" type interface")
	default:
		lines = append(lines, name+" type "+spell(shape))
	}
	onValue := types.NewMethodSet(object.Type())
	for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
		if f := method.Obj(); f.Exported() {
			kind := "pointer method"
			if onValue.Lookup(f.Pkg(), f.Name()) != nil {
				kind = "method"
			}
			lines = append(lines, fmt.Sprintf("%s.%s %s %s", name, f.Name(), kind, signature(f.(*types.Func))))
		}
	}
	return lines
}
