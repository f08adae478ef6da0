package pdfdoc

import (
	"strings"

	"github.com/rivo/uniseg"
)

// Wrap breaks [Safe] text into lines no wider than width in the current font, and leaves nothing out.
// It breaks at spaces and after hyphens, and within a word only if that is wider than a line.
func (doc *Doc) Wrap(text string, width float64) []string {
	lines, _ := doc.wrap(text, width)
	return lines
}

func (doc *Doc) wrap(text string, width float64) (lines []string, brokeWord bool) {
	lines = []string{""}
	fits := func(line string) bool { return doc.GetStringWidth(strings.TrimRight(line, " ")) <= width }
	add := func(piece string) {
		if last := len(lines) - 1; lines[last] == "" || fits(lines[last]+piece) {
			lines[last] += piece
		} else {
			lines[last] = strings.TrimRight(lines[last], " ")
			lines = append(lines, piece)
		}
	}
	for word := range strings.SplitAfterSeq(Safe(text), " ") {
		for piece := range strings.SplitAfterSeq(word, "-") {
			if fits(piece) {
				add(piece)
				continue
			}
			brokeWord = true
			for letters := uniseg.NewGraphemes(piece); letters.Next(); {
				add(letters.Str())
			}
		}
	}
	return lines, brokeWord
}

// Box is a place on the page, from its top left corner.
type Box struct{ X, Y, Width, Height float64 }

// TextIn prints all of a text in a box, at its left and midway down. It wraps, and shrinks the current font
// as far as it must. Only a word that would need very small type is broken.
func (doc *Doc) TextIn(text string, box Box) {
	const leading, baseline, step, smallest, smallestWhole = 1.08, 0.8, 0.95, 1.0, 5.0
	usual, _ := doc.GetFontSize()
	defer doc.SetFontSize(usual)
	for size := usual; ; size *= step {
		doc.SetFontSize(size)
		lines, brokeWord := doc.wrap(text, box.Width)
		lineHeight := doc.PointConvert(size) * leading
		spare := box.Height - lineHeight*float64(len(lines))
		if size > smallest && (spare < 0 || brokeWord && size > smallestWhole) {
			continue
		}
		for i, line := range lines {
			doc.Text(box.X, box.Y+spare/2+(float64(i)+baseline)*lineHeight, line)
		}
		return
	}
}
