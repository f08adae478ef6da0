package matching

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func pairable(left []int, joined func(a, b int) bool) bool {
	for i := 1; i < len(left); i++ {
		if joined(left[0], left[i]) && pairable(slices.Concat(left[1:i], left[i+1:]), joined) {
			return true
		}
	}
	return len(left) == 0
}

func TestItAgreesWithBruteForce(t *testing.T) {
	random, verdicts := rand.New(rand.NewPCG(1, 1)), map[bool]int{}
	for trial := range 5000 {
		n, density, edges := 1+random.IntN(14), 0.15+random.Float64()/3, map[[2]int]bool{}
		var left []int
		for a := range n {
			left = append(left, a)
			for b := range a {
				edges[[2]int{b, a}] = random.Float64() < density
			}
		}
		joined := func(a, b int) bool { return edges[[2]int{min(a, b), max(a, b)}] }
		m := Perfect(n, joined)
		if want := pairable(left, joined); want != (m != nil) {
			t.Fatalf("trial %d: a pairing exists: %t, but Perfect gives %v", trial, want, m)
		}
		for try := 0; m != nil && len(left) > 0 && try < 40; try++ {
			mixed := left[random.IntN(2):] // one vertex is often tried with several others
			random.Shuffle(len(mixed), func(i, j int) { mixed[i], mixed[j] = mixed[j], mixed[i] })
			want := joined(left[0], left[1]) && pairable(left[2:], joined)
			verdicts[want]++
			if m.Take(left[0], left[1]) != want {
				t.Fatalf("trial %d: taking the first two of %v should give %t", trial, left, want)
			}
			if want && random.IntN(2) == 0 {
				m.PutBack(left[0], left[1])
			} else if want {
				left = left[2:]
			}
		}
	}
	if verdicts[true] < 1000 || verdicts[false] < 1000 {
		t.Errorf("the graphs are one-sided: %v", verdicts)
	}
}
