package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// ReadText returns a file's content as [Text] does, and refuses more than limit bytes.
// The error for a missing file matches [fs.ErrNotExist].
func ReadText(path string, limit int64) (string, error) {
	data, err := readAtMost(path, limit+1)
	var fault *fs.PathError
	if errors.As(err, &fault) {
		err = fault.Err
	}
	switch {
	case err != nil:
		return "", fmt.Errorf("cannot read %s: %w", path, err)
	case int64(len(data)) > limit:
		return "", fmt.Errorf("%s is larger than the limit of %d KiB; check that it is the right file", path, limit>>10)
	}
	text := Text(data)
	if strings.ContainsRune(text, 0) || strings.HasPrefix(text, `{\rtf`) {
		return "", fmt.Errorf("%s is not plain text; save it as a plain text file", path)
	}
	return text, nil
}

func readAtMost(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, limit))
}

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\uFEFF", "")

// Text turns a file as an editor or spreadsheet saved it (UTF-8, UTF-16 or Windows-1252,
// with or without a byte order mark, any line ends) into UTF-8 with "\n" line ends.
func Text(data []byte) string {
	if charset := charsetOf(data); charset != nil {
		// These decoders replace what they cannot read, and never fail.
		data, _ = charset.NewDecoder().Bytes(data)
	}
	// Old Windows programs end a file with Ctrl-Z.
	return strings.TrimSuffix(lineEnds.Replace(strings.ToValidUTF8(string(data), "\uFFFD")), "\x1a")
}

// charsetOf returns nil for UTF-8.
func charsetOf(data []byte) encoding.Encoding {
	var zeros [2]int
	start := data[:min(len(data), 1024)]
	for i, b := range start {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}), zeros[1] > len(start)/8 && zeros[0] <= zeros[1]/8:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}), zeros[0] > len(start)/8 && zeros[1] <= zeros[0]/8:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case utf8.Valid(data), bytes.HasPrefix(data, []byte("\uFEFF")):
		return nil
	default:
		return charmap.Windows1252
	}
}
