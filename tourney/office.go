package tourney

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"syscall"
	"time"

	"chesspost/tourney/internal/store"
)

// The reasons why a sound database cannot be opened.
var (
	ErrNoDatabase = store.ErrMissing
	ErrInUse      = store.ErrInUse
)

// Options are the facts about the office's surroundings, which are not stored.
type Options struct {
	// Create allows a database to be made where there is none. Without it, one that cannot be written,
	// as on a read-only disk, is opened for reading.
	Create bool
	// Address is the mailbox that players write to.
	Address string
	// Account names the server and login at which that mail is read. If either changes, every turn begins afresh.
	Account string
	// Director gets the alerts and may rule by mail. Deputy does so for the director's own games.
	Director, Deputy string
	// WebURL is where people reach the web. Without it, mail has no links.
	WebURL string
	// Zone is the director's time zone, and that of players who have set none. Nil is UTC.
	Zone *time.Location
	// AnswersPerHour limits the answers to one address. Zero is 30.
	AnswersPerHour int
	// DigestEvery is how often the director gets a digest. Zero is never.
	DigestEvery time.Duration
	// EventDefaults are the conditions of a friendly match, as far as they suit one. Nil is [DefaultSettings].
	EventDefaults *Settings
	// NoChallenges forbids members to begin friendly matches.
	NoChallenges bool
	// Read finds what the sender of a mail asked for. Only [Office.Receive] and [Office.Sweep] need it.
	Read func(Mail, Context) (Message, error)
	// Split divides a mail at the lines that name a game, setting Part.Game, Text and Body in each part.
	// The first part has all that stands under no such line. Without Split, a mail is about one game.
	Split func(Mail, Context) ([]Mail, error)

	// atDesk is the address of the user of a [Desk].
	atDesk string
	// consoleWords has the director told of the console's pages, and not of shell commands.
	consoleWords bool
}

// Office is an open database. It is safe for concurrent use.
type Office struct {
	db      *store.DB
	options Options
}

// Open opens the database at path, which only one process can do at a time. It refuses a file that is
// empty, truncated or of a newer format. One of an older format is copied and then upgraded.
func Open(path string, options Options) (*Office, error) {
	if options.Create {
		err := store.Create(path, func(tx *store.Tx) error {
			stateTable.Put(tx, stateKey, officeState{Secret: []byte(rand.Text() + rand.Text())})
			return nil
		})
		if err != nil {
			return nil, fmt.Errorf("cannot create the database: %w", err)
		}
	}
	db, err := store.Open(path, migrate)
	if !options.Create && isFaultOfDisk(err) {
		if readable, errReading := store.OpenUnwritable(path, migrate, err); errReading == nil {
			db, err = readable, nil
		}
	}
	if err != nil {
		return nil, err
	}
	return &Office{db: db, options: options.tidied()}, nil
}

func (options Options) tidied() Options {
	options.Zone = cmp.Or(options.Zone, time.UTC)
	options.EventDefaults = cmp.Or(options.EventDefaults, new(DefaultSettings()))
	options.AnswersPerHour = cmp.Or(options.AnswersPerHour, 30)
	for _, address := range []*string{&options.Address, &options.Director, &options.Deputy} {
		*address = strings.ToLower(*address)
	}
	return options
}

func isFaultOfDisk(err error) bool {
	_, ofSystem := errors.AsType[syscall.Errno](err)
	_, ofCommit := errors.AsType[*store.CommitError](err)
	return ofSystem || ofCommit
}

// BeforeUpgrade names the copy that [Open] made of a database of an older format, or is empty if it made none.
// The name is PATH.format-N, with a number after it if that was taken.
func (o *Office) BeforeUpgrade() string { return o.db.BeforeUpgrade }

// SetLogger has each panic inside the office logged with its stack. The office goes on without what panicked.
func (o *Office) SetLogger(log *slog.Logger) { o.db.Log.Store(log) }

// Close releases the database.
func (o *Office) Close() error { return o.db.Close() }

// officeTx is the layer that looks after the mailbox and the outbox. Each layer of a transaction
// embeds the one before it, so the compiler keeps calls going one way: docs/architecture.md lists them.
type officeTx struct {
	eventTx
	// sentLadder is worked out once for all the notices that a query composes.
	sentLadder []Rung
}

func (o *Office) begin(tx *store.Tx, now time.Time) *officeTx {
	t := new(officeTx)
	t.recordTx = newRecordTx(tx, now, &o.options)
	return t
}

func (o *Office) update(now time.Time, change func(*officeTx)) error {
	return o.db.Update(func(tx *store.Tx) error {
		t := o.begin(tx, now)
		if err := t.checkInCharge(); err != nil {
			return err
		}
		change(t)
		t.flush()
		return nil
	})
}

func query[T any](o *Office, now time.Time, read func(*officeTx) T) (T, error) {
	var result T
	err := o.db.View(func(tx *store.Tx) error {
		result = read(o.begin(tx, now))
		return nil
	})
	return result, err
}

// flush takes on each stage in which a result has changed, and writes every changed record. More may be done after it.
func (t *officeTx) flush() {
	t.continueStages()
	for _, g := range t.changedGames {
		t.saveGame(g, t.nextLook(g))
	}
	for _, e := range t.changedEvents {
		t.saveEvent(e)
	}
	clear(t.changedGames)
	clear(t.changedEvents)
	stateTable.Put(t.tx, stateKey, *t.state)
}

// attempt takes one step of a transaction, whole or not at all. After a failure the transaction can go on,
// but must read its records again.
func (t *officeTx) attempt(step func()) error {
	t.flush()
	err := t.tx.Try(func() error {
		step()
		t.flush()
		return nil
	})
	if err != nil {
		t.recordTx = newRecordTx(t.tx, t.now, t.options)
	}
	return err
}
