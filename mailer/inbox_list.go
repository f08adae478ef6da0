package mailer

import (
	"context"
	"slices"
	"time"

	"github.com/emersion/go-imap/v2"
)

const (
	// uidsPerCommand and termsPerSearch keep a command well below the 8 KiB that servers must take.
	uidsPerCommand = 500
	termsPerSearch = 16
)

// Entry names one mail in the selected folder.
type Entry struct {
	UID uint32
	// Size is the server's figure, in bytes. Some servers only estimate it.
	Size int64
	// Arrived is when the server received the mail (its INTERNALDATE), to the second.
	Arrived time.Time
}

// List returns the mails of the selected folder whose UID is at least fromUID, in ascending order.
// When there are none, it costs one short exchange however large the folder is.
func (in *Inbox) List(ctx context.Context, fromUID uint32) ([]Entry, error) {
	from := imap.UID(max(fromUID, 1))
	uids, err := runIMAP(ctx, in, "list new mail", func() ([]imap.UID, error) {
		return in.search(&imap.SearchCriteria{UID: []imap.UIDSet{{{Start: from, Stop: 0}}}})
	})
	if err != nil {
		return nil, err
	}
	in.listedTo[in.folder] = in.state.UIDNext
	// "n:*" also matches the last mail when its UID is below n.
	return in.describe(ctx, slices.DeleteFunc(uids, func(uid imap.UID) bool { return uid < from }))
}

// Match picks out mail that has any of these strings, in any letter case, in the
// named header. A Match without any string picks out all mail.
type Match struct {
	From    []string
	Subject []string
}

// Search returns the matching mails of the selected folder that arrived at or after since, in ascending order.
func (in *Inbox) Search(ctx context.Context, since time.Time, anyOf Match) ([]Entry, error) {
	var uids []imap.UID
	for _, criteria := range anyOf.searches() {
		if since.Unix() > 0 {
			// SINCE compares dates in the server's time zone, which may be a day behind.
			criteria.Since = since.UTC().AddDate(0, 0, -1)
		}
		found, err := runIMAP(ctx, in, "search", func() ([]imap.UID, error) { return in.search(&criteria) })
		if err != nil {
			return nil, err
		}
		uids = append(uids, found...)
	}
	entries, err := in.describe(ctx, uids)
	since = since.Truncate(time.Second)
	return slices.DeleteFunc(entries, func(entry Entry) bool { return entry.Arrived.Before(since) }), err
}

func (m Match) searches() []imap.SearchCriteria {
	var terms []imap.SearchCriteria
	add := func(header string, values []string) {
		for _, value := range values {
			field := imap.SearchCriteriaHeaderField{Key: header, Value: value}
			terms = append(terms, imap.SearchCriteria{Header: []imap.SearchCriteriaHeaderField{field}})
		}
	}
	add("From", m.From)
	add("Subject", m.Subject)
	if len(terms) == 0 {
		return []imap.SearchCriteria{{}}
	}
	var searches []imap.SearchCriteria
	for some := range slices.Chunk(terms, termsPerSearch) {
		searches = append(searches, eitherOf(some))
	}
	return searches
}

func eitherOf(terms []imap.SearchCriteria) imap.SearchCriteria {
	if len(terms) == 1 {
		return terms[0]
	}
	half := len(terms) / 2
	return imap.SearchCriteria{Or: [][2]imap.SearchCriteria{{eitherOf(terms[:half]), eitherOf(terms[half:])}}}
}

func (in *Inbox) search(criteria *imap.SearchCriteria) ([]imap.UID, error) {
	data, err := in.client.UIDSearch(criteria, nil).Wait()
	if err != nil {
		return nil, err
	}
	return data.AllUIDs(), nil
}

// describe asks for the size and time of arrival of each mail.
func (in *Inbox) describe(ctx context.Context, uids []imap.UID) ([]Entry, error) {
	slices.Sort(uids)
	var entries []Entry
	for batch := range slices.Chunk(slices.Compact(uids), uidsPerCommand) {
		described, withheld, err := fetchEach(ctx, in, batch, in.fetchEntries)
		if err != nil {
			return nil, err
		}
		if len(withheld) > 0 {
			return nil, in.withheldFailure(withheld)
		}
		for _, uid := range batch {
			if entry, ok := described[uid]; ok {
				entries = append(entries, entry)
			}
		}
	}
	return entries, nil
}

func (in *Inbox) fetchEntries(uids imap.UIDSet) (map[imap.UID]Entry, error) {
	mails, err := in.client.Fetch(uids, &imap.FetchOptions{UID: true, RFC822Size: true, InternalDate: true}).Collect()
	entries := make(map[imap.UID]Entry, len(mails))
	for _, mail := range mails {
		if !mail.InternalDate.IsZero() {
			entries[mail.UID] = Entry{UID: uint32(mail.UID), Size: mail.RFC822Size, Arrived: mail.InternalDate}
		}
	}
	return entries, err
}
