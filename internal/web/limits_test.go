package web_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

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
			statuses = append(statuses, status(limit.method, limit.path, fmt.Sprintf("192.0.2.%d, 2001:db8::%x", i%250, i)))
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
