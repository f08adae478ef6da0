package config

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/oauth2"
)

// signInPatience is how long a person has to finish in the browser.
const signInPatience = 15 * time.Minute

// SignInWithBrowser runs the authorization-code flow with PKCE. It has show tell the user which page to open, and
// takes the answer from a redirect to this machine (RFC 8252) or from that redirect's address, as a line of pasted.
func (c *Config) SignInWithBrowser(ctx context.Context, pasted io.Reader, show func(page string)) error {
	ctx, cancel := context.WithTimeout(limited(ctx), signInPatience)
	defer cancel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return fmt.Errorf("cannot listen for the browser: %w", err)
	}
	client, verifier := c.tokens.client, oauth2.GenerateVerifier()
	// Microsoft ignores the port of a registered http://localhost.
	client.RedirectURL = fmt.Sprintf("http://localhost:%d", listener.Addr().(*net.TCPAddr).Port)
	awaited := redirect{state: rand.Text(), answers: make(chan url.Values, 1), mistakes: make(chan struct{}, 1)}
	server := &http.Server{Handler: awaited, ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = server.Serve(listener) }() // if it fails, pasting still works
	defer server.Shutdown(ctx)                 //nolint:errcheck // it only lets the last page reach the browser
	show(client.AuthCodeURL(awaited.state, oauth2.S256ChallengeOption(verifier),
		oauth2.SetAuthURLParam("login_hint", c.IMAP.Username)))
	go awaited.readPasted(pasted)

	select {
	case <-ctx.Done():
		return c.tokens.finishSignIn(nil, ctx.Err())
	case <-awaited.mistakes:
		return errors.New("that is not the address on which this sign-in ended; " +
			"run the command again, and paste the whole address, which begins with http://localhost")
	case answer := <-awaited.answers:
		if answer.Get("code") == "" {
			return fmt.Errorf("the sign-in failed: %q", cmp.Or(answer.Get("error_description"), answer.Get("error")))
		}
		return c.tokens.finishSignIn(client.Exchange(ctx, answer.Get("code"), oauth2.VerifierOption(verifier)))
	}
}

// redirect waits for the answer to one sign-in, which it knows by its state.
type redirect struct {
	state    string
	answers  chan url.Values
	mistakes chan struct{}
}

// take reports whether an address answers this sign-in.
func (r redirect) take(address *url.URL) bool {
	answer := address.Query()
	if answer.Get("state") != r.state || !answer.Has("code") && !answer.Has("error") {
		return false
	}
	select {
	case r.answers <- answer:
	default: // the first answer stands
	}
	return true
}

func (r redirect) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	if !r.take(request.URL) {
		http.Error(w, "This is not the sign-in that chesspost is waiting for.", http.StatusBadRequest)
		return
	}
	fmt.Fprintln(w, "You can close this page, and go back to the terminal.")
}

func (r redirect) readPasted(pasted io.Reader) {
	for lines := bufio.NewScanner(pasted); lines.Scan(); {
		line := strings.Trim(lines.Text(), " \t\"'<>")
		if line == "" {
			continue
		}
		if address, err := url.Parse(line); err != nil || !r.take(address) {
			r.mistakes <- struct{}{}
		}
		return
	}
}
