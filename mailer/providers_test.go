package mailer_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"chesspost/mailer"
)

func TestDMARCIsFoundWhereProvidersPutIt(t *testing.T) {
	named := func(id string) mailer.ParseOptions { return mailer.ParseOptions{AuthservID: id} }
	for name, tt := range map[string]struct {
		fields []string
		opt    mailer.ParseOptions
	}{
		"iCloud": {[]string{
			"bimi.icloud.com; bimi=skipped", "dmarc.icloud.com; dmarc=RESULT header.from=example.org",
			"dkim-verifier.icloud.com; dkim=none", "spf.icloud.com; spf=none",
		}, named("icloud.com")},
		"Fastmail, named by another of its hosts": {[]string{
			"mx4.messagingengine.com; x-csa=none", "mx4.messagingengine.com; bimi=skipped",
			"mx4.messagingengine.com; arc=none", "mx4.messagingengine.com; dkim=none; dmarc=RESULT",
		}, named("mx1.messagingengine.com")},
		"Yahoo": {[]string{"atlas206.free.mail.ne1.yahoo.com; dkim=unknown; dmarc=RESULT(p=NONE)"}, named("yahoo.com")},
		"Microsoft": {[]string{"mx.microsoft.com 1; spf=pass; dmarc=RESULT action=none"},
			mailer.ParseOptions{Microsoft: true}},
	} {
		for result, want := range map[string]mailer.Doubt{"fail": mailer.FailedDMARC, "pass": mailer.NoDoubt} {
			id, _, _ := strings.Cut(tt.fields[0], ";")
			fields := slices.Concat(tt.fields, []string{id + "; dmarc=pass"}) // the sender's own comes last
			header := "Authentication-Results: " + strings.Join(fields, "\nAuthentication-Results: ") + "\n"
			raw := strings.ReplaceAll(header, "RESULT", result) + fromAnn + "\n"
			if got := mailer.Parse([]byte(raw), tt.opt).Doubt; got != want {
				t.Errorf("%s, with dmarc=%s: the doubt is %q", name, result, got)
			}
		}
	}
	if named("icloud.com").Heeds("noticloud.com") {
		t.Error("a look-alike domain is heeded")
	}
}

func TestReportsTellFailureFromDelayAndSayWhoIsAtFault(t *testing.T) {
	for _, tt := range []struct{ prose, status, want string }{
		{"It was not sent.", "", "failed: It was not sent."},
		{"Delivery is delayed.", "", "delayed: Delivery is delayed."},
		{"Sorry.", "Status: 5.1.1\nDiagnostic-Code: smtp; unknown\n", "failed at the recipient: 5.1.1 unknown"},
		{"Sorry.", "Status: 4.4.1\n", "delayed: 4.4.1 Sorry."},
		{"Sorry.", "Action: failed\nStatus: 5.0.0\nDiagnostic-Code: smtp; 552 5.2.2 full\n",
			"failed at the recipient: 552 5.2.2 full"},
		{"Sorry.", "Action: failed\nStatus: 5.1.8\n", "failed: 5.1.8 Sorry."},
		{"Sorry.", "Action: delivered\n\nAction: delayed\n\nAction: relayed\n", "delayed: Sorry."},
		{"Done.", "Action: delivered\nStatus: 2.0.0\n", ""},
	} {
		in := parsed("From: mailer-daemon@example.org\n" +
			mixed("report", "\n"+tt.prose, "Content-Type: message/delivery-status\n\n"+tt.status))
		var got string
		switch {
		case in.Delay != nil:
			got = "delayed: " + in.Delay.Reason()
		case in.Bounce != nil && in.Bounce.BlamesRecipient():
			got = "failed at the recipient: " + in.Bounce.Reason()
		case in.Bounce != nil:
			got = "failed: " + in.Bounce.Reason()
		}
		if got != tt.want {
			t.Errorf("%q, %q: got %q, want %q", tt.prose, tt.status, got, tt.want)
		}
	}
}

func TestNoHelloCallsThisMachineLocalhost(t *testing.T) {
	for _, security := range []mailer.Security{mailer.None, mailer.StartTLS} {
		server := scriptSMTP(t, nil)
		server.Security = security
		if sender, err := mailer.DialSender(t.Context(), server.Server); err == nil {
			sender.Close()
		}
		if hello, _, _ := strings.Cut(server.transcript(), "\n"); !strings.Contains(hello, ".") ||
			strings.Contains(hello, "localhost") {
			t.Errorf("with security %v we said %q", security, hello)
		}
	}
}

func TestRefusedLoginsSayWhatToDo(t *testing.T) {
	dial := func(reply string) error {
		_, err := mailer.DialSender(t.Context(), scriptSMTP(t, replies{"AUTH": {reply + "\n"}}).Server)
		return err
	}
	wantFailure(t, dial("535 5.7.139 Authentication unsuccessful, SmtpClientAuthentication is disabled"),
		mailer.Login, "Authenticated SMTP")
	if err := dial("535 5.7.139 Disabled"); strings.Contains(err.Error(), "password") {
		t.Errorf("the password is blamed: %v", err)
	}
	for reply, wait := range map[string]time.Duration{
		"454 4.7.0 Too many login attempts, please try again later. a1-20020s12ms - gsmtp": 0,
		"454 Only 5 logins in 1 minute: wait 2.5 s":                                        2500 * time.Millisecond,
		"454 Not now (0.002 + 0.000 + 1.001 secs).":                                        0,
		"421 Come back in 999999999 hours":                                                 time.Hour,
	} {
		failure, ok := errors.AsType[*mailer.Failure](dial(reply))
		if !ok || !failure.Busy || failure.RetryAfter != wait {
			t.Errorf("%s: got %#v, want a busy server and a wait of %v", reply, failure, wait)
		}
	}
}

func TestAFolderIsAskedForAsTheServerSpeltIt(t *testing.T) {
	server := scriptIMAP(t, "", replies{"LIST": {"* LIST () \"/\" a\tb\n* LIST () NIL {3}\nQ&A\n" +
		"* LIST () \"\\\\\" \"R&-D \\\"1\\\"\" (\"X\" (\"y\"))\n* LIST () \"/\" \"Q&-A\"\nTAG OK done\n"}})
	inbox := openInbox(t, server.Server)
	folders, err := inbox.Folders(t.Context())
	noError(t, err)
	for _, folder := range folders {
		_, err := inbox.Select(t.Context(), folder.Name)
		noError(t, err)
	}
	for _, want := range []string{"\"a\tb\"", `"Q&A"`, `"Q&-A"`, `"R&-D \"1\""`} {
		if !strings.Contains(server.transcript(), "EXAMINE "+want) {
			t.Errorf("%s was not opened; the folders are %q", want, folders[1].Name)
		}
	}
}
