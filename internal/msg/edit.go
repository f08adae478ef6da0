package msg

import "maps"

// Fact returns the message or text that was given as a fact. It is zero for any other kind of fact.
func (m Message) Fact(name string) Message { return m.Facts[name].Text }

// EditFacts returns a copy of the message with edit applied to each message or text among its own facts.
func (m Message) EditFacts(edit func(Message) Message) Message {
	each := func(list []Message) (edited []Message) {
		for _, item := range list {
			edited = append(edited, edit(item))
		}
		return edited
	}
	m.Facts = maps.Clone(m.Facts)
	for name, f := range m.Facts {
		f.Text, f.List, f.Sentences = edit(f.Text), each(f.List), each(f.Sentences)
		m.Facts[name] = f
	}
	return m
}

// EditVerbatim returns the message with edit applied to each text in it that is not the catalogue's.
func (m Message) EditVerbatim(edit func(string) string) Message {
	if m.text != "" {
		return Verbatim(edit(m.text))
	}
	return m.EditFacts(func(part Message) Message { return part.EditVerbatim(edit) })
}
