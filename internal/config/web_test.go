package config

import (
	"strings"
	"testing"
)

func TestWebSettingsGiveTheirAddresses(t *testing.T) {
	for keys, want := range map[string][2]string{ // for the director, and in mail
		"listen: 127.0.0.1:8080":         {"http://127.0.0.1:8080", ""},
		"url: https://chess.example.org": {"https://chess.example.org", ""},
		"listen: '[::1]:80', url: 'HTTPS://Chess.Example.org:443/'": {
			"https://chess.example.org", "https://chess.example.org",
		},
		"listen: ':443', https: ACME, url: 'https://chess.example.org:8443'": {
			"https://chess.example.org:8443", "https://chess.example.org:8443",
		},
	} {
		if w := mustLoad(t, minimal+"web: {"+keys+"}").Web; [2]string{w.Base(), w.Public()} != want {
			t.Errorf("%s gives %q and %q", keys, w.Base(), w.Public())
		}
	}
}

func TestBadWebSettingsAreExplained(t *testing.T) {
	for keys, want := range map[string]string{
		"listen: 8080":                                      "write one such as 127.0.0.1:8080",
		"listen: 127.0.0.1:0":                               "write one such as 127.0.0.1:8080",
		"listen: ':8080'":                                   "needs HTTPS",
		"listen: 192.0.2.1:8080":                            "needs HTTPS",
		"listen: ':1', https: yes":                          "not one of acme, proxy",
		"listen: ':1', https: proxy":                        "needs a web.url",
		"listen: ':1', https: acme, url: https://192.0.2.1": "needs a public name",
		"url: chess.example.org":                            "not a web address",
		"url: 'https://%'":                                  "not a web address",
		"url: http://chess.example.org":                     "begins with https://",
		"url: https://example.org/chess":                    "write only https://example.org",
		"url: https://échecs.example.org":                   "xn--",
		"acme_directory: http://ca.example.org":             "begins with https://",
	} {
		if _, err := load(t, minimal+"web: {"+keys+"}"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", keys, err)
		}
	}
}
