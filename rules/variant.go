package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/internal/suggest"
)

// Variant is a game's rules. Get one from [Lookup] or [Variants].
type Variant struct {
	key, name, pgnName string
	otherNames         []string // by which PGN files know it
	nameText, summary  msg.Message
	rules              []msg.Message // written for a built-in variant
	// aboutCastling and aboutPassing are stated only as long as the variant has castling, and en passant.
	aboutCastling, aboutPassing msg.ID
	stated                      []msg.Message // made from a definition
	ownRules                    []msg.Message // a definition's own words
	closing                     msg.ID        // what holds besides
	defined                     bool          // by a file, so that other programs cannot know its start
	// howToWrite is made when it is asked for, since a definition may change the letters of its examples.
	howToWrite []guide

	boards, files, ranks int
	style                Style
	men                  [kindCount]man
	unlettered           kind   // the man that moves when no letter is written
	backRank             string // the usual one
	startFEN             string // the usual start, if it is not made from backRank
	ownStartOnly         bool   // the shuffled starts do not suit it
	promotions           []kind
	castles              bool
	castlingFiles        [2]int // where the king arrives, toward the a-file and away from it
	doubleStepRank       int    // where a double step lands, counted from 0 on the pawn's own side; 0 if there is none
	trail                piece  // what a man leaves on the square that it quits
	conditions           []conditionKey
	// ownBoard, if set, says why a definition may change neither the board nor the men.
	ownBoard string
	// unlikeChess is set if it shares too little with chess for its laws, or any condition, to apply.
	unlikeChess bool

	royal         bool // the king may not be left in check
	unusualChecks bool // something attacks in a way that threatsOf does not know
	progressive   bool // each turn has its own number
	multiMove     bool
	dueWords      []msg.ID // for turns of two and three parts, if the parts are not all moves
	quietLimit    quietLimit
	// perpetualBarred keeps a repetition by endless checks from being claimed as a draw.
	perpetualBarred bool
	// hasWXF lets a score, though not a mailed turn, be in WXF notation or count its ranks from 0.
	hasWXF bool
	// enPassantRule explains to a player when en passant is allowed.
	enPassantRule msg.ID
	// shortTurnRule refuses what was Typed after a Move for which cutsShort holds.
	shortTurnRule msg.ID
	// reminders add to Why none of the player's men can make a move.
	reminders []msg.ID
	// kingsRule, if set, explains a move that would leave one king attacking the other.
	kingsRule msg.ID

	// movesDue gives the length of the turn that is starting.
	movesDue func(b *board) int
	// moves appends the men's moves, before the king's safety and the restrictions are considered.
	moves func(b *board, list []move) []move
	// join writes a turn.
	join func(moves []string) string
	// standing reports why a man cannot be on a square in a FEN, or "".
	standing func(b *board, s square) string

	// The remaining hooks may be nil.

	// openToEnPassant reports whether a double step that follows b.made moves of the turn may be taken.
	openToEnPassant func(b *board) bool
	// cutsShort reports whether the move just made ends the turn though more were due.
	cutsShort func(b *board, m move) bool
	// decided gives the outcome if the move just made by b.side reached the variant's own goal.
	decided func(b *board, m move) Outcome
	// stalemate gives the outcome for a player who is not in check and cannot move, if not a draw.
	stalemate func(b *board) Outcome
	// requiredMove gives what the player must now do in place of moving a man, or nil.
	requiredMove func(b *board) *requiredMove
	// passes reports whether a move may be written as going by way of a square.
	passes func(b *board, m move, via square) bool
	// privileged reports whether the man on s is on the square where it has a right until it moves.
	// It is for variants without castling, whose FEN field it takes over.
	privileged func(b *board, s square) bool
	// sound reports why a FEN's men do not make a position of this game, or "".
	sound func(b *board) string
	// adapt fits the variant to its start, once a definition can no longer change that.
	adapt func(v *Variant)
	// confined and voidsCheck void attacks: the first all that it concerns, the second those on a king.
	confined, voidsCheck hindrance
	// afterCapture is what follows from each capture.
	afterCapture []func(b *board, c capture)
	restrictions []restriction
	// series, if set, lets the fast series search play the variant.
	series *seriesGame
	// solvedInSeries has [Solve] look for a series, as it does in chess, though conditions bar the fast search.
	solvedInSeries bool

	// These follow from the rest.
	home        [256]piece // the usual start, with the men that may castle marked as unmoved
	firstMovers kindSet    // the men that have a move for their first only
	threats     threats
	// arrivalsMatter is set if a move can open a line by where it ends: as a hurdle, or by what its capture
	// brings about.
	arrivalsMatter bool
	names          string // for diagrams
}

// restriction forbids moves that the men could otherwise make.
type restriction struct {
	// allowed filters the list in place.
	allowed func(b *board, list []move) []move
	// explain tells the player why a move is forbidden.
	explain func(b *board, m move) msg.Message
}

// forbidding is the restriction that judges each move by itself.
func forbidding(forbids func(*board, move) bool, explain func(*board, move) msg.Message) restriction {
	return restriction{
		allowed: func(b *board, list []move) []move {
			return slices.DeleteFunc(list, func(m move) bool { return forbids(b, m) })
		},
		explain: explain,
	}
}

// requiredMove is a part of a turn that is not the move of one's own man.
type requiredMove struct {
	name  msg.ID // "the push"
	moves func(b *board, list []move) []move
	// explain tells the player what is wanted.
	explain func(b *board) msg.Message
	// unsaid, if set, lets the player leave it out: the first of its moves is then made.
	unsaid bool
}

// quietLimit is how many turns without a capture or a pawn move let a player claim a draw.
type quietLimit struct {
	turns  int
	reason string
	rule   msg.ID
}

// builtIn lists the variants in the order in which they are shown.
func builtIn() []func() Variant {
	return []func() Variant{
		progressive, extinction, orthodox, progressiveItalian, progressiveCirce, marseillais, marseillaisClassic,
		doubleMove, losing, alice, avalanche, avalancheBalanced, sting, chancellorChess, mutationChess,
		mutationProgressive, modernCourier, xiangqi, chivalrousAttrition,
	}
}

var allVariants = sync.OnceValue(func() []*Variant {
	var all []*Variant
	for _, define := range builtIn() {
		v := define()
		if err := v.complete(); err != nil {
			panic(v.key + ": " + err.Error())
		}
		all = append(all, &v)
	}
	return all
})

// complete works out what follows from the men and the start.
func (v *Variant) complete() error {
	v.threats, v.firstMovers = threatsOf(&v.men), 0
	v.arrivalsMatter = v.threats.others != nil || v.afterCapture != nil
	var names []string
	for k, man := range v.men {
		if slices.ContainsFunc(man.parts, func(p betzaPart) bool { return p.firstMoveOnly }) {
			v.firstMovers |= 1 << k
		}
		if orthodoxNames[man.letter] != man.name {
			names = append(names, string(man.letter)+"="+man.name)
		}
	}
	v.names = strings.Join(names, ",")

	anyStart := *v // in which any king and rook may have the right to castle
	anyStart.ownStartOnly, anyStart.home, anyStart.firstMovers = false, [256]piece{}, 0
	start, err := anyStart.readFEN(v.usualFEN(), OrthodoxCastling)
	if err != nil {
		return err
	}
	v.home = start.cells
	if v.adapt != nil {
		v.adapt(v)
	}
	return nil
}

// Variants lists every variant, the two main games first.
func Variants() []*Variant { return slices.Clone(allVariants()) }

// Lookup finds a variant by its key or name, in any letter case. The error suggests the nearest key.
func Lookup(key string) (*Variant, error) {
	var keys []string
	for _, v := range allVariants() {
		if namedBy(key, v.key, v.name, v.pgnName) || namedBy(key, v.otherNames...) {
			return v, nil
		}
		keys = append(keys, v.key)
	}
	return nil, fmt.Errorf("there is no variant %q%s The variants are %s",
		clip(key), cmp.Or(suggest.Hint(key, keys), "."), english.List(keys, "and"))
}

var nameSeparators = strings.NewReplacer(" ", "", "-", "", "_", "")

// namedBy reports whether text is one of the names, apart from case, spaces and hyphens.
func namedBy(text string, names ...string) bool {
	text = nameSeparators.Replace(strings.TrimSpace(text))
	return slices.ContainsFunc(names, func(name string) bool {
		return strings.EqualFold(text, nameSeparators.Replace(name))
	})
}

func (v *Variant) setNames(key, name, pgnName string, otherNames ...string) {
	v.key, v.name, v.pgnName, v.otherNames = key, name, pgnName, otherNames
	v.nameText = msg.Verbatim(name)
}

// introduce gives a built-in variant its entries in the catalogue.
func (v *Variant) introduce(name, summary msg.ID) {
	v.nameText, v.summary = msg.New(name), msg.New(summary)
}

// Key is the word that names the variant in files and commands, such as "progressive".
func (v *Variant) Key() string { return v.key }

// Name is the variant's name for people.
func (v *Variant) Name() string { return v.name }

// NameText is the Name for any language. A name from a file stays as it is.
func (v *Variant) NameText() Text { return Text(v.nameText) }

// PGNName is the value of PGN's Variant tag.
func (v *Variant) PGNName() string { return v.pgnName }

// Summary says in a sentence what is special about the variant.
func (v *Variant) Summary() string { return v.summary.String() }

// SummaryText is the Summary for any language.
func (v *Variant) SummaryText() Text { return Text(v.summary) }

// Rules states the rules for a player, in paragraphs.
func (v *Variant) Rules() []string { return inEnglish(v.RulesText()) }

// RulesText is the Rules for any language.
func (v *Variant) RulesText() []Text {
	closing := []msg.Message{msg.New(v.closing), msg.New(v.quietLimit.rule)}
	return asTexts(slices.Concat(v.rules, v.stated, v.specialMoveRules(), v.ownRules, closing))
}

// Notation says how to write a turn, in paragraphs. None is a turn by itself, so they are safe in a mail.
func (v *Variant) Notation() []string { return inEnglish(v.NotationText()) }

// NotationText is the Notation for any language.
func (v *Variant) NotationText() []Text {
	var paragraphs, letters []msg.Message
	for _, guide := range v.howToWrite {
		paragraphs = append(paragraphs, guide(v))
	}
	for _, man := range v.Men() {
		if man.Letter != 'P' {
			letters = append(letters,
				msg.New("rules.notation.letter", "Letter", v.lettered(string(man.Letter)), "Man", man.Text()))
		}
	}
	return asTexts(append(paragraphs, msg.New("rules.notation.letters", "Letters", letters)))
}

// guide is a paragraph about notation.
type guide func(v *Variant) msg.Message

// plainGuide has no piece letters in it.
func plainGuide(id msg.ID) guide { return func(*Variant) msg.Message { return msg.New(id) } }

// guideWith has one Example.
func guideWith(id msg.ID, example string) guide {
	return func(v *Variant) msg.Message { return msg.New(id, "Example", v.lettered(example)) }
}

func (v *Variant) addNotation(paragraph guide) {
	v.howToWrite = append(slices.Clip(v.howToWrite), paragraph)
}

// Progressive reports whether turns are series that grow, each with its own number.
func (v *Variant) Progressive() bool { return v.progressive }

// MultiMove reports whether a turn can have more than one part.
func (v *Variant) MultiMove() bool { return v.multiMove }

// Men lists the kinds of men, from king to pawn.
func (v *Variant) Men() []Man {
	var men []Man
	for _, k := range v.kindsInPlay() {
		men = append(men, Man{v.men[k].letter, v.men[k].name})
	}
	return men
}

// kindsInPlay lists the kinds that start on the board or may come to it, from king to pawn.
func (v *Variant) kindsInPlay() []kind {
	var kinds []kind
	for k := king; k < kindCount; k++ {
		if k != pawn && (v.startsWith(k) || slices.Contains(v.promotions, k) || k == v.unlettered) {
			kinds = append(kinds, k)
		}
	}
	if v.startsWith(pawn) {
		kinds = append(kinds, pawn)
	}
	return kinds
}

func (v *Variant) startsWith(k kind) bool {
	return slices.ContainsFunc(v.home[:], func(p piece) bool { return p.kind() == k })
}

// Join writes the moves of one turn: a series with commas, a two-move turn with a slash.
func (v *Variant) Join(moves []string) string { return v.join(moves) }

// kindLettered finds the kind that has an upper-case letter in English, or gives anyKind.
func (v *Variant) kindLettered(letter rune) kind {
	for k := range v.men {
		if man := &v.men[k]; man.letter != 0 && (man.letter == letter || strings.ContainsRune(man.aliases, letter)) {
			return kind(k)
		}
	}
	return anyKind
}
