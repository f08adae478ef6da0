package yamlfile

import (
	"errors"
	"regexp"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
)

const (
	depthLimit = 32
	// countLimit bounds the things that take quadratic time to read.
	countLimit = 2000
	// signLimit bounds the tokens, which take about a kilobyte each. 5,000 players with every key have 100,000 signs.
	signLimit = 120_000
)

// pastedSpace matches the no-break spaces that come with text copied from a web page,
// where they would upset the layout.
var pastedSpace = regexp.MustCompile(`(?m)^[ \x{A0}-]*(?:\w+[ \x{A0}]*:[ \x{A0}]*)?|\x{A0}[ \x{A0}]*(?:#|$)`)

func (f *File) parse(text string) (ast.Node, error) {
	signs := 0
	for _, sign := range []string{"\n", ",", ":", "- ", "? ", "[", "]", "{", "}", "&", "*", "!"} {
		signs += strings.Count(text, sign)
	}
	if signs > signLimit {
		return nil, f.errorAt(0, "", "there are more than %d lines, commas, colons and other signs; "+
			"leave some out, or move the players to a players_file", signLimit)
	}
	if strings.Contains(text, "\u00a0") {
		text = pastedSpace.ReplaceAllStringFunc(text, strings.NewReplacer("\u00a0", " ").Replace)
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		line = strings.TrimRight(line, " \t")
		switch tabbed := strings.HasPrefix(line, "\t"); {
		case tabbed && strings.TrimLeft(line, " \t")[0] == '#',
			strings.HasPrefix(line, "```"): // a fence, copied along with an example
			line = ""
		case tabbed:
			return nil, f.errorAt(i+1, "", "the line is indented with a tab; use spaces")
		}
		lines[i] = line
	}
	tokens := lexer.Tokenize(strings.Join(lines, "\n") + "\n")
	if err := f.checkShape(tokens); err != nil {
		return nil, err
	}
	f.warnOfCutText(tokens)
	parsed, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if err != nil {
		return nil, f.syntaxError(err, lines)
	}
	var root ast.Node
	for _, document := range parsed.Docs {
		switch body := document.Body; {
		case body == nil || body.Type() == ast.DirectiveType:
		case root != nil:
			return nil, f.errorAt(lineOf(body), "", "a second document begins here; remove the --- line above it")
		default:
			root = body
		}
	}
	if root == nil {
		return nil, f.errorAt(0, "", "the file is empty; it should hold lines of the form key: value")
	}
	return root, nil
}

// warnOfCutText notes the first text that seems to go on after a #, as in "problem #1", which YAML takes for a comment.
func (f *File) warnOfCutText(tokens token.Tokens) {
	for _, t := range tokens {
		if t.Type == token.CommentType && t.Prev != nil && t.Prev.Type == token.StringType &&
			t.Prev.Position.Line == t.Position.Line && strings.IndexAny(t.Value, "0123456789") == 0 {
			cut := f.errorAt(t.Position.Line, "", "all from the # on is a comment, and is left out. "+
				"If it is part of the text, put 'single quotes' round the whole.")
			f.Warning = strings.TrimSpace(f.Warning + " " + cut.Error())
			return
		}
	}
}

// checkShape refuses, before the parser sees them, the shapes that would take it too long.
func (f *File) checkShape(tokens token.Tokens) error {
	var brackets, dashes, keys, anchors, empties int
	for _, t := range tokens {
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets = max(brackets-1, 0)
		case token.SequenceEntryType, token.MappingKeyType:
			dashes, keys = dashes+1, 0
		case token.AnchorType:
			anchors++
		case token.MappingValueType:
			if brackets == 0 {
				keys++
			}
		}
		if lacksValue(t) {
			empties++
		}
		switch {
		case brackets+dashes > depthLimit:
			return f.errorAt(t.Position.Line, "", "lists are nested more than %d deep; check the brackets", depthLimit)
		case max(keys, anchors, empties) > countLimit:
			return f.errorAt(t.Position.Line, "",
				"there are more than %d keys in a row, anchors or empty values; leave some out", countLimit)
		case t.Next != nil && t.Next.Position.Line > t.Position.Line:
			dashes = 0
		}
	}
	return nil
}

func lacksValue(t *token.Token) bool {
	if t.Prev == nil || t.Next == nil {
		return false
	}
	next := t.Next
	for next.Type == token.CommentType && next.Next != nil &&
		(t.Type == token.SequenceEntryType || t.Type == token.MappingValueType) {
		next = next.Next
	}
	switch t.Type {
	case token.SequenceEntryType:
		return next.Position.Column <= t.Position.Column
	case token.MappingValueType:
		return next.Type == token.CollectEntryType || next.Type == token.MappingEndType ||
			next.Position.Column <= t.Prev.Position.Column
	default:
		return false
	}
}

// syntaxError never quotes the line, which may hold a password.
func (f *File) syntaxError(err error, lines []string) error {
	var fault yaml.Error
	if !errors.As(err, &fault) || fault.GetToken() == nil {
		return f.errorAt(0, "", "this is not valid YAML; it should hold lines of the form key: value")
	}
	line, message := min(max(fault.GetToken().Position.Line, 1), len(lines)), fault.GetMessage()
	remedy := "write key: value with a space after the colon, indent the keys of one section alike, " +
		"and put 'single quotes' round a value that holds a colon or begins with a symbol"
	switch text := lines[line-1]; {
	case strings.HasPrefix(strings.TrimLeft(text, " "), "\t"):
		message, remedy = "it is indented with a tab", "use spaces"
	case strings.Contains(message, "escape"):
		remedy = "put 'single quotes' round a value that holds a backslash"
	case strings.Contains(message, "quoted"), strings.Contains(message, "']'"), strings.Contains(message, "'}'"):
		remedy = "close every quote and bracket that is opened here or just above"
	}
	return f.errorAt(line, "", "this is not valid YAML (%s); %s", message, remedy)
}

func lineOf(node ast.Node) int {
	if t := node.GetToken(); t != nil {
		return t.Position.Line
	}
	return 0
}
