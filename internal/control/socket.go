package control

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"runtime"
)

// addressLimit is the longest path that a socket address holds on every system (macOS has the least).
const addressLimit = 103

func socketPath(dir string) string { return filepath.Join(dir, "chesspost.sock") }

// withAddress calls use with an address for the socket at path. A path that is too long
// is reached through a link in a private temporary directory.
func withAddress(path string, use func(address string) error) error {
	if len(path) <= addressLimit {
		return use(path)
	}
	dir, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return err
	}
	for _, base := range []string{os.TempDir(), "/tmp"} {
		temp, err := os.MkdirTemp(base, "chesspost")
		if err != nil {
			continue
		}
		defer os.RemoveAll(temp)
		address := filepath.Join(temp, "d", filepath.Base(path))
		if len(address) <= addressLimit && os.Symlink(dir, filepath.Dir(address)) == nil {
			return use(address)
		}
	}
	return fmt.Errorf("%s is too long for a socket's address; choose a shorter data_dir", path)
}

// listen makes the socket, in place of any that a killed daemon left.
func listen(dir string) (net.Listener, error) {
	path := socketPath(dir)
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if runtime.GOOS == "windows" {
		return bind(path) // it takes the access list of its directory
	}
	// The umask may leave a new socket open to others, so it stays in a private directory until its mode is set.
	private := filepath.Join(dir, ".new")
	if err := os.MkdirAll(private, 0o700); err != nil {
		return nil, err
	}
	made := filepath.Join(private, "sock")
	os.Remove(made)
	defer os.Remove(private)
	listener, err := bind(made)
	if err != nil {
		return nil, err
	}
	if err = os.Chmod(made, 0o600); err == nil {
		err = os.Rename(made, path)
	}
	if err != nil {
		return nil, errors.Join(err, listener.Close(), os.Remove(made))
	}
	return listener, nil
}

func bind(path string) (net.Listener, error) {
	var listener *net.UnixListener
	err := withAddress(path, func(address string) (err error) {
		listener, err = net.ListenUnix("unix", &net.UnixAddr{Name: address, Net: "unix"})
		return err
	})
	if err != nil {
		return nil, err
	}
	listener.SetUnlinkOnClose(false)
	return listener, nil
}
