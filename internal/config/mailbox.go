package config

import (
	"cmp"
	"slices"
	"strings"

	"chesspost/internal/provider"
	"chesspost/mailer"
)

// Microsoft reports whether the mailbox is at Outlook.com or Microsoft 365,
// whose Authentication-Results name no server.
func (c *Config) Microsoft() bool {
	host := "." + strings.TrimSuffix(strings.ToLower(c.IMAP.Host), ".")
	domains := []string{".office365.com", ".office.com", ".outlook.com", ".office365.us"}
	return slices.ContainsFunc(domains, func(domain string) bool { return strings.HasSuffix(host, domain) })
}

// ParseOptions says whose checks of senders to heed: authserv_id's, or else those of the provider of imap.host.
func (c *Config) ParseOptions() mailer.ParseOptions {
	return mailer.ParseOptions{
		AuthservID: cmp.Or(c.IMAP.AuthservID, provider.ForHost(c.IMAP.Host).AuthservID), Microsoft: c.Microsoft(),
	}
}

// microsoftNonMail are the folders that Microsoft lists though they are not for mail. No attribute marks them,
// so only an English mailbox's can be known.
var microsoftNonMail = []string{"Calendar", "Contacts", "Journal", "Notes", "Tasks"}

// MayHoldMoves reports whether a folder is to be searched before a loss on time.
func (c *Config) MayHoldMoves(folder mailer.Folder) bool {
	skipped := slices.ContainsFunc(c.IMAP.SkipFolders, func(name string) bool {
		return slices.EqualFunc(strings.Fields(name), strings.Fields(folder.Name), strings.EqualFold)
	})
	top, _, _ := strings.Cut(folder.Name, "/")
	skipped = skipped || c.Microsoft() && slices.Contains(microsoftNonMail, top)
	return folder.Role == mailer.RoleInbox ||
		!skipped && folder.Role != mailer.RoleSent && folder.Role != mailer.RoleDrafts
}
