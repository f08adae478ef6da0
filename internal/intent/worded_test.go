package intent_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"chesspost/internal/marks"
	"chesspost/internal/msg"
	"chesspost/tourney"
)

func checkWorded(t *testing.T, ctx tourney.Context, want bool, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if m := readTyped(text, ctx); m.Turn == "" || m.Worded != want {
			t.Errorf("%q: got %+v, want a turn with Worded %v", text, m, want)
		}
	}
}

func TestATurnIsWordedIfAnythingElseWasTyped(t *testing.T) {
	ctx := game(t, "extinction", "1. e4 e5")
	ctx.Name = "Annie Sample-Jones"
	checkWorded(t, ctx, false, "Nf3", "Nf3.", "2. Nf3!", "1. e4 e5 2. Nf3", "1... e5¶2. Nf3", "*2. Nf3*", "2: Nf3",
		"Nf3¶¶Ann", "Nf3¶- Annie", "Nf3¶¶A. Sample-Jones", "Nf3¶AS", "2. Nf3 Ann", "Nf3¶draw", "Game 12: Nf3",
		"Nf3¶board please", "Nf3¶¶Sent from my iPhone", "Nf3¶-- ¶Ann, who never errs", "Nf3¶¶> No, wait")
	checkWorded(t, ctx, true, "Nf3¶¶Jim", "Nf3¶Regards,¶Ann", "Nf3 😀", "Nf3 :-)", "Nf3 :(", "2. Nf3!?",
		"Nf3...", "Nf3 0-1", "Nf3 check", "I play 2. Nf3", "Nf3¶if Nc6 then Bb5", "Nf3¶¶Ann¶¶Älä pelaa",
		"Nf3¶¶Sent from my iPhone¶¶Odota", "Nf3¶say hello", "Nf3¶help?", "Nf3¶try d4 or so", "Nf3¶👎",
		"Nf3¶--¶Ann¶Mégse, vond vissza ezt.", "Nf3¶-- ¶Ann¶PS aspetta",
		"Nf3¶¶Ann¶"+strings.Repeat("Ann ", 600)+"no", "Nf3¶¶Ann¶"+strings.Repeat("Ann¶", 700)+"stop")
	checkWorded(t, thirdSeries(t), false, "Bc4, Qh5, Qxf7# 1-0", "Bc4 Qh5 Qxf7 mate", "a) d4¶b) Nf3¶c) Bc4",
		"- Nf3¶- Bc4¶- O-O", "1. e4 2. e5, Nc6 3. Nf3/Bc4/d3")
}

func TestWordsInTheSubjectOrThePlainVersionCount(t *testing.T) {
	const newer = "[Game 12 v Bob Sample] Winter Cup [#12-k3j9x2m4qa]"
	ctx := game(t, "extinction", "1. e4 e5")
	for _, ours := range []string{ourSubject, newer, "[Game 12 v Bob] Game 7 Memorial [#12-k3j9x2m4qa]"} {
		untagged, _, _ := strings.Cut(ours, " [#")
		for _, ctx.Subject = range []string{"", ours} {
			for subject, game := range map[string]tourney.GameID{
				ours: 0, untagged: 12, untagged + " [#12-k3": 12, untagged[:len(untagged)-3]: 12,
			} {
				read := func(subject, text string) message {
					return readMail(mailOf(subject, "text/plain", text), ctx)
				}
				checkMessage(t, subject, read("AW: Re: "+subject, "Nf3"), message{Game: game, Turn: "Nf3"})
				if !strings.HasSuffix(subject, "-k3") {
					want := message{Game: game, Turn: "2. Nf3", Numbered: true}
					checkMessage(t, subject, read("Re: "+subject+" 2. Nf3", ""), want)
				}
			}
			for _, subject := range []string{"Re: " + ours + " älä pelaa", "älä pelaa Re: " + untagged} {
				if m := readMail(mailOf(subject, "text/plain", "Nf3"), ctx); !m.Worded {
					t.Errorf("%q: got %+v, want it worded", subject, m)
				}
			}
		}
	}
	for plain, want := range map[string]bool{"*Nf3*": false, "Nf3\n\nOdota": true, "Odota": true} {
		text := "--b\nContent-Type: text/plain\n\n" + plain + "\n--b\nContent-Type: text/html\n\n<b>Nf3</b>\n--b--\n"
		m := readMail(mailOf("Re: "+ourSubject, "multipart/alternative; boundary=b", text), ctx)
		checkMessage(t, plain, m, message{Turn: "Nf3", Worded: want})
	}
}

func TestNoWordsAroundATurnLeaveItUnworded(t *testing.T) {
	random := rand.New(rand.NewPCG(13, 1))
	scripts := [][2]rune{
		{'a', 'z'}, {'A', 'Z'}, {'à', 'ö'}, {'а', 'я'}, {'α', 'ω'}, {'א', 'ת'}, {'ب', 'غ'}, {'क', 'ह'}, {'ก', 'ฮ'},
		{'あ', 'ん'}, {'一', '龥'}, {'가', '힣'}, {'😀', '🙏'},
	}
	listed := strings.Fields(strings.ReplaceAll(readFile(t, "words/objections.txt"), "_", " "))
	word := func() string {
		if listed := pick(random, listed...); random.IntN(4) == 0 && len(listed) > 3 &&
			msg.KeywordOf(listed).Command == "" {
			return listed
		}
		script, letters := pick(random, scripts...), make([]rune, 4+random.IntN(6))
		for i := range letters {
			letters[i] = script[0] + random.Int32N(script[1]-script[0]+1)
		}
		return string(letters)
	}
	turns := []struct {
		ctx   tourney.Context
		parts []string
	}{
		{game(t, "extinction", "1. e4 e5"), []string{"Nf3"}},
		{game(t, "extinction", "1. e4 e5"), []string{"1.", "e4", "e5", "\n2.", "d4", "\ndraw\n", "\n\nAnn\n"}},
		{thirdSeries(t), []string{"3.", "Nf3,", "Bc4,", "d3", "\n\nAnn Sample\n", "\n\nSent from my iPad\n\n"}},
	}
	played := 0
	for range 4000 {
		turn := pick(random, turns...)
		added, subject := word(), "Re: "+ourSubject
		for range random.IntN(4) {
			added += pick(random, " ", " ", ", ", ". ", "\n") + word()
		}
		parts := turn.parts
		if random.IntN(8) == 0 {
			added = strings.ReplaceAll(added, "\n", " ")
			subject = pick(random, subject+" "+added, added+" "+subject)
		} else {
			gap := func() string { return pick(random, " ", "\n", "\n\n", ". ", " - ", " (", "\n---\n", "\n--\n") }
			parts = slices.Insert(slices.Clone(parts), random.IntN(len(parts)+1), gap()+added+gap())
		}
		raw := mailOf(subject, "text/plain", strings.Join(parts, " "))
		if m := readMail(raw, turn.ctx); m.Turn != "" && !m.Worded && outcome(t, m, turn.ctx) != "refuse" {
			t.Fatalf("got %+v from\n%s", m, raw)
		} else if m.Turn != "" {
			played++
		}
	}
	if played < 1000 {
		t.Errorf("only %d mails gave a turn", played)
	}
}

func TestWordsThatWeOnceShowedBackStillCountWhenTypedAgain(t *testing.T) {
	const words = "Actually please leave that until tomorrow"
	ctx := game(t, "extinction", "1. e4 e5")
	ctx.Sent = []string{marks.Top + "\n\n" + words}
	if m := readTyped("Nf3¶"+words+"¶¶> "+marks.Top+"¶>¶> "+words, ctx); !m.Worded && m.Turn != "" {
		t.Errorf("got %+v, want the words to count", m)
	}
}

func TestWordsTypedOnlyBelowASignatureAreRead(t *testing.T) {
	m := readTyped("-- ¶Ann Sample¶Can someone ring me please", game(t, "extinction", "1. e4 e5"))
	if !strings.Contains(m.Words, "ring me") {
		t.Errorf("got %+v, want the words", m)
	}
}
