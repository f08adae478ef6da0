// Package setup holds the commands that connect chesspost to a mailbox: init, login and doctor.
package setup

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"chesspost/internal/suggest"
)

// provider is what a mail provider publishes about its servers. All take IMAP on port 993 with TLS.
type provider struct {
	key, name string
	// domains are patterns for path.Match.
	domains            []string
	imapHost, smtpHost string
	smtpPort           int
	// shortIMAPUser says that the IMAP username is the address without its domain.
	shortIMAPUser bool
	oauth2        bool
	authservID    string
	dailyCap      int
	// advice says how to get a login that works.
	advice string
}

const microsoftAdvice = "Microsoft takes no passwords from mail programs. Register an application in Microsoft Entra, allow it public client flows, " +
	`give its client ID as oauth2.client_id, and run "chesspost login". docs/providers.md has the steps.`

const unitedInternetAdvice = "In the webmail's settings, under POP3/IMAP, allow access by other programs. " +
	"With two-factor login, create an application password there too."

var providers = []provider{
	{
		key: "gmail", name: "Gmail", domains: []string{"gmail.com", "googlemail.com"},
		imapHost: "imap.gmail.com", smtpHost: "smtp.gmail.com", smtpPort: 587, authservID: "mx.google.com", dailyCap: 450,
		advice: "Gmail needs an app password. Turn on 2-Step Verification, then create one at https://myaccount.google.com/apppasswords. " +
			"Changing the account's own password revokes it, and an organisation may forbid it.",
	},
	{
		key: "outlook", name: "Outlook.com", domains: countryDomains("outlook", "hotmail", "live", "msn"),
		imapHost: "outlook.office365.com", smtpHost: "smtp-mail.outlook.com", smtpPort: 587, oauth2: true, advice: microsoftAdvice,
	},
	{
		key: "microsoft365", name: "Microsoft 365", domains: []string{"*.onmicrosoft.com"},
		imapHost: "outlook.office365.com", smtpHost: "smtp.office365.com", smtpPort: 587, oauth2: true, advice: microsoftAdvice,
	},
	{
		key: "fastmail", name: "Fastmail", domains: countryDomains("fastmail"),
		imapHost: "imap.fastmail.com", smtpHost: "smtp.fastmail.com", smtpPort: 465,
		advice: "Fastmail needs an app password with access to IMAP and SMTP. Create one in Settings, under Privacy & Security.",
	},
	{
		key: "yahoo", name: "Yahoo Mail", domains: append(countryDomains("yahoo"), "ymail.com", "rocketmail.com"),
		imapHost: "imap.mail.yahoo.com", smtpHost: "smtp.mail.yahoo.com", smtpPort: 465,
		advice: "Yahoo needs an app password. Create one at https://login.yahoo.com/account/security.",
	},
	{
		key: "aol", name: "AOL Mail", domains: append(countryDomains("aol"), "aim.com"),
		imapHost: "imap.aol.com", smtpHost: "smtp.aol.com", smtpPort: 465,
		advice: "AOL needs an app password. Create one on the account's security page.",
	},
	{
		key: "icloud", name: "iCloud Mail", domains: []string{"icloud.com", "me.com", "mac.com"},
		imapHost: "imap.mail.me.com", smtpHost: "smtp.mail.me.com", smtpPort: 587, shortIMAPUser: true,
		advice: "iCloud needs an app password (Apple calls it app-specific). Create one at https://account.apple.com, under Sign-In and Security.",
	},
	{
		key: "gmx.net", name: "GMX (gmx.net)", domains: []string{"gmx.net", "gmx.de", "gmx.at", "gmx.ch", "gmx.org", "gmx.eu", "gmx.info", "gmx.biz"},
		imapHost: "imap.gmx.net", smtpHost: "mail.gmx.net", smtpPort: 587, advice: unitedInternetAdvice,
	},
	{
		key: "gmx.com", name: "GMX (gmx.com)", domains: countryDomains("gmx"),
		imapHost: "imap.gmx.com", smtpHost: "mail.gmx.com", smtpPort: 587, advice: unitedInternetAdvice,
	},
	{
		key: "web.de", name: "WEB.DE", domains: []string{"web.de"},
		imapHost: "imap.web.de", smtpHost: "smtp.web.de", smtpPort: 587, shortIMAPUser: true, advice: unitedInternetAdvice,
	},
	{
		key: "posteo", name: "Posteo", domains: countryDomains("posteo"),
		imapHost: "posteo.de", smtpHost: "posteo.de", smtpPort: 587,
		advice: "Use the account's password, or an app password if you have created one.",
	},
}

// countryDomains gives the patterns for brands under .com, .net and every country's domain.
func countryDomains(brands ...string) []string {
	var patterns []string
	for _, brand := range brands {
		patterns = append(patterns, brand+".com", brand+".net", brand+".??", brand+".co.??", brand+".com.??")
	}
	return patterns
}

// providerOf returns the zero provider for an address that it does not know.
func providerOf(address string) provider {
	_, domain, _ := strings.Cut(strings.ToLower(address), "@")
	if domain == "yahoo.co.jp" { // another company, with servers of its own
		return provider{}
	}
	return findProvider(func(p provider) bool {
		return slices.ContainsFunc(p.domains, func(pattern string) bool {
			matched, _ := path.Match(pattern, domain)
			return matched
		})
	})
}

func providerAt(host string) provider {
	return findProvider(func(p provider) bool {
		return strings.EqualFold(host, p.imapHost) || strings.EqualFold(host, p.smtpHost)
	})
}

func providerNamed(key string) (provider, error) {
	if p := findProvider(func(p provider) bool { return strings.EqualFold(key, p.key) }); p.key != "" {
		return p, nil
	}
	return provider{}, fmt.Errorf("unknown provider %q%s The known ones are %s",
		key, cmp.Or(suggest.Hint(key, providerKeys()), "."), strings.Join(providerKeys(), ", "))
}

func findProvider(wanted func(provider) bool) provider {
	if i := slices.IndexFunc(providers, wanted); i >= 0 {
		return providers[i]
	}
	return provider{}
}

func providerKeys() []string {
	var keys []string
	for _, p := range providers {
		keys = append(keys, p.key)
	}
	return keys
}
