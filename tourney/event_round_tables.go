package tourney

// Meeting is one player's round in a Swiss or a knockout. With no Opponent and no Bye, they were not paired.
type Meeting struct {
	// Opponent is a [Row.Seed], or 0.
	Opponent int  `json:"opponent,omitempty"`
	Bye      bool `json:"bye,omitempty"`
	// Points are those of the games that have ended, or of a bye in a Swiss.
	Points float64 `json:"points"`
	Games  []Cell  `json:"games,omitempty"`
}

// Match is a place in a knockout's bracket.
type Match struct {
	// Seeds are each a [Row.Seed], or 0 while that player is not known, or if there will be none.
	Seeds [2]int `json:"seeds"`
	// Points count the replay too.
	Points [2]float64 `json:"points"`
	// Games, and the Replay of a match that was tied, are as the first of Seeds sees them.
	Games  []Cell     `json:"games,omitempty"`
	Replay []Cell     `json:"replay,omitempty"`
	State  MatchState `json:"state"`
	// Winner is the seed of the player who goes on, or 0.
	Winner int `json:"winner,omitempty"`
}

// MatchState says how far a match has come, or how it was decided.
type MatchState string

// The states of a match.
const (
	MatchOpen     MatchState = "open"     // to come, or being played
	MatchTied     MatchState = "tied"     // the director is to choose
	MatchWon      MatchState = "won"      // on points
	MatchChosen   MatchState = "chosen"   // by the director
	MatchBye      MatchState = "bye"      // the winner had no opponent
	MatchWalkover MatchState = "walkover" // a player withdrew; if all did, there is no winner
)
