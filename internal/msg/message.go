// Package msg keeps what chesspost has to say apart from the words in which it says it.
//
// A [Message] is an id and named facts. It can be stored, and a [Reader] turns it into words
// for one person, from the catalogues in catalog/LANGUAGE/*.toml:
//
//	[leave]
//	used.one   = "{{.Player}} has had {{.Count}} day of leave since {{.Since}}."
//	used.other = "{{.Player}} has had {{.Count}} days of leave since {{.Since}}."
//
//	reader.Say("leave.used", "Player", p.Name, "Count", days, "Since", at)
//
// The fact named Count chooses the plural form. In a catalogue, {{if .Fact}} tests for an empty text
// or list, or for false, and {{.Fact.Quoted}} and the like call the methods in phrase.go.
//
// Write ids and the names of facts as constants. A test then checks each call in the module that
// takes an [ID] and facts against the English catalogue, and finds entries that nothing uses.
package msg

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"time"
)

// ID names an entry of the catalogues.
type ID string

// Message is something to say. The zero Message says nothing.
type Message struct {
	entry
	// text stands in place of an entry in a message made by Verbatim.
	text string
}

type entry struct {
	ID    ID              `json:"id"`
	Facts map[string]fact `json:"facts,omitempty"`
}

// fact has at most one field set.
type fact struct {
	Text      Message        `json:"text,omitzero"`
	Number    *int           `json:"number,omitempty"`
	Moment    time.Time      `json:"moment,omitzero"`
	Day       time.Time      `json:"day,omitzero"`
	Span      *time.Duration `json:"span,omitempty"`
	List      []Message      `json:"list,omitempty"`
	Sentences []Message      `json:"sentences,omitempty"`
}

// Day is a fact that shows only the date of a moment, in the moment's own time zone.
type Day time.Time

// sentences is a fact whose messages follow one another.
type sentences []Message

// New makes a message from an id and pairs of a name and a value, as log/slog takes them.
//
// A time.Time is shown in the reader's time zone, and a time.Duration as "3 days 2 hours".
// A []string or []Message is shown as "a, b and c". A Message, a [Day], an int and a bool keep
// their types. Any other value is kept as the text that fmt prints for it.
func New(id ID, facts ...any) Message {
	m := Message{entry: entry{ID: id}}
	if len(facts) > 0 {
		m.Facts = make(map[string]fact, len(facts)/2)
	}
	for i := 1; i < len(facts); i += 2 {
		name, _ := facts[i-1].(string)
		m.Facts[name] = factOf(facts[i])
	}
	return m
}

func factOf(value any) fact {
	switch value := value.(type) {
	case string:
		return fact{Text: Verbatim(value)}
	case Message:
		return fact{Text: value}
	case int:
		return fact{Number: &value}
	case time.Time:
		return fact{Moment: value.UTC()}
	case Day:
		return fact{Day: time.Time(value)}
	case time.Duration:
		return fact{Span: &value}
	case []Message:
		return fact{List: value}
	case sentences:
		return fact{Sentences: value}
	case []string:
		list := make([]Message, len(value))
		for i, text := range value {
			list[i] = Verbatim(text)
		}
		return fact{List: list}
	case bool:
		if !value {
			return fact{}
		}
	}
	// rules.Text is a Message under a public name.
	if v, message := reflect.ValueOf(value), reflect.TypeFor[Message](); v.IsValid() && v.CanConvert(message) {
		return fact{Text: v.Convert(message).Interface().(Message)}
	}
	return fact{Text: Verbatim(fmt.Sprint(value))}
}

// Verbatim makes a message of words that are not ours to change, such as a person's or a server's.
func Verbatim(text string) Message { return Message{text: text} }

// Join makes one paragraph of several sentences.
func Join(all ...Message) Message {
	if len(all) == 1 {
		return all[0]
	}
	return New("common.sentences", "All", sentences(all))
}

// titleSuffix turns the id of a message into that of its title.
const titleSuffix = "_title"

// Title returns the heading that goes with a message: the entry ID_title, with the same facts.
func (m Message) Title() Message { return Message{entry: entry{m.ID + titleSuffix, m.Facts}} }

// IsZero reports whether the message says nothing.
func (m Message) IsZero() bool { return m.ID == "" && m.text == "" }

// String returns the message in English, with times in UTC.
func (m Message) String() string { return English.Text(m) }

// MarshalJSON writes an object, or a string for a verbatim message.
func (m Message) MarshalJSON() ([]byte, error) {
	if m.ID == "" {
		return json.Marshal(m.text)
	}
	return json.Marshal(m.entry)
}

// UnmarshalJSON reads what MarshalJSON wrote. So a sentence that was stored as a string reads as verbatim.
func (m *Message) UnmarshalJSON(data []byte) error {
	*m = Message{}
	if bytes.HasPrefix(data, []byte(`"`)) {
		return json.Unmarshal(data, &m.text)
	}
	return json.Unmarshal(data, &m.entry)
}
