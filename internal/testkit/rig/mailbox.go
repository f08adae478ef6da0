package rig

import (
	"context"
	"crypto/tls"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/emersion/go-imap/v2/imapclient"

	"chesspost/internal/mailclient"
	"chesspost/internal/testkit/mailstack"
	"chesspost/mailer"
)

// Maildir returns where Dovecot keeps a user's mail.
func Maildir(stack *mailstack.Stack, user string) string {
	return filepath.Join(stack.Dir(), "mail", user, "Maildir")
}

// Arrivals lists the files of the mail that has been delivered to users who never log in.
func Arrivals(stack *mailstack.Stack, users ...string) (paths []string, err error) {
	for _, user := range users {
		dir := filepath.Join(Maildir(stack, user), "new")
		files, err := os.ReadDir(dir)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for _, file := range files {
			paths = append(paths, filepath.Join(dir, file.Name()))
		}
	}
	return paths, nil
}

// Reader watches players' mailboxes. It reads Dovecot's files, and so works while the servers are down.
type Reader struct {
	stack *mailstack.Stack
	read  map[string]bool
}

// NewReader returns a Reader that has read nothing yet.
func NewReader(stack *mailstack.Stack) *Reader { return &Reader{stack, map[string]bool{}} }

// Fresh returns the mail that some users have got since it was last asked about them.
func (r *Reader) Fresh(users ...string) (mails []mailclient.Mail, err error) {
	paths, err := Arrivals(r.stack, users...)
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		if r.read[path] {
			continue
		}
		raw, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		mail, err := mailclient.Read(raw)
		if err != nil {
			return nil, err
		}
		r.read[path], mails = true, append(mails, mail)
	}
	return mails, nil
}

// Post hands a mail to Postfix, as a player's own provider would.
func Post(ctx context.Context, stack *mailstack.Stack, from, to string, raw []byte) error {
	sender, err := mailer.DialSender(ctx, stack.Inbound())
	if err != nil {
		return err
	}
	defer sender.Close()
	return sender.Send(ctx, from, to, raw)
}

// LogIn opens a user's mailbox as an ordinary mail program does, free to change it.
func LogIn(stack *mailstack.Stack, user string) (*imapclient.Client, error) {
	server := stack.IMAP(user, mailer.TLS)
	client, err := imapclient.DialTLS(server.String(), &imapclient.Options{TLSConfig: TLSConfig(server)})
	if err != nil {
		return nil, err
	}
	if err := client.Login(server.Username, server.Password).Wait(); err != nil {
		return nil, errors.Join(err, client.Close())
	}
	return client, nil
}

// TLSConfig trusts one of the stack's servers.
func TLSConfig(server mailer.Server) *tls.Config {
	return &tls.Config{ServerName: server.Host, RootCAs: server.RootCAs}
}
