package web_test

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/crypto/acme"

	"chesspost/internal/config"
	"chesspost/internal/web"
)

const publicName = "chess.example.org"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// authority stands in for an ACME server (RFC 8555), for one order of one name. It checks no signature.
type authority struct {
	url, listen string
	key         *ecdsa.PrivateKey
	root        *x509.Certificate
	proven      atomic.Bool
	issued      atomic.Pointer[[]byte]
}

func newAuthority(t *testing.T, listen string) *authority {
	a := &authority{listen: listen, key: must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))}
	root := &x509.Certificate{IsCA: true, BasicConstraintsValid: true, NotAfter: time.Now().Add(time.Hour)}
	a.root = must(x509.ParseCertificate(must(x509.CreateCertificate(rand.Reader, root, root, a.key.Public(), a.key))))
	server := httptest.NewServer(a)
	t.Cleanup(server.Close)
	a.url = server.URL
	return a
}

func (a *authority) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Replay-Nonce", rand.Text())
	w.Header().Set("Location", a.url+"/order")
	answer := func(status int, form string, args ...any) {
		w.WriteHeader(status)
		fmt.Fprintf(w, strings.ReplaceAll(form, "URL", a.url), args...)
	}
	state := func(once string) string { return map[bool]string{false: "pending", true: once}[a.proven.Load()] }
	const order = `{"status": %q, "authorizations": ["URL/authz"],
		"finalize": "URL/finalize", "certificate": "URL/cert"}`
	switch r.URL.Path {
	case "/directory":
		answer(http.StatusOK, `{"newNonce": "URL/nonce", "newAccount": "URL/account", "newOrder": "URL/new"}`)
	case "/account":
		answer(http.StatusCreated, `{"status": "valid"}`)
	case "/new":
		answer(http.StatusCreated, order, state("ready"))
	case "/order":
		answer(http.StatusOK, order, state("ready"))
	case "/authz":
		answer(http.StatusOK, `{"status": %q, "identifier": {"type": "dns", "value": %q},
			"challenges": [{"type": "tls-alpn-01", "url": "URL/challenge", "token": "t"}]}`, state("valid"), publicName)
	case "/challenge":
		conn := must(tls.Dial("tcp", a.listen,
			&tls.Config{ServerName: publicName, NextProtos: []string{acme.ALPNProto}, InsecureSkipVerify: true}))
		defer conn.Close()
		a.proven.Store(conn.ConnectionState().NegotiatedProtocol == acme.ALPNProto)
		answer(http.StatusOK, `{"status": %q}`, state("valid"))
	case "/finalize":
		a.issue(r)
		answer(http.StatusOK, order, "valid")
	case "/cert":
		_ = pem.Encode(w, &pem.Block{Type: "CERTIFICATE", Bytes: *a.issued.Load()})
	}
}

func (a *authority) issue(r *http.Request) {
	var signed struct{ Payload string }
	var asked struct{ CSR string }
	decode := base64.RawURLEncoding.DecodeString
	must(0, json.NewDecoder(r.Body).Decode(&signed))
	must(0, json.Unmarshal(must(decode(signed.Payload)), &asked))
	request := must(x509.ParseCertificateRequest(must(decode(asked.CSR))))
	leaf := &x509.Certificate{
		DNSNames: request.DNSNames, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().AddDate(0, 3, 0),
	}
	a.issued.Store(new(must(x509.CreateCertificate(rand.Reader, leaf, a.root, request.PublicKey, a.key))))
}

func freeAddress() string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	return listener.Addr().String()
}

func TestItGetsItsOwnCertificateAndKeepsIt(t *testing.T) {
	c, listen := newClub(t), freeAddress()
	ca, cfg := newAuthority(t, listen), *c.Config
	cfg.Web = config.Web{
		Listen: listen, URL: "https://" + publicName, HTTPS: config.HTTPSByACME, ACMEDirectory: ca.url + "/directory",
	}
	roots := x509.NewCertPool()
	roots.AddCert(ca.root)
	browser := &http.Transport{
		DisableKeepAlives: true, TLSClientConfig: &tls.Config{RootCAs: roots},
		DialContext: func(context.Context, string, string) (net.Conn, error) { return net.Dial("tcp", listen) },
	}
	signIn := func(name string) (http.Header, error) {
		defer must(web.Serve(&cfg, c.Office, func() {}, slog.New(slog.DiscardHandler)))()
		link := strings.Replace(c.Link(ann), c.URL, "https://"+name, 1)
		response, err := browser.RoundTrip(must(http.NewRequest(http.MethodPost, link, nil)))
		if err != nil {
			return nil, err
		}
		return response.Header, response.Body.Close()
	}
	if _, err := signIn("other.example.org"); err == nil || ca.proven.Load() {
		t.Error("a certificate was asked for in another name")
	}
	header := must(signIn(publicName))
	cookie, first := must(http.ParseSetCookie(header.Get("Set-Cookie"))), ca.issued.Load()
	if !cookie.Secure || !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode ||
		!strings.HasPrefix(cookie.Name, "__Host-") || header.Get("Strict-Transport-Security") == "" {
		t.Errorf("the headers are %v", header)
	}
	if _, err := signIn(publicName); err != nil || ca.issued.Load() != first {
		t.Errorf("a restart did not use the same certificate: %v", err)
	}
}

func TestAPortInUseIsExplained(t *testing.T) {
	c := newClub(t)
	_, err := web.Serve(c.Config, c.Office, func() {}, slog.New(slog.DiscardHandler))
	if err == nil || !strings.Contains(err.Error(), c.Config.Web.Listen) ||
		!strings.Contains(err.Error(), "web.listen") {
		t.Errorf("the error is %v", err)
	}
}
