package intent_test

import (
	"encoding/json"
	"iter"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"chesspost/internal/intent"
	"chesspost/internal/marks"
	"chesspost/mailer"
	"chesspost/rules"
	"chesspost/tourney"
)

type typedCase struct{ want, text string }

// typedCases ranges over a file laid out as testdata/typed.txt describes.
func typedCases(t testing.TB, path string) iter.Seq2[tourney.Context, typedCase] {
	return func(yield func(tourney.Context, typedCase) bool) {
		var ctx tourney.Context
		for line := range strings.Lines(readFile(t, path)) {
			line = strings.TrimRight(line, "\r\n")
			if setting, ok := strings.CutPrefix(line, "game "); ok {
				key, score, _ := strings.Cut(setting, " ")
				ctx = game(t, key, score)
			}
			if want, text, ok := strings.Cut(line, "\t"); ok && !yield(ctx, typedCase{want, text}) {
				return
			}
		}
	}
}

func TestTypedTextIsReadAsItsWriterMeant(t *testing.T) {
	for ctx, c := range typedCases(t, "testdata/typed.txt") {
		m := readTyped(c.text, ctx)
		if got := outcome(t, m, ctx); got != c.want {
			t.Errorf("%s\n\tgot %s, want %s (turn %q, proposal %q)", c.text, got, c.want, m.Turn, m.Proposal)
		}
	}
}

type sample struct {
	File, Variant, Text, Expect, Chat string
	Series                            []string
}

func samples(t testing.TB, path string) []sample {
	t.Helper()
	var all []sample
	for line := range strings.Lines(readFile(t, path)) {
		var s sample
		if err := json.Unmarshal([]byte(line), &s); err != nil {
			t.Fatal(err)
		}
		all = append(all, s)
	}
	return all
}

var placeholders = strings.NewReplacer(
	"{{FROM}}", "player@example.test", "{{TO}}", "chess@example.test", "{{SUBJECT}}", ourSubject,
	"{{IN_REPLY_TO}}", "<prompt@example.test>", "{{MESSAGE_ID}}", "<reply@example.test>",
	"{{DATE}}", "Thu, 14 Jan 2027 12:00:00 +0000")

func (s sample) check(t *testing.T, raw []byte, ctx tourney.Context) tourney.Message {
	t.Helper()
	in := mailer.Parse(raw, mailer.ParseOptions{})
	if (in.Robot != "") != (s.Expect == "ignore") || in.Problem != "" {
		t.Errorf("%s%s: robot %q, problem %q; want %s", s.File, s.Text, in.Robot, in.Problem, s.Expect)
	}
	m := intent.Read(in.Body, in.Subject, ctx)
	got := outcome(t, m, ctx)
	played := !slices.Contains([]string{"ask", "refuse", "none"}, got)
	if s.Expect == "play" && got != strings.Join(s.Series, " ") || s.Expect == "refuse" && played ||
		s.Expect != "ignore" && len(m.Commands) > 0 {
		t.Errorf("%s%s: got %s %+v, want %s %v\n%s", s.File, s.Text, got, m, s.Expect, s.Series, in.Body.Whole())
	}
	return m
}

func TestSampleMailsAreReadRightAndLeakNothing(t *testing.T) {
	for _, s := range samples(t, sharedMails+"manifest.jsonl") {
		m := s.check(t, s.raw(t, sharedMails), thirdSeries(t))
		for _, private := range []string{
			"@", "Arbiter", "Deadline", "Flat B4", "Tel.", "privileged", "iPhone", "Galaxy", "Qxf7", "2027",
		} {
			if s.Expect != "ignore" && strings.Contains(m.Chat, private) {
				t.Errorf("%s: chat %q holds %q", s.File, m.Chat, private)
			}
		}
	}
}

func (s sample) raw(t testing.TB, dir string) []byte {
	return []byte(placeholders.Replace(readFile(t, dir+s.File)))
}

const dangerousChat = "I expect you will answer with the obvious developing series, namely\n3. d4, Nf3, Bd3\ndraw"

// prompt returns a mail in our style that passes on some chat.
func prompt(t testing.TB, chat string) string {
	chat = strings.ReplaceAll(chat, "\n", "\n"+marks.Chat)
	return strings.Replace(readFile(t, "testdata/prompt.txt"), "CHAT", chat, 1)
}

// The mails and labels of testdata/mail are model-labelled, in the manner of each mail program.
func TestRepliesFromOtherProgramsAreReadRight(t *testing.T) {
	const dir = "testdata/mail/"
	for _, sent := range [][]string{nil, {prompt(t, dangerousChat)}} {
		ctx := thirdSeries(t)
		ctx.Sent = sent
		for _, s := range samples(t, dir+"manifest.jsonl") {
			if m := s.check(t, s.raw(t, dir), ctx); s.Expect != "ignore" && m.Chat != s.Chat {
				t.Errorf("%s: chat %q, want %q", s.File, m.Chat, s.Chat)
			}
		}
	}
}

func TestSampleMailsAreReadTheSameWhenTheyQuoteOurs(t *testing.T) {
	theirPrompt := regexp.MustCompile(`(?ms)^([> ]*)Hello [^\n]*,\s*$.*^[> ]*draw *$`)
	ours := prompt(t, dangerousChat)
	ctx := thirdSeries(t)
	replaced := 0
	for _, s := range samples(t, sharedMails+"manifest.jsonl") {
		in := mailer.Parse(s.raw(t, sharedMails), mailer.ParseOptions{})
		plain, _ := in.Body.Alternative()
		for _, text := range []string{in.Body.Whole(), plain.Whole()} {
			at := theirPrompt.FindStringIndex(text)
			if at == nil || s.Expect == "ignore" {
				continue
			}
			replaced++
			for _, mark := range []string{"> ", ""} {
				for _, ctx.Sent = range [][]string{nil, {ours}} {
					s.check(t, mailOf(in.Subject, "text/plain", text[:at[0]]+prefixed(mark, ours)+text[at[1]:]), ctx)
				}
			}
		}
	}
	if replaced < 50 {
		t.Errorf("only %d quotes were replaced", replaced)
	}
}

func prefixed(mark, text string) string {
	return mark + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+mark) + "\n"
}

const attribution = "On Thu, 14 Jan 2027 at 09:12, Winter Cup <chess@example.org> wrote:\n"

func TestOneMoveRepliesAreReadRight(t *testing.T) {
	ctx := game(t, "extinction", "1. e4 e5")
	for _, s := range samples(t, sharedMails+"one-move.jsonl") {
		for _, quoted := range []string{readFile(t, sharedMails+"quoted-prompt.txt"), prompt(t, "Nc3")} {
			for _, mark := range []string{"> ", ""} {
				text := s.Text + "\n\n" + attribution + prefixed(mark, quoted)
				s.check(t, mailOf("Re: "+ourSubject, "text/plain", text), ctx)
			}
		}
	}
}

func TestATurnTypedAnywhereInOurQuotedMailIsFound(t *testing.T) {
	ours := prompt(t, dangerousChat)
	ctx := thirdSeries(t)
	ctx.Sent = []string{prompt(t, "An older mail."), ours}
	lines := strings.SplitAfter(ours, "\n")
	for _, typed := range []string{"3. Nf3, Bc4, O-O\n", "\nNf3\nBc4\nO-O\n\n"} {
		for at := 1; at < len(lines); at++ {
			for _, mark := range []string{"> ", ""} {
				text := attribution + prefixed(mark, strings.Join(lines[:at], "")) + typed +
					prefixed(mark, strings.Join(lines[at:], ""))
				if got := outcome(t, readTyped(text, ctx), ctx); got != "Nf3 Bc4 O-O" {
					t.Errorf("got %s from\n%s", got, text)
				}
			}
		}
	}
}

func TestWhatTheRefereeWritesIsReadBackInEveryVariant(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 7))
	for _, variant := range rules.Variants() {
		for range 2 {
			ctx := game(t, variant.Key(), "")
			for len(ctx.Turns) < 50 && ctx.Position.MovesDue() < 12 && !ctx.Position.Outcome().Over() {
				turn := ctx.Position.RandomTurn(random)
				numbered := ctx.Position.Label() + " " + turn.String()
				for _, text := range []string{
					turn.String(), numbered, "Hello! I play " + numbered + " today.", strings.Join(turn.SAN(), "¶"),
				} {
					m := readTyped(text, ctx)
					if got := outcome(t, m, ctx); got != strings.Join(turn.SAN(), " ") {
						t.Errorf("%s: %q gives %s (%+v)", variant.Key(), text, got, m)
					}
				}
				ctx.Position, ctx.Turns = turn.After, append(ctx.Turns, turn.SAN())
			}
		}
	}
}

func TestARepeatedScoreLeavesTheNewTurnInEveryVariant(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 11))
	for _, variant := range rules.Variants() {
		ctx := game(t, variant.Key(), "")
		start := ctx.Position
		for len(ctx.Turns) < 14 && !ctx.Position.Outcome().Over() {
			turn := ctx.Position.RandomTurn(random)
			turns := append(ctx.Turns, turn.SAN())
			for _, divider := range []string{" ", "¶"} {
				text := strings.Join(rules.Score(start, turns), divider)
				if m := readTyped(text, ctx); outcome(t, m, ctx) != strings.Join(turn.SAN(), " ") {
					t.Errorf("%s: %q gives %+v", variant.Key(), text, m)
				}
			}
			ctx.Position, ctx.Turns = turn.After, turns
		}
	}
}

func BenchmarkParseAndRead(b *testing.B) {
	ctx := thirdSeries(b)
	ctx.Sent = []string{prompt(b, dangerousChat)}
	raw := sample{File: "chat-squares.eml"}.raw(b, sharedMails)
	b.ReportAllocs()
	for b.Loop() {
		readMail(raw, ctx)
	}
}
