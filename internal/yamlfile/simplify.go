package yamlfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/token"

	"chesspost/internal/english"
)

const (
	// valueLimit bounds the values after aliases are followed, which can make a small file stand for billions.
	valueLimit = 1 << 18
	textLimit  = 4 * sizeLimit // likewise for their bytes
	keyLimit   = 200           // bytes in a whole key, such as "players[2].email"
)

// simplifier rewrites the syntax tree as sections, lists and strings alone, and notes each key's line.
// Without it the library would read 007 as 7, let "<<" override a key above it, and follow aliases without limit.
type simplifier struct {
	file    *File
	anchors map[string][]ast.Node
	values  map[string]ast.Node // the simplified nodes, by their keys
	// canBeOff reports whether a key is that of a [Switchable] section.
	canBeOff func(key string) bool
	visited  int
	bytes    int
}

func newSimplifier(f *File, root ast.Node) *simplifier {
	s := &simplifier{file: f, anchors: map[string][]ast.Node{}, values: map[string]ast.Node{}}
	for _, anchor := range ast.Filter(ast.AnchorType, root) {
		name := anchor.(*ast.AnchorNode).Name.GetToken().Value
		s.anchors[name] = append(s.anchors[name], anchor)
	}
	return s
}

// keyedToken makes a token whose source text is its key. The library gives a custom unmarshaler
// nothing but a value's source text, so that is how the value and its line are found again.
func keyedToken(key, text string, line int) *token.Token {
	return token.String(text, key+"\n", &token.Position{Line: line, Column: 1})
}

func keyOf(source string) string {
	key, _, _ := strings.Cut(source, "\n")
	return key
}

func (s *simplifier) simplify(node ast.Node, key string, depth int) (value ast.Node, err error) {
	if depth > depthLimit || len(key) > keyLimit {
		return nil, s.file.errorAt(lineOf(node), "",
			"the values are nested too deep, or the aliases go round in a circle; check the indents and aliases")
	}
	if node, err = s.resolve(node, key); err != nil {
		return nil, err
	}
	switch n := node.(type) {
	case nil, *ast.NullNode:
		s.file.lines[key] = -s.file.Line(key)
		value = ast.Null(keyedToken(key, "", 0))
	case *ast.MappingNode:
		value, err = s.section(n, key, depth+1)
	case *ast.SequenceNode:
		value, err = s.list(n, key, depth+1)
	default:
		text := n.GetToken().Value
		if block, ok := n.(*ast.LiteralNode); ok {
			text = strings.TrimRight(block.Value.Value, "\n")
		}
		if s.bytes += len(text); s.bytes > textLimit {
			return nil, s.file.Errorf(key, "the file and its aliases stand for more than %d MiB; leave some out",
				textLimit>>20)
		}
		s.visited += strings.Count(text, ",") // it may be a list without brackets
		value = ast.String(keyedToken(key, text, lineOf(n)))
		if on, err := parseBool(text); err == nil && !on && s.canBeOff(key) {
			value = ast.Mapping(keyedToken(key, "", lineOf(n)), true)
		}
	}
	s.values[key] = value
	return value, err
}

// resolve follows anchors, aliases and standard tags to the value itself.
func (s *simplifier) resolve(node ast.Node, key string) (ast.Node, error) {
	const quoteIt = "put 'single quotes' round a value that begins with %c"
	for ; s.visited < valueLimit; s.visited++ {
		switch n := node.(type) {
		case *ast.AnchorNode:
			if node = n.Value; isEmpty(node) {
				return nil, s.file.errorAt(lineOf(n), key, quoteIt, '&')
			}
		case *ast.AliasNode:
			for _, anchor := range s.anchors[n.Value.GetToken().Value] {
				if lineOf(anchor) <= lineOf(n) {
					node = anchor
				}
			}
			if node == n {
				return nil, s.file.errorAt(lineOf(n), key, "no anchor above has this name; "+quoteIt, '*')
			}
		case *ast.TagNode:
			node = n.Value
			if !strings.HasPrefix(n.Start.Value, "!!") {
				return nil, s.file.errorAt(lineOf(n), key, quoteIt, '!')
			}
		default:
			return node, nil
		}
	}
	return nil, s.file.Errorf(key, "the file and its aliases stand for too many values, more than %d; leave some out",
		valueLimit)
}

func isEmpty(node ast.Node) bool { return node == nil || node.Type() == ast.NullType }

func (s *simplifier) list(from *ast.SequenceNode, key string, depth int) (*ast.SequenceNode, error) {
	s.visited += len(from.Values)
	list := ast.Sequence(keyedToken(key, "", lineOf(from)), true)
	for _, item := range from.Values {
		if isEmpty(item) {
			continue
		}
		itemKey := fmt.Sprintf("%s[%d]", key, len(list.Values))
		s.file.lines[itemKey] = lineOf(item)
		value, err := s.simplify(item, itemKey, depth)
		if err != nil {
			return nil, err
		}
		list.Values = append(list.Values, value)
	}
	return list, nil
}

// section puts what "<<" merges in before the section's own keys, so that those win.
func (s *simplifier) section(from *ast.MappingNode, section string, depth int) (*ast.MappingNode, error) {
	s.visited += len(from.Values)
	into := ast.Mapping(keyedToken(section, "", lineOf(from)), true)
	for _, pair := range from.Values {
		if !pair.Key.IsMergeKey() {
			continue
		}
		value, err := s.simplify(pair.Value, section, depth)
		if err != nil {
			return nil, err
		}
		merged, ok := value.(*ast.MappingNode)
		if !ok {
			return nil, s.file.errorAt(lineOf(pair), section, `expected keys and values after "<<"`)
		}
		into.Values = append(into.Values, merged.Values...)
	}
	seen := map[string]int{}
	for _, pair := range from.Values {
		name, line := english.Clip(nameOf(pair), 60), lineOf(pair.Key)
		switch before, _, hasColon := strings.Cut(name, ":"); {
		case pair.Key.IsMergeKey():
			continue
		case hasColon: // what follows it may be a password
			return nil, s.file.errorAt(line, section, "unknown key; put a space after %q", before+":")
		case seen[name] > 0:
			return nil, s.file.errorAt(line, section,
				"the key %q is already given on line %d; keep only one", name, seen[name])
		}
		key := join(section, name)
		seen[name], s.file.lines[key] = line, line
		value, err := s.simplify(pair.Value, key, depth)
		if err != nil {
			return nil, err
		}
		simple := ast.MappingValue(nil, ast.String(keyedToken(section, name, line)), value)
		simple.IsFlowStyle = from.IsFlowStyle
		into.Values = append(into.Values, simple)
	}
	s.combineRepeats(into, section)
	return into, nil
}

// combineRepeats leaves one value for each key that a merge has repeated: the last that is not empty.
// Sections are combined key by key.
func (s *simplifier) combineRepeats(node *ast.MappingNode, section string) {
	first := map[string]*ast.MappingValueNode{}
	node.Values = slices.DeleteFunc(node.Values, func(pair *ast.MappingValueNode) bool {
		kept := first[nameOf(pair)]
		if kept == nil {
			first[nameOf(pair)] = pair
			return false
		}
		earlier, wasSection := kept.Value.(*ast.MappingNode)
		if later, isSection := pair.Value.(*ast.MappingNode); wasSection && isSection {
			earlier.Values = append(earlier.Values, later.Values...)
		} else if !isEmpty(pair.Value) {
			kept.Value = pair.Value
		}
		return true
	})
	for name, pair := range first {
		s.values[join(section, name)] = pair.Value
		if inner, ok := pair.Value.(*ast.MappingNode); ok {
			s.combineRepeats(inner, join(section, name))
		}
	}
}

func nameOf(pair *ast.MappingValueNode) string { return pair.Key.GetToken().Value }

// join makes a whole key. A name such as "players[0]" is quoted, so that it is not taken for another value's key.
func join(section, name string) string {
	if name == "" || strings.ContainsAny(name, ".[") {
		name = fmt.Sprintf("%q", name)
	}
	return strings.TrimPrefix(section+"."+name, ".")
}
