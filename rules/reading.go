package rules

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// unsaid stands for a file or rank that a move does not give.
const unsaid = -1

// reading is one way to understand a word, before any board is looked at.
type reading struct {
	kinds              kindSet // 0 for coordinates, which fit any man
	fromFile, fromRank int
	via                square
	toFile, toRank     int
	becomes            kindSet
	castles            step // the side, if the word is O-O or O-O-O
	marksCapture       bool
	// exact is false if the word needs a letter's case changed to be read so.
	exact bool
}

const longestWord = 48

var (
	castlingPattern = regexp.MustCompile(`^[oO0оО]-?[oO0оО](-?[oO0оО])?$`)
	numericPattern  = regexp.MustCompile(`^([1-9])([1-9])-?([1-9])([1-9])([1-5])?$`)
	// What follows the piece letter: origin, the square passed, capture mark, arrival.
	pathPattern = regexp.MustCompile(`^[-@]?([a-l])?(10|\d)?(?:-([a-l]\d)-)?([-x:])?([a-l])(10|\d)?$`)
	// Two things that the position already tells: the man taken, in QxNd8, and the
	// board arrived on, after castling or a promotion. readSuffix has the board's other cases.
	manTaken     = regexp.MustCompile(`([x:])[\p{Lu}♔-♟]([a-l]\d)`)
	boardReached = regexp.MustCompile(`([oO]|[-0]0|\d[=(]?\pL\)?)[=(][AB]\)?$`)
	// A check may be marked before the promotion: e8+=Q.
	earlyMark = regexp.MustCompile(`(\d)[+#†‡]+([=(])`)
	// A Russian keyboard's letters for the files and the capture mark.
	latinTwins = strings.NewReplacer("а", "a", "б", "b", "с", "c", "д", "d", "е", "e", "ф", "f", "г", "g", "х", "x")
)

func (v *Variant) isReadable(word string, own *alphabet) bool {
	return len(v.readings(word, own)) > 0 || v.inAnyLanguage(word, func(reading) bool { return true })
}

func (v *Variant) inAnyLanguage(word string, test func(reading) bool) bool {
	for i := range alphabets {
		if slices.ContainsFunc(v.readings(word, &alphabets[i]), test) {
			return true
		}
	}
	return false
}

// foreign reports whether a word has a piece letter that one language lacks and another has.
func (v *Variant) foreign(word string, a *alphabet) bool {
	isExact := func(r reading) bool { return r.exact }
	own := v.readings(word, a)
	if slices.ContainsFunc(own, isExact) {
		return false
	}
	return v.inAnyLanguage(word, func(r reading) bool { return r.exact || len(own) == 0 })
}

// readings lists the ways to understand a word in one language.
func (v *Variant) readings(word string, a *alphabet) []reading {
	if len(word) > longestWord {
		return nil
	}
	word = v.essentials(word)
	if m := castlingPattern.FindStringSubmatch(word); m != nil {
		if m[1] != "" {
			return []reading{{castles: -east, exact: true}}
		}
		return []reading{{castles: east, exact: true}}
	}
	if m := numericPattern.FindStringSubmatch(word); m != nil {
		r := reading{
			fromFile: digit(m[1]), fromRank: digit(m[2]), toFile: digit(m[3]), toRank: digit(m[4]), exact: true,
		}
		if m[5] != "" {
			r.becomes = 1 << [...]kind{queen, rook, bishop, knight, king}[digit(m[5])]
		}
		return v.onBoard(nil, r)
	}
	body, suffix := splitSuffix(word)
	runes := []rune(body)
	var found []reading
	for prefix := 0; prefix <= 2 && prefix < len(runes); prefix++ {
		r, ok := readPath(string(runes[prefix:]))
		if !ok {
			continue
		}
		if prefix > 0 {
			if r.kinds, r.exact = v.kindsFor(string(runes[:prefix]), a); r.kinds == 0 || r.toRank == unsaid {
				continue
			}
		} else if !v.withoutLetter(&r, runes[0]) {
			continue
		}
		if suffix != "" && !v.readSuffix(&r, suffix, a) {
			continue
		}
		// A slip in coordinates, b1d3, must not become the move of a bishop on rank 1.
		if found = v.onBoard(found, r); len(found) == 1 && found[0].exact && found[0].kinds == 0 {
			break
		}
	}
	// In "BXC3" the capital says nothing, so neither reading comes first.
	if len(found) > 1 && body == strings.ToUpper(body) {
		for i := range found {
			found[i].exact = false
		}
	}
	return found
}

// essentials drops the parts of a word that never decide which move it is.
func (v *Variant) essentials(word string) string {
	word = withoutMarks(v.withoutEffects(word))
	if endsInDigit(word) && !strings.ContainsAny(word, "x:") {
		return word // as most are
	}
	word = earlyMark.ReplaceAllString(manTaken.ReplaceAllString(word, "$1$2"), "$1$2")
	if v.boards > 1 {
		word = boardReached.ReplaceAllString(word, "$1")
	}
	return word
}

// digit reads a rank or an ICCF file, and counts it from 0. Rank 10 may be written 0.
func digit(text string) int {
	switch text {
	case "":
		return unsaid
	case "0", "10":
		return 9
	}
	return int(text[0] - '1')
}

func fileNamed(text string) int {
	if text == "" {
		return unsaid
	}
	return int(text[0] - 'a')
}

// splitSuffix divides a word after its last digit, or at its "=", where a promotion would begin.
func splitSuffix(word string) (body, suffix string) {
	end := strings.LastIndexAny(word, "0123456789") + 1
	if end == 0 {
		if end = strings.IndexAny(word, "=("); end < 0 {
			return word, ""
		}
	}
	return word[:end], word[end:]
}

func readPath(text string) (reading, bool) {
	m := pathPattern.FindStringSubmatch(latinTwins.Replace(strings.ToLower(text)))
	if m == nil {
		return reading{}, false
	}
	r := reading{
		fromFile: fileNamed(m[1]), fromRank: digit(m[2]), toFile: fileNamed(m[5]), toRank: digit(m[6]),
		marksCapture: m[4] == "x" || m[4] == ":",
	}
	if m[3] != "" {
		r.via = at(fileNamed(m[3]), digit(m[3][1:]))
	}
	return r, true
}

// withoutLetter completes the reading of a word that names no man.
func (v *Variant) withoutLetter(r *reading, first rune) bool {
	r.exact = unicode.IsLower(first)
	if r.fromFile == unsaid || r.fromRank == unsaid {
		r.kinds = 1 << v.unlettered
	}
	switch {
	case !unicode.IsLetter(first), r.marksCapture && r.fromFile == unsaid:
		return false
	case r.toRank == unsaid: // the old short forms, exd and ed; but Ed is a name
		nextFile := r.fromFile-r.toFile == 1 || r.toFile-r.fromFile == 1
		return (r.marksCapture || r.exact) && r.fromRank == unsaid && r.fromFile != unsaid && nextFile
	case r.fromFile == r.toFile && r.fromRank == unsaid && !r.marksCapture:
		// "Cc3" is a piece's move, and "dd4" as likely a queen's as a pawn's.
		lower := r.exact
		r.exact = false
		return lower
	}
	return true
}

func (v *Variant) readSuffix(r *reading, suffix string, a *alphabet) bool {
	letters := strings.Trim(suffix, "=()")
	if letters == "" {
		return false
	}
	// Scores on two boards often say where the man arrives, which the position already tells.
	promotes := r.names(pawn) && (r.toRank == 0 || r.toRank == v.ranks-1)
	if v.boards > 1 && (letters == "A" || letters == "B") &&
		(!promotes || v.kindLettered(rune(letters[0])) == anyKind) {
		return true
	}
	// A bare small letter is a promotion only on a last rank: "a4b" is no move.
	if letters == suffix && letters != strings.ToUpper(letters) && r.toRank != 0 && r.toRank != v.ranks-1 {
		return false
	}
	if r.becomes, _ = v.kindsFor(letters, a); r.becomes == 0 && letters == "P" {
		r.becomes = 1 << pawn // in Mutation, whatever the language
	}
	return r.becomes != 0
}

// onBoard appends a reading if its squares exist.
func (v *Variant) onBoard(found []reading, r reading) []reading {
	if max(r.fromFile, r.toFile) >= v.files || max(r.fromRank, r.toRank) >= v.ranks ||
		r.via != nowhere && !v.holds(r.via) {
		return found
	}
	return append(found, r)
}

func (r reading) origin() square {
	if r.fromFile == unsaid || r.fromRank == unsaid {
		return nowhere
	}
	return at(r.fromFile, r.fromRank)
}

func (r reading) names(k kind) bool { return r.kinds == 0 || r.kinds>>k&1 != 0 }

func (r reading) leaves(s square) bool {
	return (r.fromFile == unsaid || r.fromFile == s.file()) && (r.fromRank == unsaid || r.fromRank == s.rank())
}

func (r reading) reaches(s square) bool {
	return r.toFile == s.file() && (r.toRank == unsaid || r.toRank == s.rank())
}

// fits reports whether a reading describes a move.
func (b *board) fits(r reading, m move) bool {
	k := b.mover(m)
	switch {
	case r.castles != 0:
		return m.kind == castle && toward(m.from, m.to) == r.castles
	case !r.names(k) || !r.reaches(m.to) || r.becomes != 0 && r.becomes>>m.becomes.kind()&1 == 0:
		return false
	case m.kind == castle: // the king moves onto its rook
		return r.leaves(m.from) && (r.origin() != nowhere || b.castling != OrthodoxCastling)
	case m.kind == inPlace && r.origin() != nowhere:
		return false
	case r.via != nowhere:
		return r.leaves(m.from) && b.v.passes != nil && b.v.passes(b, m, r.via)
	case !r.leaves(m.from): // in K-h7-i7 the first square is the one passed
		return r.kinds != 0 && r.origin() != nowhere && b.v.passes != nil && b.v.passes(b, m, r.origin())
	}
	// "d5" is never exd5.
	slanted := m.from.file() != m.to.file() && m.from.rank() != m.to.rank()
	return k != pawn || !slanted || !b.captures(m) || r.fromFile != unsaid || r.marksCapture
}

// castlesTo reports whether a reading gives a castling move by the king's arrival, as e1g1 does.
func (b *board) castlesTo(r reading, m move) bool {
	if m.kind != castle || r.castles != 0 || !r.names(king) || !r.leaves(m.from) || r.becomes != 0 {
		return false
	}
	kingTo, _ := b.castlingSquares(m)
	return r.reaches(kingTo) && distance(m.from, kingTo) >= 2
}

// matching returns the moves that a word can mean: those of its exact readings, or else those of the others.
func (b *board) matching(readings []reading, moves []move) []move {
	var found []move
	for _, test := range [...]func(reading, move) bool{
		func(r reading, m move) bool { return r.exact && b.fits(r, m) },
		func(r reading, m move) bool { return !r.exact && b.fits(r, m) },
		func(r reading, m move) bool { return r.origin() != nowhere && b.castlesTo(r, m) },
	} {
		for _, m := range moves {
			if slices.ContainsFunc(readings, func(r reading) bool { return test(r, m) }) {
				found = append(found, m)
			}
		}
		if len(found) > 0 {
			break
		}
	}
	return found
}
