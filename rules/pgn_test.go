package rules

import (
	"fmt"
	"strings"
	"testing"
)

func TestAPGNFileIsReadUpToItsLimits(t *testing.T) {
	for _, tt := range []struct{ tags, games int }{{1, maxPGNGames}, {25, maxPGNTags / 25}} {
		game := ""
		for i := range tt.tags {
			game += fmt.Sprintf("[T%d \"x\"]\n", i)
		}
		text := strings.Repeat(game, tt.games)
		if records, err := ReadPGN(text); err != nil || len(records) != tt.games {
			t.Errorf("%+v: got %d games, %v", tt, len(records), err)
		}
		if _, err := ReadPGN(text + game); !strings.Contains(fmt.Sprint(err), "50000 games or 1000000 tags") {
			t.Errorf("%+v and one more: %v", tt, err)
		}
	}
}

func FuzzATagIsReadAsThePatternReadsIt(f *testing.F) {
	for _, text := range []string{
		`[A "b"] c`, "[\n A\t\"b\" ]", `[A "b\"]"]`, `[A "b "c" d"]`, "[A \"b\n\"]", `[A""]`,
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !strings.HasPrefix(text, "[") || !opensTag(text) {
			return
		}
		want, wantLength := Tag{}, 0
		if m := tagPattern.FindStringSubmatch(text); m != nil {
			want, wantLength = Tag{m[1] + m[3], tagEscapes.Replace(m[2] + m[4])}, len(m[0])
		}
		if got, length := readTag(text); got != want || length != wantLength {
			t.Errorf("got %q of length %d, want %q of length %d", got, length, want, wantLength)
		}
	})
}
