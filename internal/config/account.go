package config

import (
	"cmp"
	"crypto/x509"
	"net"
	"net/netip"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"chesspost/internal/textfile"
	"chesspost/mailer"
)

// Auth is a way of logging in.
type Auth string

// The values of auth.
const (
	AuthPassword Auth = "password"
	AuthOAuth2   Auth = "oauth2"
	AuthNone     Auth = "none"
)

// Account holds the keys that imap and smtp have in common.
type Account struct {
	Host         string `yaml:"host"`
	Port         int    `yaml:"port"`
	Security     string `yaml:"security"`
	Auth         Auth   `yaml:"auth"`
	Username     string `yaml:"username"`
	Password     string `yaml:"password"`
	PasswordEnv  string `yaml:"password_env"`
	PasswordFile string `yaml:"password_file"`
	CAFile       string `yaml:"ca_file"`
}

// section is what differs between imap and smtp.
type section struct {
	key                   string
	tlsPort, startTLSPort int
	plainPort             int
	usualSecurity         string
	auths                 []Auth
}

var (
	imapSection = section{"imap", 993, 143, 143, "tls", []Auth{AuthPassword, AuthOAuth2}}
	smtpSection = section{"smtp", 465, 587, 25, "starttls", []Auth{AuthPassword, AuthOAuth2, AuthNone}}

	securities = map[string]mailer.Security{"tls": mailer.TLS, "starttls": mailer.StartTLS, "none": mailer.None}
	hostName   = regexp.MustCompile(`^[\w.-]+$`)
	envName    = regexp.MustCompile(`^[A-Za-z_]\w*$`)
)

func (a *Account) passwordKeys() int {
	values := []string{a.Password, a.PasswordEnv, a.PasswordFile}
	return len(slices.DeleteFunc(values, func(value string) bool { return value == "" }))
}

func (c *Config) settleServers() error {
	in, out := &c.IMAP.Account, &c.SMTP.Account
	in.Username = cmp.Or(in.Username, c.Address)
	out.Username = cmp.Or(out.Username, in.Username)
	// Nearly always the two are one account, so what is said for imap need not be said again.
	if out.Username == in.Username && out.passwordKeys() == 0 {
		out.Auth = cmp.Or(out.Auth, in.Auth)
		out.Password, out.PasswordEnv, out.PasswordFile = in.Password, in.PasswordEnv, in.PasswordFile
	}
	if err := cmp.Or(c.settle(imapSection, in), c.settle(smtpSection, out)); err != nil {
		return err
	}
	if out.Host == in.Host { // now that any port is taken off
		out.CAFile = cmp.Or(out.CAFile, in.CAFile)
	}
	if c.UsesOAuth2() && c.OAuth2.ClientID == "" {
		return c.file.Errorf("oauth2.client_id",
			"this key is missing; auth: oauth2 needs the client ID of an application registered with Microsoft")
	}
	return nil
}

func (c *Config) settle(s section, a *Account) error {
	if !c.file.Has(s.key) {
		return nil // an event can be set up before its mailbox
	}
	if err := c.settleEndpoint(s, a); err != nil {
		return err
	}
	a.Auth = cmp.Or(a.Auth, AuthPassword)
	a.PasswordEnv = strings.Trim(a.PasswordEnv, "${}")
	switch {
	case a.passwordKeys() > 1:
		return c.file.Errorf(s.key, "more than one of password, password_env and password_file is given; keep only one")
	case a.PasswordEnv != "" && !envName.MatchString(a.PasswordEnv):
		return c.file.Errorf(s.key+".password_env", "this is not the name of an environment variable; "+
			"write one such as CHESSPOST_PASSWORD, or give the password itself under the key password")
	}
	return choose(c.file, s.key+".auth", &a.Auth, s.auths...)
}

func (c *Config) settleEndpoint(s section, a *Account) error {
	if host, port, err := net.SplitHostPort(a.Host); err == nil && a.Port == 0 {
		if number, err := strconv.Atoi(port); err == nil {
			a.Host, a.Port = host, number
		}
	}
	_, notIP := netip.ParseAddr(a.Host)
	switch {
	case a.Host == "":
		return c.missingHost(s)
	case notIP != nil && !hostName.MatchString(a.Host):
		return c.file.Errorf(s.key+".host", "%q is not a host name; write only the name, such as %s.example.org",
			a.Host, s.key)
	case a.Port < 0 || a.Port > 65535 || a.Port == 0 && c.file.Has(s.key+".port"):
		return c.file.Errorf(s.key+".port", "%d is not a port; the usual ones are %d (tls) and %d (starttls)",
			a.Port, s.tlsPort, s.startTLSPort)
	}
	byPort := map[int]string{s.tlsPort: "tls", s.startTLSPort: "starttls"}
	a.Security = strings.ToLower(cmp.Or(a.Security, byPort[a.Port], s.usualSecurity))
	if a.Security == "ssl" || a.Security == "ssl/tls" { // as providers' help pages call it
		a.Security = "tls"
	}
	if err := choose(c.file, s.key+".security", &a.Security, "tls", "starttls", "none"); err != nil {
		return err
	}
	if a.Security == "none" && !IsLoopback(a.Host) {
		return c.file.Errorf(s.key+".security", "none is only for a server on this machine (loopback), "+
			"as the password would cross the network unencrypted; write tls or starttls")
	}
	ports := map[string]int{"tls": s.tlsPort, "starttls": s.startTLSPort, "none": s.plainPort}
	a.Port = cmp.Or(a.Port, ports[a.Security])
	return nil
}

func (c *Config) missingHost(s section) error {
	return c.file.Errorf(s.key+".host",
		"this key is missing; name the server, as in %s: {host: %[1]s.example.org}", s.key)
}

// UsesOAuth2 reports whether either server is logged in to with a token.
func (c *Config) UsesOAuth2() bool { return c.IMAP.Auth == AuthOAuth2 || c.SMTP.Auth == AuthOAuth2 }

// IMAPServer returns the server to read from. It reads the password and ca_file afresh.
func (c *Config) IMAPServer() (mailer.Server, error) { return c.server(imapSection, c.IMAP.Account) }

// SMTPServer returns the server to send through. It reads the password and ca_file afresh.
func (c *Config) SMTPServer() (mailer.Server, error) { return c.server(smtpSection, c.SMTP.Account) }

func (c *Config) server(s section, a Account) (mailer.Server, error) {
	if a.Host == "" {
		return mailer.Server{}, c.missingHost(s)
	}
	server := mailer.Server{
		Host: a.Host, Port: a.Port, Security: securities[a.Security], Username: a.Username, Timeout: c.Timeout,
	}
	var err error
	if server.RootCAs, err = c.authorities(s, a); err != nil {
		return mailer.Server{}, err
	}
	switch {
	case a.Auth == AuthOAuth2:
		server.Token = c.tokens.accessToken
	case a.Auth == AuthNone, s.key == smtpSection.key && a.passwordKeys() == 0 && server.Loopback():
		server.Username = ""
	default:
		server.Password, err = c.password(s, a)
	}
	return server, err
}

const secretFileLimit = 1 << 20

func (c *Config) password(s section, a Account) (string, error) {
	switch {
	case a.Password != "":
		return a.Password, nil
	case a.PasswordEnv != "":
		if password := strings.TrimRight(os.Getenv(a.PasswordEnv), "\r\n"); password != "" {
			return password, nil
		}
		return "", c.file.Errorf(s.key+".password_env",
			"the environment variable %s is not set; set it to the mailbox's password", a.PasswordEnv)
	case a.PasswordFile != "":
		text, err := textfile.Read(a.PasswordFile, secretFileLimit, c.decoding)
		if err != nil {
			return "", c.file.Errorf(s.key+".password_file", "%w; put the mailbox's password in that file", err)
		}
		warn(text.Warning)
		if password := strings.Trim(text.Content, "\n"); password != "" && !strings.Contains(password, "\n") {
			return password, nil
		}
		return "", c.file.Errorf(s.key+".password_file",
			"%s should hold the password on one line, and nothing else", a.PasswordFile)
	default:
		return "", c.file.Errorf(s.key,
			"no password is given; add password_env, password_file or password (in 'single quotes' if it holds a #)")
	}
}

// authorities returns the system's authorities with those of ca_file, or nil if there is no such file.
func (c *Config) authorities(s section, a Account) (*x509.CertPool, error) {
	if a.CAFile == "" {
		return nil, nil
	}
	const remedy = `name a file of certificates that begin with "-----BEGIN CERTIFICATE-----"`
	text, err := textfile.Read(a.CAFile, secretFileLimit, textfile.Options{})
	if err != nil {
		return nil, c.file.Errorf(s.key+".ca_file", "%w; "+remedy, err)
	}
	pool, err := x509.SystemCertPool()
	if err != nil {
		pool = x509.NewCertPool()
	}
	if !pool.AppendCertsFromPEM([]byte(text.Content)) {
		return nil, c.file.Errorf(s.key+".ca_file", "%s holds no certificate; "+remedy, a.CAFile)
	}
	return pool, nil
}
