// Package config reads chesspost.yaml, and turns it into servers that can be dialled.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"time"

	"chesspost/internal/eventfile"
	"chesspost/internal/textfile"
	"chesspost/internal/yamlfile"
	"chesspost/tourney"
)

// Config is a checked config file with its defaults filled in and its paths made absolute.
type Config struct {
	DataDir string `yaml:"data_dir"`
	// Address is the mailbox that players write to.
	Address string `yaml:"address"`
	Name    string `yaml:"name"`
	// Director is never empty: it is Address when the file names nobody.
	Director      string `yaml:"director"`
	Deputy        string `yaml:"deputy"`
	PostalAddress string `yaml:"postal_address"`
	// TimeZone is the director's, and never nil.
	TimeZone *time.Location `yaml:"-"`
	LogLevel slog.Level     `yaml:"-"`

	PollEvery time.Duration `yaml:"poll_every"`
	// Timeout limits each exchange with a server.
	Timeout        time.Duration `yaml:"timeout"`
	AnswersPerHour int           `yaml:"answers_per_hour"`
	// DailyCap, MailsPerMinute and DigestEvery are zero for none.
	DailyCap       int           `yaml:"daily_cap"`
	MailsPerMinute int           `yaml:"mails_per_minute"`
	DigestEvery    time.Duration `yaml:"digest_every"`
	HeartbeatURL   string        `yaml:"heartbeat_url"`

	// EventDefaults is what a new event has for the keys that its file leaves out; nil if the config names none.
	EventDefaults *tourney.Settings `yaml:"-"`
	// Challenges lets members begin friendly matches by mail.
	Challenges bool `yaml:"challenges"`

	Backup Backup `yaml:"backup"`
	Site   Site   `yaml:"site"`
	Web    Web    `yaml:"web"`
	IMAP   IMAP   `yaml:"imap"`
	SMTP   SMTP   `yaml:"smtp"`
	OAuth2 OAuth2 `yaml:"oauth2"`

	file     *yamlfile.File
	decoding textfile.Options // of the file and of a password_file
	tokens   *tokenStore
}

// Backup says where and how often the daemon copies the database. Every is zero for never.
type Backup struct {
	Dir   string        `yaml:"dir"`
	Every time.Duration `yaml:"every"`
	Keep  int           `yaml:"keep"`
}

// Site says where the daemon writes the static site (nowhere if Dir is empty), and where players find it.
type Site struct {
	Dir   string        `yaml:"dir"`
	URL   string        `yaml:"url"`
	Every time.Duration `yaml:"every"`
}

// IMAP is the server that mail is read from.
type IMAP struct {
	Account `yaml:",inline"`
	// AuthservID names the server whose Authentication-Results are heeded.
	AuthservID string `yaml:"authserv_id"`
	// SkipFolders are never read, so a fault in one holds up nothing.
	SkipFolders []string `yaml:"skip_folders"`
}

// SMTP is the server that mail is sent through.
type SMTP struct {
	Account     `yaml:",inline"`
	Connections int `yaml:"connections"`
}

// Locate returns the config's path: the flag's value, else $CHESSPOST_CONFIG, else ./chesspost.yaml.
func Locate(flag string) string {
	return cmp.Or(flag, os.Getenv("CHESSPOST_CONFIG"), "chesspost.yaml")
}

// document is the file: the config, and the keys that are looked up by name.
type document struct {
	Config       `yaml:",inline"`
	ZoneName     string             `yaml:"time_zone"`
	LevelName    string             `yaml:"log_level"`
	EncodingName string             `yaml:"encoding"`
	Defaults     eventfile.Defaults `yaml:"event_defaults"`
}

// read decodes the file, and then again if it names its own encoding.
func (d *document) read(path string) (err error) {
	d.decoding = textfile.Options{Setting: "encoding:", Secret: true}
	if d.file, err = yamlfile.Read(path, d.decoding, d); err != nil {
		return err
	}
	if d.EncodingName != "" {
		if err := d.decoding.Encoding.Set(d.EncodingName); err != nil {
			return d.file.Errorf("encoding", "%w", err)
		}
		if d.file, err = yamlfile.Read(path, d.decoding, d); err != nil {
			return err
		}
	}
	warn(d.file.Warning)
	return nil
}

func warn(warning string) {
	if warning != "" {
		slog.Warn(warning)
	}
}

// Load reads and checks a config. It reads no password or certificate, so that
// commands that connect to nothing work without them.
func Load(path string) (*Config, error) {
	const day = 24 * time.Hour
	doc := document{Config: Config{
		PollEvery:      time.Minute,
		Timeout:        time.Minute,
		AnswersPerHour: 30,
		DigestEvery:    7 * day,
		Challenges:     true,
		Backup:         Backup{Every: day, Keep: 14},
		Site:           Site{Every: 15 * time.Minute},
		SMTP:           SMTP{Connections: 2},
	}}
	err := doc.read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf(`%w; write a config with "chesspost init", or name one with --config`, err)
	}
	if err != nil {
		return nil, err
	}
	doc.resolvePaths()
	err = cmp.Or(doc.settleAddresses(), doc.settleNames(), doc.checkAmounts(), doc.checkURLs(), doc.settleServers())
	if err == nil {
		err = doc.settleWeb()
	}
	if err != nil {
		return nil, err
	}
	if doc.EventDefaults, err = doc.Defaults.Settings(doc.file, "event_defaults", doc.Address); err != nil {
		return nil, err
	}
	doc.tokens = newTokenStore(doc.OAuth2)
	return &doc.Config, nil
}
