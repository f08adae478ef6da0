// Package store keeps typed records in one bbolt file.
package store

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"chesspost/internal/msg"
	"chesspost/internal/wholefile"
)

// Format is the version of the stored data. It rises only when older programs would misread it.
const Format = 2

// ErrMissing and ErrInUse are the two reasons not to open a file that are no damage.
var (
	ErrMissing = errors.New("there is no database yet")
	ErrInUse   = errors.New("the database is in use by another chesspost")
)

// ErrDamaged matches a [*DamageError], and the error for a damaged record.
var ErrDamaged = errors.New("the database is damaged")

// DamageError says why a file is not a sound database.
type DamageError struct{ Path, Why string }

func (e *DamageError) Error() string {
	return msg.English.Say("service.damaged", "Path", e.Path, "Why", e.Why)
}

func (e *DamageError) Unwrap() error { return ErrDamaged }

var (
	metaBucket = []byte("meta")
	formatKey  = []byte("format")
)

// lockWait is short because a caller that finds the file in use has another way in.
const lockWait = 100 * time.Millisecond

// DB is an open database.
type DB struct {
	path string
	// bolt changes only in Rewrite, which holds file alone. All other uses share it.
	bolt *bbolt.DB
	file sync.RWMutex
	// Log, if set, gets each panic inside a transaction, with its stack.
	Log atomic.Pointer[slog.Logger]
	// BeforeUpgrade names the copy that Open made of the file, if it upgraded it.
	BeforeUpgrade string
	// unwritable and scratch are set by OpenUnwritable. scratch is a directory for Close to remove.
	unwritable error
	scratch    string
}

// Open opens an existing database, and refuses one that is empty, cut short or too new.
// One of an older format is copied, and then changed by migrate.
func Open(path string, migrate func(*Tx)) (*DB, error) {
	db, err := openChecked(path, forWriting(lockWait))
	if err != nil {
		return nil, err
	}
	if err := db.upgrade(path, migrate); err != nil {
		err = fmt.Errorf("cannot bring %s up to format %d, so it was left as it is: %w", path, Format, err)
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func forWriting(wait time.Duration) *bbolt.Options {
	return &bbolt.Options{Timeout: wait, FreelistType: bbolt.FreelistMapType}
}

// Format returns the version of the data in the file, or 0 if it names none.
func (tx *Tx) Format() int {
	format, _ := strconv.Atoi(string(tx.read(metaBucket, Key(formatKey))))
	return format
}

func (tx *Tx) stampFormat() { tx.write(metaBucket, Key(formatKey), []byte(strconv.Itoa(Format))) }

// OpenReadOnly makes the checks of Open, and changes nothing.
func OpenReadOnly(path string) (*DB, error) {
	// Faults needs the list of free pages.
	return openChecked(path, &bbolt.Options{Timeout: lockWait, ReadOnly: true, PreLoadFreelist: true})
}

// openChecked looks at the file first, because bbolt turns an empty one into a new database,
// and dies of a signal when it reads the free pages of a truncated one.
func openChecked(path string, options *bbolt.Options) (*DB, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%w at %s", ErrMissing, path)
	case err != nil:
		return nil, err
	case info.Size() == 0:
		return nil, damaged(path, "it is empty")
	}
	db, err := open(path, &bbolt.Options{Timeout: lockWait, ReadOnly: true})
	if err != nil {
		return nil, err
	}
	var unfit error
	if err := db.View(func(tx *Tx) error { unfit = checkFile(tx, path); return nil }); err != nil {
		unfit = damaged(path, "its pages cannot be read: "+err.Error())
	}
	if err := errors.Join(unfit, db.Close()); err != nil {
		return nil, err
	}
	return open(path, options)
}

func open(path string, options *bbolt.Options) (db *DB, err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if fault := recover(); fault != nil {
			err = damaged(path, fmt.Sprint(fault))
		}
	}()
	before, _ := os.Stat(path) // opening will report the fault
	bolt, err := bbolt.Open(path, 0o600, options)
	var system *fs.PathError
	switch {
	case errors.Is(err, bolterrors.ErrTimeout):
		return nil, fmt.Errorf("%w: %s", ErrInUse, path)
	case errors.As(err, &system):
		return nil, err
	case err != nil:
		return nil, damaged(path, "it is cut short, or is not a database: "+err.Error())
	}
	// The lock that was waited for may be that of a file which Rewrite has since replaced.
	if after, _ := os.Stat(path); !os.SameFile(before, after) {
		return nil, errors.Join(fmt.Errorf("%w: %s", ErrInUse, path), bolt.Close())
	}
	return &DB{path: path, bolt: bolt}, nil
}

func checkFile(tx *Tx, path string) error {
	info, err := os.Stat(path) // again, now that the lock keeps the size still
	if err != nil {
		return err
	}
	if size := tx.bolt.Size(); size > info.Size() {
		return damaged(path, fmt.Sprintf("it is truncated to %d of its %d bytes", info.Size(), size))
	}
	must(tx.checkPages(false))
	switch {
	case tx.bolt.Bucket(metaBucket) == nil:
		return damaged(path, "it is not a chesspost database")
	case tx.Format() < 1:
		return damaged(path, "it has no format version")
	case tx.Format() > Format:
		return fmt.Errorf("%s has format %d, from a newer chesspost than this one, which reads format %d: "+
			"upgrade chesspost", path, tx.Format(), Format)
	}
	return nil
}

func damaged(path, why string) error { return &DamageError{path, why} }

// Create makes a database with its first records, unless there is one. It appears whole or not at all.
func Create(path string, fill func(*Tx) error) error {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".new-*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := draft.Close(); err != nil {
		return err
	}
	err = update(draft.Name(), func(tx *Tx) error {
		tx.stampFormat()
		return fill(tx)
	})
	if err != nil {
		return err
	}
	// A link, unlike a rename, cannot replace what another process has just made.
	if err = os.Link(draft.Name(), path); errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		err = os.Rename(draft.Name(), path)
	}
	wholefile.SyncDir(filepath.Dir(path))
	return err
}

// Close releases the file.
func (db *DB) Close() error {
	db.file.RLock()
	defer db.file.RUnlock()
	return errors.Join(db.bolt.Close(), os.RemoveAll(db.scratch))
}
