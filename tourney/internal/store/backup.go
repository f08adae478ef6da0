package store

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"go.etcd.io/bbolt"

	"chesspost/internal/wholefile"
)

// Copy writes a consistent copy of the database.
func (db *DB) Copy(to io.Writer) error {
	db.file.RLock()
	defer db.file.RUnlock()
	buffer := bufio.NewWriter(to)
	err := db.bolt.View(func(tx *bbolt.Tx) error {
		_, err := tx.WriteTo(buffer)
		return err
	})
	// Flush repeats the writer's own error, of which bbolt may keep only the text.
	return cmp.Or(buffer.Flush(), err)
}

// Backup writes a copy of the database, which replaces path only once it is whole and accept has passed it.
func (db *DB) Backup(path string, accept func(draft string) error) error {
	if db.isAt(path) {
		return fmt.Errorf("%s is the database itself: give the backup another name", path)
	}
	return wholefile.Write(path, 0o600, func(draft *os.File) error {
		if err := db.Copy(draft); err != nil {
			return err
		}
		return accept(draft.Name())
	})
}

func (db *DB) isAt(path string) bool {
	target, errTarget := os.Stat(path)
	own, errOwn := os.Stat(db.path)
	return errTarget == nil && errOwn == nil && os.SameFile(target, own)
}

// Replace puts a copy of the database at path, once amend has changed that copy.
// It returns the name under which a file that was there is kept.
func (db *DB) Replace(path string, amend func(*Tx) error) (aside string, err error) {
	if db.isAt(path) {
		return "", fmt.Errorf("%s is the database itself: name a backup of it", db.path)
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
	err = db.Backup(path, func(draft string) error {
		if err := update(draft, amend); err != nil || !exists(path) {
			return err
		}
		aside = numbered(path+".replaced", 1)
		return os.Rename(path, aside)
	})
	return aside, err
}

// numbered returns the first of path-N, path-N+1 and so on that names no file.
func numbered(path string, n int) string {
	for ; ; n++ {
		if name := fmt.Sprintf("%s-%d", path, n); !exists(name) {
			return name
		}
	}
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
