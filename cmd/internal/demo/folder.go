package demo

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"chesspost/cmd/internal/exit"
	"chesspost/tourney"
)

// The names that a demo takes in its directory.
const (
	// manifestName lists, a line each, what the last demo made.
	manifestName     = ".chesspost-demo"
	configName       = "chesspost.yaml"
	championshipName = "championship.yaml"
	extinctionName   = "extinction.yaml"
	friendlyName     = "friendly.yaml"
	seasonName       = "spring.yaml"
	dataName         = "data"
	databaseName     = dataName + "/chesspost.db"
	logName          = "daemon.log"
	mailName         = "mail"
	siteName         = "site"
	indexName        = "index.html"
	bulletinName     = "bulletin.pdf"
	lettersName      = "letters.pdf"
	pgnName          = "games.pgn"
)

var reservedNames = []string{
	configName, databaseName, "chesspost.db", dataName, championshipName, extinctionName, friendlyName,
	seasonName, logName, mailName, siteName, indexName, bulletinName, lettersName, pgnName,
}

// folder is the demo's directory. Each file is listed in the manifest before it is made,
// so that the next demo can remove exactly those, however this one ends.
type folder struct {
	root     *os.Root
	manifest *os.File
}

// openFolder clears an earlier demo out of dir, or makes a temporary directory if dir is empty.
func openFolder(dir string) (_ *folder, err error) {
	if dir == "" {
		dir, err = os.MkdirTemp("", "chesspost-demo-")
	} else {
		err = os.MkdirAll(dir, 0o755)
	}
	if err != nil {
		return nil, fmt.Errorf("make the demo's directory: %w", err)
	}
	f := &folder{}
	if f.root, err = os.OpenRoot(dir); err != nil {
		return nil, err
	}
	if err = f.clear(); err == nil {
		f.manifest, err = f.root.Create(manifestName)
	}
	if err != nil {
		return nil, errors.Join(err, f.root.Close())
	}
	return f, nil
}

func (f *folder) close() error { return errors.Join(f.manifest.Close(), f.root.Close()) }

func (f *folder) path(name string) string {
	return filepath.Join(f.root.Name(), filepath.FromSlash(name))
}

func (f *folder) has(name string) bool {
	_, err := f.root.Lstat(name)
	return err == nil
}

func (f *folder) clear() error {
	manifest, err := f.root.ReadFile(manifestName)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	made := strings.Fields(string(manifest))
	if why := f.whyNotOurs(made); why != "" {
		return exit.Refused(fmt.Errorf(
			"%s, so nothing was changed; give --dir another directory, or leave it out", why))
	}
	for _, name := range slices.Backward(made) {
		info, err := f.root.Lstat(name)
		if err != nil {
			continue
		}
		// A directory with something else in it stays. The site replaces its own pages.
		if err := f.root.Remove(name); err != nil && !info.IsDir() {
			return err
		}
	}
	return nil
}

// whyNotOurs says why the demo may not use the directory, or returns "" if it may.
func (f *folder) whyNotOurs(made []string) string {
	for _, name := range reservedNames {
		if f.has(name) && !slices.Contains(made, name) {
			return f.path(name) + " was not written by a demo"
		}
	}
	if !f.has(configName) && !f.has(databaseName) {
		return ""
	}
	// Somebody may have pointed the demo's config at a real mailbox, and be running real events.
	config, _ := f.root.ReadFile(configName) // one that cannot be read is not ours
	if _, body, _ := bytes.Cut(config, []byte("\n")); !bytes.Equal(config, withChecksum(body)) {
		return f.path(configName) + " is not as the demo left it"
	}
	office, err := tourney.Open(f.path(databaseName), tourney.Options{})
	if errors.Is(err, tourney.ErrInUse) {
		return "another chesspost is using " + f.path(databaseName)
	} else if err == nil {
		_ = office.Close() // it is about to be removed
	}
	return ""
}

// withChecksum puts a checksum in a comment at the top of a config, so that any edit can be detected.
func withChecksum(config []byte) []byte {
	sum := sha256.Sum256(config)
	return fmt.Appendf(nil, "# Written by \"chesspost demo\" (%x).\n%s", sum[:4], config)
}

// addToManifest records names as the demo's own.
func (f *folder) addToManifest(names ...string) error {
	_, err := fmt.Fprintln(f.manifest, strings.Join(names, "\n"))
	return err
}

// create makes a new file, and never opens one that is there.
func (f *folder) create(name string) (*os.File, error) {
	if f.has(name) {
		return nil, fmt.Errorf("%s is in the demo's way", f.path(name))
	}
	if err := f.addToManifest(name); err != nil {
		return nil, err
	}
	return f.root.Create(name)
}

func (f *folder) write(name string, data []byte) error {
	file, err := f.create(name)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return cmp.Or(err, file.Close())
}
