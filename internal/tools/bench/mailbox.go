package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/emersion/go-imap/v2"

	"chesspost/internal/testkit/rig"
)

// fill puts mails straight into a club's inbox, which is far quicker than sending them, and has Dovecot index them.
func (b *bench) fill(club *sampleClub, count int, arrived time.Time, mail func(i int) []byte) error {
	client, err := rig.LogIn(b.stack, club.User)
	if err != nil {
		return err
	}
	defer client.Close()
	if _, err := client.Select("INBOX", nil).Wait(); err != nil {
		return err
	}
	for i := range count {
		raw := mail(i)
		// Dovecot takes the sizes from the name, and the time of arrival from the file.
		name := fmt.Sprintf("%d.M%06d.bench,S=%d,W=%[3]d:2,", arrived.Unix(), i, len(raw))
		path := filepath.Join(rig.Maildir(b.stack, club.User), "cur", name)
		err := errors.Join(os.WriteFile(path, raw, 0o644), os.Chmod(path, 0o644), os.Chtimes(path, arrived, arrived))
		if err != nil {
			return err
		}
	}
	state, err := client.Select("INBOX", nil).Wait()
	if err != nil {
		return err
	}
	if int(state.NumMessages) != count {
		return fmt.Errorf("the inbox has %d mails, not %d", state.NumMessages, count)
	}
	return client.Fetch(imap.UIDSet{{Start: 1}}, &imap.FetchOptions{RFC822Size: true, InternalDate: true}).Close()
}

func (b *bench) fillWithMoves(club *sampleClub, moves []move) error {
	return b.fill(club, len(moves), time.Now(), func(i int) []byte { return moves[i].raw })
}

// collect waits until the players have got so many mails, and removes them. It returns their mean size.
func (b *bench) collect(ctx context.Context, count int) (meanSize int, err error) {
	got, size := 0, 0
	err = rig.Await(ctx, 200*time.Millisecond, fmt.Sprintf("the players to get %d mails", count), func() (bool, error) {
		paths, err := rig.Arrivals(b.stack, b.players...)
		for _, path := range paths {
			raw, err := os.ReadFile(path)
			if err := errors.Join(err, os.Remove(path)); err != nil {
				return false, err
			}
			got, size = got+1, size+sentSize(raw)
		}
		return got >= count, err
	})
	return size / count, err
}

// sentSize is a delivered mail's size as it was sent: without the servers' fields, and with CRLF.
func sentSize(raw []byte) int {
	ours := raw[bytes.Index(raw, []byte("\nFrom: "))+1:]
	return len(ours) + bytes.Count(ours, []byte("\n"))
}
