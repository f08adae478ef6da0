package eventfile

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"chesspost/tourney"
)

func relationsXML(each ...string) string {
	return "<Relationships>" + strings.Join(each, "") + "</Relationships>"
}

func relationXML(id, kind, target string) string {
	return fmt.Sprintf(`<Relationship Id=%q Type="relationships/%s" Target=%q/>`, id, kind, target)
}

// bookOf makes a workbook whose one sheet has some rows and then more XML. Other parts are added or replaced.
func bookOf(t testing.TB, rows, after string, others map[string]string) string {
	parts := map[string]string{
		"xl/workbook.xml":            `<workbook><sheets><sheet name="Entries" r:id="s"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": relationsXML(relationXML("s", "worksheet", "sheet.xml")),
		"xl/sheet.xml":               "<worksheet><sheetData>" + rows + "</sheetData>" + after + "</worksheet>",
	}
	maps.Copy(parts, others)
	return zipped(t, parts)
}

func rowXML(cells ...string) string {
	const open, end = `<c t="inlineStr"><is><t>`, "</t></is></c>"
	return "<row>" + open + strings.Join(cells, end+open) + end + "</row>"
}

// linkedBook has players whose addresses are only in links.
func linkedBook(t testing.TB, players int) string {
	rows, links, targets := []string{rowXML("name", "email")}, []string{}, []string{}
	for i := range players {
		rows = append(rows, rowXML(fmt.Sprint("Sample ", i), "write"))
		links = append(links, fmt.Sprintf(`<hyperlink ref="B%d:C%[1]d" r:id="%d"/>`, i+2, i))
		targets = append(targets, relationXML(fmt.Sprint(i), "hyperlink", fmt.Sprintf("mailto:p%d@example.org", i)))
	}
	return bookOf(t, strings.Join(rows, ""), "<hyperlinks>"+strings.Join(links, "")+"</hyperlinks>",
		map[string]string{"xl/_rels/sheet.xml.rels": relationsXML(targets...)})
}

func TestEveryOneOfManyLinksIsFollowed(t *testing.T) {
	list, err := readContent(t, linkedBook(t, 20_000))
	if err != nil || len(list.Entrants) != 20_000 {
		t.Fatal(err)
	}
	for i, entrant := range list.Entrants {
		if entrant.Email != fmt.Sprintf("p%d@example.org", i) {
			t.Fatalf("entrant %d is %+v", i, entrant)
		}
	}
}

func BenchmarkLinks(b *testing.B) {
	for _, players := range []int{2000, 20_000} {
		b.Run(fmt.Sprint(players), func(b *testing.B) {
			data := []byte(linkedBook(b, players))
			for b.Loop() {
				if _, err := readWorkbook(data); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

const unusualSheet = `<?xml version="1.0" encoding="ISO-8859-1"?>
<x:worksheet xmlns:x="main"> <x:sheetData>
  <x:row r="2">
    <x:c r="b2" t="s"> <x:v>0</x:v> </x:c> <x:c t="str"><x:f>"e"&amp;"mail"</x:f><x:v>email</x:v></x:c>
    <x:c r="E2" t="s"><x:v>3</x:v></x:c> <x:c r="XFD2" s="1"/>
  </x:row>
  <x:row> <x:c r="C3" t="s"><x:v>2</x:v></x:c> <x:c r="B3" t="s"><x:v>1</x:v></x:c> </x:row>
  <x:row><x:c/><x:c t="inlineStr"><x:is><x:t><![CDATA[Pat]]> Sampl` + "\xe9" + `</x:t></x:is></x:c> <x:c t="s"/><x:c/>
    <x:c t="inlineStr"><x:is><x:t>1 Sample Street_x000D_&#10;Sampleton</x:t></x:is></x:c> </x:row>
</x:sheetData> <x:extLst><x:ext><x:a><x:b><x:v>no cell</x:v></x:b></x:a></x:ext></x:extLst> </x:worksheet>`

func TestAWorkbookIsReadHoweverItsProgramWroteIt(t *testing.T) {
	wantEntrants(t, bookOf(t, "", "", map[string]string{
		"xl/_rels/workbook.xml.rels": relationsXML(
			relationXML("s", "worksheet", "/XL/sheets/one.xml"), relationXML("t", "sharedStrings", "../texts.xml")),
		`xl\Sheets\One.xml`: unusualSheet,
		"texts.xml": "\ufeff" + `<sst><si><t>name</t></si>
			<si><r><rPr><b/></rPr><t xml:space="preserve">Zoë </t></r> <r><t>Sample</t></r><rPh><t>ゾーイ</t></rPh></si>
			<si><t>zoe_x005F_x0041_@example.org</t></si> <si><t>postal</t></si></sst>`,
	}), []tourney.Entrant{
		{Name: "Zoë Sample", Email: "zoe_x0041_@example.org"},
		{Name: "Pat Samplé", Postal: "1 Sample Street\nSampleton"},
	})
}

func TestAWorkbookBeyondALimitIsRefusedWithThatLimit(t *testing.T) {
	many := strings.Repeat
	sheets := func(count int) map[string]string {
		return map[string]string{"xl/workbook.xml": "<workbook>" + many(`<sheet r:id="s"/>`, count) + "</workbook>"}
	}
	shared := func(items string) map[string]string {
		return map[string]string{"xl/sharedStrings.xml": "<sst>" + items + "</sst>"}
	}
	const first = `<row><c t="s"><v>0</v></c></row>`
	for _, tt := range []struct {
		rows    string
		others  map[string]string
		mention string
	}{
		{many("<row>"+many("<c/>", 1000)+"</row>", 2000), nil, "2000000 tags"},
		{"", shared(many("<si/>", markupLimit)), "2000000 tags"},
		{"<row" + many(` a=""`, attributeLimit+1) + "/>", nil, "100000 attributes"},
		{many(`<row><c r="XFD1"><v>1</v></c></row>`, 200), nil, "2000000 cells"},
		{`<row><c r="XFE1"><v>1</v></c></row>`, nil, "16384 columns"},
		{many(rowXML("x"), rowLimit+1), nil, "50000 rows"},
		{many(first, 1000), shared("<si><t>" + many("x", 10_000) + "</t></si>"), "8 MiB of text"},
		{"", sheets(sheetLimit + 1), "1000 sheets"},
		{many(" ", 1<<20), sheets(40), "32 MiB"},
		{first, nil, "cannot be read"},
		{"<row>", nil, "cannot be read"},
	} {
		_, err := readContent(t, bookOf(t, tt.rows, "", tt.others))
		wantError(t, err, tt.mention)
	}
}

func FuzzSheet(f *testing.F) {
	f.Add(unusualSheet)
	f.Add("<w><d>" + rowXML("name", "email") + rowXML("Ann", "write") + `</d><hyperlink ref="B2"/></w>`)
	f.Fuzz(func(t *testing.T, sheet string) {
		found, err := readWorkbook([]byte(bookOf(t, "", "", map[string]string{
			"xl/sheet.xml":         sheet,
			"xl/sharedStrings.xml": "<sst>" + strings.Repeat("<si><t>name</t></si>", 4) + "</sst>",
		})))
		if err != nil || found.chooseColumns(Columns{}) != nil {
			return
		}
		var list List
		if list.addRows(found) == nil && len(list.Entrants) > strings.Count(sheet, "row") {
			t.Errorf("%d entrants are more than there are rows", len(list.Entrants))
		}
	})
}
