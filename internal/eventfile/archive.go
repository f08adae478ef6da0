package eventfile

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"golang.org/x/net/html/charset"
)

// The limits on the parts of a workbook that are read, all together.
const (
	unpackedLimit = 32 << 20
	markupLimit   = 2_000_000 // tags and attributes; a filled cell has about five
	// attributeLimit is for one tag, whose attributes the decoder holds all at once.
	attributeLimit = 100_000
)

func damaged(err error) error {
	return fmt.Errorf("the workbook cannot be read (%w); open it in a spreadsheet and %s", err, saveAs)
}

// archive is the zip file of a workbook. It counts all that is read from it against the limits.
type archive struct {
	parts            map[string]*zip.File
	unpacked, markup int
}

// partKey evens out the ways in which programs write a part's name.
func partKey(name string) string {
	return strings.ToLower(path.Join("/", strings.ReplaceAll(name, `\`, "/")))
}

func openArchive(data []byte) (*archive, error) {
	reader, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, damaged(err)
	}
	a := &archive{parts: map[string]*zip.File{}}
	for _, part := range reader.File {
		a.parts[partKey(part.Name)] = part
	}
	return a, nil
}

func (a *archive) has(name string) bool { return a.parts[partKey(name)] != nil }

// read returns nothing for a part that is missing.
func (a *archive) read(name string) ([]byte, error) {
	part := a.parts[partKey(name)]
	if part == nil {
		return nil, nil
	}
	if part.UncompressedSize64 > uint64(unpackedLimit-a.unpacked) {
		return nil, tooLarge("it unpacks to more than %d MiB", unpackedLimit>>20)
	}
	reader, err := part.Open() // which fails rather than give more than that size
	if err != nil {
		return nil, damaged(err)
	}
	defer reader.Close()
	data, err := io.ReadAll(reader)
	if err != nil {
		return nil, damaged(err)
	}
	a.unpacked += len(data)
	for markup := range bytes.SplitSeq(data, []byte("<")) {
		attributes := bytes.Count(markup, []byte("="))
		if attributes > attributeLimit {
			return nil, tooLarge("a tag of its XML has more than %d attributes", attributeLimit)
		}
		if a.markup += 1 + attributes; a.markup > markupLimit {
			return nil, tooLarge("its XML has more than %d tags and attributes", markupLimit)
		}
	}
	return data, nil
}

// tag is an opening tag of XML, with the text that comes straight after it. Namespaces are left out.
type tag struct {
	name       string
	depth      int // 1 for the outermost
	attributes []xml.Attr
	text       []byte
}

func (t tag) attribute(name string) string {
	for _, attribute := range t.attributes {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

// scan hands each tag of a part to visit, in order, and keeps none.
func (a *archive) scan(name string, visit func(tag) error) error {
	data, err := a.read(name)
	if err != nil {
		return err
	}
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.CharsetReader = charset.NewReaderLabel
	var open tag
	for depth := 0; ; {
		token, err := decoder.RawToken()
		switch {
		case errors.Is(err, io.EOF) && depth == 0:
			return nil
		case err != nil:
			return damaged(err)
		}
		if text, isText := token.(xml.CharData); isText {
			open.text = append(open.text, text...)
			continue
		}
		if open.name != "" {
			if err := visit(open); err != nil {
				return err
			}
		}
		open = tag{text: open.text[:0]}
		switch token := token.(type) {
		case xml.StartElement:
			depth++
			open.name, open.depth, open.attributes = token.Name.Local, depth, token.Attr
		case xml.EndElement:
			depth--
		}
	}
}

// relations are what one part refers to: other parts, and the targets of its links.
type relations struct {
	byID map[string]string
	// byKind has one of each kind, under the last word of its type, such as "sharedStrings".
	byKind map[string]string
}

func (a *archive) relationsOf(part string) (relations, error) {
	dir, file := path.Split(part)
	found := relations{map[string]string{}, map[string]string{}}
	return found, a.scan(dir+"_rels/"+file+".rels", func(t tag) error {
		if t.name != "Relationship" {
			return nil
		}
		target, kind := t.attribute("Target"), path.Base(t.attribute("Type"))
		if kind != "hyperlink" {
			if target = strings.ReplaceAll(target, `\`, "/"); !path.IsAbs(target) {
				target = dir + target
			}
		}
		found.byID[t.attribute("Id")], found.byKind[kind] = target, target
		return nil
	})
}
