package intent

import "testing"

// A case that is read wrongly is mended by its shape, and not by another word.
func TestTheWordListsDoNotGrow(t *testing.T) {
	const frozen = 2032
	entries := 0
	for _, lex := range lists {
		for _, phrases := range lex {
			entries += len(phrases)
		}
	}
	if entries > frozen {
		t.Errorf("the lists have %d entries, and were frozen at %d", entries, frozen)
	}
}
