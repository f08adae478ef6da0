package pdfdoc

// Left is where the left margin ends.
func (doc *Doc) Left() float64 {
	left, _, _, _ := doc.GetMargins()
	return left
}

// Width is the room between the margins.
func (doc *Doc) Width() float64 {
	width, _ := doc.GetPageSize()
	left, _, right, _ := doc.GetMargins()
	return width - left - right
}

// Bottom is where the bottom margin begins.
func (doc *Doc) Bottom() float64 {
	_, height := doc.GetPageSize()
	_, _, _, bottom := doc.GetMargins()
	return height - bottom
}

// Turned reports whether the page is wider than it is high.
func (doc *Doc) Turned() bool {
	width, height := doc.GetPageSize()
	return width > height
}

// NewPage begins an A4 page, upright or turned.
func (doc *Doc) NewPage(turned bool) {
	orientation := "P"
	if turned {
		orientation = "L"
	}
	doc.AddPageFormat(orientation, doc.GetPageSizeStr("A4"))
}
