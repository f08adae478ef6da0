package mailtest

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"chesspost/mailer"
)

const sampleDir = "../../../testdata/mail"

// sample is a reply with its model-labelled outcome.
type sample struct {
	File, ID, Text, Expect string
	Series                 []string
}

func readSample(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(sampleDir, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func samplesIn(t *testing.T, name string) []sample {
	t.Helper()
	var samples []sample
	for line := range bytes.Lines(readSample(t, name)) {
		var s sample
		if err := json.Unmarshal(line, &s); err != nil {
			t.Fatal(err)
		}
		samples = append(samples, s)
	}
	return samples
}

// expect delivers a sample in answer to the table's prompt, and checks what comes of it.
func (tb *table) expect(s sample, before string, raw []byte) {
	tb.t.Helper()
	tb.club.deliver(tb.t, raw)
	tb.club.settle(tb.t)
	switch s.Expect {
	case "ignore":
		tb.white.gets()
		tb.black.gets()
		tb.stands(before)
	case "refuse":
		tb.white.gets("refusal")
		tb.black.gets()
		tb.stands(before)
	case "play":
		turns := tb.game().Moves()
		plain := strings.NewReplacer("+", "", "#", "").Replace
		if len(turns) != 3 || plain(strings.Join(turns[2], " ")) != plain(strings.Join(s.Series, " ")) {
			tb.t.Fatalf("the turns are %q, want %q last; the answer was:%s", turns, s.Series, show(tb.white.unread()))
		}
		if strings.HasSuffix(turns[2][len(turns[2])-1], "#") {
			tb.ended("1-0", "mate")
			tb.white.gets("receipt", "result", "standings")
			tb.black.gets("result", "standings")
			return
		}
		tb.white.gets("receipt")
		tb.black.gets("prompt").without(tb.white.email, "Your opponent played", "Sent from my", "wrote:", "From:")
	default:
		tb.t.Fatalf("unknown expectation %q", s.Expect)
	}
}

func (tb *table) fillIn(template []byte) []byte {
	return []byte(strings.NewReplacer(
		"{{FROM}}", tb.white.email, "{{TO}}", tb.club.address, "{{SUBJECT}}", tb.prompt.Subject, "{{IN_REPLY_TO}}", "<"+tb.prompt.MessageID+">",
		"{{MESSAGE_ID}}", "<"+unique("sample")+"@example.net>", "{{DATE}}", time.Now().Format(time.RFC1123Z),
	).Replace(string(template)))
}

var (
	samplePrompt  = regexp.MustCompile(`(?s)(> ?)*Hello \pL+,[>\s]*Your opponent played.*\bdraw\b`)
	quoteMarks    = regexp.MustCompile(`(?m)^(> ?)+`)
	contentFields = regexp.MustCompile(`(?im)^Content-[a-z-]+:.*\n([ \t].*\n)*`)
)

// requote puts our own prompt where a sample quotes the sample one, or else below its text.
func requote(raw []byte, ours string, marked bool) []byte {
	text := mailer.Parse(raw, mailer.ParseOptions{}).Body.Whole()
	above, below := text+"\n\n", ""
	if at := samplePrompt.FindStringIndex(text); at != nil {
		above, below = text[:at[0]], text[at[1]:]
	}
	if marked {
		ours = prefixed("> ", ours)
	} else if below != "" || !strings.Contains(above, "\n>") {
		above = quoteMarks.ReplaceAllString(above, "")
	}
	head, _, _ := strings.Cut(strings.ReplaceAll(string(raw), "\r\n", "\n"), "\n\n")
	head = contentFields.ReplaceAllString(head+"\n", "") + "Content-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: 8bit\n"
	return []byte(strings.ReplaceAll(head+"\n"+above+ours+below, "\n", "\r\n"))
}

func prefixed(mark, text string) string {
	return mark + strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", "\n"+mark) + "\n"
}

// inEachQuoting gives a sample a table for each way of quoting. One that changes nothing keeps its table.
func inEachQuoting(t *testing.T, s sample, lay func() *table, before string, write func(tb *table, quoting int) []byte) {
	var tb *table
	for quoting, name := range []string{"as it is", "quoting our prompt with marks", "quoting our prompt without marks"} {
		if tb == nil || s.Expect == "play" {
			tb = lay()
		}
		t.Log(name)
		tb.expect(s, before, write(tb, quoting))
	}
}

func TestSampleRepliesHaveTheirOutcomes(t *testing.T) {
	t.Parallel()
	for _, s := range samplesIn(t, "manifest.jsonl") {
		t.Run(s.File, func(t *testing.T) {
			t.Parallel()
			template := readSample(t, s.File)
			lay := func() *table { return newTable(t, "progressive", "e4", "e5, Nc6") }
			inEachQuoting(t, s, lay, "e4 e5 Nc6", func(tb *table, quoting int) []byte {
				// A report is known by its parts, which requoting would flatten.
				if quoting == 0 || bytes.Contains(template, []byte("multipart/report")) {
					return tb.fillIn(template)
				}
				return requote(tb.fillIn(template), tb.prompt.Text, quoting == 1)
			})
		})
	}
}

func TestOneMoveRepliesHaveTheirOutcomes(t *testing.T) {
	t.Parallel()
	for _, s := range samplesIn(t, "one-move.jsonl") {
		t.Run(s.ID, func(t *testing.T) {
			t.Parallel()
			lay := func() *table { return newTable(t, "extinction", "e4", "e5") }
			inEachQuoting(t, s, lay, "e4 e5", func(tb *table, quoting int) []byte {
				reply := tb.prompt.Reply(s.Text)
				switch quoting {
				case 0:
					reply.Text = s.Text + "\n\n" + prefixed("> ", string(readSample(t, "quoted-prompt.txt")))
				case 2:
					reply.Text = s.Text + "\n\n" + tb.prompt.Text
				}
				return reply.Bytes()
			})
		})
	}
}
