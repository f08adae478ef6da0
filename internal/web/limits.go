package web

import (
	"context"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"chesspost/internal/config"
	"chesspost/internal/web/internal/page"
)

// docs/web.md states these limits.
const (
	mostConnections       = 512
	connectionsPerVisitor = 32
	mostHeaderBytes       = 32 << 10
	requestsPerMinute     = 600
	// mostRateKeys bounds the memory that counting takes.
	mostRateKeys = 100_000

	workersForStrangers = 2
	workersForMembers   = 4
	workerTimeout       = 15 * time.Second

	headerTimeout = 10 * time.Second
	bodyTimeout   = 30 * time.Second
	uploadTimeout = 5 * time.Minute
	idleTimeout   = 30 * time.Second
	// A visitor must take each chunk of an answer within writeTimeout.
	chunkBytes   = 64 << 10
	writeTimeout = 30 * time.Second
)

// peerOf returns the other end of a connection, and whether that may be our reverse proxy.
func peerOf(remote string, web config.Web) (peer netip.Addr, proxy bool) {
	both, _ := netip.ParseAddrPort(remote) // the listener wrote it
	peer = both.Addr().Unmap()
	return peer, web.HTTPS != config.HTTPSByACME && (peer.IsLoopback() || peer.IsPrivate())
}

// household returns the address under which a visitor is counted. One household has a whole IPv6 /64.
func household(address netip.Addr) netip.Addr {
	if address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().Addr()
	}
	return address
}

// clientOf returns whom a request is counted against, and whether that is someone at this computer.
func clientOf(r *http.Request, web config.Web) (client netip.Addr, ownComputer bool) {
	client, proxy := peerOf(r.RemoteAddr, web)
	// Our proxy adds the last entry. Any before it are only the visitor's word.
	list := strings.Join(r.Header.Values("X-Forwarded-For"), ",")
	if last, err := netip.ParseAddr(strings.TrimSpace(list[strings.LastIndex(list, ",")+1:])); proxy && err == nil {
		client = last.Unmap()
	}
	return household(client), client.IsLoopback()
}

// limitEachVisitor returns a server's ConnState, which keeps one visitor from taking all the connections.
func limitEachVisitor(web config.Web) func(net.Conn, http.ConnState) {
	var mu sync.Mutex
	open := map[netip.Addr]int{}
	return func(conn net.Conn, state http.ConnState) {
		peer, proxy := peerOf(conn.RemoteAddr().String(), web)
		if proxy {
			return
		}
		mu.Lock()
		defer mu.Unlock()
		switch key := household(peer); state {
		case http.StateNew:
			if open[key]++; open[key] > connectionsPerVisitor {
				conn.Close()
			}
		case http.StateClosed:
			if open[key]--; open[key] == 0 {
				delete(open, key)
			}
		}
	}
}

// rates counts the requests of the present minute.
type rates struct {
	mu     sync.Mutex
	began  time.Time
	counts map[rateKey]int
}

type rateKey struct {
	client netip.Addr
	// pattern is empty for the count of all a client's requests.
	pattern string
}

func (r *rates) allow(now time.Time, key rateKey, most int) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if now.Sub(r.began).Abs() >= time.Minute || len(r.counts) >= mostRateKeys {
		r.began, r.counts = now, map[rateKey]int{}
	}
	r.counts[key]++
	return r.counts[key] <= most
}

// workers bounds how many pages are made at once, which leaves the processor and the database to the mail.
type workers chan struct{}

func (w workers) take(ctx context.Context) (release func(), err error) {
	select {
	case w <- struct{}{}:
		return sync.OnceFunc(func() { <-w }), nil
	case <-ctx.Done():
	case <-time.After(workerTimeout):
	}
	return nil, page.ErrBusy
}

// pacedWriter frees a visit's worker as the answer begins, and gives up on a visitor who stops reading.
type pacedWriter struct {
	http.ResponseWriter
	release func()
	// begun is set once anything has been written, and gone once a write has failed.
	begun, gone bool
}

func (w *pacedWriter) endWork() {
	if w.release != nil {
		w.release()
	}
}

func (w *pacedWriter) begin() {
	w.endWork()
	w.begun = true
	// It fails only where there is no connection to wait for.
	_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(writeTimeout))
}

func (w *pacedWriter) WriteHeader(status int) {
	w.begin()
	w.ResponseWriter.WriteHeader(status)
}

func (w *pacedWriter) Write(data []byte) (written int, err error) {
	for chunk := range slices.Chunk(data, chunkBytes) {
		w.begin()
		n, err := w.ResponseWriter.Write(chunk)
		written += n
		if err != nil {
			w.gone = true
			return written, err
		}
	}
	return written, nil
}
