package yamlfile

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"chesspost/internal/textfile"
)

type player struct {
	ID    string `yaml:"id"`
	Email string `yaml:"email"`
}

type event struct {
	Name    string          `yaml:"name"`
	Cycles  int             `yaml:"cycles"`
	Open    *bool           `yaml:"open"`
	Within  time.Duration   `yaml:"reply_within"`
	Remind  []time.Duration `yaml:"remind_before"`
	Chief   player          `yaml:"chief"`
	Players []player        `yaml:"players"`
}

func read(t *testing.T, text string) (event, *File, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "event.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	got := event{Cycles: 2}
	file, err := Read(path, textfile.Options{}, &got)
	return got, file, err
}

const clean = `name: Zoë’s Open
cycles:
open: yes
reply_within: 1w
remind_before: [3d, 1d]
players:
  - {id: 007, email: ann@example.org}
  - id: 1.50
    email: bob@example.org
`

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	saved := func(charset encoding.Encoding) string {
		text, _ := charset.NewEncoder().String(strings.ReplaceAll(clean, "\n", "\r\n"))
		return text
	}
	open := true
	want := event{
		Name: "Zoë’s Open", Cycles: 2, Open: &open, Within: 168 * time.Hour,
		Remind:  []time.Duration{72 * time.Hour, 24 * time.Hour},
		Players: []player{{"007", "ann@example.org"}, {"1.50", "bob@example.org"}},
	}
	for name, text := range map[string]string{
		"clean": clean, "BOM": saved(unicode.UTF8BOM), "Windows-1252": saved(charmap.Windows1252),
		"UTF-16":           saved(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"CR":               strings.ReplaceAll(clean, "\n", "\r"),
		"no last line end": strings.TrimSpace(clean),
		"trailing tabs":    strings.ReplaceAll(clean, "\n", "\t\n\t\n\t# note\n"),
		"no-break spaces":  strings.NewReplacer("  ", "\u00a0\u00a0", "name: ", "name:\u00a0").Replace(clean),
		"fenced":           "```yaml\n" + clean + "```\n",
		"document marks":   "# note\n---\n" + clean + "...\n",
		"no brackets":      strings.Replace(clean, "[3d, 1d]", "3d, 1d", 1),
		"an empty item":    clean + "  -\n",
	} {
		if got, _, err := read(t, text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestAliasesAndMerges(t *testing.T) {
	got, _, err := read(t, "chief: &ann {id: ann, email: ann@example.org}\n"+
		"players:\n  - *ann\n  - id: bob\n    <<: *ann\n")
	want := []player{{"ann", "ann@example.org"}, {"bob", "ann@example.org"}}
	if err != nil || !reflect.DeepEqual(got.Players, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAnAliasMeansTheNearestAnchorAbove(t *testing.T) {
	got, _, err := read(t, "players:\n  - &p {id: a}\n  - *p\n  - &p {id: b}\n  - <<: *p\n    id:\nchief: *p\n")
	want := []player{{ID: "a"}, {ID: "a"}, {ID: "b"}, {ID: "b"}}
	if err != nil || !reflect.DeepEqual(got.Players, want) || got.Chief.ID != "b" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAMergeKeepsWhatIsNotGivenAgain(t *testing.T) {
	const merged = "<<: {cycles: 3, chief: {id: a, email: a@example.org}}\n"
	for _, own := range []string{
		"chief: {id: b}", "chief: {id: b, email: ~}\ncycles:", "<<: {cycles: ~, chief: {id: b}}\nchief:",
	} {
		got, _, err := read(t, merged+own)
		if err != nil || got.Cycles != 3 || got.Chief != (player{"b", "a@example.org"}) {
			t.Errorf("%q: got %+v, %v", own, got, err)
		}
	}
}

func TestErrorsNameTheLineAndTheRemedy(t *testing.T) {
	var manyKeys strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&manyKeys, "k%d: 1\n", i)
	}
	for _, tt := range []struct{ text, want string }{
		{"name: x\ncylces: 1", `event.yaml: line 2: unknown key "cylces"; did you mean "cycles"?`},
		{"players:\n  - id: a\n  - mail: b", `line 3: players: unknown key "mail"; did you mean "email"?`},
		{"chief:\nemail: a", "If it belongs to chief, indent it"},
		{"name: x\n\ncycles: two", `line 3: cycles: expected a whole number`},
		{"cycles: 99999999999999999999", "expected a whole number"},
		{"cycles: 1.5", "expected a whole number"},
		{"cycles: 7\nreply_within: 7", "line 2: reply_within:"},
		{"name: x\ncycles: [1]", "line 2: cycles: expected one value"},
		{"name: x\nreply_within: {a: 1d}", "line 2: reply_within: expected one value"},
		{"name: x\nremind_before: {a: 1d}", "line 2: remind_before: expected a list"},
		{"a: 1\nb: 2\nc: 3\nd: 4", `line 1: unknown key "a".`},
		{"name: x\n1: y", `line 2: unknown key "1"`},
		{"name: x\nnull: y", `line 2: unknown key "null"`},
		{"name: x\nzzz:", `line 2: unknown key "zzz"`},
		{"chief: {<<: a}", `line 1: chief: expected keys and values after "<<"`},
		{"players: &a [*a]", "nested too deep"},
		{"chief: {" + strings.ReplaceAll(manyKeys.String(), "\n", ", ") + "}", `chief: unknown key "k0"`},
		{"players: [{zzz: 1}]\nplayers[0]: x", `line 1: players: unknown key "zzz"`},
		{"- *hunter2", "event.yaml: line 1: no anchor above"},
		{"open: perhaps", "true or false"},
		{"name: x\nreply_within: 7", `line 2: reply_within: "7" has no unit`},
		{"remind_before:\n  - 1d\n  - soon", `line 3: remind_before: "soon" is not a length`},
		{"name: a\ncycles: 1\nname: b", `line 3: the key "name" is already given on line 1`},
		{"chief:\n\tid: a", "line 2: the line is indented with a tab"},
		{"chief:\n  id: a\n  \temail: b", "tab"},
		{"name: [a, b]", "line 1: name: expected one value"},
		{"players: ann", "expected a list"},
		{"chief:\n  id:hunter2", "line 2: chief: expected keys and values"},
		{"chief:\n  id:hunter2: x", `put a space after "id:"`},
		{"chief: {id: a,hunter2}", "holds a comma"},
		{"cycles: 1\nname: Open: hunter2", "line 2: this is not valid YAML"},
		{"name: \"hunter2\ncycles: 1", "close every quote"},
		{"name: !hunter2\ncycles: 1", "line 1"},
		{"name: *hunter2", "begins with *"},
		{"name: &hunter2\ncycles: 1", "line 1"},
		{"name: @hunter2", "single quotes"},
		{`name: "C:\data"`, "backslash"},
		{"name: a\n---\nname: b", "line 3: a second document"},
		{"# nothing\n", "the file is empty"},
		{"PK\x03\x04\x00\x00\x00\x00\x00\x00", "not plain text"},
		{"chief: &a {<<: *a}", "circle"},
		{"name: " + strings.Repeat("[", 5000), "nested more than"},
		{strings.Repeat("- ", 5000), "nested more than"},
		{"players:\n" + strings.Repeat("-\n", 5000), "empty values"},
		{"players:\n" + strings.Repeat("- &a {id: x}\n", 5000), "anchors"},
		{manyKeys.String(), "more than 2000 keys"},
		{strings.Repeat("# filler\n", 200_000), "larger than the limit"},
	} {
		_, _, err := read(t, tt.text)
		if err == nil || !strings.Contains(err.Error(), tt.want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%.60q: got %v, want %q and no value quoted", tt.text, err, tt.want)
		}
	}
}

func TestAnAliasBombIsRefused(t *testing.T) {
	type tree struct {
		Branches []tree `yaml:"branches"`
	}
	text := "branches:\n  - &b0 {branches: []}\n"
	for i := range 30 {
		text += fmt.Sprintf("  - &b%d {branches: [*b%d, *b%[2]d, *b%[2]d]}\n", i+1, i)
	}
	path := filepath.Join(t.TempDir(), "bomb.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := Read(path, textfile.Options{}, new(tree))
	if err == nil || !strings.Contains(err.Error(), "too many values") {
		t.Errorf("got %v", err)
	}
}

func TestAFileThatWouldTakeTooMuchMemoryIsRefusedWithItsLimit(t *testing.T) {
	for limit, list := range map[string]string{
		"120000 lines, commas": strings.Repeat("a,", signLimit),
		"4 MiB":                "&a " + strings.Repeat("a", 100_000) + strings.Repeat(", *a", 50),
	} {
		if _, _, err := read(t, "name: ["+list+"]"); !strings.Contains(fmt.Sprint(err), limit) {
			t.Errorf("got %v, want the limit of %s", err, limit)
		}
	}
}

func TestLaterErrorsAndPathsKnowTheFile(t *testing.T) {
	_, file, err := read(t, clean)
	if err != nil {
		t.Fatal(err)
	}
	for key, want := range map[string]string{
		"players[1].email": "line 9: players.email: bad", "players[0].name": "line 7: players.name: bad",
		"cycles": "line 2: cycles: bad", "chief.id": "event.yaml: chief.id: bad",
	} {
		if got := file.Errorf(key, "bad").Error(); !strings.HasSuffix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if file.Has("cycles") || !file.Has("players[1].id") {
		t.Error("Has should hold for the keys with values, and only for them")
	}
	got, want := file.Resolve("a.csv"), filepath.Join(filepath.Dir(file.path), "a.csv")
	if got != want || file.Resolve(want) != want || file.Resolve("") != "" {
		t.Errorf("Resolve gives %q, want %q", got, want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(clean)
	f.Add("chief: &a {id: !!str 1}\nplayers: [*a, {<<: *a}]\nname: |\n  two\n  lines\n? cycles\n: 1\n")
	f.Fuzz(func(t *testing.T, text string) {
		if _, _, err := read(t, text); err != nil && !strings.Contains(err.Error(), "event.yaml") {
			t.Errorf("the error names no file: %v", err)
		}
	})
}

func TestTextThatACommentCutsShortIsWarnedOf(t *testing.T) {
	for text, want := range map[string]bool{
		"cycles: 1\nname: Prize for problem #1": true, "name: 'Problem #1' #2": false, "name: Cup # 2027\n#3": false,
	} {
		file, err := Decode("event.yaml", []byte(text), textfile.Options{}, new(event))
		if err != nil || strings.HasPrefix(file.Warning, "event.yaml: line 2: all from the #") != want {
			t.Errorf("%q: %+v, %v", text, file, err)
		}
	}
}
