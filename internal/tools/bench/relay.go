package main

import (
	"context"
	"io"
	"net"
	"regexp"
	"sync"
	"time"

	"chesspost/internal/testkit/rig"
	"chesspost/mailer"
)

// pollGap is a silence that divides two polls, when they are a second apart.
const pollGap = 600 * time.Millisecond

// relay stands between a daemon and Dovecot, and records each poll.
type relay struct {
	mu    sync.Mutex
	polls []traffic
	last  time.Time
}

// traffic is what passed, in both directions, during one poll.
type traffic []byte

// figures are IMAP's counts and command tags, and Dovecot's remarks on how long a command took.
var figures = regexp.MustCompile(`\([\d.+ ]+ secs\)|\d+`)

// plainSize counts each figure as one byte, since "50000 EXISTS" says no more than "50 EXISTS".
func (t traffic) plainSize() int64 { return int64(len(figures.ReplaceAll(t, []byte("0")))) }

// startWatched starts a daemon that polls every second, unencrypted, through a relay. Both end with ctx.
func (b *bench) startWatched(ctx context.Context, club *sampleClub) (*rig.Daemon, *relay, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, nil, err
	}
	context.AfterFunc(ctx, func() { listener.Close() })
	r := &relay{}
	go r.serve(listener, b.stack.IMAP(club.User, mailer.StartTLS).String())
	club.IMAP.Port, club.IMAP.Security, club.PollEvery = listener.Addr().(*net.TCPAddr).Port, mailer.None, time.Second
	if err := club.WriteConfig(); err != nil {
		return nil, nil, err
	}
	d, _, err := club.startServing(ctx)
	return d, r, err
}

func (r *relay) serve(listener net.Listener, address string) {
	for {
		client, err := listener.Accept()
		if err != nil {
			return
		}
		server, err := net.Dial("tcp", address)
		if err != nil {
			client.Close()
			continue
		}
		go r.pass(server, client)
		go r.pass(client, server)
	}
}

func (r *relay) pass(to io.WriteCloser, from io.Reader) {
	defer to.Close()
	_, _ = io.Copy(to, io.TeeReader(from, r)) // until either side hangs up
}

// Write records traffic as part of the present poll, or of a new one after a silence.
func (r *relay) Write(data []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if time.Since(r.last) > pollGap {
		r.polls = append(r.polls, nil)
	}
	r.last = time.Now()
	poll := &r.polls[len(r.polls)-1]
	*poll = append(*poll, data...)
	return len(data), nil
}

// nextPoll waits until a poll has begun and ended, and returns its traffic.
func (r *relay) nextPoll(ctx context.Context) (poll traffic, err error) {
	r.mu.Lock()
	next := len(r.polls)
	r.mu.Unlock()
	err = rig.Await(ctx, 20*time.Millisecond, "a poll", func() (bool, error) {
		r.mu.Lock()
		defer r.mu.Unlock()
		ended := len(r.polls) > next+1 || len(r.polls) > next && time.Since(r.last) > pollGap
		if ended {
			poll = r.polls[next]
		}
		return ended, nil
	})
	return poll, err
}
