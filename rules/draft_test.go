package rules

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestADraftIsReadBackAsItWasBuilt(t *testing.T) {
	random := rand.New(rand.NewPCG(18, 1))
	for _, v := range Variants() {
		start, err := v.Start("")
		if err != nil {
			t.Fatal(err)
		}
		p, err := v.Position(start.Nth(0))
		if err != nil {
			t.Fatal(err)
		}
		for turns := 0; turns < 60 && !p.Outcome().Over(); turns++ {
			draft, board := p.Draft(), p.Diagram()
			for choices := draft.Choices(); len(choices) > 0; choices = draft.Choices() {
				choice := choices[random.IntN(len(choices))]
				if len(choice.To) > 0 && board.At(choice.From).Empty() || !draft.Add(choice.SAN) {
					t.Fatalf("%s: %+v cannot be made in %s", v.Key(), choice, p.FEN())
				}
				made := draft.Turn().Moves
				board = made[len(made)-1].Board
			}
			built := draft.Turn()
			read, err := p.Play(built.String(), "")
			if err != nil || read.After.State() != built.After.State() || draft.Add(built.Moves[0].SAN) {
				t.Fatalf("%s: %s in %s is read as %s, %v", v.Key(), built, p.FEN(), read, err)
			}
			p = built.After
		}
	}
}

func TestAChoiceNamesTheSquaresToPointAt(t *testing.T) {
	for _, tt := range []struct{ variant, state, san, want string }{
		{"chess", "4k3/8/8/8/8/8/8/4K2R w K - 0 1;orthodox", "O-O", "e1 [g1 h1] king"},
		{"chess", "4k3/8/8/8/8/8/8/6KR w H - 0 1;chess960", "O-O", "g1 [h1] king"},
		{"chess", "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2;none", "exd6", "e5 [d6] pawn"},
		{"chess", "4k3/P7/8/8/8/8/8/4K3 w - - 0 1;none", "a8=N", "a7 [a8] knight"},
		{"avalanche", "P7/7k/8/8/8/8/8/4K3 w - - 0 2;none", "a8=R", "a8 [] rook"},
	} {
		v, _ := Lookup(tt.variant)
		p, err := v.Restore(tt.state)
		if err != nil {
			t.Fatal(err)
		}
		choices := p.Draft().Choices()
		at := slices.IndexFunc(choices, func(c Choice) bool { return c.SAN == tt.san })
		if at < 0 || fmt.Sprint(choices[at].From, choices[at].To)+" "+choices[at].Becomes.Name != tt.want {
			t.Errorf("%s in %s: want %s among %v", tt.san, tt.state, tt.want, choices)
		}
	}
}
