package config

import (
	"net"
	"net/url"
	"strings"
)

// Web says where the daemon serves pages (nowhere if Listen is empty), and where people reach them.
type Web struct {
	Listen string `yaml:"listen"`
	// URL has no path and no closing slash. If it is empty, mail has no links.
	URL string `yaml:"url"`
}

// Base returns the address that links begin with: URL, or else the one that works on this computer.
func (w Web) Base() string {
	if w.URL != "" {
		return w.URL
	}
	return "http://" + w.Listen
}

func (c *Config) settleWeb() error {
	w := &c.Web
	if _, _, err := net.SplitHostPort(w.Listen); err != nil && w.Listen != "" {
		return c.file.Errorf("web.listen", "%q is not an address and a port; write 127.0.0.1:8080, say", w.Listen)
	}
	w.URL = strings.TrimSuffix(w.URL, "/")
	if address, err := url.Parse(w.URL); w.URL != "" && (err != nil || address.Host == "") {
		return c.file.Errorf("web.url", "this is not a web address; write one that begins with https://")
	}
	return nil
}
