package reply

// Heading says whether a typed line begins a part, given any typed line straight above it and the part so far.
// Part 0 is all that stands in no other. It also returns the line as that part should have it.
type Heading func(line, above string, current uint64) (part uint64, text string)

// Part is what was typed under the headings of one key.
type Part struct {
	Key        uint64
	Paragraphs []Paragraph
}

// Split is [Typed] for a mail with headings. Part 0 comes first, even if it is empty.
// A quote ends a part, since what follows may answer the quote.
func Split(text string, sender Sender, sent []string, heading Heading) []Part {
	lines := findRoles(text, sender, sent)
	keys, byKey, current := []uint64{0}, map[uint64][]line{}, uint64(0)
	for i, l := range lines {
		was, above := current, ""
		if i > 0 && lines[i-1].role == typed {
			above = lines[i-1].text
		}
		switch {
		case l.role == typed || l.doubtful:
			if current, l.text = heading(l.text, above, current); l.text == "" {
				l = line{role: blank}
			}
		case l.role != blank && l.role != notice:
			current = 0
		}
		if current != 0 && byKey[current] == nil {
			keys = append(keys, current)
		}
		if current != was {
			byKey[current] = append(byKey[current], line{role: quoted}) // a signature goes no further
		}
		byKey[current] = append(byKey[current], l)
	}
	parts := make([]Part, len(keys))
	for i, key := range keys {
		parts[i] = Part{key, paragraphsOf(keepSignOffNames(findPlaces(byKey[key], sender)))}
	}
	return parts
}
