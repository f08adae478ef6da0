// Package webtest runs the real web server on an empty office, for tests.
// A test that imports it from a package of pages must be in that package's _test package.
package webtest

import (
	"io"
	"log/slog"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"chesspost/internal/config"
	"chesspost/internal/daemon"
	"chesspost/internal/web"
	"chesspost/tourney"
)

// The addresses in the config.
const (
	Director = "director@example.org"
	Deputy   = "deputy@example.org"
)

// Club is an office and its web server. No daemon runs, so mail stays in the outbox.
type Club struct {
	Office *tourney.Office
	Config *config.Config
	// URL is where the server listens, and is also the config's web.url.
	URL string

	t     testing.TB
	ahead atomic.Int64
}

// New starts a club. Each of moreConfig is a further line of its config.
func New(t testing.TB, moreConfig ...string) *Club {
	t.Helper()
	server := httptest.NewUnstartedServer(nil)
	listen := server.Listener.Addr().String()
	c := &Club{t: t, URL: "http://" + listen}
	path := filepath.Join(t.TempDir(), "chesspost.yaml")
	c.check(os.WriteFile(path, []byte(strings.Join(append([]string{
		"name: Sample Club", "address: chess@example.org", "director: " + Director, "deputy: " + Deputy,
		"web: {listen: '" + listen + "', url: '" + c.URL + "'}",
	}, moreConfig...), "\n")), 0o600))
	var err error
	c.Config, err = config.Load(path)
	c.check(err)
	c.Office, err = daemon.OpenOffice(c.Config, true)
	c.check(err)
	log := slog.New(slog.NewTextHandler(t.Output(), nil))
	server.Config.Handler = web.Handler(c.Config, c.Office, func() {}, c.Now, log)
	server.Start()
	t.Cleanup(func() {
		server.Close()
		c.check(c.Office.Close())
	})
	return c
}

func (c *Club) check(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

// Now is the server's clock.
func (c *Club) Now() time.Time { return time.Now().Add(time.Duration(c.ahead.Load())) }

// Pass moves the server's clock on.
func (c *Club) Pass(d time.Duration) { c.ahead.Add(int64(d)) }

// Do carries out a request that must not be refused.
func (c *Club) Do(r tourney.Request) tourney.Outcome {
	c.t.Helper()
	outcome, err := c.Office.Do(c.Now(), r)
	c.check(err)
	if outcome.Refused != "" {
		c.t.Fatalf("%T was refused: %s", r, outcome.Refused)
	}
	return outcome
}

// Link returns a sign-in link for an address. In a browser, open it and click "main button".
func (c *Club) Link(address string) string {
	c.t.Helper()
	secret, err := c.Office.SignInLink(c.Now(), address)
	c.check(err)
	return c.URL + "/signin/" + secret
}

// GameLink returns the link that a prompt gives to one side of a game: 0 for White, 1 for Black.
func (c *Club) GameLink(game tourney.GameID, side int) string {
	c.t.Helper()
	keys, err := c.Office.GameKeys(game)
	c.check(err)
	return c.URL + "/look/" + game.String() + "/" + keys[side]
}

// Client is one device. It keeps cookies and follows redirects.
type Client struct {
	*http.Client
	club *Club
}

// Visitor returns a device on which nobody has signed in.
func (c *Club) Visitor() *Client {
	jar, _ := cookiejar.New(nil) // it never fails
	return &Client{&http.Client{Jar: jar}, c}
}

// SignIn returns a device on which the owner of an address has signed in: [Director], [Deputy] or a member.
func (c *Club) SignIn(address string) *Client {
	c.t.Helper()
	client := c.Visitor()
	if got := client.Post(c.Link(address), nil); got.Status != http.StatusOK {
		c.t.Fatalf("%s cannot sign in: %d\n%s", address, got.Status, got.Body)
	}
	return client
}

// Page is the answer at the end of any redirects.
type Page struct {
	Status     int
	Path, Body string
	Header     http.Header
}

// Get asks for a path or a whole address.
func (c *Client) Get(path string) Page {
	c.club.t.Helper()
	return c.Send(c.Request(http.MethodGet, path, "", nil))
}

// Post sends a form.
func (c *Client) Post(path string, form url.Values) Page {
	c.club.t.Helper()
	body := strings.NewReader(form.Encode())
	return c.Send(c.Request(http.MethodPost, path, "application/x-www-form-urlencoded", body))
}

// Request makes a request for Send.
func (c *Client) Request(method, path, contentType string, body io.Reader) *http.Request {
	c.club.t.Helper()
	r, err := http.NewRequest(method, c.club.URL+strings.TrimPrefix(path, c.club.URL), body)
	c.club.check(err)
	r.Header.Set("Content-Type", contentType)
	return r
}

// Send makes any request.
func (c *Client) Send(r *http.Request) Page {
	c.club.t.Helper()
	response, err := c.Do(r)
	c.club.check(err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	c.club.check(err)
	return Page{response.StatusCode, response.Request.URL.Path, string(body), response.Header}
}
