// Package needs gates the tests that drive programs other than Go.
package needs

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Switch is the environment variable that turns these tests on.
const Switch = "CHESSPOST_FULL_TESTS"

// Enabled reports whether tests that drive outside programs are to run. .ci/run turns them on.
func Enabled() bool { return os.Getenv(Switch) != "" }

// Program returns the path of an outside program. It skips the test unless such
// tests are enabled, and then a missing program is a failure, never a skip.
func Program(t testing.TB, name string) string {
	t.Helper()
	if !Enabled() {
		t.Skipf("needs %s: install it and set %s=1, or run .ci/run", name, Switch)
	}
	// Debian keeps servers and games off an ordinary PATH.
	for _, candidate := range []string{name, filepath.Join("/usr/sbin", name), filepath.Join("/usr/games", name)} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	t.Fatalf("%s is set, but %s is not installed", Switch, name)
	return ""
}
