package pdfdoc

import "context"

const gutter = 8.0

// Block is a piece of print that is never divided.
type Block struct {
	Height float64
	// Keep holds the block in one column with the next.
	Keep bool
	// Draw prints it with its top left corner at x, y. A block without one is a gap.
	Draw func(x, y float64)
}

// ColumnWidth returns the width of each of so many columns on an upright page.
func (doc *Doc) ColumnWidth(count int) float64 {
	width, height := doc.GetPageSize()
	left, _, right, _ := doc.GetMargins()
	return (min(width, height) - left - right - gutter*float64(count-1)) / float64(count)
}

// Columns sets blocks in columns on upright pages, under a heading that is never left alone
// at the foot of one. The columns of the last page are made about equally long. It stops when ctx ends.
func (doc *Doc) Columns(ctx context.Context, heading Block, count int, blocks []Block) {
	if len(blocks) == 0 {
		return
	}
	left, top, _, _ := doc.GetMargins()
	if doc.Turned() || doc.GetY() > top && fitting(blocks, doc.Bottom()-doc.GetY()-heading.Height) == 0 {
		doc.NewPage(false)
	}
	heading.Draw(left, doc.GetY())
	for y := doc.GetY() + heading.Height; ctx.Err() == nil; y = top {
		room := doc.Bottom() - y
		for fitsAll(blocks, count, room-1) {
			room--
		}
		lowest := y
		for column := 0; column < count && len(blocks) > 0; column++ {
			n := fitting(blocks, room)
			if n == 0 && column > 0 {
				break
			}
			n = max(n, 1)
			x := left + float64(column)*(doc.ColumnWidth(count)+gutter)
			lowest, blocks = max(lowest, stack(blocks[:n], x, y)), blocks[n:]
		}
		if doc.SetY(lowest); len(blocks) == 0 {
			return
		}
		doc.NewPage(false)
	}
}

// Stack prints blocks one under another from the current place, on the current page.
func (doc *Doc) Stack(blocks []Block) { doc.SetY(stack(blocks, doc.Left(), doc.GetY())) }

func stack(blocks []Block, x, y float64) (end float64) {
	for _, block := range blocks {
		if block.Draw != nil {
			block.Draw(x, y)
		}
		y += block.Height
	}
	return y
}

// fitting counts the blocks that fit in a column. A gap may hang over its foot.
func fitting(blocks []Block, room float64) (count int) {
	for i, block := range blocks {
		if room -= block.Height; room < 0 && block.Draw != nil {
			break
		}
		if !block.Keep || i == len(blocks)-1 {
			count = i + 1
		}
	}
	return count
}

func fitsAll(blocks []Block, columns int, room float64) bool {
	for range columns {
		blocks = blocks[fitting(blocks, room):]
	}
	return len(blocks) == 0 && room > 0
}
