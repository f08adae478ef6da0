package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"chesspost/internal/msg"
	"chesspost/internal/suggest"
)

// Setup names one start position. It can be compared, and stored as JSON. The zero Setup is the variant's usual start.
type Setup struct {
	// Rank is the back rank from the a-file, such as "NRNKBRQB", or White's and Black's with a
	// slash between. It is empty for a FEN, and for a game that starts with an empty board.
	Rank string `json:"rank,omitempty"`
	// Castling may be left empty, and then follows from the rank or the FEN.
	Castling Castling `json:"castling,omitempty"`
	FEN      string   `json:"fen,omitempty"`
}

// Start is a way of beginning a game: one position, or a family to draw from.
type Start struct {
	name     string
	rules    msg.Message
	fixed    Setup
	ranks    func() []string // the family, if there is one
	castling Castling
	separate bool // each side has its own rank
}

// Name is the start as a tournament file writes it, such as "fischer" or "NRNKBRQB".
func (s Start) Name() string { return s.name }

// Rules tells a player how the men are set up and how they castle.
func (s Start) Rules() string { return s.rules.String() }

// RulesText is the Rules for any language.
func (s Start) RulesText() Text { return Text(s.rules) }

// Drawn reports whether there is more than one position, so that a lot must be drawn.
func (s Start) Drawn() bool { return s.ranks != nil }

// Mirrored reports whether Black's back rank is always the same as White's. It is false for a FEN.
func (s Start) Mirrored() bool { return !s.separate }

// Count is the number of positions.
func (s Start) Count() int {
	switch {
	case !s.Drawn():
		return 1
	case s.separate:
		return len(s.ranks()) * len(s.ranks())
	}
	return len(s.ranks())
}

// Nth returns position i, for 0 <= i < Count. For fischer, i is the standard Chess960 number. For the
// other families the back ranks are numbered in alphabetical order, and for full, i is 5040 × White's + Black's.
func (s Start) Nth(i int) Setup {
	if !s.Drawn() {
		return s.fixed
	}
	ranks := s.ranks()
	if s.separate {
		return Setup{Rank: ranks[i/len(ranks)] + "/" + ranks[i%len(ranks)], Castling: s.castling}
	}
	return Setup{Rank: ranks[i], Castling: s.castling}
}

// everyRank lists the orders of the orthodox men alphabetically.
var everyRank = sync.OnceValue(func() []string {
	var ranks []string
	var extend func(rank, left string)
	extend = func(rank, left string) {
		if left == "" {
			ranks = append(ranks, rank)
		}
		for i := range len(left) {
			if i == 0 || left[i] != left[i-1] {
				extend(rank+left[i:i+1], left[:i]+left[i+1:])
			}
		}
	}
	extend("", sortedLetters(orthodoxRank))
	return ranks
})

func sortedLetters(rank string) string {
	letters := []byte(rank)
	slices.Sort(letters)
	return string(letters)
}

func ranksWhere(keep func(rank string) bool) func() []string {
	return sync.OnceValue(func() []string {
		return slices.DeleteFunc(slices.Clone(everyRank()), func(rank string) bool { return !keep(rank) })
	})
}

func oppositeBishops(rank string) bool {
	return (strings.Index(rank, "B")+strings.LastIndex(rank, "B"))%2 == 1
}

// fischerRanks follows Scharnagl's numbering: the light bishop, the dark one, the queen, then the knights.
var fischerRanks = sync.OnceValue(func() []string {
	others := [...]string{"NNRKR", "NRNKR", "NRKNR", "NRKRN", "RNNKR", "RNKNR", "RNKRN", "RKNNR", "RKNRN", "RKRNN"}
	ranks := make([]string, 960)
	for n := range ranks {
		light, dark := n%4*2+1, n/4%4*2
		rank := slices.Insert([]byte(others[n/96]), n/16%6, 'Q')
		ranks[n] = string(slices.Insert(slices.Insert(rank, min(light, dark), 'B'), max(light, dark), 'B'))
	}
	return ranks
})

var families = []Start{
	{
		name: "fischer", ranks: fischerRanks, castling: Chess960Castling,
		rules: msg.New("rules.start.fischer"),
	},
	{
		name: "kings-and-rooks", castling: OrthodoxCastling,
		ranks: ranksWhere(func(r string) bool {
			return r[0] == 'R' && r[4] == 'K' && r[7] == 'R' && oppositeBishops(r)
		}),
		rules: msg.New("rules.start.kings_and_rooks"),
	},
	{
		name: "shuffle", ranks: ranksWhere(oppositeBishops), castling: NoCastling,
		rules: msg.New("rules.start.shuffle"),
	},
	{
		name: "full", ranks: everyRank, castling: FullCastling, separate: true,
		rules: msg.New("rules.start.full"),
	},
}

var castlingRules = map[Castling]msg.ID{
	NoCastling:       "rules.castling.none",
	OrthodoxCastling: "rules.castling.usual",
	Chess960Castling: "rules.castling.chess960",
	FullCastling:     "rules.castling.full",
}

// Start reads the name of a start: orthodox, fischer, kings-and-rooks, shuffle or full; a back rank;
// White's and Black's back ranks with a slash between; a Chess960 number; or a FEN. "" is the variant's usual start.
func (v *Variant) Start(text string) (Start, error) {
	text = strings.TrimSpace(text)
	switch {
	case namedBy(text, "", "usual"), v.ownStartOnly && namedBy(text, v.backRank),
		!v.ownStartOnly && namedBy(text, "orthodox", "standard"):
		return v.usualStart(), nil
	case strings.Count(text, "/") > 1:
		p, err := v.ParseFEN(text)
		if err != nil {
			return Start{}, err
		}
		setup := Setup{FEN: p.FEN(), Castling: p.board.castling}
		return v.finish(Start{
			name: setup.FEN, rules: msg.New("rules.start.set_position"),
			fixed: setup, castling: setup.Castling, separate: true,
		}), nil
	case v.ownStartOnly:
		return Start{}, v.cannotUse(text)
	case namedBy(text, "chess960", "fischer random"):
		text = "fischer"
	}
	names := []string{"orthodox"}
	for _, family := range families {
		if namedBy(text, family.name) {
			return v.finish(family), nil
		}
		names = append(names, family.name)
	}
	rank := strings.ToUpper(text)
	if n, err := strconv.Atoi(text); err == nil {
		if n < 0 || n >= len(fischerRanks()) {
			return Start{}, fmt.Errorf("there is no Chess960 position %d: they are numbered from 0 to 959", n)
		}
		rank = fischerRanks()[n]
	} else if strings.Trim(rank, "KQRBN/") != "" {
		return Start{}, fmt.Errorf(
			"there is no start %q%s Write %s, a back rank such as NRNKBRQB, a Chess960 number or a FEN",
			clip(text), cmp.Or(suggest.Hint(text, names), "."), strings.Join(names, ", "))
	}
	if err := checkRanks(rank); err != nil {
		return Start{}, err
	}
	start := Start{name: rank, castling: castlingFor(rank)}
	start.rules = msg.New("rules.start.one_rank", "Rank", v.lettered(rank))
	start.fixed.Rank = rank
	if white, black, separate := strings.Cut(rank, "/"); separate {
		start.separate = true
		start.rules = msg.New("rules.start.two_ranks", "White", v.lettered(white), "Black", v.lettered(black))
	}
	return v.finish(start), nil
}

func (v *Variant) usualStart() Start {
	start := Start{
		name: "orthodox", rules: msg.New("rules.start.usual"),
		fixed: Setup{Rank: v.backRank}, castling: OrthodoxCastling,
	}
	if v.ownStartOnly {
		start.name = "usual"
	}
	// The variant's own rules say how its usual start castles.
	start.fixed.Castling = v.finish(start).castling
	return start
}

// finish fits a start's castling to the variant.
func (v *Variant) finish(s Start) Start {
	if !v.castles {
		s.castling = NoCastling
	}
	s.fixed.Castling = s.castling
	s.rules = msg.Join(s.rules, msg.Message(v.CastlingText(s.castling)))
	return s
}

// CastlingText tells a player how to castle in one of the ways.
func (v *Variant) CastlingText(way Castling) Text {
	unusual := way == Chess960Castling || way == FullCastling
	return Text(paragraph(msg.New(castlingRules[way]), when(v.royal && unusual, "rules.castling.check")))
}

func (v *Variant) cannotUse(start string) error {
	return fmt.Errorf("%s cannot use the start %q, which needs an 8×8 board and the orthodox men; "+
		"leave the start out, or give a FEN", v.name, clip(start))
}

func checkRanks(ranks string) error {
	for _, rank := range strings.SplitN(ranks, "/", 2) {
		if sortedLetters(rank) != sortedLetters(orthodoxRank) {
			return fmt.Errorf("%q is not a back rank: it needs one K, one Q, two R, two B and two N", clip(rank))
		}
	}
	return nil
}

func castlingFor(rank string) Castling {
	k := strings.Index(rank, "K")
	switch {
	case strings.Contains(rank, "/"):
		return FullCastling
	case strings.Index(rank, "R") < k && k < strings.LastIndex(rank, "R"):
		return Chess960Castling
	}
	return NoCastling
}

// Position sets up the men for a game.
func (v *Variant) Position(s Setup) (*Position, error) {
	if s.Castling != "" {
		if err := s.Castling.check(); err != nil {
			return nil, err
		}
	}
	switch {
	case s.FEN != "":
		return v.startFromFEN(s.FEN, s.Castling, bothKings)
	case s.Rank == "" || s.Rank == v.backRank:
		s.Rank, s.Castling = v.backRank, cmp.Or(s.Castling, OrthodoxCastling)
	case v.ownStartOnly:
		return nil, v.cannotUse(s.Rank)
	default:
		if err := checkRanks(s.Rank); err != nil {
			return nil, err
		}
	}
	fen := v.usualFEN()
	if s.Rank != v.backRank {
		fen = v.fenWith(s.Rank)
	}
	return v.fromFEN(fen, cmp.Or(s.Castling, castlingFor(s.Rank)), bothKings)
}

func (v *Variant) usualFEN() string {
	if v.startFEN != "" {
		return v.startFEN
	}
	return v.fenWith(v.backRank)
}

// fenWith writes the start that has a back rank, or White's and Black's, behind the pawns. Every rook may castle.
func (v *Variant) fenWith(ranks string) string {
	white, black, _ := strings.Cut(ranks, "/")
	black = strings.ToLower(cmp.Or(black, white))
	gap := strings.Repeat("/"+strconv.Itoa(v.files), max(v.ranks-4, 0))
	placement := black + "/" + strings.Repeat("p", v.files) + gap + "/" + strings.Repeat("P", v.files) + "/" + white
	rights := "-"
	for file := range len(white) {
		for c, rank := range []string{White: white, Black: black} {
			if v.castles && rune(rank[file]) == cased('R', Color(c)) {
				rights += string(cased(rune('a'+file), Color(c)))
			}
		}
	}
	return placement + " w " + rights
}
