package store

import (
	"encoding/binary"
	"fmt"
	"io"
	"os"
)

// The layout of bbolt's file, which is in the machine's byte order.
const (
	// A page has its number (8 bytes), kind (2), count of elements (2) and count of further pages (4).
	pageHeaderSize = 16
	// A branch's element has its key's offset (4) and length (4), and a page's number (8).
	// A leaf's has flags (4), its key's offset (4) and length (4), and its value's length (4).
	elementSize = 16
	// A table's value has its first page's number (8) and its sequence (8). Page 0 means that the page follows.
	tableHeaderSize = 16

	branchPage, leafPage = 1, 2
	tableFlag            = 1
)

var native = binary.NativeEndian

// pageWalk reads the tree of pages with bounds checked. bbolt trusts the file, even in its own Check,
// so that one wrong bit can send it round a circle of pages until memory runs out.
type pageWalk struct {
	file            io.ReaderAt
	pageSize, pages uint64
	intoTables      bool
	seen            map[uint64]bool
}

// checkPages makes sure that bbolt can safely find each table, and with intoTables, each record.
func (tx *Tx) checkPages(intoTables bool) error {
	file, err := os.Open(tx.bolt.DB().Path())
	if err != nil {
		return err
	}
	defer file.Close()
	size := uint64(tx.bolt.DB().Info().PageSize)
	walk := pageWalk{file, size, uint64(tx.bolt.Size()) / size, intoTables, map[uint64]bool{}}
	return walk.visit(uint64(tx.bolt.Cursor().Bucket().Root()))
}

func (w pageWalk) visit(id uint64) error {
	if id >= w.pages || w.seen[id] {
		return fmt.Errorf("page %d is beyond the end of the file, or is used twice", id)
	}
	w.seen[id] = true
	page, err := w.read(id, 1)
	if err != nil {
		return err
	}
	if further := uint64(native.Uint32(page[12:])); further > 0 {
		if page, err = w.read(id, 1+further); err != nil {
			return err
		}
	}
	return w.visitElements(id, page, false)
}

func (w pageWalk) read(id, count uint64) ([]byte, error) {
	if id+count > w.pages {
		return nil, fmt.Errorf("page %d runs past the end of the file", id)
	}
	data := make([]byte, count*w.pageSize)
	_, err := w.file.ReadAt(data, int64(id*w.pageSize))
	return data, err
}

func malformed(id uint64) error { return fmt.Errorf("page %d is malformed", id) }

func (w pageWalk) visitElements(id uint64, page []byte, inline bool) error {
	if len(page) < pageHeaderSize {
		return malformed(id)
	}
	kind, count := native.Uint16(page[8:]), int(native.Uint16(page[10:]))
	isBranch := kind == branchPage && count > 0 && !inline
	if !isBranch && kind != leafPage || pageHeaderSize+count*elementSize > len(page) {
		return malformed(id)
	}
	// A leaf's first key comes straight after its last element. So a wrong count, which would hide records, shows.
	if rest := page[pageHeaderSize:]; !isBranch && len(rest) >= elementSize &&
		int(native.Uint32(rest[4:])) != count*elementSize {
		return malformed(id)
	}
	for i := range count {
		element := page[pageHeaderSize+i*elementSize:] // its offset counts from here
		field := func(n int) uint64 { return uint64(native.Uint32(element[4*n:])) }
		var err error
		switch room := uint64(len(element)); {
		case isBranch && field(0)+field(1) > room, !isBranch && field(1)+field(2)+field(3) > room:
			err = malformed(id)
		case isBranch:
			err = w.visit(native.Uint64(element[8:]))
		case field(0)&tableFlag != 0:
			err = w.visitTable(id, element[field(1)+field(2):][:field(3)])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w pageWalk) visitTable(onPage uint64, value []byte) error {
	if len(value) < tableHeaderSize {
		return malformed(onPage)
	}
	switch first := native.Uint64(value); {
	case first == 0:
		return w.visitElements(onPage, value[tableHeaderSize:], true)
	case w.intoTables:
		return w.visit(first)
	}
	return nil
}

// checkPageLengths covers the list of free pages too, which is no part of the tree.
func (tx *Tx) checkPageLengths() error {
	pages := int(tx.bolt.Size()) / tx.bolt.DB().Info().PageSize
	for id := 0; id < pages; id++ {
		switch page, err := tx.bolt.Page(id); {
		case err != nil:
			return err
		case page.Type == "free":
		case page.OverflowCount < 0 || page.OverflowCount >= pages-id:
			return malformed(uint64(id))
		default:
			id += page.OverflowCount
		}
	}
	return nil
}
