package config

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/microsoft"

	"chesspost/internal/wholefile"
	"chesspost/mailer"
)

// OAuth2 names the application that signs in to Microsoft, and where its tokens are kept.
type OAuth2 struct {
	ClientID  string `yaml:"client_id"`
	Tenant    string `yaml:"tenant"`
	TokenFile string `yaml:"token_file"`
	AuthURL   string `yaml:"auth_url"`
	DeviceURL string `yaml:"device_url"`
	TokenURL  string `yaml:"token_url"`
}

// tokenStore keeps a token fresh and saved.
type tokenStore struct {
	path   string
	client oauth2.Config

	mu sync.Mutex
	// current is newer than the file if it could not be saved.
	current *oauth2.Token
	// saved is the file as last read, so that a new sign-in by another process is noticed.
	saved string
	// revoked is why the current token is dead; asking again would not revive it.
	revoked error
}

func newTokenStore(settings OAuth2) *tokenStore {
	endpoint := microsoft.AzureADEndpoint(settings.Tenant)
	endpoint.AuthURL = cmp.Or(settings.AuthURL, endpoint.AuthURL)
	endpoint.DeviceAuthURL = cmp.Or(settings.DeviceURL, endpoint.DeviceAuthURL)
	endpoint.TokenURL = cmp.Or(settings.TokenURL, endpoint.TokenURL)
	endpoint.AuthStyle = oauth2.AuthStyleInParams
	return &tokenStore{path: settings.TokenFile, client: oauth2.Config{
		ClientID: settings.ClientID,
		Endpoint: endpoint,
		Scopes: []string{
			"https://outlook.office.com/IMAP.AccessAsUser.All", "https://outlook.office.com/SMTP.Send",
			"offline_access",
		},
	}}
}

// limited gives the library an HTTP client with a time limit; its default has none.
func limited(ctx context.Context) context.Context {
	return context.WithValue(ctx, oauth2.HTTPClient, &http.Client{Timeout: 30 * time.Second})
}

// SignIn runs the device flow: it has show tell the user which page to open and which
// code to enter there, waits until they have, and saves the token.
func (c *Config) SignIn(ctx context.Context, show func(page, code string)) error {
	ctx = limited(ctx)
	device, err := c.tokens.client.DeviceAuth(ctx)
	if err != nil {
		return fmt.Errorf("cannot begin the sign-in: %w; check oauth2.client_id and oauth2.tenant, "+
			"and that the application allows public client flows"+useBrowser, err)
	}
	show(device.VerificationURI, device.UserCode)
	if err := c.tokens.finishSignIn(c.tokens.client.DeviceAccessToken(ctx, device)); err != nil {
		return fmt.Errorf("%w"+useBrowser, err)
	}
	return nil
}

const useBrowser = `; if the organisation blocks sign-in by a code, run "chesspost login --browser"`

// finishSignIn saves the token that a sign-in has given, or explains why there is none.
func (s *tokenStore) finishSignIn(token *oauth2.Token, err error) error {
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return errors.New("the sign-in was not finished in time; try again")
	case err != nil:
		return fmt.Errorf("the sign-in failed: %w", err)
	case token.RefreshToken == "":
		return errors.New("the sign-in gave no refresh token, so it would last only an hour; " +
			"give the application the offline_access permission")
	}
	return s.save(token)
}

func (s *tokenStore) accessToken(ctx context.Context) (string, error) {
	const signIn = `run "chesspost login"`
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.load(); errors.Is(err, fs.ErrNotExist) {
		return "", errors.New("nobody has signed in to the mailbox yet; " + signIn)
	} else if err != nil {
		return "", fmt.Errorf("cannot read the token in %s: %w; "+signIn, s.path, err)
	}
	if s.revoked != nil {
		return "", s.revoked
	}
	token, err := s.client.TokenSource(limited(ctx), s.current).Token()
	switch refusal, refused := errors.AsType[*oauth2.RetrieveError](err); {
	case refused && refusal.ErrorCode == "invalid_grant":
		s.revoked = fmt.Errorf("the sign-in has expired or was revoked (%s); "+signIn,
			cmp.Or(refusal.ErrorDescription, refusal.ErrorCode))
		return "", s.revoked
	case refused && refusal.Response.StatusCode < http.StatusInternalServerError &&
		refusal.Response.StatusCode != http.StatusTooManyRequests:
		return "", fmt.Errorf("the token was not renewed: %w; check the oauth2 keys, then "+signIn, err)
	case err != nil:
		return "", &mailer.Failure{Kind: mailer.Network, Err: fmt.Errorf("cannot renew the OAuth2 token: %w", err)}
	}
	if token.AccessToken != s.current.AccessToken || token.RefreshToken != s.current.RefreshToken {
		// A full disk is no reason to stop reading mail.
		if err := s.save(token); err != nil {
			slog.Warn("the renewed token is kept in memory only", "error", err)
		}
	}
	s.current = token
	return token.AccessToken, nil
}

func (s *tokenStore) load() error {
	data, err := os.ReadFile(s.path)
	if err != nil || s.current != nil && string(data) == s.saved {
		return err
	}
	var token oauth2.Token
	if json.Unmarshal(data, &token) != nil || token.RefreshToken == "" {
		return errors.New("the file is damaged")
	}
	s.current, s.saved, s.revoked = &token, string(data), nil
	return nil
}

// save writes a file that only its owner can read.
func (s *tokenStore) save(token *oauth2.Token) error {
	err := os.MkdirAll(filepath.Dir(s.path), 0o700)
	if err == nil {
		err = wholefile.Write(s.path, 0o600, func(file *os.File) error { return json.NewEncoder(file).Encode(token) })
	}
	if err != nil {
		return fmt.Errorf("save the token: %w", err)
	}
	return nil
}
