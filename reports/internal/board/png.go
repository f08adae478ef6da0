package board

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"slices"
	"sync"

	"chesspost/internal/msg"
	"chesspost/rules"
)

// squarePixels is a multiple of four, so that the frame and every square fall on whole pixels.
const squarePixels = 48

func pixels(units float64) int { return int(units) * squarePixels / Unit }

// PixelSize returns the size of the picture that [PNG] makes.
func PixelSize(d rules.Diagram, v View) (width, height int) {
	w, h := Size(d, v)
	return pixels(w), pixels(h)
}

// cache keeps what has been painted. Its keys are few: the kinds of board and of man.
type cache[K comparable, V any] struct {
	mu      sync.Mutex
	painted map[K]V
}

// get paints one thing at a time, since painting a board takes megabytes.
func (c *cache[K, V]) get(key K, paint func() V) V {
	c.mu.Lock()
	defer c.mu.Unlock()
	found, ok := c.painted[key]
	if !ok {
		if c.painted == nil {
			c.painted = map[K]V{}
		}
		found = paint()
		c.painted[key] = found
	}
	return found
}

type backgroundKey struct {
	boards, files, ranks int
	style                rules.Style
	side                 rules.Color
	abreast              bool
	language             msg.Language
}

type tileKey struct {
	style        rules.Style
	cell         rules.Cell
	dark, marked bool
}

var (
	backgrounds cache[backgroundKey, []byte]
	tiles       cache[tileKey, []byte]
)

func backgroundPixels(d rules.Diagram, v View) []byte {
	key := backgroundKey{d.Boards, d.Files, d.Ranks, d.Style, v.Side, v.Abreast, v.Language}
	return backgrounds.get(key, func() []byte {
		width, height := PixelSize(d, v)
		canvas := image.NewRGBA(image.Rect(0, 0, width, height))
		shapes, labels := Background(d, v)
		for _, label := range labels {
			shapes = append(shapes, Shape{Path: lettering(label), Fill: LabelInk})
		}
		paint(canvas, shapes)
		return indexed(canvas, frame)
	})
}

func tilePixels(key tileKey) []byte {
	return tiles.get(key, func() []byte {
		canvas := image.NewRGBA(image.Rect(0, 0, squarePixels, squarePixels))
		under := lightSquare
		if key.dark {
			under = darkSquare
		}
		if key.style != rules.Lined {
			paint(canvas, []Shape{{Path: rectangle(0, 0, Unit, Unit), Fill: under}})
		}
		if key.marked {
			paint(canvas, mark(key.style, key.dark))
		}
		paint(canvas, Figure(key.style, key.cell))
		return indexed(canvas, under)
	})
}

// overlay copies the painted part of a tile's row. Men are round or fill their square, so it has no gaps.
func overlay(onto, row []byte) {
	first, end := 0, len(row)
	for first < end && row[first] == seeThrough {
		first++
	}
	for end > first && row[end-1] == seeThrough {
		end--
	}
	copy(onto[first:], row[first:end])
}

// easel holds the buffers for one picture. They take over a megabyte, and so are used again.
type easel struct {
	pixels     []byte
	compressor png.EncoderBuffer
	file       bytes.Buffer
}

var easels = sync.Pool{New: func() any { return new(easel) }}

// Get and Put make an easel a [png.EncoderBufferPool].
func (e *easel) Get() *png.EncoderBuffer { return &e.compressor }
func (e *easel) Put(*png.EncoderBuffer)  {}

// PNG paints a diagram as a paletted picture. It is safe for concurrent use.
func PNG(d rules.Diagram, v View) ([]byte, error) {
	if min(d.Boards, d.Files, d.Ranks) < 1 {
		return nil, errors.New("draw a board: the diagram has no squares")
	}
	width, height := PixelSize(d, v)
	e := easels.Get().(*easel)
	defer easels.Put(e)
	e.pixels = append(e.pixels[:0], backgroundPixels(d, v)...)
	picture := image.Paletted{Pix: e.pixels, Stride: width, Rect: image.Rect(0, 0, width, height), Palette: palette()}
	for s := range Squares(d) {
		key := tileKey{d.Style, d.At(s), isDark(d, s), slices.Contains(v.Marked, s)}
		if key.cell == (rules.Cell{}) && !key.marked {
			continue
		}
		corner := Corner(d, v, s)
		at := picture.PixOffset(pixels(corner.X), pixels(corner.Y))
		for row := range slices.Chunk(tilePixels(key), squarePixels) {
			overlay(picture.Pix[at:], row)
			at += width
		}
	}
	if shapes := Foreground(d, v); shapes != nil {
		canvas := image.NewRGBA(picture.Rect)
		paint(canvas, shapes)
		for i, pixel := range indexed(canvas, lightSquare) {
			if pixel != seeThrough {
				picture.Pix[i] = pixel
			}
		}
	}
	e.file.Reset()
	encoder := png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: e}
	if err := encoder.Encode(&e.file, &picture); err != nil {
		return nil, fmt.Errorf("draw a board: %w", err)
	}
	return bytes.Clone(e.file.Bytes()), nil
}
