package intent

// extent goes from token from of line first to just before token to of line last.
type extent struct {
	first, last int
	from, to    int
}

// holds reports whether token i of line n is part of the extent.
func (e extent) holds(n, i int) bool {
	return (n > e.first || n == e.first && i >= e.from) && (n < e.last || n == e.last && i < e.to)
}

func (e extent) covers(other extent) bool {
	return e.holds(other.first, other.from) && e.holds(other.last, other.to-1)
}

func (e extent) before(other extent) bool {
	return e.last < other.first || e.last == other.first && e.to <= other.from
}

func (e extent) overlaps(other extent) bool { return !e.before(other) && !other.before(e) }

// within returns the extent's part of l, which is line n and one of its lines.
func (e extent) within(n int, l *line) (from, to int) {
	to = len(l.tokens)
	if n == e.last {
		to = e.to
	}
	if n == e.first {
		from = e.from
	}
	return from, to
}
