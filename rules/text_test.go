package rules

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"chesspost/internal/msg"
)

func checkTranslatable(t *testing.T, o Outcome) {
	t.Helper()
	if text := o.Text(); text.String() != o.Words() || o.Over() && text.ID == "" {
		t.Errorf("%+v has the text %q, from the entry %q", o, text, text.ID)
	}
}

func TestEveryEndingThatIsStoredCanBeTranslated(t *testing.T) {
	for _, o := range []Outcome{
		{WhiteWins, "mate", "Black is mated"},
		{Draw, "stalemate", "White is stalemated"},
		{Draw, "stalemate", "Black has no legal move to finish the turn"},
		{BlackWins, "stalemate", "Black has no move, which wins"},
		{BlackWins, "stalemate", "White has no move, which loses"},
		{BlackWins, "extinction", "White has no knight left"},
		{WhiteWins, "extinction", "Black has no white elephant left"},
		{WhiteWins, "king-capture", "Black's king is taken"},
		{BlackWins, "capture", "White's knight is taken"},
		{WhiteWins, "no-men", "White has no men left"},
		{WhiteWins, "no-move", "Black has no move left"},
		{BlackWins, "self-check", "White's push has checked their own king"},
		{BlackWins, "self-check", "the pawn that White pushed has promoted with check"},
		{Draw, "repetition", "the same position has stood three times"},
		{Draw, "fifty-moves", "101 turns in a row had no capture or pawn move"},
		{Draw, "ten-turns", "10 turns in a row had no capture or pawn move"},
	} {
		checkTranslatable(t, o)
	}
}

// englishWord is not a square, a move or a part of a FEN.
var englishWord = regexp.MustCompile(`\b[A-Z]?[a-z]{4,}\b`)

func TestNoWordsOfABuiltInVariantAreOutsideTheCatalogue(t *testing.T) {
	for _, v := range Variants() {
		texts := slices.Concat(v.RulesText(), v.NotationText(), []Text{v.NameText(), v.SummaryText()})
		for _, man := range v.Men() {
			texts = append(texts, man.Text())
			if man.Text().String() != man.Name {
				t.Errorf("the catalogue calls the %s %q", man.Name, man.Text())
			}
		}
		for _, text := range append(texts, must(v.Start("")).RulesText()) {
			msg.Message(text).EditVerbatim(func(fact string) string {
				if !strings.Contains(fact, "/") && englishWord.MatchString(fact) {
					t.Errorf("%s: %q is not from the catalogue", v.key, fact)
				}
				return fact
			})
		}
		if v.NameText().String() != v.Name() {
			t.Errorf("the catalogue calls %s %q", v.Name(), v.NameText())
		}
	}
}

func TestOnlyMovesAndLettersAreSpelt(t *testing.T) {
	courier, chess := must(Lookup("modern-courier")), must(Lookup("chess"))
	own := must(Define(Definition{Key: "own", FEN: "4k3/8/8/8/8/8/R2b4/4K3 w", Rules: "A Q on Nf3."}))
	tests := []struct {
		texts   []Text
		letters Language
		want    string
	}{
		{chess.NotationText(), "de", "Sf3, Sg1-f3 and g1f3 are all the same move, and e8=D is"},
		{chess.NotationText(), "es", "R for king, D for queen, T for rook, A for bishop and C for knight"},
		{courier.NotationText(), "fr", "Both Ri7 and R-h7-i7"},
		{courier.RulesText(), "fr", "Each back rank is T♘C♗FDRF♗C♘T from"},
		{must(Lookup("xiangqi")).NotationText(), "it", "♘c3, Che3 and h3e3 are written as in chess. G is"},
		{[]Text{must(chess.Start("NRNKBRQB")).RulesText()}, "nl", "are PTPKLTDL, from"},
		{own.RulesText(), "fr", "/R2b4/4K3"},
		{own.RulesText(), "fr", "A Q on Nf3."},
	}
	for _, tt := range tests {
		var got string
		for _, text := range tt.texts {
			got += text.Spelt("pt").Spelt(tt.letters).String()
		}
		if !strings.Contains(got, tt.want) {
			t.Errorf("%q lacks %q", got, tt.want)
		}
	}
	if got := chess.Notation()[0]; !strings.Contains(got, "Nf3") {
		t.Errorf("spelling has changed the variant's own %q", got)
	}
}

func TestAStoredRefusalIsSpeltForItsReader(t *testing.T) {
	_, err := startOf("chess", "4k3/8/8/8/8/5N2/8/1N2K3 w").Play("Nd2", "")
	var stored *Refusal
	if err := json.Unmarshal(must(json.Marshal(err)), &stored); err != nil {
		t.Fatal(err)
	}
	const start = "Nd2: that could be a move of your knight on b1 or your knight on f3; write "
	if got := ErrorText(stored).Spelt("de").String(); got != start+"Sbd2 or Sfd2." {
		t.Errorf("in German letters it is %q", got)
	}
	if got := stored.Text().String(); got != stored.Reason || got != start+"Nbd2 or Nfd2." {
		t.Errorf("the text is %q, and the reason %q", got, stored.Reason)
	}
}

func TestARefusalStoredWithOnlyItsReasonSaysThat(t *testing.T) {
	var stored *Refusal
	if err := json.Unmarshal([]byte(`{"kind":"illegal","reason":"Nf3: no.","board":{}}`), &stored); err != nil {
		t.Fatal(err)
	}
	if got := stored.Text().Spelt("de").In("de"); got != "Nf3: no." {
		t.Errorf("it says %q", got)
	}
}

func TestALanguageIsFoundByItsNameInEveryCatalogue(t *testing.T) {
	for _, reader := range msg.Languages() {
		for _, l := range Languages() {
			if name := l.NameText().In(Language(reader)); must(ParseLanguage(name)) != l {
				t.Errorf("%q is not read as %q", name, l)
			}
		}
	}
	if got := must(ParseLanguage("Espanol")); got != "es" {
		t.Errorf("Espanol is read as %q", got)
	}
	_, err := ParseLanguage("Germn")
	text := ErrorText(err)
	if text.ID == "" || !strings.Contains(text.String(), `"Germn"; did you mean "German"? The`) {
		t.Errorf("the error is %q, from the entry %q", text, text.ID)
	}
}
