package rules

import (
	"errors"
	"slices"

	"chesspost/internal/msg"
)

// Text is something that the referee has to say, in whichever language is wanted. It can be stored as JSON.
// The zero Text says nothing. Use it only through its methods, since its fields may change.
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

// ErrorText says a non-nil error to a player. A [*Refusal] and the error of [ParseLanguage] can be said in any
// language. Other errors are for a director, and stay as they are.
func ErrorText(err error) Text {
	var said interface{ Text() Text }
	if errors.As(err, &said) {
		return said.Text()
	}
	return Text(msg.Verbatim(err.Error()))
}

// lettered is the entry that marks a fact as having piece letters. Beside the Moves that it shows, it keeps
// their English form and the letters that are Taken by the variant's own men.
const lettered msg.ID = "rules.letters.moves"

// lettered makes a fact of moves, a back rank or a piece letter, with no words among them.
func (v *Variant) lettered(moves string) msg.Message { return inLetters(moves, v.ownLetters(), "") }

func (v *Variant) letteredEach(moves []string) (all []msg.Message) {
	for _, move := range moves {
		all = append(all, v.lettered(move))
	}
	return all
}

func inLetters(moves, taken string, letters Language) msg.Message {
	shown := moves
	if letters != "" {
		shown = letters.replacer(taken).Replace(moves)
	}
	facts := []any{"Moves", shown, "English", moves, "Taken", taken}
	return msg.New(lettered, facts...)
}

// Spelt returns the text with its moves, back ranks and piece letters in a language's letters, whichever they were in.
// Its words, and what it quotes from a player, are left alone.
func (t Text) Spelt(letters Language) Text { return Text(spelt(msg.Message(t), letters)) }

func spelt(m msg.Message, letters Language) msg.Message {
	if m.ID == lettered {
		return inLetters(m.Fact("English").String(), m.Fact("Taken").String(), letters)
	}
	return m.EditFacts(func(part msg.Message) msg.Message { return spelt(part, letters) })
}

// when gives a sentence if it applies, and otherwise nothing.
func when(applies bool, id msg.ID, facts ...any) msg.Message {
	if applies {
		return msg.New(id, facts...)
	}
	return msg.Message{}
}

// paragraph joins those sentences that say something.
func paragraph(sentences ...msg.Message) msg.Message {
	if sentences = slices.DeleteFunc(sentences, msg.Message.IsZero); len(sentences) == 0 {
		return msg.Message{}
	}
	return msg.Join(sentences...)
}

// asTexts gives out those paragraphs that say something.
func asTexts(paragraphs []msg.Message) (texts []Text) {
	for _, m := range paragraphs {
		if !m.IsZero() {
			texts = append(texts, Text(m))
		}
	}
	return texts
}

func inEnglish(texts []Text) []string {
	paragraphs := make([]string, len(texts))
	for i, t := range texts {
		paragraphs[i] = t.String()
	}
	return paragraphs
}
