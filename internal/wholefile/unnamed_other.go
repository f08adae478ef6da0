//go:build !linux

package wholefile

import (
	"errors"
	"os"
)

func newUnnamed(string) (draft *os.File, giveName func() (string, error), err error) {
	return nil, nil, errors.ErrUnsupported
}
