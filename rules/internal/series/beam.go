package series

import (
	"math/bits"
	"slices"
	"sync/atomic"
	"unsafe"
)

// style weighs the parts of an estimate, in eighths of a move. Passes take the styles in turn, as
// a mate that hides from one is often plain to another.
type style struct {
	slowest, flight int // for each move of the slowest guard, and of every guard
	defender, chase int // for each defender of the check, and each move needed to reach it
	mover           int // for each man that has left its square: most mates use few
	survivor        int // for each enemy man left
	// samePlan and sameMen count against a position each time the number of better ones with its
	// plan, or with its men in play, doubles. They keep one false idea from filling the beam.
	samePlan, sameMen int
}

// styles were chosen from random ones, for how well they together solved hard positions from generated games.
var styles = []style{
	{slowest: 6, flight: 5, defender: 3, chase: 4, mover: 7, survivor: 2, samePlan: 3, sameMen: 1},
	{slowest: 0, flight: 3, defender: 5, chase: 4, mover: 0, survivor: 8, samePlan: 3, sameMen: 4},
	{slowest: 4, flight: 2, defender: 5, chase: 2, mover: 5, survivor: 3, samePlan: 2, sameMen: 2},
	{slowest: 6, flight: 5, defender: 18, chase: 4, mover: 0, survivor: 0, samePlan: 1, sameMen: 1},
}

const (
	narrowest   = 16
	widthGrowth = 3
	passesEach  = 2 // at one width
	// These size the beam's buffers, for each unit of its width.
	candidatesPerWidth, seenPerWidth, linksPerWidth = 16, 64, 48
	// exactMoves is how many of the last moves are searched in full, which is cheaper than guessing.
	exactMoves = 2
	// estimateCost is about how many nodes of the complete search take as long as one estimate.
	estimateCost = 12
	scores       = 1 << 10
	menClasses   = 1 << 12
)

// link is a move and the index of the link before it.
type link struct {
	before int32
	move   move
}

// candidate is a position that may be kept for the next layer. Its link points into the layer.
type candidate struct {
	link
	score, men uint16
	plan       plan
}

// beam searches breadth first, keeping only the most promising positions of each layer. A pass
// that never has to drop one is a complete search, which settles long problems with few men.
type beam struct {
	*search
	guide         *guide
	widths        []int // of the passes to come, the next one last
	passes        int
	style         *style
	layer, spare  []board
	links         []link // of every layer so far; the last len(layer) are the present one's
	found, sorted []candidate
	used          atomic.Int64 // of found
	estimates     uint64       // made in this pass
	seen          table
}

func newBeam(s *search, memory int) *beam {
	perWidth := int(2*unsafe.Sizeof(board{}) + 2*candidatesPerWidth*unsafe.Sizeof(candidate{}) +
		linksPerWidth*unsafe.Sizeof(link{}) + seenPerWidth*entryBytes)
	bm := &beam{search: s}
	// The narrower passes together take half as much as the widest.
	for width := (memory - int(unsafe.Sizeof(guide{}))) / perWidth * 2 / 3; width >= narrowest; width /= widthGrowth {
		passes := passesEach
		if bm.exhausted() { // the widest gets every style
			passes = len(styles)
		}
		bm.widths = append(bm.widths, slices.Repeat([]int{width}, passes)...)
	}
	return bm
}

func (bm *beam) exhausted() bool { return len(bm.widths) == 0 }

// pass searches once, and returns the effort that it took in nodes of the complete search.
func (bm *beam) pass() uint64 {
	width := bm.widths[len(bm.widths)-1]
	bm.reset(width)
	bm.style = &styles[bm.passes%len(styles)]
	bm.passes++
	bm.widths = bm.widths[:len(bm.widths)-1]
	before, moves := bm.nodes.Load(), bm.horizon()
	bm.prover.fixed = true
	bm.begin(unlimited)
	whole := true
	for left := moves - 1; len(bm.layer) > 0; left-- {
		bm.used.Store(0)
		bm.each(len(bm.layer), func(w *worker, i int) { bm.expand(w, i, left) })
		if bm.halted.Load() {
			whole = false
			break
		}
		whole = bm.choose(width, left) && whole
	}
	if whole {
		bm.ruledOut = max(bm.ruledOut, moves)
	}
	bm.prover.fixed = false
	return bm.nodes.Load() - before + estimateCost*bm.estimates
}

func (bm *beam) reset(width int) {
	if bm.guide == nil {
		bm.guide = newGuide(bm.game)
	}
	if cap(bm.layer) != width {
		bm.layer, bm.spare = make([]board, 0, width), make([]board, 0, width)
		bm.found, bm.sorted = make([]candidate, candidatesPerWidth*width), make([]candidate, candidatesPerWidth*width)
		bm.links = make([]link, 0, linksPerWidth*width)
		if size := max(smallestTable, 1<<(bits.Len(uint(seenPerWidth*width))-1)); size != len(bm.seen) {
			bm.seen = make(table, size)
		}
	}
	clear(bm.seen)
	bm.estimates = 0
	bm.layer = append(bm.layer[:0], bm.root)
	bm.links = append(bm.links[:0], link{before: -1})
}

// expand tries each move from one position of the layer. So many moves are left after it.
func (bm *beam) expand(w *worker, index, left int) {
	if int(bm.used.Load()) > len(bm.found) {
		return
	}
	b := &bm.layer[index]
	bm.trace(w, index)
	if left <= exactMoves {
		w.explore(b, left+1)
		return
	}
	if bm.rules != Italian && w.finish(b) {
		return
	}
	w.candidates = w.candidates[:0]
	w.moves = bm.quietMoves(w.moves[:0], b)
	for _, m := range w.moves {
		after := *b
		bm.play(&after, m)
		w.visit()
		if bm.seen.store(bm.tableKey(&after, left), 1) && !bm.bound.hopeless(&after, left) {
			w.candidates = append(w.candidates, candidate{link: link{int32(index), m}})
		}
	}
	w.moves = w.moves[:0]
	start := int(bm.used.Add(int64(len(w.candidates)))) - len(w.candidates)
	copy(bm.found[min(start, len(bm.found)):], w.candidates)
}

// trace sets the worker's path to the moves that lead to a position of the layer.
func (bm *beam) trace(w *worker, index int) {
	w.path = w.path[:0]
	for l := bm.links[len(bm.links)-len(bm.layer)+index]; l.before >= 0; l = bm.links[l.before] {
		w.path = append(w.path, l.move)
	}
	slices.Reverse(w.path)
}

// choose makes the next layer from the best candidates, and reports whether it kept them all.
func (bm *beam) choose(width, left int) bool {
	used := int(bm.used.Load())
	found := bm.found[:min(used, len(bm.found))]
	width = min(width, cap(bm.links)-len(bm.links))
	if used > width {
		bm.rank(found, left)
		found = found[:width]
	}
	base := int32(len(bm.links) - len(bm.layer))
	next := bm.spare[:len(found)]
	for i, c := range found {
		next[i] = bm.layer[c.before]
		bm.play(&next[i], c.move)
		bm.links = append(bm.links, link{base + c.before, c.move})
	}
	bm.layer, bm.spare = next, bm.layer
	return used <= width
}

// rank puts candidates in order, the most promising first.
func (bm *beam) rank(found []candidate, left int) {
	const batch = 64
	bm.estimates += uint64(len(found))
	bm.each((len(found)+batch-1)/batch, func(w *worker, n int) {
		for i := n * batch; i < min((n+1)*batch, len(found)); i++ {
			bm.score(w, &found[i], left)
		}
		w.poll()
	})
	sorted := bm.sorted[:len(found)]
	sortByScore(sorted, found)
	var byPlan [plans]uint32
	var byMen [menClasses]uint32
	for i := range sorted {
		c := &sorted[i]
		crowding := bits.Len32(byPlan[c.plan])*bm.style.samePlan + bits.Len32(byMen[c.men])*bm.style.sameMen
		c.score = uint16(min(int(c.score)+crowding, scores-1))
		byPlan[c.plan]++
		byMen[c.men]++
	}
	sortByScore(found, sorted)
}

func (bm *beam) score(w *worker, c *candidate, left int) {
	b := bm.layer[c.before]
	bm.play(&b, c.move)
	score, plan := bm.guide.estimate(&b, left, bm.style, &w.survey)
	away := bm.root.us &^ b.us
	score += count(away)*bm.style.mover + count(b.them)*bm.style.survivor
	c.score, c.plan, c.men = uint16(min(score, scores-1)), plan, uint16(away*oddKey>>48%menClasses)
}

// sortByScore is a counting sort, and keeps equals in order.
func sortByScore(sorted, candidates []candidate) {
	var starts [scores + 1]int32
	for _, c := range candidates {
		starts[c.score+1]++
	}
	for i := range scores {
		starts[i+1] += starts[i]
	}
	for _, c := range candidates {
		sorted[starts[c.score]] = c
		starts[c.score]++
	}
}
