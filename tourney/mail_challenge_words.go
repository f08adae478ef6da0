package tourney

import (
	"slices"
	"strings"

	"chesspost/internal/msg"
	"chesspost/internal/suggest"
	"chesspost/rules"
)

// challengeWords is one way to divide what follows "challenge" into a member and a variant.
type challengeWords struct {
	name, game string
	// members are those whom name may mean. exact is set if it is all of their name, or their id.
	members []*Player
	exact   bool
	variant string // the key that game means, if any
}

// weight prefers a reading in which both are known, and so "Mary Alice chess" is chess if there is a Mary Alice.
func (w challengeWords) weight() (weight int) {
	for i, holds := range []bool{w.exact, w.variant != "", len(w.members) > 0} {
		if holds {
			weight += 1 << i
		}
	}
	return weight
}

// aroundName are the marks that may stand around a name in a challenge.
const aroundName = ` ,:;"“”'[]<>`

// gameNamed returns the variant's name in some words, and its key if it is known. It passes over what people put
// before it, such as "to a game of", a word at a time, since the name may itself begin with such a word.
func (t *mailTx) gameNamed(words []string) (game, key string) {
	small := msg.Term("before_variant").Spellings()
	for ; ; words = words[1:] {
		if game = strings.Trim(strings.Join(words, " "), aroundName); game == "" {
			return "", ""
		}
		key = t.variantCalled(game)
		if key != "" || len(words) == 1 || !slices.Contains(small, strings.ToLower(words[0])) {
			return game, key
		}
	}
}

// variantCalled returns the key that a name means, in English or in the sender's language, or "".
func (t *mailTx) variantCalled(name string) string {
	if played, err := t.ownVariants.called(name); err == nil {
		return played.Variant
	}
	for _, v := range rules.Variants() {
		if t.sender != nil && sameName(v.NameText().In(t.sender.MailLanguage), name) {
			return v.Key()
		}
	}
	return ""
}

// divideChallenge returns the best reading. Addresses are never looked up, so nobody learns whose one is.
func (t *mailTx) divideChallenge(typed string) (best challengeWords) {
	if t.members == nil {
		t.members = t.readRegister()
	}
	if t.ownVariants == nil {
		t.ownVariants = t.openToChallenge()
	}
	words := strings.Fields(typed)
	best.name = strings.Trim(typed, aroundName)
	for cut := range len(words) + 1 {
		w := challengeWords{name: strings.Trim(strings.Join(words[:cut], " "), aroundName)}
		w.game, w.variant = t.gameNamed(words[cut:])
		w.members, w.exact = t.members.calledBy(w.name)
		// Of equals, the longest name that fits a member is best, or else the longest name of a variant.
		if w.weight() > best.weight() || w.weight() == best.weight() && len(w.members) > 0 {
			best = w
		}
	}
	return best
}

// calledBy returns those who have an id or a name, or else those whose names have all its words.
func (r *register) calledBy(typed string) (members []*Player, exact bool) {
	name := plainName(typed)
	if name == "" || strings.Contains(typed, "@") {
		return nil, false
	}
	// An id comes first, since it is the only way to tell namesakes apart.
	members = only(r.byID[lowerID(PlayerID(typed))], func(p *Player) bool { return !p.Forgotten })
	if len(members) > 0 {
		return prefer(members, func(p *Player) bool { return sameID(p.ID, PlayerID(typed)) }), true
	}
	if len(r.byName[name]) > 0 {
		return r.byName[name], true
	}
	words := strings.Split(name, "-")
	for other, bearers := range r.byName {
		parts := strings.Split(other, "-")
		if !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(parts, word) }) {
			members = append(members, bearers...)
		}
	}
	slices.SortFunc(members, func(a, b *Player) int { return strings.Compare(string(a.ID), string(b.ID)) })
	return members, false
}

// namesInChallenge is [Context.NamesInChallenge]. Only a member's mail is compared with the members' names.
func (t *mailTx) namesInChallenge(typed string) (member, variant bool) {
	if t.sender == nil && !t.shared() {
		return false, false
	}
	w := t.divideChallenge(typed)
	return len(w.members) > 0, w.variant != ""
}

// mostNamesakes is how many members are listed for someone who must choose among them.
const mostNamesakes = 5

// readChallenge finds whom the sender challenges, and at what.
func (t *mailTx) readChallenge(typed string) (challenge, error) {
	w := t.divideChallenge(typed)
	name, members := shortLine(w.name), prefer(w.members, func(p *Player) bool { return p.ID != t.sender.ID })
	switch {
	case t.options.NoChallenges:
		return challenge{}, refused("challenge.off")
	case name == "":
		return challenge{}, refused("challenge.how")
	case strings.Contains(name, "@"):
		return challenge{}, refused("challenge.by_address")
	case len(members) == 0:
		return challenge{}, refused("challenge.nobody", "Name", name)
	case len(members) > 1:
		return challenge{}, refused("challenge.namesakes", "Name", name, "More", len(members) > mostNamesakes,
			"People", namesWithIDs(members[:min(len(members), mostNamesakes)]))
	case w.variant == "":
		keys := t.ownVariants.keys()
		for _, variant := range rules.Variants() {
			keys = append(keys, variant.Key())
		}
		return challenge{}, refused("challenge.no_variant", "Opponent", members[0].Name, "Typed", shortLine(w.game),
			"Nearest", suggest.Nearest(w.game, keys), "Variants", keys)
	}
	return challenge{From: t.sender.ID, To: members[0].ID, Variant: w.variant}, nil
}
