package web_test

import (
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"chesspost/internal/config"
	"chesspost/internal/web"
	"chesspost/internal/web/internal/page"
	"chesspost/tourney"
)

func TestAFormThatIsTooLargeOrBrokenIsRefused(t *testing.T) {
	c := newClub(t)
	device, large := c.Visitor(), "email="+strings.Repeat("a", page.DefaultMaxBody)
	for body, want := range map[io.Reader]int{
		strings.NewReader(large):                 http.StatusRequestEntityTooLarge,
		io.MultiReader(strings.NewReader(large)): http.StatusRequestEntityTooLarge, // of no stated length
		strings.NewReader("email=%zz"):           http.StatusBadRequest,
		strings.NewReader("email=ann"):           http.StatusBadRequest,
	} {
		got := device.Send(device.Request(http.MethodPost, "/signin", "application/x-www-form-urlencoded", body))
		if got.Status != want {
			t.Errorf("a form gives %d, want %d", got.Status, want)
		}
	}
}

func TestTheBodyOfARequestThatIsTurnedAwayIsNotRead(t *testing.T) {
	c, body := newClub(t), strings.NewReader("turn=e4")
	r, answer := httptest.NewRequest(http.MethodPost, c.URL+"/my/games/1/act", body), httptest.NewRecorder()
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	web.Handler(c.Config, c.Office, func() {}, c.Now, slog.New(slog.DiscardHandler)).ServeHTTP(answer, r)
	if answer.Code != http.StatusUnauthorized || body.Len() == 0 {
		t.Errorf("it gives %d, and leaves %d bytes unread", answer.Code, body.Len())
	}
}

func TestALinkIsTakenOutOfEveryForm(t *testing.T) {
	c := newClub(t)
	link := c.Link(ann)
	got := c.Visitor().Post("/signin", url.Values{"email": {"look at " + link}})
	if !strings.Contains(got.Body, `value="look at "`) {
		t.Errorf("the form comes back as\n%s", got.Body)
	}
}

func TestEachVisitorBehindAProxyHasARateOfTheirOwn(t *testing.T) {
	c := newClub(t)
	device := c.Visitor()
	status := func(method, path, forwardedFor string) int {
		r := device.Request(method, path, "", nil)
		r.Header.Set("X-Forwarded-For", forwardedFor)
		return device.Send(r).Status
	}
	for _, limit := range []struct {
		method, path string
		most         int
	}{{http.MethodPost, "/signin", 10}, {http.MethodHead, "/assets/page/icon.svg", 600}} {
		c.Pass(time.Minute)
		var statuses []int
		for i := range limit.most + 1 { // neither a made-up first entry nor a neighbouring address gains anything
			from := fmt.Sprintf("192.0.2.%d, 2001:db8::%x", i%250, i)
			statuses = append(statuses, status(limit.method, limit.path, from))
		}
		if at := slices.Index(statuses, http.StatusTooManyRequests); at != limit.most {
			t.Errorf("%s is first refused after %d", limit.path, at)
		}
		if status(limit.method, limit.path, "192.0.2.1") == http.StatusTooManyRequests {
			t.Errorf("%s is refused to another visitor", limit.path)
		}
	}
}

func TestSlowVisitorsHoldUpNeitherPagesNorTheOffice(t *testing.T) {
	c := newClub(t)
	for range 20 {
		conn, err := net.Dial("tcp", c.Config.Web.Listen)
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		fmt.Fprint(conn, "POST /signin HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: "+
			"192.0.2.1\r\nContent-Length: 100\r\n\r\nemail=")
	}
	c.want(c.Visitor(), "/signin", http.StatusOK)
	c.Do(tourney.EnterTurn{Game: 1, Turn: "e4"})
}

// stalledReader is a visitor who takes nothing of the answer until the test ends.
type stalledReader struct {
	*httptest.ResponseRecorder
	reached chan<- struct{}
	ended   <-chan struct{}
}

func (s stalledReader) Write([]byte) (int, error) {
	s.reached <- struct{}{}
	<-s.ended
	return 0, io.ErrClosedPipe
}

func TestVisitorsWhoStopReadingHoldNoWorker(t *testing.T) {
	c, reached := newClub(t), make(chan struct{})
	handler := web.Handler(c.Config, c.Office, func() {}, c.Now, slog.New(slog.DiscardHandler))
	for range 10 {
		visitor := stalledReader{httptest.NewRecorder(), reached, t.Context().Done()}
		go handler.ServeHTTP(visitor, httptest.NewRequest(http.MethodGet, c.URL+"/", nil))
		<-reached
		if visitor.Code != http.StatusOK {
			t.Fatalf("the site gives %d", visitor.Code)
		}
	}
	c.Do(tourney.EnterTurn{Game: 1, Turn: "e4"})
}

type remoteConn struct {
	net.Conn
	closed bool
}

func (c *remoteConn) RemoteAddr() net.Addr { return &net.TCPAddr{IP: net.IPv4(192, 0, 2, 1), Port: 1} }

func (c *remoteConn) Close() error {
	c.closed = true
	return nil
}

func TestOneVisitorGetsOnlySomeOfTheConnections(t *testing.T) {
	note := web.LimitEachVisitor(config.Web{HTTPS: config.HTTPSByACME})
	connect := func() (refused bool) {
		conn := new(remoteConn)
		note(conn, http.StateNew)
		if conn.closed {
			note(conn, http.StateClosed)
		}
		return conn.closed
	}
	for i := range 40 {
		if refused := connect(); refused != (i >= 32) {
			t.Errorf("connection %d is refused: %t", i+1, refused)
		}
	}
	note(new(remoteConn), http.StateClosed)
	if connect() {
		t.Error("a connection that has closed still counts")
	}
}

func TestAFaultIsLoggedWithoutTheLink(t *testing.T) {
	c := newClub(t)
	var log strings.Builder
	handler := web.Handler(c.Config, c.Office, func() {}, c.Now, slog.New(slog.NewTextHandler(&log, nil)))
	links := []string{c.Link(ann), c.GameLink(1, 0)}
	c.Office.Close()
	for _, link := range links {
		log.Reset()
		answer := httptest.NewRecorder()
		handler.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, link, nil))
		if got := log.String(); answer.Code != http.StatusInternalServerError || got == "" ||
			strings.Contains(got, path.Base(link)) {
			t.Errorf("the status is %d, and the log %q", answer.Code, got)
		}
	}
}
