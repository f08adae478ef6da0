package series

import (
	"cmp"
	"slices"
)

// post is a part of the king's zone that a man could attack after some moves.
type post struct {
	covers zone
	moves  int16
}

// bound proves positions hopeless. In a mate the king's square and each neighbour without a
// defender on it are attacked. The bound lets every man pass and attack through all others, and
// ignores checks; if even then the moves left cannot cover those squares, there is no mate.
type bound struct {
	*game
	posts [kinds][64][]post // cheapest first
	// within joins a man's posts up to each number of moves; the last joins them all.
	within [12][kinds][64]zone
	// excused is the flights that need no guard, as fleeing there might give a forbidden check.
	excused uint64
}

func newBound(g *game) *bound {
	bd := &bound{game: g}
	generous := g.newRoutes(0)
	g.possibleKinds(func(kind Kind) {
		for from := range 64 {
			var posts []post
			generous.walk(kind, from, &placings{}, func(kind Kind, sq, moves int) {
				covers := g.zoneOf(open[kind][sq])
				if covers != 0 && !slices.ContainsFunc(posts, func(p post) bool { return covers&^p.covers == 0 }) {
					posts = slices.DeleteFunc(posts, func(p post) bool {
						return int(p.moves) == moves && p.covers&^covers == 0
					})
					posts = append(posts, post{covers, int16(moves)})
				}
			})
			bd.posts[kind][from] = posts
			for _, p := range posts {
				for moves := min(int(p.moves), len(bd.within)-1); moves < len(bd.within); moves++ {
					bd.within[moves][kind][from] |= p.covers
				}
			}
		}
	})
	if g.rules == Italian {
		for kind := Bishop; kind <= Queen; kind++ {
			for set := g.root.men[kind] & g.root.them & open[kind][g.target]; set != 0; set &= set - 1 {
				bd.excused |= g.around &^ beyond[first(set)][g.target]
			}
		}
	}
	return bd
}

// hopeless reports that there is certainly no mate in the moves left.
func (bd *bound) hopeless(b *board, left int) bool {
	need := bd.zoneOf(bd.around&^b.them&^bd.excused) | centre
	var ours placings
	for kind := range kinds {
		ours[kind] = b.men[kind] & b.us
	}
	if bd.coverable(&ours, need, left) {
		return false
	}
	// Castling moves two men for the price of one.
	for i, c := range bd.castlings {
		if b.rights>>i&1 == 0 {
			continue
		}
		castled := ours
		castled[King] = bit(c.KingTo)
		castled[Rook] &^= bit(c.Rook)
		// A set cannot hold two rooks on one square, so that case is left unproved.
		if castled[Rook]&bit(c.RookTo) != 0 {
			return false
		}
		castled[Rook] |= bit(c.RookTo)
		if bd.coverable(&castled, need, left-1) {
			return false
		}
	}
	return true
}

// mostTries is how many posts are tried before the bound gives up, and takes a mate to be possible.
const mostTries = 200

func (bd *bound) coverable(ours *placings, need zone, left int) bool {
	tries := mostTries
	return bd.cover(ours, need, left, &tries)
}

// cover tries each idle man at each post that attacks one of the squares in need.
func (bd *bound) cover(idle *placings, need zone, left int, tries *int) bool {
	var once, twice zone
	within := &bd.within[min(left, len(bd.within)-1)]
	for kind := range kinds {
		for set := idle[kind]; set != 0; set &= set - 1 {
			twice |= once & within[kind][first(set)]
			once |= within[kind][first(set)]
		}
	}
	if need&^once != 0 {
		return false
	}
	square := cmp.Or(need&^twice, need&centre, need) // the hardest first
	square &= -square
	for _, kind := range [...]Kind{Queen, Rook, King, Bishop, Knight, Pawn} {
		for set := idle[kind]; set != 0; set &= set - 1 {
			sq := first(set)
			if within[kind][sq]&square == 0 {
				continue
			}
			for _, p := range bd.posts[kind][sq] {
				if int(p.moves) > left {
					break
				}
				if p.covers&square == 0 {
					continue
				}
				if *tries--; need&^p.covers == 0 || *tries < 0 {
					return true
				}
				idle[kind] ^= bit(sq)
				covered := bd.cover(idle, need&^p.covers, left-int(p.moves), tries)
				idle[kind] ^= bit(sq)
				if covered {
					return true
				}
			}
		}
	}
	return false
}
