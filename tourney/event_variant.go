package tourney

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/rules"
)

// Rules returns the variant that the event plays.
func (s Settings) Rules() (*rules.Variant, error) { return variantOf(s.Variant, s.Definition) }

// Rules returns the game's variant.
func (g Game) Rules() (*rules.Variant, error) { return variantOf(g.Variant, g.Definition) }

func (d Draw) rules() (*rules.Variant, error) { return variantOf(d.Variant, d.Definition) }

// defined keeps each variant by its definition's JSON, since every position that is read asks for one.
var defined sync.Map

// variantOf is the one way from a record to its variant.
func variantOf(key string, d *rules.Definition) (*rules.Variant, error) {
	if d == nil {
		return rules.Lookup(key)
	}
	text, err := json.Marshal(d)
	if err != nil {
		return nil, err
	}
	variant, known := defined.Load(string(text))
	if !known {
		made, err := rules.Define(*d)
		if err != nil {
			return nil, err
		}
		variant, _ = defined.LoadOrStore(string(text), made)
	}
	return variant.(*rules.Variant), nil
}

// forPlay returns what a draw and its games keep of a definition: all but the free text, which may be amended.
func forPlay(d *rules.Definition) *rules.Definition {
	if d == nil {
		return nil
	}
	kept := *d
	kept.Rules = ""
	return &kept
}

// sameGame reports whether two definitions, either of which may be nil, differ at most in their words
// and in the order of their lists.
func sameGame(a, b *rules.Definition) bool {
	if a == nil || b == nil {
		return a == b
	}
	essence := func(d rules.Definition) rules.Definition {
		moves := map[string]rules.ManDefinition{}
		for letter, man := range d.Men {
			moves[letter] = rules.ManDefinition{Moves: man.Moves}
		}
		if parent, err := rules.Lookup(cmp.Or(d.From, "chess")); err == nil {
			d.From = parent.Key()
		}
		d.Key, d.Name, d.Rules, d.Men = "", "", "", moves
		d.Conditions = slices.Sorted(slices.Values(d.Conditions))
		d.Promotions = slices.Sorted(slices.Values(d.Promotions))
		return d
	}
	return reflect.DeepEqual(essence(*a), essence(*b))
}

// checkedRules is Rules for settings that have yet to be accepted.
func (s Settings) checkedRules() (*rules.Variant, error) {
	const section = "variant_definition"
	if s.Variant == "" && s.Definition == nil {
		return nil, faultf("variant", "%s", msg.New("setting.no_variant"))
	}
	variant, err := s.Rules()
	if fault, ok := errors.AsType[*rules.DefinitionError](err); ok {
		return nil, faultf(strings.Join(append([]string{section}, fault.Path...), "."), "%s", fault.Problem)
	} else if err != nil {
		return nil, faultf("variant", "%v", err)
	}
	if s.Definition == nil {
		return variant, nil
	}
	for _, name := range [][2]string{{"key", variant.Key()}, {"name", variant.Name()}} {
		// PGN's names for a game include all that Lookup knows, and such as "Chess960".
		tagged := rules.Record{Tags: []rules.Tag{{Name: "Variant", Value: name[1]}}}
		if builtIn, err := tagged.Start(nil); err == nil {
			return nil, faultf(section+"."+name[0], "%q already means the built-in variant %s: choose another %s",
				name[1], builtIn.Variant().Key(), name[0])
		}
	}
	return variant, nil
}

// accepted returns checked settings as they are stored. Ratings go by a variant's key, so if another event plays
// other rules under a file's key, a number is added to it. The same rules then get the same number again.
func (t *eventTx) accepted(s Settings) (Settings, error) {
	if s = s.tidied(); s.Definition == nil {
		return s, nil
	}
	d, events := *s.Definition, t.allEvents()
	d.Key, d.Name = s.Variant, cmp.Or(d.Name, s.Variant)
	if e := t.findEvent(s.ID); e != nil && sameGame(e.Settings.Definition, &d) &&
		isNumbered(e.Settings.Variant, d.Key) {
		d.Key = e.Settings.Variant
	}
	clashes := func(other *event) bool {
		return other.id() != s.ID && other.Settings.Variant == d.Key && !sameGame(other.Settings.Definition, &d)
	}
	if first := slices.IndexFunc(events, clashes); first >= 0 {
		for number := 2; slices.ContainsFunc(events, clashes); number++ {
			d.Key = fmt.Sprint(s.Variant, "-", number)
		}
		t.warn("variant.key_taken", "Event", events[first].id(), "Key", s.Variant, "Own", d.Key)
	}
	s.Variant, s.Definition = d.Key, &d
	_, err := s.checkedRules() // the key has a greatest length
	return s, err
}

// keepsRules reports whether other settings define the same variant, but for its free text.
func (s Settings) keepsRules(next Settings) bool {
	was, _ := variantOf(s.Variant, forPlay(s.Definition))
	now, _ := variantOf(next.Variant, forPlay(next.Definition))
	return was == now
}

// ownWords is the free text of a variant from a file.
func (s Settings) ownWords() string {
	if s.Definition == nil {
		return ""
	}
	return s.Definition.Rules
}

// isNumbered reports whether accepted could have made one key from another.
func isNumbered(made, key string) bool {
	number, ok := strings.CutPrefix(made, key+"-")
	return ok && strings.Trim(number, "0123456789") == ""
}

// ownVariants are the club's variants from files, the latest event's first.
type ownVariants []*rules.Definition

// ownVariantsOf takes one definition for each key from the events that count.
func (t *recordTx) ownVariantsOf(counts func(*event) bool) ownVariants {
	own := ownVariants{}
	for _, e := range slices.Backward(t.allEvents()) {
		if d := e.Settings.Definition; d != nil && counts(e) && !slices.Contains(own.keys(), d.Key) {
			own = append(own, d)
		}
	}
	return own
}

// openToChallenge are the variants whose rules have been published, in an event that is kept for good.
func (t *recordTx) openToChallenge() ownVariants {
	return t.ownVariantsOf(func(e *event) bool { return e.Begun > 0 && !e.Friendly })
}

func (own ownVariants) keys() (keys []string) {
	for _, d := range own {
		keys = append(keys, d.Key)
	}
	return keys
}

// called finds one of them, or a built-in variant, by its key or name. Only those two fields of the settings are set.
func (own ownVariants) called(name string) (Settings, error) {
	builtIn, err := rules.Lookup(name)
	for _, fits := range []func(*rules.Definition) bool{
		func(d *rules.Definition) bool { return d.Key == name },
		func(d *rules.Definition) bool { return err != nil && sameName(d.Key, name) },
		func(d *rules.Definition) bool { return err != nil && sameName(d.Name, name) },
	} {
		if at := slices.IndexFunc(own, fits); at >= 0 {
			return Settings{Variant: own[at].Key, Definition: own[at]}, nil
		}
	}
	switch {
	case err == nil:
		return Settings{Variant: builtIn.Key()}, nil
	case len(own) > 0:
		err = fmt.Errorf("%w; the club's own are %s", err, english.And(own.keys()))
	}
	return Settings{}, err
}
