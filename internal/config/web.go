package config

import (
	"cmp"
	"net"
	"net/url"
	"strconv"
	"strings"
	"time"

	"chesspost/mailer"
)

// HTTPS says who holds the web's certificate.
type HTTPS string

// The values of web.https.
const (
	HTTPSByACME  HTTPS = "acme"
	HTTPSByProxy HTTPS = "proxy"
)

// Web says where the daemon serves pages (nowhere if Listen is empty), and where people reach them.
type Web struct {
	Listen string `yaml:"listen"`
	// URL is in lower case, with no path, closing slash or default port. If it is empty, mail has no links.
	URL string `yaml:"url"`
	// HTTPS may be empty if Listen is on loopback.
	HTTPS HTTPS `yaml:"https"`
	// ACMEDirectory is the certificate authority's. Empty is Let's Encrypt.
	ACMEDirectory string `yaml:"acme_directory"`
}

// Public returns the address that links in mail begin with, or nothing if there are to be none.
func (w Web) Public() string {
	if w.Listen == "" {
		return ""
	}
	return w.URL
}

// Local returns the address that works on this computer without HTTPS, or nothing if none does.
func (w Web) Local() string {
	if host, _, _ := net.SplitHostPort(w.Listen); !IsLoopback(host) || w.HTTPS == HTTPSByACME {
		return ""
	}
	return "http://" + w.Listen
}

// Base returns the address at which the director reaches the web.
func (w Web) Base() string { return cmp.Or(w.URL, w.Local()) }

// Host returns the name in URL, without any port.
func (w Web) Host() string {
	address, _ := url.Parse(w.URL) // Load has checked it
	return address.Hostname()
}

// Listening reports whether some program takes connections at Listen.
func (w Web) Listening() bool {
	conn, err := net.DialTimeout("tcp", w.Listen, time.Second)
	if err == nil {
		conn.Close()
	}
	return err == nil
}

// IsLoopback reports whether a name or number means this computer.
func IsLoopback(host string) bool { return mailer.Server{Host: host}.Loopback() }

func (c *Config) settleWeb() error {
	w := &c.Web
	if err := c.settleWebURL(); err != nil || w.Listen == "" {
		return err
	}
	host, port, err := net.SplitHostPort(w.Listen)
	if number, _ := strconv.ParseUint(port, 10, 64); err != nil || number < 1 || number > 65535 {
		return c.file.Errorf("web.listen",
			"%q is not an address and a port; write one such as 127.0.0.1:8080", w.Listen)
	}
	if w.HTTPS == "" {
		if IsLoopback(host) {
			return nil
		}
		return c.file.Errorf("web.listen", "other computers can reach %s, so it needs HTTPS; write 127.0.0.1:%s, "+
			"or set web.url and web.https: acme for a certificate of its own, or proxy behind a reverse proxy",
			w.Listen, port)
	}
	if err := choose(c.file, "web.https", &w.HTTPS, HTTPSByACME, HTTPSByProxy); err != nil {
		return err
	}
	switch name := w.Host(); {
	case !strings.HasPrefix(w.URL, "https://"):
		return c.file.Errorf("web.https", "this needs a web.url such as https://chess.example.org")
	case w.HTTPS == HTTPSByACME && (!strings.Contains(name, ".") || net.ParseIP(name) != nil):
		return c.file.Errorf("web.url", "a certificate needs a public name such as chess.example.org, and not %s", name)
	}
	return nil
}

func (c *Config) settleWebURL() error {
	w := &c.Web
	if w.URL == "" {
		return nil
	}
	address, _ := url.Parse(w.URL) // checkURLs has passed it
	host := strings.TrimSuffix(address.Host, map[string]string{"http": ":80", "https": ":443"}[address.Scheme])
	if strings.Trim(address.Path, "/") != "" || address.RawQuery != "" || address.Fragment != "" ||
		address.User != nil {
		return c.file.Errorf("web.url", "the pages need a whole host name; write only %s://%s", address.Scheme, host)
	}
	if strings.ContainsFunc(host, func(r rune) bool { return r > '~' }) {
		return c.file.Errorf("web.url", "write this name as browsers send it, in the form that begins with xn--")
	}
	w.URL = strings.ToLower(address.Scheme + "://" + host)
	return nil
}
