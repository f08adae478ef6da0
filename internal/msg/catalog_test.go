package msg

import (
	"go/ast"
	"go/constant"
	"go/types"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/tools/go/packages"
)

var (
	action      = regexp.MustCompile(`\{\{.*?\}\}`)
	placeholder = regexp.MustCompile(`[{ (]\.(\w+)`)
)

// factsOf returns the names of the facts that each entry of some English files needs, in order.
func factsOf(t *testing.T, pattern string) map[ID][]string {
	t.Helper()
	return factsIn(t, slices.DeleteFunc(English.Language.messageFiles(catalogFiles), func(name string) bool {
		matched, _ := path.Match(pattern, path.Base(name))
		return !matched
	}))
}

func factsIn(t *testing.T, files []string) map[ID][]string {
	t.Helper()
	needs := map[ID][]string{}
	for _, name := range files {
		data, _ := catalogFiles.ReadFile(name)
		entries, err := i18n.ParseMessageBytes(data, toml.Unmarshal)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for _, e := range entries {
			if _, twice := needs[ID(e.ID)]; twice {
				t.Errorf("%s is in two files", e.ID)
			}
			facts := map[string]bool{}
			for _, form := range []string{e.Zero, e.One, e.Two, e.Few, e.Many, e.Other} {
				if _, err := strictly.Parse(form, "", ""); err != nil {
					t.Errorf("%s: %v", e.ID, err)
				}
				used := strings.Join(action.FindAllString(form, -1), "")
				for _, found := range placeholder.FindAllStringSubmatch(used, -1) {
					facts[found[1]] = true
				}
			}
			if e.One != "" {
				facts["Count"] = true
			}
			needs[ID(e.ID)] = slices.Sorted(maps.Keys(facts))
		}
	}
	return needs
}

func constantText(info *types.Info, e ast.Expr) (string, bool) {
	if value := info.Types[e].Value; value != nil && value.Kind() == constant.String {
		return constant.StringVal(value), true
	}
	return "", false
}

func isID(t types.Type) bool { return t != nil && t.String() == "chesspost/internal/msg.ID" }

// checkCall compares the facts of a call that ends (id ID, facts ...any) with the catalogue.
// If the id's parameter is named "titled", the entry must have a title.
func checkCall(info *types.Info, call *ast.CallExpr, needs map[ID][]string) (fault string) {
	signature, ok := info.TypeOf(call.Fun).(*types.Signature)
	if !ok || !signature.Variadic() || signature.Params().Len() < 2 || call.Ellipsis.IsValid() {
		return ""
	}
	at := signature.Params().Len() - 2
	id, fixed := constantText(info, call.Args[at])
	if !isID(signature.Params().At(at).Type()) || !fixed {
		return ""
	}
	title, hasTitle := needs[ID(id+titleSuffix)]
	if !hasTitle && signature.Params().At(at).Name() == "titled" {
		return id + " has no title"
	}
	var given []string
	for pair := range slices.Chunk(call.Args[at+1:], 2) {
		name, fixed := constantText(info, pair[0])
		if !fixed || len(pair) < 2 {
			return id + " needs pairs of a constant name and a value"
		}
		if name == "Count" && info.TypeOf(pair[1]) != types.Typ[types.Int] {
			return id + " needs an int for its Count"
		}
		given = append(given, name)
	}
	want := slices.Compact(slices.Sorted(slices.Values(slices.Concat(needs[ID(id)], title))))
	if slices.Sort(given); !slices.Equal(given, want) {
		return id + " is given [" + strings.Join(given, " ") + "], and needs [" + strings.Join(want, " ") + "]"
	}
	return ""
}

func TestTheCodeAndTheEnglishCatalogueAgree(t *testing.T) {
	const mode = packages.NeedName | packages.NeedSyntax | packages.NeedTypes | packages.NeedTypesInfo
	all, err := packages.Load(&packages.Config{Mode: mode}, "chesspost/...")
	if err != nil || packages.PrintErrors(all) > 0 {
		t.Fatalf("the module cannot be loaded: %v", err)
	}
	needs := factsOf(t, "*.toml")
	unused := maps.Clone(needs)
	for _, id := range checkTemplates(t, needs) {
		delete(unused, id)
	}
	maps.DeleteFunc(unused, func(id ID, _ []string) bool {
		return strings.HasPrefix(string(id), consolePrefix) || strings.Contains(string(id), formInfix)
	})
	for _, pkg := range all {
		for e, typed := range pkg.TypesInfo.Types {
			where := pkg.Fset.Position(e.Pos())
			if call, ok := e.(*ast.CallExpr); ok {
				if fault := checkCall(pkg.TypesInfo, call, needs); fault != "" {
					t.Errorf("%s: %s", where, fault)
				}
			}
			if id, fixed := constantText(pkg.TypesInfo, e); fixed && isID(typed.Type) && id != "" && id != titleSuffix {
				if _, known := needs[ID(id)]; !known {
					t.Errorf("%s: the catalogue has no %s", where, id)
				}
				delete(unused, ID(id))
				delete(unused, ID(id+titleSuffix))
			}
		}
	}
	if len(unused) > 0 {
		t.Errorf("nothing uses %v", slices.Sorted(maps.Keys(unused)))
	}
}
