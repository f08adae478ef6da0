// Package backup looks after the files that hold copies of the database.
package backup

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"chesspost/internal/config"
	"chesspost/internal/msg"
	"chesspost/tourney"
)

// nameLayout is a layout for time.Format, so that automatic backups sort by age.
const nameLayout = "chesspost-20060102-150405.db"

// List returns the automatic backups in a directory, oldest first. Other files there are never touched.
func List(dir string) []string {
	files, _ := os.ReadDir(dir) // no directory, no backups
	var backups []string
	for _, file := range files {
		if _, err := time.Parse(nameLayout, file.Name()); err == nil {
			backups = append(backups, filepath.Join(dir, file.Name()))
		}
	}
	return backups
}

// Rotate has write make a backup if one is due. It returns the time until the next.
// The oldest are removed only after write has succeeded, so write must fail unless its copy is sound.
func Rotate(plan config.Backup, now time.Time, write func(path string) error) (time.Duration, error) {
	name := filepath.Join(plan.Dir, now.UTC().Format(nameLayout))
	// A backup dated in the future was made while the clock was wrong, and must not delay the next.
	backups := slices.DeleteFunc(List(plan.Dir), func(path string) bool { return path > name })
	if len(backups) > 0 {
		last, _ := time.Parse(nameLayout, filepath.Base(backups[len(backups)-1])) // List has checked the name
		if due := last.Add(plan.Every).Sub(now); due > 0 {
			return due, nil
		}
	}
	if err := os.MkdirAll(plan.Dir, 0o700); err != nil {
		return plan.Every, err
	}
	if err := write(name); err != nil {
		return plan.Every, err
	}
	var failures []error
	for _, old := range backups[:max(len(backups)+1-max(plan.Keep, 1), 0)] {
		failures = append(failures, os.Remove(old))
	}
	return plan.Every, errors.Join(failures...)
}

// ExplainDamage tells the director why no backup was kept, and which of those in dir to go back to.
func ExplainDamage(damage error, dir string) error {
	return errors.New(msg.English.Say("backup.damaged", "Why", damage.Error(), "Sound", lastSound(dir)))
}

// AdviseRestore adds to the error for a damaged database what to do, and which backup in dir to go back to.
func AdviseRestore(damage error, dir string) error {
	return fmt.Errorf("%w. %s", damage, msg.English.Say("backup.go_back", "Sound", lastSound(dir)))
}

func lastSound(dir string) string {
	for _, path := range slices.Backward(List(dir)) {
		if tourney.CheckBackup(path) == nil {
			return path
		}
	}
	return ""
}

// MayOverwrite reports whether a backup may be written to path. It may not replace a file with other contents.
func MayOverwrite(path string) bool {
	const magicAt, magic = 16, 0xED0CDAED // in bbolt's first page
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return true
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	var head [4]byte
	_, err = file.ReadAt(head[:], magicAt)
	return err == nil && binary.NativeEndian.Uint32(head[:]) == magic
}
