package tourney

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"chesspost/rules"
)

func thrown(t *testing.T, start string, players int, change func(*Draw)) Draw {
	t.Helper()
	d := Draw{Method: drawMethod, Tournament: "cup", Stage: 1, Secret: "secret", Public: "4 8 15",
		Variant: "progressive", Start: start, Positions: SharedPositions}
	for i := range players {
		d.Players = append(d.Players, DrawEntry{ID: PlayerID(fmt.Sprintf("p%02d", i+1))})
	}
	if change != nil {
		change(&d)
	}
	if err := d.throw(); err != nil {
		t.Fatal(err)
	}
	return d
}

// The figures are those of the worked example in docs/draw.md. Published records depend on them for good.
func TestTheMethodStaysAsPublished(t *testing.T) {
	d := thrown(t, "fischer", 6, func(d *Draw) { d.GroupSize = 3 })
	got := fmt.Sprint(d.Groups[0].Players, d.Groups[1].Players)
	if want := "[p03 p06 p01] [p04 p02 p05]"; got != want {
		t.Errorf("the draw gives %s, want %s", got, want)
	}
	want := []DrawnStart{{Number: 451, Rank: "BRNNKQRB"}, {Number: 160, Rank: "BBNRNKQR"}}
	if !slices.Equal(d.Drawn, want) {
		t.Errorf("the draw gives %v, want %v", d.Drawn, want)
	}
}

func TestDrawnStartsAreLegalAndNobodyHasOneTwiceWithOneColour(t *testing.T) {
	variant, _ := rules.Lookup("progressive")
	for players := 2; players <= 40; players++ {
		name := []string{"fischer", "shuffle", "full"}[players%3]
		start, _ := variant.Start(name)
		d := thrown(t, name, players, func(d *Draw) { d.GroupSize, d.Cycles = []int{0, 7}[players%2], players%4%3 })
		seen := map[string]bool{}
		for _, group := range d.Groups {
			for _, g := range group.Games {
				if _, err := variant.Position(start.Nth(g.Start.Number)); err != nil {
					t.Fatalf("%s %d: %v", name, g.Start.Number, err)
				}
				for _, sitting := range []string{fmt.Sprint(g.White, "white", g.Start),
					fmt.Sprint(g.Black, "black", g.Start)} {
					if seen[sitting] {
						t.Fatalf("%d players: %s comes twice", players, sitting)
					}
					seen[sitting] = true
				}
			}
		}
		if shares := len(d.Drawn) > 0; shares == (name == "full") {
			t.Errorf("%s: shared positions %v", name, d.Drawn)
		}
	}
}

func TestPositionsAndPlacesAreDrawnEvenly(t *testing.T) {
	const draws = 3600
	positions, firstSeats := make([]int, 18), map[PlayerID]int{}
	for i := range draws {
		d := thrown(t, "kings-and-rooks", 6, func(d *Draw) { d.Public = fmt.Sprint(i) })
		positions[d.Drawn[0].Number]++
		firstSeats[d.Groups[0].Players[0]]++
	}
	chiSquared := func(counts []int) (sum float64) {
		expected := float64(draws) / float64(len(counts))
		for _, n := range counts {
			sum += (float64(n) - expected) * (float64(n) - expected) / expected
		}
		return sum
	}
	var seats []int
	for _, n := range firstSeats {
		seats = append(seats, n)
	}
	// The limits are exceeded by chance once in a thousand, at 17 and 5 degrees of freedom.
	if chiSquared(positions) > 40.8 || len(seats) != 6 || chiSquared(seats) > 20.5 {
		t.Errorf("uneven draws: positions %v, first seats %v", positions, firstSeats)
	}
}

func TestVerifyCatchesATamperedRecord(t *testing.T) {
	fair := thrown(t, "fischer", 9,
		func(d *Draw) { d.GroupSize, d.Commitment = 5, &Commitment{Hash: hashOf(d.Secret)} })
	published, _ := json.Marshal(fair)
	tests := map[string]func(*Draw){
		"":                       func(d *Draw) { slices.Reverse(d.Players) },
		"whose hash":             func(d *Draw) { d.Secret = "another" },
		"the draw gives group A": func(d *Draw) { d.Public = "4 8 16" },
		"has group B":            func(d *Draw) { slices.Reverse(d.Groups[1].Players) },
		"colours or start":       func(d *Draw) { d.Groups[0].Games[0].Start.Rank = "RNBQKBNR" },
		"the positions":          func(d *Draw) { d.Drawn[0].Number++ },
		"out of range":           func(d *Draw) { d.Cycles = 1000 },
		"not known":              func(d *Draw) { d.Method = "by-hand" },
	}
	for mentions, tamper := range tests {
		var d Draw
		if err := json.Unmarshal(published, &d); err != nil {
			t.Fatal(err)
		}
		tamper(&d)
		if err := d.Verify(); (err == nil) != (mentions == "") ||
			err != nil && !strings.Contains(err.Error(), mentions) {
			t.Errorf("Verify() = %v, want a mention of %q", err, mentions)
		}
	}
}
