// Package matching splits the vertices of a graph into joined pairs, by Edmonds' method of shrinking odd cycles.
package matching

import "slices"

const single = -1

// Matching is one way to pair all the vertices that have not been taken out.
type Matching struct {
	joined func(a, b int) bool
	mate   []int
	taken  []bool
	// refused is the vertex for which Take last failed, and partners are all with which it would succeed.
	refused  int
	partners []bool
}

// Perfect pairs all of n vertices, or returns nil if that cannot be done. joined must be symmetric.
func Perfect(n int, joined func(a, b int) bool) *Matching {
	m := &Matching{joined: joined, mate: slices.Repeat([]int{single}, n), taken: make([]bool, n)}
	for v := range n {
		if m.mate[v] == single && !m.pair(v) {
			return nil
		}
	}
	return m
}

// Take takes out a and b as a pair, unless they are not joined or the rest could not then be paired.
func (m *Matching) Take(a, b int) bool {
	if !m.joined(a, b) || m.partners != nil && m.refused == a && !m.partners[b] {
		return false
	}
	m.taken[a] = true
	if p, q := m.mate[a], m.mate[b]; p != b && m.open(p, q) {
		m.mate[p], m.mate[q] = q, p
	} else if p != b {
		m.mate[p] = single
		t := m.search(p, func(t *tree, _ int) bool { return t.outer[b] })
		if !t.outer[b] {
			m.mate[p], m.taken[a], m.refused, m.partners = a, false, a, t.outer
			return false
		}
		t.flip(q)
	}
	m.taken[b], m.partners = true, nil
	return true
}

// PutBack undoes [Matching.Take].
func (m *Matching) PutBack(a, b int) {
	m.mate[a], m.mate[b], m.taken[a], m.taken[b], m.partners = b, a, false, false, nil
}

func (m *Matching) open(a, b int) bool { return a != b && !m.taken[b] && m.joined(a, b) }

// pair finds a single vertex a mate, leaving nobody else without one. If it cannot, it changes nothing.
func (m *Matching) pair(root int) bool {
	for v, mate := range m.mate {
		if mate == single && m.open(root, v) {
			m.mate[root], m.mate[v] = v, root
			return true
		}
	}
	m.search(root, func(t *tree, v int) bool {
		if m.mate[v] == single && v != root {
			t.flip(v)
		}
		return m.mate[root] != single
	})
	return m.mate[root] != single
}

// search grows a tree from a single vertex, until it is done with some vertex that it has just met.
func (m *Matching) search(root int, done func(t *tree, met int) bool) *tree {
	t := newTree(m.mate, root)
	for next := 0; next < len(t.queue); next++ {
		v := t.queue[next]
		for w := range m.mate {
			switch {
			case t.base[v] == t.base[w] || !t.outer[w] && t.from[w] != single || !m.open(v, w):
				continue
			case t.outer[w]:
				t.shrink(v, w)
			default:
				t.from[w] = v
				if m.mate[w] != single {
					t.reach(m.mate[w])
				}
			}
			if done(t, w) {
				return t
			}
		}
	}
	return t
}

// tree holds the paths from a single vertex whose edges are by turns outside and inside the matching.
type tree struct {
	mate []int
	// from leads back along an edge outside the matching. base stands for the odd cycle that a vertex is in.
	from, base []int
	// outer is set for the vertices that could be left single in place of the root, and queue lists them.
	outer []bool
	queue []int
}

func newTree(mate []int, root int) *tree {
	n := len(mate)
	t := &tree{mate: mate, from: slices.Repeat([]int{single}, n), base: make([]int, n), outer: make([]bool, n)}
	for v := range t.base {
		t.base[v] = v
	}
	t.reach(root)
	return t
}

func (t *tree) reach(v int) {
	if !t.outer[v] {
		t.outer[v], t.queue = true, append(t.queue, v)
	}
}

// flip swaps the edges inside and outside the matching along the path that ends at v.
func (t *tree) flip(v int) {
	for v != single {
		w := t.from[v]
		next := t.mate[w]
		t.mate[v], t.mate[w] = w, v
		v = next
	}
}

// shrink makes one vertex of the odd cycle that the edge from v to w closes.
func (t *tree) shrink(v, w int) {
	stem, inCycle := t.fork(v, w), make([]bool, len(t.mate))
	for _, edge := range [2][2]int{{v, w}, {w, v}} {
		for at, other := edge[0], edge[1]; t.base[at] != stem; at = t.from[other] {
			inCycle[t.base[at]], inCycle[t.base[t.mate[at]]] = true, true
			t.from[at], other = other, t.mate[at]
		}
	}
	for u, base := range t.base {
		if inCycle[base] {
			t.base[u] = stem
			t.reach(u)
		}
	}
}

// fork returns where the paths to v and w part.
func (t *tree) fork(v, w int) int {
	up := func(u int) int { return t.base[t.from[t.mate[u]]] }
	passed := make([]bool, len(t.mate))
	for v = t.base[v]; t.mate[v] != single; v = up(v) {
		passed[v] = true
	}
	for w = t.base[w]; w != v && !passed[w]; {
		w = up(w)
	}
	return w
}
