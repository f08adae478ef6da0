package rules

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
)

var updateManual = flag.Bool("update-manual", false, "rewrite the generated part of docs/variants.md")

const (
	manualPath   = "../docs/variants.md"
	manualMarker = "<!-- The rest of this page is written by: go test ./rules -run Manual -update-manual -->\n"
)

// withoutSentences returns text without the sentences that it shares with other.
func withoutSentences(text, other string) string {
	for sentence := range strings.SplitAfterSeq(other, ". ") {
		text = strings.ReplaceAll(text, strings.TrimSpace(sentence), "")
	}
	return strings.Join(strings.Fields(text), " ")
}

func generatedManual() string {
	var page strings.Builder
	page.WriteString("\n## The games\n\n| `variant` | In short |\n|---|---|\n")
	for _, v := range Variants() {
		anchor := strings.ReplaceAll(strings.ToLower(v.Name()), " ", "-")
		fmt.Fprintf(&page, "| [`%s`](#%s) | %s |\n", v.Key(), anchor, v.Summary())
	}
	usual := strings.Join(must(Lookup("chess")).Notation(), " ")
	fmt.Fprintf(&page, "\n*Writing a turn*, unless a game says otherwise. %s\n", usual)
	for _, v := range Variants() {
		fmt.Fprintf(&page, "\n### %s\n\n", v.Name())
		for _, rule := range v.Rules() {
			fmt.Fprintf(&page, "- %s\n", rule)
		}
		if own := withoutSentences(strings.Join(v.Notation(), " "), usual); own != "" {
			fmt.Fprintf(&page, "\n*Writing a turn.* %s\n", own)
		}
	}
	page.WriteString("\n## Conditions\n\nA [variant file](variant-file.md) or a [problem](solver.md#problems) " +
		"may add any of these.\nThey are given here as for chess.\n\n")
	for _, c := range allConditions() {
		fmt.Fprintf(&page, "- `%s`. %s\n", c.key, c.rule(must(Lookup("chess"))).String())
	}
	page.WriteString("\n## Starts\n\n| `start` | Positions | Rule |\n|---|---|---|\n")
	page.WriteString("| `orthodox` | 1 | The usual position. |\n")
	for _, family := range families {
		start := must(must(Lookup("chess")).Start(family.name))
		fmt.Fprintf(&page, "| `%s` | %d | %s |\n", start.Name(), start.Count(), start.Rules())
	}
	page.WriteString(`
A start may also be one fixed position:

- **A back rank**, such as ` + "`NRNKBRQB`" + `, or its Chess960 number.
  It castles as in Chess960 if the king is between the rooks, and otherwise not at all.
- **Two back ranks**, White's and then Black's, both from the a-file:
  ` + "`NRNKBRQB/QBBNNRKR`. It castles as `full` does." + `
- **A [FEN](notation.md#fen).**
  This is the only other start for Chancellor, Modern Courier, Xiangqi, Chivalrous Attrition,
  and a variant file that changes the start.

For a draw, positions are numbered from 0.
` + "`fischer`" + ` uses the standard Chess960 numbers, in which 518 is the orthodox rank.
The other starts list their back ranks in alphabetical order (B, K, N, Q, R),
so that ` + "`shuffle`" + ` begins with BBKNNQRR.
In ` + "`full`" + ` a position's number is 5040 times that of White's rank, plus that of Black's.
`)
	return page.String()
}

func TestManualStatesTheRulesThatPlayersAreMailed(t *testing.T) {
	manual := strings.ReplaceAll(string(must(os.ReadFile(manualPath))), "\r\n", "\n")
	head, generated, found := strings.Cut(manual, manualMarker)
	switch {
	case !found:
		t.Fatalf("%s has lost its marker", manualPath)
	case *updateManual:
		if err := os.WriteFile(manualPath, []byte(head+manualMarker+generatedManual()), 0o644); err != nil {
			t.Fatal(err)
		}
	case generated != generatedManual():
		t.Errorf("%s is out of date; run: go test ./rules -run Manual -update-manual", manualPath)
	}
}
