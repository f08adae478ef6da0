package console

import (
	"io"
	"slices"
	"strings"

	"chesspost/internal/eventfile"
	"chesspost/internal/textfile"
	"chesspost/tourney"
)

// upload is a file as it was sent, or a text that was pasted in its place.
type upload struct {
	name     string
	data     []byte
	decoding textfile.Options
}

// file asks for a file or a pasted text. It reports false if there is nothing to read.
func (f *form) file(hint, pasteHint string) (upload, bool) {
	return f.fileInPlaceOf("", hint, pasteHint)
}

// fileInPlaceOf offers a present text to be edited. While that is left as it is, a file takes its place.
func (f *form) fileInPlaceOf(present, hint, pasteHint string) (upload, bool) {
	typed := strings.Fields(f.values.Get("pasted"))
	edited := len(typed) > 0 && !slices.Equal(typed, strings.Fields(present))
	if sent, header, err := f.visit.R.FormFile("file"); err == nil {
		defer sent.Close()
		data, err := io.ReadAll(sent)
		f.upload = &upload{name: header.Filename, data: data}
		f.needs(err)
	} else if edited {
		f.upload = nil
	}
	x := field{Name: "file", Label: "File", Hint: hint, Kind: fileField}
	if f.upload != nil {
		x.Values = []string{f.upload.name}
	}
	f.add(x)
	// Tabs at either end of a pasted text are empty cells, so it is not trimmed.
	pasted := f.lines(field{Name: "pasted", Label: "Or paste it here", Hint: pasteHint}, present)
	source := upload{name: "what you pasted", data: []byte(f.values.Get("pasted"))}

	f.section("If it is read wrongly", false)
	encoding := f.text(field{Name: "encoding", Label: "Encoding", Hint: "Of a file, such as windows-1250."}, "")
	switch {
	case f.upload != nil && edited:
		f.fault("pasted", "you have also chosen a file; clear this, and the file is read")
		return source, false
	case f.upload != nil:
		source = *f.upload
		if err := source.decoding.Encoding.Set(encoding); err != nil {
			f.fault("encoding", err.Error())
		}
	case pasted == "":
		f.fault("file", "choose a file, or paste its text below")
	}
	source.decoding.Setting = "Encoding:"
	return source, f.sent && !f.Faulty()
}

// faultInFile shows a problem beside whichever of the file and the pasted text was read.
func (f *form) faultInFile(err error) { f.fault(f.fileField(), err.Error()) }

func (f *form) fileField() string {
	if f.upload != nil {
		return "file"
	}
	return "pasted"
}

// people asks for a list of people. The keys in unused are not read from it.
func (f *form) people(unused ...string) []tourney.Entrant {
	source, readable := f.file("A spreadsheet (XLSX or CSV), a form's responses or an address book.",
		"Rows copied from a spreadsheet, with headings such as name and email above them.")
	var columns eventfile.Columns
	for _, line := range f.list(field{
		Name: "columns", Label: "Columns",
		Hint: "One on each line, by heading or letter, such as email=Username or name=C.",
	}, nil) {
		if err := columns.Set(line); err != nil {
			f.fault("columns", err.Error())
		}
	}
	if !readable || f.Faulty() {
		return nil
	}
	list, err := eventfile.ListOf(source.name, source.data, source.decoding, columns.Without(unused...))
	if err != nil {
		f.faultInFile(err)
		return nil
	}
	f.Remarks = list.Warnings
	f.locate = func(fault *tourney.FieldError) *tourney.FieldError {
		return &tourney.FieldError{Field: f.fileField(), Problem: list.Locate(fault).Error()}
	}
	return list.Entrants
}
