package rules

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	// victimPattern is a capture that names the man taken: "BxQ", "♗g5♕", "exP", "♗♕d8".
	victimPattern = regexp.MustCompile(`^([\pL♔-♟])([a-l]\d\d?)??(?:[xX](\pL)|[xX]?([A-Z♔-♟]))([a-l]\d\d?)?$`)
	// manLastPattern is a move and then the man that makes it, or is taken: "f3 (cavallo)", "Bxd8 (Q)".
	manLastPattern = regexp.MustCompile(`^(.+\d)([\p{Lu}♔-♙])$`)
	// manSecondPattern has where a man stands before its name: "f1 bishop to c4", "d-pawn to d4".
	manSecondPattern = regexp.MustCompile(`^([a-l]\d?)([♔-♙])(x?[a-l]\d\d?)$`)
	descriptiveForm  = regexp.MustCompile(`^[KQRBNP]{1,3}(?:[KQRBN]{1,2}[1-8]|X[KQRBNP]{1,3})[KQRBN]?$`)
	englishSymbols   = strings.NewReplacer("♔", "K", "♕", "Q", "♖", "R", "♗", "B", "♘", "N", "♙", "P")
)

// looseReading is a reading that may also name the man taken, and then needs no square.
type looseReading struct {
	reading
	victims kindSet
}

// looseReadings lists the ways to understand a move in one language, the referee's own among them.
func (v *Variant) looseReadings(word string, a *alphabet) []looseReading {
	word = manSecondPattern.ReplaceAllString(word, "$2$1$3")
	var found []looseReading
	for _, r := range v.readings(word, a) {
		r.marksCapture = r.marksCapture || strings.HasPrefix(word, "♙") // "pawn takes d5" has lost its verb
		found = append(found, looseReading{reading: r})
	}
	if m := manLastPattern.FindStringSubmatch(word); m != nil {
		man, _ := v.kindsFor(m[2], a)
		for _, r := range v.readings(m[1], a) {
			if r.marksCapture && man != 0 {
				found = append(found, looseReading{r, man})
			}
			if man != 0 && (r.kinds&man != 0 || startsSmall(m[1])) {
				r.kinds = man
				found = append(found, looseReading{reading: r})
			}
		}
	}
	m := victimPattern.FindStringSubmatch(word)
	if m == nil {
		return found
	}
	r := looseReading{reading: reading{fromFile: unsaid, fromRank: unsaid, toFile: unsaid, toRank: unsaid}}
	if r.victims, _ = v.kindsFor(m[3]+m[4], a); r.victims == 0 {
		return found
	}
	if from := m[2]; from != "" {
		r.fromFile, r.fromRank = fileNamed(from), digit(from[1:])
	}
	if to := m[5]; to != "" {
		r.toFile, r.toRank = fileNamed(to), digit(to[1:])
	}
	if r.kinds, r.exact = v.kindsFor(m[1], a); r.kinds != 0 {
		found = append(found, r)
	}
	if "a" <= m[1] && m[1] <= "l" {
		r.kinds, r.fromFile, r.exact = 1<<pawn, fileNamed(m[1]), true
		found = append(found, r)
	}
	return found
}

// victim returns the kind of man that a move takes, or anyKind.
func (b *board) victim(m move) kind {
	switch {
	case m.kind == enPassant:
		return pawn
	case b.captures(m):
		return b.cells[m.to].kind()
	}
	return anyKind
}

func (b *board) looselyMatching(readings []looseReading, legal []move) []move {
	var plain []reading
	var found []move
	for _, r := range readings {
		if r.victims == 0 {
			plain = append(plain, r.reading)
			continue
		}
		for _, m := range legal {
			if r.names(b.mover(m)) && r.leaves(m.from) && r.victims>>b.victim(m)&1 != 0 &&
				(r.toFile == unsaid || r.reaches(m.to)) {
				found = append(found, m)
			}
		}
	}
	return append(b.matching(plain, legal), found...)
}

// described returns the moves that a word means in descriptive notation, or as castling in words.
func (b *board) described(word string, legal []move) []move {
	if strings.Contains(word, eitherCastling) {
		side := englishSymbols.Replace(strings.Replace(word, eitherCastling, "", 1))
		return slices.DeleteFunc(slices.Clone(legal), func(m move) bool {
			wing := map[step]string{east: "K", -east: "Q"}[toward(m.from, m.to)]
			return m.kind != castle || side != "" && side != wing
		})
	}
	// In Nb3 and bxP the small b is a file.
	if len(word) == 3 && word[1] == 'b' || strings.HasPrefix(word, "bx") {
		return nil
	}
	word = strings.ToUpper(englishSymbols.Replace(word))
	if b.v.files != len(descriptiveFiles) || !descriptiveForm.MatchString(word) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(legal), func(m move) bool { return !b.isDescribed(m, word) })
}

// descriptiveFiles has the names of each file.
var descriptiveFiles = [...][]string{
	{"R", "QR"}, {"N", "QN"}, {"B", "QB"}, {"Q"}, {"K"}, {"B", "KB"}, {"N", "KN"}, {"R", "KR"},
}

func (b *board) isDescribed(m move, word string) bool {
	var ends []string
	for _, file := range descriptiveFiles[m.to.file()] {
		ends = append(ends, file+strconv.Itoa(b.v.rankFor(b.side, m.to.rank())+1))
	}
	if taken := b.victim(m); taken != anyKind {
		for _, name := range b.descriptiveNames(taken, m.to) {
			ends = append(ends, "X"+name)
		}
	}
	promotion := string(b.v.men[m.becomes.kind()].letter)
	for _, name := range b.descriptiveNames(b.mover(m), m.from) {
		rest, ok := strings.CutPrefix(word, name)
		if ok && m.kind != castle && slices.ContainsFunc(ends, func(end string) bool {
			return rest == end || rest == end+promotion
		}) {
			return true
		}
	}
	return false
}

// descriptiveNames lists what a man on a square may be called: "P", "BP", "QBP"; "N", "KN".
func (b *board) descriptiveNames(k kind, s square) []string {
	letter := string(b.v.men[k].letter)
	names := []string{letter}
	switch {
	case k == pawn:
		for _, file := range descriptiveFiles[s.file()] {
			names = append(names, file+letter)
		}
	case k > queen && s.file() < len(descriptiveFiles)/2:
		names = append(names, "Q"+letter)
	case k > queen:
		names = append(names, "K"+letter)
	}
	return names
}
