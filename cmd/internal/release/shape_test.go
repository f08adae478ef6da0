package main

import (
	"go/types"
	"reflect"
	"slices"
	"strings"
)

// shape gives the kind of each value in a document, such as "string", by its path, such as ".games[].white".
// It holds no Go names, so types may be renamed and moved.
type shape map[string]string

// shapeOf returns the shape of a Go type in a format, which is "json" or "yaml".
func shapeOf(t types.Type, format string) shape {
	w := shapeWalker{format: format, shape: shape{}}
	w.add("", t, "")
	return w.shape
}

// lines writes the shape as it is recorded in testdata.
func (s shape) lines(document string) (lines []string) {
	for path, kind := range s {
		lines = append(lines, document+": ."+strings.TrimPrefix(path, ".")+" "+kind)
	}
	return lines
}

type shapeWalker struct {
	format string
	shape  shape
	// enclosing are the structs being walked, so that one that contains itself ends the walk.
	enclosing []*types.Struct
}

// add records a value and all that is in it. remark follows its kind.
func (w shapeWalker) add(path string, t types.Type, remark string) {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		if w.format == "json" && remark == "" {
			remark = ", or null"
		}
		w.add(path, pointer.Elem(), remark)
		return
	}
	if kind := w.scalarKind(t); kind != "" {
		w.shape[path] = kind + remark
		return
	}
	switch t := t.Underlying().(type) {
	case *types.Struct:
		w.shape[path] = "object" + remark
		w.addFields(path, t)
	case *types.Map:
		w.shape[path] = "object" + remark
		w.add(path+".*", t.Elem(), "")
	case interface{ Elem() types.Type }: // a slice or an array
		w.shape[path] = "list" + remark
		w.add(path+"[]", t.Elem(), "")
	default:
		w.shape[path] = "anything" + remark
	}
}

func (w shapeWalker) addFields(path string, s *types.Struct) {
	if slices.Contains(w.enclosing, s) {
		return
	}
	w.enclosing = append(slices.Clip(w.enclosing), s)
	for i := range s.NumFields() {
		field := s.Field(i)
		options := strings.Split(reflect.StructTag(s.Tag(i)).Get(w.format), ",")
		name, options := options[0], options[1:]
		if inner := structOf(field.Type()); inner != nil && field.Embedded() && name == "" {
			w.addFields(path, inner)
			continue
		}
		if name == "" && w.format == "json" {
			name = field.Name()
		}
		var remark string
		if slices.Contains(options, "string") {
			remark = ", in quotes"
		}
		if slices.Contains(options, "omitempty") || slices.Contains(options, "omitzero") {
			remark += ", or absent"
		}
		if field.Exported() && name != "" && name != "-" {
			w.add(path+"."+name, field.Type(), remark)
		}
	}
}

// scalarKind returns "" for a type that has parts.
func (w shapeWalker) scalarKind(t types.Type) string {
	switch name := types.Unalias(t).String(); {
	case name == "time.Time":
		return "time"
	case name == "time.Duration" && w.format == "yaml":
		return "duration"
	case hasMethod(t, "MarshalJSON") && w.format == "json":
		return "anything"
	case hasMethod(t, "MarshalText"), name == "[]byte":
		return "string"
	}
	switch basic, ok := t.Underlying().(*types.Basic); {
	case !ok:
		return ""
	case basic.Info()&types.IsString != 0:
		return "string"
	case basic.Info()&types.IsBoolean != 0:
		return "boolean"
	case basic.Info()&types.IsInteger != 0:
		return "integer"
	}
	return "number"
}

func hasMethod(t types.Type, name string) bool {
	return types.NewMethodSet(types.NewPointer(t)).Lookup(nil, name) != nil
}

// structOf returns the struct that t is or points to, or nil.
func structOf(t types.Type) *types.Struct {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	s, _ := t.Underlying().(*types.Struct)
	return s
}

// describes reports whether a decoded JSON value at a path has nothing that the shape lacks.
func (s shape) describes(path string, value any) bool {
	kind, _, _ := strings.Cut(s[path], ",")
	if kind == "anything" {
		return true
	}
	switch value := value.(type) {
	case map[string]any:
		for key, member := range value {
			if !s.describes(path+"."+key, member) && !s.describes(path+".*", member) {
				return false
			}
		}
		return kind == "object"
	case []any:
		undescribed := func(item any) bool { return !s.describes(path+"[]", item) }
		return kind == "list" && !slices.ContainsFunc(value, undescribed)
	case string:
		return kind == "string" || kind == "time" || strings.Contains(s[path], "in quotes")
	case float64:
		return kind == "integer" || kind == "number"
	case bool:
		return kind == "boolean"
	}
	return kind != "" // null
}
