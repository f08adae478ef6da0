package mailer_test

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"chesspost/mailer"
)

const hangLimit = time.Second

var twoEntries = []mailer.Entry{{UID: 1, Size: 5}, {UID: 2, Size: 5}}

func fetchLine(uid int, body string) string {
	return fmt.Sprintf("* %d FETCH (UID %[1]d RFC822.SIZE 5 BODY[] {%d}\n%s)\n", uid, len(body), body)
}

func TestNoIMAPCallHangs(t *testing.T) {
	t.Parallel()
	for _, command := range []string{"LOGIN", "LIST", "EXAMINE", "UID SEARCH", "UID FETCH", "NOOP", "IDLE", "+"} {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			script := replies{"IDLE": {"+ idling\n"}}
			script[command] = []string{thenHang}
			server := scriptIMAP(t, "IDLE", script)
			server.Timeout = hangLimit
			wantFailure(t, pollOnce(t.Context(), server.Server), mailer.Network, "did not answer within 1s")
		})
	}
}

func pollOnce(ctx context.Context, server mailer.Server) error {
	inbox, err := mailer.DialInbox(ctx, server)
	if err != nil {
		return err
	}
	defer inbox.Close()
	_, foldersErr := inbox.Folders(ctx)
	_, selectErr := inbox.Select(ctx, "INBOX")
	_, listErr := inbox.List(ctx, 1)
	_, fetchErr := inbox.Fetch(ctx, twoEntries, 0)
	return errors.Join(foldersErr, selectErr, listErr, fetchErr, inbox.Wait(ctx, time.Millisecond, nil))
}

func TestCancellingEndsACallAtOnce(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	server := serveScript(t, thenHang, func() func(string) string { cancel(); return nil })
	if _, err := mailer.DialInbox(ctx, server.Server); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}

func TestFetchLosesNoMailAndCutsNoneUnannounced(t *testing.T) {
	const ok, stillTwo = "TAG OK done\n", "* SEARCH 2\nTAG OK done\n"
	first, second := fetchLine(1, "first"), fetchLine(2, "other")
	tests := []struct {
		name   string
		script replies
		want   string
	}{
		{"dropped inside a literal", replies{"UID FETCH": {first + "* 2 FETCH (UID 2 BODY[] {5}\not" + thenDrop}},
			"network"},
		{"dropped before the end", replies{"UID FETCH": {first + thenDrop}}, "network"},
		{"vanished", replies{"UID FETCH": {first + ok}, "UID SEARCH": {"* SEARCH\n" + ok}}, "1=first"},
		{"vanished, with a refusal", replies{"UID FETCH 1:2": {first + "TAG NO gone\n"}, "UID FETCH 1 ": {first + ok},
			"UID SEARCH": {"* SEARCH 1\n" + ok}}, "1=first"},
		{"vanished, leaving an empty body", replies{"UID FETCH": {first + fetchLine(2, "") + ok}}, "1=first"},
		{"displaced by a change of flags", replies{
			"UID FETCH":  {first + "* 2 FETCH (UID 2 FLAGS (\\Seen))\n" + second + ok, second + ok},
			"UID SEARCH": {stillTwo},
		}, "1=first 2=other"},
		{"out of order", replies{"UID FETCH": {second + first + ok}}, "1=first 2=other"},
		{"one is damaged", replies{
			"UID FETCH":  {first + "TAG NO damaged\n", first + ok, "TAG NO damaged\n"},
			"UID SEARCH": {"* SEARCH 1 2\n" + ok, stillTwo},
		}, "1=first 2=..."},
		{"all are refused", replies{
			"UID FETCH":  {"TAG NO system error\n"},
			"UID SEARCH": {"* SEARCH 1 2\n" + ok, "* SEARCH 1\n" + ok, stillTwo},
		}, "temporary"},
		{"the server is busy", replies{"UID FETCH": {first + "TAG NO [LIMIT] later\n"}}, "network"},
		{"longer than its stated size", replies{"UID FETCH": {first + fetchLine(2, "far too long") + ok}},
			"1=first 2=far too ..."},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			fetched, err := openInbox(t, scriptIMAP(t, "", tt.script).Server).Fetch(t.Context(), twoEntries, 8)
			var got []string
			for _, mail := range fetched {
				got = append(got,
					fmt.Sprintf("%d=%s%s", mail.UID, mail.Raw, map[bool]string{true: "..."}[mail.Truncated]))
			}
			if failure := new(mailer.Failure); errors.As(err, &failure) {
				got = append(got, failure.Kind.String())
			}
			if strings.Join(got, " ") != tt.want {
				t.Errorf("got %q (%v), want %q", got, err, tt.want)
			}
		})
	}
}

func TestListDoesNotSkipAMailThatTheServerFailsToDescribe(t *testing.T) {
	server := scriptIMAP(t, "", replies{
		"UID SEARCH": {"* SEARCH 1 2\nTAG OK done\n", "* SEARCH 1\nTAG OK done\n"},
		"UID FETCH":  {"* 2 FETCH (UID 2 RFC822.SIZE 5 INTERNALDATE \"01-Jan-2027 10:00:00 +0000\")\nTAG OK done\n"},
	})
	_, err := openInbox(t, server.Server).List(t.Context(), 1)
	wantFailure(t, err, mailer.Temporary, "mail 1 in INBOX")
}

func TestSelectWorksOutAMissingUIDNext(t *testing.T) {
	server := scriptIMAP(t, "", replies{
		"EXAMINE":      {"* 2 EXISTS\n* OK [UIDVALIDITY 7] ok\nTAG OK done\n"},
		"UID SEARCH 2": {"* SEARCH 41\nTAG OK done\n"},
	})
	state, err := openInbox(t, server.Server).Select(t.Context(), "INBOX")
	if want := (mailer.FolderState{UIDValidity: 7, UIDNext: 42, Count: 2}); err != nil || state != want {
		t.Errorf("got %+v, %v; want %+v", state, err, want)
	}
}

func TestFoldersGoByAttributeThenByName(t *testing.T) {
	server := scriptIMAP(t, "", replies{"LIST": {`* LIST (\Noselect) "/" "[Gmail]"
* LIST (\Junk) "/" "[Gmail]/Okand"
* LIST () "/" "Inbox"
* LIST () "." "INBOX.Spam"
* LIST () "/" "Entw&APw-rfe"
* LIST () "/" "Sent Items"
* LIST () "/" "Old/Sent"
TAG OK done
`}})
	got, err := openInbox(t, server.Server).Folders(t.Context())
	want := []mailer.Folder{
		{Name: "INBOX", Role: mailer.RoleInbox}, {Name: "Entwürfe", Role: mailer.RoleDrafts},
		{Name: "INBOX.Spam", Role: mailer.RoleJunk},
		{Name: "Old/Sent", Role: mailer.RoleOther}, {Name: "Sent Items", Role: mailer.RoleSent},
		{Name: "[Gmail]/Okand", Role: mailer.RoleJunk},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestWaitWithoutIDLE(t *testing.T) {
	server := scriptIMAP(t, "", replies{"NOOP": {"TAG OK done\n", "* 1 EXPUNGE\n* 2 EXISTS\nTAG OK done\n"}})
	inbox := openInbox(t, server.Server)
	noError(t, inbox.Wait(t.Context(), time.Millisecond, nil))
	waitEnds(t, inbox, nil)
	if strings.Contains(server.transcript(), "IDLE") {
		t.Errorf("IDLE was sent to a server that does not offer it:\n%s", server.transcript())
	}
}

func TestARepeatedCountIsNotNewMail(t *testing.T) {
	server := scriptIMAP(t, "IDLE", replies{"NOOP": {"* 2 EXISTS\nTAG OK done\n"}, "IDLE": {"+ idling\n"}})
	noError(t, openInbox(t, server.Server).Wait(t.Context(), time.Millisecond, nil))
	if !strings.Contains(server.transcript(), "IDLE") {
		t.Errorf("the wait never began:\n%s", server.transcript())
	}
}

func TestWaitNoticesADroppedConnection(t *testing.T) {
	server := scriptIMAP(t, "IDLE", replies{"IDLE": {"+ idling\n" + thenDrop}})
	wantFailure(t, openInbox(t, server.Server).Wait(t.Context(), time.Hour, nil), mailer.Network, "IMAP server")
}

func TestIMAPLoginFailuresAreNamed(t *testing.T) {
	tests := []struct {
		reply string
		kind  mailer.FailureKind
		words string
	}{
		{"TAG NO [AUTHENTICATIONFAILED] Invalid credentials\n", mailer.Login, "wrong username or password"},
		{"TAG BAD cannot parse hunter2\n", mailer.Login, "cannot parse ***"},
		{"TAG NO [UNAVAILABLE] Backend down\n", mailer.Network, "Backend down"},
		{"TAG NO [ALERT] Too many simultaneous connections\n", mailer.Network, "simultaneous"},
	}
	for _, tt := range tests {
		_, err := mailer.DialInbox(t.Context(), scriptIMAP(t, "", replies{"LOGIN": {tt.reply}}).Server)
		wantFailure(t, err, tt.kind, tt.words)
	}
}

func TestXOAUTH2(t *testing.T) {
	proof := base64.StdEncoding.EncodeToString([]byte("user=chess@example.org\x01auth=Bearer good\x01\x01"))
	imap := scriptIMAP(t, "SASL-IR AUTH=XOAUTH2", replies{
		"AUTHENTICATE XOAUTH2 " + proof: {"TAG OK welcome\n"}, "AUTHENTICATE": {"+ e30=\n"}, "+": {"TAG NO expired\n"},
	}).Server
	smtp := scriptSMTP(t, replies{"AUTH XOAUTH2 " + proof: {"235 welcome\n"}, "AUTH": {"334 e30=\n"},
		"EHLO": {"250-hello\n250 AUTH XOAUTH2\n"},
		"QUIT": {"221 bye\n"}, "": {"535 5.7.3 expired\n"}}).Server
	dialBoth := func(token string, err error) []error {
		imap.Token = func(context.Context) (string, error) { return token, err }
		smtp.Token = imap.Token
		_, imapErr := mailer.DialInbox(t.Context(), imap)
		_, smtpErr := mailer.DialSender(t.Context(), smtp)
		return []error{imapErr, smtpErr}
	}
	noError(t, errors.Join(dialBoth("good", nil)...))
	for _, err := range dialBoth("hunter2", nil) {
		wantFailure(t, err, mailer.Login, "expired")
	}
	for _, err := range dialBoth("", errors.New("nobody has signed in")) {
		wantFailure(t, err, mailer.Login, "nobody has signed in")
	}
	for _, err := range dialBoth("", &mailer.Failure{Kind: mailer.Network, Err: errors.New("token server down")}) {
		wantFailure(t, err, mailer.Network, "token server down")
	}
}

func TestMixUpsAreNamed(t *testing.T) {
	imap, smtp := scriptIMAP(t, "", replies{"STARTTLS": {"TAG BAD unknown\n"}}), scriptSMTP(t, nil)
	_, err := mailer.DialInbox(t.Context(), smtp.Server)
	wantFailure(t, err, mailer.Network, "not an IMAP server")
	_, err = mailer.DialSender(t.Context(), imap.Server)
	wantFailure(t, err, mailer.Network, "not an SMTP server")
	for security, words := range map[mailer.Security]string{
		mailer.TLS: "Set security: starttls", mailer.StartTLS: "does not offer STARTTLS",
	} {
		imap.Security, smtp.Security = security, security
		_, err = mailer.DialInbox(t.Context(), imap.Server)
		wantFailure(t, err, mailer.Network, words)
		_, err = mailer.DialSender(t.Context(), smtp.Server)
		wantFailure(t, err, mailer.Network, words)
	}
	heard := imap.transcript() + smtp.transcript()
	if strings.Contains(heard, "LOGIN") || strings.Contains(heard, "AUTH") {
		t.Errorf("a login was sent in plain text:\n%q", heard)
	}
}

func TestOnlyThisMachineIsLoopback(t *testing.T) {
	for host, want := range map[string]bool{
		"127.0.0.1": true, "::1": true, "LocalHost": true, "localhost.example.org": false,
		"127.0.0.1.example.org": false, "192.0.2.1": false, "": false,
	} {
		if got := (mailer.Server{Host: host}).Loopback(); got != want {
			t.Errorf("Loopback(%q) = %v", host, got)
		}
	}
}
