package mailer_test

import (
	"encoding/base64"
	"strings"
	"testing"

	"chesspost/mailer"
)

var shortMail = []byte("Subject: e4\r\n\r\ne4\r\n")

func TestRefusalsSayWhomTheyConcern(t *testing.T) {
	tests := []struct {
		at, reply string
		kind      mailer.FailureKind
	}{
		{"RCPT", "550 5.1.1 No such user", mailer.Rejected},
		{"RCPT", "550 5.1.1 <ratelimit@example.org>: Recipient address rejected: User unknown", mailer.Rejected},
		{"RCPT", "554 5.7.1 Relay access denied", mailer.Refused},
		{"RCPT", "552 5.2.2 The account is over quota", mailer.Refused},
		{"RCPT", "452 4.2.2 Mailbox over quota", mailer.Temporary},
		{"RCPT", "450 4.2.1 The user is receiving mail above a rate limit", mailer.Temporary},
		{"RCPT", "451 4.7.1 Greylisted", mailer.Temporary},
		{"RCPT", "554 5.7.1 Recipient address rejected: Rate limit reached", mailer.Refused},
		{"RCPT", "550 5.1.90 You have reached your daily limit for message recipients", mailer.Refused},
		{"RCPT", "553 5.7.1 Sender address rejected: not owned by user", mailer.Refused},
		{"MAIL", "550 5.4.5 Daily user sending quota exceeded", mailer.Quota},
		{"MAIL", "450 4.7.1 Error: too much mail from this client", mailer.Temporary},
		{"MAIL", "451 4.7.0 Slow down, and come back in 90 seconds", mailer.Quota},
		{"MAIL", "530 5.7.0 Authentication required", mailer.Login},
		{"MAIL", "550 5.7.1 Account disabled", mailer.Account},
		{"MAIL", "552 5.3.4 Message size exceeds fixed limit", mailer.Refused},
		{"MAIL", "451 4.3.0 Local problem", mailer.Temporary},
		{"DATA", "550 5.4.5 Daily limit", mailer.Quota},
		{"DATA", "421 4.3.2 Shutting down", mailer.Network},
		{".", "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException", mailer.Refused},
		{".", "550 5.1.8 Access denied", mailer.Account},
		{".", "554 5.7.1 This looks like spam", mailer.Refused},
		{".", "451 4.3.0 Queue file write error", mailer.Temporary},
	}
	for _, tt := range tests {
		t.Run(tt.reply, func(t *testing.T) {
			accept := map[bool]string{true: "354 go on\n", false: "250 ok\n"}[tt.at == "DATA"]
			server := scriptSMTP(t, replies{tt.at: {tt.reply + "\n", accept}})
			sender := openSender(t, server.Server)
			wantFailure(t, sender.Send(t.Context(), clubAddress, "ratelimit@example.org", shortMail), tt.kind, tt.reply)
			noError(t, sender.Send(t.Context(), clubAddress, "bob@example.org", shortMail))
			reused := strings.Count(server.transcript(), "AUTH") == 1
			want := tt.kind == mailer.Temporary || tt.kind == mailer.Rejected || tt.kind == mailer.Refused
			if reused != want {
				t.Errorf("connection reused = %v, want %v", reused, want)
			}
		})
		t.Run("pipelined "+tt.reply, func(t *testing.T) {
			script := replies{"EHLO": {offersPipelining}}
			refusal := tt.reply
			for _, command := range []string{"MAIL", "RCPT", "DATA", "."} {
				accept := map[bool]string{true: "354 go on\n", false: "250 ok\n"}[command == "DATA"]
				if command == tt.at || refusal != tt.reply && command != "." {
					script[command] = []string{refusal + "\n", accept}
					refusal = "503 5.5.1 Out of order"
				}
			}
			server := scriptSMTP(t, script)
			sender := openSender(t, server.Server)
			wantFailure(t, sender.Send(t.Context(), clubAddress, "ratelimit@example.org", shortMail), tt.kind, tt.reply)
			if tt.kind != mailer.Temporary && tt.kind != mailer.Rejected && tt.kind != mailer.Refused {
				return // the connection is closed, with part of the script unused
			}
			noError(t, sender.Send(t.Context(), clubAddress, "bob@example.org", shortMail))
			if heard := server.transcript(); strings.Count(heard, "AUTH") != 1 {
				t.Errorf("the connection was not used again:\n%s", heard)
			}
		})
	}
}

const offersPipelining = "250-mail.example.org\n250-PIPELINING\n250 AUTH PLAIN\n"

func TestCommandsArePipelinedOnlyIfTheServerOffersIt(t *testing.T) {
	// This server says nothing until it has all three commands.
	patient := scriptSMTP(t, replies{
		"EHLO": {offersPipelining}, "MAIL": {""}, "RCPT": {""}, "DATA": {"250 ok\n250 ok\n354 go on\n"}, "e4": {""},
	})
	noError(t, openSender(t, patient.Server).Send(t.Context(), clubAddress, "ann@example.org", []byte("e4\r\n")))

	plain := scriptSMTP(t, replies{"MAIL": {"451 4.3.0 Later\n"}})
	err := openSender(t, plain.Server).Send(t.Context(), clubAddress, "ann@example.org", shortMail)
	if wantFailure(t, err, mailer.Temporary, "Later"); strings.Contains(plain.transcript(), "RCPT") {
		t.Errorf("the server heard:\n%s", plain.transcript())
	}
}

func TestAServerThatTakesDataForARefusedRecipientGetsNoMail(t *testing.T) {
	server := scriptSMTP(t, replies{
		"EHLO": {offersPipelining}, "RCPT": {"550-5.1.1 No such\n550 5.1.1 user\n", "250 ok\n"},
	})
	sender := openSender(t, server.Server)
	wantFailure(t, sender.Send(t.Context(), clubAddress, "ann@example.org", shortMail), mailer.Rejected,
		"ann@example.org: 550 5.1.1 No such user")
	noError(t, sender.Send(t.Context(), clubAddress, "bob@example.org", shortMail))
	heard := server.transcript()
	if strings.Count(heard, "Subject") != 1 || strings.Count(heard, "\n.") != 1 || strings.Contains(heard, "RSET") {
		t.Errorf("the server heard:\n%s", heard)
	}
}

func TestTheEnvelopeUsesWhatTheServerOffers(t *testing.T) {
	server := scriptSMTP(t, replies{"EHLO": {"250-hello\n250-SIZE 1000\n250-8BITMIME\n250 SMTPUTF8\n"}})
	noError(t, openSender(t, server.Server).Send(t.Context(), "", "zoë@example.org", []byte(".\r\ne4\r\n")))
	const want = "MAIL FROM:<> BODY=8BITMIME SIZE=7 SMTPUTF8\nRCPT TO:<zoë@example.org>\nDATA\n..\ne4\n."
	if heard := server.transcript(); !strings.HasSuffix(heard, want) {
		t.Errorf("the server heard:\n%s\nwant it to end:\n%s", heard, want)
	}
}

func TestADroppedConnectionIsRedialledOnlyBeforeTheMailHasGone(t *testing.T) {
	for _, farewell := range []string{thenDrop, "421 4.4.2 Idle too long\n" + thenDrop} {
		server := scriptSMTP(t, replies{"MAIL": {farewell, "250 ok\n"}, ".": {"250 ok\n", thenDrop}})
		sender := openSender(t, server.Server)
		noError(t, sender.Send(t.Context(), clubAddress, "ann@example.org", shortMail))
		wantFailure(t, sender.Send(t.Context(), clubAddress, "bob@example.org", shortMail), mailer.Network,
			"closed the connection")
		if sent := strings.Count(server.transcript(), "Subject"); sent != 2 {
			t.Errorf("%d mails went, want 2:\n%s", sent, server.transcript())
		}
	}
}

func TestNoSMTPCallHangs(t *testing.T) {
	t.Parallel()
	for name, script := range map[string]replies{
		"hello": {"EHLO": {thenHang}}, "login": {"AUTH": {thenHang}}, "recipient": {"RCPT": {thenHang}},
		"final dot": {".": {thenHang}}, "pipelined": {"EHLO": {offersPipelining}, "RCPT": {thenHang}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := scriptSMTP(t, script)
			server.Timeout = hangLimit
			sender, err := mailer.DialSender(t.Context(), server.Server)
			if err == nil {
				defer sender.Close()
				err = sender.Send(t.Context(), clubAddress, "ann@example.org", shortMail)
			}
			wantFailure(t, err, mailer.Network, "did not answer within 1s")
		})
	}
}

func TestABadAddressNeverReachesTheServer(t *testing.T) {
	server := scriptSMTP(t, nil)
	sender := openSender(t, server.Server)
	for _, to := range []string{
		"", "ann", "ann@example.org>\r\nRCPT TO:<bob@example.org", "ann@example.org> NOTIFY=NEVER", "zoë@example.org",
	} {
		wantFailure(t, sender.Send(t.Context(), clubAddress, to, shortMail), mailer.Rejected, "address")
	}
	noError(t, sender.Send(t.Context(), clubAddress, "ann@bücher.example", shortMail))
	if heard := server.transcript(); strings.Count(heard, "RCPT") != 1 ||
		!strings.Contains(heard, "<ann@xn--bcher-kva.example>") {
		t.Errorf("the server heard:\n%s", heard)
	}
}

func TestSMTPLogins(t *testing.T) {
	encode := func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }
	openSender(t, scriptSMTP(t, replies{
		"EHLO": {"250-hello\n250 AUTH LOGIN\n"}, "AUTH LOGIN": {"334 " + encode("User Name") + "\n"},
		encode(clubAddress): {"334 " + encode("password") + "\n"}, encode("hunter2"): {"235 welcome\n"},
	}).Server)
	_, err := mailer.DialSender(t.Context(), scriptSMTP(t, replies{"AUTH": {"535 5.7.8 Bad credentials\n"}}).Server)
	wantFailure(t, err, mailer.Login, "wrong username or password")
	_, err = mailer.DialSender(t.Context(), scriptSMTP(t, replies{"AUTH": {"454 4.7.0 Backend down\n"}}).Server)
	wantFailure(t, err, mailer.Network, "Backend down")
}
