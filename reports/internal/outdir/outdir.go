// Package outdir replaces a published site inside a directory that may hold other people's files.
//
// The site is one front page and one folder. The new folder is built beside the old and
// exchanged with it in a single step; then the front page is renamed into place. The directory
// itself never moves, so it may be a mount point, a git checkout or a web server's root.
package outdir

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"
)

const (
	// FrontPage is the one file that a site has at the top of its directory.
	FrontPage = "index.html"
	// Folder holds all the rest.
	Folder = "results"
	// Signature must be in the front page, to tell it from somebody else's.
	Signature = `<meta name="generator" content="chesspost">`

	stagingName = ".chesspost-staging"
)

// Update is a new version of a site, which nobody sees before [Update.Commit].
type Update struct {
	dir, live, staging, staged string
	unlock                     func()
	exchange                   func(a, b string) error

	mu    sync.Mutex
	files []string
}

// Begin waits for any other update of dir to end, and clears away what a crashed one left.
func Begin(ctx context.Context, dir string) (*Update, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	unlock, err := waitForLock(ctx, dir)
	if err != nil {
		return nil, err
	}
	staging := filepath.Join(dir, stagingName)
	u := &Update{
		dir: dir, live: filepath.Join(dir, Folder), staging: staging, staged: filepath.Join(staging, Folder),
		unlock: unlock, exchange: exchange,
	}
	if err := errors.Join(u.checkPlaces(), os.RemoveAll(staging), os.MkdirAll(u.staged, 0o755)); err != nil {
		return nil, errors.Join(err, u.Close())
	}
	return u, nil
}

func waitForLock(ctx context.Context, dir string) (unlock func(), err error) {
	for {
		unlock, busy, err := tryLock(dir)
		if !busy {
			return unlock, err
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(50 * time.Millisecond):
		}
	}
}

// checkPlaces refuses a directory in which the site's two names are taken.
func (u *Update) checkPlaces() error {
	front := filepath.Join(u.dir, FrontPage)
	page, err := os.ReadFile(front)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if len(page) > 0 && !bytes.Contains(page, []byte(Signature)) {
		return inTheWay(front)
	}
	if info, err := os.Lstat(u.live); err == nil && !info.IsDir() {
		return inTheWay(u.live)
	}
	return nil
}

func inTheWay(file string) error {
	return fmt.Errorf("%s was not written by chesspost, and the site would replace it: "+
		"move it away, or publish to another directory", file)
}

// Write adds a file to the site's folder; name has slashes. It is safe for concurrent use.
func (u *Update) Write(name string, content []byte) error {
	local, err := filepath.Localize(name)
	if err != nil {
		return fmt.Errorf("%q cannot name a file of the site: %w", name, err)
	}
	staged := filepath.Join(u.staged, local)
	if err := os.MkdirAll(filepath.Dir(staged), 0o755); err != nil {
		return err
	}
	u.mu.Lock()
	u.files = append(u.files, name)
	u.mu.Unlock()
	return stage(staged, filepath.Join(u.live, local), content)
}

// stage links to the live file if that is unchanged, so that it keeps its date for caches and rsync.
func stage(staged, live string, content []byte) error {
	if info, err := os.Lstat(live); err == nil && info.Mode().IsRegular() && info.Size() == int64(len(content)) {
		if old, err := os.ReadFile(live); err == nil && bytes.Equal(old, content) && os.Link(live, staged) == nil {
			return nil
		}
	}
	// Never write through a name that is already linked to a live file.
	file, err := os.OpenFile(staged, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return errors.Join(err, file.Close())
}

// Commit shows the new site, with this front page.
func (u *Update) Commit(frontPage []byte) error {
	slices.Sort(u.files)
	stagedFront, liveFront := filepath.Join(u.staging, FrontPage), filepath.Join(u.dir, FrontPage)
	if err := stage(stagedFront, liveFront, frontPage); err != nil {
		return err
	}
	if err := u.replaceFolder(); err != nil {
		return err
	}
	return os.Rename(stagedFront, liveFront)
}

// Close ends the update, and drops it if it was not committed.
func (u *Update) Close() error {
	defer u.unlock()
	return os.RemoveAll(u.staging)
}
