package rules

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"chesspost/internal/english"
	"chesspost/internal/msg"
)

// Definition is a variant as data: a built-in one, and what differs. It can be stored as JSON.
type Definition struct {
	Key  string `json:"key"`
	Name string `json:"name,omitempty"` // the key, if it is left out
	From string `json:"from,omitempty"` // a key for [Lookup]; chess, if it is left out
	// Conditions are any of andernach, circe, grid, madrasi, maximummer, mutation and no-capture.
	Conditions []string `json:"conditions,omitempty"`
	// Men adds or changes men, by their letters.
	Men map[string]ManDefinition `json:"men,omitempty"`
	// FEN is the start, and gives the size of the board.
	FEN string `json:"fen,omitempty"`
	// Castling is the two files on which the king arrives, or "none".
	Castling []string `json:"castling,omitempty"`
	// DoubleStep is the rank from which a pawn may go two squares, or "none".
	DoubleStep string `json:"double_step,omitempty"`
	// Promotions are letters or names of men. If they are left out, they are the parent's and the new men.
	Promotions []string `json:"promotions,omitempty"`
	// Rules is what the players are told beyond what follows from the rest. The referee does not act on it.
	Rules string `json:"rules,omitempty"`
}

// ManDefinition is a kind of man. Either field may be left out for a man that the parent has.
type ManDefinition struct {
	Name  string `json:"name,omitempty"`
	Moves string `json:"moves,omitempty"` // in Betza's notation
}

// DefinitionError is a fault in a [Definition].
type DefinitionError struct {
	Path    []string // the keys that lead to it, such as men, C, moves
	Problem string   // with its remedy
}

// Error returns the keys and the problem.
func (e *DefinitionError) Error() string { return strings.Join(e.Path, ".") + ": " + e.Problem }

// faultAt blames a key for an error, unless it is nil or blames one already.
func faultAt(err error, path ...string) error {
	if _, located := errors.AsType[*DefinitionError](err); err == nil || located {
		return err
	}
	return &DefinitionError{path, err.Error()}
}

// Define makes a variant from its definition. The error is a [*DefinitionError].
func Define(d Definition) (*Variant, error) {
	if d.From = strings.TrimSpace(d.From); d.From == "" {
		d.From = "chess"
	}
	parent, err := Lookup(d.From)
	if err != nil {
		return nil, faultAt(err, "from")
	}
	v := *parent
	if err := v.define(d); err != nil {
		return nil, err
	}
	v.defined, v.summary = true, v.summarise(parent)
	return &v, nil
}

// as makes a built-in variant from a definition.
func (v Variant) as(pgnName string, d Definition, name, summary msg.ID) Variant {
	if err := errors.Join(v.complete(), v.define(d)); err != nil {
		panic(d.Key + ": " + err.Error())
	}
	v.pgnName = pgnName
	v.introduce(name, summary)
	return v
}

func (v *Variant) define(d Definition) error {
	if err := v.checkOwnBoard(d); err != nil {
		return err
	}
	parent := *v
	for _, step := range []struct {
		key    string
		define func(Definition) error
	}{
		{"key", v.defineKey}, {"name", v.defineName}, {"men", v.defineMen}, {"fen", v.defineBoard},
		{"double_step", v.defineDoubleStep}, {"castling", v.defineCastling}, {"promotions", v.definePromotions},
		{"men", func(Definition) error { return v.checkMen(&parent) }},
		{"conditions", func(d Definition) error { return v.impose(d.Conditions) }},
		{"fen", v.checkStart}, {"rules", v.defineRules},
	} {
		if err := step.define(d); err != nil {
			return faultAt(err, step.key)
		}
	}
	return nil
}

// checkOwnBoard refuses to change the board or the men of a variant whose rules depend on them.
func (v *Variant) checkOwnBoard(d Definition) error {
	keys := []string{"men", "fen", "castling", "double_step", "promotions"}
	given := slices.Index([]bool{len(d.Men) > 0, d.FEN != "", len(d.Castling) > 0, d.DoubleStep != "",
		len(d.Promotions) > 0}, true)
	if given < 0 {
		return nil
	}
	v.series = nil
	if v.ownBoard == "" {
		return nil
	}
	return faultAt(fmt.Errorf("this cannot be changed in %s, since %s; leave it out, or start from chess",
		v.name, v.ownBoard), keys[given])
}

const (
	maxKeyLength   = 40
	maxNameLength  = 60
	maxRulesLength = 4000
)

var keyShape = regexp.MustCompile(`^[a-z0-9]+(?:[-_][a-z0-9]+)*$`)

func (v *Variant) defineKey(d Definition) error {
	key := strings.ToLower(strings.TrimSpace(d.Key))
	if !keyShape.MatchString(key) || len(key) > maxKeyLength {
		return fmt.Errorf("the variant needs a key of up to %d letters, digits and hyphens, such as almost-circe",
			maxKeyLength)
	}
	v.setNames(key, key, key)
	return nil
}

func (v *Variant) defineName(d Definition) error {
	switch name := english.OneLine(d.Name); {
	case utf8.RuneCountInString(name) > maxNameLength:
		return fmt.Errorf("a name may have at most %d characters; put the rest under rules", maxNameLength)
	case name != "":
		v.setNames(v.key, name, name)
	}
	return nil
}

func (v *Variant) defineRules(d Definition) error {
	if utf8.RuneCountInString(d.Rules) > maxRulesLength {
		return fmt.Errorf("this may have at most %d characters; the players are told the rest from the other keys",
			maxRulesLength)
	}
	if !v.unlikeChess {
		v.closing = otherwise
	}
	v.stated, v.ownRules = v.statement(), nil
	for _, paragraph := range paragraphBreak.Split(d.Rules, -1) {
		v.ownRules = append(v.ownRules, msg.Verbatim(english.OneLine(paragraph)))
	}
	return nil
}
