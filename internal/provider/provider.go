// Package provider knows the servers and logins of the common mail providers.
package provider

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"chesspost/internal/suggest"
)

// Provider is what a mail provider publishes about its servers. All take IMAP on port 993 with TLS.
// The zero value stands for one that is not known.
type Provider struct {
	Key, Name          string
	IMAPHost, SMTPHost string
	SMTPPort           int
	// ShortIMAPUser says that the IMAP username is the address without its domain.
	ShortIMAPUser bool
	OAuth2        bool
	// AuthservID is the host, or the domain of the hosts, that signs its Authentication-Results.
	AuthservID string
	// DailyCap and PerMinute are cautious guesses, below the limits that are published or reported.
	DailyCap, PerMinute int
	// Advice says how to get a login that works.
	Advice string
	// domains are patterns for path.Match.
	domains []string
}

// MicrosoftAdvice says how to get a client ID for OAuth2.
const MicrosoftAdvice = "Microsoft takes no passwords from mail programs. " +
	"Register an application in Microsoft Entra, which needs an Azure directory even for Outlook.com, " +
	`give its client ID as oauth2.client_id, turn on IMAP for the mailbox, and run "chesspost login --browser". ` +
	"docs/providers.md has the steps."

const unitedInternetAdvice = "In the webmail's settings, under POP3/IMAP, allow access by other programs. " +
	"With two-factor login, create an application password there too."

var providers = []Provider{
	{
		Key: "gmail", Name: "Gmail", domains: []string{"gmail.com", "googlemail.com"},
		IMAPHost: "imap.gmail.com", SMTPHost: "smtp.gmail.com", SMTPPort: 587,
		AuthservID: "mx.google.com", DailyCap: 450, PerMinute: 20,
		Advice: "Gmail needs an app password. Turn on 2-Step Verification, " +
			"then create one at https://myaccount.google.com/apppasswords. " +
			"Changing the account's own password revokes it, and an organisation may forbid it.",
	},
	{
		Key: "outlook", Name: "Outlook.com", domains: countryDomains("outlook", "hotmail", "live", "msn"),
		IMAPHost: "outlook.office365.com", SMTPHost: "smtp-mail.outlook.com", SMTPPort: 587,
		DailyCap: 250, PerMinute: 10, OAuth2: true, Advice: MicrosoftAdvice,
	},
	{
		Key: "microsoft365", Name: "Microsoft 365", domains: []string{"*.onmicrosoft.com"},
		IMAPHost: "outlook.office365.com", SMTPHost: "smtp.office365.com", SMTPPort: 587,
		DailyCap: 2000, PerMinute: 25, OAuth2: true, Advice: MicrosoftAdvice,
	},
	{
		Key: "fastmail", Name: "Fastmail", domains: countryDomains("fastmail"),
		IMAPHost: "imap.fastmail.com", SMTPHost: "smtp.fastmail.com", SMTPPort: 465,
		AuthservID: "messagingengine.com", DailyCap: 1000, PerMinute: 10,
		Advice: "Fastmail needs an app password with access to IMAP and SMTP. " +
			"Create one in Settings, under Privacy & Security.",
	},
	{
		Key: "yahoo", Name: "Yahoo Mail", domains: append(countryDomains("yahoo"), "ymail.com", "rocketmail.com"),
		IMAPHost: "imap.mail.yahoo.com", SMTPHost: "smtp.mail.yahoo.com", SMTPPort: 465,
		AuthservID: "yahoo.com", DailyCap: 200, PerMinute: 1,
		Advice: "Yahoo needs an app password. Create one at https://login.yahoo.com/account/security.",
	},
	{
		Key: "aol", Name: "AOL Mail", domains: append(countryDomains("aol"), "aim.com"),
		IMAPHost: "imap.aol.com", SMTPHost: "smtp.aol.com", SMTPPort: 465,
		AuthservID: "yahoo.com", DailyCap: 200, PerMinute: 1,
		Advice: "AOL needs an app password. Create one on the account's security page.",
	},
	{
		Key: "icloud", Name: "iCloud Mail", domains: []string{"icloud.com", "me.com", "mac.com"},
		IMAPHost: "imap.mail.me.com", SMTPHost: "smtp.mail.me.com", SMTPPort: 587, ShortIMAPUser: true,
		AuthservID: "icloud.com", DailyCap: 500, PerMinute: 5,
		Advice: "iCloud needs an app password (Apple calls it app-specific). " +
			"Create one at https://account.apple.com, under Sign-In and Security. " +
			"The username is your iCloud address, even if mail is sent from your own domain.",
	},
	{
		Key: "gmx.net", Name: "GMX (gmx.net)",
		domains:  []string{"gmx.net", "gmx.de", "gmx.at", "gmx.ch", "gmx.org", "gmx.eu", "gmx.info", "gmx.biz"},
		IMAPHost: "imap.gmx.net", SMTPHost: "mail.gmx.net", SMTPPort: 587, Advice: unitedInternetAdvice,
		AuthservID: "gmx.net", DailyCap: 100, PerMinute: 1,
	},
	{
		Key: "gmx.com", Name: "GMX (gmx.com)", domains: countryDomains("gmx"),
		IMAPHost: "imap.gmx.com", SMTPHost: "mail.gmx.com", SMTPPort: 587, Advice: unitedInternetAdvice,
		AuthservID: "gmx.net", DailyCap: 100, PerMinute: 1,
	},
	{
		Key: "web.de", Name: "WEB.DE", domains: []string{"web.de"},
		IMAPHost: "imap.web.de", SMTPHost: "smtp.web.de", SMTPPort: 587, ShortIMAPUser: true,
		AuthservID: "web.de", DailyCap: 100, PerMinute: 1,
		Advice: unitedInternetAdvice,
	},
	{
		Key: "posteo", Name: "Posteo", domains: countryDomains("posteo"),
		IMAPHost: "posteo.de", SMTPHost: "posteo.de", SMTPPort: 587,
		AuthservID: "posteo.de", DailyCap: 400, PerMinute: 5,
		Advice: "Use the account's password, or an app password if you have created one.",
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

// ForAddress returns the provider that hosts an address, going by its domain.
func ForAddress(address string) Provider {
	_, domain, _ := strings.Cut(strings.ToLower(address), "@")
	if domain == "yahoo.co.jp" { // another company, with servers of its own
		return Provider{}
	}
	return find(func(p Provider) bool {
		return slices.ContainsFunc(p.domains, func(pattern string) bool {
			matched, _ := path.Match(pattern, domain)
			return matched
		})
	})
}

// DailyCapFor returns the daily cap for one of the provider's addresses.
func (p Provider) DailyCapFor(address string) int {
	if strings.HasSuffix(strings.ToLower(address), ".onmicrosoft.com") {
		return 90 // such an address may write to only 100 outsiders a day
	}
	return p.DailyCap
}

// ForServers returns the provider that has both of these servers.
func ForServers(imapHost, smtpHost string) Provider {
	return find(func(p Provider) bool { return p.IMAPHost == imapHost && p.SMTPHost == smtpHost })
}

// ForHost returns the first provider that has host as one of its servers.
func ForHost(host string) Provider {
	return find(func(p Provider) bool {
		return strings.EqualFold(host, p.IMAPHost) || strings.EqualFold(host, p.SMTPHost)
	})
}

// Named returns the provider with a key.
func Named(key string) (Provider, error) {
	if p := find(func(p Provider) bool { return strings.EqualFold(key, p.Key) }); p.Key != "" {
		return p, nil
	}
	return Provider{}, fmt.Errorf("unknown provider %q%s The known ones are %s",
		key, cmp.Or(suggest.Hint(key, Keys()), "."), strings.Join(Keys(), ", "))
}

func find(wanted func(Provider) bool) Provider {
	if i := slices.IndexFunc(providers, wanted); i >= 0 {
		return providers[i]
	}
	return Provider{}
}

// Keys lists the keys that [Named] takes.
func Keys() []string {
	var keys []string
	for _, p := range providers {
		keys = append(keys, p.Key)
	}
	return keys
}
