package store

import (
	"bytes"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"

	"go.etcd.io/bbolt"
)

// Tx is a transaction. A fault inside it, such as a damaged record, ends it through Abort,
// so the code that it runs need not pass such errors up by hand.
type Tx struct {
	bolt *bbolt.Tx
	log  *slog.Logger
	// trying counts the calls of Try that are running, and undo reverses each write made during them.
	trying int
	undo   []func() error
}

// View runs read in a transaction that can change nothing.
func (db *DB) View(read func(*Tx) error) error {
	return db.bolt.View(func(tx *bbolt.Tx) error { return db.run(tx, read) })
}

// Update commits all that write does, or nothing if it fails. A failure to commit is a *CommitError.
func (db *DB) Update(write func(*Tx) error) error {
	var inner error
	err := db.bolt.Update(func(tx *bbolt.Tx) error {
		inner = db.run(tx, write)
		return inner
	})
	if err != nil && inner == nil {
		return &CommitError{err}
	}
	return err
}

// CommitError is a failure of the disk, rather than of the change that was to be stored.
type CommitError struct{ Err error }

func (e *CommitError) Error() string { return "cannot write the database: " + e.Err.Error() }
func (e *CommitError) Unwrap() error { return e.Err }

func (db *DB) run(bolt *bbolt.Tx, f func(*Tx) error) error {
	// A damaged page can point outside the mapped file.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	tx := &Tx{bolt: bolt, log: db.Log.Load()}
	return tx.catch(func() error { return f(tx) })
}

type aborted struct{ err error }

// Abort ends the innermost Try, or else the transaction, which then returns err.
func Abort(err error) { panic(aborted{err}) }

func must(err error) {
	if err != nil {
		Abort(err)
	}
}

// catch turns an Abort or a panic within f into an error. The stack goes only to the log,
// since the error may be mailed.
func (tx *Tx) catch(f func() error) (err error) {
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case aborted:
			err = fault.err
		default:
			if err = fmt.Errorf("internal fault: %v", fault); tx.log != nil {
				tx.log.Error("a panic in the office", "error", err, "stack", string(debug.Stack()))
			}
		}
	}()
	return f()
}

// Try runs f. If f fails, aborts or panics, all its writes are undone, and the transaction can go on.
func (tx *Tx) Try(f func() error) error {
	before := len(tx.undo)
	tx.trying++
	err := tx.catch(f)
	tx.trying--
	if err != nil {
		for _, undo := range slices.Backward(tx.undo[before:]) {
			must(undo())
		}
	}
	if err != nil || tx.trying == 0 {
		tx.undo = tx.undo[:before]
	}
	return err
}

func (tx *Tx) writable(table []byte) *bbolt.Bucket {
	bucket, err := tx.bolt.CreateBucketIfNotExists(table)
	must(err)
	return bucket
}

// write stores data under a key, or deletes the key if data is nil.
func (tx *Tx) write(table []byte, key Key, data []byte) {
	bucket := tx.writable(table)
	set := func(data []byte) error {
		if data == nil {
			return bucket.Delete([]byte(key))
		}
		return bucket.Put([]byte(key), data)
	}
	if tx.trying > 0 {
		old := bytes.Clone(bucket.Get([]byte(key)))
		tx.undo = append(tx.undo, func() error { return set(old) })
	}
	must(set(data))
}
