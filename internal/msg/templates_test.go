package msg

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"text/template/parse"
)

// checkTemplates compares each {{say "id" "Fact" value}} of the web's pages with the catalogue, and returns the ids.
func checkTemplates(t *testing.T, needs map[ID][]string) (used []ID) {
	files, _ := filepath.Glob("../web/internal/*/templates/*.html")
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		trees := map[string]*parse.Tree{}
		parser := parse.Tree{Name: file, Mode: parse.SkipFuncCheck}
		if _, err := parser.Parse(string(text), "", "", trees); err != nil {
			t.Fatal(err)
		}
		for _, tree := range trees {
			eachCommand(tree.Root, func(words []parse.Node) {
				if words[0].String() != "say" {
					return
				}
				id, fixed := words[1].(*parse.StringNode)
				if !fixed {
					return // the id is a constant in the Go code
				}
				var given []string
				for pair := range slices.Chunk(words[2:], 2) {
					if name, fixed := pair[0].(*parse.StringNode); fixed && len(pair) == 2 {
						given = append(given, name.Text)
					}
				}
				slices.Sort(given)
				if want, known := needs[ID(id.Text)]; !known || !slices.Equal(given, want) {
					t.Errorf("%s: %s is given %v; known: %t, and needs %v", file, id.Text, given, known, want)
				}
				used = append(used, ID(id.Text))
			})
		}
	}
	return used
}

func eachCommand(node parse.Node, visit func(words []parse.Node)) {
	var below []parse.Node
	switch n := node.(type) {
	case *parse.ListNode:
		if n != nil {
			below = n.Nodes
		}
	case *parse.ActionNode:
		below = []parse.Node{n.Pipe}
	case *parse.TemplateNode:
		below = []parse.Node{n.Pipe}
	case *parse.IfNode:
		below = []parse.Node{n.Pipe, n.List, n.ElseList}
	case *parse.RangeNode:
		below = []parse.Node{n.Pipe, n.List, n.ElseList}
	case *parse.WithNode:
		below = []parse.Node{n.Pipe, n.List, n.ElseList}
	case *parse.PipeNode:
		for i := 0; n != nil && i < len(n.Cmds); i++ {
			visit(n.Cmds[i].Args)
			below = append(below, n.Cmds[i].Args...)
		}
	}
	for _, one := range below {
		eachCommand(one, visit)
	}
}
