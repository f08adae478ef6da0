package mailer_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"chesspost/internal/testkit/mailstack"
	"chesspost/mailer"
)

// awaitMail returns the first mail at or after a UID, and relies on IDLE to learn of it.
func awaitMail(t *testing.T, inbox *mailer.Inbox, uid uint32) mailer.Fetched {
	t.Helper()
	for {
		_, err := inbox.Select(t.Context(), "INBOX")
		noError(t, err)
		entries, err := inbox.List(t.Context(), uid)
		noError(t, err)
		fetched, err := inbox.Fetch(t.Context(), entries, 1<<20)
		noError(t, err)
		if len(fetched) > 0 {
			return fetched[0]
		}
		waitEnds(t, inbox, nil)
	}
}

func TestAgainstDovecotAndPostfix(t *testing.T) {
	t.Parallel()
	stack := mailstack.ForTest(t, "chess", "tls", "starttls", "photos", "bounces", "parts")
	chess := mailstack.Address("chess")

	for _, security := range []mailer.Security{mailer.TLS, mailer.StartTLS} {
		user := security.String()
		t.Run("a mail goes round with "+user, func(t *testing.T) {
			inbox := openInbox(t, stack.IMAP(user, security))
			raw, err := mailer.Compose(mailer.Outgoing{
				From: mailer.Address{Email: chess}, To: mailer.Address{Name: "Zoë", Email: mailstack.Address(user)},
				Subject: "Zoë – Bob [k7q2]", Text: "before\n.\n.after",
			})
			noError(t, err)
			noError(t, openSender(t, stack.SMTP("chess", security)).Send(t.Context(), chess, mailstack.Address(user),
				raw))
			got := awaitMail(t, inbox, 1)
			if !bytes.HasSuffix(got.Raw, raw) || got.Truncated || time.Since(got.Arrived).Abs() > time.Minute {
				t.Errorf("sent:\n%s\ngot at %v:\n%s", raw, got.Arrived, got.Raw)
			}
			found, err := inbox.Search(t.Context(), got.Arrived,
				mailer.Match{From: []string{"nobody@example.org"}, Subject: []string{"k7q2", "é"}})
			if err != nil || len(found) != 1 {
				t.Errorf("Search gives %v, %v", found, err)
			}
			unread, err := os.ReadDir(filepath.Join(stack.Dir(), "mail", user, "Maildir", "new"))
			if err != nil || len(unread) != 1 {
				t.Errorf("the mail is no longer new and unflagged: %v, %v", unread, err)
			}
			folders, err := inbox.Folders(t.Context())
			if err != nil || !slices.Contains(folders, mailer.Folder{Name: "Junk", Role: mailer.RoleJunk}) {
				t.Errorf("Folders gives %v, %v", folders, err)
			}
		})
	}

	t.Run("a mail with every kind of part arrives unchanged", func(t *testing.T) {
		out := sampleOutgoing()
		out.To = mailer.Address{Name: strings.Repeat("Zoë ", 40), Email: mailstack.Address("parts")}
		out.Subject, out.Text = strings.Repeat("Zoë – Bob ", 20)+"[k7q2]", strings.Repeat("♞", 2000)
		raw, err := mailer.Compose(out)
		noError(t, err)
		noError(t, openSender(t, stack.Inbound()).Send(t.Context(), clubAddress, out.To.Email, raw))
		got := awaitMail(t, openInbox(t, stack.IMAP("parts", mailer.TLS)), 1)
		in := mailer.Parse(got.Raw, mailer.ParseOptions{})
		plain, _ := in.Body.Alternative()
		if !bytes.HasSuffix(got.Raw, raw) || in.Subject != out.Subject || plain.Whole() != out.Text+"\n" {
			t.Errorf("sent:\n%s\ngot:\n%s", raw, got.Raw)
		}
	})

	t.Run("faults are named", func(t *testing.T) {
		faults := []struct {
			spoil func(*mailer.Server)
			kind  mailer.FailureKind
			words string
		}{
			{func(s *mailer.Server) { s.Password = "hunter2" }, mailer.Login, "wrong username or password"},
			{func(s *mailer.Server) { s.RootCAs = nil }, mailer.Certificate, "ca_file"},
			{func(s *mailer.Server) {
				s.Security = map[mailer.Security]mailer.Security{mailer.TLS: mailer.StartTLS}[s.Security]
				s.Timeout = 3 * time.Second
			}, mailer.Network, "security and port do not match"},
		}
		for _, fault := range faults {
			for _, security := range []mailer.Security{mailer.TLS, mailer.StartTLS} {
				imap, smtp := stack.IMAP("chess", security), stack.SMTP("chess", security)
				fault.spoil(&imap)
				fault.spoil(&smtp)
				_, err := mailer.DialInbox(t.Context(), imap)
				wantFailure(t, err, fault.kind, fault.words)
				_, err = mailer.DialSender(t.Context(), smtp)
				wantFailure(t, err, fault.kind, fault.words)
			}
		}
	})

	t.Run("only the head of a large mail is fetched", func(t *testing.T) {
		large := []byte("Subject: photo\r\n\r\n" + strings.Repeat(strings.Repeat("x", 70)+"\r\n", 30_000))
		noError(t, openSender(t, stack.Inbound()).Send(t.Context(), "ann@example.org", mailstack.Address("photos"),
			large))
		got := awaitMail(t, openInbox(t, stack.IMAP("photos", mailer.TLS)), 1)
		if !got.Truncated || len(got.Raw) != 1<<20 {
			t.Errorf("got %d of %d bytes, truncated %v", len(got.Raw), got.Size, got.Truncated)
		}
	})

	t.Run("unknown recipients are rejected or bounce", func(t *testing.T) {
		from := mailstack.Address("bounces")
		sender := openSender(t, stack.SMTP("bounces", mailer.StartTLS))
		wantFailure(t, sender.Send(t.Context(), from, "ann@elsewhere.invalid", shortMail), mailer.Refused,
			"ann@elsewhere.invalid")
		noError(t, sender.Send(t.Context(), from, mailstack.Address("nobody"), shortMail))
		got := awaitMail(t, openInbox(t, stack.IMAP("bounces", mailer.TLS)), 1)
		if !bytes.Contains(got.Raw, []byte("Action: failed")) {
			t.Errorf("this is no bounce:\n%s", got.Raw)
		}
		bounce := mailer.Parse(got.Raw, mailer.ParseOptions{}).Bounce
		if bounce == nil || bounce.Recipient != mailstack.Address("nobody") {
			t.Errorf("the bounce is read as %+v", bounce)
		}
	})

	t.Run("a sender outlives a restart", func(t *testing.T) {
		sender := openSender(t, stack.SMTP("chess", mailer.TLS))
		noError(t, stack.Stop())
		_, err := mailer.DialInbox(t.Context(), stack.IMAP("chess", mailer.TLS))
		wantFailure(t, err, mailer.Network, "refused")
		noError(t, stack.Start())
		noError(t, sender.Send(t.Context(), chess, mailstack.Address("tls"), shortMail))
		got := awaitMail(t, openInbox(t, stack.IMAP("tls", mailer.TLS)), 2)
		if !bytes.Contains(got.Raw, []byte("Subject: e4")) {
			t.Errorf("got:\n%s", got.Raw)
		}
	})
}
