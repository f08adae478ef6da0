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
	File, ID, Kind, Variant, Text, Expect string
	Series                                []string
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

// expect delivers a sample in answer to the game's prompt, and checks what comes of it.
func (tg *testGame) expect(s sample, before string, raw []byte) {
	tg.t.Helper()
	tg.club.deliver(tg.t, raw)
	tg.club.awaitIdle(tg.t)
	switch s.Expect {
	case "ignore":
		tg.white.gets()
		tg.black.gets()
		tg.wantMoves(before)
	case "refuse":
		if got := tg.white.unread(); len(got) != 1 || got[0].Kind != "refusal" && got[0].Kind != "confirm" {
			tg.t.Fatalf("want one refusal or question, and got:%s", show(got))
		}
		tg.black.gets()
		tg.wantMoves(before)
	case "play":
		turns := tg.game().Moves()
		plain := strings.NewReplacer("+", "", "#", "").Replace
		if len(turns) != 3 || plain(strings.Join(turns[2], " ")) != plain(strings.Join(s.Series, " ")) {
			tg.t.Fatalf("the turns are %q, want %q last; the answer was:%s", turns, s.Series, show(tg.white.unread()))
		}
		if strings.HasSuffix(turns[2][len(turns[2])-1], "#") {
			tg.wantResult("1-0", "mate")
			tg.white.gets("receipt", "result", "standings")
			tg.black.gets("result", "standings")
			return
		}
		tg.white.gets("receipt")
		tg.black.gets("prompt").without(tg.white.email, "Your opponent played", "Sent from my", "wrote:", "From:")
	default:
		tg.t.Fatalf("unknown expectation %q", s.Expect)
	}
}

func (tg *testGame) fillIn(template []byte) []byte {
	return []byte(strings.NewReplacer(
		"{{FROM}}", tg.white.email, "{{TO}}", tg.club.address, "{{SUBJECT}}", tg.prompt.Subject,
		"{{IN_REPLY_TO}}", "<"+tg.prompt.MessageID+">", "{{MESSAGE_ID}}", "<"+unique("sample")+"@example.net>",
		"{{DATE}}", time.Now().Format(time.RFC1123Z),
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
	head = contentFields.ReplaceAllString(head+"\n", "")
	head += "Content-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: 8bit\n"
	return []byte(strings.ReplaceAll(head+"\n"+above+ours+below, "\n", "\r\n"))
}

func prefixed(mark, text string) string {
	return mark + strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", "\n"+mark) + "\n"
}

// inEachQuoting gives a sample a game for each way of quoting. One that changes nothing keeps its game.
func inEachQuoting(
	t *testing.T, s sample, start func() *testGame, before string, write func(tg *testGame, quoting int) []byte,
) {
	var tg *testGame
	quotings := []string{"as it is", "quoting our prompt with marks", "quoting our prompt without marks"}
	for quoting, name := range quotings {
		if tg == nil || s.Expect == "play" {
			tg = start()
		}
		t.Log(name)
		tg.expect(s, before, write(tg, quoting))
	}
}

func TestSampleRepliesHaveTheirOutcomes(t *testing.T) {
	t.Parallel()
	for _, s := range samplesIn(t, "manifest.jsonl") {
		t.Run(s.File, func(t *testing.T) {
			t.Parallel()
			template := readSample(t, s.File)
			start := func() *testGame { return newGame(t, "progressive", "e4", "e5, Nc6") }
			inEachQuoting(t, s, start, "e4 e5 Nc6", func(tg *testGame, quoting int) []byte {
				// A report is known by its parts, which requoting would flatten.
				if quoting == 0 || bytes.Contains(template, []byte("multipart/report")) {
					return tg.fillIn(template)
				}
				return requote(tg.fillIn(template), tg.prompt.Text, quoting == 1)
			})
		})
	}
}

func TestOneMoveRepliesHaveTheirOutcomes(t *testing.T) {
	t.Parallel()
	for _, s := range samplesIn(t, "one-move.jsonl") {
		t.Run(s.ID, func(t *testing.T) {
			t.Parallel()
			start := func() *testGame { return newGame(t, "extinction", "e4", "e5") }
			inEachQuoting(t, s, start, "e4 e5", func(tg *testGame, quoting int) []byte {
				reply := tg.prompt.Reply(s.Text)
				switch quoting {
				case 0:
					reply.Text = s.Text + "\n\n" + prefixed("> ", string(readSample(t, "quoted-prompt.txt")))
				case 2:
					reply.Text = s.Text + "\n\n" + tg.prompt.Text
				}
				return reply.Bytes()
			})
		})
	}
}
