package outdir

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// listName is the file, inside the folder, that lists what we wrote. Nothing else is ever removed.
const listName = "chesspost-files.txt"

func (u *Update) replaceFolder() error {
	if err := writeList(u.staged, u.files); err != nil {
		return err
	}
	if _, err := os.Lstat(u.live); errors.Is(err, fs.ErrNotExist) {
		return os.Rename(u.staged, u.live)
	}
	ours, others, err := survey(u.live)
	if err != nil {
		return err
	}
	for _, name := range others {
		if _, err := os.Lstat(within(u.staged, name)); err == nil {
			return inTheWay(within(u.live, name))
		}
	}
	if len(others) == 0 && u.exchange(u.staged, u.live) == nil {
		return nil
	}
	return u.replaceFileByFile(ours)
}

// replaceFileByFile serves where folders cannot be exchanged, or the live one holds other people's
// files. Each page is replaced whole. New pages come first and old ones go last, so no link breaks.
func (u *Update) replaceFileByFile(old []string) error {
	// After a crash, the files of both versions must be known as ours.
	if err := writeList(u.staging, slices.Concat(old, u.files)); err != nil {
		return err
	}
	if err := os.Rename(within(u.staging, listName), within(u.live, listName)); err != nil {
		return err
	}
	isOld := func(name string) int {
		if _, found := slices.BinarySearch(old, name); found {
			return 1
		}
		return 0
	}
	newFirst := func(a, b string) int { return cmp.Compare(isOld(a), isOld(b)) }
	for _, name := range slices.SortedFunc(slices.Values(u.files), newFirst) {
		if err := os.MkdirAll(within(u.live, path.Dir(name)), 0o755); err != nil {
			return err
		}
		if err := os.Rename(within(u.staged, name), within(u.live, name)); err != nil {
			return err
		}
	}
	for _, name := range old {
		if _, kept := slices.BinarySearch(u.files, name); kept {
			continue
		}
		if err := os.Remove(within(u.live, name)); err != nil {
			return err
		}
		for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
			_ = os.Remove(within(u.live, folder)) // fails, as it should, unless it is empty
		}
	}
	return os.Rename(within(u.staged, listName), within(u.live, listName))
}

// survey sorts the files in a live folder into ours, in order, and other people's.
func survey(folder string) (ours, others []string, err error) {
	list, err := os.ReadFile(within(folder, listName))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, err
	}
	listed := map[string]bool{}
	for line := range strings.Lines(string(list)) {
		listed[strings.TrimSpace(line)] = true
	}
	err = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || entry.IsDir() || name == listName:
		case listed[name]:
			ours = append(ours, name)
		default:
			others = append(others, name)
		}
		return err
	})
	slices.Sort(ours)
	return ours, others, err
}

// writeList syncs the list: pages lost in a power cut are simply written again, but without
// the list they would be taken for somebody else's.
func writeList(folder string, names []string) error {
	file, err := os.Create(within(folder, listName))
	if err != nil {
		return err
	}
	heading := "# chesspost replaces or removes these files, and no others.\n"
	_, err = file.WriteString(heading + strings.Join(names, "\n") + "\n")
	return errors.Join(err, file.Sync(), file.Close())
}

func within(folder, name string) string { return filepath.Join(folder, filepath.FromSlash(name)) }
