package rules

import (
	"fmt"
	"strings"

	"chesspost/internal/msg"
)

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

// Text is the side's name for any language.
func (c Color) Text() Text {
	if c == White {
		return Text(msg.New("rules.side.white"))
	}
	return Text(msg.New("rules.side.black"))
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
	// Detail says the same to a player, as in "White has no knight left". [Outcome.Text] translates it.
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

// Text is [Outcome.Words] for any language.
func (o Outcome) Text() Text { return Text(o.message()) }

// message takes its facts from the Detail. That is what finished games have stored, so its wording must not change.
func (o Outcome) message() msg.Message {
	if o.Detail == "" {
		return msg.Verbatim(o.Reason)
	}
	named := Black
	if strings.Contains(o.Detail, White.String()) {
		named = White
	}
	side := named.Text()
	switch o.Reason {
	case "mate":
		return msg.New("rules.ending.mate", "Side", side)
	case "stalemate":
		switch {
		case o.Result == WinFor(named):
			return msg.New("rules.ending.stalemate_wins", "Side", side)
		case o.Result != Draw:
			return msg.New("rules.ending.stalemate_loses", "Side", side)
		case strings.HasSuffix(o.Detail, "finish the turn"):
			return msg.New("rules.ending.stalemate_in_turn", "Side", side)
		}
		return msg.New("rules.ending.stalemate", "Side", side)
	case "extinction":
		_, name, _ := strings.Cut(strings.TrimSuffix(o.Detail, " left"), " has no ")
		return msg.New("rules.ending.extinction", "Side", side, "Man", manCalled(name))
	case "king-capture":
		return msg.New("rules.ending.king_taken", "Side", side)
	case "capture":
		return msg.New("rules.ending.knight_taken", "Side", side)
	case "no-men":
		return msg.New("rules.ending.no_men", "Side", side)
	case "no-move":
		return msg.New("rules.ending.no_move", "Side", side)
	case "self-check":
		if strings.HasPrefix(o.Detail, "the pawn") {
			return msg.New("rules.ending.pushed_pawn_checks", "Side", side)
		}
		return msg.New("rules.ending.push_checks", "Side", side)
	case "repetition":
		return msg.New("rules.ending.repetition")
	case "fifty-moves", "ten-turns":
		turns, _, _ := strings.Cut(o.Detail, " ")
		return msg.New("rules.ending.quiet", "Turns", turns)
	}
	return msg.Verbatim(o.Detail)
}
