// Package wholefile writes a file whole and durably, or leaves what was there.
package wholefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// A draft's name is this prefix, the number of its process, a dash, and a number of its own.
const draftPrefix = ".chesspost-copy-"

func draftStem() string { return fmt.Sprintf("%s%d-", draftPrefix, os.Getpid()) }

// Write has fill write a draft, which then takes the place of path. fill may also open the draft by its Name.
// An error of fill's own is returned as it is.
func Write(path string, mode fs.FileMode, fill func(draft *os.File) error) error {
	dir := filepath.Dir(path)
	RemoveAbandoned(dir)
	draft, giveName, err := newUnnamed(dir)
	if err != nil {
		if draft, err = os.CreateTemp(dir, draftStem()); err != nil {
			return cannotWrite(path, err)
		}
		defer os.Remove(draft.Name())
		giveName = func() (string, error) { return draft.Name(), nil }
	}
	defer draft.Close()
	if err := fill(draft); err != nil {
		if fault, ok := errors.AsType[*fs.PathError](err); ok && fault.Path == draft.Name() {
			return cannotWrite(path, err)
		}
		return err
	}
	if err := errors.Join(draft.Chmod(mode), draft.Sync()); err != nil {
		return cannotWrite(path, err)
	}
	name, err := giveName()
	if err != nil {
		return cannotWrite(path, err)
	}
	if err = draft.Close(); err == nil {
		err = os.Rename(name, path)
	}
	if err != nil {
		return errors.Join(cannotWrite(path, err), os.Remove(name))
	}
	SyncDir(dir)
	return nil
}

// cannotWrite leaves out the draft's name, which means nothing to the user.
func cannotWrite(path string, err error) error {
	if cause, ok := errors.AsType[syscall.Errno](err); ok {
		err = cause
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

// SyncDir makes a directory's new names last. Windows cannot do so, and so failure is no error.
func SyncDir(dir string) {
	if file, err := os.Open(dir); err == nil {
		_ = file.Sync()
		_ = file.Close()
	}
}

// RemoveAbandoned clears away the drafts whose process has ended. As its number may have been
// given to another, it also removes those that nothing has written to for an hour.
func RemoveAbandoned(dir string) {
	files, _ := os.ReadDir(dir) // writing there will report the fault
	for _, file := range files {
		if !strings.HasPrefix(file.Name(), draftPrefix) {
			continue
		}
		info, err := file.Info()
		if err == nil && (time.Since(info.ModTime()) > time.Hour || writerHasEnded(file.Name())) {
			_ = os.Remove(filepath.Join(dir, file.Name()))
		}
	}
}

func writerHasEnded(draft string) bool {
	var number int
	if _, err := fmt.Sscanf(draft, draftPrefix+"%d-", &number); err != nil {
		return false
	}
	process, err := os.FindProcess(number)
	if err != nil {
		return true
	}
	defer process.Release() //nolint:errcheck // it only frees a handle
	// Signal 0 does nothing but find the process.
	return errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}
