package yamlfile

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"

	"chesspost/internal/span"
	"chesspost/internal/suggest"
)

const (
	notScalar = "expected one value, not a list or section; if that is the value, put 'single quotes' round it"
	notList   = `expected a list; begin each item with "- " on a line of its own`
)

// decode has the library fill a struct, strictly, and puts its errors in our words.
// The library's own would quote the line, which may hold a password.
func decode[T any](f *File, root ast.Node, into *T) error {
	s := newSimplifier(f, root)
	s.canBeOff = func(key string) bool {
		section := typeAt(reflect.TypeFor[T](), key)
		return section != nil && section.Implements(reflect.TypeFor[Switchable]())
	}
	root, err := s.simplify(root, "", 0)
	if err != nil || isEmpty(root) {
		return err
	}
	err = yaml.NodeToValue(root, into, yaml.Strict(),
		readWith(s, parseInt), readWith(s, parseBool), readWith(s, parseSpan),
		readListWith(s, parseSpan), readListWith(s, parseString))
	fault, ok := errors.AsType[yaml.Error](err)
	if !ok {
		return err
	}
	key := keyOf(fault.GetToken().Origin)
	section := typeAt(reflect.TypeFor[T](), key)
	if _, ok := errors.AsType[*yaml.UnknownFieldError](err); ok {
		return s.unknownKey(key, section)
	}
	switch wrong, ok := errors.AsType[*yaml.UnexpectedNodeTypeError](err); {
	case !ok:
		return f.Errorf(key, notScalar)
	case wrong.Expected == ast.SequenceType:
		return f.Errorf(key, notList)
	default:
		names, _ := fieldsOf(section)
		example := "KEY: {...}"
		if len(names) > 0 {
			example = names[0] + ": ..."
		}
		return f.errorAt(fault.GetToken().Position.Line, key,
			`expected keys and values, such as %q, with a space after each colon`, example)
	}
}

// readWith has the library read every T with parse.
func readWith[T any](s *simplifier, parse func(string) (T, error)) yaml.DecodeOption {
	return yaml.CustomUnmarshaler(func(into *T, source []byte) (err error) {
		*into, err = parseNode(s.file, s.values[keyOf(string(source))], parse)
		return err
	})
}

// readListWith does the same for a []T, which may be written without brackets.
func readListWith[T any](s *simplifier, parse func(string) (T, error)) yaml.DecodeOption {
	return yaml.CustomUnmarshaler(func(into *[]T, source []byte) error {
		key := keyOf(string(source))
		var items []ast.Node
		switch node := s.values[key].(type) {
		case *ast.SequenceNode:
			items = node.Values
		case *ast.StringNode:
			for item := range strings.SplitSeq(node.Value, ",") {
				items = append(items, ast.String(keyedToken(key, strings.TrimSpace(item), 0)))
			}
		default:
			return s.file.Errorf(key, notList)
		}
		*into = make([]T, len(items))
		for i, item := range items {
			var err error
			if (*into)[i], err = parseNode(s.file, item, parse); err != nil {
				return err
			}
		}
		return nil
	})
}

func parseNode[T any](f *File, node ast.Node, parse func(string) (T, error)) (value T, err error) {
	switch text, ok := node.(*ast.StringNode); {
	case ok:
		value, err = parse(text.Value)
	case !isEmpty(node):
		err = errors.New(notScalar)
	}
	if err != nil {
		return value, f.Errorf(keyOf(node.GetToken().Origin), "%w", err)
	}
	return value, nil
}

func parseString(text string) (string, error) { return text, nil }

func parseSpan(text string) (time.Duration, error) {
	length, err := span.Parse(text)
	return length.Duration(), err
}

func parseInt(text string) (int, error) {
	number, err := strconv.Atoi(strings.TrimSuffix(strings.TrimSpace(text), ".0"))
	if err != nil {
		return 0, fmt.Errorf("expected a whole number in plain digits, not %.40q", text)
	}
	return number, nil
}

var truths = map[string]bool{"true": true, "yes": true, "on": true, "false": false, "no": false, "off": false}

func parseBool(text string) (bool, error) {
	truth, ok := truths[strings.ToLower(strings.TrimSpace(text))]
	if !ok {
		return false, fmt.Errorf("expected true or false, not %.40q", text)
	}
	return truth, nil
}

// unknownKey describes a section's first unknown key. The library picks one of them at random.
func (s *simplifier) unknownKey(section string, t reflect.Type) error {
	names, types := fieldsOf(t)
	pairs := s.values[section].(*ast.MappingNode).Values
	first := pairs[slices.IndexFunc(pairs, func(p *ast.MappingValueNode) bool { return types[nameOf(p)] == nil })]
	name, line := nameOf(first), lineOf(first.Key)
	// What follows a comma may be part of a password.
	if first.IsFlowStyle && isEmpty(first.Value) {
		return s.file.errorAt(line, section,
			"a word within the braces has no value; put 'single quotes' round a value that holds a comma")
	}
	if refuser, ok := reflect.TypeAssert[Refuser](reflect.Zero(t)); ok && refuser.Refusal(name) != "" {
		return s.file.errorAt(line, section+"."+name, "%s", refuser.Refusal(name))
	}
	message := fmt.Sprintf("unknown key %q%s", name, cmp.Or(suggest.Hint(name, names), "."))
	homes := slices.DeleteFunc(names, func(outer string) bool {
		_, inner := fieldsOf(types[outer])
		return inner[name] == nil
	})
	if len(homes) > 0 {
		message += " If it belongs to " + strings.Join(homes, " or ") + ", indent it below that key."
	}
	return s.file.errorAt(line, section, "%s", message)
}

// typeAt returns the type that a key fills, or for a list that of its items. It is nil for an unknown key.
func typeAt(t reflect.Type, key string) reflect.Type {
	for name := range strings.FieldsFuncSeq(index.ReplaceAllString(key, ""), func(r rune) bool { return r == '.' }) {
		if _, types := fieldsOf(t); t.Kind() == reflect.Map {
			t = t.Elem()
		} else if t = types[name]; t == nil {
			return nil
		}
		for t.Kind() == reflect.Slice || t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
	}
	return t
}

// fieldsOf returns a struct's keys in order, with those of the structs that it inlines, and their types.
func fieldsOf(t reflect.Type) (names []string, types map[string]reflect.Type) {
	if t.Kind() != reflect.Struct {
		return nil, nil
	}
	types = map[string]reflect.Type{}
	for _, field := range reflect.VisibleFields(t) {
		if name, _, _ := strings.Cut(field.Tag.Get("yaml"), ","); name != "" && name != "-" {
			names, types[name] = append(names, name), field.Type
		}
	}
	return names, types
}
