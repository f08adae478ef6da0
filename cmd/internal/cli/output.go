package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"time"
	"unicode"

	"github.com/rivo/uniseg"
	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// printable removes what would let a player's text drive the director's terminal, or reorder its lines.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return -1
		}
		return r
	}, text)
}

// page is text output in the making.
type page struct{ strings.Builder }

func (p *page) line(format string, args ...any) { fmt.Fprintf(p, format+"\n", args...) }

// heading begins a section.
func (p *page) heading(format string, args ...any) {
	if p.Len() > 0 {
		p.line("")
	}
	p.line(format, args...)
}

// wrap writes a paragraph in lines that fit a terminal. The first has the prefix, and the others are indented as far.
func (p *page) wrap(prefix, text string) {
	const width = 88
	line := prefix
	for i, word := range strings.Fields(text) {
		switch {
		case i == 0:
			line += word
		case uniseg.StringWidth(line+word) >= width:
			p.line("%s", line)
			line = strings.Repeat(" ", uniseg.StringWidth(prefix)) + word
		default:
			line += " " + word
		}
	}
	p.line("%s", line)
}

// table lines up columns by their width on the screen.
func (p *page) table(rows [][]string) {
	widths := map[int]int{}
	for _, row := range rows {
		for i := range row {
			row[i] = strings.Join(strings.Fields(printable(row[i])), " ")
			widths[i] = max(widths[i], uniseg.StringWidth(row[i]))
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			line.WriteString(cell + strings.Repeat(" ", widths[i]+2-uniseg.StringWidth(cell)))
		}
		p.line("%s", strings.TrimRight(line.String(), " "))
	}
}

// tabulate writes a table with a row for each item.
func tabulate[T any](p *page, headings []string, items []T, row func(T) []string) {
	p.table(append([][]string{headings}, each(items, row)...))
}

// facts writes names and values in turn, leaving out those with no value.
func (p *page) facts(pairs ...string) {
	var rows [][]string
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			rows = append(rows, []string{pairs[i] + ":", pairs[i+1]})
		}
	}
	p.table(rows)
}

// show prints value as JSON, or the page that text writes.
func show[T any](c *cobra.Command, format *choice, value T, text func(*page)) error {
	if format.json() {
		encoder := json.NewEncoder(c.OutOrStdout())
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		return encoder.Encode(value)
	}
	var p page
	text(&p)
	_, err := io.WriteString(c.OutOrStdout(), printable(p.String()))
	return err
}

// say prints a line of a command's result.
func say(c *cobra.Command, format string, args ...any) {
	fmt.Fprintln(c.OutOrStdout(), printable(fmt.Sprintf(format, args...)))
}

// note prints a line that is not part of the result.
func note(c *cobra.Command, format string, args ...any) {
	fmt.Fprintln(c.ErrOrStderr(), printable(fmt.Sprintf(format, args...)))
}

// warn prints each warning as a note.
func warn(c *cobra.Command, warnings ...string) {
	for _, warning := range warnings {
		note(c, "%s", warning)
	}
}

// each converts every item. Like list, it never returns nil.
func each[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// list makes JSON write [] for nothing, not null.
func list[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}

// stamp makes JSON write a moment in UTC and whole seconds, or null for none.
func stamp(t time.Time) *time.Time {
	if t.IsZero() {
		return nil
	}
	return new(t.UTC().Truncate(time.Second))
}

// onlyIf returns text if it applies, and else "".
func onlyIf(applies bool, text string) string {
	if applies {
		return text
	}
	return ""
}

func joined[T any](items []T) string {
	return strings.Join(each(items, func(item T) string { return fmt.Sprint(item) }), ", ")
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
