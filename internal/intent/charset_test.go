package intent_test

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"chesspost/internal/intent"
	"chesspost/mailer"
	"chesspost/rules"
	"chesspost/tourney"
)

// writtenIn are the charsets that have Russian letters or figurines.
var writtenIn = []string{
	"utf-8", "utf-16le", "utf-16be", "koi8-r", "windows-1251", "ibm866", "iso-8859-5", "x-mac-cyrillic",
	"shift_jis", "euc-jp", "iso-2022-jp", "gb18030", "euc-kr",
}

var labels = append([]string{
	"", "x-unknown", "us-ascii", "iso-8859-1", "iso-8859-2", "iso-8859-7", "iso-8859-15", "windows-1250",
	"macintosh", "big5", "utf-7", "iso-2022-kr", "ibm437", "ibm850",
}, writtenIn...)

func fromFEN(t *testing.T, fen string) tourney.Context {
	t.Helper()
	ctx := game(t, "chess", "")
	variant, err := rules.Lookup("chess")
	if err != nil {
		t.Fatal(err)
	}
	if ctx.Position, err = variant.Position(rules.Setup{FEN: fen}); err != nil {
		t.Fatal(err)
	}
	return ctx
}

// encode reports false if the charset lacks one of the characters.
func encode(t *testing.T, text, charset string) (string, bool) {
	t.Helper()
	encoding, err := htmlindex.Get(charset)
	if err != nil {
		t.Fatal(err)
	}
	data, err := encoding.NewEncoder().String(text)
	return data, err == nil
}

func labelledMail(subject, label, body string) []byte {
	return fmt.Appendf(nil, "From: ann@example.org\nSubject: %s\nContent-Type: text/plain; charset=%q\n\n%s",
		subject, label, body)
}

// outcomeOfMail is like outcome, but also gives "refuse" for a mail that cannot be decoded.
func outcomeOfMail(t *testing.T, raw []byte, ctx tourney.Context) string {
	t.Helper()
	in := mailer.Parse(raw, mailer.ParseOptions{})
	if in.Problem != "" {
		return "refuse"
	}
	return strings.TrimSuffix(outcome(t, intent.Read(in.Body, in.Subject, ctx), ctx), "+")
}

func playsNothing(outcome string) bool {
	return slices.Contains([]string{"ask", "refuse", "none"}, outcome)
}

func TestAWrongCharsetLabelNeverGivesAWrongMove(t *testing.T) {
	t.Parallel()
	pieces := map[string][]string{
		"K": {"Кр", "♔", "♚"}, "Q": {"Ф", "♕", "♛"}, "R": {"Л", "♖", "♜"},
		"B": {"С", "♗", "♝"}, "N": {"К", "♘", "♞"},
	}
	// In each position the pawns and every kind of piece can make the move, so any misreading is legal.
	const quiet = "8/6k1/8/8/8/R6Q/1NKP4/5B2 w - - 0 2"
	tests := []struct{ fen, written, san string }{
		{quiet, "%sd3", "%sd3"},
		{quiet, "2. %sd3", "%sd3"},
		{quiet, "%s d3", "%sd3"},
		{quiet, "2. %s-d3", "%sd3"},
		{quiet, "I play 2.%sd3 today.", "%sd3"},
		{"8/6k1/8/8/2B5/Rn5Q/PKP5/N7 w - - 0 2", "%s:b3", "%sxb3"},
		{"8/6k1/8/8/1B6/R1n4Q/1PKP4/1N6 w - - 0 2", "2. %sxc3", "%sxc3"},
		{"8/6k1/8/8/5B2/R3n2Q/3PKP2/3N4 w - - 0 2", "2. %s:e3", "%sxe3"},
		{"8/6k1/8/8/4B3/R4n1Q/4PKP1/6N1 w - - 0 2", "%sxf3", "%sxf3"},
		{"8/P7/6k1/8/8/8/8/4K3 w - - 0 2", "a8%s", "a8=%s"},
	}
	for _, tt := range tests {
		ctx := fromFEN(t, tt.fen)
		for piece, spellings := range pieces {
			want := fmt.Sprintf(tt.san, piece)
			if want == "a8=K" {
				continue
			}
			for _, spelling := range spellings {
				checkEveryLabel(t, ctx, fmt.Sprintf(tt.written, spelling), want)
			}
		}
	}
}

// checkEveryLabel sends a turn in every charset under every label, in the body and in the subject.
func checkEveryLabel(t *testing.T, ctx tourney.Context, turn, want string) {
	t.Helper()
	for _, charset := range writtenIn {
		data, ok := encode(t, turn, charset)
		if !ok {
			continue
		}
		for _, label := range labels {
			got := outcomeOfMail(t, labelledMail("", label, data), ctx)
			// A capture may be ambiguous even when well labelled, as Ф and С are also files.
			mustPlay := label == charset && !strings.Contains(want, "x") &&
				!strings.Contains(turn, "Кр ") // apart from its square, Кр is a word
			if got != want && (mustPlay || !playsNothing(got)) {
				t.Errorf("%q in %s labelled %q gives %s, want %s", turn, charset, label, got, want)
			}
			if !strings.HasSuffix(turn, "d3") {
				continue // a subject is decoded differently, but its letters are read the same
			}
			subject := fmt.Sprintf("=?%s?b?%s?=", label, base64.StdEncoding.EncodeToString([]byte(data)))
			if got := outcomeOfMail(t, labelledMail(subject, "", ""), ctx); got != want && !playsNothing(got) {
				t.Errorf("the subject %q in %s labelled %q gives %s, want %s", turn, charset, label, got, want)
			}
		}
	}
}

func TestOrdinaryMarksBeforeAMoveAreNoSignOfAWrongCharset(t *testing.T) {
	ctx := game(t, "chess", "1. e4 e5")
	for text, want := range map[string]string{
		"„d4“": "d4", "2. «d4»": "d4", "“Nf3”": "Nf3", "‘d4’!": "d4", "•d4": "d4", "→d4": "d4", "👉d4": "d4",
		"2．d4": "d4", "d2–d4": "d4", "2. — d4": "d4", "2.\u00a0d4": "d4", "кf3": "Nf3", "Кf3": "Nf3",
		"• f3": "f3", "– f3": "f3", "· f3": "f3", "► f3": "f3", "⇒ f3": "f3", "✔ f3": "f3", "2. « f3 »": "f3",
		"“ f3 ”": "f3",
	} {
		if got := outcome(t, readTyped(text, ctx), ctx); got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}

func TestOurQuotedMailPlaysNothingUnderAWrongLabel(t *testing.T) {
	ours := prompt(t, dangerousChat)
	for _, sent := range [][]string{nil, {ours}} {
		ctx := thirdSeries(t)
		ctx.Sent = sent
		for _, label := range labels {
			for _, mark := range []string{"> ", ""} {
				raw := labelledMail("Re: "+ourSubject, label, attribution+prefixed(mark, ours))
				if got := outcomeOfMail(t, raw, ctx); !playsNothing(got) {
					t.Errorf("UTF-8 labelled %q and quoted with %q plays %s", label, mark, got)
				}
			}
		}
	}
}

// moreTyped adds to testdata/typed.txt what a wrong label could shorten into another legal turn.
const moreTyped = `game chess 1. e4 e5 2. d4 d5 3. Nc3 Nc6 4. Be3 Be6 5. Qd2 Qd7 6. Nf3 Nf6 7. Be2 Be7
O-O-O	O–O–O
O-O-O	8. O-O–O
O-O-O	8. 0—0—0
O-O-O	О-О-О
Nxe5	N×e5
Nxe5	8. N × e5
Nxe5	8. ♘ x e5
exd5	8. e×d5
Ng5	8. Nf3–g5
Bd3	8. ♗ d3
Rg1	8.` + "\u00a0" + `Rg1
Nh4	8.` + "\u00a0" + `Nh4
Nh4	N` + "\u00a0" + `h4
Nh4	8. ♘h4
Nh4	8. ♘ h4
Nh4	К h4
Nh4	8. К h4
Nh4	8. К-h4
Nh4	8. Ｎh4
Nh4	«Nh4»
Nh4	•Nh4
Nh4	Ça va.¶8.♘h4
Na4	8. Ка4
`

func TestAWrongCharsetLabelPlaysWhatTheRightOneWouldOrNothing(t *testing.T) {
	t.Parallel()
	var ctx tourney.Context
	for line := range strings.Lines(readFile(t, "testdata/typed.txt") + moreTyped) {
		line = strings.TrimRight(line, "\r\n")
		if setting, ok := strings.CutPrefix(line, "game "); ok {
			key, score, _ := strings.Cut(setting, " ")
			ctx = game(t, key, score)
		}
		_, text, _ := strings.Cut(line, "\t")
		if text = strings.ReplaceAll(text, "¶", "\n"); len(text) == utf8.RuneCountInString(text) {
			continue
		}
		want := outcomeOfMail(t, labelledMail("", "utf-8", text), ctx)
		for _, charset := range append([]string{"windows-1252", "windows-1250", "macintosh"}, writtenIn...) {
			data, ok := encode(t, text, charset)
			if !ok {
				continue
			}
			for _, label := range labels {
				if got := outcomeOfMail(t, labelledMail("", label, data), ctx); got != want && !playsNothing(got) {
					t.Errorf("%q in %s labelled %q gives %s, want %s", text, charset, label, got, want)
				}
			}
		}
	}
}
