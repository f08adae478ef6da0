package localmail

import (
	"errors"
	"strings"
	"testing"
	"time"

	"chesspost/mailer"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestMailIsStampedAndDeliveredUnlessRefused(t *testing.T) {
	now := time.Date(2027, 1, 14, 9, 12, 0, 0, time.UTC)
	servers := must(Start(Options{Now: func() time.Time { return now }, OnMail: func(mail Mail) error {
		if strings.Contains(string(mail.Raw), "too many") {
			return Refusal(550, "5.4.5 Daily sending quota exceeded")
		}
		return nil
	}}))
	defer servers.Close()
	servers.AddUser("ann@example.org", "secret")
	sender := must(mailer.DialSender(t.Context(), servers.SMTP("ann@example.org")))
	defer sender.Close()
	for _, tt := range []struct{ to, subject, want string }{
		{"nobody@example.org", "e4", "rejected"},
		{"ann@example.org", "too many", "quota"},
		{"Ann+tag@example.org", "e4", ""},
	} {
		err := sender.Send(t.Context(), "bob@example.org", tt.to, []byte("Subject: "+tt.subject+"\r\n\r\n"))
		got, failure := "", new(mailer.Failure)
		if errors.As(err, &failure) {
			got = failure.Kind.String()
		}
		if got != tt.want {
			t.Errorf("%+v: got %v", tt, err)
		}
	}
	inbox := must(mailer.DialInbox(t.Context(), servers.IMAP("ann@example.org")))
	defer inbox.Close()
	must(inbox.Select(t.Context(), Inbox))
	mails := must(inbox.Fetch(t.Context(), must(inbox.List(t.Context(), 1)), 0))
	if len(mails) != 1 || string(mails[0].Raw) != "Return-Path: <bob@example.org>\r\nSubject: e4\r\n\r\n" ||
		!mails[0].Arrived.Equal(now) {
		t.Errorf("the inbox holds %+v", mails)
	}
}

func TestCloseStopsServersThatHaveOnlyJustStarted(t *testing.T) {
	for range 20 {
		servers := must(Start(Options{}))
		if err := errors.Join(servers.Close(), servers.Close()); err != nil {
			t.Fatal(err)
		}
	}
}
