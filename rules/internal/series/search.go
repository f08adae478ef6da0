package series

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
)

const (
	// pollEvery is how many positions a worker visits between looks at the limits.
	pollEvery = 256
	// progressEvery is how many positions are visited between reports of progress.
	progressEvery = 1 << 20
	// unlimited is a share of nodes that is never used up.
	unlimited = 1 << 62
	// overhead is room for the routes and the bound, and overheadEach for a worker's tasks.
	overhead, overheadEach = 512 << 10, 128 << 10
)

// search is the state that the workers share.
type search struct {
	*game
	ctx     context.Context
	problem *Problem
	bound   *bound
	workers []*worker
	prover  prover

	nodes atomic.Uint64
	// pauseAt is the count of nodes at which the running step gives way to the other search.
	pauseAt uint64
	// halted stops the running step: it has found a mate, used its share or met a limit.
	halted atomic.Bool

	mu       sync.Mutex
	mates    [][]Move // the best so far, or all of them when listing
	listing  bool
	ruledOut int // there is no mate in this many moves or fewer
}

// worker is one thread's scratch space.
type worker struct {
	*search
	path    []move
	moves   []move // a stack of move lists
	visited uint64 // since the last poll
	stored  int64

	candidates []candidate
	survey     survey
	_          [64]byte // keeps workers off each other's cache lines
}

// Solve answers a problem, or as much of it as the limits allow.
func Solve(ctx context.Context, p Problem) Result {
	s, bm := newSearch(ctx, &p)
	complete := s.find(bm)
	if complete && p.List > 0 && len(s.mates) > 0 {
		complete = s.list()
	}
	return Result{Mates: s.mates, Complete: complete, Nodes: s.nodes.Load()}
}

func newSearch(ctx context.Context, p *Problem) (*search, *beam) {
	s := &search{game: newGame(p), ctx: ctx, problem: p}
	if p.Moves > 1 { // the last move is never bounded
		s.bound = newBound(s.game)
	}
	for range p.Workers {
		s.workers = append(s.workers, &worker{search: s})
	}
	// Memory is budgeted as if nothing were ever freed, so the limit does not depend on the garbage collector.
	memory := p.Memory - overhead - p.Workers*overheadEach
	s.prover = newProver(memory / 8 * 5)
	return s, newBeam(s, memory-s.prover.bytes())
}

// find gives the two searches turns of like length until one of them settles the question.
func (s *search) find(bm *beam) bool {
	share := uint64(firstShare)
	for {
		s.prove(share)
		if s.settled() || s.spent() {
			return s.settled()
		}
		if bm.exhausted() {
			share = unlimited
			continue
		}
		share = bm.pass()
		if s.settled() || s.spent() {
			return s.settled()
		}
		if s.prover.depth == s.horizon() { // this round will settle it either way
			share *= 3
		}
	}
}

// firstShare lets the complete search answer small problems before the beam is set up.
const firstShare = 20_000

// best gives the length of the mate in hand, or 0.
func (s *search) best() int {
	if len(s.mates) == 0 {
		return 0
	}
	return len(s.mates[0])
}

// horizon gives the length of the longest mate that would improve on the one in hand.
func (s *search) horizon() int {
	if s.best() > 0 {
		return s.best() - 1
	}
	return s.problem.Moves
}

func (s *search) settled() bool {
	anyWillDo := !s.problem.Shortest || s.rules == Italian
	return s.best() > 0 && anyWillDo || s.ruledOut >= s.horizon()
}

// spent reports whether time, nodes or memory have run out.
func (s *search) spent() bool {
	limit := s.problem.MaxNodes
	return s.ctx.Err() != nil || limit > 0 && s.nodes.Load() >= limit || s.prover.overfilled()
}

// begin starts a step that may visit so many nodes.
func (s *search) begin(share uint64) {
	s.pauseAt = s.nodes.Load() + share
	s.halted.Store(s.spent())
}

// each hands the numbers below n to the workers, until the step is halted.
func (s *search) each(n int, do func(w *worker, i int)) {
	var next atomic.Int64
	run := func(w *worker) {
		for !s.halted.Load() {
			i := int(next.Add(1)) - 1
			if i >= n {
				break
			}
			do(w, i)
		}
		w.flush()
	}
	var wg sync.WaitGroup
	for _, w := range s.workers[1:max(1, min(n, len(s.workers)))] {
		wg.Go(func() { run(w) })
	}
	run(s.workers[0])
	wg.Wait()
}

// visit counts a position.
func (w *worker) visit() {
	if w.visited++; w.visited >= pollEvery {
		w.poll()
	}
}

func (w *worker) poll() {
	if w.flush() >= w.pauseAt || w.spent() || w.prover.crowded() {
		w.halted.Store(true)
	}
}

// flush adds the worker's counts to the totals, and returns the total of nodes.
func (w *worker) flush() uint64 {
	nodes := w.nodes.Add(w.visited)
	if w.problem.Progress != nil && nodes%progressEvery < w.visited {
		w.mu.Lock()
		w.problem.Progress(nodes, w.ruledOut, w.best())
		w.mu.Unlock()
	}
	w.prover.entries.Add(w.stored)
	w.visited, w.stored = 0, 0
	return nodes
}

// record keeps a mating series.
func (s *search) record(path []move) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.listing && len(s.mates) < s.problem.List:
		s.mates = append(s.mates, s.export(path))
		return
	case !s.listing && len(path) <= s.horizon():
		s.mates = [][]Move{s.export(path)}
	}
	s.halted.Store(true)
}

// list replaces the mate in hand by all the mates.
func (s *search) list() (complete bool) {
	known := s.mates
	moves := s.problem.Moves
	if s.problem.Shortest {
		moves = s.best()
	}
	s.mates, s.listing = nil, true
	complete = s.listAll(moves)
	if len(s.mates) == 0 {
		s.mates = known
	}
	return complete
}

// replay returns the position after a path.
func (g *game) replay(path []move) board {
	b := g.root
	for _, m := range path {
		g.play(&b, m)
	}
	return b
}

func extended(path []move, m move) []move { return append(slices.Clip(path), m) }
