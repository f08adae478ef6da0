package upgradetest

import (
	"archive/zip"
	"bytes"
	"os"
	"os/exec"
	"testing"

	"chesspost/internal/testkit/rig"
)

// release is the commit of a release that writes format 1.
const release = "6218fc2475a2d13ba5dadda665fe0c607491df41"

// buildRelease compiles the release from the git history, and returns the program's path.
func buildRelease(t *testing.T) string {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	module, err := rig.ModuleDir()
	check(err)
	if output, err := exec.Command("git", "-C", module, "cat-file", "-e", release).CombinedOutput(); err != nil {
		t.Skipf("needs commit %.7s from the git history, which a shallow clone or an export lacks: git: %v %s",
			release, err, output)
	}
	archive, err := exec.Command("git", "-C", module, "archive", "--format=zip", "-0", release).Output()
	check(err)
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	check(err)
	source := t.TempDir()
	check(os.CopyFS(source, files))
	binary, err := rig.BuildFrom(source, t.TempDir())
	check(err)
	return binary
}
