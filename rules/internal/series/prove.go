package series

import "sync/atomic"

const (
	tableGrowth = 8
	// overwrites is how many times over the largest table may be filled. Beyond that the search
	// mostly repeats work that it has forgotten, and memory counts as having run out.
	overwrites = 16
)

// prover is the complete search: depth first, one move deeper each round. It can be halted and
// resumed, since the table keeps what it has proved.
type prover struct {
	refuted table // positions with no mate in so many moves
	largest int
	entries atomic.Int64
	// depth is the length of series that the round under way tries, and tasks is what it has left.
	depth int
	tasks []task
	// fixed stops the table from asking to grow, while a step that cannot resume is running.
	fixed bool
}

// task is the search of all that follows some first moves.
type task struct {
	path []move
	done bool
}

func newProver(memory int) prover {
	largest := smallestTable
	// The smaller tables that came before take up to a seventh more.
	for 2*largest*entryBytes/7*8 <= memory {
		largest *= 2
	}
	return prover{refuted: make(table, smallestTable), largest: largest}
}

// bytes is the most that the tables will take.
func (p *prover) bytes() int { return p.largest * entryBytes / 7 * 8 }

func (p *prover) crowded() bool {
	return !p.fixed && len(p.refuted) < p.largest && p.entries.Load() > int64(len(p.refuted)/2)
}

func (p *prover) overfilled() bool { return p.entries.Load() > overwrites*int64(p.largest) }

func (p *prover) makeRoom() {
	if !p.crowded() {
		return
	}
	size := p.largest
	for size/tableGrowth > len(p.refuted) {
		size /= tableGrowth
	}
	p.refuted = p.refuted.grown(size)
}

// prove carries the complete search on for a share of nodes.
func (s *search) prove(share uint64) {
	p := &s.prover
	until := s.nodes.Load() + share
	for now := s.nodes.Load(); now < until && !s.settled() && !s.spent(); now = s.nodes.Load() {
		p.makeRoom()
		s.begin(until - now)
		if p.tasks == nil {
			s.nextRound()
		}
		if s.runTasks() {
			s.ruledOut, p.tasks = max(s.ruledOut, p.depth), nil
		}
	}
}

// nextRound goes one move deeper. Short rounds are cheap, and teach the table the quickest way to
// each position, so that the next round skips the slower ways.
func (s *search) nextRound() {
	p := &s.prover
	p.depth++
	if s.rules == Italian {
		p.depth = s.problem.Moves
	}
	s.split()
}

// split divides a round into enough tasks to keep the workers busy.
func (s *search) split() {
	const tasksEach, longest = 32, 6
	p := &s.prover
	p.tasks = []task{{}}
	for length := 0; length < min(p.depth-3, longest) && len(p.tasks) < tasksEach*len(s.workers); length++ {
		longer := []task{}
		for _, t := range p.tasks {
			b := s.replay(t.path)
			if s.listing && s.rules != Italian { // otherwise an earlier round has looked
				for _, m := range s.matingMoves(nil, &b) {
					s.record(extended(t.path, m))
				}
			}
			for _, m := range s.quietMoves(nil, &b) {
				longer = append(longer, task{path: extended(t.path, m)})
			}
		}
		p.tasks = longer
	}
}

// runTasks reports whether the round was finished without a halt.
func (s *search) runTasks() bool {
	p := &s.prover
	s.each(len(p.tasks), func(w *worker, i int) {
		if t := &p.tasks[i]; !t.done {
			b := s.replay(t.path)
			w.path = append(w.path[:0], t.path...)
			w.explore(&b, p.depth-len(t.path))
			t.done = !s.halted.Load()
		}
	})
	return !s.halted.Load()
}

// listAll records every mate of up to so many moves. When the table has to grow it starts the
// list again, which costs little: only the ways to a mate are searched twice.
func (s *search) listAll(moves int) bool {
	p := &s.prover
	p.depth = moves
	for {
		p.makeRoom()
		s.begin(unlimited)
		s.mates = s.mates[:0]
		s.split()
		if s.runTasks() {
			return true
		}
		if s.spent() || len(s.mates) == s.problem.List && !p.crowded() {
			return false
		}
	}
}

// explore records the mates that follow w.path within the moves left, and reports whether there are any.
func (w *worker) explore(b *board, left int) (found bool) {
	w.visit()
	if left == 1 {
		return w.finish(b)
	}
	key := w.tableKey(b, left)
	if w.prover.refuted.holds(key, left) {
		return false
	}
	if !w.bound.hopeless(b, left) {
		found = w.rules != Italian && w.finish(b)
		base := len(w.moves)
		w.moves = w.quietMoves(w.moves, b)
		var after board // declared in the loop, it would escape to the heap
		for i := base; i < len(w.moves) && !w.halted.Load(); i++ {
			after = *b
			w.play(&after, w.moves[i])
			w.path = append(w.path, w.moves[i])
			found = w.explore(&after, left-1) || found
			w.path = w.path[:len(w.path)-1]
		}
		w.moves = w.moves[:base]
	}
	if !found && !w.halted.Load() && w.prover.refuted.store(key, left) {
		w.stored++
	}
	return found
}

// finish records the mates in one that follow w.path.
func (w *worker) finish(b *board) bool {
	base := len(w.moves)
	w.moves = w.matingMoves(w.moves, b)
	mates := w.moves[base:]
	w.moves = w.moves[:base]
	for _, m := range mates {
		w.record(append(w.path, m))
	}
	return len(mates) > 0
}
