package rules

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// randomGame plays from a start that the seed chooses.
func randomGame(v *Variant, seed uint64) (*Position, []Turn) {
	r := rand.New(rand.NewPCG(seed, 1))
	name := ""
	if !v.ownStartOnly {
		name = []string{"", "fischer", "full", "shuffle"}[seed%4]
	}
	family := must(v.Start(name))
	start := must(v.Position(family.Nth(r.IntN(family.Count()))))
	var turns []Turn
	for p, moves := start, 0; !p.Outcome().Over() && moves < 90; {
		turn := p.RandomTurn(r)
		turns, p, moves = append(turns, turn), turn.After, moves+len(turn.Moves)
	}
	return start, turns
}

// seedsFor gives each variant two of the four kinds of start, and its neighbour the other two.
func seedsFor(variant int) []uint64 { return []uint64{uint64(variant), uint64(variant) + 2} }

// spelled writes a turn with another language's letters.
func spelled(turn Turn, letters []string) string {
	var pairs []string
	for i, letter := range englishLetters.letters {
		pairs = append(pairs, letter, letters[i])
	}
	return strings.NewReplacer(pairs...).Replace(turn.String())
}

// inCoordinates writes each move by its squares, castling as the king onto its rook.
func inCoordinates(turn Turn) string {
	var words []string
	for _, m := range turn.Moves {
		_, promotion, _ := strings.Cut(m.SAN, "=")
		switch len(m.Squares) {
		case 1:
			words = append(words, m.SAN)
		case 4:
			words = append(words, fmt.Sprint(m.Squares[0], m.Squares[2]))
		default:
			words = append(words, fmt.Sprint(m.Squares[0], m.Squares[1], promotion))
		}
		words[len(words)-1] = strings.ReplaceAll(words[len(words)-1], " ", "")
	}
	return strings.Join(words, " ")
}

func TestRandomTurnsReadBackInEveryNotation(t *testing.T) {
	for n, v := range Variants() {
		t.Run(v.key, func(t *testing.T) {
			for _, seed := range seedsFor(n) {
				p, turns := randomGame(v, seed)
				for i, turn := range turns {
					texts := map[string]Language{
						inCoordinates(turn): "",
						spelled(turn, strings.Split("♔♕♖♗♘", "")): "",
						p.Label() + turn.String():                 "",
					}
					if a := alphabets[i%len(alphabets)]; !v.ownStartOnly && !strings.Contains(turn.String(), "=P") {
						texts[spelled(turn, a.letters[:])] = a.code
					}
					// Each turn is played from storage, as a tournament does.
					stored := must(v.Restore(p.State()))
					for text, lang := range texts {
						got, err := stored.Play(text, lang)
						if err != nil || got.String() != turn.String() || got.After.State() != turn.After.State() {
							t.Fatalf("%s: Play(%q, %q) = %q, %v; want %q", p.State(), text, lang, got, err, turn)
						}
					}
					p = turn.After
				}
			}
		})
	}
}

func TestEveryWrongMoveGetsAWholeSentence(t *testing.T) {
	// A man or a square that was not found would leave a gap or a stray sign.
	whole := regexp.MustCompile(`^[\w(),:;=+#'-]+( [\w(),:;=+#'-]+)+\.$`)
	for _, v := range Variants() {
		r := rand.New(rand.NewPCG(3, 3))
		anySquare := func() string { return at(r.IntN(v.files), r.IntN(v.ranks)).String() }
		_, turns := randomGame(v, 1)
		for _, turn := range turns[:min(len(turns), 60)] {
			letter := string(v.Men()[r.IntN(len(v.Men()))].Letter)
			texts := []string{
				"O-O", "O-O-O", anySquare(), letter + anySquare(),
				anySquare() + anySquare(), anySquare()[:1] + "x" + anySquare() + "=" + letter,
			}
			for _, text := range texts {
				var refusal *Refusal
				_, err := turn.After.Play(text, "")
				if errors.As(err, &refusal) && refusal.Kind == Illegal && !whole.MatchString(refusal.Reason) {
					t.Errorf("%s %s: %q", v.key, turn.After.FEN(), refusal.Reason)
				}
			}
		}
	}
}

func TestRandomPositionsSurviveStorage(t *testing.T) {
	for n, v := range Variants() {
		t.Run(v.key, func(t *testing.T) {
			for _, seed := range seedsFor(n) {
				_, turns := randomGame(v, seed+21)
				for _, turn := range turns {
					p := turn.After
					restored := must(v.Restore(p.State()))
					checkTranslatable(t, restored.Outcome())
					if restored.Outcome() != p.Outcome() || !slices.Equal(restored.LegalMoves(), p.LegalMoves()) ||
						restored.MovesDue() != p.MovesDue() {
						t.Fatalf("%s is restored as %s", p.State(), restored.State())
					}
					if !p.Outcome().Over() {
						read, err := (Record{Tags: p.Tags()}).Start(nil)
						if err != nil || read.State() != p.State() || read.Variant() != v {
							t.Fatalf("%s is not restored by its tags %v: %v", p.State(), p.Tags(), err)
						}
					}
					var d Diagram
					if err := json.Unmarshal(must(json.Marshal(p.Diagram())), &d); err != nil || d != p.Diagram() {
						t.Fatalf("the diagram of %s is read back as %+v, %v", p.State(), d, err)
					}
				}
			}
		})
	}
}

func TestRandomGamesReadBackFromScoresAndPGN(t *testing.T) {
	for n, v := range Variants() {
		t.Run(v.key, func(t *testing.T) {
			for _, seed := range seedsFor(n) {
				start, turns := randomGame(v, seed+42)
				var moves [][]string
				for _, turn := range turns {
					moves = append(moves, turn.SAN())
				}
				final, pgn := turns[len(turns)-1].After, ""
				for _, tag := range start.Tags() {
					pgn += fmt.Sprintf("[%s %q]\n", tag.Name, tag.Value)
				}
				record := must(ReadPGN(pgn + "\n" + Movetext(start, moves) + " " + string(final.Outcome().Result)))[0]
				scores := []string{
					record.Score,
					strings.Join(Score(start, moves), "\n"),
					strings.Join(slices.Concat(moves...), " "),
				}
				for _, score := range scores {
					got := Check(must(record.Start(nil)), score, "")
					if !got.Legal || got.Final.State() != final.State() {
						t.Fatalf("%s%s\nturn %d: %v", pgn, score, got.ErrorTurn, got.Refusal)
					}
				}
			}
		})
	}
}

func TestTwoPawnsThatReachOneSquareAreWrittenApart(t *testing.T) {
	alice, _ := Lookup("alice")
	position, err := alice.ParseFEN("4k3/8/8/8/8/8/3P4/4K3|8/8/8/8/8/3P4/8/8 w - - 0 1")
	if err != nil {
		t.Fatal(err)
	}
	for typed, want := range map[string]string{"d2d4": "d2-d4", "d3d4": "d3-d4"} {
		turn, err := position.Play(typed, "")
		if err != nil || turn.String() != want {
			t.Fatalf("Play(%q) = %q, %v, want %q", typed, turn, err, want)
		}
		if again, err := position.Play(want, ""); err != nil || again.After.State() != turn.After.State() {
			t.Errorf("%s does not read back: %v", want, err)
		}
	}
}
