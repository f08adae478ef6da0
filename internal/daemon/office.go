package daemon

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"chesspost/internal/backup"
	"chesspost/internal/config"
	"chesspost/internal/intent"
	"chesspost/internal/weblink"
	"chesspost/mailer"
	"chesspost/reports"
	"chesspost/tourney"
)

// DatabasePath returns where a config keeps its database.
func DatabasePath(cfg *config.Config) string { return filepath.Join(cfg.DataDir, "chesspost.db") }

// OfficeOptions returns what a config tells its office.
func OfficeOptions(cfg *config.Config) tourney.Options {
	return tourney.Options{
		Address: cfg.Address, Director: cfg.Director, Deputy: cfg.Deputy, Zone: cfg.TimeZone,
		AnswersPerHour: cfg.AnswersPerHour, DigestEvery: cfg.DigestEvery, Read: readMail, Split: splitMail,
		EventDefaults: cfg.EventDefaults, NoChallenges: !cfg.Challenges,
		WebURL:  cfg.Web.Public(),
		Account: strings.ToLower(cfg.IMAP.Username + " at " + cfg.IMAP.Host),
	}
}

// OpenOffice opens a config's database. With create it makes one, unless backups show that one has been lost.
// Without create, one that cannot be written is opened for reading.
func OpenOffice(cfg *config.Config, create bool) (*tourney.Office, error) {
	options := OfficeOptions(cfg)
	options.Create = create
	_, err := os.Stat(DatabasePath(cfg))
	if backups := backup.List(cfg.Backup.Dir); errors.Is(err, fs.ErrNotExist) && len(backups) > 0 {
		return nil, fmt.Errorf("%s is missing, though it has been backed up: "+
			"put it back with `chesspost restore %s`, or move the backups away to start afresh",
			DatabasePath(cfg), backups[len(backups)-1])
	}
	return tourney.Open(DatabasePath(cfg), options)
}

// Club returns the body in whose name a config's mail and pages are written.
func Club(cfg *config.Config) reports.Club {
	return reports.Club{Name: cfg.Name, Address: cfg.Address, Director: cfg.Director, PostalAddress: cfg.PostalAddress}
}

// ToMail gives the office a parsed mail in its own terms.
func ToMail(in mailer.Incoming, entry mailer.Entry) (tourney.Mail, error) {
	m := tourney.Mail{
		Fingerprint: in.Fingerprint, Arrived: entry.Arrived,
		From: in.From, FromName: in.FromName, Subject: weblink.Remove(in.Subject),
		MessageID: in.MessageID, References: in.References,
		FailedDMARC: in.Doubt == mailer.FailedDMARC, SeveralSenders: in.Doubt == mailer.SeveralSenders,
		Robot: in.Robot, Problem: in.Problem,
	}
	if b := cmp.Or(in.Bounce, in.Delay); b != nil {
		m.Bounce = &tourney.Bounce{
			References: b.References, Recipient: b.Recipient, Reason: b.Reason(),
			Delayed: b == in.Delay, Unexplained: !b.BlamesRecipient(),
		}
	}
	if m.Bounce != nil {
		return m, nil
	}
	var err error
	m.Text = weblink.Remove(in.Body.Whole())
	m.Body, err = in.Body.MarshalJSON()
	return m, err
}

func bodyOf(m tourney.Mail) (body mailer.Body, err error) {
	if err := json.Unmarshal(m.Body, &body); err != nil {
		return body, fmt.Errorf("read the text of a mail: %w", err)
	}
	return body, nil
}

func readMail(m tourney.Mail, context tourney.Context) (tourney.Message, error) {
	body, err := bodyOf(m)
	if err != nil {
		return tourney.Message{}, err
	}
	return intent.Read(body, m.Subject, context), nil
}

func splitMail(m tourney.Mail, context tourney.Context) (parts []tourney.Mail, err error) {
	body, err := bodyOf(m)
	if err != nil {
		return nil, err
	}
	for _, part := range intent.Split(body, context) {
		m.Text, m.Part = weblink.Remove(part.Body.Whole()), &tourney.Part{Game: tourney.GameID(part.Key)}
		if m.Body, err = part.Body.MarshalJSON(); err != nil {
			return nil, err
		}
		parts = append(parts, m)
	}
	return parts, nil
}
