package store

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"
)

// Key is made of parts joined with +. Keys sort as their parts do.
type Key string

// Text is a part of a key that no other text is a prefix of.
func Text[S ~string](s S) Key { return Key(s) + "\x00" }

// Texts returns the parts with which a key begins, as far as [Text] made them. Any other begins with a zero.
func (k Key) Texts() []string {
	parts := strings.Split(string(k), "\x00")
	return parts[:max(slices.Index(parts, ""), 0)]
}

// Number is a part of a key.
func Number[N ~uint64 | ~int](n N) Key { return Key(binary.BigEndian.AppendUint64(nil, uint64(n))) }

// Number reads the number with which a key begins.
func (k Key) Number() uint64 { return binary.BigEndian.Uint64([]byte(k)) }

// Moment is a part of a key. Times before 1970 count as its start.
func Moment(t time.Time) Key { return Number(uint64(max(t.UnixMicro(), 0))) }

// Table is a bucket of records of one type, stored as JSON.
type Table[T any] struct{ name []byte }

// NewTable names a table. It comes into being with its first record.
func NewTable[T any](name string) Table[T] { return Table[T]{[]byte(name)} }

// Name returns the name of the table's bucket.
func (t Table[T]) Name() string { return string(t.name) }

// damagedRecord makes an error match [ErrDamaged].
type damagedRecord struct{ error }

func (d damagedRecord) Unwrap() []error { return []error{d.error, ErrDamaged} }

func (t Table[T]) decode(key, data []byte) *T {
	if !intact(t.name, key, data) {
		Abort(damagedRecord{fmt.Errorf("record %q of %s is damaged: its checksum is wrong", key, t.name)})
	}
	record := new(T)
	if err := json.Unmarshal(data, record); err != nil {
		Abort(damagedRecord{fmt.Errorf("record %q of %s is damaged: %w", key, t.name, err)})
	}
	return record
}

// Has reports whether there is a record.
func (t Table[T]) Has(tx *Tx, key Key) bool { return tx.read(t.name, key) != nil }

// Get returns a copy of a record, or nil.
func (t Table[T]) Get(tx *Tx, key Key) *T {
	data := tx.read(t.name, key)
	if data == nil {
		return nil
	}
	return t.decode([]byte(key), data)
}

// Put stores a record.
func (t Table[T]) Put(tx *Tx, key Key, record T) {
	data, err := json.Marshal(record)
	must(err)
	tx.write(t.name, key, withChecksum(t.name, []byte(key), data))
}

// Delete removes a record if there is one.
func (t Table[T]) Delete(tx *Tx, key Key) { tx.write(t.name, key, nil) }

// Next returns a number that the table has not given before, from 1.
func (t Table[T]) Next(tx *Tx) uint64 {
	bucket := tx.writable(t.name)
	n, err := bucket.NextSequence()
	must(err)
	if tx.trying > 0 {
		tx.undo = append(tx.undo, func() error { return bucket.SetSequence(n - 1) })
	}
	return n
}

func (t Table[T]) walk(tx *Tx, prefix, from Key, visit func(key, data []byte) bool) {
	tx.settle(string(t.name))
	bucket := tx.bolt.Bucket(t.name)
	if bucket == nil {
		return
	}
	cursor := bucket.Cursor()
	key, data := cursor.Seek([]byte(from))
	for key != nil && bytes.HasPrefix(key, []byte(prefix)) && visit(key, data) {
		key, data = cursor.Next()
	}
}

func (t Table[T]) records(tx *Tx, prefix, from Key) iter.Seq2[Key, *T] {
	return func(yield func(Key, *T) bool) {
		t.walk(tx, prefix, from, func(key, data []byte) bool { return yield(Key(key), t.decode(key, data)) })
	}
}

// Under yields, in order, the records whose keys begin with prefix. The table must not change meanwhile.
func (t Table[T]) Under(tx *Tx, prefix Key) iter.Seq2[Key, *T] { return t.records(tx, prefix, prefix) }

// From yields the records from a key to the end of the table, which must not change meanwhile.
func (t Table[T]) From(tx *Tx, from Key) iter.Seq2[Key, *T] { return t.records(tx, "", from) }

// List returns the records whose keys begin with prefix.
func (t Table[T]) List(tx *Tx, prefix Key) []T {
	var list []T
	for _, record := range t.Under(tx, prefix) {
		list = append(list, *record)
	}
	return list
}

// Keys returns the keys that begin with prefix, without decoding their records.
func (t Table[T]) Keys(tx *Tx, prefix Key) []Key {
	var keys []Key
	t.walk(tx, prefix, prefix, func(key, _ []byte) bool {
		keys = append(keys, Key(key))
		return true
	})
	return keys
}

// Count counts the records whose keys begin with prefix, up to most, without decoding them.
func (t Table[T]) Count(tx *Tx, prefix Key, most int) int {
	count := 0
	t.walk(tx, prefix, prefix, func(_, _ []byte) bool {
		count++
		return count < most
	})
	return count
}

// DeleteBefore removes the records whose keys sort before end.
func (t Table[T]) DeleteBefore(tx *Tx, end Key) {
	var keys []Key
	t.walk(tx, "", "", func(key, _ []byte) bool {
		if Key(key) >= end {
			return false
		}
		keys = append(keys, Key(key))
		return true
	})
	for _, key := range keys {
		t.Delete(tx, key)
	}
}

// DeleteIf removes the records that stale picks.
func (t Table[T]) DeleteIf(tx *Tx, stale func(*T) bool) {
	var keys []Key
	for key, record := range t.Under(tx, "") {
		if stale(record) {
			keys = append(keys, key)
		}
	}
	for _, key := range keys {
		t.Delete(tx, key)
	}
}

// Revise gives visit a pointer to each record. It stores those that visit has changed, and removes those that it
// does not keep.
func (t Table[T]) Revise(tx *Tx, visit func(key Key, record any) (changed, keep bool)) {
	for _, key := range t.Keys(tx, "") {
		record := t.Get(tx, key)
		if changed, keep := visit(key, record); !keep {
			t.Delete(tx, key)
		} else if changed {
			t.Put(tx, key, *record)
		}
	}
}

// Faults decodes every record, and describes those that are damaged or hold a field that T lacks.
func (t Table[T]) Faults(tx *Tx) []string {
	var faults []string
	t.walk(tx, "", "", func(key, data []byte) bool {
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(new(T)); err != nil {
			faults = append(faults, fmt.Sprintf("record %q of %s: %v", key, t.name, err))
		} else if !json.Valid(data) {
			faults = append(faults, fmt.Sprintf("record %q of %s: something follows its end", key, t.name))
		}
		return true
	})
	return faults
}
