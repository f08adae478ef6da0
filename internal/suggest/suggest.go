// Package suggest finds the word that someone probably meant.
package suggest

import (
	"fmt"
	"strings"
)

// Hint ends a message about an unknown word with `; did you mean "near"?`. It is "" when no known word is near.
func Hint(word string, known []string) string { return Question(Nearest(word, known)) }

// Question words the hint for a result of Nearest.
func Question(nearest string) string {
	if nearest == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", nearest)
}

// Nearest returns the known word that is closest to word, or "" when none is near.
// Two words are near if at most one letter in three is mistyped, or if one begins or ends the other.
func Nearest(word string, known []string) string {
	typed := fold(word)
	best, bestCost := "", 0
	for _, candidate := range known {
		meant := fold(candidate)
		slips := distance(typed, meant)
		cost := 2 * slips
		if abbreviates(typed, meant) || abbreviates(meant, typed) {
			cost = min(cost, 3) // ranks between one slip and two
		} else if 3*slips > max(len(typed), len(meant)) {
			continue
		}
		if best == "" || cost < bestCost {
			best, bestCost = candidate, cost
		}
	}
	return best
}

// OneSlipApart reports whether two words differ by no more than one mistyped letter.
func OneSlipApart(a, b string) bool { return distance(fold(a), fold(b)) <= 1 }

// abbreviates reports whether short is the start or the end of long, as "user" is of "username".
func abbreviates(short, long []rune) bool {
	part, whole := string(short), string(long)
	return len(short) >= 3 && (strings.HasPrefix(whole, part) || strings.HasSuffix(whole, part))
}

var separators = strings.NewReplacer("-", "", "_", "", " ", "")

func fold(word string) []rune {
	const longest = 64
	runes := []rune(separators.Replace(strings.ToLower(word)))
	return runes[:min(len(runes), longest)]
}

// distance counts the insertions, deletions, changes and swaps of neighbours that turn a into b.
func distance(a, b []rune) int {
	cost := make([][]int, len(a)+1)
	for i := range cost {
		cost[i] = make([]int, len(b)+1)
		for j := range cost[i] {
			if i == 0 || j == 0 {
				cost[i][j] = i + j
				continue
			}
			change := cost[i-1][j-1]
			if a[i-1] != b[j-1] {
				change++
			}
			cost[i][j] = min(change, cost[i-1][j]+1, cost[i][j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				cost[i][j] = min(cost[i][j], cost[i-2][j-2]+1)
			}
		}
	}
	return cost[len(a)][len(b)]
}
