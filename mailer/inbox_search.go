package mailer

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/emersion/go-imap/v2"
)

// termsPerSearch keeps a command well below the 8 KiB that servers must take.
const termsPerSearch = 16

// Match picks out mail that has any of these strings, in any letter case, in the
// named header. A Match without any string picks out all mail.
type Match struct {
	From    []string
	Subject []string
}

// Search returns the matching mails of the selected folder that arrived at or after since, in ascending order.
// It checks the headers itself, so it works on a server that cannot search, or that matches too much.
// If the server withholds some mails, the others are returned with an error that holds a [*WithheldError].
func (in *Inbox) Search(ctx context.Context, since time.Time, anyOf Match) ([]Entry, error) {
	uids, err := runReconnecting(ctx, in, "search the folder "+in.folder, func(in *Inbox) ([]imap.UID, error) {
		return in.candidates(since, anyOf)
	})
	if err != nil {
		return nil, err
	}
	entries, withheld := in.describe(ctx, uids)
	if withheld != nil && !errors.As(withheld, new(*WithheldError)) {
		return nil, withheld
	}
	since = since.Truncate(time.Second)
	entries = slices.DeleteFunc(entries, func(entry Entry) bool { return entry.Arrived.Before(since) })
	if entries, err = in.keepMatching(ctx, entries, anyOf); err != nil {
		return nil, err
	}
	return entries, withheld
}

// candidates has the server narrow the folder down as far as it will: by headers and date, by date, or not at all.
func (in *Inbox) candidates(since time.Time, anyOf Match) ([]imap.UID, error) {
	var day time.Time
	if since.Unix() > 0 {
		// SINCE compares dates in the server's time zone, which may be a day behind.
		day = since.UTC().AddDate(0, 0, -1)
	}
	uids, err := in.searchEach(anyOf.searches(), day)
	if isRefusal(err) {
		uids, err = in.searchEach(Match{}.searches(), day)
	}
	if isRefusal(err) && in.state.Count == 0 {
		return nil, nil // an empty folder has no last mail to name
	}
	if isRefusal(err) {
		return in.uidsOf(imap.UIDSet{{Start: 1, Stop: 0}})
	}
	return uids, err
}

func (in *Inbox) searchEach(searches []imap.SearchCriteria, since time.Time) (uids []imap.UID, err error) {
	for _, criteria := range searches {
		criteria.Since = since
		found, err := in.search(&criteria)
		if err != nil {
			return nil, err
		}
		uids = append(uids, found...)
		in.link.advance()
	}
	return uids, nil
}

// keepMatching drops the mails whose header is seen not to match.
func (in *Inbox) keepMatching(ctx context.Context, entries []Entry, anyOf Match) ([]Entry, error) {
	if len(anyOf.From)+len(anyOf.Subject) == 0 {
		return entries, nil
	}
	section := imap.FetchItemBodySection{Peek: true, Specifier: imap.PartSpecifierHeader}
	var kept []Entry
	for batch := range slices.Chunk(entries, uidsPerCommand) {
		var uids []imap.UID
		for _, entry := range batch {
			uids = append(uids, imap.UID(entry.UID))
		}
		headers, _, err := fetchEach(ctx, in, uids, sectionFetcher(section, maxHeader))
		if err != nil {
			return nil, err
		}
		for _, entry := range batch {
			if header, seen := headers[imap.UID(entry.UID)]; !seen || header.Truncated || anyOf.matches(header.Raw) {
				kept = append(kept, entry)
			}
		}
	}
	return kept, nil
}

func (m Match) matches(rawHeader []byte) bool {
	header, _, _ := splitMail(rawHeader) // the fields within the limit will do
	has := func(name string, wanted []string) bool {
		field := strings.Join(header.Values(name), " ")
		field = strings.ToLower(field + " " + decodeField(field))
		return slices.ContainsFunc(wanted, func(s string) bool { return strings.Contains(field, strings.ToLower(s)) })
	}
	return has("From", m.From) || has("Subject", m.Subject)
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
