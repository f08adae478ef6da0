package store

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"go.etcd.io/bbolt"

	"chesspost/internal/wholefile"
)

// reopenWait lets a command finish that took the new file in the instant before Rewrite could.
const reopenWait = time.Minute

// Rewrite is Update for a change that must leave no trace of what it removes, as free pages would.
// The change is never committed to the old file. What it leaves is copied to a new one, which takes the old one's
// place in one step, so that a crash leaves all of the change or none. Other transactions wait meanwhile.
func (db *DB) Rewrite(write func(*Tx) error) error {
	if db.unwritable != nil {
		return &CommitError{db.unwritable}
	}
	db.file.Lock()
	defer db.file.Unlock()
	path, err := filepath.EvalSymlinks(db.path)
	if err != nil {
		return err
	}
	tx, err := db.bolt.Begin(true)
	if err != nil {
		return err
	}
	if err := db.run(tx, write); err != nil {
		return errors.Join(err, tx.Rollback())
	}
	err = wholefile.Write(path, 0o600, func(draft *os.File) error {
		err := errors.Join(copyRecords(tx, draft.Name()), tx.Rollback())
		if runtime.GOOS == "windows" { // which replaces no open file, whoever has it
			return errors.Join(err, db.bolt.Close())
		}
		return err
	})
	_ = tx.Rollback() // in case no draft could be made
	if err != nil && runtime.GOOS != "windows" {
		return &CommitError{err}
	}
	_ = db.bolt.Close() // nothing has been written to it
	fresh, errOpening := open(db.path, forWriting(reopenWait))
	if errOpening == nil {
		db.bolt = fresh.bolt
	}
	return errors.Join(err, errOpening)
}

// copyRecords fills an empty file with what a transaction sees. bbolt.Compact would see only what is committed.
func copyRecords(from *bbolt.Tx, path string) error {
	return update(path, func(to *Tx) error {
		return from.ForEach(func(name []byte, old *bbolt.Bucket) error {
			bucket := to.writable(name)
			return errors.Join(bucket.SetSequence(old.Sequence()), old.ForEach(bucket.Put))
		})
	})
}
