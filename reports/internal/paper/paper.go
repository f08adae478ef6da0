// Package paper measures the pages of a document, and sets blocks of print in columns on them.
package paper

import "chesspost/reports/internal/pdfdoc"

// Width is the room between the margins.
func Width(doc *pdfdoc.Doc) float64 {
	width, _ := doc.GetPageSize()
	left, _, right, _ := doc.GetMargins()
	return width - left - right
}

// Bottom is where the bottom margin begins.
func Bottom(doc *pdfdoc.Doc) float64 {
	_, height := doc.GetPageSize()
	_, _, _, bottom := doc.GetMargins()
	return height - bottom
}

// Turned reports whether the page is wider than it is high.
func Turned(doc *pdfdoc.Doc) bool {
	width, height := doc.GetPageSize()
	return width > height
}

// AddPage begins an A4 page, upright or turned.
func AddPage(doc *pdfdoc.Doc, turned bool) {
	orientation := "P"
	if turned {
		orientation = "L"
	}
	doc.AddPageFormat(orientation, doc.GetPageSizeStr("A4"))
}
