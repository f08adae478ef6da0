package rules

import (
	"encoding/json"

	"chesspost/internal/msg"
)

// RefusalKind tells what sort of fault a turn has.
type RefusalKind string

// The kinds of refusal.
const (
	Unreadable RefusalKind = "unreadable" // the text is not moves
	Illegal    RefusalKind = "illegal"    // the rules forbid it
	Ambiguous  RefusalKind = "ambiguous"  // it has more than one legal reading
)

// Refusal is a fault in what a player wrote. It can be stored as JSON.
type Refusal struct {
	Kind RefusalKind `json:"kind"`
	// Move is the faulty move's place in the turn, from 1, or 0 if the fault is the whole turn's.
	Move int `json:"move,omitempty"`
	// Reason is in English, complete and safe to mail back: "Move 2 of 3, Bg5: your pawn on d2 is in the way."
	Reason string `json:"reason"`
	// Board is the board after the moves that came before the fault.
	Board Diagram `json:"board"`
	// Facts are what [Refusal.Text] is made from. They are packed into a string, so that refusals can be compared.
	Facts string `json:"facts,omitempty"`
}

// Error returns the reason.
func (r *Refusal) Error() string { return r.Reason }

// Text is the Reason for any language. A refusal that has only its Reason says that.
func (r *Refusal) Text() Text {
	var text Text
	if json.Unmarshal([]byte(r.Facts), &text) != nil {
		return Text(msg.Verbatim(r.Reason))
	}
	return text
}

// fault is a refusal that is not yet in words. A turn is tried in many languages, and most faults are dropped.
type fault struct {
	kind  RefusalKind
	move  int
	why   msg.Message
	board Diagram
}

// refusal words the fault for a player with some piece letters. It is nil if there is no fault.
func (f *fault) refusal(lang Language) *Refusal {
	if f == nil {
		return nil
	}
	why := spelt(f.why, lang.Spelling())
	text, _ := json.Marshal(why) // its facts are only texts and numbers
	return &Refusal{f.kind, f.move, why.String(), f.board, string(text)}
}

// advise adds a sentence for a director, about how a score is written.
func (f *fault) advise(sentence string) { f.why = msg.Join(f.why, msg.Verbatim(sentence)) }
