package mailer

import (
	"bufio"
	"io"
	"strings"
	"testing"
	"time"
	"unicode/utf8"
)

func FuzzEveryFolderNameReachesTheLibraryInPlainLetters(f *testing.F) {
	for _, name := range []string{"Junk", "a\tb", "Q&A", "Entw&APw-rfe", `"\`, "\xff", "chesspost-alias-41"} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		if len(name) > 1000 {
			t.Skip()
		}
		filter := &nameFilter{lines: bufio.NewReader(strings.NewReader(`* LIST () "/" ` + quotedName(name) + "\r\n"))}
		filter.listing.Store(true)
		line, _ := io.ReadAll(filter)
		alias := strings.TrimSuffix(strings.TrimPrefix(string(line), `* LIST () "/" "`), "\"\r\n")
		if !plainName.MatchString(alias) || !utf8.ValidString(nameBehind(alias)) {
			t.Errorf("%q became %q, shown as %q", name, line, nameBehind(alias))
		}
	})
}

func FuzzAWaitThatAServerAsksForIsBounded(f *testing.F) {
	f.Add("Suggested Backoff Time: 299961 milliseconds")
	f.Add("999999999.999999999 hours")
	f.Fuzz(func(t *testing.T, reply string) {
		if wait := waitAskedIn(reply); wait < 0 || wait > time.Hour {
			t.Errorf("%q asks for %v", reply, wait)
		}
	})
}
