package weblink

import (
	"regexp"
	"slices"
	"testing"
)

func FuzzASecretIsFoundWhereARegexpFindsIt(f *testing.F) {
	form := regexp.MustCompile(`[/F_](?:(?:\r?\n[>| ]*)?[` + lettersInAnyCase + `]){24}`)
	for _, text := range []string{
		"", "/", "see /look/1/bcdfghjkmnpqrstvbcdfghjk now", "%2FBCDFGHJKMNPQ\r\n> | rstvbcdfghjk",
		"/bcdfghjkmnpqrstvbcdfghj", "/bcdfghjkmnpq\rrstvbcdfghjk", "_\nbcdfghjkmnpq\n\nrstvbcdfghjk",
		"é_FFbcdfghjkmnpqrstvbcdfghjk",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var got []int
		if start, end, found := findSecret(text); found {
			got = []int{start, end}
		}
		if want := form.FindStringIndex(text); !slices.Equal(got, want) {
			t.Errorf("in %q: got %v, want %v", text, got, want)
		}
	})
}
