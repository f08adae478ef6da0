package table

import "slices"

// mostOnPage is how many matches fit one above another.
const mostOnPage = 16

// Trees cuts the bracket into parts that each fit a page, as far as anybody has reached them.
// The last four rounds stay together.
func (t Table) Trees() (trees [][]Round) {
	rounds := t.Bracket
	// What an excerpt leaves of a round is no tree, so it stands by itself.
	for ; len(rounds) > 0 && (rounds[0].LeftOut != "" || len(trees) > 0 && !rounds[0].Begun()); rounds = rounds[1:] {
		if len(rounds[0].Matches) > 0 && rounds[0].LeftOut != "" {
			trees = append(trees, rounds[:1])
		}
	}
	for len(rounds) > 0 && len(rounds[0].Matches) > mostOnPage {
		depth := 1
		for depth < min(len(rounds), 4) && len(rounds[depth].Matches) >= mostOnPage {
			depth++
		}
		for from := 0; from < len(rounds[0].Matches); from += mostOnPage {
			tree := slices.Clone(rounds[:depth])
			for i := range tree {
				tree[i].Matches = tree[i].Matches[from>>i : (from+mostOnPage)>>i]
			}
			trees = append(trees, tree)
		}
		rounds = rounds[depth:]
	}
	trees = append(trees, rounds)
	return slices.DeleteFunc(trees, func(tree []Round) bool { return len(tree) == 0 || !tree[0].Begun() })
}
