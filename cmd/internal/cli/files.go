package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"chesspost/cmd/internal/interrupt"
	"chesspost/internal/daemon"
	"chesspost/internal/textfile"
	"chesspost/internal/wholefile"
)

func encodingFlag(c *cobra.Command) *textfile.Options {
	decoding := &textfile.Options{Setting: "--encoding"}
	c.Flags().Var(&decoding.Encoding, "encoding", "the file's encoding, such as windows-1250 (default: detected)")
	return decoding
}

// readInput returns the text of a file, or of standard input for "" or "-". It prints any doubt about the encoding.
func readInput(c *cobra.Command, path string, limit int64, decoding textfile.Options) (string, error) {
	read := func() ([]byte, error) { return textfile.ReadBytes(path, limit) }
	if path == "" || path == "-" {
		if in, ok := c.InOrStdin().(*os.File); ok && isTerminal(in) {
			note(c, "Reading standard input; end it with Ctrl-D.")
		}
		path = "standard input"
		read = func() ([]byte, error) { return textfile.ReadAll(path, c.InOrStdin(), limit) }
	}
	data, err := interrupt.Run(c.Context(), read)
	if err != nil {
		return "", err
	}
	text, err := textfile.Decode(path, data, decoding)
	if text.Warning != "" {
		note(c, "%s", text.Warning)
	}
	return text.Content, err
}

// The modes of the files that commands write.
const (
	publicFile  fs.FileMode = 0o644
	privateFile fs.FileMode = 0o600
)

// checkTarget refuses to write over the database, or a directory.
func (o *office) checkTarget(path string) error {
	target, missing := os.Stat(path)
	var database os.FileInfo
	if o.cfg != nil { // a diagram needs none
		database, _ = os.Stat(daemon.DatabasePath(o.cfg))
	}
	switch {
	case missing == nil && target.IsDir():
		return fmt.Errorf("%s is a directory; name a file", path)
	case missing == nil && os.SameFile(target, database):
		return fmt.Errorf("%s is the database itself; name another file", path)
	default:
		return nil
	}
}

// save writes a file whole and durably, or leaves what was there.
func (o *office) save(path string, mode fs.FileMode, write func(io.Writer) error) error {
	return o.saveFile(path, mode, func(file *os.File) error {
		buffer := bufio.NewWriter(file)
		return cmp.Or(write(buffer), buffer.Flush())
	})
}

// saveFile is save for a writer that needs the file itself.
func (o *office) saveFile(path string, mode fs.FileMode, write func(*os.File) error) error {
	if err := o.checkTarget(path); err != nil {
		return err
	}
	if isStream(path) {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, mode)
		if err != nil {
			return err
		}
		return errors.Join(write(file), file.Close())
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return wholefile.Write(path, mode, write)
}

// isStream reports a device or a pipe, which is written to and never replaced.
func isStream(path string) bool {
	info, err := os.Stat(path)
	// /dev/stdout may lead to an ordinary file.
	return err == nil &&
		(!info.Mode().IsRegular() || strings.HasPrefix(path, "/dev/std") || strings.HasPrefix(path, "/dev/fd/"))
}

// deliver writes a publication to the file named by --out, or else to standard output.
func (o *office) deliver(c *cobra.Command, out string, format fileFormat, write func(io.Writer) error) error {
	switch {
	case out != "" && out != "-":
		if err := cmp.Or(o.checkTarget(out), format.checkName(c, out)); err != nil {
			return err
		}
		if err := o.save(out, publicFile, write); err != nil {
			return err
		}
		note(c, "Wrote %s.", out)
		return nil
	case !format.isText && isTerminal(c.OutOrStdout()):
		return misuse(c, "%s cannot be shown in a terminal; name a file with --out", format.name)
	default:
		return write(c.OutOrStdout())
	}
}
