package eventfile

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

const (
	unpackedLimit = 32 << 20
	// cellLimit bounds rows times columns: the library fills in the cells that a file leaves out.
	cellLimit = 2_000_000
)

var errWorkbookTooLarge = errors.New("the workbook is too large to be an entry list; " +
	"copy the entries alone to a new file")

func damaged(err error) error {
	return fmt.Errorf("the workbook cannot be read (%w); open it in a spreadsheet and %s", err, saveAs)
}

// readWorkbook reads the first sheet that has the headings. Hidden sheets come last.
func readWorkbook(data []byte) (found *table, err error) {
	if err := checkArchive(data); err != nil {
		return nil, err
	}
	// The library indexes slices by numbers that it takes from the file.
	defer func() {
		if cause := recover(); cause != nil {
			found, err = nil, damaged(fmt.Errorf("%v", cause))
		}
	}()
	book, err := excelize.OpenReader(bytes.NewReader(data),
		excelize.Options{UnzipSizeLimit: unpackedLimit, UnzipXMLSizeLimit: unpackedLimit})
	if err != nil {
		return nil, damaged(err)
	}
	defer book.Close()
	var shown, hidden []string
	for _, sheet := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(sheet); visible {
			shown = append(shown, sheet)
		} else {
			hidden = append(hidden, sheet)
		}
	}
	for _, sheet := range slices.Concat(shown, hidden) {
		switch t, err := readSheet(book, sheet); {
		case err == nil:
			return t, nil
		case !errors.Is(err, errNoHeadings):
			return nil, fmt.Errorf("sheet %q: %w", sheet, err)
		}
	}
	return nil, errNoHeadings
}

var cellColumn = regexp.MustCompile(`\sr\s*=\s*["']\$?([A-Za-z]{1,3})\$?\d`)

// checkArchive refuses other kinds of zip file, and those that would unpack to more than they seem.
func checkArchive(data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return damaged(err)
	}
	room, cells, isWorkbook := uint64(unpackedLimit), 0, false
	for _, part := range archive.File {
		name := strings.ToLower(part.Name)
		if name == "content.xml" {
			return errors.New("this is an OpenDocument file (.ods); " + saveAs)
		}
		if part.UncompressedSize64 > room {
			return errWorkbookTooLarge
		}
		room -= part.UncompressedSize64
		isWorkbook = isWorkbook || strings.HasSuffix(name, "workbook.xml")
		extent, err := extentOf(part)
		if err != nil {
			return damaged(err)
		}
		if cells += extent; cells > cellLimit {
			return errWorkbookTooLarge
		}
	}
	if !isWorkbook {
		return errors.New("this is a zip file but not an XLSX workbook; " + saveAs)
	}
	return nil
}

// extentOf adds up the widths of a sheet's rows. It is 0 for any other part.
func extentOf(part *zip.File) (int, error) {
	reader, err := part.Open()
	if err != nil {
		return 0, err
	}
	defer reader.Close()
	text, err := io.ReadAll(reader)
	if err != nil || !bytes.Contains(text, []byte("sheetData")) {
		return 0, err
	}
	extent := 0
	for row := range bytes.SplitSeq(text, []byte("row>")) {
		width := 0
		for _, match := range cellColumn.FindAllSubmatch(row, excelize.MaxColumns) {
			column, _ := excelize.ColumnNameToNumber(string(match[1]))
			width = max(width, column)
		}
		if extent += width; extent > cellLimit {
			break
		}
	}
	return extent, nil
}

func readSheet(book *excelize.File, sheet string) (*table, error) {
	grid, err := book.GetRows(sheet, excelize.Options{RawCellValue: true})
	if err != nil {
		return nil, damaged(err)
	}
	var rows []row
	for i, cells := range grid {
		if len(cells) > 0 {
			rows = append(rows, row{number: i + 1, place: fmt.Sprintf("row %d", i+1), cells: cells})
		}
	}
	if len(rows) > rowLimit {
		return nil, errTooManyRows
	}
	t, err := findTable(rows)
	if err != nil {
		return nil, err
	}
	t.sheet = sheet
	for _, r := range t.rows {
		for _, i := range t.columns[emailColumn] {
			// Where the text is an address it wins: editing a cell leaves its old link behind.
			if i < len(r.cells) && !strings.Contains(r.cells[i], "@") {
				r.cells[i] = linkOr(book, sheet, i+1, r.number, r.cells[i])
			}
		}
	}
	return t, nil
}

var mailtoLink = regexp.MustCompile(`(?i)mailto:[^"]+@[^"]+`)

// linkOr returns the address that a cell links to, by a hyperlink or a HYPERLINK formula, or else its text.
func linkOr(book *excelize.File, sheet string, column, row int, text string) string {
	cell, _ := excelize.CoordinatesToCellName(column, row)
	formula, _ := book.GetCellFormula(sheet, cell)
	if text == "" && formula == "" {
		return "" // a cleared cell keeps its link too
	}
	_, link, _ := book.GetCellHyperLink(sheet, cell)
	if address := mailtoLink.FindString(formula + `"` + link); address != "" {
		return address
	}
	return text
}
