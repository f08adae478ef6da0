package body

import (
	"fmt"
	"hash/crc32"
	"html"
	"slices"
	"strings"

	"chesspost/internal/marks"
	"chesspost/reports/internal/board"
	"chesspost/reports/internal/describe"
	"chesspost/reports/internal/table"
)

// Picture is a board that the HTML refers to as cid:ContentID.
type Picture struct {
	Name, ContentID string
	PNG             []byte
}

// No colour of text or page is set, and shades are transparent, so the reader's dark mode works.
const (
	pageStart = `<head><meta charset="utf-8">` +
		`<meta name="viewport" content="width=device-width,initial-scale=1">` +
		`<meta name="color-scheme" content="light dark"></head><body style="margin:0">` +
		`<div style="max-width:560px;padding:12px;` +
		`font:16px/1.45 -apple-system,Roboto,Helvetica,Arial,sans-serif;overflow-wrap:anywhere">` + "\n"
	pageEnd = "</div></body></html>\n"
	faint   = "font-size:13px;opacity:.7"
	box     = "margin:6px 0 14px;padding:8px 10px;border-radius:6px;background:"
)

var styles = map[Kind]struct{ tag, style string }{
	Title:     {"h1", "font-size:21px;line-height:1.25;margin:14px 0 10px"},
	Heading:   {"h2", "font-size:17px;margin:24px 0 6px"},
	Section:   {"h2", "font-size:19px;line-height:1.25;margin:32px 0 6px;padding-top:14px;border-top:2px solid #888"},
	Paragraph: {"p", "margin:10px 0"},
	Small:     {"p", "margin:20px 0 10px;" + faint},
	Urgent:    {"div", box + "rgba(240,180,30,.22);padding:4px 10px"},
	Turn:      {"p", box + "rgba(128,128,128,.14);font-size:18px;font-weight:bold"},
	Moves:     {"p", box + "rgba(128,128,128,.14);font-size:15px"},
	Words:     {"p", "margin:10px 0;padding-left:10px"},
	Chat:      {"p", box + "rgba(70,140,230,.16)"},
}

// HTML lays the body out as the HTML part of a mail, and paints its boards.
func (b Body) HTML(opening Opening) (string, []Picture, error) {
	var out strings.Builder
	var pictures []Picture
	out.Grow(4096)
	out.WriteString(`<!DOCTYPE html><html lang="` + html.EscapeString(opening.Language.Code()) + `">` + pageStart)
	for i, line := range opening.lines() {
		style := "margin:0;" + faint
		if i == 0 {
			style = "margin:0;font-size:14px;font-weight:bold"
		}
		element(&out, "p", style, ruledHTML(line))
	}
	for _, block := range b {
		look := styles[block.Kind]
		switch block.Kind {
		case Diagram:
			picture, err := block.writeDiagram(&out)
			if err != nil {
				return "", nil, err
			}
			if !slices.ContainsFunc(pictures, func(p Picture) bool { return p.ContentID == picture.ContentID }) {
				pictures = append(pictures, picture)
			}
		case Crosstable:
			out.WriteString(breakUpMarks(table.HTML(block.Standings, block.Excerpt)))
		case List:
			writeList(&out, block.Lines)
		case Turn, Moves, Chat:
			element(&out, look.tag, look.style, markedHTML(block.text()))
		case Link:
			link := html.EscapeString(block.Lines[0])
			element(&out, "p", "margin:0 0 14px", markHTML(marks.Moves)+`<a href="`+link+`">`+link+"</a>")
		case Urgent:
			element(&out, look.tag, look.style, urgentHTML(block.Lines))
		case Small, Words:
			element(&out, look.tag, look.style, proseHTML(block.Lines...))
		default:
			for _, line := range block.Lines {
				element(&out, look.tag, look.style, proseHTML(line))
			}
		}
	}
	element(&out, "p", "margin:12px 0 0;"+faint, ruledHTML(marks.BottomIn(opening.Language)))
	out.WriteString(pageEnd)
	return out.String(), pictures, nil
}

func element(out *strings.Builder, tag, style, content string) {
	out.WriteString("<" + tag + ` style="` + style + `">` + content + "</" + tag + ">\n")
}

// markHTML shows a mark faintly. It is real text, so that it is there in a quote, but a screen reader passes over it.
func markHTML(mark string) string {
	return `<span aria-hidden="true" style="opacity:.35">` + mark + "</span>"
}

// ruledHTML shows one of the lines that open and close a mail.
func ruledHTML(line string) string {
	words := strings.TrimSuffix(strings.TrimPrefix(line, marks.Preview), marks.PreviewEnd)
	return markHTML(marks.Preview) + html.EscapeString(words) + markHTML(marks.PreviewEnd)
}

func proseHTML(paragraphs ...string) string {
	lines := make([]string, len(paragraphs))
	for i, paragraph := range paragraphs {
		lines[i] = html.EscapeString(bindLastWord(paragraph))
		if needsMark(paragraph) {
			lines[i] = markHTML(marks.Moves) + lines[i]
		}
	}
	return strings.Join(lines, "<br>\n")
}

// urgentHTML stresses the first line and any short one, such as a warning of check. All in bold would stress nothing.
func urgentHTML(lines []string) string {
	var out strings.Builder
	for i, line := range lines {
		style := "margin:6px 0"
		if i == 0 || len(line) <= narrowWidth {
			style += ";font-weight:bold"
		}
		element(&out, "p", style, proseHTML(line))
	}
	return out.String()
}

// markedHTML shows lines that begin with a mark.
func markedHTML(lines []string) string {
	for i, line := range lines {
		mark, rest, _ := strings.Cut(line, " ")
		text := strings.TrimLeft(rest, " ")
		indent := strings.Repeat("&nbsp;", len(rest)-len(text))
		lines[i] = markHTML(mark+" ") + indent + html.EscapeString(text)
	}
	return strings.Join(lines, "<br>\n")
}

// writeList lets a mark stand in for the bullet of an item that needs one.
func writeList(out *strings.Builder, items []string) {
	out.WriteString(`<ul style="margin:6px 0;padding-left:20px">`)
	for _, item := range items {
		style := "margin:6px 0"
		if needsMark(item) {
			style += ";list-style:none;text-indent:-10px"
		}
		element(out, "li", style, proseHTML(item))
	}
	out.WriteString("</ul>\n")
}

func (b Block) writeDiagram(out *strings.Builder) (Picture, error) {
	png, err := board.PNG(b.Diagram, b.View)
	if err != nil {
		return Picture{}, err
	}
	// Some programs show the first picture of an id throughout a thread, so the id follows the content.
	name := fmt.Sprintf("board-%010d", crc32.ChecksumIEEE(png))
	picture := Picture{Name: name + ".png", ContentID: name + "@chesspost.invalid", PNG: png}
	width, height := board.PixelSize(b.Diagram, b.View)
	element(out, "p", "margin:18px 0 4px", proseHTML(b.PictureCaption()))
	fmt.Fprintf(out, `<p style="margin:0 0 6px"><img src="cid:%s" width="%d" height="%d" alt="%s" `+
		`style="display:block;max-width:100%%;height:auto;border-radius:6px"></p>`+"\n",
		picture.ContentID, width, height, html.EscapeString(b.View.Alt()))
	element(out, "p", "margin:0 0 14px;font-size:14px", markedHTML(b.menText()))
	return picture, nil
}

// PictureCaption returns what a [Diagram] block says of its picture.
func (b Block) PictureCaption() string {
	return describe.Line(strings.Join(b.Lines, " ") + " " + b.View.Key(b.Diagram))
}
