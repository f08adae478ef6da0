package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

func (db *DB) format() (format int, err error) {
	err = db.View(func(tx *Tx) error { format = tx.Format(); return nil })
	return format, err
}

func migrating(migrate func(*Tx)) func(*Tx) error {
	return func(tx *Tx) error {
		migrate(tx)
		tx.stampFormat()
		return nil
	}
}

// upgrade copies a file of an older format to a name that is free, and then changes it in one transaction.
func (db *DB) upgrade(path string, migrate func(*Tx)) error {
	format, err := db.format()
	if err != nil || format == Format {
		return err
	}
	before := fmt.Sprintf("%s.format-%d", path, format)
	if exists(before) {
		before = numbered(before, 2)
	}
	if err := db.Backup(before, func(string) error { return nil }); err != nil {
		return err
	}
	if err := db.Update(migrating(migrate)); err != nil {
		// The file is as it was, and each attempt would otherwise leave one more copy.
		return errors.Join(err, os.Remove(before))
	}
	db.BeforeUpgrade = before
	return nil
}

// OpenUnwritable opens, for reading, a database that [Open] could not. Every Update fails with why.
// One of an older format is read through an upgraded copy in the temporary directory.
func OpenUnwritable(path string, migrate func(*Tx), why error) (*DB, error) {
	db, err := OpenReadOnly(path)
	if err != nil {
		return nil, err
	}
	db.unwritable = why
	if format, _ := db.format(); format == Format { // OpenReadOnly has read it once
		return db, nil
	}
	defer db.Close()
	dir, err := os.MkdirTemp("", "chesspost")
	if err != nil {
		return nil, err
	}
	upgraded := filepath.Join(dir, filepath.Base(path))
	err = db.Backup(upgraded, func(draft string) error { return update(draft, migrating(migrate)) })
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	copied, err := OpenUnwritable(upgraded, nil, why)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	copied.scratch = dir
	return copied, nil
}
