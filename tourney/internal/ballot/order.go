package ballot

import (
	"regexp"
	"slices"
	"strconv"
)

// item is a pick as it was written.
type item struct {
	Pick
	// rank is any that was written with it. listed is set if that may only be its number on the ballot.
	rank   int
	listed bool
	// named is set if it is a choice that was given by name.
	named bool
}

func ranks(items []item, p Pick) bool {
	return slices.ContainsFunc(items, func(i item) bool { return i.same(p) })
}

// The ways of writing some items between two commas. Each item has so many tokens, among which are its pick
// and its rank, or no rank at -1.
var forms = []struct {
	shape              *regexp.Regexp
	length, pick, rank int
}{
	{regexp.MustCompile(`^(C*|N+)$`), 1, 0, -1},    // Alice Sting; 2 1
	{regexp.MustCompile(`^([LNO]C)+$`), 2, 1, 0},   // 1. Alice
	{regexp.MustCompile(`^([LO]N)+$`), 2, 1, 0},    // first: 2
	{regexp.MustCompile(`^(C[NO]|NO)+$`), 2, 0, 1}, // Alice first
	{regexp.MustCompile(`^LC[NO]$`), 3, 1, 2},      // our line, with a rank after it
	{regexp.MustCompile(`^[NO]LC$`), 3, 2, 0},      // or before it
	{regexp.MustCompile(`^LLC$`), 3, 2, 0},
	{regexp.MustCompile(`^[LO]NC$`), 3, 2, 0}, // first: 2 Sting
}

// itemsOf is parse for the tokens of a sentence that has no unknown word.
func (r *reader) itemsOf(tokens []token) []item {
	if shapeOf(tokens) == string(ordinal) {
		r.rank = tokens[0].value
		return nil
	}
	items, ok := r.parse(tokens)
	if !ok {
		r.fail(NoOrder, "")
		r.Named = r.Named || slices.ContainsFunc(tokens, token.isChoice)
	}
	if len(items) > 0 && items[0].rank == 0 {
		items[0].rank, r.rank = r.rank, 0
	}
	for i, t := range tokens {
		// "Alice chess" may be one choice, though the ballot also has "Chess".
		if i > 0 && t.isChoice() && tokens[i-1].isChoice() && (fillers()[t.word] || fillers()[tokens[i-1].word]) {
			r.doubt(TwoOrders)
		}
	}
	return items
}

func (r *reader) parse(tokens []token) (items []item, ok bool) {
	shape := shapeOf(tokens)
	if shape == "COC" && tokens[1].value == 1 { // "Alice first then Sting"
		tokens, shape = []token{tokens[0], tokens[2]}, "CC"
	}
	for _, form := range forms {
		if !form.shape.MatchString(shape) {
			continue
		}
		for own := range slices.Chunk(tokens, form.length) {
			i := r.itemOf(own[form.pick])
			if form.rank >= 0 {
				rank := own[form.rank]
				i.rank = rank.value
				i.listed = form.length == 2 && form.rank == 0 && rank.kind != ordinal && i.named && i.rank == i.Choice
			}
			items = append(items, i)
		}
		return items, true
	}
	return nil, false
}

func (r *reader) itemOf(t token) item {
	switch {
	case t.proposal != "":
		return item{Pick: Pick{Proposal: t.proposal}}
	case t.isChoice():
	case t.value < 1 || t.value > len(r.keys):
		r.fail(NoSuchNumber, strconv.Itoa(t.value))
	case slices.ContainsFunc(r.partOf([]string{t.word}), func(other int) bool { return other != t.value }):
		r.doubt(TwoOrders) // "3" may mean the third choice, or "3 days"
	}
	return item{Pick: Pick{Choice: t.value}, named: t.isChoice()}
}

// order makes the ranking. Numbers beside the items are ranks, unless they can only be those of our list.
func (r *reader) order() {
	var items []item
	for n, i := range r.items {
		r.Named = r.Named || i.named
		if !ranks(items, i.Pick) {
			items = append(items, i)
		} else if !r.items[n-1].same(i.Pick) {
			r.doubt(TwoOrders)
		}
	}
	sorted := slices.SortedStableFunc(slices.Values(items), func(a, b item) int { return a.rank - b.rank })
	listed := !slices.ContainsFunc(items, func(i item) bool { return !i.listed })
	ranked := slices.ContainsFunc(items, func(i item) bool { return i.rank > 0 && (!i.listed || i.rank == 1) })
	switch {
	case inPlace(items):
	case listed && inPlace(sorted): // "2. Sting" above "1. Alice"
		r.doubt(TwoOrders)
	case listed:
	case inPlace(sorted) && sorted[0].rank > 0:
		items = sorted
	case sorted[0].rank == 0 && !ranked:
	case sorted[0].rank > 0 && len(slices.CompactFunc(slices.Clone(sorted), sameRank)) == len(sorted):
		items, r.Skips = sorted, sorted[0].rank-1 // some rank is missing
		r.doubt(TwoOrders)
	default:
		r.fail(NoOrder, "")
	}
	for _, i := range items {
		r.Ranking = append(r.Ranking, i.Pick)
	}
}

func sameRank(a, b item) bool { return a.rank == b.rank }

// inPlace reports whether each item that has a rank stands there.
func inPlace(items []item) bool {
	for n, i := range items {
		if i.rank != 0 && i.rank != n+1 {
			return false
		}
	}
	return true
}
