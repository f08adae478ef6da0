// Package textfile turns the files that people save into UTF-8 text with "\n" line ends.
package textfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Encoding is a character encoding that the user has named. The zero value leaves it to be detected.
// It can be the value of a flag.
type Encoding struct {
	name  string
	table encoding.Encoding
}

// Set takes a name that browsers know, such as cp1250, or one of IANA's, which include the DOS code pages.
func (e *Encoding) Set(name string) error {
	table, err := htmlindex.Get(name)
	if err != nil {
		table, _ = ianaindex.IANA.Encoding(name) // nil for a name that it does not know or cannot decode
	}
	if table == nil && name != "" {
		return fmt.Errorf("%.40q is not a known encoding; write one such as "+
			"utf-8, utf-16le, windows-1252, windows-1250, windows-1251, macintosh or cp850", name)
	}
	*e = Encoding{name, table}
	return nil
}

func (e *Encoding) String() string { return e.name }

// Type is what a flag's help calls its value.
func (e *Encoding) Type() string { return "NAME" }

// Options say how to decode a file, and how to word a doubt about it.
type Options struct {
	Encoding Encoding
	// Setting is what the user writes before an encoding's name: "--encoding", or a key and its colon.
	Setting string
	// Secret keeps the file's own words out of a warning.
	Secret bool
}

// Text is a decoded file.
type Text struct {
	Content string
	// Warning is empty if the file was certainly read right.
	Warning string
}

// ReadBytes returns a file's content, and refuses more than limit bytes.
// The error for a missing file matches [fs.ErrNotExist].
func ReadBytes(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, cannotRead(path, err)
	}
	defer file.Close()
	return ReadAll(path, file, limit)
}

// ReadAll is [ReadBytes] for a stream, which errors call by name.
func ReadAll(name string, in io.Reader, limit int64) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(in, limit+1))
	if err != nil {
		return nil, cannotRead(name, err)
	}
	if err := CheckSize(name, data, limit); err != nil {
		return nil, err
	}
	return data, nil
}

// CheckSize refuses more than limit bytes.
func CheckSize(name string, data []byte, limit int64) error {
	if int64(len(data)) <= limit {
		return nil
	}
	size := fmt.Sprintf("%d KiB", limit>>10)
	if limit >= 1<<20 {
		size = fmt.Sprintf("%d MiB", limit>>20)
	}
	return fmt.Errorf("%s is larger than the limit of %s; check that it is the right file", name, size)
}

func cannotRead(name string, err error) error {
	if fault, ok := errors.AsType[*fs.PathError](err); ok {
		err = fault.Err
	}
	return fmt.Errorf("cannot read %s: %w", name, err)
}

// Read reads and decodes a file of at most limit bytes.
func Read(path string, limit int64, options Options) (Text, error) {
	data, err := ReadBytes(path, limit)
	if err != nil {
		return Text{}, err
	}
	return Decode(path, data, options)
}

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\uFEFF", "")

// Decode turns the bytes of the file called name into text. A byte order mark overrides a named encoding.
func Decode(name string, data []byte, options Options) (Text, error) {
	used, certain := options.Encoding, true
	if used.table == nil {
		used, certain = detect(data)
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(used.table.NewDecoder()), data)
	if err != nil {
		return Text{}, cannotRead(name, err)
	}
	// Old Windows programs end a file with Ctrl-Z.
	content := strings.TrimSuffix(lineEnds.Replace(strings.ToValidUTF8(string(decoded), "\uFFFD")), "\x1a")
	text := Text{Content: content}
	if at := strings.IndexByte(content, 0); at >= 0 {
		return Text{}, fmt.Errorf("%s is not plain text: line %d holds a NUL character; %s",
			name, lineAt(content, at), options.remedy("utf-16le"))
	}
	if strings.HasPrefix(content, `{\rtf`) {
		return Text{}, fmt.Errorf("%s is not plain text but RTF; save it as a plain text file", name)
	}
	another := "windows-1252"
	if used.name == another {
		another = "windows-1250"
	}
	if at := strings.IndexRune(content, utf8.RuneError); at >= 0 {
		text.Warning = fmt.Sprintf("%s was read as %s, but %s is damaged; %s.",
			name, used.name, options.wordAt(content, at), options.remedy(another))
	} else if !certain {
		at := strings.IndexFunc(content, func(r rune) bool { return r >= utf8.RuneSelf })
		text.Warning = fmt.Sprintf("%s is not in UTF-8 and was read as %s. If %s looks wrong, %s.",
			name, used.name, options.wordAt(content, max(at, 0)), options.remedy(another))
	}
	return text, nil
}

// detect asks the library, which tells UTF-8, a byte order mark and otherwise takes Windows-1252.
func detect(data []byte) (found Encoding, certain bool) {
	// It looks at only 1 KiB and drops a last character that may be cut, so it is shown the part that tells:
	// from the first byte beyond ASCII, with a line end after it.
	first := slices.IndexFunc(data, func(b byte) bool { return b >= utf8.RuneSelf })
	sample := data[max(first, 0):]
	sample = slices.Concat(sample[:min(len(sample), 1024)], []byte("\n"))
	found.table, found.name, certain = charset.DetermineEncoding(sample, "")
	return found, certain || first < 0 || found.name == "utf-8"
}

func (o Options) remedy(example string) string {
	if o.Setting == "" {
		return "save the file as UTF-8 text"
	}
	return fmt.Sprintf(`save the file as UTF-8 text, or name its encoding, as in "%s %s"`, o.Setting, example)
}

var wordBeyondASCII = regexp.MustCompile(`\pL{0,20}[^\x00-\x7f][\pL\x{FFFD}]{0,20}`)

// wordAt names the word around a byte of the text, for the user to check.
func (o Options) wordAt(text string, at int) string {
	line := fmt.Sprintf("line %d", lineAt(text, at))
	if o.Secret {
		return line
	}
	start := strings.LastIndexAny(text[:at], " ,;\t\n") + 1
	return fmt.Sprintf("%q in %s", wordBeyondASCII.FindString(text[start:]), line)
}

func lineAt(text string, at int) int { return strings.Count(text[:at], "\n") + 1 }
