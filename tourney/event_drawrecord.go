package tourney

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
	// Avoid lists the numbers of positions that earlier stages used.
	Avoid []int `json:"avoid,omitempty"`

	// Drawn lists the shared positions, or is empty if games share none.
	Drawn  []DrawnStart `json:"drawn,omitempty"`
	Groups []DrawnGroup `json:"groups"`
}

// DrawEntry is a player in the hat.
type DrawEntry struct {
	ID     PlayerID `json:"id"`
	Rating int      `json:"rating,omitempty"`
}

// DrawnStart is a start position and its number, as for rules.Start.Nth.
type DrawnStart struct {
	Number int    `json:"number"`
	Rank   string `json:"rank"`
}

// DrawnGroup is a group as it was drawn.
type DrawnGroup struct {
	Name    string      `json:"name"`
	Players []PlayerID  `json:"players"`
	Games   []DrawnGame `json:"games"`
}

// DrawnGame is a pairing.
type DrawnGame struct {
	White PlayerID   `json:"white"`
	Black PlayerID   `json:"black"`
	Start DrawnStart `json:"start"`
}
