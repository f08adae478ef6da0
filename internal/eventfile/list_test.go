package eventfile

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"chesspost/internal/textfile"
	"chesspost/tourney"
)

var twoEntrants = []tourney.Entrant{
	{Name: "Zoë Sample", Email: "zoe@example.org", Rating: 1850},
	{Name: "Bob O'Sample", Email: "bob@example.org"},
}

func readContent(t *testing.T, content string) (*List, error) {
	t.Helper()
	return ReadList(writeFile(t, t.TempDir(), "entries", content), textfile.Options{}, Columns{})
}

func wantEntrants(t *testing.T, content string, want []tourney.Entrant) *List {
	t.Helper()
	list, err := readContent(t, content)
	if err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(list.Entrants, want) {
		t.Errorf("got  %+v\nwant %+v", list.Entrants, want)
	}
	return list
}

func encoded(t *testing.T, charset encoding.Encoding, text string) string {
	t.Helper()
	text, err := charset.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestCSVAsPeopleSaveItReadsLikeACleanOne(t *testing.T) {
	const clean = "name,email,rating\nZoë Sample,zoe@example.org,1850\nBob O'Sample,bob@example.org,\n"
	for name, content := range map[string]string{
		"clean":        clean,
		"BOM and CRLF": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"Unicode text": encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
			strings.ReplaceAll(clean, ",", "\t")),
		"sep line":        "sep=;\n" + strings.ReplaceAll(clean, ",", ";"),
		"bars":            strings.ReplaceAll(clean, ",", " | "),
		"title and total": "\"Winter Cup\" entries, 2027\n,,\n\n" + clean + ",,\nTotal,,1850\n# closed\n",
		"two pasted":      strings.Replace(clean, "Bob", "name,email,rating\nBob", 1),
		"exponent":        strings.Replace(clean, "1850", "1.850E+03", 1),
		"wide digits":     strings.Replace(clean, "1850", "１８５０", 1),
		"colour codes":    strings.Replace(clean, "Zoë", "\x1b[32mZoë\x1b[0m", 1),
		"decomposed":      strings.Replace(clean, "ë", "e\u0308", 1),
		"synonyms": "No.;Paid;Elo;Your E-Mail Address (required);FULL NAME\n" +
			"1;yes;1.850;zoe@example.org;Zoë Sample\n2;;n/a;bob@example.org;Bob O'Sample\n",
		"form question": "Name,Which email should we use?,Rating,Address\n" +
			"Zoë Sample,zoe@example.org,1850,\nBob O'Sample,bob@example.org,,\n",
		"halves": "Surname,First name,Email,Rating\n" +
			"Sample,Zoë,zoe@example.org,\"1,850\"\nO'Sample,Bob,bob@example.org\n",
		"German halves": "Name;Vorname;E-Mail;Elo\nSample;Zoë;zoe@example.org;1850,0\nO'Sample;Bob;bob@example.org;\n",
		"named addresses": "email,rating\nZoë Sample <zoe@example.org>,1850\n" +
			"\"\"\"Bob O'Sample\"\" <bob@example.org>\",\n",
		"mailto": "name,address,rating\nZoë Sample,mailto:zoe@example.org?subject=Hi,1850\n" +
			"Bob O'Sample, bob@example.org\u200b ,-\n",
		"typed quotes": "name, email, rating\n\"Zoë Sample\" , \"zoe@example.org\" , =\"1850\"\n" +
			"Bob O'Sample, bob@example.org\n",
	} {
		t.Run(name, func(t *testing.T) { wantEntrants(t, content, twoEntrants) })
	}
}

func TestACodePageIsReadWhenNamedAndWarnedOfOtherwise(t *testing.T) {
	for _, tt := range []struct {
		encoding string
		page     *charmap.Charmap
		names    []string
	}{
		{"windows-1252", charmap.Windows1252, []string{"Zoë Müller", "Søren O’Sample", "Émile Núñez"}},
		{"windows-1250", charmap.Windows1250, []string{"Michał Żółć", "Łukasz Wąs"}},
		{"windows-1251", charmap.Windows1251, []string{"Иван Образцов"}},
		{"macintosh", charmap.Macintosh, []string{"René Müller"}},
	} {
		content, want := "name;email\n", []tourney.Entrant(nil)
		for i, name := range tt.names {
			want = append(want, tourney.Entrant{Name: name, Email: fmt.Sprintf("p%d@example.org", i)})
			content += name + ";" + want[i].Email + "\n"
		}
		dir := t.TempDir()
		writeFile(t, dir, "list.csv", encoded(t, tt.page, content))
		read := func(more string) *File {
			file, err := readChecked(writeFile(t, dir, "cup.yaml", minimal+"players_file: list.csv\n"+more), time.UTC)
			if err != nil {
				t.Fatal(err)
			}
			return file
		}
		named := read("players_file_encoding: " + tt.encoding)
		if !reflect.DeepEqual(named.Entrants, want) || len(named.Warnings) > 0 {
			t.Errorf("%s: got %+v and the warnings %q", tt.encoding, named.Entrants, named.Warnings)
		}
		unnamed := read("")
		if len(unnamed.Warnings) != 1 || !strings.Contains(unnamed.Warnings[0], "players_file_encoding:") {
			t.Errorf("%s: warnings = %q, want one that names the key", tt.encoding, unnamed.Warnings)
		}
		if tt.page == charmap.Windows1252 && !reflect.DeepEqual(unnamed.Entrants, want) {
			t.Errorf("got %+v, want %+v", unnamed.Entrants, want)
		}
	}
}

func TestEmptyCellsAtTheEndsOfRowsCountForNothing(t *testing.T) {
	padding := strings.Repeat(",", 16_000) + "\n"
	wantEntrants(t, "name,email,rating"+padding+"Zoë Sample,zoe@example.org,1850,paid"+padding+
		"Bob O'Sample,bob@example.org"+strings.Repeat(padding, 200), twoEntrants)
}

func TestAPlayerHasAtMostTwentyOtherAddresses(t *testing.T) {
	content := "name,email\nAnn Sample,"
	for others := range 22 {
		content += fmt.Sprintf(" ann%d@example.org ANN0@example.org", others)
		list, err := readContent(t, content)
		if err == nil {
			err = list.Locate(tourney.AddEntrants{Entrants: list.Entrants}.Check(ownAddress))
		}
		if others > 20 {
			wantError(t, err, "row 2: other_emails: there are 21, and the limit is 20")
		} else if err != nil {
			t.Fatal(err)
		}
	}
}

func TestFurtherAddressesAndPostalColumnsAreGathered(t *testing.T) {
	wantEntrants(t, `name,email,email 2,street,town,postcode,country
Ann "Rook" Sample,ann@example.org; ann@example.net,ann@example.com,,,,UK
Pat Sample,none,,1 Sample Street,Sampleton,SA1 1AA,UK
`, []tourney.Entrant{
		{Name: `Ann "Rook" Sample`, Email: "ann@example.org",
			OtherEmails: []string{"ann@example.net", "ann@example.com"}},
		{Name: "Pat Sample", Postal: "1 Sample Street\nSampleton\nSA1 1AA\nUK"},
	})
}

func zipped(t testing.TB, parts map[string]string) string {
	t.Helper()
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	for name, content := range parts {
		part, err := archive.Create(name)
		if err == nil {
			_, err = part.Write([]byte(content))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return buffer.String()
}

func TestListsThatCannotBeReadSayWhy(t *testing.T) {
	for name, tt := range map[string]struct{ content, mention string }{
		"empty":           {"\n", "empty"},
		"no headings":     {"Ann,ann@example.org\n", `"name" and "email"`},
		"hidden headings": {encoded(t, charmap.Windows1251, "имя;почта\n"), "not in UTF-8"},
		"open quote":      {"name,email\n\"Ann,ann@example.org\nBob,bob@example.org\n", "row 2: a cell begins"},
		"stray comma":     {"name,postal\nPat,1 Sample Street, Sampleton\n", "row 2: it has more cells"},
		"twin columns":    {"name,email,Email\nAnn,a@example.org,b@example.org\n", `B ("email") and C ("Email")`},
		"every bad row":   {"name,email,rating\nA,a@example.org,x\nB,b@example.org,18.5\n", "row 3: rating"},
		"not a tick":      {"name,email,shares_address\nA,a@example.org,with Bob\n", "shares_address: write yes or no"},
		"xls":             {"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1", ".xls"},
		"ods":             {zipped(t, map[string]string{"content.xml": ""}), ".ods"},
		"other zip":       {zipped(t, map[string]string{"word/document.xml": ""}), "not an XLSX"},
		"cut short":       {"PK\x03\x04 and no more", "cannot be read"},
		"web page":        {"<html><table>", "neither CSV nor XLSX"},
		"too large":       {strings.Repeat("x", sizeLimit+1), "8 MiB"},
		"too many rows":   {"name,email\n" + strings.Repeat("a,b\n", rowLimit), "50000 rows"},
		"zip bomb": {
			zipped(t, map[string]string{"xl/workbook.xml": strings.Repeat(" ", unpackedLimit+1)}), "too large",
		},
		"long row":   {"name,email\n" + strings.Repeat(",", 1<<20), "line 2: the row is longer than 256 KiB"},
		"many cells": {strings.Repeat(strings.Repeat(",", 999)+"x\n", 2001), "2000000 cells"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := readContent(t, tt.content)
			wantError(t, err, "entries", tt.mention)
		})
	}
}

func TestWorkbookIsReadFromTheSheetThatHasTheColumns(t *testing.T) {
	book := excelize.NewFile()
	_, oldErr := book.NewSheet("Last year")
	_, newErr := book.NewSheet("Entries")
	thousands, styleErr := book.NewStyle(&excelize.Style{NumFmt: 4})
	err := errors.Join(oldErr, newErr, styleErr,
		book.SetCellStr("Sheet1", "A1", "Notes"),
		book.SetSheetRow("Last year", "A1", &[]string{"name", "email"}),
		book.SetSheetVisible("Last year", false),
		book.SetCellStr("Entries", "A1", "Winter Cup"),
		book.SetSheetRow("Entries", "B3", &[]string{"Player", "E-mail", "Rating"}),
		book.SetSheetRow("Entries", "B4", &[]string{"Zoë Sample", "write to Zoë"}),
		book.SetCellHyperLink("Entries", "C4", "mailto:zoe@example.org", "External"),
		book.SetCellInt("Entries", "D4", 1850), book.SetCellStyle("Entries", "D4", "D4", thousands),
		book.SetSheetRow("Entries", "B6", &[]string{"Bob O'Sample", "bob@example.org"}),
		book.SetCellHyperLink("Entries", "C6", "mailto:old@example.org", "External"),
		book.SetCellStr("Entries", "B7", "Cat Sample"),
		book.SetCellFormula("Entries", "C7", `HYPERLINK("mailto:chess@example.org","mail")`),
	)
	saved, saveErr := book.WriteToBuffer()
	if err := errors.Join(err, saveErr); err != nil {
		t.Fatal(err)
	}
	list := wantEntrants(t, saved.String(),
		append(twoEntrants[:2:2], tourney.Entrant{Name: "Cat Sample", Email: ownAddress}))
	wantError(t, list.Locate(tourney.AddEntrants{Entrants: list.Entrants}.Check(ownAddress)),
		`sheet "Entries": row 7: email`)
}
