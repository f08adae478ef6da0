package mailer

import (
	"encoding/json"
	"strings"

	"chesspost/mailer/internal/reply"
)

// Body is the text of a received mail. It can be stored as JSON.
type Body struct {
	text        string
	alternative string       // the plain part, when text comes from HTML
	sender      reply.Sender // by whom a signature, and a quote of an earlier reply, are known
	part        *division    // set if it is one of [Body.Split]
}

// Place says where in a mail a paragraph stands.
type Place int

// The places in which a sender may have typed.
const (
	// InText is the ordinary text of a reply.
	InText = Place(reply.InText)
	// InQuote is inside a quote, or below one that has no quote marks, where
	// words added by a mail program cannot be told from the sender's.
	InQuote = Place(reply.InQuote)
	// InSignature is below the sender's name, a closing phrase or a rule:
	// most likely a signature, though nothing marks it as one. So is a line
	// that is likely a mail program's, but may be the sender's.
	InSignature = Place(reply.InSignature)
)

// Paragraph is a run of typed lines, none of them blank.
type Paragraph struct {
	// Lines have no spaces at either end, and no invisible characters.
	Lines []string
	// Place says how surely the lines are the sender's own words.
	Place Place
	// Prose is set on a paragraph [InSignature] that has a sentence, and is no known notice or disclaimer.
	Prose bool
}

// Typed returns what the sender typed, without quotes, attributions, marked
// signatures and disclaimers. sent holds the plain text of our mails that the
// sender may be quoting; with it, an answer inside an unmarked quote is found too.
func (b Body) Typed(sent []string) []Paragraph {
	if b.part != nil {
		return b.part.Typed
	}
	return paragraphs(reply.Typed(b.text, b.sender, sent))
}

func paragraphs(found []reply.Paragraph) (typed []Paragraph) {
	for _, p := range found {
		typed = append(typed, Paragraph{Lines: p.Lines, Place: Place(p.Place), Prose: p.Prose})
	}
	return typed
}

// Sender returns the name in the mail's From field.
func (b Body) Sender() string { return b.sender.Name }

// Whole returns all the text, quotes included.
func (b Body) Whole() string { return b.text }

// Alternative returns the plain version of a mail that came both as HTML and
// as plain text. The HTML is the Body itself, since it keeps lines and quotes
// as the sender saw them.
func (b Body) Alternative() (Body, bool) {
	plain := Body{text: b.alternative, sender: b.sender}
	if b.part != nil {
		plain.part = &division{Typed: b.part.Alternative}
	}
	return plain, b.alternative != ""
}

type storedBody struct {
	Text        string    `json:"text,omitempty"`
	Alternative string    `json:"alternative,omitempty"`
	Sender      string    `json:"sender,omitempty"`
	Address     string    `json:"address,omitempty"`
	Part        *division `json:"part,omitempty"`
}

// MarshalJSON implements [json.Marshaler].
func (b Body) MarshalJSON() ([]byte, error) {
	return json.Marshal(storedBody{b.text, b.alternative, b.sender.Name, b.sender.Address, b.part})
}

// UnmarshalJSON implements [json.Unmarshaler].
func (b *Body) UnmarshalJSON(data []byte) error {
	var stored storedBody
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	*b = Body{stored.Text, stored.Alternative, reply.Sender{Name: stored.Sender, Address: stored.Address}, stored.Part}
	return nil
}

// body renders the text parts. Either version will do if the other is past a limit.
func (c *content) body(sender reply.Sender) (Body, error) {
	rich, richErr := render(c.rich)
	if !c.hasAlternative {
		return Body{text: rich, sender: sender}, richErr
	}
	plain, plainErr := render(c.plain)
	if strings.TrimSpace(rich) != "" {
		return Body{text: rich, alternative: plain, sender: sender}, nil
	}
	if plainErr == nil && strings.TrimSpace(plain) == "" {
		plainErr = richErr
	}
	return Body{text: plain, sender: sender}, plainErr
}

func render(parts []entity) (string, error) {
	texts := make([]string, 0, len(parts))
	room := maxText
	for _, part := range parts {
		text, err := part.text(room)
		if err != nil {
			return "", err
		}
		room -= len(text)
		texts = append(texts, text)
	}
	text := strings.Join(texts, "\n")
	if strings.Count(text, "\n") > maxLines {
		return "", errLongText
	}
	return text, nil
}
