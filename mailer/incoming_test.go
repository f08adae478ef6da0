package mailer_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"chesspost/mailer"
)

func ExampleParse() {
	in := mailer.Parse([]byte(`From: Ann Sample <Ann@example.org>
Subject: Re: Dinner

Friday suits me.

On 14/01/2027 09:12, Bob Sample wrote:
> Friday or Saturday?
`), mailer.ParseOptions{})
	fmt.Println(in.From, in.Body.Typed(nil)[0].Lines)
	// Output: ann@example.org [Friday suits me.]
}

func parsed(raw string) mailer.Incoming { return mailer.Parse([]byte(raw), mailer.ParseOptions{}) }

const fromAnn = "From: Ann Sample <ann@example.org>\n"

// mixed joins parts into a multipart whose boundary is its kind.
func mixed(kind string, parts ...string) string {
	return fmt.Sprintf("Content-Type: multipart/%s; boundary=%[1]s\n\n--%[1]s\n%s\n--%[1]s--\n", kind,
		strings.Join(parts, "\n--"+kind+"\n"))
}

func photo(size int) string {
	return "Content-Type: image/jpeg; name=a.jpg\nContent-Transfer-Encoding: base64\n\n" +
		strings.Repeat(strings.Repeat("A", 76)+"\n", size/77)
}

func TestSendersAreReadHoweverTheyAreWritten(t *testing.T) {
	tests := []struct {
		header, from, name string
		doubt              mailer.Doubt
	}{
		{"From: =?koi8-r?B?4c7OwQ==?= <ANN@Example.org>", "ann@example.org", "Анна", mailer.NoDoubt},
		{"From: Sample, Ann <ann@example.org>", "ann@example.org", "Sample, Ann", mailer.NoDoubt},
		{"From: J\xf6rg <ann@example.org>", "ann@example.org", "Jörg", mailer.NoDoubt},
		{"From: \"bob@example.org\" <ann@example.org>", "ann@example.org", "bob@example.org", mailer.NoDoubt},
		{"From: =?utf-8?q?Ann=0D=0ABcc=3A_x?= <ann@example.org>", "ann@example.org", "Ann Bcc: x", mailer.NoDoubt},
		{"From: ann@example.org, bob@example.org", "ann@example.org", "", mailer.SeveralSenders},
		{"From: ann@example.org\nfrom : bob@example.org", "ann@example.org", "", mailer.SeveralSenders},
		{"Subject: no sender", "", "", mailer.NoDoubt},
	}
	for _, tt := range tests {
		if in := parsed(tt.header + "\n\nHello"); in.From != tt.from || in.FromName != tt.name || in.Doubt != tt.doubt {
			t.Errorf("%q: got %q %q %q, want %q %q %q",
				tt.header, in.From, in.FromName, in.Doubt, tt.from, tt.name, tt.doubt)
		}
	}
}

func TestReferencesComeMostRelevantFirst(t *testing.T) {
	in := parsed("Message-ID: <own@x>\nReferences: <a@x>,<b@\n x> <c@x>\nIn-Reply-To: Your mail <c@x>\n\n")
	if want := []string{"c@x", "b@x", "a@x"}; in.MessageID != "own@x" || !slices.Equal(in.References, want) {
		t.Errorf("got %q and %q, want own@x and %q", in.MessageID, in.References, want)
	}
}

func TestOnlyOurProvidersTopmostDMARCFailureCounts(t *testing.T) {
	ours, microsoft := mailer.ParseOptions{AuthservID: "mx.example.org"}, mailer.ParseOptions{Microsoft: true}
	tests := []struct {
		results string
		opt     mailer.ParseOptions
		failed  bool
	}{
		{"MX.example.org 1;\n\tdkim=pass (2048-bit key; unprotected); DMARC = Fail (p=none)", ours, true},
		{"mx.example.org; dmarc=fail\nAuthentication-Results: mx.example.org; dmarc=pass", ours, true},
		{"mx.example.org; dmarc=pass\nAuthentication-Results: mx.example.org; dmarc=fail", ours, false},
		{`mx.example.org; spf=pass (a (b); dmarc=fail) smtp.mailfrom="; dmarc=fail"`, ours, false},
		{"elsewhere.example; dmarc=fail", ours, false},
		{"mx.example.org; dmarc=fail", mailer.ParseOptions{}, false},
		{"spf=pass (sender IP is 192.0.2.1) smtp.mailfrom=a.example; b.example; dmarc=fail action=none", microsoft,
			true},
		{"spf=pass; dmarc=fail", ours, false},
	}
	for _, tt := range tests {
		in := mailer.Parse([]byte("Authentication-Results: "+tt.results+"\n"+fromAnn+"\n"), tt.opt)
		if (in.Doubt == mailer.FailedDMARC) != tt.failed {
			t.Errorf("%q with %+v: doubt %q", tt.results, tt.opt, in.Doubt)
		}
	}
}

func TestRobotsAreToldFromPeople(t *testing.T) {
	for header, robot := range map[string]bool{
		"X-Chesspost-Kind: prompt":                                true,
		"Auto-Submitted: Auto-Replied (vacation)":                 true,
		"Return-Path: < >":                                        true,
		"Precedence: bulk":                                        true,
		"List-Id: <club.example.org>":                             true,
		"X-Autorespond: Away":                                     true,
		"Subject: Out of Office Re: [Cup] Game 1":                 true,
		"Subject: Re: [Cup] Game 1 (Auto-Reply)":                  true,
		"Subject: Gelesen: [Cup] Game 1":                          true,
		"Subject: Undeliverable: [Cup] Game 1":                    true,
		"Subject: Unzustellbar: [Cup] Game 1\nIn-Reply-To: <a@b>": true,
		"X-Mailman-Version: 2.1":                                  true,
		"Auto-Submitted: No (a person)":                           false,
		"X-Auto-Response-Suppress: All":                           false,
		"Subject: Re: Automatic reply: [Cup] Game 1":              false,
		"Subject: Re: [Out of Office Cup] Game 1":                 false,
		"Subject: Automaatne vastus: [Cup] Game 1":                true,
		"Subject: Away: 1 to 14 February":                         false,
		"Subject: Away next week":                                 false,
		"Subject: Hi\n\nNf3\n> This is an automatic reply":        false,
	} {
		if in := parsed(fromAnn + header + "\n\nHello"); (in.Robot != "") != robot {
			t.Errorf("%q: robot %q", header, in.Robot)
		}
	}
}

func TestAnAbsenceNoticeIsARobotsOnlyIfNothingIsAddedToIt(t *testing.T) {
	const notice = "I am currently out of the office. For urgent matters please contact Nell.\n\n"
	for text, robot := range map[string]bool{
		notice: true,
		"Hello,\n\n" + notice + "Regards\nAnn Sample\nAccounts":                    true,
		"Ich bin bis 25.01. nicht im Büro. Ihre E-Mail wird nicht weitergeleitet.": true,
		notice + "Nf3":                                            false,
		notice + "O-O":                                            false,
		notice + "resign":                                         false,
		notice + "Ann Sample\n\ndraw":                             false,
		notice + "Regards\nAnn Sample\ndraw":                      false,
		notice + "leave 1 February to 14 February":                false,
		notice + "Could I have two more days?":                    false,
		"I am out of the office until Monday, so I will be slow.": false,
	} {
		if in := parsed(fromAnn + "Content-Type: text/plain; charset=utf-8\n\n" + text); (in.Robot != "") != robot {
			t.Errorf("%q: robot %q", text, in.Robot)
		}
	}
}

func TestABounceNamesTheMailThatFailed(t *testing.T) {
	const (
		daemon   = "From: MAILER-DAEMON@mx.example.org\nTo: chess@example.org\n"
		returned = "Message-ID: <prompt@x>\nReferences: <game@x>\nX-Chesspost-Kind: prompt\n\n" +
			"Your answer may be delayed."
	)
	report := func(action, returnedType string) string {
		return daemon + mixed("report", "\nSorry.",
			"Content-Type: message/delivery-status\n\nReporting-MTA: dns; mx\n\n"+
				"Final-Recipient: rfc822; Ann@example.org\nAction: "+action+"\nStatus: 5.1.1\n"+
				"Diagnostic-Code: smtp; 550 5.1.1 no such\n user\n",
			"Content-Type: "+returnedType+"\n\n"+returned)
	}
	failed := &mailer.Bounce{Recipient: "ann@example.org", Status: "5.1.1", Diagnostic: "550 5.1.1 no such user",
		References: []string{"prompt@x", "game@x"}}
	tests := map[string]struct {
		raw  string
		want *mailer.Bounce
	}{
		"standard":     {report("Failed", "message/rfc822"), failed},
		"headers only": {report("failed", "text/rfc822-headers"), failed},
		"delayed":      {report("delayed", "message/rfc822"), nil},
		"Exim": {daemon + "X-Failed-Recipients: ann@example.org\n\nIt failed: 550 5.1.1 no such user\n\n" +
			"------ A copy. ------\n\n" + returned, failed},
		"qmail": {daemon + "Subject: failure notice\n\n<ann@example.org>:\n" +
			"Remote host said: 550 5.1.1 no such user\n\n--- A copy.\n\n" + returned, failed},
		"Exim warning": {daemon + "Subject: Warning: message delayed 24 hours\n\nann@example.org\n\n" + returned, nil},
	}
	for name, tt := range tests {
		if in := parsed(tt.raw); in.Robot != "bounce" || !reflect.DeepEqual(in.Bounce, tt.want) {
			t.Errorf("%s: got %q %+v, want %+v", name, in.Robot, in.Bounce, tt.want)
		}
	}
}

func TestTheFingerprintIsOfWhatTheSenderWrote(t *testing.T) {
	const header = fromAnn + "Message-ID: <same@x>\nSubject: a long subject\n"
	first := parsed(header + "\nNf3\n").Fingerprint
	redelivered := "Received: by mx\nX-Spam: yes\n" + strings.Replace(header, "long ", "long\n ", 1) +
		"Content-Transfer-Encoding: base64\n\nTmYz\n"
	if parsed(strings.ReplaceAll(redelivered, "\n", "\r\n")).Fingerprint != first {
		t.Error("a redelivery has another fingerprint")
	}
	if parsed(header+"\nNc3\n").Fingerprint == first || parsed(header+"Date: today\n\nNf3\n").Fingerprint == first {
		t.Error("two mails with one Message-ID share a fingerprint")
	}
}

func TestAHeadIsEnoughUnlessTextMayFollow(t *testing.T) {
	const text = "\nNf3"
	both := mixed("alternative", text, "Content-Type: text/html\n\n<p>Nf3")
	tests := map[string]struct {
		body       string
		incomplete bool
	}{
		"attached photo": {mixed("mixed", both, photo(9000)), false},
		"embedded photo": {mixed("alternative", text,
			mixed("related", "Content-Type: text/html\n\n<p>Nf3", photo(9000))), false},
		"photo in the text": {mixed("mixed", "\nLook:", photo(9000), text), true},
		"long text":         {"\n" + strings.Repeat("word ", 2000), true},
	}
	for name, tt := range tests {
		raw := []byte(fromAnn + tt.body)
		head := mailer.Parse(raw[:4000], mailer.ParseOptions{Truncated: true})
		whole := mailer.Parse(raw, mailer.ParseOptions{})
		if head.Incomplete != tt.incomplete || whole.Incomplete ||
			(head.Fingerprint == whole.Fingerprint) == tt.incomplete {
			t.Errorf("%s: incomplete %v, text %.20q", name, head.Incomplete, head.Body.Whole())
		}
	}
}

func TestALargePhotoIsOrdinary(t *testing.T) {
	inHTML := "Content-Type: text/html\n\n<img src=\"data:image/jpeg;base64," + strings.Repeat("A", 14<<20) + "\">Nf3"
	for _, body := range []string{mixed("mixed", photo(14<<20), "\nNf3"), inHTML} {
		if in := parsed(fromAnn + body); in.Problem != "" || strings.TrimSpace(in.Body.Whole()) != "Nf3" {
			t.Errorf("%.30s: problem %q, text %.20q", body, in.Problem, in.Body.Whole())
		}
	}
}

func TestAMailPastALimitIsRefusedWithTheLimit(t *testing.T) {
	var nested strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&nested, "Content-Type: multipart/mixed; boundary=b%d\n\n--b%[1]d\n", i)
	}
	const html = "Content-Type: text/html\n\n"
	for _, tt := range []struct{ body, mentions string }{
		{mixed("mixed", photo(mailer.MaxMailSize+100), "\nNf3"), "40 MB"},
		{nested.String(), "20 levels"},
		{mixed("mixed", slices.Repeat([]string{"\nNf3"}, 5000)...), "200 parts"},
		{strings.Repeat("X-Filler: x\n", 30_000) + "\nNf3", "256 KB"},
		{"\n" + strings.Repeat("x", 600<<10), "512 KB"},
		{strings.Repeat("x\n\n", 6000), "10000 lines"},
		{html + strings.Repeat("x ", 300<<10), "512 KB"},
		{html + strings.Repeat("<b></b>", 200_000), "512 KB"},
		{html + strings.Repeat("<div>", 100_000), "500 levels"},
		{"Content-Type: application/pkcs7-mime; name=smime.p7m\n\nAAAA", "encrypted"},
	} {
		in := parsed(fromAnn + tt.body)
		if !strings.Contains(in.Problem, tt.mentions) || in.Body.Whole() != "" ||
			in.From != "ann@example.org" || in.Incomplete {
			t.Errorf("%.40q: problem %q from %q, want one that mentions %s", tt.body, in.Problem, in.From, tt.mentions)
		}
	}
}

func TestThePlainPartStandsInForUnreadableHTML(t *testing.T) {
	for _, html := range []string{strings.Repeat("<div>", 600), "<p>&nbsp;</p>"} {
		in := parsed(fromAnn + mixed("alternative", "\nNf3", "Content-Type: text/html\n\n"+html))
		if in.Problem != "" || in.Body.Whole() != "Nf3" {
			t.Errorf("%.20s: problem %q, text %q", html, in.Problem, in.Body.Whole())
		}
	}
}

func FuzzParse(f *testing.F) {
	paths, err := filepath.Glob("../testdata/mail/*.eml")
	if err != nil || len(paths) == 0 {
		f.Fatal("no sample mails: ", err)
	}
	captured, _ := filepath.Glob("../testdata/mail/captured/*.eml")
	for _, path := range append(paths, captured...) {
		raw, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(raw, "Hello Morag,\n\nYour opponent played 2. e5, Nc6", len(raw)%2 == 0)
	}
	f.Fuzz(func(t *testing.T, raw []byte, sent string, truncated bool) {
		in := mailer.Parse(raw, mailer.ParseOptions{AuthservID: "mx", Truncated: truncated})
		if strings.ContainsAny(in.From+in.FromName+in.Subject+in.MessageID, "\r\n") {
			t.Errorf("a header value holds a line break: %+v", in)
		}
		for _, p := range in.Body.Typed([]string{sent}) {
			for _, line := range p.Lines {
				if line == "" || !strings.Contains(in.Body.Whole(), line) {
					t.Errorf("typed line %q is not in the mail", line)
				}
			}
		}
		var back mailer.Body
		stored, err := json.Marshal(in.Body)
		if err != nil || json.Unmarshal(stored, &back) != nil || back != in.Body {
			t.Errorf("the body does not survive JSON: %s, %v", stored, err)
		}
	})
}
