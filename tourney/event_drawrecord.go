package tourney

import (
	"cmp"
	"slices"

	"chesspost/internal/msg"
	"chesspost/rules"
)

// Draw is the published record of one stage's draw: everything that went into it, and
// what came out. [Draw.Verify] recomputes it. Its JSON form is the published one.
type Draw struct {
	Method     string  `json:"method"`
	Tournament EventID `json:"tournament"`
	Stage      int     `json:"stage"` // from 1
	StageName  string  `json:"stage_name"`
	// Commitment is nil if the ceremony was skipped.
	Commitment *Commitment `json:"commitment,omitempty"`
	Secret     string      `json:"secret"`
	Public     string      `json:"public"`

	Variant   string      `json:"variant"`
	Start     string      `json:"start"`
	Positions Positions   `json:"positions"`
	GroupSize int         `json:"group_size"`
	Cycles    int         `json:"cycles"`
	Players   []DrawEntry `json:"players"`
	// Definition is set for a variant from a file, without its free text.
	Definition *rules.Definition `json:"definition,omitempty"`
	// Format and Rounds are as in [StagePlan] when the stage was drawn.
	Format Format `json:"format,omitempty"`
	Rounds int    `json:"rounds,omitempty"`
	// Advance is set in a knockout that stops with so many players left.
	Advance int `json:"advance,omitempty"`
	// Avoid lists the numbers of positions that earlier stages used.
	Avoid []int `json:"avoid,omitempty"`

	// Chosen says what the director gave, and so was not drawn. Starts are the start positions given.
	Chosen []Choice `json:"chosen,omitempty"`
	Starts []string `json:"starts,omitempty"`

	// Drawn lists the shared positions, or is empty if games share none.
	Drawn  []DrawnStart `json:"drawn,omitempty"`
	Groups []DrawnGroup `json:"groups"`
	// Late lists those who joined a group after the draw.
	Late []DrawEntry `json:"late,omitempty"`
}

// Choice is a part of a stage that the director may give in place of a draw.
type Choice string

// What can be chosen.
const (
	ChosenGroups  Choice = "groups"
	ChosenColours Choice = "colours" // only with imported games
	ChosenStarts  Choice = "starts"
)

// Caveats says what the record does not show to be drawn, a sentence each.
func (d Draw) Caveats() []string {
	var all []msg.Message
	switch groups, starts := slices.Contains(d.Chosen, ChosenGroups), slices.Contains(d.Chosen, ChosenStarts); {
	case d.Method == importMethod:
		all = says("lots.imported")
	case groups || starts:
		all = says("lots.chosen", "Groups", groups, "Starts", starts)
	}
	if d.Method != importMethod && slices.ContainsFunc(d.Groups, func(gr DrawnGroup) bool { return gr.Rounds != nil }) {
		all = append(all, msg.New("round.scores_given"))
	}
	for _, late := range d.Late {
		all = append(all, msg.New("lots.late", "ID", late.ID, "Group", late.Group))
	}
	return msg.English.Paragraphs(all...)
}

// DrawEntry is a player in the hat.
type DrawEntry struct {
	ID     PlayerID `json:"id"`
	Rating int      `json:"rating,omitempty"`
	// Place is the player's in the stage before, if that seeds this one.
	Place int `json:"place,omitempty"`
	// Group is set if the director chose it.
	Group string `json:"group,omitempty"`
	// Forgotten is set if ID stands in for an id that was erased. The players are then listed as they were sorted.
	Forgotten bool `json:"forgotten,omitempty"`
}

// DrawnStart is a start position and its number, as for rules.Start.Nth.
type DrawnStart struct {
	Number int    `json:"number"`
	Rank   string `json:"rank"`
	// Setup is set if the position was not drawn. Number is then -1, unless it could have been.
	Setup rules.Setup `json:"setup,omitzero"`
}

// DrawnGroup is a group as it was drawn. In a Swiss or a knockout, Players are in order of seed,
// and Games are those of the first round.
type DrawnGroup struct {
	Name    string      `json:"name"`
	Players []PlayerID  `json:"players"`
	Games   []DrawnGame `json:"games"`
	// Rounds are those of a Swiss from the second on.
	Rounds []DrawnRound `json:"rounds,omitempty"`
}

// DrawnRound is what a round of a Swiss was paired from, and how.
// It names players by seed, from 1. Late entrants come after the others.
type DrawnRound struct {
	Round int `json:"round"`
	// Last is set if no round was then to follow.
	Last bool `json:"last,omitempty"`
	// Scores are in order of seed, and count provisional results.
	Scores []float64    `json:"scores"`
	Absent []int        `json:"absent,omitempty"`
	Bye    int          `json:"bye,omitempty"`
	Games  []SeededGame `json:"games"`
}

// SeededGame is a pairing in a [DrawnRound].
type SeededGame struct {
	White int        `json:"white"`
	Black int        `json:"black"`
	Start DrawnStart `json:"start"`
}

// DrawnGame is a pairing.
type DrawnGame struct {
	White PlayerID   `json:"white"`
	Black PlayerID   `json:"black"`
	Start DrawnStart `json:"start"`
}

// sortedPlayers returns the players in order of id. One who has been forgotten keeps their place in the list.
func (d Draw) sortedPlayers() []DrawEntry {
	known := slices.DeleteFunc(slices.Clone(d.Players), func(p DrawEntry) bool { return p.Forgotten })
	slices.SortFunc(known, func(a, b DrawEntry) int { return cmp.Compare(a.ID, b.ID) })
	for i, p := range d.Players {
		if p.Forgotten {
			known = slices.Insert(known, i, p)
		}
	}
	return known
}

// forget puts another id in place of a player's, so that the draw can still be recomputed.
func (d *Draw) forget(id, standIn PlayerID) {
	swap := func(p *PlayerID) {
		if *p == id {
			*p = standIn
		}
	}
	d.Players = d.sortedPlayers()
	for i, p := range d.Players {
		if p.ID == id {
			d.Players[i].ID, d.Players[i].Forgotten = standIn, true
		}
	}
	for i := range d.Late {
		swap(&d.Late[i].ID)
	}
	for _, gr := range d.Groups {
		for i := range gr.Players {
			swap(&gr.Players[i])
		}
		for i := range gr.Games {
			swap(&gr.Games[i].White)
			swap(&gr.Games[i].Black)
		}
	}
}
