package tourney

import (
	"cmp"
	"encoding"
	"flag"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"chesspost/internal/msg"
	"chesspost/tourney/internal/store"
)

var promise = flag.Bool("promise", false, "add today's stored fields to testdata/format-N.txt")

// fieldsOf lists the path and kind of everything that JSON stores of a type.
func fieldsOf(path string, t reflect.Type) []string {
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[msg.Message]():
		return []string{path + " message", path + " string"} // it reads either
	case t == reflect.TypeFor[time.Time](), t == reflect.TypeFor[time.Duration]():
		return []string{path + " " + t.String()}
	case kind == reflect.Pointer:
		return fieldsOf(path, t.Elem())
	case t.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		return []string{path + " string"}
	case kind == reflect.Slice, kind == reflect.Array:
		return fieldsOf(path+"[]", t.Elem())
	case kind == reflect.Map:
		return fieldsOf(path+"{}", t.Elem())
	case kind != reflect.Struct:
		return []string{path + " " + kind.String()}
	}
	var fields []string
	for field := range t.Fields() {
		switch name, _, _ := strings.Cut(field.Tag.Get("json"), ","); {
		case field.Anonymous && name == "":
			fields = append(fields, fieldsOf(path, field.Type)...)
		case field.IsExported() && name != "-":
			fields = append(fields, fieldsOf(path+"."+cmp.Or(name, field.Name), field.Type)...)
		}
	}
	return fields
}

// storedFields lists what is read of a format. Exported constants are left to the check of the Go API.
func storedFields(format int) (fields []string) {
	for _, table := range tablesOf(format) {
		get, _ := reflect.TypeOf(table).MethodByName("Get")
		fields = append(fields, fieldsOf(table.Name(), get.Type.Out(0))...)
	}
	for name, command := range mailCommands {
		if command.request != nil {
			fields = append(fields, fieldsOf("pending.request of "+string(name), reflect.TypeOf(command.request()))...)
		}
	}
	for _, kind := range []holdKind{
		holdExpired, holdSilence, holdUnreachable, holdDropped, holdUnhandled, holdOverdue, holdAhead, holdAdjudication,
		holdForked, holdUnread,
	} {
		fields = append(fields, "games.hold.kind = "+string(kind))
	}
	return fields
}

func without(lines, others []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
}

func TestEveryStoredFieldKeepsItsNameAndType(t *testing.T) {
	for format := 1; format <= store.Format; format++ {
		name, today := fmt.Sprintf("testdata/format-%d.txt", format), storedFields(format)
		recorded, _ := os.ReadFile(name) // a new format has no list yet
		promised := strings.FieldsFunc(string(recorded), func(r rune) bool { return r == '\n' })
		if lost := without(promised, today); len(lost) > 0 {
			t.Errorf("these fields of format %d are no longer read:\n%s", format, strings.Join(lost, "\n"))
		}
		switch fresh := without(today, promised); {
		case format < store.Format:
		case *promise:
			all := slices.Sorted(slices.Values(append(promised, fresh...)))
			sure(0, os.WriteFile(name, []byte(strings.Join(all, "\n")+"\n"), 0o644))
		case len(fresh) > 0:
			t.Errorf("these are new, and `go test ./tourney -promise` records them:\n%s", strings.Join(fresh, "\n"))
		}
	}
}
