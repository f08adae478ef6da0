package msg

import (
	"encoding/json"
	"slices"
	"testing"
	"testing/fstest"
	"time"
)

var samples = fstest.MapFS{
	"catalog/en/sample.toml": {Data: []byte(`
common = {and = "and", or = "or", sentences = "{{.All}}", quoted = '"{{.Text}}"'}
date = {day = "{{.Day}} {{.Month}}", moment = "{{.Date}} {{.Time}}", months = "Jan Feb"}
[sample]
echo = "{{.It}}"
echo_title = "About {{.It.Quoted}}"
maybe = "{{if .It}}{{.It.Sentence}}{{else}}Nothing.{{end}}"
choose = "{{.It.Or.Capital}}?"
with = 'with {{.It.As "instrumental"}}'
games = {one = "{{.Count}} game", other = "{{.Count}} games"}`)},
	"catalog/pl/sample.toml": {Data: []byte(`
common = {and = "i", quoted = "„{{.Text}}”"}
date = {months = "stycznia lutego"}
[sample]
with = 'z {{.It.As "instrumental"}}'
games_as_instrumental = {one = "{{.Count}} partią", few = "{{.Count}} partiami", many = "{{.Count}} partiami"}
games = {one = "{{.Count}} partia", few = "{{.Count}} partie", many = "{{.Count}} partii"}`)},
}

type publicText Message

func sample(id string, facts ...any) Message { return New(ID("sample."+id), facts...) }

func TestAStoredMessageIsWordedForItsReader(t *testing.T) {
	tokyo, lateAtNight := time.FixedZone("JST", 9*3600), time.Date(2027, 1, 10, 23, 0, 0, 0, time.UTC)
	games := func(n int) Message { return sample("games", "Count", n) }
	tests := []struct {
		message  Message
		language Language
		want     string
	}{
		{games(1), "", "1 game"},
		{games(0), "", "0 games"},
		{games(3), "pl", "3 partie"},
		{games(5), "pl", "5 partii"},
		{games(5), "xx", "5 games"},
		{sample("echo", "It", []Message{games(1), games(2), games(5)}), "pl", "1 partia, 2 partie i 5 partii"},
		{sample("echo", "It", []string{"Ann", "Bob"}), "", "Ann and Bob"},
		{sample("echo", "It", lateAtNight), "", "11 Jan 08:00:00 JST"},
		{sample("echo", "It", Day(lateAtNight)), "pl", "10 stycznia"},
		{sample("echo", "It", Day(lateAtNight)), "", "10 Jan"},
		{sample("echo", "It", Day(lateAtNight.In(tokyo))), "", "11 Jan"},
		{sample("choose", "It", []string{"a", "b", "c"}), "", "A, b or c?"},
		{sample("choose", "It", []string{}), "", "?"},
		{sample("with", "It", []Message{games(1), games(2)}), "pl", "z 1 partią i 2 partiami"},
		{sample("with", "It", games(2)), "", "with 2 games"},
		{sample("with", "It", "Ann"), "pl", "z Ann"},
		{sample("echo", "It", "Ann").Title(), "pl", "About „Ann”"},
		{sample("echo", "It", publicText(games(2))), "pl", "2 partie"},
		{sample("echo", "It", ""), "", ""},
		{sample("echo", "It", time.March), "", "March"},
		{sample("echo", "It", "{{.It}} <b>"), "", "{{.It}} <b>"},
		{sample("echo", "It", `a "b"`).Title(), "", `About "a \"b\""`},
		{sample("maybe", "It", false), "", "Nothing."},
		{sample("maybe", "It", []string{}), "", "Nothing."},
		{sample("maybe", "It", "so it is"), "", "So it is."},
		{Join(Verbatim("One."), sample("maybe", "It", true)), "", "One. True."},
		{sample("lost", "It", 7), "", "sample.lost It=7"},
		{sample("echo", "Other", 7), "", "sample.echo Other=7"},
	}
	library := libraryOf(samples)
	for _, tt := range tests {
		stored, err := json.Marshal(tt.message)
		var read Message
		if err != nil || json.Unmarshal(stored, &read) != nil {
			t.Fatalf("%s cannot be stored: %v", tt.want, err)
		}
		w := wording{Reader: Reader{Language: tt.language, Zone: tokyo}, library: library}
		if got := w.text(read); got != tt.want {
			t.Errorf("%s in %q = %q, want %q", stored, tt.language, got, tt.want)
		}
	}
}

func TestAStoredSentenceReadsAsItStands(t *testing.T) {
	var messages []Message
	if err := json.Unmarshal([]byte(`["White resigned.", "One.\nTwo."]`), &messages); err != nil {
		t.Fatal(err)
	}
	want := []string{"White resigned.", "One.", "Two."}
	if got := English.Paragraphs(messages...); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnUnknownLanguageTakesNoMemory(t *testing.T) {
	if got := (Reader{Language: "tlh"}).Say("common.and"); got != "and" {
		t.Errorf("got %q", got)
	}
	for key := range builtIn().fixed.Range {
		if entry := key.(fixedEntry); !entry.language.Known() {
			t.Errorf("%+v is kept", entry)
		}
	}
}

func TestEmptyJSONIsAnError(t *testing.T) {
	if new(Message).UnmarshalJSON(nil) == nil {
		t.Error("it was read")
	}
}
