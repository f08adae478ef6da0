package msg

// EditVerbatim returns the message with edit applied to each text in it that is not the catalogue's.
func (m Message) EditVerbatim(edit func(string) string) Message {
	if m.ID == "" {
		if m.text != "" {
			m.text = edit(m.text)
		}
		return m
	}
	each := func(list []Message) (edited []Message) {
		for _, item := range list {
			edited = append(edited, item.EditVerbatim(edit))
		}
		return edited
	}
	facts := make(map[string]fact, len(m.Facts))
	for name, f := range m.Facts {
		f.Text, f.List, f.Sentences = f.Text.EditVerbatim(edit), each(f.List), each(f.Sentences)
		facts[name] = f
	}
	m.Facts = facts
	return m
}
