// Package ballot reads votes as people write them, and counts them. It never chooses between two readings:
// it gives the likelier with a doubt, or none.
package ballot

import (
	"cmp"
	"slices"
	"strings"
)

// The limits on a ballot and on a vote.
const (
	MostChoices   = 50
	LongestName   = 60 // of a choice or a proposal, in letters
	MostProposals = 5  // of one voter
)

// Vote is one member's answer.
type Vote struct {
	// Ranking has the best first.
	Ranking []Pick `json:"ranking,omitempty"`
	// Proposals are other choices, which the voter has not ranked.
	Proposals []string `json:"proposals,omitempty"`
}

// Pick is one of the ballot's choices, numbered from 1, or else one that the voter proposes.
type Pick struct {
	Choice   int    `json:"choice,omitempty"`
	Proposal string `json:"proposal,omitempty"`
}

// Name returns the name of what was picked.
func (p Pick) Name(choices []string) string {
	if p.Choice > 0 {
		return choices[p.Choice-1]
	}
	return p.Proposal
}

func (p Pick) same(other Pick) bool {
	return p.Choice == other.Choice && Key(p.Proposal) == Key(other.Proposal)
}

// Empty reports whether the vote says nothing.
func (v Vote) Empty() bool { return len(v.Ranking)+len(v.Proposals) == 0 }

// With returns the vote after a later one. A ranking replaces the last, and proposals add up.
func (v Vote) With(later Vote) Vote {
	with := Vote{Ranking: v.Ranking}
	if len(later.Ranking) > 0 {
		with.Ranking = later.Ranking
	}
	var ranked []string
	for _, p := range v.Ranking {
		ranked = append(ranked, p.Proposal)
	}
	for _, name := range slices.Concat(ranked, v.Proposals, later.Proposals) {
		if name != "" && with.Place(Pick{Proposal: name}) < 0 {
			with.Proposals = append(with.Proposals, name)
		}
	}
	with.Proposals = with.Proposals[max(len(with.Proposals)-MostProposals, 0):]
	return with
}

// Place returns a pick's rank from 1, or 0 if it is only proposed, or -1 if the vote does not have it.
func (v Vote) Place(p Pick) int {
	if at := slices.IndexFunc(v.Ranking, p.same); at >= 0 {
		return at + 1
	}
	if slices.ContainsFunc(v.Proposals, func(name string) bool { return p.same(Pick{Proposal: name}) }) {
		return 0
	}
	return -1
}

// Tally is the support for a choice or a proposal.
type Tally struct {
	Pick
	First, Second int
	// Named counts the votes that have it anywhere.
	Named int
}

// Count returns a tally for each of so many choices, in their order, and one for each proposal, the best first.
func Count(choices int, votes []Vote) (listed, proposed []Tally) {
	var all []Tally
	places := map[Pick]int{}
	place := func(p Pick) int {
		key := Pick{p.Choice, Key(p.Proposal)}
		if _, known := places[key]; !known {
			places[key], all = len(all), append(all, Tally{Pick: p})
		}
		return places[key]
	}
	for n := range choices {
		place(Pick{Choice: n + 1})
	}
	for _, v := range votes {
		picks := slices.Clone(v.Ranking)
		for _, name := range v.Proposals {
			picks = append(picks, Pick{Proposal: name})
		}
		for i, p := range picks {
			at := place(p)
			switch all[at].Named++; {
			case i >= len(v.Ranking):
			case i == 0:
				all[at].First++
			case i == 1:
				all[at].Second++
			}
		}
	}
	slices.SortStableFunc(all[choices:], ByMerit)
	return all[:choices:choices], all[choices:]
}

// ByMerit puts the most first choices first, and then the most second ones.
func ByMerit(a, b Tally) int { return cmp.Or(b.First-a.First, b.Second-a.Second) }

// Key is the same for two names that differ only in capitals, accents, spaces and punctuation.
func Key(name string) string { return strings.Join(wordsOf(name), "") }
