package mailer

import (
	"context"
	"slices"
	"time"

	"github.com/emersion/go-imap/v2"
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
// If the server withholds some, the others are returned with an error that holds a [*WithheldError].
func (in *Inbox) List(ctx context.Context, fromUID uint32) ([]Entry, error) {
	from := imap.UID(max(fromUID, 1))
	uids, err := runIMAP(ctx, in, "list new mail", func(in *Inbox) ([]imap.UID, error) {
		return in.uidsOf(imap.UIDSet{{Start: from, Stop: 0}})
	})
	if err != nil {
		return nil, err
	}
	in.listedTo[in.folder] = in.state.UIDNext
	// "n:*" also matches the last mail when its UID is below n.
	return in.describe(ctx, slices.DeleteFunc(uids, func(uid imap.UID) bool { return uid < from }))
}

// uidsOf returns the UIDs of those mails of a set that exist, even if the server cannot search.
func (in *Inbox) uidsOf(set imap.NumSet) ([]imap.UID, error) {
	var criteria imap.SearchCriteria
	switch set := set.(type) {
	case imap.UIDSet:
		criteria.UID = []imap.UIDSet{set}
	case imap.SeqSet:
		criteria.SeqNum = []imap.SeqSet{set}
	}
	uids, err := in.search(&criteria)
	if !isRefusal(err) {
		return uids, err
	}
	mails, err := in.client.Fetch(set, &imap.FetchOptions{UID: true}).Collect()
	for _, mail := range mails {
		uids = append(uids, mail.UID)
	}
	return uids, err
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
	uids = slices.Compact(uids)
	described, withheld, err := fetchEach(ctx, in, uids, (*Inbox).fetchEntries)
	if err != nil {
		return nil, err
	}
	var entries []Entry
	for _, uid := range uids {
		if entry, ok := described[uid]; ok {
			entries = append(entries, entry)
		}
	}
	return entries, in.withheldFailure(withheld)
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
