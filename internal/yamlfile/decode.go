package yamlfile

import (
	"cmp"
	"encoding"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/goccy/go-yaml/ast"

	"chesspost/internal/span"
	"chesspost/internal/suggest"
)

// decoder fills values from the syntax tree. The library's own decoder would turn
// 007 into 7, lose the line of a bad span, and quote passwords in its errors.
type decoder struct {
	file    *File
	anchors map[string][]*ast.AnchorNode
	// budget is how many more values may be visited; aliases can make a small file stand for billions.
	budget int
}

// Visit collects the anchors.
func (d *decoder) Visit(node ast.Node) ast.Visitor {
	if anchor, ok := node.(*ast.AnchorNode); ok {
		name := anchor.Name.GetToken().Value
		d.anchors[name] = append(d.anchors[name], anchor)
	}
	return d
}

// resolve follows anchors, aliases and standard tags to the value itself.
func (d *decoder) resolve(node ast.Node, key string) (ast.Node, error) {
	const quoteIt = "put 'single quotes' round a value that begins with %c"
	for {
		if d.budget--; d.budget < 0 {
			return nil, d.file.Errorf(key, "the aliases stand for too many values; write the values out")
		}
		switch n := node.(type) {
		case *ast.AnchorNode:
			if node = n.Value; isEmpty(node) {
				return nil, d.file.errorAt(lineOf(n), key, quoteIt, '&')
			}
		case *ast.AliasNode:
			for _, anchor := range d.anchors[n.Value.GetToken().Value] {
				if lineOf(anchor) <= lineOf(n) {
					node = anchor
				}
			}
			if node == n {
				return nil, d.file.errorAt(lineOf(n), key, "no anchor above has this name; "+quoteIt, '*')
			}
		case *ast.TagNode:
			if node = n.Value; !strings.HasPrefix(n.Start.Value, "!!") {
				return nil, d.file.errorAt(lineOf(n), key, quoteIt, '!')
			}
		default:
			return node, nil
		}
	}
}

func isEmpty(node ast.Node) bool { return node == nil || node.Type() == ast.NullType }

func (d *decoder) decode(node ast.Node, into reflect.Value, key string) error {
	node, err := d.resolve(node, key)
	if err != nil {
		return err
	}
	if isEmpty(node) {
		d.file.lines[key] = -d.file.Line(key)
		return nil
	}
	if into.Kind() == reflect.Pointer {
		if into.IsNil() {
			into.Set(reflect.New(into.Type().Elem()))
		}
		into = into.Elem()
	}
	switch {
	case isPlain(into.Type()):
		text, ok := plainText(node)
		if !ok {
			return d.file.Errorf(key, "expected one value, not a list or section; if that is the value, put 'single quotes' round it")
		}
		return d.decodePlain(text, into, key)
	case into.Kind() == reflect.Slice:
		return d.decodeList(node, into, key)
	default:
		return d.decodeSection(node, into, key, 0)
	}
}

func isPlain(t reflect.Type) bool {
	if reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()) {
		return true
	}
	return t.Kind() != reflect.Struct && t.Kind() != reflect.Slice && t.Kind() != reflect.Map && t.Kind() != reflect.Pointer
}

func plainText(node ast.Node) (string, bool) {
	switch n := node.(type) {
	case *ast.LiteralNode:
		return strings.TrimRight(n.Value.Value, "\n"), true
	case *ast.StringNode:
		return n.Value, true
	case ast.ScalarNode:
		return n.GetToken().Value, true
	default:
		return "", false
	}
}

var truths = map[string]bool{"true": true, "yes": true, "on": true, "false": false, "no": false, "off": false}

func (d *decoder) decodePlain(text string, into reflect.Value, key string) error {
	target := into.Addr().Interface()
	if duration, ok := target.(*time.Duration); ok {
		target = (*span.Span)(duration)
	}
	if target, ok := target.(encoding.TextUnmarshaler); ok {
		if err := target.UnmarshalText([]byte(text)); err != nil {
			return d.file.Errorf(key, "%w", err)
		}
		return nil
	}
	switch word := strings.TrimSpace(text); {
	case into.Kind() == reflect.String:
		into.SetString(text)
	case into.Kind() == reflect.Bool:
		truth, ok := truths[strings.ToLower(word)]
		if !ok {
			return d.file.Errorf(key, "expected true or false, not %.40q", text)
		}
		into.SetBool(truth)
	case into.CanInt():
		number, err := strconv.ParseInt(strings.TrimSuffix(word, ".0"), 10, into.Type().Bits())
		if err != nil {
			return d.file.Errorf(key, "expected a whole number in plain digits, not %.40q", text)
		}
		into.SetInt(number)
	default:
		return d.file.Errorf(key, "a value of type %s cannot be read", into.Type())
	}
	return nil
}

func (d *decoder) decodeList(node ast.Node, into reflect.Value, key string) error {
	var items []ast.Node
	text, plain := plainText(node)
	if list, ok := node.(*ast.SequenceNode); ok {
		items = list.Values
	} else if plain && isPlain(into.Type().Elem()) {
		for item := range strings.SplitSeq(text, ",") {
			items = append(items, &ast.StringNode{Token: node.GetToken(), Value: strings.TrimSpace(item)})
		}
	} else {
		return d.file.Errorf(key, `expected a list; begin each item with "- " on a line of its own`)
	}
	into.Set(reflect.MakeSlice(into.Type(), 0, len(items)))
	for _, item := range items {
		if isEmpty(item) {
			continue
		}
		last := into.Len()
		into.SetLen(last + 1)
		itemKey := fmt.Sprintf("%s[%d]", key, last)
		d.file.lines[itemKey] = lineOf(item)
		if err := d.decode(item, into.Index(last), itemKey); err != nil {
			return err
		}
	}
	return nil
}

// decodeSection fills a struct. What "<<" merges in comes first, so that the section's own keys win.
func (d *decoder) decodeSection(node ast.Node, into reflect.Value, section string, merges int) error {
	fields, names := fieldsOf(into)
	if len(names) == 0 {
		return d.file.Errorf(section, "a value of type %s cannot be read", into.Type())
	}
	mapping, ok := node.(*ast.MappingNode)
	if !ok {
		return d.file.errorAt(lineOf(node), section, "expected keys and values, such as %q; there must be a space after the colon", names[0]+": ...")
	}
	for _, pair := range mapping.Values {
		if pair.Key.IsMergeKey() {
			if err := d.merge(pair.Value, into, section, merges+1); err != nil {
				return err
			}
		}
	}
	seen := map[string]int{}
	for _, pair := range mapping.Values {
		if pair.Key.IsMergeKey() {
			continue
		}
		name, line := pair.Key.GetToken().Value, lineOf(pair.Key)
		field, known := fields[name]
		switch {
		case !known:
			return d.file.errorAt(line, section, "%s", unknownKey(name, names, mapping.IsFlowStyle && isEmpty(pair.Value), fields))
		case seen[name] > 0:
			return d.file.errorAt(line, section, "the key %q is already given on line %d; keep only one", name, seen[name])
		}
		key := strings.TrimPrefix(section+"."+name, ".")
		seen[name], d.file.lines[key] = line, line
		if err := d.decode(pair.Value, field, key); err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) merge(source ast.Node, into reflect.Value, section string, merges int) error {
	if merges > depthLimit {
		return d.file.errorAt(lineOf(source), section, "the aliases go round in a circle; write the values out")
	}
	source, err := d.resolve(source, section)
	if err != nil {
		return err
	}
	return d.decodeSection(source, into, section, merges)
}

func unknownKey(name string, names []string, bareInBraces bool, fields map[string]reflect.Value) string {
	// What follows a colon or a comma may be part of a password.
	if before, _, ok := strings.Cut(name, ":"); ok {
		return fmt.Sprintf("unknown key; put a space after %.40q", before+":")
	}
	if bareInBraces {
		return "a word within the braces has no value; put 'single quotes' round a value that holds a comma"
	}
	message := fmt.Sprintf("unknown key %.60q%s", name, cmp.Or(suggest.Hint(name, names), "."))
	var homes []string
	for _, outer := range names {
		if inner, _ := fieldsOf(fields[outer]); inner[name].IsValid() {
			homes = append(homes, outer)
		}
	}
	if len(homes) > 0 {
		message += " If it belongs to " + strings.Join(homes, " or ") + ", indent it below that key."
	}
	return message
}

// fieldsOf returns a struct's fields by their keys, and the keys in order.
func fieldsOf(value reflect.Value) (map[string]reflect.Value, []string) {
	if value.Kind() != reflect.Struct {
		return nil, nil
	}
	fields := map[string]reflect.Value{}
	var names []string
	// The fields of an embedded struct count as the outer one's own.
	for _, field := range reflect.VisibleFields(value.Type()) {
		if name, _, _ := strings.Cut(field.Tag.Get("yaml"), ","); name != "" && name != "-" {
			fields[name] = value.FieldByIndex(field.Index)
			names = append(names, name)
		}
	}
	return fields, names
}
