package store

import (
	"bytes"
	"hash/crc32"
)

// A record ends with a CRC-32 of its table's name, its key and its JSON. That is written in JSON's four
// kinds of white space, two bits to a character, so that versions which know of no checksum can share the file.
const (
	checksumDigits = " \t\n\r"
	checksumLength = 16
)

func checksum(table, key, record []byte) (digits [checksumLength]byte) {
	var sum uint32
	for _, part := range [][]byte{table, key, record} {
		sum = crc32.Update(sum, crc32.IEEETable, part)
	}
	for i := range digits {
		digits[i] = checksumDigits[sum>>(2*i)&3]
	}
	return digits
}

func withChecksum(table, key, record []byte) []byte {
	digits := checksum(table, key, record)
	return append(record, digits[:]...)
}

// intact reports whether stored data agrees with its checksum, or has none.
func intact(table, key, data []byte) bool {
	record := bytes.TrimRight(data, checksumDigits)
	digits := checksum(table, key, record)
	return len(record) == len(data) || bytes.Equal(data[len(record):], digits[:])
}
