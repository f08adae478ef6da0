package control

import (
	"encoding/json"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// declaredRequests returns the sorted names of tourney's exported types that implement Request.
func declaredRequests() []string {
	openCompiled := func(path string) (io.ReadCloser, error) {
		file := must(exec.Command("go", "list", "-export", "-f", "{{.Export}}", path).Output())
		return os.Open(strings.TrimSpace(string(file)))
	}
	scope := must(importer.ForCompiler(token.NewFileSet(), "gc", openCompiled).Import("chesspost/tourney")).Scope()
	request := scope.Lookup("Request").Type().Underlying().(*types.Interface)
	return slices.DeleteFunc(scope.Names(), func(name string) bool {
		declared, isType := scope.Lookup(name).(*types.TypeName)
		return !isType || !declared.Exported() || !types.Implements(types.NewPointer(declared.Type()), request)
	})
}

func TestEveryRequestCanCrossTheSocket(t *testing.T) {
	var carried []string
	for _, kind := range requestKinds {
		var back request
		err := json.Unmarshal(must(json.Marshal(request{kind})), &back)
		if err != nil || !reflect.DeepEqual(back.Request, kind) {
			t.Errorf("%T came back as %#v, %v", kind, back.Request, err)
		}
		carried = append(carried, reflect.TypeOf(kind).Name())
	}
	slices.Sort(carried)
	if declared := declaredRequests(); !slices.Equal(declared, carried) {
		t.Errorf("tourney has %v\nrequestKinds %v", declared, carried)
	}
}
