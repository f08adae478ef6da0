package mailer_test

import (
	"encoding/hex"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"chesspost/mailer"
)

func TestTextIsDecodedByItsMarkOrLabel(t *testing.T) {
	tests := []struct{ data, label, want string }{
		{"Gr\xfc\xdfe", "iso-8859-1", "Grüße"},
		{"d2\x96d4", "iso-8859-1", "d2–d4"},
		{"d2\x96d4", "us-ascii", "d2–d4"},
		{"♘f3", "US-ASCII", "♘f3"},
		{"e8♕", "", "e8♕"},
		{"<meta charset=koi8-r>\xeb", "", "<meta charset=koi8-r>К"},
		{"\xff\xfee\x004\x00", "utf-8", "e4"},
		{"+Jlg-f3+-", "utf-7", "♘f3+"},
		{"Gr\x81\xe1e", "IBM850", "Grüße"},
		{"e4\x00", "utf-8", "e4"},
		// A wrong label garbles letters, but drops none.
		{"♘f3 ♗c4 \x98f3", "utf-8", "♘f3 ♗c4 \ufffdf3"},
		{"Gr\xfc\xdfe", "utf-8", "Gr\ufffd\ufffde"},
		{"Grüße", "iso-8859-1", "GrÃ¼ÃŸe"},
		{"\xcf\xf0\xe8\xe2\xe5\xf2", "", "Ïðèâåò"},
		{"\xf0\xd2\xc9\xd7\xc5\xd4", "x-unknown", "ðÒÉ×ÅÔ"},
		{"2. \xcaf3", "x-mac-cyrillic", "2. \ufffdf3"},
	}
	for _, tt := range tests {
		in := parsed(fromAnn + `Content-Type: text/plain; charset="` + tt.label + "\"\n\n" + tt.data)
		if got := in.Body.Whole(); got != tt.want {
			t.Errorf("%q labelled %q gives %q %s, want %q", tt.data, tt.label, got, in.Problem, tt.want)
		}
	}
}

func encoded(encoding, data string) string {
	return "Content-Transfer-Encoding: " + encoding + "\n\n" + data
}

func TestAHarmlessFaultLosesNoText(t *testing.T) {
	long := strings.Repeat("word ", 2000) + "Nf3"
	for _, tt := range []struct{ body, want string }{
		{encoded("Quoted-Printable", "e8=Q, B= \r\nb5 =c3=A9="), "e8=Q, Bb5 é"},
		{encoded("quoted-printable", long), long},
		{encoded(`"BASE64";`, "Tm\n Yz"), "Nf3"},
		{encoded("8-bit", "e8=3D"), "e8=3D"},
		{"no colon\nbad name: x\n" + encoded("base64", "TmYz"), "Nf3"},
		{"Content-Type: multipart/mixed; boundary=-=_a/b\n\n---=_a/b\n\nNf3\n---=_a/b--", "Nf3"},
		{"Content-Type: multipart/mixed; boundary=b\n\n--b\n\nNf3", "Nf3"},
		{mixed("mixed", "\nNf3", "Content-Type: text/plain; name=my notes.txt\n\nNc3"), "Nf3"},
	} {
		if in := parsed(fromAnn + tt.body); in.Body.Whole() != tt.want {
			t.Errorf("%.80q gives %.80q %s, want %.80q", tt.body, in.Body.Whole(), in.Problem, tt.want)
		}
	}
}

func TestTextThatCannotBeDecodedIsRefusedWhole(t *testing.T) {
	for _, tt := range []struct{ body, mentions string }{
		{encoded("base64", "Tg==\n Zj*M"), "damaged"},
		{encoded("base64", "ZTg9UQ"), "damaged"},
		{encoded("quoted-printable", "e4\n\x01\nNo, d4"), "damaged"},
		{mixed("mixed", "\ne4", "No, d4\n"), "damaged"},
		{"Content-Type: multipart/mixed; boundary=b\n\ne4", "damaged"},
		{mixed("mixed", strings.Repeat("X-Filler: x\n", 30_000)+"\ne4"), "256 KB"},
		{"\n\x00e\x004", "UTF-8"},
		{"\n\x1b$B',\x1b(Bf3", "UTF-8"},
		{"Content-Type: text/plain; charset=utf-16\n\ne4\r\n", "UTF-8"},
		{"Content-Type: text/plain; charset=hz-gb-2312\n\ne4", "UTF-8"},
	} {
		in := parsed(fromAnn + tt.body)
		if !strings.Contains(in.Problem, tt.mentions) || in.Body.Whole() != "" || in.From != "ann@example.org" {
			t.Errorf("%.80q: problem %q, text %q; want %q", tt.body, in.Problem, in.Body.Whole(), tt.mentions)
		}
	}
}

func TestAHeadCutAnywhereIsNotTakenForDamage(t *testing.T) {
	html := "Content-Type: text/html\n" + encoded("base64", "PHA+TmYzLCBCYzQ=")
	text := "Content-Type: text/plain; charset=utf-7\n" + encoded("quoted-printable", "+Jlg-f3=2C Bc4")
	raw := fromAnn + mixed("mixed", mixed("alternative", text, html), photo(200))
	whole := parsed(raw)
	for n := strings.Index(raw, "\n\n"); n < len(raw); n++ {
		head := mailer.Parse([]byte(raw[:n]), mailer.ParseOptions{Truncated: true})
		if head.Problem != "" || !head.Incomplete && head.Fingerprint != whole.Fingerprint {
			t.Errorf("cut after %q: problem %q, text %q", raw[max(0, n-30):n], head.Problem, head.Body.Whole())
		}
	}
}

// Databases hold these hashes, so they are never to be recorded afresh.
func TestFingerprintsAreThoseOfTheFirstRelease(t *testing.T) {
	for name, want := range map[string]string{
		"apple-inline-photo":  "35e3a50c0b68c9d797786182af2fa9a6fd817135f571e6b70f923a66e6868f78",
		"cp1252-long-dashes":  "90bfc386cb367f55bbb40fbfe518d13e579a5bb55625e937083443e0288a4098",
		"dsn-failed":          "dd7d7eb8a3538f6ba567a71bbab9a27fc7c0965ae5d5afc409c26a0f971fffb4",
		"gmail-german":        "6aa4d145b011f4047d22dbb969c5d8f4e2a470bce0dc63c47c1157e6d3aa9994",
		"iso2022jp":           "d3292630f26e060ac04dfe5d7ae4d59e4c858409f47c70aaf5adeccc0a408d71",
		"koi8r-colon":         "d6e2460b86979916b4f0a71f5762d6dfbbe2bf0665aa2df97809adefc7c5733e",
		"no-mime-latin1":      "6b8c8d87b8b2fe6189d6d8aa19a384ae2a7c6590b35254599c59dd9e2cbd63b2",
		"outlook-word-html":   "85028e80ec04cae83c40142b7886ebba29e9bf8812e7746fff161c4bf0f39d5f",
		"qp-soft-break":       "cf537959ee1ea5b3ad92b7cf7927e387e36af58f25f2cf159989601de3395d6c",
		"thunderbird-bottom":  "2dcc8aacc4409a7e6773adad5041a8bebc7f0061f32c503fd9d81ceaa0a0fcde",
		"utf16":               "b15cfe909626d64a4570365717f5414e9462c1784b152b1de458810d9f8d2872",
		"utf8-labelled-ascii": "b90dd0338d21b739c80624eb374239ff1ccff508704a4319712fc8d492b363e0",
	} {
		raw, err := os.ReadFile("../testdata/mail/" + name + ".eml")
		noError(t, err)
		if got := mailer.Parse(raw, mailer.ParseOptions{}).Fingerprint; hex.EncodeToString(got[:]) != want {
			t.Errorf("%s: got %x, want %s", name, got, want)
		}
	}
}

func TestABodyStoredByTheFirstReleaseStillReads(t *testing.T) {
	const stored = `{"text":"Nf3\n\nAnn Sample\nB4","alternative":"Nc3","sender":"Ann Sample"}`
	var body mailer.Body
	noError(t, json.Unmarshal([]byte(stored), &body))
	plain, _ := body.Alternative()
	typed := body.Typed(nil)
	if typed[0].Lines[0] != "Nf3" || typed[len(typed)-1].Place != mailer.InSignature || plain.Whole() != "Nc3" {
		t.Errorf("got %+v and %q", typed, plain.Whole())
	}
}
