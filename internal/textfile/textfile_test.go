package textfile

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

var (
	utf16       = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	bareUTF16   = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	asciiLines  = strings.Repeat("Ann Sample\n", 500)
	accentLines = strings.Repeat("Zoë Sample\n", 500)
)

func saved(t *testing.T, table encoding.Encoding, text string) string {
	t.Helper()
	data, err := table.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func decode(t *testing.T, data, encodingName string) (Text, error) {
	t.Helper()
	options := Options{Setting: "--encoding"}
	if err := options.Encoding.Set(encodingName); err != nil {
		t.Fatal(err)
	}
	return Decode("list.csv", []byte(data), options)
}

func TestUnicodeIsReadWithoutAWarning(t *testing.T) {
	for _, want := range []string{
		"", "e4", "Zoë", "Иван Образцов\n", asciiLines, asciiLines + "Zoë", accentLines, "x" + strings.Repeat("♞", 999),
	} {
		for _, table := range []encoding.Encoding{unicode.UTF8, unicode.UTF8BOM, utf16} {
			got, err := decode(t, saved(t, table, strings.ReplaceAll(want, "\n", "\r\n")), "")
			if err != nil || got != (Text{Content: want}) {
				t.Errorf("%.30q in %s: got %.30q, %q, %v", want, table, got.Content, got.Warning, err)
			}
		}
	}
}

func TestANamedEncodingIsReadWithoutAWarning(t *testing.T) {
	for _, tt := range []struct {
		name, want string
		table      encoding.Encoding
	}{
		{"Windows-1252", "Zoë’s", charmap.Windows1252},
		{"cp1250", "Michał Żółć", charmap.Windows1250},
		{"windows-1251", "Иван", charmap.Windows1251},
		{"macintosh", "René", charmap.Macintosh},
		{"cp850", "Müller", charmap.CodePage850},
		{"utf-16le", "Zoë", bareUTF16},
		{"windows-1250", "the byte order mark wins: ë", utf16},
	} {
		if got, err := decode(t, saved(t, tt.table, tt.want), tt.name); err != nil || got != (Text{Content: tt.want}) {
			t.Errorf("%s: got %q, %v; want %q", tt.name, got, err, tt.want)
		}
	}
}

func TestADoubtNamesAWordItsLineAndTheSetting(t *testing.T) {
	for _, tt := range []struct{ data, named, want string }{
		{asciiLines + "Ann,Zo\xeb Sample", "", `read as windows-1252. If "Zoë" in line 501 looks wrong`},
		{saved(t, charmap.Windows1250, "Michał"), "", `"Micha³" in line 1`},
		{accentLines + "Ren\xe9e", "", `read as utf-8, but "Ren�e" in line 501 is damaged`},
		{"Ren\xe9e", "utf-8", `"Ren�e" in line 1 is damaged`},
	} {
		got, err := decode(t, tt.data, tt.named)
		if err != nil || !strings.Contains(got.Warning, tt.want) || !strings.Contains(got.Warning, `"--encoding `) {
			t.Errorf("got %q, %v; want %q and the flag", got.Warning, err, tt.want)
		}
	}
}

func TestASecretIsNotQuoted(t *testing.T) {
	got, err := Decode("chesspost.yaml", []byte("\npassword: hunt\xe9r"), Options{Secret: true})
	if err != nil || !strings.Contains(got.Warning, "line 2") || strings.Contains(got.Warning, "hunt") {
		t.Errorf("got %q, %v", got.Warning, err)
	}
}

func TestWhatIsNotTextIsRefused(t *testing.T) {
	for data, want := range map[string]string{
		saved(t, bareUTF16, "name,email"): "--encoding utf-16le",
		"name\n\x00":                      "line 2 holds a NUL",
		`{\rtf1\ansi`:                     "RTF",
	} {
		if _, err := decode(t, data, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", data, err, want)
		}
	}
}

func TestAnUnknownEncodingIsRefused(t *testing.T) {
	for _, name := range []string{"klingon", "utf-7"} {
		if err := new(Encoding).Set(name); err == nil || !strings.Contains(err.Error(), "windows-1250") {
			t.Errorf("%s: got %v, want some names to choose from", name, err)
		}
	}
}
