package wholefile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// newUnnamed makes a draft that vanishes with its process until it is given a name. Not every file system can.
func newUnnamed(dir string) (draft *os.File, giveName func() (string, error), err error) {
	fd, err := unix.Open(dir, unix.O_TMPFILE|unix.O_RDWR|unix.O_CLOEXEC, 0o600)
	if err != nil {
		return nil, nil, err
	}
	draft = os.NewFile(uintptr(fd), fmt.Sprint("/proc/self/fd/", fd))
	if _, err := os.Stat(draft.Name()); err != nil {
		return nil, nil, errors.Join(err, draft.Close())
	}
	return draft, func() (string, error) {
		name := filepath.Join(dir, draftStem()+rand.Text())
		return name, unix.Linkat(unix.AT_FDCWD, draft.Name(), unix.AT_FDCWD, name, unix.AT_SYMLINK_FOLLOW)
	}, nil
}
