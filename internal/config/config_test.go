package config

import (
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"chesspost/mailer"
)

const (
	address = "address: chess@example.org\n"
	minimal = address + "imap: {host: imap.example.org, password_env: CHESSPOST_TEST_PASSWORD}\n" +
		"smtp: {host: smtp.example.org}\n"
)

// load writes the config, and then each pair of file name and content, into one directory.
func load(t *testing.T, text string, files ...string) (*Config, error) {
	t.Helper()
	dir := t.TempDir()
	files = append(files, "chesspost.yaml", text)
	for i := 0; i < len(files); i += 2 {
		if err := os.WriteFile(filepath.Join(dir, files[i]), []byte(files[i+1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return Load(filepath.Join(dir, "chesspost.yaml"))
}

func mustLoad(t *testing.T, text string, files ...string) *Config {
	t.Helper()
	cfg, err := load(t, text, files...)
	if err != nil {
		t.Fatal(err)
	}
	return cfg
}

func TestTheExampleShowsTheDefaultsAndRealKeys(t *testing.T) {
	text, err := os.ReadFile("../../config.example.yaml")
	if err != nil {
		t.Fatal(err)
	}
	settings := func(c *Config) [13]any {
		backups, _ := filepath.Rel(c.DataDir, c.Backup.Dir)
		return [...]any{
			c.IMAP.Account, c.SMTP, c.PollEvery, c.Timeout, c.AnswersPerHour, c.DailyCap, c.DigestEvery, c.LogLevel,
			c.TimeZone.String(), backups, c.Backup.Every, c.Backup.Keep, filepath.Base(c.DataDir),
		}
	}
	example, plain := mustLoad(t, string(text)), mustLoad(t, strings.Replace(minimal, "_TEST", "", 1))
	if settings(example) != settings(plain) {
		t.Errorf("the example has\n%+v\nbut the defaults are\n%+v", settings(example), settings(plain))
	}
	// The other ways of giving the password cannot stand beside the first.
	all := regexp.MustCompile(`(?m)^ *# password.*$`).ReplaceAllString(string(text), "")
	all = regexp.MustCompile(`(?m)^( *)# ( *\w+:|  \w)`).ReplaceAllString(all, "$1$2")
	cfg := mustLoad(t, all)
	if cfg.Deputy == "" || cfg.Site.URL == "" || cfg.OAuth2.TokenURL == "" ||
		!strings.Contains(cfg.PostalAddress, "\n") {
		t.Errorf("with every key switched on, got %+v", cfg)
	}
}

func TestSettingsAreReadAsPeopleWriteThem(t *testing.T) {
	cfg := mustLoad(t, "address: Club <chess@example.org>\npoll_every: 1s\n"+
		"time_zone: America/New York\nlog_level: WARNING\n"+
		"imap: {host: 'mail.example.org:143', password: 0123}\nsmtp: {host: mail.example.org, security: SSL}\n")
	imap, _ := cfg.IMAPServer()
	smtp, _ := cfg.SMTPServer()
	if cfg.Address != "chess@example.org" || cfg.Director != cfg.Address || cfg.PollEvery != time.Second ||
		cfg.TimeZone.String() != "America/New_York" || cfg.LogLevel != slog.LevelWarn || !filepath.IsAbs(cfg.DataDir) {
		t.Errorf("got %+v", cfg)
	}
	if imap.Port != 143 || imap.Security != mailer.StartTLS || smtp.Port != 465 || smtp.Security != mailer.TLS ||
		smtp.Username != cfg.Address || smtp.Password != "0123" {
		t.Errorf("got %#v and %#v", imap, smtp)
	}
}

func TestTheConfigMayNameItsEncoding(t *testing.T) {
	var log strings.Builder
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(&log, nil)))
	const polish = address + "name: \xa3\xf3d\x9f\nimap: {host: a, password_file: secret}\n"
	cfg := mustLoad(t, polish+"encoding: windows-1250", "secret", "has\xb3o")
	server, err := cfg.IMAPServer()
	if cfg.Name != "Łódź" || server.Password != "hasło" || log.Len() > 0 {
		t.Errorf("got %q, %q, %v and the log %q", cfg.Name, server.Password, err, log.String())
	}
	mustLoad(t, polish)
	if !strings.Contains(log.String(), "line 2") || !strings.Contains(log.String(), "encoding: ") {
		t.Errorf("without the key the log is %q, want a warning that names the line and the key", log.String())
	}
}

func TestAWrongConfigNamesTheLineAndTheRemedy(t *testing.T) {
	for text, want := range map[string]string{
		"name: Club":                 "chesspost.yaml: address: this key is missing",
		"name: Club\naddress: chess": `line 2: address: "chess" is not an email address`,
		address + "director: a@example.org, b@example.org": "line 2: director:",
		address + "pol_every: 1m": `line 2: unknown key "pol_every"; ` +
			`did you mean "poll_every"?`,
		address + "poll_every: 0":                             "line 2: poll_every: 0s is too short",
		address + "daily_cap: -1":                             "line 2: daily_cap: -1 is out of range",
		address + "encoding: klingon":                         "line 2: encoding:",
		address + "time_zone: Mars":                           "line 2: time_zone:",
		address + "log_level: eror":                           `did you mean "error"?`,
		address + "heartbeat_url: example.org":                "begins with https://",
		address + "oauth2: {token_url: 'http://example.org'}": "could be read on the way",
		address + "imap:\n  port: 993":                        "line 2: imap.host: this key is missing",
		address + "imap:\n  host: imaps://example.org":        "line 3: imap.host:",
		address + "imap:\n  host: a\n  port: 99999":           "line 4: imap.port: 99999 is not a port",
		address + "imap:\n  host: a\n  security: startls":     `did you mean "starttls"?`,
		address + "smtp:\n  host: a\n  security: none": "line 4: smtp.security: " +
			"none is only for a server on this machine",
		address + "imap: {host: a, password: b, password_file: c}": "keep only one",
		address + "imap: {host: a, password_env: my pass}":         "not the name of an environment variable",
		address + "imap: {host: a, auth: oauth2}":                  "oauth2.client_id: this key is missing",
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
	_, err := Load(filepath.Join(t.TempDir(), "none.yaml"))
	if err == nil || !strings.Contains(err.Error(), "chesspost init") {
		t.Errorf("a missing file gives %v", err)
	}
}

func TestSecretsAreReadOnlyWhenAServerIsWanted(t *testing.T) {
	t.Setenv("CHESSPOST_TEST_PASSWORD", "")
	for text, want := range map[string]string{
		minimal: "line 2: imap.password_env: the environment variable CHESSPOST_TEST_PASSWORD is not set",

		address:                     "imap.host: this key is missing",
		address + "imap: {host: a}": "no password is given",
		address + "imap: {host: a, password_file: none}":            "cannot read",
		address + "imap: {host: a, password_file: two}":             "on one line",
		address + "imap: {host: a, password: b, ca_file: two}":      "holds no certificate",
		address + "imap: {host: a, password: b, ca_file: none.pem}": "none.pem",
	} {
		_, err := mustLoad(t, text, "two", "two\nlines").IMAPServer()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
	t.Setenv("CHESSPOST_TEST_PASSWORD", "abcd efgh")
	for _, text := range []string{minimal, address + "smtp: {host: a, password_file: secret}"} {
		server, err := mustLoad(t, text, "secret", "\uFEFFabcd efgh\r\n").SMTPServer()
		if err != nil || server.Password != "abcd efgh" {
			t.Errorf("%q: got %q, %v", text, server.Password, err)
		}
	}
}

func TestThePasswordIsNotLentToAnotherAccount(t *testing.T) {
	cfg := mustLoad(t, address+"imap: {host: a, password: b}\nsmtp: {host: c, username: relay}")
	if server, err := cfg.SMTPServer(); err == nil {
		t.Errorf("got the password %q", server.Password)
	}
}

func TestLocatePrefersTheFlagThenTheEnvironment(t *testing.T) {
	t.Setenv("CHESSPOST_CONFIG", "")
	usual := Locate("")
	t.Setenv("CHESSPOST_CONFIG", "env.yaml")
	got := [...]string{Locate("flag.yaml"), Locate(""), usual}
	if got != [...]string{"flag.yaml", "env.yaml", "chesspost.yaml"} {
		t.Errorf("got %v", got)
	}
}

func TestMicrosoftGoesByTheIMAPHost(t *testing.T) {
	for host, want := range map[string]bool{
		"Outlook.Office365.com": true, "imap-mail.outlook.com": true, "notoutlook.com": false,
	} {
		if got := mustLoad(t, address+"imap: {host: "+host+"}").Microsoft(); got != want {
			t.Errorf("Microsoft() = %v for %s", got, host)
		}
	}
}

func TestSendingTimeGoesByTheTighterLimit(t *testing.T) {
	for _, tt := range []struct {
		daily, perMinute, mails int
		want                    time.Duration
	}{
		{0, 0, 5000, 0}, {450, 20, 20, 0}, {450, 20, 21, time.Minute}, {100, 0, 100, 0},
		{100, 1, 250, 48*time.Hour + 49*time.Minute}, {2000, 1, 3001, 50 * time.Hour}, {0, 10, 601, time.Hour},
	} {
		c := Config{DailyCap: tt.daily, MailsPerMinute: tt.perMinute}
		if got := c.sendingTime(tt.mails); got != tt.want {
			t.Errorf("%+v: got %v", tt, got)
		}
	}
}

func TestAnOldConfigHeedsItsProviderAndGetsNoLimits(t *testing.T) {
	c := mustLoad(t, address+"imap: {host: imap.mail.me.com}\nsmtp: {host: smtp.mail.me.com}")
	if !c.ParseOptions().Heeds("dmarc.icloud.com") || c.DailyCap+c.MailsPerMinute != 0 {
		t.Errorf("got %+v, with limits of %d and %d", c.ParseOptions(), c.DailyCap, c.MailsPerMinute)
	}
}

func TestSMTPInheritsTheCertificateOfAHostThatIsWrittenWithItsPort(t *testing.T) {
	c := mustLoad(t, address+"imap: {host: 'a:993', password: b, ca_file: own.pem}\nsmtp: {host: 'a:465'}")
	if filepath.Base(c.SMTP.CAFile) != "own.pem" {
		t.Errorf("smtp.ca_file is %q", c.SMTP.CAFile)
	}
}
