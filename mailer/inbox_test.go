package mailer_test

import (
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"chesspost/internal/localmail"
	"chesspost/mailer"
)

const clubAddress = "chess@example.org"

func startServers(t *testing.T, options localmail.Options) (*localmail.Servers, func(from, subject string)) {
	t.Helper()
	servers, err := localmail.Start(options)
	noError(t, err)
	t.Cleanup(func() { servers.Close() })
	servers.AddUser(clubAddress, "secret")
	return servers, func(from, subject string) {
		noError(t, servers.Deliver(clubAddress, localmail.Inbox,
			[]byte("From: "+from+"\r\nSubject: "+subject+"\r\n\r\ne4\r\n")))
	}
}

func uidsOf(entries []mailer.Entry) []uint32 {
	var uids []uint32
	for _, entry := range entries {
		uids = append(uids, entry.UID)
	}
	return uids
}

func TestListAndFetchABacklog(t *testing.T) {
	servers, deliver := startServers(t, localmail.Options{})
	const count = 1200
	for i := range count {
		deliver("ann@example.org", fmt.Sprint("mail ", i+1))
	}
	deliver("ann@example.org", strings.Repeat("long ", 100))
	inbox := openInbox(t, servers.IMAP(clubAddress))
	entries, err := inbox.List(t.Context(), 0)
	noError(t, err)
	fetched, err := inbox.Fetch(t.Context(), entries, 100)
	if err != nil || len(fetched) != count+1 {
		t.Fatalf("got %d mails, %v", len(fetched), err)
	}
	for i, mail := range fetched[:count] {
		if !strings.Contains(string(mail.Raw), fmt.Sprintf("mail %d\r", i+1)) || mail.Truncated ||
			mail.Size != int64(len(mail.Raw)) {
			t.Fatalf("mail %d is %+v", i+1, mail)
		}
	}
	if long := fetched[count]; !long.Truncated || len(long.Raw) != 100 {
		t.Errorf("the long mail has %d bytes, truncated %v", len(long.Raw), long.Truncated)
	}
	if entries, err = inbox.List(t.Context(), count+2); err != nil || len(entries) > 0 {
		t.Errorf("past the last mail, List gives %v, %v", entries, err)
	}
	if fetched, err = inbox.Fetch(t.Context(), nil, 0); err != nil || len(fetched) > 0 {
		t.Errorf("fetching nothing gives %v, %v", fetched, err)
	}
}

func TestSearchGoesByTheSecondAndByAnyTerm(t *testing.T) {
	// Just after midnight in UTC, and still the day before at the server.
	start := time.Date(2027, 3, 2, 1, 0, 0, 0, time.UTC)
	now := start.Add(-time.Second).In(time.FixedZone("", -8*3600))
	servers, deliver := startServers(t, localmail.Options{Now: func() time.Time { return now }})
	deliver("ann@example.org", "too early")
	now = now.Add(time.Second)
	deliver("Ann <ANN@example.org>", "e4")
	deliver("bob@example.org", "other")
	deliver("cat@example.org", "Re: [k7q2] your move")
	match := mailer.Match{From: []string{"ann@example.org"}, Subject: []string{"k7q2", "e4"}}
	for i := range 40 {
		match.From = append(match.From, fmt.Sprintf("nobody%d@example.org", i))
	}
	inbox := openInbox(t, servers.IMAP(clubAddress))
	found, err := inbox.Search(t.Context(), start.Add(time.Millisecond), match)
	if err != nil || !slices.Equal(uidsOf(found), []uint32{2, 4}) || !found[0].Arrived.Equal(start) {
		t.Errorf("got %v, %v; want mails 2 and 4", found, err)
	}
	if found, err = inbox.Search(t.Context(), time.Time{}, mailer.Match{}); err != nil || len(found) != 4 {
		t.Errorf("an empty match gives %v, %v; want all four", found, err)
	}
}

func TestWaitMissesNoMail(t *testing.T) {
	servers, deliver := startServers(t, localmail.Options{})
	inbox := openInbox(t, servers.IMAP(clubAddress))
	reselect := func(folder string) {
		_, err := inbox.Select(t.Context(), folder)
		noError(t, err)
	}
	deliver("ann@example.org", "before the wait")
	waitEnds(t, inbox, nil)

	reselect("INBOX")
	delivery := time.AfterFunc(20*time.Millisecond, func() { deliver("ann@example.org", "during the wait") })
	defer delivery.Stop()
	waitEnds(t, inbox, nil)

	reselect("INBOX")
	_, err := inbox.List(t.Context(), 1)
	noError(t, err)
	reselect("Junk")
	deliver("ann@example.org", "while another folder was read")
	reselect("INBOX")
	waitEnds(t, inbox, nil)

	wake := make(chan struct{}, 1)
	wake <- struct{}{}
	waitEnds(t, inbox, wake)
	if len(wake) > 0 {
		t.Error("Wait ended without new mail and without being woken")
	}
}

func TestAMissingFolderLeavesTheConnectionUsable(t *testing.T) {
	servers, _ := startServers(t, localmail.Options{})
	inbox := openInbox(t, servers.IMAP(clubAddress))
	_, err := inbox.Select(t.Context(), "Nowhere")
	wantFailure(t, err, mailer.Rejected, "Nowhere")
	_, err = inbox.Select(t.Context(), "Junk")
	noError(t, err)
}

type byteCounter struct{ atomic.Int64 }

func (c *byteCounter) Write(p []byte) (int, error) {
	c.Add(int64(len(p)))
	return len(p), nil
}

// metered relays one connection to a server, and counts the bytes both ways.
func metered(t *testing.T, server mailer.Server) (mailer.Server, *byteCounter) {
	t.Helper()
	far, err := net.Dial("tcp", server.String())
	noError(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	noError(t, err)
	t.Cleanup(func() { listener.Close(); far.Close() })
	counter := new(byteCounter)
	go func() {
		if near, err := listener.Accept(); err == nil {
			defer near.Close()
			go func() { _, _ = io.Copy(far, io.TeeReader(near, counter)) }()
			_, _ = io.Copy(near, io.TeeReader(far, counter))
		}
	}()
	server.Port = listener.Addr().(*net.TCPAddr).Port
	return server, counter
}

func idlePollBytes(t *testing.T, server mailer.Server, mails uint32) int64 {
	t.Helper()
	server, counter := metered(t, server)
	inbox := openInbox(t, server)
	before := counter.Load()
	state, err := inbox.Select(t.Context(), "INBOX")
	noError(t, err)
	entries, err := inbox.List(t.Context(), state.UIDNext)
	if err != nil || len(entries) > 0 || state.Count != mails {
		t.Fatalf("an idle poll of %d mails gives %+v, %v, %v", mails, state, entries, err)
	}
	return counter.Load() - before
}

func TestAnIdlePollCostsTheSameInALargeMailbox(t *testing.T) {
	servers, deliver := startServers(t, localmail.Options{})
	var traffic []int64
	delivered := uint32(0)
	for _, mails := range []uint32{50, 50_000} {
		for ; delivered < mails; delivered++ {
			deliver("ann@example.org", "old")
		}
		traffic = append(traffic, idlePollBytes(t, servers.IMAP(clubAddress), mails))
	}
	const longerNumbers = 20
	t.Logf("bytes for 50 and for 50,000 mails: %v", traffic)
	if traffic[1] > traffic[0]+longerNumbers {
		t.Error("the traffic grows with the mailbox")
	}
}
