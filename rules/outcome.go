package rules

import "fmt"

// Color is one of the two sides.
type Color uint8

// The two sides. White moves first.
const (
	White Color = iota
	Black
)

// Other returns the opponent's colour.
func (c Color) Other() Color { return c ^ 1 }

// String returns "White" or "Black".
func (c Color) String() string {
	if c == White {
		return "White"
	}
	return "Black"
}

func (c Color) adjective() string {
	if c == White {
		return "white"
	}
	return "black"
}

// MarshalText writes "white" or "black".
func (c Color) MarshalText() ([]byte, error) { return []byte(c.adjective()), nil }

// UnmarshalText reads "white" or "black".
func (c *Color) UnmarshalText(text []byte) error {
	switch string(text) {
	case "white":
		*c = White
	case "black":
		*c = Black
	default:
		return fmt.Errorf("%q is not a colour: write white or black", text)
	}
	return nil
}

// Result is a game's result as PGN writes it.
type Result string

// The results of a game.
const (
	Unfinished Result = "*"
	WhiteWins  Result = "1-0"
	BlackWins  Result = "0-1"
	Draw       Result = "1/2-1/2"
	// BothLose is a double forfeit. No position gives it, and the PGN standard lacks it.
	BothLose Result = "0-0"
)

// WinFor returns the result of a game that c has won.
func WinFor(c Color) Result {
	if c == White {
		return WhiteWins
	}
	return BlackWins
}

// Outcome is how a game stands by the rules.
type Outcome struct {
	Result Result `json:"result"`
	// Reason is a fixed word for programs: mate, stalemate, extinction, king-capture, no-men,
	// capture, no-move, self-check, repetition, fifty-moves or ten-turns.
	Reason string `json:"reason,omitempty"`
	// Detail says the same to a player, as in "White has no knight left".
	Detail string `json:"detail,omitempty"`
}

// Over reports whether the game has ended.
func (o Outcome) Over() bool { return o.Result != "" && o.Result != Unfinished }

// Words says why the game ended, as a clause without a full stop. It is empty while play goes on.
func (o Outcome) Words() string {
	if o.Detail != "" {
		return o.Detail
	}
	return o.Reason
}
