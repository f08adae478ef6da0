package rules

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"chesspost/internal/english"
)

// lettersOfMoves would be read as castling and as a capture.
const lettersOfMoves = "OX"

var manNameShape = regexp.MustCompile(`^\pL[\pL\pM '’-]+$`)

func (v *Variant) defineMen(d Definition) error {
	var defined kindSet
	for _, key := range slices.Sorted(maps.Keys(d.Men)) {
		k, err := v.kindFor(key)
		if err == nil && defined.has(k) {
			err = errors.New("this letter is given twice; small and capital letters are one man, of either colour")
		}
		if err == nil {
			err = v.defineMan(k, key, d.Men[key])
		}
		if err != nil {
			return faultAt(err, "men", key)
		}
		defined |= 1 << k
	}
	return nil
}

// kindFor finds the kind that has a letter, or gives the letter to a new one.
func (v *Variant) kindFor(key string) (kind, error) {
	letter := strings.ToUpper(strings.TrimSpace(key))
	if len(letter) != 1 || letter < "A" || letter > "Z" || strings.Contains(lettersOfMoves, letter) {
		return anyKind, errors.New("a man needs one letter from A to Z, but not O or X, " +
			"which moves are written with; write it as in C: {name: chancellor, moves: RN}")
	}
	if k := v.kindLettered(rune(letter[0])); k != anyKind {
		return k, nil
	}
	for k := firstFairy; k < kindCount; k++ {
		if v.men[k].letter == 0 {
			v.men[k].letter = rune(letter[0])
			return k, nil
		}
	}
	return anyKind, fmt.Errorf("there is room for %d kinds besides the orthodox six; "+
		"give this one the letter of an orthodox man that the game lacks", kindCount-firstFairy)
}

func (v *Variant) defineMan(k kind, key string, d ManDefinition) error {
	man := &v.men[k]
	isNew := man.name == ""
	if name := strings.ToLower(english.OneLine(d.Name)); name != "" || isNew {
		if !manNameShape.MatchString(name) || utf8.RuneCountInString(name) > 24 {
			return faultAt(errors.New("the man needs a name of 2 to 24 letters, such as chancellor"), "men", key,
				"name")
		}
		man.name = name
	}
	parts := man.parts
	if d.Moves != "" || isNew {
		var err error
		if parts, err = parseBetza(d.Moves); err != nil {
			return faultAt(err, "men", key, "moves")
		}
	}
	if parts == nil {
		return nil
	}
	man.moveBy(k, parts)
	if k == pawn && v.requiredMove != nil {
		return fmt.Errorf("the pushes of this game need the orthodox pawn; leave %s out", key)
	} else if k == pawn {
		v.withoutDoubleStep()
	}
	return nil
}

func (v *Variant) definePromotions(d Definition) error {
	if len(d.Promotions) == 0 {
		for k := firstFairy; k < kindCount && len(d.Men) > 0; k++ {
			if v.men[k].letter != 0 && !slices.Contains(v.promotions, k) {
				v.promotions = append(slices.Clip(v.promotions), k)
			}
		}
		return nil
	}
	mayCrown := slices.Contains(v.promotions, king)
	v.promotions = nil
	for _, text := range d.Promotions {
		k := kind(max(0, slices.IndexFunc(v.men[:], func(m man) bool {
			return m.letter != 0 && namedBy(text, string(m.letter), m.name)
		})))
		switch {
		case k == anyKind:
			return fmt.Errorf("%q is not a man of this game; add it under men, or write letters such as [Q, R, B, N]",
				clip(text))
		case k == pawn || k == king && !mayCrown:
			return fmt.Errorf("a pawn cannot promote to a %s in this game; leave %s out", v.men[k].name, clip(text))
		case !slices.Contains(v.promotions, k):
			v.promotions = append(v.promotions, k)
		}
	}
	return nil
}

// checkMen refuses men that are at odds with each other or with the start.
func (v *Variant) checkMen(parent *Variant) error {
	inPlay := v.kindsInPlay()
	for k := king; k < kindCount; k++ {
		man, why := &v.men[k], ""
		twin := slices.IndexFunc(inPlay, func(other kind) bool { return other != k && v.men[other].name == man.name })
		switch {
		case man.letter == 0:
		case parent.men[k].letter == 0 && !slices.Contains(inPlay, k):
			why = "this man is neither in the start nor among the promotions; put it in fen, or leave it out"
		case twin >= 0 && slices.Contains(inPlay, k) && man.name != parent.men[k].name:
			why = fmt.Sprintf("%c is called %s too; give one of them another name", v.men[inPlay[twin]].letter,
				man.name)
		case k == rook && v.castles && v.firstMovers.has(rook):
			why = "a rook that castles cannot also have a first move of its own; give it another letter"
		}
		if why != "" {
			return faultAt(errors.New(why), "men", string(man.letter))
		}
	}
	return nil
}
