package store

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"runtime/debug"
	"slices"

	"go.etcd.io/bbolt"
)

// Tx is a transaction. A fault inside it, such as a damaged record, ends it through Abort,
// so the code that it runs need not pass such errors up by hand.
type Tx struct {
	bolt *bbolt.Tx
	log  *slog.Logger
	// waiting holds the writes that bbolt has yet to be given, by table. Nil data is a deletion.
	waiting map[string]map[Key][]byte
	// trying counts the calls of Try that are running, and undo reverses each write made during them.
	trying int
	undo   []func() error
}

// View runs read in a transaction that can change nothing.
func (db *DB) View(read func(*Tx) error) error {
	db.file.RLock()
	defer db.file.RUnlock()
	return db.bolt.View(func(tx *bbolt.Tx) error { return db.run(tx, read) })
}

// Update commits all that write does, or nothing if it fails. A failure to commit is a *CommitError.
func (db *DB) Update(write func(*Tx) error) error {
	if db.unwritable != nil {
		return &CommitError{db.unwritable}
	}
	db.file.RLock()
	defer db.file.RUnlock()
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

// ViewAlone is View with all writers kept waiting, as [Tx.Faults] needs.
func (db *DB) ViewAlone(read func(*Tx) error) error {
	db.file.RLock()
	defer db.file.RUnlock()
	tx, err := db.bolt.Begin(!db.bolt.IsReadOnly())
	if err != nil {
		return err
	}
	return errors.Join(db.run(tx, read), tx.Rollback())
}

// CommitError is a failure of the disk, rather than of the change that was to be stored.
type CommitError struct{ Err error }

func (e *CommitError) Error() string { return "cannot write the database: " + e.Err.Error() }
func (e *CommitError) Unwrap() error { return e.Err }

func (db *DB) run(bolt *bbolt.Tx, f func(*Tx) error) error {
	// A damaged page can point outside the mapped file.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	tx := &Tx{bolt: bolt, log: db.Log.Load(), waiting: map[string]map[Key][]byte{}}
	return tx.catch(func() error {
		if err := f(tx); err != nil {
			return err
		}
		for table := range tx.waiting {
			tx.settle(table)
		}
		return nil
	})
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

// read returns the data under a key, or nil.
func (tx *Tx) read(table []byte, key Key) []byte {
	if data, written := tx.waiting[string(table)][key]; written {
		return data
	}
	if bucket := tx.bolt.Bucket(table); bucket != nil {
		return bucket.Get([]byte(key))
	}
	return nil
}

// write stores data under a key, or deletes the key if data is nil.
func (tx *Tx) write(table []byte, key Key, data []byte) {
	// This is checked now, while a Try can still undo the step at fault.
	if data != nil && (key == "" || len(key) > bbolt.MaxKeySize) {
		Abort(fmt.Errorf("a key of %d bytes cannot be stored in %s", len(key), table))
	}
	if tx.trying > 0 {
		old := bytes.Clone(tx.read(table, key))
		tx.undo = append(tx.undo, func() error { tx.waitingFor(table)[key] = old; return nil })
	}
	tx.waitingFor(table)[key] = data
}

func (tx *Tx) waitingFor(table []byte) map[Key][]byte {
	if tx.waiting[string(table)] == nil {
		tx.writable(table)
		tx.waiting[string(table)] = map[Key][]byte{}
	}
	return tx.waiting[string(table)]
}

// settle gives bbolt a table's waiting writes, in the order of their keys. It splits no page before the commit,
// so in any other order each write would move all those with later keys, and many would take quadratic time.
func (tx *Tx) settle(table string) {
	writes := tx.waiting[table]
	if writes == nil {
		return
	}
	bucket := tx.writable([]byte(table))
	for _, key := range slices.Sorted(maps.Keys(writes)) {
		if data := writes[key]; data == nil {
			must(bucket.Delete([]byte(key)))
		} else {
			must(bucket.Put([]byte(key), data))
		}
	}
	delete(tx.waiting, table)
}
