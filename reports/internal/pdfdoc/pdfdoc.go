// Package pdfdoc makes A4 documents, measured in millimetres, that can hold any text and any diagram.
package pdfdoc

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"codeberg.org/go-fonts/dejavu/dejavusansbold"
	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/sfnt"

	"chesspost/internal/glyph"
	"chesspost/reports/internal/describe"
)

// Font is the family that is loaded, in the styles "" and "B".
const Font = "DejaVu"

// Doc is a document being written. Any text that is not our own must pass through [Safe].
type Doc struct {
	*fpdf.Fpdf
	drawings map[drawingKey]fpdf.Template
	ruler    *Doc
}

func newDoc() *Doc {
	doc := &Doc{Fpdf: fpdf.New("P", "mm", "A4", ""), drawings: map[drawingKey]fpdf.Template{}}
	// fpdf writes into a font's bytes as it makes the subset, so each document gets its own.
	doc.AddUTF8FontFromBytes(Font, "", bytes.Clone(dejavusans.TTF))
	doc.AddUTF8FontFromBytes(Font, "B", bytes.Clone(dejavusansbold.TTF))
	doc.SetFont(Font, "", 10)
	return doc
}

// Ruler returns a document without pages, in which to measure much text. fpdf writes each change of font
// to the current page, even if nothing is printed in it.
func (doc *Doc) Ruler() *Doc {
	if doc.ruler == nil {
		doc.ruler = newDoc()
	}
	return doc.ruler
}

// Write has draw fill a document, which has no page yet, and writes it to w.
// If anything fails, nothing is written.
func Write(w io.Writer, title string, made time.Time, draw func(*Doc) error) (err error) {
	defer func() {
		if fault := recover(); fault != nil { // fpdf panics on what it cannot handle
			err = fmt.Errorf("make the PDF: %v", fault)
		}
	}()
	doc := newDoc()
	doc.SetTitle(Safe(title), true)
	doc.SetCreator("chesspost", true)
	doc.SetCreationDate(made)
	doc.SetModificationDate(made)
	doc.SetCatalogSort(true)
	doc.SetMargins(20, 20, 20)
	if err := draw(doc); err != nil {
		return err
	}
	var out bytes.Buffer
	if err := doc.Output(&out); err != nil {
		return fmt.Errorf("make the PDF: %w", err)
	}
	_, err = out.WriteTo(w)
	return err
}

var regular = sync.OnceValues(func() (*sfnt.Font, error) { return sfnt.Parse(dejavusans.TTF) })

// Safe returns text as one line that fpdf can print. A character that it or the font lacks is spelled out if it is
// a chess sign, and otherwise becomes "�".
func Safe(text string) string {
	var buffer sfnt.Buffer
	var out strings.Builder
	for _, r := range describe.Line(text) {
		if printable(&buffer, r) {
			out.WriteRune(r)
		} else if words := glyph.Spelled(r); glyph.Leads(glyph.Named(string(r))) {
			out.WriteString(words + " ") // such a sign is written close up to its move
		} else {
			out.WriteString(cmp.Or(words, "\ufffd"))
		}
	}
	return out.String()
}

func printable(buffer *sfnt.Buffer, r rune) bool {
	if r < 0x250 {
		return true
	}
	font, err := regular()
	if err != nil || r > 0xffff {
		return false
	}
	index, err := font.GlyphIndex(buffer, r)
	return err == nil && index != 0
}

// Fit returns [Safe] text that is no wider than width in the current font, and ends in "…" if it was cut.
func (doc *Doc) Fit(text string, width float64) string {
	text = Safe(text)
	// No letter is narrower than a fifth of a millimetre.
	for most := min(len(text), int(5*width)); most > 1 && doc.GetStringWidth(text) > width; most-- {
		text = describe.Shorten(text, most)
	}
	return text
}
