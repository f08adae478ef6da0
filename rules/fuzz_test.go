package rules

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"
)

func pick[T any](from []T, n uint8) T { return from[int(n)%len(from)] }

// FuzzPlay holds that any text is either refused with a reason or played as a turn that reads back.
func FuzzPlay(f *testing.F) {
	var positions []*Position
	for _, v := range Variants() {
		start, turns := randomGame(v, 1)
		positions = append(positions, start)
		for _, part := range []int{2, 4, 6, 7} {
			turn := turns[len(turns)*part/8]
			positions = append(positions, turn.After)
			f.Add(uint8(len(positions)-1), uint8(0), turn.After.RandomTurn(rand.New(rand.NewPCG(1, 1))).String())
		}
	}
	seeds := []string{
		"1.e4", "0-0-0", "e8(Q)†", "Крe2", "♘f3", "71635", "K-h7-i7", "e1=N, Kf7/a3", "exd e.p.", "Ra10",
	}
	for i, text := range seeds {
		f.Add(uint8(i*9), uint8(i), text)
	}
	f.Fuzz(func(t *testing.T, position, language uint8, text string) {
		p, lang := pick(positions, position), pick(alphabets[:], language).code
		turn, err := p.Play(text, lang)
		if err != nil {
			var refusal *Refusal
			if !errors.As(err, &refusal) || refusal.Reason == "" ||
				!utf8.ValidString(refusal.Reason) || strings.ContainsAny(refusal.Reason, "\r\n") {
				t.Fatalf("Play(%q) gave %#v", text, err)
			}
			return
		}
		if again, err := p.Play(turn.String(), ""); err != nil || again.After.State() != turn.After.State() {
			t.Fatalf("%q was played as %q, which reads back as %q, %v", text, turn, again, err)
		}
	})
}

// FuzzFEN holds that a FEN is refused, or gives a position that can be stored and played on.
func FuzzFEN(f *testing.F) {
	for i, v := range Variants() {
		start, turns := randomGame(v, 1)
		f.Add(uint8(i), start.FEN())
		f.Add(uint8(i), turns[len(turns)/2].After.FEN())
		f.Add(uint8(i), "r3k2r/1P6/8/3pP3/8/8/8/R3K2R w HAkq d6 0 3")
	}
	f.Fuzz(func(t *testing.T, variant uint8, fen string) {
		v := pick(Variants(), variant)
		p, err := v.ParseFEN(fen)
		if err != nil {
			return
		}
		r := rand.New(rand.NewPCG(1, 1))
		for range 3 {
			restored, err := v.Restore(p.State())
			if err != nil || restored.State() != p.State() || restored.Perft(2) != p.Perft(2) {
				t.Fatalf("%q is not restored: %v", p.State(), err)
			}
			if p.Outcome().Over() || p.MovesDue() > 20 {
				return
			}
			turn := p.RandomTurn(r)
			if _, err := p.Play(turn.String(), ""); err != nil {
				t.Fatalf("%s: %s: %v", p.State(), turn, err)
			}
			p = turn.After
		}
	})
}

// FuzzScore holds that any file gets a verdict, and that a refusal comes with a reason.
func FuzzScore(f *testing.F) {
	for i, v := range Variants() {
		start, turns := randomGame(v, 0)
		f.Add(uint8(i), Movetext(start, [][]string{turns[0].SAN(), turns[1].SAN(), turns[2].SAN()}))
	}
	f.Add(uint8(2), "[Variant \"Chess960\"]\n[FEN \""+promoting+"\"]\n\n1. a8(Q) {x} (1. a8=N $2) ; c\nKh7 1-0")
	f.Add(uint8(2), "Ann - Bob\n1. e4 -- e5   a note on d4\n2. Nf3 and Nc6 0-0 (1-0)\n\nd4 * [White \"open\n{")
	f.Add(uint8(16), "FORMAT WXF\nRED a ; 1\nSTART{\n1. C2.5 h9g7 2. 马二进三 +R=8 25.4 }END")
	f.Fuzz(func(t *testing.T, variant uint8, text string) {
		records, _ := ReadPGN(text)
		for _, record := range append(records, Record{Score: text}) {
			if start, err := record.Start(pick(Variants(), variant)); err == nil {
				if got := record.Check(start, ""); got.Legal != (got.Refusal == nil) || got.Final == nil ||
					record.Result() == "" {
					t.Fatalf("%q has the verdict %+v", record.Score, got)
				}
			}
		}
	})
}
