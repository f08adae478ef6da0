package cli

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"chesspost/reports"

	"github.com/spf13/cobra"
)

// fileFormat is a kind of file that a command writes. The first of its endings is the usual one.
type fileFormat struct {
	name    string
	endings []string
	isText  bool
}

var (
	pdfFile      = fileFormat{"a PDF", []string{".pdf"}, false}
	pgnFile      = fileFormat{"PGN", []string{".pgn"}, true}
	htmlFile     = fileFormat{"a web page", []string{".html", ".htm"}, true}
	svgFile      = fileFormat{"an SVG picture", []string{".svg"}, true}
	pngFile      = fileFormat{"a PNG picture", []string{".png"}, false}
	databaseFile = fileFormat{"a chesspost database", []string{".db"}, false}
	// standingsFiles are by the values of --format.
	standingsFiles = map[string]fileFormat{
		"text":     {"plain text", []string{".txt", ".text"}, true},
		"json":     {"JSON", []string{".json"}, true},
		"csv":      {"CSV", []string{".csv"}, true},
		"html":     htmlFile,
		"markdown": {"Markdown", []string{".md", ".markdown"}, true},
		"pdf":      pdfFile,
	}
)

// formatEndings are those by which a computer chooses the program that opens a file.
// Any other, such as .bak or a date, promises nothing.
var formatEndings = strings.Fields(`
	.pdf .ps .eps .xps .epub .mobi .djvu .doc .docx .docm .dot .dotx .odt .ott .rtf .pages .wps .wpd .pub .tex
	.xls .xlsx .xlsm .xlsb .ods .numbers .csv .tsv .ppt .pptx .odp .odg .key
	.txt .text .md .markdown .rst .html .htm .xhtml .mht .mhtml .xml .json .jsonl .yaml .yml .toml .ini
	.png .jpg .jpeg .gif .bmp .tif .tiff .svg .webp .heic .avif .mp3 .mp4 .eml .msg .mbox .ics .vcf
	.zip .gz .tgz .tar .bz2 .xz .zst .7z .rar .gpg .iso .exe .db .sql .sqlite .sqlite3 .mdb .accdb
	.pgn .epd .fen .trf .cbh .cbv .2cbh .si4 .si5 .xqf`)

func endingOf(path string) string { return strings.ToLower(filepath.Ext(path)) }

func namesFormat(path string) bool { return slices.Contains(formatEndings, endingOf(path)) }

// checkName refuses a name whose ending promises another format.
func (f fileFormat) checkName(c *cobra.Command, path string) error {
	ending := endingOf(path)
	if !namesFormat(path) || slices.Contains(f.endings, ending) || f.isText && ending == ".txt" {
		return nil
	}
	return misuse(c, "this writes %s, not a %s file; name the file %s",
		f.name, ending, strings.TrimSuffix(path, filepath.Ext(path))+f.endings[0])
}

// fileChoice is the flags of a command that can write several kinds of file.
type fileChoice struct {
	out    *string
	format *choice
	files  map[reports.Format]fileFormat
}

func newFileChoice(c *cobra.Command, usual reports.Format, files map[reports.Format]fileFormat) fileChoice {
	names := each(slices.Sorted(maps.Keys(files)), func(f reports.Format) string { return string(f) })
	f := fileChoice{outFlag(c), &choice{value: string(usual), words: names}, files}
	c.Flags().Var(f.format, "format", "the kind of file, unless the ending of --out shows it")
	completeFlag(c, "format", names)
	return f
}

func (f fileChoice) chosen(c *cobra.Command) reports.Format {
	for format, file := range f.files {
		if !c.Flags().Changed("format") && slices.Contains(file.endings, endingOf(*f.out)) {
			return format
		}
	}
	return reports.Format(f.format.value)
}
