package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
	"go.etcd.io/bbolt"

	"chesspost/internal/testkit/mailstack"
	"chesspost/internal/testkit/rig"
)

// bareLoop times the least that any such program must do for each move, one step after another:
// fetch the mail, commit, and send two mails. It uses no code of chesspost's, and keeps its connections open.
func (b *bench) bareLoop(ctx context.Context, club *sampleClub, moves []move, mailSize int) (time.Duration, error) {
	fixed := fixedMail(club.Address(), mailSize)
	path := filepath.Join(club.Dir, "bare.db")
	defer os.Remove(path)
	began := time.Now()
	db, err := bbolt.Open(path, 0o600, nil)
	if err != nil {
		return 0, err
	}
	defer db.Close()
	inbox, err := rig.LogIn(b.stack, club.User)
	if err != nil {
		return 0, err
	}
	defer inbox.Close()
	sender, err := smtp.DialTLS(club.SMTP.String(), rig.TLSConfig(club.SMTP))
	if err != nil {
		return 0, err
	}
	defer sender.Close()
	_, err = inbox.Select("INBOX", &imap.SelectOptions{ReadOnly: true}).Wait()
	err = errors.Join(err, sender.Auth(sasl.NewPlainClient("", club.SMTP.Username, club.SMTP.Password)))
	if err != nil {
		return 0, err
	}

	whole := &imap.FetchItemBodySection{Peek: true}
	for i, m := range moves {
		options := &imap.FetchOptions{BodySection: []*imap.FetchItemBodySection{whole}}
		mails, err := inbox.Fetch(imap.SeqSetNum(uint32(i+1)), options).Collect()
		if err != nil || len(mails) != 1 {
			return 0, errors.Join(fmt.Errorf("the bare loop cannot fetch mail %d", i+1), err)
		}
		fingerprint := sha256.Sum256(mails[0].FindBodySection(whole))
		err = db.Update(func(tx *bbolt.Tx) error {
			seen, err := tx.CreateBucketIfNotExists([]byte("seen"))
			if err != nil {
				return err
			}
			return seen.Put(fingerprint[:], []byte(m.from))
		})
		for _, to := range []string{m.from, mailstack.Address(m.opponent)} {
			err = errors.Join(err, ctx.Err(), sender.SendMail(club.Address(), []string{to}, bytes.NewReader(fixed)))
		}
		if err != nil {
			return 0, err
		}
	}
	return time.Since(began), nil
}

func fixedMail(from string, size int) []byte {
	head := "From: " + from + "\r\nSubject: A fixed mail\r\n\r\n"
	line := strings.Repeat("x", 76) + "\r\n"
	return []byte(head + strings.Repeat(line, (size-len(head))/len(line)))
}
