package setup

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"

	"golang.org/x/oauth2"

	"chesspost/mailer"
)

// tokenServer plays Microsoft: each refresh token works once, and an access token is at once due for renewal.
type tokenServer struct {
	mu             sync.Mutex
	issued, asked  int
	status         int
	refusal, scope string
	// challenge is that of the link which the browser opened.
	challenge string
}

func (s *tokenServer) refuse(status int, code string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.status, s.refusal, s.asked = status, code, 0
}

func (s *tokenServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.asked++
	verified := oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier")) == s.challenge
	w.Header().Set("Content-Type", "application/json")
	switch {
	case r.URL.Path == "/device":
		s.scope = r.FormValue("scope")
		fmt.Fprint(w, `{"device_code":"device","user_code":"ABCD-1234",`+
			`"verification_uri":"https://example.org/device","expires_in":60,"interval":1}`)
	case s.refusal != "":
		w.WriteHeader(s.status)
		fmt.Fprintf(w, `{"error":%q,"error_description":"the provider's own words"}`, s.refusal)
	case r.FormValue("client_id") == "app" && (r.FormValue("code") == "granted" && verified ||
		r.FormValue("device_code") == "device" || r.FormValue("refresh_token") == fmt.Sprint("refresh", s.issued)):
		s.issued++
		fmt.Fprintf(w, `{"access_token":"access%d","refresh_token":"refresh%[1]d",`+
			`"token_type":"Bearer","expires_in":1}`, s.issued)
	default:
		w.WriteHeader(http.StatusBadRequest)
		fmt.Fprint(w, `{"error":"invalid_grant"}`)
	}
}

func oauth2Config(t *testing.T) (string, *tokenServer) {
	tokens := new(tokenServer)
	web := httptest.NewServer(tokens)
	t.Cleanup(web.Close)
	return writeConfig(t, fmt.Sprintf("address: chess@example.org\n"+
		"imap: {host: localhost, auth: oauth2}\nsmtp: {host: localhost}\n"+
		"oauth2: {client_id: app, device_url: '%s/device', token_url: '%[1]s/token'}", web.URL)), tokens
}

func TestASignInRenewsItselfAndSurvivesRestarts(t *testing.T) {
	t.Parallel()
	path, tokens := oauth2Config(t)
	newProcess := func() func(want string) error {
		server, err := mustLoad(t, path).SMTPServer()
		if err != nil {
			t.Fatal(err)
		}
		return func(want string) error {
			t.Helper()
			token, err := server.Token(t.Context())
			wantAll(t, fmt.Sprint(token, err), want)
			return err
		}
	}
	daemon := newProcess()
	_ = daemon("chesspost login")

	out := run(t, Login, path, 0)
	wantAll(t, out, "https://example.org/device", "ABCD-1234")
	wantAll(t, tokens.scope, "IMAP.AccessAsUser.All", "SMTP.Send", "offline_access")
	wantPrivate(t, mustLoad(t, path).OAuth2.TokenFile)
	if strings.Contains(out, "refresh1") || strings.Contains(out, "access1") {
		t.Errorf("a token is shown:\n%s", out)
	}
	_ = daemon("access2")
	_ = newProcess()("access3")
	_ = daemon("access4")

	tokens.refuse(http.StatusServiceUnavailable, "temporarily_unavailable")
	var failure *mailer.Failure
	if err := daemon("cannot renew"); !errors.As(err, &failure) || failure.Kind != mailer.Network {
		t.Errorf("an outage gives %v, want a network failure", err)
	}

	tokens.refuse(http.StatusBadRequest, "invalid_grant")
	_, _ = daemon("chesspost login"), daemon("the provider's own words")
	if tokens.asked != 1 {
		t.Errorf("a revoked token was tried %d times", tokens.asked)
	}
	tokens.refuse(0, "")
	run(t, Login, path, 0)
	_ = daemon("access6")
}

func TestARefusedSignInSaysWhy(t *testing.T) {
	t.Parallel()
	path, tokens := oauth2Config(t)
	tokens.refuse(http.StatusBadRequest, "access_denied")
	wantAll(t, run(t, Login, path, 1), "the provider's own words")
	wantAll(t, run(t, Login, writeConfig(t, "address: chess@example.org"), 1), "uses a password")
}

// browser plays the person and Microsoft's page: it answers the link that login prints.
type browser func(link url.Values)

var printedLink = regexp.MustCompile(`https://\S+/authorize\S+`)

func (b browser) Write(p []byte) (int, error) {
	if link, err := url.Parse(printedLink.FindString(string(p))); err == nil && link.Host != "" {
		b(link.Query())
	}
	return len(p), nil
}

func TestSignInWithABrowser(t *testing.T) {
	t.Parallel()
	for name, tt := range map[string]struct {
		answer string
		pasted bool
		want   string
	}{
		"redirected":      {"code=granted&state=STATE", false, ""},
		"pasted":          {"code=granted&state=STATE", true, ""},
		"declined":        {"error=access_denied&error_description=Not+allowed&state=STATE", false, "Not allowed"},
		"another sign-in": {"code=granted&state=other", true, "not the address"},
		"a wrong code":    {"code=guessed&state=STATE", true, "invalid_grant"},
	} {
		t.Run(name, func(t *testing.T) {
			path, tokens := oauth2Config(t)
			var typed bytes.Buffer
			command := Login(func() string { return path })
			command.SetArgs([]string{"--browser"})
			command.SetIn(&typed)
			command.SetErr(io.Discard)
			command.SetOut(browser(func(link url.Values) {
				tokens.mu.Lock()
				tokens.challenge = link.Get("code_challenge")
				tokens.mu.Unlock()
				address := link.Get("redirect_uri") + "/?" + strings.Replace(tt.answer, "STATE", link.Get("state"), 1)
				if tt.pasted {
					typed.WriteString("\n " + address + "\r\n")
				} else if page, err := http.Get(address); err != nil || page.Body.Close() != nil {
					t.Errorf("the redirect failed: %v", err)
				}
			}))
			err := command.ExecuteContext(t.Context())
			_, missing := os.Stat(mustLoad(t, path).OAuth2.TokenFile)
			if signedIn := tt.want == ""; (err == nil) != signedIn || (missing == nil) != signedIn {
				t.Fatalf("login ended with %v, and the token file with %v", err, missing)
			}
			wantAll(t, fmt.Sprint(err), tt.want)
		})
	}
}
