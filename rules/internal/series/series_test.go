package series

import (
	"math/rand/v2"
	"testing"
)

// sparse makes a problem with so few men that every position of a long series can be listed.
func sparse(r *rand.Rand, moves int) Problem {
	for {
		p := Problem{Moves: moves, Rules: Rules(r.IntN(3)), Memory: 16 << 20, Workers: 1 + r.IntN(3)}
		p.Mutation = p.Rules == Scottish && r.IntN(3) == 0
		squares := r.Perm(64)
		put := func(side *[kinds]uint64, kind Kind) {
			if sq := bit(squares[0]); kind != Pawn || sq&(rank1|rank8) == 0 {
				side[kind] |= sq
			}
			squares = squares[1:]
		}
		for bit(squares[0])&(fileA|rank8) == 0 { // mates are rare in the open
			squares = r.Perm(64)
		}
		put(&p.Defender, King)
		put(&p.Mover, King)
		put(&p.Mover, []Kind{Pawn, Pawn, Rook, Queen}[r.IntN(4)])
		for range r.IntN(5) {
			put(&p.Defender, Kind(r.IntN(int(King))))
		}
		if g := newGame(&p); g.checkers(&g.root) == 0 {
			return p
		}
	}
}

// plainSearch counts the shortest mates breadth first, with no bound and no hashing.
func plainSearch(p Problem) (length, mates int) {
	g := newGame(&p)
	layer := map[board]int{g.root: 1}
	for length = 1; length <= p.Moves; length++ {
		next := map[board]int{}
		for b, ways := range layer {
			if p.Rules != Italian || length == p.Moves {
				mates += ways * len(g.matingMoves(nil, &b))
			}
			for _, m := range g.quietMoves(nil, &b) {
				after := b
				g.play(&after, m)
				next[after] += ways
			}
		}
		if mates > 0 {
			return length, mates
		}
		layer = next
	}
	return 0, 0
}

func TestPruningLosesNoMateOfALongSeries(t *testing.T) {
	const list = 500
	r := rand.New(rand.NewPCG(1, 1))
	withMate := 0
	for range 40 {
		p := sparse(r, 6+r.IntN(4))
		length, mates := plainSearch(p)
		withMate += min(mates, 1)

		p.Shortest = true
		s, bm := newSearch(t.Context(), &p)
		for !s.settled() && !bm.exhausted() {
			bm.pass()
		}
		if s.settled() && s.best() != length {
			t.Errorf("%+v: the beam settled on %d moves, want %d", p, s.best(), length)
		}

		p.List = list
		got := Solve(t.Context(), p)
		if len(got.Mates) != min(mates, list) || got.Complete != (mates <= list) ||
			mates > 0 && len(got.Mates[0]) != length {
			t.Errorf("%+v: got %d mates (complete: %t), want %d in %d moves",
				p, len(got.Mates), got.Complete, mates, length)
		}
	}
	if withMate < 10 || withMate > 30 {
		t.Errorf("the sample is lopsided: %d of 40 have a mate", withMate)
	}
}

func TestTableKeepsItsEntriesWhenItGrows(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	small, stored := make(table, smallestTable), map[uint64]int{}
	for range 500 {
		key, moves := r.Uint64(), 1+r.IntN(MaxMoves)
		stored[key] = moves
		small.store(key, moves)
	}
	large := small.grown(tableGrowth * smallestTable)
	for key, moves := range stored {
		if !large.holds(key, moves) || large.holds(key, moves+1) {
			t.Fatalf("%x was not kept with %d moves", key, moves)
		}
		for i := range 64 {
			if small.holds(key^bit(i), 1) {
				t.Fatalf("bit %d of the key is not compared", i)
			}
		}
	}
}
