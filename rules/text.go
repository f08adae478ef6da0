package rules

import "chesspost/internal/msg"

// Text is something that the referee has to say, in whichever language is wanted. It can be stored as JSON.
// The zero Text says nothing.
type Text msg.Message

// String returns the text in English.
func (t Text) String() string { return t.In("") }

// In returns the text in a language, or in English if chesspost does not write that one.
func (t Text) In(l Language) string {
	return msg.Reader{Language: msg.Language(l)}.Text(msg.Message(t))
}

// IsZero reports whether the text says nothing.
func (t Text) IsZero() bool { return msg.Message(t).IsZero() }

// MarshalJSON writes the text's facts, and not its words.
func (t Text) MarshalJSON() ([]byte, error) { return msg.Message(t).MarshalJSON() }

// UnmarshalJSON reads what MarshalJSON wrote.
func (t *Text) UnmarshalJSON(data []byte) error { return (*msg.Message)(t).UnmarshalJSON(data) }
