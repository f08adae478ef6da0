package ballot

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var variants = []string{"Alice", "Sting", "Losing Chess", "Chess960"}

const ourList = "> | 1. Alice\n> | 2. Sting\n> | 3. Losing Chess\n> | 4. Chess960\n"

// replyOf takes the lines without quote marks as typed, and those after "~" as a likely signature.
func replyOf(text, voter string) Reply {
	reply := Reply{Whole: strings.ReplaceAll(text, "~", ""), Voter: voter}
	for line := range strings.SplitSeq(text, "\n") {
		if own, weak := strings.CutPrefix(line, "~"); !isQuoted(line) {
			reply.Lines = append(reply.Lines, Line{Text: own, Weak: weak, Command: own == "unsubscribe"})
		}
	}
	return reply
}

// describe writes a ranking, "+" and each proposal, "?" for a doubt, "!" for a fault, and "&" for other words.
func describe(choices []string, r Reading) string {
	var parts []string
	for _, p := range r.Ranking {
		parts = append(parts, p.Name(choices))
	}
	for _, name := range r.Proposals {
		parts = append(parts, "+"+name)
	}
	text := strings.Join(parts, ", ")
	for mark, applies := range []bool{r.Abstains, r.Doubt != 0, r.Fault != 0, len(r.Rest) > 0} {
		if applies {
			text += string("0?!&"[mark])
		}
	}
	return text
}

func checkReadings(t *testing.T, choices []string, voter string, cases map[string][]string) {
	t.Helper()
	for want, texts := range cases {
		for _, text := range texts {
			if got := describe(choices, Read(choices, replyOf(text, voter))); got != want {
				t.Errorf("%q is read as %q, not %q", text, got, want)
			}
		}
	}
}

func TestVotesAreReadAsPeopleWriteThem(t *testing.T) {
	checkReadings(t, variants, "Ann Sample", map[string][]string{
		"Alice": {
			"1. Alice", "Alice", "ALICE!", "1", "1.", "#1", "No. 1", "I vote for Alice.",
			"Alice please", `"Alice"`, "*Alice*",
			"My vote: Alice", "Alice chess", "Hi, Alice please", "Alice, thanks", "Alice. Thanks, Ann",
			"I propose Alice",
			"Alice\n\nAnn", "Alice\nThanks\nAnnie", "Alice\n~Ann Sample\n~2 Sting Road\n~4",
			"I vote 1. Thanks", "Ａｌｉｃｅ",
			"Alice :-)", "Alice 👍", "1) alice", "1.Alice", "Good morning,\n\nAlice", "Dear Sting,\nAlice",
			"Alice\n" + ourList,
		},
		"Sting": {"2. Sting", "2", "number 2", "2, Sting", "Sting (1)", ourList + "\n2", "Change my vote to Sting"},
		"Alice, Sting": {
			"alice, sting", "1. Alice\n2. Sting", "1. Alice 2. Sting", "1) Alice, 2) Sting",
			"1 Alice 2 Sting", "Alice Sting",
			"1, 2", "1 2", "1\n2", "1-2", "Alice; Sting.", "Alice > Sting", "Alice then Sting", "Alice and Sting",
			"- Alice\n- Sting", "• Alice\n• Sting", "Alice first, Sting second", "Alice first then Sting",
			"1st: Alice\n2nd: Sting", "Second choice: Sting\nFirst choice: Alice",
			"First choice:\nAlice\nSecond:\nSting",
			"Sting 2\nAlice 1", "Sting - 2, Alice - 1", "Sting (2) Alice (1)", "I prefer Alice to Sting", "Alice, 2",
			"Dear Tom,\n\nMy first choice is Alice and my second is Sting.\n\nBest wishes,\n~Ann",
			"Hello\n\n~Alice\n~Sting",
			"1: Alice\n2: Sting", "1 - Alice\n2 - Sting", "[1] Alice [2] Sting", "'Alice', 'Sting'", "Alice. Sting.",
		},
		"Sting, Alice": {
			"1. Sting\n2. Alice", "2. Alice\n1. Sting", "2,1", "2 1", "1. 2\n2. 1", "first 2, second 1", "2 then 1",
			"1. Alice 2\n2. Sting 1", "2 1. Alice\n1 2. Sting", "2. 1.", "1. Sting\n2. Alice\n\n" + ourList,
			"> | 1. Alice 2\n> | 2. Sting 1\n> | 3. Losing Chess\n> | 4. Chess960", ourList + "2, 1",
			"> | 1. Alice\nsecond\n> | 2. Sting\nfirst\n> | 3. Losing Chess",
		},
		"Losing Chess, Chess960": {
			"losing, chess 960", "3. Losing Chess\n4. Chess960", "Losing-chess, Chess-960", "3 4",
		},
		"Losing Chess, Alice": {
			"3. Losing Chess\n1. Alice", "> | 1. Alice\n2\n> | 2. Sting\n> | 3. Losing Chess\n1\n> | 4. Chess960",
		},
		"+Kriegspiel": {
			"I propose Kriegspiel", "propose Kriegspiel", "Other: Kriegspiel", "How about Kriegspiel?",
			"I'd like to suggest Kriegspiel.", "Proposal: Kriegspiel\n\nAnn", "May I suggest Kriegspiel, please?",
			"I would like to propose Kriegspiel instead.", "I propose a new variant: Kriegspiel",
			"I suggest that we play Kriegspiel",
		},
		"+Alice Progressive": {"I propose Alice Progressive"},
		"Alice, +Kriegspiel": {
			"Alice\nI propose Kriegspiel", "Alice first, and I also propose Kriegspiel", "1. Alice\nother: Kriegspiel",
			"I propose Kriegspiel\nAlice",
		},
		"Kriegspiel, Alice": {"1. Kriegspiel\n2. Alice", "1. Kriegspiel 2. Alice"},
		"Alice&": {
			"Alice\n\nWhen does it start?", "1. Alice (great fun)", "unsubscribe\nAlice", "Alice\nKriegspiel",
			"1. Alice\n\nAlice was great fun in the spring.", "Happy new year to you all!\nAlice",
			"Alice\nThanks\nWhen is it?",
		},
		"0": {"abstain", "I abstain."},
		"":  {"", "Thanks", "ok", "Ann", ourList, ourList + ourList, "Many thanks, Ann"},
		"&": {"When does it close?", "unsubscribe", "I will be away for 2 weeks", "Nf3", "no thanks"},
	})
}

func TestTwoReadingsAreNeverChosenBetween(t *testing.T) {
	checkReadings(t, variants, "Ann Sample", map[string][]string{
		"Sting, Alice?": {
			"2. Sting\n1. Alice", "> | 2. Sting\n> | 1. Alice", "| 2. Sting\n| 1. Alice\n\n" + ourList, "Stinj, Alice",
		},
		"+Kriegspiel, +Bughouse?": {"I also propose Kriegspiel and Bughouse"},
		"Sting, Alice?&":          {"1. Sting\n2. Alice\nOn second thoughts swap those two"},
		"Alice?":                  {"Alise", "2. Alice", "> | 1. Alice x\n> | 2. Sting"},
		"Sting?":                  {"> | 2. Sting", "> | 2. Sting\n1"},
		"Sting?&":                 {"> | 2. Sting\nthis one"},
		"Losing Chess?&":          {"I think Losing would be fun"},
		"Chess960?":               {ourList + "1"},
		"Alice?&":                 {"Alice?", "I think Alice would be fun", "Alice\n\nNot Sting"},
		"Alice, Sting?":           {"Alice, Sting, Alice", "Alice\nThanks\nSting"},
		"Alice, Sting?&":          {"Alice or Sting", "Alice = Sting", "Alice, Sting. No wait, Sting first"},
		"Alice, Kriegspiel?&":     {"Alice, Kriegspiel"},
		"Kriegspiel, Alice?&":     {"Kriegspiel, Alice", "Kriegspiel\nAlice"},
		"+Kriegspiel?&":           {"Kriegspiel", "I vote for Kriegspiel"},
		"Alice Progressive?&":     {"1. Alice Progressive"},
		"e4?&":                    {"1. e4"},
		"!":                       {"7", "0", "21", "1. Alice\n1. Sting", "Alice first\nSting first", "abstain\nAlice"},
		"!&":                      {"Anything but Alice", "not Sting", "I don't want Alice", "Sting rather than Alice"},
	})
}

func TestAVoterWhoHasTheNameOfAChoiceCanSignAndVote(t *testing.T) {
	checkReadings(t, variants, "Alice Sample", map[string][]string{
		"Sting":        {"Sting\n\n~Alice", "Sting\nThanks,\n~Alice", "Sting\n~Alice Sample", "Sting. Thanks, Alice"},
		"Sting?":       {"Sting\n~Alice"},
		"&":            {"When does it close?\n\n~Alice"},
		"":             {"Thanks,\n~Alice"},
		"Alice":        {"~Alice", "1. Alice\n~Alice"},
		"Alice, Sting": {"~Alice\n~Sting", "Alice, Sting\n\n~Alice"},
		"Sting, Alice": {"Sting, Alice", "1. Sting\n2. Alice\n~Alice"},
	})
}

func TestNamesThatOverlapOrAreOrdinaryWords(t *testing.T) {
	checkReadings(t, []string{"Italian Progressive", "Scottish Progressive", "Chess", "Alice", "Échecs, féeriques"}, "",
		map[string][]string{
			"Scottish Progressive, Chess": {"scottish, chess"},
			"Échecs, féeriques, Alice":    {"echecs feeriques, alice", "Échecs, féeriques, Alice"},
			"Échecs, féeriques?":          {"feeriques"},
			"+Scottish":                   {"I propose Scottish"},
			"Alice, Chess?":               {"Alice chess"},
			"!":                           {"Progressive", "1. Alice 2. progressive"},
		})
	checkReadings(t, []string{"Yes", "No"}, "", map[string][]string{
		"Yes": {"yes", "Yes please", "1"}, "No": {"No.", "no thanks", "I vote no"}, "No?&": {"No idea"},
	})
	checkReadings(t, []string{"5 days", "3 days", "7 days"}, "", map[string][]string{
		"3 days": {"3 days", "2", "1. 3 days"}, "7 days?": {"3"}, "7 days, 5 days": {"7 days, 5 days"},
	})
}

func TestALongNameThatWasTakenForOurOwnWordsStillCounts(t *testing.T) {
	choices := []string{"Alice", "Italian Progressive Circe Chess"}
	got := Read(choices, Reply{Whole: choices[1] + "\nAlice\n\nFrom: us\n1. Alice", Lines: []Line{{Text: "Alice"}}})
	if !slices.Equal(got.Ranking, []Pick{{Choice: 2}, {Choice: 1}}) {
		t.Errorf("it is read as %q", describe(choices, got))
	}
}

func TestAnyRankingReadsBackInEachStyle(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var want []Pick
		var items []string
		format := []string{"%[1]d. %[2]s", "%[2]s", "%[3]d", "%[2]s (%[1]d)", "%[1]d) %[2]s"}[random.IntN(5)]
		for rank, n := range random.Perm(len(variants))[:1+random.IntN(len(variants))] {
			want = append(want, Pick{Choice: n + 1})
			items = append(items, fmt.Sprintf(format, rank+1, variants[n], n+1))
		}
		text := "Hello,\n\n" + strings.Join(items, []string{"\n", ", ", "; "}[random.IntN(3)]) + "\n\nAnn\n" + ourList
		if got := Read(variants, replyOf(text, "Ann")); !slices.Equal(got.Ranking, want) || got.Doubt != 0 {
			t.Fatalf("%q is read as %q", text, describe(variants, got))
		}
	}
}

func TestTheCountHasEachVoterOnce(t *testing.T) {
	first := Vote{Ranking: []Pick{{Choice: 2}}, Proposals: []string{"Shogi"}}
	listed, proposed := Count(2, []Vote{
		first.With(Vote{Ranking: []Pick{{Choice: 1}, {Choice: 2}}}).With(Vote{Proposals: []string{"shogi", "Go"}}),
		{Ranking: []Pick{{Proposal: "GO"}, {Choice: 1}, {Choice: 2}}},
	})
	want := []Tally{
		{Pick{1, ""}, 1, 1, 2}, {Pick{2, ""}, 0, 1, 2}, {Pick{0, "Go"}, 1, 0, 2}, {Pick{0, "Shogi"}, 0, 0, 1},
	}
	if got := append(listed, proposed...); !slices.Equal(got, want) {
		t.Errorf("the count is %v", got)
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"1. Alice (x)\n2. Go", "Hi Al, how about 3?", ourList + "1", "~Ann\nNo. 2, thanks"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got := Read(variants, replyOf(text, "Alice Sample"))
		for n, p := range got.Ranking {
			if p.Choice > len(variants) || p.Name(variants) == "" || got.Place(p) != n+1 {
				t.Errorf("the ranking is %v", got.Ranking)
			}
		}
		if got.Fault != 0 && !got.Empty() || len(got.Proposals) > MostProposals {
			t.Errorf("it is read as %+v", got)
		}
	})
}

func TestANameWithANumberCanBeProposed(t *testing.T) {
	checkReadings(t, variants[:3], "Ann Sample", map[string][]string{
		"+Chess960": {"I propose Chess960"}, "Alice, Chess960": {"1. Alice\n2. Chess960"},
		"Sting, Chess 960": {"1. Sting\n2. Chess 960"}, "!": {"960"},
	})
}

func TestAProposalOutlivesTheRankingThatMadeIt(t *testing.T) {
	first := Vote{Ranking: []Pick{{Choice: 2}, {Proposal: "Kriegspiel"}}}
	got := describe(variants, Reading{Vote: first.With(Vote{Ranking: []Pick{{Choice: 1}}})})
	if got != "Alice, +Kriegspiel" {
		t.Errorf("the vote is %q", got)
	}
}

func TestVotesInOtherLanguages(t *testing.T) {
	checkReadings(t, variants, "Ann Sample", map[string][]string{
		"Sting, Alice": {
			"Zweite Wahl: Alice\nErste Wahl: Sting\nViele Grüße", "1er choix : Sting\n2ème choix : Alice",
			"Prima scelta Sting, seconda Alice", "1º Sting\n2º Alice", "Voto por Sting y luego Alice",
			"Primeira escolha: Sting\nSegunda escolha: Alice\nObrigado", "Ik stem op Sting, daarna Alice",
		},
		"+Kriegspiel": {
			"Ich schlage Kriegspiel vor", "Vorschlag: Kriegspiel", "Je propose Kriegspiel", "Propongo Kriegspiel",
			"Proponho Kriegspiel", "Ik stel Kriegspiel voor",
		},
		"a4?&": {"1. a4"},
		"0":    {"Ich enthalte mich", "Je m’abstiens", "Mi astengo", "Me abstengo", "Abstenho-me", "Ik onthoud me"},
		"!&":   {"Nicht Alice", "Sauf Alice", "Tranne Alice", "Menos Alice", "Não Alice", "Niet Alice"},
	})
}
