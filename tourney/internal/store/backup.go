package store

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"go.etcd.io/bbolt"
)

// Backup writes a consistent copy of the database, which replaces path only once it is whole.
func (db *DB) Backup(path string) error {
	if db.isAt(path) {
		return fmt.Errorf("%s is the database itself: give the backup another name", path)
	}
	draft, err := db.draft(path)
	if err != nil {
		return err
	}
	return moveIntoPlace(draft, path)
}

func (db *DB) isAt(path string) bool {
	target, errTarget := os.Stat(path)
	own, errOwn := os.Stat(db.bolt.Path())
	return errTarget == nil && errOwn == nil && os.SameFile(target, own)
}

const draftPrefix = ".chesspost-copy-"

// removeAbandoned clears away the drafts that a crash has left, each as large as the database.
func removeAbandoned(dir string) {
	files, _ := os.ReadDir(dir) // writing there will report the fault
	for _, file := range files {
		if !strings.HasPrefix(file.Name(), draftPrefix) {
			continue
		}
		if info, err := file.Info(); err == nil && time.Since(info.ModTime()) > time.Hour {
			_ = os.Remove(filepath.Join(dir, file.Name()))
		}
	}
}

// draft copies the database to a new file beside path.
func (db *DB) draft(path string) (string, error) {
	removeAbandoned(filepath.Dir(path))
	file, err := os.CreateTemp(filepath.Dir(path), draftPrefix)
	if err != nil {
		return "", fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	err = db.bolt.View(func(tx *bbolt.Tx) error {
		_, err := tx.WriteTo(file)
		return err
	})
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return "", errors.Join(fmt.Errorf("cannot write %s: %w", path, err), os.Remove(file.Name()))
	}
	return file.Name(), nil
}

func moveIntoPlace(draft, path string) error {
	if err := os.Rename(draft, path); err != nil {
		return errors.Join(err, os.Remove(draft))
	}
	syncDir(path)
	return nil
}

// syncDir makes a new name last. Windows cannot sync a directory, so failure is no error.
func syncDir(path string) {
	if dir, err := os.Open(filepath.Dir(path)); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
}

// Replace puts a copy of the database at path, once amend has changed that copy.
// It returns the name under which a file that was there is kept.
func (db *DB) Replace(path string, amend func(*Tx) error) (aside string, err error) {
	if db.isAt(path) {
		return "", fmt.Errorf("%s is the database itself: name a backup of it", db.bolt.Path())
	}
	// Any other fault in the old file is the very reason to restore.
	if old, err := OpenReadOnly(path); errors.Is(err, ErrInUse) {
		return "", err
	} else if err == nil {
		if err := old.Close(); err != nil {
			return "", err
		}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	draft, err := db.draft(path)
	if err != nil {
		return "", err
	}
	if err := update(draft, amend); err != nil {
		return "", errors.Join(err, os.Remove(draft))
	}
	if exists(path) {
		for n := 1; aside == "" || exists(aside); n++ {
			aside = fmt.Sprintf("%s.replaced-%d", path, n)
		}
		if err := os.Rename(path, aside); err != nil {
			return "", errors.Join(err, os.Remove(draft))
		}
	}
	return aside, moveIntoPlace(draft, path)
}

// update makes one change to a file that is not yet in use.
func update(path string, write func(*Tx) error) error {
	db, err := open(path, nil)
	if err != nil {
		return err
	}
	return errors.Join(db.Update(write), db.Close())
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Faults checks the file's pages. No other transaction may write meanwhile.
func (tx *Tx) Faults() []string {
	// bbolt's Check has a goroutine of its own, where a wild pointer would end the process.
	// So every record is read here first, where one ends only the transaction.
	err := tx.bolt.ForEach(func(name []byte, bucket *bbolt.Bucket) error {
		if bucket == nil || len(name) > bbolt.MaxKeySize {
			return errors.New("a table cannot be found by its name")
		}
		return bucket.ForEach(func(key, data []byte) error {
			oversized := len(key) > bbolt.MaxKeySize || int64(len(data)) > tx.bolt.Size()
			if oversized || !bytes.Equal(bucket.Get(bytes.Clone(key)), bytes.Clone(data)) {
				return fmt.Errorf("a record of %q cannot be found by its key", name)
			}
			return nil
		})
	})
	if err != nil {
		return []string{err.Error()}
	}
	var faults []string
	for err := range tx.bolt.Check() {
		faults = append(faults, err.Error())
	}
	return faults
}
