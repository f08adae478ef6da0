package mailer_test

import (
	"bytes"
	"io"
	"math/rand/v2"
	"mime"
	"net/mail"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-message"

	"chesspost/mailer"
)

func sampleOutgoing() mailer.Outgoing {
	return mailer.Outgoing{
		From:      mailer.Address{Name: "Postal Chess Club", Email: clubAddress},
		To:        mailer.Address{Name: "Ann Sample", Email: "ann@example.org"},
		Subject:   "Ann Sample v Bob Sample [k7q2]",
		Date:      time.Date(2027, 1, 14, 9, 12, 0, 0, time.UTC),
		MessageID: "3@example.org",
		Text:      "Your move.\n", HTML: `<p>Your move.</p><img src="cid:board">`,
		Inline: []mailer.File{{
			Name: "board.png", ContentType: "image/png", ContentID: "board",
			Data: bytes.Repeat([]byte{0, 255, 13}, 2700),
		}},
		Attachments: []mailer.File{{Name: "game.eml", ContentType: "message/rfc822", Data: []byte("--=_mixed--\r\n")}},
	}
}

// unpack reads a mail with another library: the type of every part, and the content of each leaf.
func unpack(t *testing.T, raw []byte) (types, contents []string) {
	t.Helper()
	top, err := message.Read(bytes.NewReader(raw))
	noError(t, err)
	noError(t, top.Walk(func(_ []int, part *message.Entity, err error) error {
		noError(t, err)
		mediaType, _, err := part.Header.ContentType()
		types = append(types, mediaType)
		if err == nil && !strings.HasPrefix(mediaType, "multipart/") {
			var content []byte
			content, err = io.ReadAll(part.Body)
			contents = append(contents, string(content))
		}
		return err
	}))
	return types, contents
}

func TestComposeNestsThePartsAsMailProgramsExpect(t *testing.T) {
	out := sampleOutgoing()
	raw, err := mailer.Compose(out)
	noError(t, err)
	types, contents := unpack(t, raw)
	wantTypes := []string{
		"multipart/mixed", "multipart/alternative", "text/plain", "multipart/related", "text/html",
		"image/png", "application/octet-stream",
	}
	wantContents := []string{
		"Your move.\r\n", out.HTML + "\r\n", string(out.Inline[0].Data), string(out.Attachments[0].Data),
	}
	if !slices.Equal(types, wantTypes) || !slices.Equal(contents, wantContents) ||
		!bytes.Contains(raw, []byte("Content-ID: <board>\r\n")) {
		t.Errorf("got %q in:\n%s", types, raw)
	}
}

func TestWhateverUsersWriteStaysText(t *testing.T) {
	pieces := []string{
		"\r\n", "\n", "\r", " ", "Bcc: eve@example.org", "=?utf-8?q?x?=", "=?", "?=", `"`, `\`,
		"<eve@example.org>", ",", "(", "Zoë", "♞", "😀",
		"--=_mixed--", "--=_alternative", ".", "=", "\u2028", "e4", strings.Repeat("w", 1100), strings.Repeat("é", 60),
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		text := "x"
		for range random.IntN(8) {
			text += pieces[random.IntN(len(pieces))]
		}
		out := sampleOutgoing()
		out.To.Name, out.Subject, out.Text, out.Attachments[0].Name = text, text, text, text
		out.Headers = []mailer.Header{{Name: "X-Note", Value: text}}
		out.References = []string{"1@example.org", text + "\n"}
		raw, err := mailer.Compose(out)
		noError(t, err)
		for line := range strings.SplitSeq(string(raw), "\r\n") {
			if len(line) > 998 || strings.ContainsFunc(line, func(r rune) bool { return r < ' ' || r > '~' }) {
				t.Fatalf("%q gives the line %q", text, line)
			}
		}
		parsed, err := mail.ReadMessage(bytes.NewReader(raw))
		noError(t, err)
		to, err := parsed.Header.AddressList("To")
		noError(t, err)
		subject, _ := new(mime.WordDecoder).DecodeHeader(parsed.Header.Get("Subject"))
		note, _ := new(mime.WordDecoder).DecodeHeader(parsed.Header.Get("X-Note"))
		_, contents := unpack(t, raw)
		words := strings.Join(strings.Fields(text), " ")
		body := strings.NewReplacer("\r\n", "\r\n", "\r", "\r\n", "\n", "\r\n").Replace(text)
		body = strings.TrimSuffix(body, "\r\n") + "\r\n"
		if len(parsed.Header) != 11 || len(to) != 1 ||
			*to[0] != (mail.Address{Name: words, Address: "ann@example.org"}) ||
			subject != words || note != words || parsed.Header.Get("References") != "<1@example.org>" ||
			len(contents) != 4 || contents[0] != body {
			t.Fatalf("%q gives:\n%.3000s", text, raw)
		}
	}
}

func TestIDsAndTokensStayWhole(t *testing.T) {
	out := sampleOutgoing()
	out.Subject = "Zoë Müller – Bob [k7q2]"
	for i := range 40 {
		out.References = append(out.References, strings.Repeat("a", 70+i)+"@example.org")
	}
	raw, err := mailer.Compose(out)
	noError(t, err)
	for _, want := range append(out.References, " [k7q2]") {
		if !bytes.Contains(raw, []byte(want)) {
			t.Errorf("%q is broken in:\n%s", want, raw)
		}
	}
}

func TestComposeRefusesWhatItCannotMakeSafe(t *testing.T) {
	for name, spoil := range map[string]func(*mailer.Outgoing){
		"two recipients": func(m *mailer.Outgoing) { m.To.Email = "ann@example.org,bob@example.org" },
		"no sender":      func(m *mailer.Outgoing) { m.From.Email = "" },
		"broken id":      func(m *mailer.Outgoing) { m.MessageID = "a\r\nb@example.org" },
		"broken name":    func(m *mailer.Outgoing) { m.Headers = []mailer.Header{{Name: "X: y\r\nZ", Value: "z"}} },
		"a hidden reader": func(m *mailer.Outgoing) {
			m.Headers = []mailer.Header{{Name: "BCC", Value: "eve@example.org"}}
		},
	} {
		out := sampleOutgoing()
		spoil(&out)
		if raw, err := mailer.Compose(out); err == nil {
			t.Errorf("%s: got a mail:\n%s", name, raw)
		}
	}
}

func BenchmarkCompose(b *testing.B) {
	out := sampleOutgoing()
	out.Text = strings.Repeat("1. e4 2. e5, Nc6 ♞\n", 100)
	out.HTML = strings.Repeat(`<td style="color:#222">e4</td>`, 200)
	for b.Loop() {
		_, err := mailer.Compose(out)
		noError(b, err)
	}
}

func TestReplyToIsOneSoundAddressOrNone(t *testing.T) {
	for given, want := range map[string]string{
		"bob@example.org": "bob@example.org", "": "", "bob@example.org\r\nBcc: eve@example.net": "",
	} {
		out := sampleOutgoing()
		out.ReplyTo.Email = given
		raw, err := mailer.Compose(out)
		noError(t, err)
		parsed, err := mail.ReadMessage(bytes.NewReader(raw))
		noError(t, err)
		if got := parsed.Header.Get("Reply-To"); got != want || parsed.Header.Get("Bcc") != "" {
			t.Errorf("%q gives the header %q", given, parsed.Header)
		}
	}
}
