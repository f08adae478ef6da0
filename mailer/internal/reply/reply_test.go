package reply

import (
	"strings"
	"testing"

	"chesspost/internal/marks"
)

func TestHTMLIsRenderedAsItLooked(t *testing.T) {
	for source, want := range map[string]string{
		"<p>N<b>f</b><wbr>3,\n  d4<p>c4":                             "Nf3, d4|c4",
		"<title>a3</title><style>h1{}</style><!-- h2 -->e4":          "e4",
		"<div style='DISPLAY: none'>a3<br></div><del>d4</del>e4":     "e4",
		"<ol start=3><li>e4<li>d4</ol>":                              "3. e4|4. d4",
		"<table><tr><td>3.<td>e4<tr><td>d4</table>":                  "3. e4| d4",
		"<pre>e4\nd4</pre>":                                          "e4|d4",
		"e4<blockquote>d4<blockquote>c4</blockquote></blockquote>b4": "e4|> d4|>> c4|b4",
		"<img alt=♘>f3<img alt='3. a3, a4, a5'>":                     "♘f3",
	} {
		got, err := FromHTML(source, 100)
		if got = strings.ReplaceAll(strings.TrimSpace(got), "\n", "|"); got != want || err != nil {
			t.Errorf("FromHTML(%q) = %q, %v; want %q", source, got, err, want)
		}
	}
}

func TestFlowedLinesJoinOnlyAtOneQuoteDepth(t *testing.T) {
	got := Unflow("one \ntwo\n> three \n> four \nfive \n-- \nAnn", false)
	if want := "one two\n> three four \nfive \n-- \nAnn"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzTyped(f *testing.F) {
	const ours = "=== Your move ===\n" + marks.Top + "\n| 2. e5\n" + marks.Bottom
	for _, text := range []string{
		"e4" + ours, "On 11 Jan 2027 17:34, Club\n<chess@example.org>\nwrote:\n> e4\n> " + marks.Top,
		"e4\nRegards,\nAnn | Secretary\n12 High Street\n(Sent from my tablet)",
		"From: chess@example.org\nSent: 1.1.2027 17:34\n\n  2. e5\n\n3. Nf3", "e4 2027/1/11 <chess@example.org>\n>",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = Clean(text)
		for _, sent := range [][]string{nil, {ours}} {
			for _, p := range Typed(text, Sender{"Ann Sample", "ann@example.org"}, sent) {
				for _, l := range p.Lines {
					if l == "" || l != strings.TrimSpace(l) || !strings.Contains(text, l) {
						t.Errorf("%q is no typed line of %q", l, text)
					}
				}
			}
		}
	})
}
