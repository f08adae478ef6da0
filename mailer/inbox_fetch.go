package mailer

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"maps"
	"math"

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
	// Withheld is then the server's reason.
	Withheld string
}

// Fetch returns the given mails of the selected folder, in the given order, without marking
// them as read. Of a mail longer than headBytes it takes only that much; zero means no limit.
// A mail that is no longer in the folder is left out. All are held in memory at once.
// An entry that lacks its time of arrival is given it.
// If the server withholds most of them, it returns only an error that holds a [*WithheldError].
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
	var withheld WithheldError
	for _, group := range []struct {
		uids    []imap.UID
		section imap.FetchItemBodySection
	}{
		{whole, imap.FetchItemBodySection{Peek: true}},
		{heads, imap.FetchItemBodySection{Peek: true, Partial: &imap.SectionPartial{Size: headBytes}}},
	} {
		got, refused, err := fetchEach(ctx, in, group.uids, sectionFetcher(group.section, headBytes))
		if err != nil {
			return nil, err
		}
		maps.Copy(mails, got)
		withheld.UIDs, withheld.cause = append(withheld.UIDs, refused.UIDs...), cmp.Or(refused.cause, withheld.cause)
	}
	// One damaged mail must not delay the rest, but when most are refused the fault may be the server's.
	if len(withheld.UIDs) > len(mails) {
		return nil, in.withheldFailure(withheld)
	}
	for _, uid := range withheld.UIDs {
		mails[imap.UID(uid)] = Fetched{Truncated: true, Withheld: withheld.Error()}
	}
	fetched := make([]Fetched, 0, len(mails))
	for _, entry := range entries {
		if mail, ok := mails[imap.UID(entry.UID)]; ok {
			entry.Arrived = cmp.Or(entry.Arrived, mail.Arrived)
			mail.Entry = entry
			fetched = append(fetched, mail)
		}
	}
	return fetched, nil
}

func sectionFetcher(section imap.FetchItemBodySection, limit int64) fetcher[Fetched] {
	return func(in *Inbox, uids imap.UIDSet) (map[imap.UID]Fetched, error) {
		return in.fetchSection(uids, section, limit)
	}
}

func (in *Inbox) fetchSection(
	uids imap.UIDSet, section imap.FetchItemBodySection, limit int64,
) (map[imap.UID]Fetched, error) {
	command := in.client.Fetch(uids, &imap.FetchOptions{
		UID: true, RFC822Size: true, InternalDate: true, BodySection: []*imap.FetchItemBodySection{&section},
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
			case imapclient.FetchItemDataInternalDate:
				mail.Arrived = item.Time
			case imapclient.FetchItemDataRFC822Size:
				size = item.Size
			case imapclient.FetchItemDataBodySection:
				if item.Literal != nil {
					var err error
					if mail.Raw, err = in.readLiteral(item.Literal, limit); err != nil {
						// The connection is dead, and draining the command would race with the library's own reader.
						return nil, err
					}
					mail.Truncated = section.Partial != nil || item.Literal.Size() > limit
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
