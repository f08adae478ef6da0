package mailer

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"io"
	"net"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"

	"golang.org/x/text/encoding/unicode"
)

// nameFilter stands between the IMAP library and the server, and gives the library an alias for each
// folder whose name is not plain. The library drops the connection on any name that is not modified
// UTF-7, as one with a tab or a bare & is not, and could not ask for such a folder either.
type nameFilter struct {
	net.Conn
	lines *bufio.Reader
	// listing is set during a LIST command. At other times a line may be part of a mail.
	listing atomic.Bool
	unread  bytes.Buffer
}

const aliasPrefix = "chesspost-alias-"

var (
	// listLine splits a response into what precedes the name, the name in one of its three forms, and the rest.
	listLine = regexp.MustCompile(`(?is)^(\* LIST \([^)]*\) (?:NIL|"\\?.") )` +
		`(?:"((?:[^"\\]|\\.)*)"|\{(\d{1,4})\}|(.+?))((?: \(.*)?\r?\n)$`)
	escaped      = regexp.MustCompile(`(?s)\\(.)`)
	plainName    = regexp.MustCompile(`^[ -%'-~]*$`)
	aliasCommand = regexp.MustCompile(`^\w+ (?:EXAMINE|STATUS) ("` + aliasPrefix + `([0-9a-f]+)")`)
	shiftedText  = regexp.MustCompile(`&[A-Za-z0-9+,]*-`)
)

func newNameFilter(conn net.Conn) *nameFilter {
	return &nameFilter{Conn: conn, lines: bufio.NewReader(conn)}
}

func (f *nameFilter) Read(p []byte) (int, error) {
	if f.unread.Len() == 0 {
		// The library is always reading, so listing is tested only once an answer has come.
		if _, err := f.lines.Peek(1); err != nil {
			return 0, err
		}
		if !f.listing.Load() {
			return f.lines.Read(p)
		}
		if err := f.filterLine(); err != nil {
			return 0, err
		}
	}
	return f.unread.Read(p)
}

func (f *nameFilter) filterLine() error {
	line, err := f.lines.ReadSlice('\n')
	if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
		return err
	}
	parts := listLine.FindStringSubmatch(string(line))
	if parts == nil {
		f.unread.Write(line)
		return nil
	}
	name, rest := escaped.ReplaceAllString(parts[2], "$1")+parts[4], parts[5]
	if length, err := strconv.Atoi(parts[3]); err == nil {
		literal := make([]byte, length)
		if _, err := io.ReadFull(f.lines, literal); err != nil {
			return err
		}
		name, rest = string(literal), ""
	}
	if !plainName.MatchString(name) || strings.HasPrefix(name, aliasPrefix) {
		name = aliasPrefix + hex.EncodeToString([]byte(name))
	}
	f.unread.WriteString(parts[1] + quotedName(name) + rest)
	return nil
}

// Write gets each command whole. It names a folder to the server exactly as the server did.
func (f *nameFilter) Write(p []byte) (int, error) {
	at := aliasCommand.FindSubmatchIndex(p)
	if at == nil {
		return f.Conn.Write(p)
	}
	name, _ := hex.DecodeString(string(p[at[4]:at[5]])) // the pattern admits only hex
	if _, err := io.WriteString(f.Conn, string(p[:at[2]])+quotedName(string(name))+string(p[at[3]:])); err != nil {
		return 0, err
	}
	return len(p), nil
}

func quotedName(name string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\r", " ", "\n", " ").Replace(name) + `"`
}

// nameBehind returns the name that a person knows a listed folder by. What is not modified UTF-7 stays as it is.
func nameBehind(alias string) string {
	digits, aliased := strings.CutPrefix(alias, aliasPrefix)
	raw, err := hex.DecodeString(digits)
	if !aliased || err != nil {
		return alias
	}
	return shiftedText.ReplaceAllStringFunc(strings.ToValidUTF8(string(raw), "\ufffd"), func(shifted string) string {
		units, err := base64.RawStdEncoding.Strict().DecodeString(
			strings.ReplaceAll(shifted[1:len(shifted)-1], ",", "/"))
		switch {
		case err != nil || len(units)%2 != 0:
			return shifted
		case len(units) == 0:
			return "&"
		}
		text, _ := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder().Bytes(units) // it marks faults
		return string(text)
	})
}
