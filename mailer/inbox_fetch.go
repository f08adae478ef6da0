package mailer

import (
	"bytes"
	"context"
	"io"
	"maps"
	"math"
	"slices"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
)

// Fetched is a mail as the server keeps it.
type Fetched struct {
	Entry
	Raw []byte
	// Truncated says that Raw is only the start of the mail. Raw is empty if the
	// server hands over other mails but keeps refusing this one.
	Truncated bool
}

// Fetch returns the given mails of the selected folder, in the given order, without marking
// them as read. Of a mail longer than headBytes it takes only that much; zero means no limit.
// A mail that is no longer in the folder is left out. All are held in memory at once.
func (in *Inbox) Fetch(ctx context.Context, entries []Entry, headBytes int64) ([]Fetched, error) {
	if headBytes <= 0 {
		headBytes = math.MaxInt64
	}
	var whole, heads []imap.UID
	for _, entry := range entries {
		if entry.Size > headBytes {
			heads = append(heads, imap.UID(entry.UID))
		} else {
			whole = append(whole, imap.UID(entry.UID))
		}
	}
	mails := make(map[imap.UID]Fetched, len(entries))
	var withheld []imap.UID
	for _, group := range []struct {
		uids []imap.UID
		part *imap.SectionPartial
	}{{whole, nil}, {heads, &imap.SectionPartial{Size: headBytes}}} {
		for batch := range slices.Chunk(group.uids, uidsPerCommand) {
			got, refused, err := fetchEach(ctx, in, batch, func(uids imap.UIDSet) (map[imap.UID]Fetched, error) {
				return in.fetchBodies(uids, group.part, headBytes)
			})
			if err != nil {
				return nil, err
			}
			maps.Copy(mails, got)
			withheld = append(withheld, refused...)
		}
	}
	// One damaged mail must not delay the rest, but when most are refused the fault is the server's.
	if len(withheld) > len(mails) {
		return nil, in.withheldFailure(withheld)
	}
	for _, uid := range withheld {
		mails[uid] = Fetched{Truncated: true}
	}
	fetched := make([]Fetched, 0, len(mails))
	for _, entry := range entries {
		if mail, ok := mails[imap.UID(entry.UID)]; ok {
			mail.Entry = entry
			fetched = append(fetched, mail)
		}
	}
	return fetched, nil
}

func (in *Inbox) fetchBodies(uids imap.UIDSet, part *imap.SectionPartial, limit int64) (map[imap.UID]Fetched, error) {
	command := in.client.Fetch(uids, &imap.FetchOptions{
		UID: true, RFC822Size: true, BodySection: []*imap.FetchItemBodySection{{Peek: true, Partial: part}},
	})
	mails := map[imap.UID]Fetched{}
	for message := command.Next(); message != nil; message = command.Next() {
		var uid imap.UID
		var mail Fetched
		size := int64(-1)
		for item := message.Next(); item != nil; item = message.Next() {
			switch item := item.(type) {
			case imapclient.FetchItemDataUID:
				uid = item.UID
			case imapclient.FetchItemDataRFC822Size:
				size = item.Size
			case imapclient.FetchItemDataBodySection:
				if item.Literal != nil {
					var err error
					if mail.Raw, err = in.readLiteral(item.Literal, limit); err != nil {
						// The connection is dead, and draining the command would race with the library's own reader.
						return nil, err
					}
					mail.Truncated = part != nil || item.Literal.Size() > limit
				}
			}
		}
		// Servers send an empty body for a mail that they cannot read or that has just gone.
		if len(mail.Raw) > 0 || size == 0 {
			mails[uid] = mail
			in.link.advance()
		}
	}
	return mails, command.Close()
}

// readLiteral keeps at most limit bytes. It counts them, as a dropped connection looks like the literal's end.
func (in *Inbox) readLiteral(literal imap.LiteralReader, limit int64) ([]byte, error) {
	keep := min(literal.Size(), limit)
	var raw bytes.Buffer
	raw.Grow(int(min(keep, 16<<20)) + bytes.MinRead)
	for left := keep; left > 0; left -= transferStep {
		if _, err := io.CopyN(&raw, literal, min(left, transferStep)); err != nil {
			return nil, err
		}
		in.link.advance()
	}
	return raw.Bytes(), nil
}

// fetchEach fetches something about each mail, and never takes silence to mean that a mail has gone:
// a notice of changed flags can displace the answer, and one bad mail can spoil a whole command.
// It asks again, singly, for each that the folder still has, and returns those withheld even then.
func fetchEach[T any](
	ctx context.Context, in *Inbox, uids []imap.UID, fetch func(imap.UIDSet) (map[imap.UID]T, error),
) (map[imap.UID]T, []imap.UID, error) {
	got := make(map[imap.UID]T, len(uids))
	attempt := func(wanted []imap.UID) ([]imap.UID, error) {
		some, err := runIMAP(ctx, in, "hand over mail", func() (map[imap.UID]T, error) {
			return fetch(imap.UIDSetNum(wanted...))
		})
		if err != nil && in.link.closed.Load() {
			return nil, err
		}
		maps.Copy(got, some)
		missing := slices.DeleteFunc(slices.Clone(wanted), func(uid imap.UID) bool { _, ok := got[uid]; return ok })
		if len(missing) == 0 {
			return nil, nil
		}
		return runIMAP(ctx, in, "search", func() ([]imap.UID, error) {
			return in.search(&imap.SearchCriteria{UID: []imap.UIDSet{imap.UIDSetNum(missing...)}})
		})
	}
	remaining, err := attempt(uids)
	if err != nil {
		return nil, nil, err
	}
	var withheld []imap.UID
	for _, uid := range remaining {
		still, err := attempt([]imap.UID{uid})
		if err != nil {
			return nil, nil, err
		}
		withheld = append(withheld, still...)
	}
	return got, withheld, nil
}

func (in *Inbox) withheldFailure(uids []imap.UID) *Failure {
	return failf(Temporary, "If this lasts, look at that mail in a mail program, and move it to another folder.",
		"%s lists mail %d in %s but does not hand it over", in.link, uids[0], in.folder)
}
