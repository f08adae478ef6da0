package mailer

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"chesspost/internal/english"
)

// FailureKind says whom a [Failure] concerns, and so what to do next.
type FailureKind int

const (
	// Network means that the server cannot be reached or is out of service. Dial again later.
	Network FailureKind = iota
	// Certificate means that the server did not prove who it is.
	Certificate
	// Login means that the password or token was refused. Quick retries can lock the account.
	Login
	// Quota means that the account has done too much for now. Hold all mail and retry in about an hour.
	Quota
	// Account means that the server will serve this account no further until a person acts.
	Account
	// Temporary is a refusal of one mail or folder for now. Try it later, and go on with the others.
	// If they fare no better, the fault is the account's.
	Temporary
	// Rejected concerns one mail or folder, for good. Go on with the others.
	Rejected
	// Refused is a final refusal of one mail whose status does not say whom it concerns.
	// Providers throttle an account in this way too, so keep the mail and see how others fare.
	Refused
)

const signInAgain = "Sign in again, and check that the account may use IMAP and SMTP."

var failureKinds = map[FailureKind]struct{ name, remedy string }{
	Network: {"network",
		"Check the host and port, and that this machine is online. If they are right, the server is down for now."},
	Certificate: {"certificate",
		"Check the host name. For a server with a certificate of its own making, name that certificate in ca_file."},
	Login: {"login",
		"Check the username and password. Most providers want an app password, not the one for their website, " +
			"and revoke it when that one changes."},
	Quota: {"quota",
		"If the server speaks of a limit, wait: providers lift theirs within a day. " +
			"If that happens often, set daily_cap below the limit. If it will not relay mail to outsiders, " +
			"waiting will not help: check the smtp settings, and test them with doctor --to."},
	Account: {"account",
		"Log in at the provider's website and look for a warning. Check that the account may send from this address."},
	Temporary: {"temporary", "Try again later."},
	Rejected:  {"rejected", "Check the recipient's address, and read the server's reason."},
	Refused: {"refused",
		"Read the server's reason, and look for a warning at the provider's website. If it is a sending limit, " +
			"wait, and set daily_cap and mails_per_minute below it."},
}

// String returns the kind's name in lower case.
func (k FailureKind) String() string { return failureKinds[k].name }

// Failure is any error in dealing with a server. Its text is meant for the operator,
// and holds no password or token.
type Failure struct {
	Kind FailureKind
	Err  error
	// Busy says that a working server has turned us away for now, so that quick retries would do harm.
	Busy bool
	// RetryAfter is how long the server asked us to wait, if it did. It is at most an hour.
	RetryAfter time.Duration

	remedy string
}

// Error says what went wrong.
func (f *Failure) Error() string {
	if f.Err == nil {
		return f.Kind.String() + " failure"
	}
	return f.Err.Error()
}

// Unwrap returns the cause.
func (f *Failure) Unwrap() error { return f.Err }

// Remedy says, in a sentence or two, what the operator can do about it.
func (f *Failure) Remedy() string { return cmp.Or(f.remedy, failureKinds[f.Kind].remedy) }

func failf(kind FailureKind, remedy, format string, args ...any) *Failure {
	return &Failure{Kind: kind, Err: fmt.Errorf(format, args...), remedy: remedy}
}

// lengthOfTime leaves out a time to three decimals, which is a measurement: Dovecot ends its replies with one.
var lengthOfTime = regexp.MustCompile(
	`(?i)(?:^|[\s:=(])(\d{1,9}(?:\.\d\d?)?) ?(ms|millisecond|s|sec|second|min|minute|hour)s?\b`)

var timeUnits = map[string]time.Duration{
	"ms": time.Millisecond, "millisecond": time.Millisecond, "s": time.Second, "sec": time.Second,
	"second": time.Second, "min": time.Minute, "minute": time.Minute, "hour": time.Hour,
}

// waitAskedIn returns the last length of time in a refusal, or zero. Neither SMTP nor IMAP has a field for it.
func waitAskedIn(reply string) time.Duration {
	found := lengthOfTime.FindAllStringSubmatch(reply, -1)
	if found == nil {
		return 0
	}
	last := found[len(found)-1]
	number, _ := strconv.ParseFloat(last[1], 64) // the pattern admits only numbers
	return time.Duration(min(number*float64(timeUnits[strings.ToLower(last[2])]), float64(time.Hour)))
}

// connectionFailure explains an error that is not a server's reply.
func (l *link) connectionFailure(err error) *Failure {
	var (
		failure *Failure
		lookup  *net.DNSError
		record  tls.RecordHeaderError
	)
	switch {
	case errors.As(err, &failure):
		return failure
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return failf(Certificate, certificateRemedy(err), "the certificate of %s is not trusted: %w", l, err)
	case errors.As(err, &record) && record.Conn != nil:
		return l.securityMismatch("does not speak TLS from the start", StartTLS)
	case errors.As(err, &lookup) && lookup.IsNotFound:
		return failf(Network, "Check the spelling of the host, and that this machine is online.",
			"cannot find %s: %w", l, err)
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return failf(Network, "", "%s closed the connection: %w", l, err)
	default:
		return failf(Network, "", "the connection to %s failed: %w", l, err)
	}
}

func certificateRemedy(err error) string {
	switch invalid, ok := errors.AsType[x509.CertificateInvalidError](err); {
	case errors.As(err, new(x509.HostnameError)):
		return "Set host to a name that the certificate is made out to."
	case ok && invalid.Reason == x509.Expired:
		return "Check this machine's clock. If it is right, the server's owner must renew the certificate."
	default:
		return ""
	}
}

func (l *link) securityMismatch(fault string, likely Security) *Failure {
	remedy := fmt.Sprintf("Set security: %s for this port. As a rule %s.", likely, l.protocol.ports)
	return failf(Network, remedy,
		"security and port do not match: %s %s, but security is %s", l, fault, l.server.Security)
}

func (l *link) noStartTLS() *Failure {
	const remedy = "Use a port that encrypts: as a rule %s. For a server on this machine, security: none will do."
	return failf(Network, fmt.Sprintf(remedy, l.protocol.ports),
		"security and port do not match: %s does not offer STARTTLS", l)
}

// withoutSecret makes a server's reason fit to show. Some servers echo the secret.
func (l *link) withoutSecret(reason string) string {
	if l.secret != "" {
		reason = strings.ReplaceAll(reason, l.secret, "***")
	}
	return english.OneLine(reason)
}

func (l *link) loginRefused(reason string) *Failure {
	reason = l.withoutSecret(reason)
	if l.server.Token != nil {
		return failf(Login, signInAgain, "%s refused the OAuth2 login of %s: %s", l, l.server.Username, reason)
	}
	return failf(Login, "", "%s refused the login of %s (wrong username or password): %s", l, l.server.Username, reason)
}

func mentions(text string, phrases ...string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}
