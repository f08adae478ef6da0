package mailer

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/emersion/go-imap/v2"
)

const inboxName = "INBOX"

// Role is what a folder is for.
type Role int

// The roles of folders. An archive and the bin are among the others.
const (
	RoleOther Role = iota
	RoleInbox
	RoleJunk
	RoleSent
	RoleDrafts
)

// Folder is a folder that can be selected.
type Folder struct {
	Name string
	Role Role
}

type listedFolder struct {
	// alias is the name by which the library knows the folder.
	alias string
	// forMail is set if the folder is of a kind that incoming mail is put in.
	forMail bool
}

var folderRoles = []struct {
	role      Role
	attribute imap.MailboxAttr
	names     []string
}{
	{RoleJunk, imap.MailboxAttrJunk, []string{
		"junk", "spam", "junk mail", "junk e-mail", "junk email", "junk-e-mail", "bulk", "bulk mail", "spamverdacht",
		"unerwünscht", "courrier indésirable", "indésirables", "pourriel", "correo no deseado", "posta indesiderata",
		"lixo eletrônico", "lixo eletrónico", "ongewenste e-mail", "ongewenst", "skräppost", "søppelpost",
		"uønsket mail", "roskaposti", "wiadomości-śmieci", "nevyžádaná pošta", "levélszemét", "спам",
		"нежелательная почта", "迷惑メール", "垃圾邮件",
		"unbekannt", // where WEB.DE files mail from senders who are not in the address book
	}},
	{RoleSent, imap.MailboxAttrSent, []string{
		"sent", "sent items", "sent mail", "sent messages", "gesendet", "gesendete elemente", "gesendete objekte",
		"envoyés", "éléments envoyés", "messages envoyés", "enviados", "elementos enviados", "itens enviados",
		"posta inviata", "inviata", "verzonden", "verzonden items", "skickat", "sendt", "lähetetyt", "wysłane",
		"odeslaná pošta", "отправленные", "送信済み", "已发送",
	}},
	{RoleDrafts, imap.MailboxAttrDrafts, []string{
		"drafts", "draft", "entwürfe", "brouillons", "borradores", "rascunhos", "bozze", "concepten", "utkast",
		"kladder", "luonnokset", "kopie robocze", "koncepty", "черновики", "下書き", "草稿箱",
	}},
}

// Folders lists the folders that can be selected, the inbox first.
func (in *Inbox) Folders(ctx context.Context) ([]Folder, error) {
	listed, err := runIMAP(ctx, in, "list the folders", func(in *Inbox) ([]*imap.ListData, error) {
		in.names.listing.Store(true)
		defer in.names.listing.Store(false)
		specialUse := in.caps.Has(imap.CapSpecialUse) && in.caps.Has(imap.CapListExtended)
		return in.client.List("", "*", &imap.ListOptions{ReturnSpecialUse: specialUse}).Collect()
	})
	if err != nil {
		return nil, in.link.notServed(err)
	}
	var others []Folder
	in.listed = map[string]listedFolder{}
	for _, folder := range listed {
		closed := hasAttribute(folder, imap.MailboxAttrNoSelect) || hasAttribute(folder, imap.MailboxAttrNonExistent)
		if closed || strings.EqualFold(folder.Mailbox, inboxName) {
			continue
		}
		alias := folder.Mailbox
		folder.Mailbox = nameBehind(alias)
		if other, taken := in.listed[folder.Mailbox]; taken && other.alias != alias {
			folder.Mailbox = alias // one name, spelt in two ways
		}
		role := folderRole(folder)
		others = append(others, Folder{Name: folder.Mailbox, Role: role})
		in.listed[folder.Mailbox] = listedFolder{alias: alias, forMail: role == RoleJunk ||
			hasAttribute(folder, imap.MailboxAttrArchive) || hasAttribute(folder, imap.MailboxAttrTrash) ||
			hasAttribute(folder, imap.MailboxAttrAll)}
	}
	slices.SortFunc(others, func(a, b Folder) int { return cmp.Compare(a.Name, b.Name) })
	return append([]Folder{{Name: inboxName, Role: RoleInbox}}, slices.Compact(others)...), nil
}

// judgeUnopened decides whether a folder that the server refuses to open may hold mail.
// It may if the server counts mail in it, gives a fault of its own as the reason, or has said what it is for.
func (in *Inbox) judgeUnopened(ctx context.Context, name string, refusal error) error {
	status, err := runIMAP(ctx, in, "count the mail in "+name, func(in *Inbox) (*imap.StatusData, error) {
		return in.client.Status(cmp.Or(in.listed[name].alias, name), &imap.StatusOptions{NumMessages: true}).Wait()
	})
	if err != nil && !isRefusal(err) {
		if err := in.recoverFrom(ctx, err); err != nil {
			return err
		}
	}
	var empty bool
	switch reply, _ := errors.AsType[*imap.Error](refusal); {
	case err == nil && status.NumMessages != nil:
		empty = *status.NumMessages == 0
	case reply.Code == imap.ResponseCodeNonExistent:
		empty = true
	case reply.Code == "", reply.Code == imap.ResponseCodeCannot, reply.Code == imap.ResponseCodeNoPerm:
		empty = reply.Type == imap.StatusResponseTypeNo && !in.listed[name].forMail
	}
	if !empty {
		return refusal
	}
	if err != nil || status.NumMessages == nil {
		refusal = &UncountedError{refusal}
	}
	return failf(Rejected, "Check that the folder exists and may be read.", "%w", refusal)
}

// UncountedError is within the [Rejected] failure for a folder that is only presumed to hold no mail,
// since the server will neither open it nor count what is in it.
type UncountedError struct{ refusal error }

// Error gives the server's reason for not opening the folder.
func (e *UncountedError) Error() string { return e.refusal.Error() }

// Unwrap returns that refusal.
func (e *UncountedError) Unwrap() error { return e.refusal }

func folderRole(folder *imap.ListData) Role {
	for _, known := range folderRoles {
		if hasAttribute(folder, known.attribute) {
			return known.role
		}
	}
	// Some servers keep every folder below one parent. Deeper down, a name is the owner's own.
	name := strings.ToLower(folder.Mailbox)
	for _, parent := range []string{"inbox", "[gmail]", "[google mail]"} {
		name = strings.TrimPrefix(name, parent+string(folder.Delim))
	}
	for _, known := range folderRoles {
		if slices.Contains(known.names, name) {
			return known.role
		}
	}
	return RoleOther
}

func hasAttribute(folder *imap.ListData, wanted imap.MailboxAttr) bool {
	return slices.ContainsFunc(folder.Attrs, func(attribute imap.MailboxAttr) bool {
		return strings.EqualFold(string(attribute), string(wanted))
	})
}
