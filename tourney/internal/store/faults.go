package store

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"

	"go.etcd.io/bbolt"
)

// Faults checks the file's pages and every record's checksum. No other transaction may write meanwhile.
func (tx *Tx) Faults() []string {
	if err := cmp.Or(tx.checkPages(true), tx.checkPageLengths()); err != nil {
		return []string{err.Error()}
	}
	var faults []string
	err := tx.bolt.ForEach(func(name []byte, bucket *bbolt.Bucket) error {
		if bucket == nil {
			return errors.New("a table cannot be found by its name")
		}
		return bucket.ForEach(func(key, data []byte) error {
			if !bytes.Equal(bucket.Get(key), data) {
				return fmt.Errorf("a record of %.40q cannot be found by its key", name)
			}
			if !intact(name, key, data) {
				faults = append(faults, fmt.Sprintf("record %.80q of %.40q has the wrong checksum", key, name))
			}
			return nil
		})
	})
	if err != nil {
		return []string{err.Error()}
	}
	for err := range tx.bolt.Check() {
		faults = append(faults, err.Error())
	}
	return faults
}
