package config

import (
	"cmp"
	"fmt"
	"net/mail"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // a small server may have no zone files

	"chesspost/internal/span"
	"chesspost/internal/suggest"
	"chesspost/internal/yamlfile"
)

func (c *Config) resolvePaths() {
	c.DataDir = c.file.Resolve(cmp.Or(c.DataDir, "data"))
	c.Backup.Dir = cmp.Or(c.Backup.Dir, filepath.Join(c.DataDir, "backups"))
	c.OAuth2.TokenFile = cmp.Or(c.OAuth2.TokenFile, filepath.Join(c.DataDir, "oauth2-token.json"))
	for _, path := range []*string{
		&c.Backup.Dir, &c.OAuth2.TokenFile, &c.Site.Dir,
		&c.IMAP.PasswordFile, &c.IMAP.CAFile, &c.SMTP.PasswordFile, &c.SMTP.CAFile,
	} {
		*path = c.file.Resolve(*path)
	}
}

// ParseAddress returns the bare address in "ann@example.org" or "Ann <ann@example.org>".
func ParseAddress(text string) (string, error) {
	address, err := mail.ParseAddress(strings.TrimPrefix(strings.Trim(text, " \t\u00a0“”‘’"), "mailto:"))
	if err != nil || strings.ContainsAny(address.Address, ` "[`) {
		return "", fmt.Errorf("%q is not an email address; write one such as chess@example.org", text)
	}
	return address.Address, nil
}

func (c *Config) settleAddresses() error {
	if c.Address == "" {
		return c.file.Errorf("address",
			"this key is missing or empty; give the mailbox that players write to, as in address: chess@example.org")
	}
	c.Name = cmp.Or(strings.TrimSpace(c.Name), "Chess by post")
	c.Director = cmp.Or(c.Director, c.Address)
	settle := func(key string, address *string) (err error) {
		if *address == "" {
			return nil
		}
		if *address, err = ParseAddress(*address); err != nil {
			return c.file.Errorf(key, "%w", err)
		}
		return nil
	}
	return cmp.Or(settle("address", &c.Address), settle("director", &c.Director), settle("deputy", &c.Deputy))
}

func (d *document) settleNames() error {
	var err error
	if d.TimeZone, err = ParseZone(d.ZoneName); err != nil {
		return d.file.Errorf("time_zone", "%w", err)
	}
	level := strings.Replace(strings.ToLower(cmp.Or(d.LevelName, "info")), "warning", "warn", 1)
	if err := choose(d.file, "log_level", &level, "debug", "info", "warn", "error"); err != nil {
		return err
	}
	return d.LogLevel.UnmarshalText([]byte(level))
}

// ParseZone returns the time zone with a name such as "Europe/London"; UTC if the name is empty.
func ParseZone(name string) (*time.Location, error) {
	if strings.EqualFold(name, "utc") {
		return time.UTC, nil
	}
	zone, err := time.LoadLocation(strings.ReplaceAll(name, " ", "_"))
	if err != nil {
		return nil, fmt.Errorf("%q is not a time zone; "+
			"write one such as Europe/London, America/New_York or UTC, with its capitals", name)
	}
	return zone, nil
}

// choose puts a value in lower case, and checks that it is one of the choices.
func choose[T ~string](file *yamlfile.File, key string, value *T, choices ...T) error {
	word := strings.ToLower(strings.TrimSpace(string(*value)))
	*value = T(word)
	if slices.Contains(choices, *value) {
		return nil
	}
	var words []string
	for _, choice := range choices {
		words = append(words, string(choice))
	}
	return file.Errorf(key, "%q is not one of %s%s", word, strings.Join(words, ", "), suggest.Hint(word, words))
}

func (c *Config) checkAmounts() error {
	period := func(key string, value time.Duration, mayBeZero bool) error {
		if value <= 0 && !mayBeZero {
			return c.file.Errorf(key, "%s is too short; write 1s or more", span.Span(value))
		}
		return nil
	}
	count := func(key string, value, least, most int) error {
		if value < least || value > most {
			return c.file.Errorf(key, "%d is out of range; write a number from %d to %d", value, least, most)
		}
		return nil
	}
	const plenty = 1_000_000_000
	return cmp.Or(
		period("poll_every", c.PollEvery, false),
		period("timeout", c.Timeout, false),
		period("site.every", c.Site.Every, c.Site.Dir == ""),
		count("answers_per_hour", c.AnswersPerHour, 1, plenty),
		count("daily_cap", c.DailyCap, 0, plenty),
		count("mails_per_minute", c.MailsPerMinute, 0, plenty),
		count("backup.keep", c.Backup.Keep, 1, plenty),
		count("smtp.connections", c.SMTP.Connections, 1, 32),
	)
}

func (c *Config) checkURLs() error {
	check := func(key, text string, carriesTokens bool) error {
		switch address, err := url.Parse(text); {
		case text == "":
			return nil
		case err != nil || address.Host == "" || address.Scheme != "https" && address.Scheme != "http":
			return c.file.Errorf(key, "this is not a web address; write one that begins with https://")
		case carriesTokens && address.Scheme != "https" && !IsLoopback(address.Hostname()):
			return c.file.Errorf(key, "tokens could be read on the way; write an address that begins with https://")
		}
		return nil
	}
	return cmp.Or(
		check("heartbeat_url", c.HeartbeatURL, false),
		check("site.url", c.Site.URL, false),
		check("web.url", c.Web.URL, true),
		check("web.acme_directory", c.Web.ACMEDirectory, true),
		check("oauth2.auth_url", c.OAuth2.AuthURL, true),
		check("oauth2.device_url", c.OAuth2.DeviceURL, true),
		check("oauth2.token_url", c.OAuth2.TokenURL, true),
	)
}
