package main

import (
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/types/typeutil"
)

// A sample shows which type a command encodes. The type shows every field, those that the sample leaves out too.
func TestPrintedFieldsOnlyGrow(t *testing.T) {
	var encoded []types.Type
	for _, p := range loadSource(t, func(path string) bool {
		return strings.HasPrefix(path, "chesspost/cmd/") || strings.HasPrefix(path, "chesspost/reports")
	}) {
		encoded = append(encoded, p.encodedTypes()...)
	}
	var shapes []shape
	for _, value := range encoded {
		shapes = append(shapes, shapeOf(value, "json"))
	}
	// Where one type extends another, a sample belongs to the smaller if that describes it.
	bySize := slices.SortedFunc(slices.Values(shapes), func(a, b shape) int { return len(a) - len(b) })

	var today []string
	var sampled []shape
	for _, sample := range printSamples(t) {
		i := slices.IndexFunc(bySize, func(s shape) bool { return s.describes("", sample.value) })
		if i < 0 {
			t.Fatalf("no type that is given to encoding/json describes the output of %s", sample.source)
		}
		today, sampled = append(today, bySize[i].lines(sample.source)...), append(sampled, bySize[i])
	}
	for i, s := range shapes {
		if !slices.ContainsFunc(sampled, func(other shape) bool { return maps.Equal(s, other) }) {
			t.Errorf("%s is printed as JSON, but by no command in %s", encoded[i], sampleCommands)
		}
	}
	checkOnlyGrows(t, "printed.txt", today)
}

func TestKeysOfFilesOnlyGrow(t *testing.T) {
	documents := map[string]string{
		"chesspost/internal/config":    "config",
		"chesspost/internal/eventfile": "tournament file",
	}
	var today []string
	for _, p := range loadSource(t, func(path string) bool { return documents[path] != "" }) {
		for _, argument := range p.argumentsOf("chesspost/internal/yamlfile.Read") {
			if _, filled := argument.(*types.Pointer); filled {
				file := documents[p.Path()]
				if kind, own := strings.CutSuffix(argument.String(), "Document"); own { // as in ballotDocument
					file = kind[strings.LastIndex(kind, ".")+1:] + " file"
				}
				today = append(today, shapeOf(argument, "yaml").lines(file)...)
			}
		}
	}
	checkOnlyGrows(t, "keys.txt", today)
}

// apidiff ignores struct tags, on which a program that encodes our exported types depends.
func TestJSONFieldsOfTheGoAPIOnlyGrow(t *testing.T) {
	var today []string
	for _, p := range loadSource(t, isPublic) {
		for _, name := range p.Scope().Names() {
			named, ok := p.Scope().Lookup(name).(*types.TypeName)
			if !ok || !named.Exported() || !strings.Contains(named.Type().Underlying().String(), `json:\"`) {
				continue
			}
			fields := shapeOf(named.Type(), "json")
			// The types of its fields have lines of their own.
			maps.DeleteFunc(fields, func(path, _ string) bool { return strings.Count(path, ".") != 1 })
			today = append(today, fields.lines(p.Name()+"."+name)...)
		}
	}
	checkOnlyGrows(t, "api-json.txt", today)
}

// argumentsOf returns the types of the arguments in the package's calls of some functions.
func (p sourcePackage) argumentsOf(functions ...string) (arguments []types.Type) {
	for _, file := range p.files {
		for node := range ast.Preorder(file) {
			call, ok := node.(*ast.CallExpr)
			if !ok {
				continue
			}
			if f := typeutil.StaticCallee(p.info, call); f != nil && slices.Contains(functions, f.FullName()) {
				for _, argument := range call.Args {
					arguments = append(arguments, p.info.TypeOf(argument))
				}
			}
		}
	}
	return arguments
}

// encodedTypes returns the types that the package writes as JSON.
func (p sourcePackage) encodedTypes() (encoded []types.Type) {
	encoders := []string{"encoding/json.Marshal", "encoding/json.MarshalIndent", "(*encoding/json.Encoder).Encode"}
	for _, argument := range p.argumentsOf(encoders...) {
		if _, indent := argument.(*types.Basic); !indent {
			encoded = append(encoded, p.instancesOf(argument)...)
		}
	}
	return encoded
}

// instancesOf returns all that a function's type parameter stands for in the package. Any other type stands for itself.
func (p sourcePackage) instancesOf(t types.Type) (all []types.Type) {
	parameter, ok := t.(*types.TypeParam)
	if !ok {
		return []types.Type{t}
	}
	for name, instance := range p.info.Instances {
		f, ok := p.info.Uses[name].(*types.Func)
		if ok && slices.Contains(slices.Collect(f.Signature().TypeParams().TypeParams()), parameter) {
			all = append(all, p.instancesOf(instance.TypeArgs.At(parameter.Index()))...)
		}
	}
	return all
}
